"""A contract's battle: commanded by the player, or left to the bot and watched or not."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal

from pygame import Rect

from game.campaign.enemy.missions import COMPANY
from game.content.schema.catalogue import Trooper
from game.language import mark, tr
from game.match import Match
from game.ui import theme
from game.ui.campaign.concession import concession_text
from game.ui.campaign.config import CAMPAIGN_CONFIG
from game.ui.campaign.debrief import ask_to_go_back
from game.ui.campaign.landscape import draw_landscape
from game.ui.campaign.session import Session
from game.ui.campaign.widgets import draw_face, draw_heading, draw_note
from game.ui.menus.in_battle.pause import MenuEntries, MenuEntry
from game.ui.menus.new_battle import show_errors
from game.ui.play import BattleScene
from game.ui.play.hotseat import run_time_slice
from game.ui.scene import Scene
from game.ui.spectator.demo import DemoScene
from game.ui.spectator.scene import ToolbarButton
from game.ui.tutorial.offer import offer_lesson
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.layout import centred, columns, cut_bottom, cut_top

Mode = Literal["command", "watch", "resolve"]
_RESOLVE_SLICE = 0.03
"""Seconds of each frame for a battle that nobody watches."""


def open_battle(session: Session, mode: Mode) -> None:
    """Opens the battle under way from its save. One that is on screen is saved and closed first."""
    app = session.app
    session.show_hub()
    if not session.company.battle:
        return
    with show_errors(app, tr("The battle cannot be opened")):
        match = session.file.resume_battle()
        if mode != "command":
            match.hand_over(COMPANY, CAMPAIGN_CONFIG.bot)
            app.push(WatchedBattle(session, match) if mode == "watch" else UnwatchedBattle(session, match))
        elif offer_lesson(app, match, partial(open_battle, session, mode)):
            match.autosaving = False
            match.close()
        else:
            if COMPANY not in match.people:
                match.take_over(COMPANY)
            app.push(CommandedBattle(session, match))


def _save_each_turn(match: Match, saved_turn: int) -> int:
    """A match saves itself only when it asks a person. Returns the turn of the latest save."""
    if match.battle.turn != saved_turn:
        match.autosave()
    return match.battle.turn


class CommandedBattle(BattleScene):
    onward = mark("See the aftermath")

    def __init__(self, session: Session, match: Match) -> None:
        super().__init__(session.app, match)
        self.session = session

    def finish(self) -> None:
        self.session.show_hub()

    def menu_entries(self) -> MenuEntries:
        session, usual = self.session, super().menu_entries()
        entries = [each._replace(press=self._ask_to_concede) if each.name == "concede" else each for each in usual]
        if not self.match.over:
            entries.append(MenuEntry("lend", tr("Leave it to the bot"), partial(open_battle, session, "watch")))
        if session.campaign.checkpoint:
            entries.append(MenuEntry("undo_contract", tr("Undo this contract"), partial(ask_to_go_back, session)))
        return entries

    def _ask_to_concede(self) -> None:
        def concede() -> None:
            self.match.concede(COMPANY)
            self.app.pop()

        words = concession_text(self.session.campaign, self.match.battle.view(COMPANY))
        self.app.confirm(tr("Concede the battle?"), words, tr("Concede"), concede, danger=True)


class WatchedBattle(DemoScene):
    """Only through the company's fog, since the player may take command."""

    def __init__(self, session: Session, match: Match) -> None:
        self.session, self._saved_turn = session, match.battle.turn
        matches: Iterator[Match] = iter([match])
        super().__init__(session.app, matches)
        self.screening.set_viewpoint(COMPANY)
        self.actions["take-over"] = partial(open_battle, session, "command")
        del self.actions["report"]

    @property
    def kept(self) -> Match:
        return self.match

    def buttons(self) -> tuple[list[ToolbarButton], list[ToolbarButton]]:
        return self.play_buttons(), [
            ToolbarButton("why", tr("Why"), tr("Show why the bot gave each unit its order."), self.explaining),
            ToolbarButton("take-over", tr("Command"), tr("Give the orders yourself."), enabled=not self.match.over),
            ToolbarButton("skip", tr("Skip"), tr("Let the bot finish unwatched.")),
        ]

    def update(self, seconds: float) -> None:
        self._saved_turn = _save_each_turn(self.match, self._saved_turn)
        self._notices_told = len(self.match.notices)  # The autosaver shows them.
        super().update(seconds)

    def _fogs(self) -> dict[int | None, str]:
        return {COMPANY: super()._fogs()[COMPANY]}

    def _next_demo(self) -> None:
        open_battle(self.session, "resolve")


class UnwatchedBattle(Scene):
    """Shows the turn and the team's health while the bot fights."""

    def __init__(self, session: Session, match: Match) -> None:
        super().__init__(session.app)
        self.session, self.match = session, match
        self._saved_turn = match.battle.turn
        self._drawn_turn = -1
        self.controls.focus = "stop"

    @property
    def kept(self) -> Match:
        return self.match

    @property
    def busy(self) -> bool:
        return True

    @property
    def changing(self) -> bool:
        return self._drawn_turn != self.match.battle.turn

    def close(self) -> None:
        self.match.close()

    def update(self, seconds: float) -> None:
        run_time_slice(self._advance, _RESOLVE_SLICE)
        self._saved_turn = _save_each_turn(self.match, self._saved_turn)
        if self.match.over:
            self.session.show_hub()

    def _advance(self) -> bool:
        self.match.advance()
        return self.match.busy

    def draw(self, canvas: Canvas) -> None:
        battle, session = self.match.battle, self.session
        self._drawn_turn, field = battle.turn, battle.scenario.field
        draw_landscape(canvas, canvas.rect, session.company)
        panel = centred(canvas.rect, 620, 250)
        canvas.panel(panel, theme.BACKDROP, theme.LINE, 12)
        room = panel.inflate(-48, -44)
        draw_heading(canvas, cut_top(room, 28, 0), tr(field.title))
        draw_note(
            canvas,
            cut_top(room, 20, 12),
            tr("The bot is in command: turn {turn} of at most {limit}.", turn=battle.turn, limit=field.turn_limit),
        )
        buttons: Sequence[tuple[str, Mode]] = ((tr("Watch"), "watch"), (tr("Take command"), "command"))
        stop, *places = columns(cut_bottom(room, 40, 18), 1, 1, 1)
        canvas.button(stop, tr("Stop"), self.back, tip=tr("The battle waits."), name="stop")
        for (label, mode), place in zip(buttons, places, strict=True):
            canvas.button(place, label, partial(open_battle, session, mode))
        self._draw_team(canvas, room)

    def _draw_team(self, canvas: Canvas, room: Rect) -> None:
        view = self.match.battle.view(COMPANY)
        team = [unit for unit in view.units.values() if unit.side == COMPANY]
        size = min(room.height - 12, room.width // max(1, len(team)) - 6)
        for index, unit in enumerate(team):
            place = Rect(room.left + index * (size + 6), room.top, size, size)
            looks = Trooper(name=unit.sheet.name, species=unit.sheet.species, portrait=unit.sheet.portrait)
            draw_face(canvas, place, view.catalogue, looks, not (unit.up or unit.departed))
            bar = canvas.pixels(Rect(place.left, place.bottom + 5, size, 6))
            theme.bar(canvas.surface, bar, unit.health.points / unit.health.full, track=theme.LINE)
