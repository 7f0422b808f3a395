"""The utility bot behind `recruit`, `veteran` and `elite`: it scores each position with the best action there."""

from collections.abc import Callable, Sequence
from itertools import islice

from game.bots.base import Bot, Decision, TimeSliced, rng_for, unordered
from game.bots.utility.actions.boarding import vehicle_options
from game.bots.utility.actions.driving import drive_for
from game.bots.utility.actions.registry import PROPOSERS
from game.bots.utility.actions.retreat import with_retreat
from game.bots.utility.actions.sneaking import sneak, undetected, warily
from game.bots.utility.actions.swimming import swim_for
from game.bots.utility.actions.withdrawal import withdrawal_for
from game.bots.utility.analysis.enemies import anchor_square
from game.bots.utility.analysis.planning.assignment import flood_ahead, plan_of
from game.bots.utility.analysis.positions.exposure import PositionSurvey
from game.bots.utility.analysis.situation import ChosenOrder, Situation
from game.bots.utility.analysis.talents.wind_ups import set_bounties
from game.bots.utility.profile import Profile
from game.bots.utility.scoring import Scorer
from game.content.rulebooks import RulebookName
from game.grid.geometry import metres_squared
from game.model.orders import Cover, Drive, Order, Prompt, Watch
from game.model.snapshots import Unit
from game.model.talents import Boss
from game.model.view import View
from game.tactics.forecast import apply_movement
from game.tactics.legality.actions import driver_refusal
from game.tactics.legality.orders import refusal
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
        yield from flood_ahead(situation)
        plan = plan_of(situation)
        for id in _in_planning_order(view, unordered(prompt, fixed)):
            yield
            if choice := (yield from (_choose_quietly if situation.quiet else _choose)(situation, id)):
                choices.append(choice)
                if situation.book.declares_orders:
                    situation.commit(choice.order, choice.harms)
        yield
        orders = (*fixed, *(choice.order for choice in choices))
        if orders[1:] and not all(map(situation.stays_legal, orders)) and refusal(view, prompt, orders):
            choices = yield from _compatible(view, prompt, fixed, choices)
            orders = (*fixed, *(choice.order for choice in choices))
        situation.forget_analyses()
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
    if drive and _hands_full(survey):
        _put_back(situation, drive.order)
        return drive
    if lying_low:
        survey.foes = survey.feared = []
    for foe in survey.feared:
        yield
        survey.add_enemy(foe)
    yield
    chosen = yield from _best_legal(survey, drive)
    if drive:
        _put_back(situation, drive.order)
    return chosen or drive


def _hands_full(survey: PositionSurvey) -> bool:
    """Whether a driver can neither shoot nor get out, and so has nothing to weigh."""
    shots = [Watch(), *(Watch(gun.arm.name) for gun in survey.guns)]
    refused = all(driver_refusal(survey.situation.field, survey.unit, shot) for shot in shots)
    return refused and not any(vehicle_options(survey))


def _best_legal(survey: PositionSurvey, drive: ChosenOrder | None) -> TimeSliced[ChosenOrder | None]:
    """Options that cannot win are not worked out, unless the winner is refused."""
    scorer = Scorer(survey)
    for needed, tries in ((scorer.needed(), 1), (None, _MOST_TRIES)):
        survey.needed, options = needed, []
        for propose in PROPOSERS:
            for option in propose(survey):
                if max(option.values) > 0 and option.where & survey.stands.region:
                    options.append(option)
                yield
        yield
        for choice in islice(scorer.choices(options), tries):
            yield
            choice = _at_the_wheel(drive, choice) if drive else choice
            if survey.situation.allows(choice.order):
                return with_retreat(survey, choice)
    return None


def _at_the_wheel(drive: ChosenOrder, choice: ChosenOrder) -> ChosenOrder:
    order = Order(drive.order.unit, drive.order.move, drive.order.facing, choice.order.action)
    return ChosenOrder(order, f"{drive.reason}. {choice.reason}", drive.harms + choice.harms)


def _put_back(situation: Situation, order: Order) -> None:
    """Undo a drive that was made only to see what the driver could do at its end."""
    view, field = situation.view, situation.field
    if isinstance(order.move, Drive) and (vehicle := view.vehicle_of(view.units[order.unit])):
        field.vehicles[vehicle.id] = vehicle
        field.units.update((rider.id, rider) for rider in view.crew(vehicle.id))
