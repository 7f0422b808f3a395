"""The editor's Share button."""

from functools import partial
from pathlib import Path

from game.content.io.files import backed_up, write_atomically
from game.content.io.names import file_stem
from game.content.io.paths import data_folder
from game.content.library import reload_library
from game.content.maps.loading import map_name
from game.content.mods.archive import zipped
from game.language import tr
from game.sharing.contents import stock_changes
from game.sharing.packing import make_pack
from game.ui.dialog import Dialog, DialogButton
from game.ui.menus.mods import show_folder
from game.ui.menus.new_battle import show_errors
from game.ui.scene import SceneManager
from game.words.mods import pack_lines


def share_map(app: SceneManager, path: Path) -> None:
    """Writes a pack of a saved map to the data folder, and says where."""
    output = data_folder() / "packs" / f"{file_stem(map_name(path), 'map')}.zip"
    with show_errors(app, tr("The map cannot be packed")):
        pack = make_pack([path], reload_library(app.library), output)
        try:
            with backed_up(output):
                write_atomically(output, zipped(pack.files))
        except OSError as error:
            app.tell(tr("The map cannot be packed"), f"{output}: {error.strerror}")
            return
        advice = tr("Send this file to a friend, who drops it on the game's window:")
        words = "\n".join([advice, str(output), "", *pack_lines(*stock_changes(pack, output))])
        show = DialogButton(tr("Open its folder"), partial(show_folder, app, output.parent))
        app.push(Dialog(app, tr("Ready to share"), words, [show, DialogButton(tr("Close"), look="primary")]))
