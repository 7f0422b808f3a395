"""Choosing one of the generator's blocks to stamp."""

from pygame import Rect

from game.content.maps.blocks import list_blocks
from game.content.vocabulary import Theme
from game.editor.clipboard import Clip
from game.language import tr
from game.language.names import title_of
from game.ui.dialog import dialog_frame
from game.ui.editor.swatches import terrain_picture
from game.ui.editor.tools import BoardTools
from game.ui.menus.new_battle import show_errors
from game.ui.menus.picker import Picker
from game.ui.scene import SceneManager
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.layout import cut_right
from game.ui.widgets.lists import ListItem


class BlockPicker(Picker):
    def __init__(self, app: SceneManager, tools: BoardTools, look: Theme) -> None:
        self._blocks = {f"{block.setting}/{block.name}": block for block in list_blocks(app.library)}
        self._look = look
        rows = {
            key: ListItem(tr(block.title), title_of(block.setting) or tr("Anywhere"), f"{block.width} × {block.height}")
            for key, block in self._blocks.items()
        }
        super().__init__(
            app, tr("Stamp a block"), rows, lambda key: tools.hold(Clip.of_terrain(self._blocks[key].rows))
        )

    def frame(self, canvas: Canvas) -> Rect:
        room = dialog_frame(canvas, self.title, 860, 600)
        place = canvas.pixels(cut_right(room, 360, 16))
        if found := self.found:
            picture = terrain_picture(self._blocks[found[self.chosen]].rows, self._look, place.size)
            canvas.surface.blit(picture, picture.get_rect(midtop=place.midtop))
        return room


def choose_stamp(app: SceneManager, tools: BoardTools, look: Theme) -> None:
    with show_errors(app, tr("A block cannot be read")):
        app.push(BlockPicker(app, tools, look))
