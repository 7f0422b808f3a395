"""The utility bot behind `recruit`, `veteran` and `elite`: it scores each position with the best action there."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np

from game.bots.base import Bot, Decision, TimeSliced, rng_for, unordered
from game.bots.utility.actions.driving import drive_for
from game.bots.utility.actions.registry import PROPOSERS
from game.bots.utility.actions.retreat import with_retreat
from game.bots.utility.actions.shooting import FireOption, fire_options
from game.bots.utility.actions.sneaking import sneak, undetected, warily
from game.bots.utility.actions.swimming import swim_for
from game.bots.utility.actions.withdrawal import withdrawal_for
from game.bots.utility.analysis.enemies import anchor_square
from game.bots.utility.analysis.maps.arrays import Cells
from game.bots.utility.analysis.planning.assignment import plan_of
from game.bots.utility.analysis.positions.exposure import PositionSurvey, Scores
from game.bots.utility.analysis.situation import ActionOption, ChosenOrder, Situation
from game.bots.utility.analysis.talents.wind_ups import set_bounties
from game.bots.utility.considerations import CONSIDERATIONS
from game.bots.utility.profile import Profile
from game.content.rulebooks import RulebookName
from game.grid.geometry import metres_squared
from game.language import mark, tr
from game.model.orders import Cover, Drive, Move, Order, Prompt, Spring, Strike, Watch
from game.model.snapshots import Unit
from game.model.talents import Boss
from game.model.view import View
from game.tactics.forecast import apply_movement
from game.tactics.legality.actions import action_refusal, driver_refusal
from game.tactics.legality.orders import refusal, takes_whole_turn
from game.tactics.movement.walking import after_move
from game.tactics.status import swimming

_MOST_TRIES = 6


class UtilityBot(Bot):
    def __init__(self, profile_for: Callable[[RulebookName], Profile], seed: int) -> None:
        self._profile_for, self._seed = profile_for, seed

    def deliberate(self, view: View, prompt: Prompt, fixed: Sequence[Order] = ()) -> TimeSliced[Decision]:
        situation = Situation(view, prompt, self._profile_for(view.rules), self._seed, rng_for(self._seed, prompt))
        for order in fixed:
            situation.commit(order)
        choices, situation.quiet = [], undetected(view)
        yield
        plan = plan_of(situation)
        for id in _in_planning_order(view, unordered(prompt, fixed)):
            yield
            if choice := (yield from (_choose_quietly if situation.quiet else _choose)(situation, id)):
                choices.append(choice)
                if situation.book.declares_orders:
                    situation.commit(choice.order, choice.harms)
        yield
        if len(fixed) + len(choices) > 1 and refusal(view, prompt, [*fixed, *(choice.order for choice in choices)]):
            choices = yield from _compatible(view, prompt, fixed, choices)
        orders = (*fixed, *(choice.order for choice in choices))
        return Decision(orders, {choice.order.unit: f"{choice.reason}." for choice in choices}, plan)


def _in_planning_order(view: View, ids: list[int]) -> list[int]:
    """Drivers and bosses first, since passengers and guards go where they do; then those nearest the map's middle."""
    middle = view.terrain.width - 1, view.terrain.height - 1

    def rank(unit: Unit) -> tuple[int, bool, int, int]:
        seat = unit.aboard.seat if unit.aboard else len(view.units)
        x, y = anchor_square(view, unit)
        return seat, unit.get(Boss) is None, metres_squared((2 * x, 2 * y), middle), unit.id

    return sorted(ids, key=lambda id: rank(view.units[id]))


def _compatible(
    view: View, prompt: Prompt, fixed: Sequence[Order], choices: list[ChosenOrder]
) -> TimeSliced[list[ChosenOrder]]:
    """Leave out any order that would make an earlier one illegal, such as moving a friend's patient."""
    kept: list[ChosenOrder] = []
    for choice in choices:
        yield
        if refusal(view, prompt, [*fixed, *(each.order for each in kept), choice.order]) is None:
            kept.append(choice)
    return kept


