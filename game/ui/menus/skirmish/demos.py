"""The list of scripted demos."""

from functools import partial

from pygame import Rect

from game.content.errors import ContentError
from game.language import mark, term, tr
from game.language.names import title_of
from game.match import Script, Seat, bot_seats, demo_matches, load_script, script_names
from game.ui.board.picture import map_picture
from game.ui.menus import new_battle
from game.ui.menus.page import Page, PageButton, draw_placeholder, section
from game.ui.menus.skirmish.setup import SetupScene
from game.ui.menus.thumbnails import CachedPicture
from game.ui.scene import SceneManager
from game.ui.widgets.canvas import HEADING, Canvas
from game.ui.widgets.layout import columns, cut_bottom, cut_top
from game.ui.widgets.lists import ListItem, list_box, text_view


class DemosScene(Page):
    title = mark("Demos")

    def __init__(self, app: SceneManager) -> None:
        super().__init__(app)
        self.names = script_names(app.library)
        self.scripts = [self._read(name) for name in self.names]
        self.controls.focus = "demos"
        self._picture = CachedPicture()

    def _read(self, name: str) -> Script | ContentError:
        try:
            return load_script(name, self.app.library)
        except ContentError as error:
            return error

    def commands(self) -> list[PageButton]:
        app, playable = self.app, self.scripts and isinstance(self.scripts[self.chosen], Script)
        set_up = partial(SetupScene, app, "demo")
        return [
            PageButton(tr("Set up bots…"), lambda: app.push(set_up()), tip=tr("Any map, with bots in every seat.")),
            PageButton(
                tr("Watch all"), lambda: app.watch(demo_matches(app.library, self.chosen)), tip=tr("Without end.")
            ),
            PageButton(
                tr("Play it"), self._play if playable else None, tip=tr("Take a side. The others keep to the script.")
            ),
            PageButton(tr("Watch"), self._watch if playable else None, "primary"),
        ]

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        if not self.scripts:
            draw_placeholder(canvas, section(canvas, body), tr("There are no demo scripts."))
            return
        left, right = columns(body, 1, 2)
        rows = [
            ListItem(
                tr(script.title),
                tr("{map}  ·  {rules} rulebook", map=tr(script.scenario.field.title), rules=term(script.rules)),
            )
            if isinstance(script, Script)
            else ListItem(title_of(name), tr("Cannot be played"))
            for name, script in zip(self.names, self.scripts, strict=True)
        ]
        list_box(canvas, section(canvas, left), "demos", rows, self.chosen, self._choose, self._watch)
        script, room = self.scripts[self.chosen], section(canvas, right)
        if isinstance(script, ContentError):
            text_view(canvas, room, "faults", str(script))
            return
        canvas.text(tr(script.title), cut_top(room, 26).topleft, HEADING, bold=True, width=room.width)
        text_view(canvas, cut_bottom(room, 68), "about", tr(script.description))
        self._picture.draw(canvas, room, script.name, partial(map_picture, script.scenario))

    def _play(self) -> None:
        if isinstance(script := self.scripts[self.chosen], Script):
            seats = bot_seats(script.bots)
            seats[script.player] = Seat("You")
            with new_battle.show_errors(self.app, tr("The battle cannot start")):
                self.app.play(script.match_for(seats, None, None))

    def _watch(self) -> None:
        if isinstance(script := self.scripts[self.chosen], Script):
            with new_battle.show_errors(self.app, tr("The demo cannot start")):
                self.app.watch(iter([script.match()]))
