"""The report of a test: who won and how, which triggers fired, how an idle side fares, and each battle to watch."""

from collections import Counter
from collections.abc import Sequence

from pygame import Rect

from game.editor.trial import TrialBattle, TrialRun
from game.language import number, tr, trn
from game.ui import theme
from game.ui.menus.page import Page, PageButton, section
from game.ui.play.hotseat import run_time_slice
from game.ui.scene import SceneManager
from game.ui.widgets.canvas import BODY, Canvas
from game.ui.widgets.layout import columns
from game.ui.widgets.lists import SCROLL_BAR, ListItem, list_box, scroll_view
from game.words.outcomes import outcome_reason, outcome_title

TEST_SECONDS = 0.012
"""Of each frame."""
_Line = tuple[str, theme.Colour]


def summary(trial: TrialRun) -> list[str]:
    """Of the battles between bots."""
    played, field = trial.played(), trial.scenario.field
    results = Counter(outcome_title(field, battle.outcome) for battle in played)
    lines = [tr("{result}: {count}", result=result, count=count) for result, count in results.most_common()]
    turns = sum(battle.turns for battle in played) / max(1, len(played))
    return [*lines, tr("{turns} turns a battle", turns=number(turns, 1))] if played else []


def progress(trial: TrialRun) -> str:
    return trn(
        "Test: {done} of {count} battle", "Test: {done} of {count} battles", trial.wanted, done=len(trial.battles)
    )


class TrialReportScene(Page):
    def __init__(self, app: SceneManager, trial: TrialRun, triggers: Sequence[str]) -> None:
        """`triggers` are their titles in the editor's list, when the test began."""
        super().__init__(app)
        self.trial, self._triggers, self.controls.focus = trial, triggers, "battles"

    @property
    def busy(self) -> bool:
        return self.trial.running

    def update(self, seconds: float) -> None:
        run_time_slice(self.trial.advance, TEST_SECONDS)

    def commands(self) -> Sequence[PageButton]:
        return [PageButton(tr("Watch"), self._watch if self.trial.battles else None, "primary")]

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        self.title, (left, right) = progress(self.trial), columns(body, 1, 1)
        room = section(canvas, left)
        width = room.width - SCROLL_BAR
        lines = [(line, colour) for words, colour in self._findings() for line in canvas.wrap(words, width)]
        for index, place in scroll_view(canvas, room, "findings", [canvas.line_height() + 2] * len(lines)):
            canvas.text(lines[index][0], place.topleft, BODY, lines[index][1])
        rows = [self._row(battle) for battle in self.trial.battles]
        list_box(canvas, section(canvas, right, tr("Battles")), "battles", rows, self.chosen, self._choose, self._watch)

    def _findings(self) -> list[_Line]:
        trial, plain = self.trial, theme.TEXT
        reasons = Counter(outcome_reason(battle.outcome) for battle in trial.played())
        parts = {
            tr("Between bots"): [(line, plain) for line in summary(trial)],
            tr("How they ended"): [
                (tr("{result}: {count}", result=why, count=n), plain) for why, n in reasons.most_common()
            ],
            tr("A side that only ends its turns"): [*map(self._idle_line, range(len(trial.scenario.squads)))],
            tr("Triggers"): [*map(self._trigger_line, range(len(self._triggers)))] if trial.played() else [],
        }
        return [line for title, lines in parts.items() if lines for line in ((title, theme.GOLD), *lines, ("", plain))]

    def _idle_line(self, side: int) -> _Line:
        name, played = self.trial.scenario.field.sides[side].name, len(self.trial.played(side))
        if not played:
            return tr("{side}: not tried yet", side=name), theme.MUTED
        wins = self.trial.idle_wins(side)
        words = trn(
            "{side}: won {wins} of {count} battle",
            "{side}: won {wins} of {count} battles",
            played,
            side=name,
            wins=wins,
        )
        return words, theme.BAD if 2 * wins > played else theme.TEXT

    def _trigger_line(self, index: int) -> _Line:
        battles, times = self.trial.firings(index)
        if not times:
            return tr("{trigger}. Never fired.", trigger=self._triggers[index]), theme.BAD
        return trn(
            "{trigger}. Fired {count} time, in {battles} of {played} battles.",
            "{trigger}. Fired {count} times, in {battles} of {played} battles.",
            times,
            trigger=self._triggers[index],
            battles=battles,
            played=len(self.trial.played()),
        ), theme.TEXT

    def _row(self, battle: TrialBattle) -> ListItem:
        field = self.trial.scenario.field
        note = tr("Turn {turn}: {reason}", turn=battle.turns, reason=outcome_reason(battle.outcome))
        idle = "" if battle.idle is None else tr("Idle: {side}", side=field.sides[battle.idle].name)
        return ListItem(outcome_title(field, battle.outcome), note, idle)

    def _watch(self) -> None:
        if self.trial.battles:
            self.app.replay(self.trial.battles[self.chosen].record)