def _choose_quietly(situation: Situation, id: int) -> TimeSliced[ChosenOrder | None]:
    sneaking = sneak(situation, situation.field.units[id])
    if sneaking is None:
        choice = yield from _choose(situation, id)
        return choice and warily(choice)
    if sneaking.order != Order(id):
        return sneaking
    situation.rooted.add(id)
    chore = yield from _choose(situation, id, lying_low=True)
    return chore if chore and chore.order.action and not isinstance(chore.order.action, Cover | Watch) else sneaking


def _choose(situation: Situation, id: int, lying_low: bool = False) -> TimeSliced[ChosenOrder | None]:
    if swimming(situation.field, unit := situation.field.units[id]) and not unit.held:
        return swim_for(situation, unit)
    if flight := withdrawal_for(situation, situation.field.units[id]):
        return flight
    drive = yield from drive_for(situation, situation.field.units[id])
    if drive:
        if not situation.book.declares_orders:
            return drive
        apply_movement(situation.field, drive.order)
    yield
    set_bounties(situation, id)
    survey = PositionSurvey(situation, situation.field.units[id])
    if lying_low:
        survey.foes = survey.feared = []
    for foe in survey.feared:
        yield
        survey.add_enemy(foe)
    options: list[ActionOption] = []
    for propose in PROPOSERS:
        for option in propose(survey):
            if max(option.values) > 0 and option.where & survey.stands.region:
                options.append(option)
            yield
    yield
    chosen, scorer = None, _Scorer(survey, options)
    yield
    for choice in islice(scorer.choices(), _MOST_TRIES):
        yield
        if drive:
            if choice.order.action and driver_refusal(situation.field, survey.unit, choice.order.action):
                continue
            choice = _at_the_wheel(drive, choice)
        if situation.allows(choice.order):
            chosen = with_retreat(survey, choice)
            break
    if drive:
        _put_back(situation, drive.order)
    return chosen or drive


def _at_the_wheel(drive: ChosenOrder, choice: ChosenOrder) -> ChosenOrder:
    order = Order(drive.order.unit, drive.order.move, drive.order.facing, choice.order.action)
    return ChosenOrder(order, f"{drive.reason}. {choice.reason}", drive.harms + choice.harms)


def _put_back(situation: Situation, order: Order) -> None:
    """Undo a drive that was made only to see what the driver could do at its end."""
    view, field = situation.view, situation.field
    if isinstance(order.move, Drive) and (vehicle := view.vehicle_of(view.units[order.unit])):
        field.vehicles[vehicle.id] = vehicle
        field.units.update((rider.id, rider) for rider in view.crew(vehicle.id))


class _Scorer:
    """Scores each candidate position: the considerations, plus the best action from there."""

    def __init__(self, survey: PositionSurvey, options: list[ActionOption]) -> None:
        self._survey, self._situation, self._stands = survey, survey.situation, survey.stands
        self._parts: list[Scores] = [consider(survey) for consider, _ in CONSIDERATIONS]
        self._place = np.zeros(len(self._stands.cells))
        for part in self._parts:
            if not isinstance(part, float):
                self._place += part
        conduct, self._declares = survey.unit.conduct, survey.situation.book.declares_orders
        self._shot = survey.shot * (not conduct.jammed and not conduct.spent)
        # Where sides declare, the shots that it holds are the shots already counted.
        self._vigil = survey.prospect * (0.0 if self._declares else self._situation.action.vigil)
        self._openings = [(option, self._worth(option)) for option in options]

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

    def choices(self) -> Iterator[ChosenOrder]:
        """Best first, for as long as the caller finds them illegal."""
        while True:
            first = np.maximum(self._shot, self._vigil)
            for _, worth in self._openings:
                np.maximum(first, worth, out=first)
            entry = self._best_entry(first)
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

    def _best_entry(self, first: Cells) -> int:
        actions = self._stands.actions
        total = self._place + first * (actions > 0) + self._shot * np.maximum(actions - 1, 0)
        entry = int(total.argmax())
        if entry and actions[0] > 1 and first[0] > 0 and self._situation.skill.finesse:
            # Acting from here and then moving may beat moving and then acting.
            afterwards = np.where(actions > 0, self._place + self._shot * (actions - 1), -np.inf)
            if first[0] + afterwards.max() >= total[entry]:
                return 0
        return entry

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
        for _, best in sorted(ranked, key=lambda pair: -pair[0])[: _MOST_TRIES - 2]:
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
