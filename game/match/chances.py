"""The chance of winning: now, for a spectator, and turn by turn once a battle is over."""

from collections import Counter
from collections.abc import Sequence
from math import fsum, sqrt
from typing import NamedTuple

from game.bots.judge import health_left, standing_of, strength_of, win_chance
from game.content.schema.triggers import Trigger
from game.model.events import REFEREE, Event, PhaseBegan
from game.model.view import View
from game.records import Record
from game.records.report.damage_luck import DamageRolls
from game.records.report.initiative_luck import initiative_shares


class Swing(NamedTuple):
    """One turn, for one side's team. `before + dice + play` is `after`."""

    turn: int
    position: int
    """The length of the journal as the turn began."""
    before: float
    after: float
    dice: float
    """What the turn's luck in damage and initiative would have done alone."""
    play: float
    """The rest: the orders of both teams, and the running of the clock."""


def chances_now(view: View, triggers: Sequence[Trigger] = ()) -> tuple[float, ...] | None:
    """By side, for a view with no fog; allies have the same. None for a side's view of a battle that goes on.

    The scenario's `triggers` tell who is still to come.
    """
    if outcome := view.outcome:
        sides = range(len(view.map.sides))
        if outcome.winner is None:
            return tuple(1 / len(view.map.teams) for _ in sides)
        return tuple(float(not view.hostile(side, outcome.winner)) for side in sides)
    if view.side is not None and not view.map.open_table:
        return None
    return _shared_out(view, {team: win_chance(standing_of(view, team, triggers)) for team in _teams(view)})


def chance_history(record: Record, side: int) -> list[Swing]:
    """Empty while a person may yet play on, since it would tell what the fog hides."""
    if record.secret:
        return []
    turns, view = judged_turns(record)
    chances = [_shared_out(view, turn.chances(lucky=False))[side] for turn in turns]
    ends = [*chances[1:], *(chances_now(view, record.scenario.triggers) or ())[side : side + 1]]
    swings = []
    for turn, before, after in zip(turns, chances, ends, strict=False):
        dice = _shared_out(view, turn.chances(lucky=True))[side] - before
        swings.append(Swing(turn.number, turn.position, before, after, dice, after - before - dice))
    return swings


def _teams(view: View) -> list[int]:
    return sorted({view.team_of(side) for side in range(len(view.map.sides))})


def _shared_out(view: View, by_team: dict[int, float]) -> tuple[float, ...]:
    return tuple(by_team[view.team_of(side)] / fsum(by_team.values()) for side in range(len(view.map.sides)))


class JudgedTurn:
    """How each team stood as a turn began, and the luck that it then had."""

    def __init__(self, view: View, position: int, triggers: Sequence[Trigger]) -> None:
        self.number, self.position, self._start = view.turn, position, view.copy()
        self.standings = {team: standing_of(view, team, triggers) for team in _teams(view)}
        self._taken, self._expected = Counter[int](), dict[int, float]()
        self._initiative: dict[int, float] = {}

    def note(self, event: Event, view: View, rolls: DamageRolls) -> None:
        if isinstance(event, PhaseBegan) and event.phase == "orders":
            self._initiative = {side: won - expected for side, won, expected in initiative_shares(view)}
        for _, target, taken, expected in rolls.of(event):
            if target in self._start.units:
                self._taken[target] += taken
                self._expected[target] = self._expected.get(target, 0) + expected

    def dice(self, team: int) -> tuple[float, float]:
        """Luck in damage, as a share of all the strength on the field, and in the initiative."""
        view, gains = self._start, []
        for id, expected in self._expected.items():
            unit, left = view.units[id], max(1, health_left(view.units[id]))
            # Damage beyond what a unit has left is no luck, and the mean is cut off likewise.
            extra = min(left, self._taken[id]) - expected * left / sqrt(expected * expected + left * left)
            gains.append(extra / left * strength_of(unit) * (1 if view.hostile(team, unit.side) else -1))
        firsts = [share for side, share in self._initiative.items() if not view.hostile(team, side)]
        return fsum(gains) / (fsum(map(strength_of, view.units.values())) or 1), fsum(firsts) / max(1, len(firsts))

    def chances(self, lucky: bool) -> dict[int, float]:
        return {team: win_chance(each, self.dice(team) if lucky else ()) for team, each in self.standings.items()}


def judged_turns(record: Record) -> tuple[list[JudgedTurn], View]:
    """With the referee's view of the end."""
    view, rolls = record.blank_view(None), DamageRolls()
    turns: list[JudgedTurn] = []
    for position, (audience, event) in enumerate(record.journal):
        if not audience & REFEREE:
            continue
        view.apply(event)
        if isinstance(event, PhaseBegan) and event.turn > (turns[-1].number if turns else 0):
            turns.append(JudgedTurn(view, position, record.scenario.triggers))
        if turns:
            turns[-1].note(event, view, rolls)
    return turns, view
