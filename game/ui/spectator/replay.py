"""The replay screen: a recorded battle with a timeline."""

from collections.abc import Sequence

import pygame
from pygame import Event, Rect

from game.bots import LEVELS
from game.language import mark, tr, trc
from game.match import Match, Seat
from game.match.players import DEFAULT_BOT, bot_seats
from game.match.titles import side_titles
from game.records import Playback, Record
from game.ui import theme
from game.ui.dialog import DialogButton
from game.ui.menus import new_battle
from game.ui.menus.results.report import ReportScene
from game.ui.scene import SceneManager
from game.ui.spectator.scene import SpectatorScene, ToolbarButton
from game.ui.spectator.viewer import BattleViewer
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.layout import cut_bottom

_TIMELINE_TIP = mark("Click or drag to move through the battle. With the focus here: the arrows, Home and End.")
_TURN_LABEL = 26


class ReplayScene(SpectatorScene):
    def __init__(self, app: SceneManager, record: Record) -> None:
        super().__init__(app, BattleViewer(record.blank_view(None), record.journal))
        self.playback = Playback(record)
        self._track = Rect()
        self.actions |= {
            "step-back": self._step_back,
            "next-turn": self._next_turn,
            "previous-turn": self._previous_turn,
            "take-over": self._offer_sides,
            "report": lambda: self.app.push(ReportScene(self.app, record)),
        }

    @property
    def position(self) -> int:
        return self.screening.animator.position

    @property
    def titles(self) -> Sequence[str]:
        record = self.playback.record
        return side_titles(record.scenario.field, record.seats, record.session)

    def seek(self, position: int) -> None:
        position = max(self.playback.start, min(position, self.playback.end))
        earlier = self.playback.view(position, self.screening.view.side) if position < self.position else None
        self.screening.animator.seek(position, earlier)

    def toggle_pause(self) -> None:
        """At the end, it plays again from the start."""
        if self.position < self.playback.end:
            super().toggle_pause()
        else:
            self.seek(self.playback.start)
            self.screening.animator.paused = False

    def update(self, seconds: float) -> None:
        pressed = self.controls.drawn.get(self.controls.pressed)
        scrubbing = pressed is not None and pressed.drag == self._scrub
        super().update(0 if scrubbing else seconds)
        self.screening.animator.paused |= self.screening.animator.idle

    def buttons(self) -> tuple[list[ToolbarButton], list[ToolbarButton]]:
        backwards = [
            ToolbarButton(
                "previous-turn", trc("replay", "Last turn"), tr("Jump to the start of this turn, or of the one before.")
            ),
            ToolbarButton("step-back", trc("replay", "Back"), tr("Go back by one line of the log, and pause.")),
        ]
        return [*backwards, *self.play_buttons()], [
            ToolbarButton(
                "take-over", tr("Play on"), tr("Play the battle on from here yourself. The record stays as it is.")
            ),
            ToolbarButton("report", tr("Report"), tr("Each unit's deeds, and each side's strength and luck.")),
        ]

    def draw_above_controls(self, canvas: Canvas, page: Rect) -> None:
        rect = cut_bottom(page, 36, 6)
        canvas.box(rect, theme.PANEL)
        control = canvas.widget(rect, "timeline", None, tr(_TIMELINE_TIP))
        track = Rect(rect.left + 14, rect.bottom - 13, rect.width - 28, 5)
        control.drag, control.typed, self._track = self._scrub, self._timeline_key, canvas.pixels(track)
        start, end = self.playback.start, self.playback.end

        def across(position: int) -> int:
            return track.left + track.width * (position - start) // max(1, end - start)

        canvas.box(track, theme.LINE, radius=2)
        canvas.box(Rect(track.topleft, (across(self.position) - track.left, track.height)), theme.ACCENT, radius=2)
        free = track.left
        for turn, position in self.playback.turns.items():
            canvas.box(Rect(across(position), track.top - 3, 1, track.height + 6), theme.MUTED, radius=0)
            if free <= across(position) <= rect.right - _TURN_LABEL:
                colour = theme.TEXT if turn == self.screening.view.turn else theme.MUTED
                free = canvas.text(str(turn), (across(position), rect.top + 2), 12, colour).right + 8
        canvas.box(Rect(0, 0, 13, 13).move_to(center=(across(self.position), track.centery)), theme.TEXT, radius=7)
        canvas.focus_ring(control)

    def _scrub(self, pixel: tuple[int, int]) -> None:
        share = (pixel[0] - self._track.left) / self._track.width
        self.seek(round(self.playback.start + share * (self.playback.end - self.playback.start)))

    def _timeline_key(self, event: Event) -> bool:
        if event.key in (pygame.K_HOME, pygame.K_END):
            self.seek(0 if event.key == pygame.K_HOME else self.playback.end)
            return True
        action = {pygame.K_LEFT: "previous-turn", pygame.K_RIGHT: "next-turn"}.get(event.key)
        return action is not None and self.act(action)

    def _next_turn(self) -> None:
        # A jump lands just after the event that begins a turn, so that the screen names that turn.
        self.seek(self.playback.next_turn(self.position) + 1)

    def _previous_turn(self) -> None:
        self.seek(self.playback.previous_turn(self.position - 1) + 1)

    def _step_back(self) -> None:
        lines = self.screening.animator.log.lines
        self.seek(lines[-1].position if lines else 0)
        self.screening.animator.paused = True

    def _offer_sides(self) -> None:
        seats = self.playback.record.seats
        same = (
            [DialogButton(tr("As before"), lambda: self._play_on(None))] if not all(seat.bot for seat in seats) else []
        )
        words = tr("The battle goes on from the last orders before this moment. Bots play the other sides.")
        self.ask_side(tr("Play on from here"), words, self._play_side, *same)

    def _play_side(self, side: int) -> None:
        usual, recorded = bot_seats([DEFAULT_BOT])[0], self.playback.record.seats
        seats = [seat if seat.bot in LEVELS else usual for seat in recorded]
        self._play_on([*seats[:side], Seat("You"), *seats[side + 1 :]])

    def _play_on(self, seats: Sequence[Seat] | None) -> None:
        with new_battle.show_errors(self.app, tr("The battle cannot go on")):
            match = Match.resume(self.playback.from_here(self.position), seats)
            for side in match.people:
                match.mark_watched(side)
            self.app.play(match)
