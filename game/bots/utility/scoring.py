"""Scoring: a unit's orders, best first, from the considerations and the best action in each position."""

from collections.abc import Iterator

import numpy as np

from game.bots.utility.actions.shooting import FireOption, fire_options
from game.bots.utility.analysis.maps.arrays import Cells
from game.bots.utility.analysis.positions.exposure import PositionSurvey, Scores
from game.bots.utility.analysis.situation import ActionOption, ChosenOrder
from game.bots.utility.considerations import CONSIDERATIONS
from game.language import mark, tr
from game.model.orders import Move, Order, Spring, Strike
from game.model.snapshots import Unit
from game.tactics.legality.actions import action_refusal
from game.tactics.legality.orders import takes_whole_turn
from game.tactics.movement.walking import after_move

_MOST_ACTIONS = 4
"""Those tried in one position."""
_ROUNDING = 1e-9
"""A margin, so that no float error rules out an option that would have won."""


class Scorer:
    """Scores each candidate position: the considerations, plus the best action from there."""

    def __init__(self, survey: PositionSurvey) -> None:
        self._survey, self._situation, self._stands = survey, survey.situation, survey.stands
        self._parts: list[Scores] = [consider(survey) for consider, _ in CONSIDERATIONS]
        self._place = np.zeros(len(self._stands.cells))
        for part in self._parts:
            if not isinstance(part, float):
                self._place += part
        conduct, self._declares = survey.unit.conduct, survey.situation.book.declares_orders
        self._shot = survey.shot * (not conduct.jammed and not conduct.spent)
        vigil, actions = survey.situation.action.vigil, self._stands.actions
        # Where sides declare, the shots that it holds are the shots already counted.
        self._plain = np.maximum(self._shot, 0.0 if self._declares else survey.prospect * vigil)
        """The worth of an action spent on shooting or watching."""
        self._acts, self._further_shots = actions > 0, self._shot * np.maximum(actions - 1, 0)
        self._may_act_first = survey.situation.skill.finesse and actions[0] > 1
        """Acting from here and then moving may beat moving and then acting."""
        self._openings: list[tuple[ActionOption, Cells]] = []

    def needed(self) -> Cells:
        """What an option must be worth in each position, if it is to be weighed against the best plain shot."""
        totals = self._totals(self._plain)
        best = totals.item(totals.argmax()) - _ROUNDING
        found: Cells = best - self._place - self._further_shots
        if self._may_act_first:
            found[0] = min(found[0], best - self._best_after_acting())
        found[self._best_entry(self._plain, totals)] = 0
        return found

    def _worth(self, option: ActionOption) -> Cells:
        stands = self._stands
        found: Cells = np.array(option.values, float).take(stands.effort)
        if option.where != stands.region:
            found *= stands.inside(option.where)
        if isinstance(option.action, Strike):
            found *= 1 + stands.springs
        if takes_whole_turn(self._situation.field, option.action):
            found[1:] = 0
            found[0] -= self._shot[0] * (stands.actions[0] - 1)
        return found

    def choices(self, options: list[ActionOption]) -> Iterator[ChosenOrder]:
        """Best first, for as long as the caller finds them illegal."""
        self._openings = [(option, self._worth(option)) for option in options]
        while True:
            first = self._plain
            for _, worth in self._openings:
                first = np.maximum(first, worth)
            entry = self._best_entry(first, self._totals(first))
            move = self._stands.move(entry)
            there = after_move(self._situation.field, self._survey.unit, move) if move else self._survey.unit
            if not self._drop_impossible(entry, there):
                yield from self._at(entry, move, there)
                if not entry:
                    return
                self._place[entry] = -np.inf

    def _drop_impossible(self, entry: int, there: Unit) -> bool:
        """Options are proposed by heuristics. Drop the best one here if the rules would refuse it."""
        worths = [worth.item(entry) for _, worth in self._openings]
        if max(worths, default=0) <= self._shot[entry]:
            return False
        best = worths.index(max(worths))
        if action_refusal(self._situation.field, there, self._openings[best][0].action) is None:
            return False
        del self._openings[best]
        return True

    def _totals(self, first: Cells) -> Cells:
        """Of each position, if the first action there has this worth."""
        found: Cells = self._place + first * self._acts + self._further_shots
        return found

    def _best_entry(self, first: Cells, totals: Cells) -> int:
        entry = int(totals.argmax())
        if entry and self._may_act_first and first[0] > 0 and first[0] + self._best_after_acting() >= totals[entry]:
            return 0
        return entry

    def _best_after_acting(self) -> float:
        return float(np.where(self._acts, self._place + self._further_shots, -np.inf).max())

    def _at(self, entry: int, move: Move | Spring | None, there: Unit) -> Iterator[ChosenOrder]:
        situation, unit = self._situation, self._survey.unit
        going = self._why_move(entry, move) if move else ""
        if move and not (self._declares and self._stands.actions[entry]):
            # It will be asked again when it gets there, and may know more by then.
            yield ChosenOrder(Order(unit.id, move), going)
            return
        still = not move and situation.prompt.allowance.fresh and unit.conduct.origin is None
        ranked: list[tuple[float, FireOption | ActionOption]]
        ranked = [(volley.value, volley) for volley in fire_options(self._survey, there, still)]
        ranked += [(value, option) for option, worth in self._openings if (value := worth.item(entry)) > 0]
        for _, best in sorted(ranked, key=lambda pair: -pair[0])[:_MOST_ACTIONS]:
            reason = best.reason() if isinstance(best, FireOption) else best.reason
            order = Order(unit.id, move, best.facing, best.action)
            yield ChosenOrder(order, f"{going}. {reason}" if going else reason, best.harms)
        yield ChosenOrder(Order(unit.id, move), going or tr("Nothing to do but wait"))

    def _why_move(self, entry: int, move: Move | Spring) -> str:
        if isinstance(move, Move) and move.prone and not move.path:
            return tr("Lying down to make a smaller target")
        shot = self._shot.item(entry)
        gains = [
            (part.item(entry) - part.item(0), words, "")
            for part, (_, words) in zip(self._parts, CONSIDERATIONS, strict=True)
            if not isinstance(part, float)
        ]
        gains.append((shot - self._shot.item(0), mark("Moving to get a shot"), ""))
        # A declared order gives its action's reason after the move's, so that is not said twice.
        moving = mark("Moving up") if self._declares else mark("Moving up: {reason}")
        for option, worth in self._openings:
            gains.append((worth.item(entry) - max(worth.item(0), shot), moving, option.reason))
        _, sentence, reason = max(gains, key=lambda gain: gain[0])
        words = tr(sentence, goal=self._survey.objective.words, reason=reason)
        return tr("{reason}, dodging", reason=words) if isinstance(move, Move) and move.gait == "dodge" else words
