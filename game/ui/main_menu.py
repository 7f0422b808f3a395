"""The main menu. It is on screen before the rules, the bots and the board's art have been loaded."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface

from game.campaign.folder import latest_campaign
from game.language import mark, tr, trn
from game.ui import theme
from game.ui.scene import Scene, SceneManager
from game.ui.widgets.canvas import SMALL, ButtonStyle, Canvas
from game.ui.widgets.layout import centred, columns, cut_left, cut_top
from game.words.saves import moment_text

if TYPE_CHECKING:
    from game.records import Save
    from game.ui.spectator.attract_mode import AttractMode

SCREENS = {
    "missions": (mark("Missions"), "game.ui.menus.skirmish.setup", "MissionsScene"),
    "medals": (mark("Medals"), "game.ui.menus.results.service_record", "ServiceRecordScene"),
    "demos": (mark("Demos"), "game.ui.menus.skirmish.demos", "DemosScene"),
    "squads": (mark("Squads"), "game.ui.menus.squads.squad_list", "SquadsScene"),
    "editor": (mark("Editor"), "game.ui.editor.start", "EditorStartScene"),
    "mods": (mark("Mods"), "game.ui.menus.mods", "ModsScene"),
    "saves": (mark("Saves"), "game.ui.menus.saves", "SavesScene"),
    "rules": (mark("Rules"), "game.ui.menus.help.reference", "ReferenceScene"),
    "options": (mark("Options"), "game.ui.menus.options", "OptionsScene"),
}
"""A small button for each: its label, and the module and the scene that it opens."""

_WIDTH, _FADE = 400, 120
_ABOVE_SMALL_BUTTONS, _SMALL_HEIGHT, _GAP = 422, 40, 6
_ACROSS = 3
_IDLE_SECONDS = 45
"""Seconds without input after which the demo rests, so that a menu left open costs nothing."""
_DEMO_FRAME = 1 / 30
_FADE_IN = 0.8


class MainMenu(Scene):
    def __init__(self, app: SceneManager) -> None:
        super().__init__(app)
        self.save: Save | None = None
        self.campaign: Path | None = None
        """The latest campaign, if it was played after the latest battle outside one."""
        self.backdrop: AttractMode | None = None
        self.controls.focus = "quick battle" if app.settings.lessons else "tutorial"
        self._loading: Iterator[None] | None = self._load()
        self._unplayed = self._played = 0.0
        self._shown = False

    def _load(self) -> Iterator[None]:
        """Loads one module a frame, so that the menu stays responsive."""
        self._find_save()
        if (self.save or self.campaign) and not self.controls.by_keyboard:
            self.controls.focus = "continue"
        for module in ("game.match", "game.ui.menus.new_battle", "game.ui.spectator.attract_mode"):
            yield
            import_module(module)

    def _find_save(self) -> None:
        from game.records import latest_save

        self.save = latest_save()
        self.campaign = latest_campaign(after=self.save.saved.timestamp() if self.save else 0)

    @property
    def _playing(self) -> bool:
        app = self.app
        moving = not app.settings.reduced_motion or self._played < _FADE_IN
        return app.settings.menu_demo and moving and app.visible and app.clock - app.last_input < _IDLE_SECONDS

    @property
    def busy(self) -> bool:
        return self._loading is not None or self._unplayed >= _DEMO_FRAME

    def resume(self) -> None:
        self._find_save()
        if not self.app.settings.menu_demo:
            self.close()

    def close(self) -> None:
        if self.backdrop:
            self.backdrop.close()
        self.backdrop, self._played, self._unplayed = None, 0, 0

    def back(self) -> None:
        self.app.confirm(tr("Quit Enfilade?"), tr("Your battles are saved."), tr("Quit"), self.app.quit)

    def update(self, seconds: float) -> None:
        if self._loading and self._shown:
            self._loading = self._loading if next(self._loading, False) is None else None
        elif self._playing and not self._loading:
            self._play(seconds)
        else:
            self._unplayed = 0

    def _play(self, seconds: float) -> None:
        if not self.backdrop:
            from game.match import demo_matches
            from game.ui.menus.new_battle import random_seed
            from game.ui.spectator.attract_mode import AttractMode

            self.backdrop = AttractMode(self.app, demo_matches(self.app.library, random_seed(), spoilers=False))
        if self._unplayed >= _DEMO_FRAME:
            self.backdrop.update(self._unplayed)
            self._played, self._unplayed = self._played + self._unplayed, 0
        self._unplayed += seconds

    def draw(self, canvas: Canvas) -> None:
        self._shown = True
        if self.backdrop:
            self._draw_demo(canvas, self.backdrop)
        rows = len(SCREENS) // _ACROSS + 1  # With Quit last.
        height = _ABOVE_SMALL_BUTTONS + rows * (_SMALL_HEIGHT + _GAP)
        column = centred(Rect(0, 0, _WIDTH, canvas.rect.height), _WIDTH - 80, min(height, canvas.rect.height - 40))
        _draw_title(canvas, cut_top(column, 96, 14))
        self._draw_buttons(canvas, column, rows)
        if warnings := self.app.warnings:
            label = trn("{count} warning", "{count} warnings", len(warnings))
            show = partial(self.app.tell, tr("Some files were left out"), "\n\n".join(warnings))
            place = Rect(0, 0, 220, 52).move_to(bottomright=canvas.rect.inflate(-32, -32).bottomright)
            canvas.button(place, label, show, note=tr("about mods, squads or options"), look="danger")

    def _draw_demo(self, canvas: Canvas, backdrop: "AttractMode") -> None:
        area = canvas.rect.copy()
        cut_left(area, _WIDTH - 20, 0)
        place = canvas.pixels(area)
        backdrop.draw(canvas.surface, place)
        canvas.surface.blit(_fade(canvas.px(_FADE), place.height), place)
        if self._played < _FADE_IN:
            veil = Surface(place.size)
            veil.fill(theme.BACKDROP)
            veil.set_alpha(round(255 * (1 - self._played / _FADE_IN)))
            canvas.surface.blit(veil, place)

    def _draw_buttons(self, canvas: Canvas, column: Rect, rows: int) -> None:
        save, opener = self.save, self._opener
        newcomer = not save and not self.app.settings.lessons
        note = tr("No battle under way")
        if save:
            note = f"{theme.fit(tr(save.label.map), SMALL, 180)}, {moment_text(save.label.turn)}"
        resumable = bool(save or self.campaign)
        note = tr("Your campaign") if self.campaign else note
        setup = partial(opener, "game.ui.menus.skirmish.setup", "SetupScene")
        lessons = opener("game.ui.tutorial.menu", "LessonsScene")
        large: list[dict[str, tuple[str, Callable[[], None] | None, str]]] = [
            {"continue": (tr("Continue"), self._continue if resumable else None, note)},
            {"campaign": (tr("Campaign"), self._open_campaigns, tr("Lead one company through three acts"))},
            {"tutorial": (tr("Tutorial"), lessons, tr("Short lessons, from the first step"))},
            {"quick battle": (tr("Quick battle"), self._quick_battle, tr("Straight into a fight against a bot"))},
            {
                "skirmish": (tr("Skirmish"), setup(), tr("Set up a battle")),
                "hotseat": (tr("Hotseat"), setup("hotseat"), tr("Two to four people")),
            },
        ]
        first = "continue" if resumable else "tutorial" if newcomer else "quick battle"
        for row in large:
            places = columns(cut_top(column, 54, _GAP), *[1] * len(row), gap=_GAP)
            for (name, (label, press, about)), place in zip(row.items(), places, strict=True):
                look: ButtonStyle = "primary" if name == first else "plain"
                canvas.button(place, label, press, note=about, look=look, size=16, name=name)
        small = {name: (tr(label), opener(*screen)) for name, (label, *screen) in SCREENS.items()}
        small["quit"] = tr("Quit"), self.app.quit
        cut_top(column, 8, 0)
        height = min(_SMALL_HEIGHT, column.height // rows - _GAP)
        places = [
            place for _ in range(rows) for place in columns(cut_top(column, height, _GAP), *[1] * _ACROSS, gap=_GAP)
        ]
        for (name, (label, press)), place in zip(small.items(), places, strict=False):
            canvas.button(place, label, press, name=name)

    def _opener(self, module: str, scene: str, *settings: str) -> Callable[[], None]:
        return lambda: self.app.push(getattr(import_module(module), scene)(self.app, *settings))

    def _continue(self) -> None:
        from game.ui.menus.new_battle import resume_save

        if self.campaign:
            from game.ui.campaign.menu import open_campaign

            open_campaign(self.app, self.campaign)
        elif self.save:
            resume_save(self.app, self.save.path)

    def _open_campaigns(self) -> None:
        from game.ui.campaign.menu import open_menu

        open_menu(self.app)

    def _quick_battle(self) -> None:
        from game.ui.menus.new_battle import quick_battle

        quick_battle(self.app)


def _draw_title(canvas: Canvas, place: Rect) -> None:
    canvas.surface.blit(theme.logo(canvas.px(64)), canvas.pixel((place.left, place.top + 8)))
    canvas.text("ENFILADE", (place.left + 78, place.top - 2), 44, bold=True)
    canvas.text(
        tr("Three rulebooks, one battlefield"),
        (place.left + 81, place.top + 54),
        14,
        theme.GOLD,
        width=place.width - 61,
    )


@lru_cache(maxsize=1)
def _fade(width: int, height: int) -> Surface:
    strip = Surface((width, 1), pygame.SRCALPHA)
    for x in range(width):
        strip.set_at((x, 0), (*theme.BACKDROP, round(255 * (1 - x / width) ** 2)))
    return pygame.transform.scale(strip, (width, height))
