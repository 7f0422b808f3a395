"""Journal validation: applies a record's events to every side's view, and finds the impossible ones."""

from collections.abc import Iterator, Mapping

from game.content.errors import Fault
from game.content.io.validation import format_path, limit_faults
from game.content.vocabulary import MAX_UNITS
from game.model import events
from game.model.components import TaskProgress
from game.model.events import REFEREE, Entry, Event, audience_of
from game.model.orders import Fire, Order, Prompt
from game.model.snapshots import Figure, Marker, Unit, Vehicle
from game.model.view import View
from game.records.checkpoints import to_deltas
from game.records.checks.missions import check_burdens, check_mission_event
from game.records.checks.values import InvalidValue, ValueChecker
from game.records.record import Record, answers_within
from game.rules.registry import rulebook_of

_MAX_PIECES = 10 * MAX_UNITS


def journal_faults(record: Record, file: str) -> list[Fault]:
    return limit_faults(Fault(file, format_path(flaw.place), str(flaw)) for flaw in _invalid_values(record))


def _invalid_values(record: Record) -> Iterator[InvalidValue]:
    values = ValueChecker(record.scenario)
    views = [record.blank_view(side) for side in (None, *range(len(record.seats)))]
    answered, sound = 0, True
    # What a checkpoint repeats of the one before it need not be checked again.
    stored = list(to_deltas(record.journal))
    for number, (_, places) in enumerate(record.segment_ranges):
        first, answered = answered, answers_within(record.journal, places.stop)
        for index, answer in enumerate(record.answers[first:answered]):
            for place, order in enumerate(answer):
                try:
                    values.check(order)
                except InvalidValue as flaw:
                    yield InvalidValue(str(flaw), "segments", number, "orders", index, place, *flaw.place)
        for position in places:
            try:
                values.check(stored[position].event)
                # Past a wrong event, the views would only report what follows from it.
                if sound:
                    _check_sequence(record.journal, position)
                    check_mission_event(record.journal[position], record.scenario, views)
                    _fold(record.journal[position], views)
            except InvalidValue as flaw:
                sound = False
                yield InvalidValue(str(flaw), "segments", number, "events", position - places.start, *flaw.place)


def _check_sequence(journal: tuple[Entry, ...], position: int) -> None:
    audience, event = journal[position]
    before = journal[position - 1].event if position else None
    if isinstance(before, events.Checkpoint) != isinstance(event, events.Prompted):
        raise InvalidValue("each prompt must come straight after a bookmark, and nothing else may")
    if isinstance(before, events.Ended):
        raise InvalidValue("nothing can follow the end of the battle")
    if isinstance(event, events.Prompted | events.Checkpoint | events.Ended) and not audience & REFEREE:
        raise InvalidValue("the referee must learn of this")
    if isinstance(event, events.Prompted) and isinstance(before, events.Checkpoint):
        if audience != REFEREE | audience_of(event.prompt.side):
            raise InvalidValue("only the referee and the side that is asked can learn of a prompt")
        _check_prompt(event.prompt, before)


def _check_prompt(prompt: Prompt, bookmark: events.Checkpoint) -> None:
    asked = bookmark.queue[bookmark.place]
    if asked.side != prompt.side or not prompt.units or not set(prompt.units) <= set(asked.units):
        raise InvalidValue("this does not ask the units whose place it is in the bookmark", "prompt")
    if prompt.by_unit and any(len(group.units) != 1 for group in bookmark.queue):
        raise InvalidValue("where units take turns, each place in the bookmark must have one unit", "prompt")
    if prompt.by_unit and prompt.allowance != bookmark.allowance:
        raise InvalidValue("this is not what the bookmark leaves the unit", "prompt", "allowance")


def _fold(entry: Entry, views: list[View]) -> None:
    audience, event = entry
    if not 0 < audience < 1 << len(views):
        raise InvalidValue(f"the audience must be from 1 to {(1 << len(views)) - 1}")
    for view in views:
        if audience & audience_of(view.side):
            _check_event(event, view, truth=views[0])
            try:
                view.apply(event)
            except KeyError:
                who = "the referee" if view.side is None else f"side {view.side + 1}"
                raise InvalidValue(f"this is about a piece or part that {who} does not know of") from None


def _check_event(event: Event, view: View, truth: View) -> None:
    match event:
        case events.Sighted(piece):
            _check_piece(piece, view)
        case events.Lost() if view.side is None:
            raise InvalidValue("the referee never loses sight of anything")
        case events.PhaseBegan(turn) if not view.turn <= turn <= min(view.turn + 1, view.map.turn_limit):
            raise InvalidValue(f"turn {turn} cannot follow turn {view.turn} when the limit is {view.map.turn_limit}")
        case events.Scored(scores) if len(scores) != len(view.map.sides):
            raise InvalidValue("there must be a score for each side", "scores")
        case events.Checkpoint(queue=queue, place=place):
            known = {(figure.side, id) for id, figure in _orderable(view).items()}
            if place >= len(queue) or any((group.side, id) not in known for group in queue for id in group.units):
                raise InvalidValue("the order of play does not fit the units in the battle")
        case events.Prompted(prompt):
            figures = _orderable(view)
            if any(id not in figures or figures[id].side != prompt.side for id in prompt.units):
                raise InvalidValue(f"side {prompt.side + 1} does not have all of these units", "prompt", "units")
            if prompt.deploying != (view.turn == 0):
                raise InvalidValue("sides deploy before turn 1, and at no other time", "prompt", "turn")
            if prompt.by_unit != (rulebook_of(view).sequence == "by-unit" and not prompt.deploying):
                raise InvalidValue(f"this is not how the {view.rules} rulebook asks for orders", "prompt", "by_unit")
            if view.side is None:
                _check_state(view)
            else:
                _check_agreement(prompt, view, truth)


def _orderable(view: View) -> Mapping[int, Figure]:
    """Vehicles take orders only while the sides deploy."""
    return view.units if view.turn else {**view.units, **view.vehicles}


def _check_agreement(prompt: Prompt, view: View, truth: View) -> None:
    """Orders are checked against the side's view and played against the truth, so the two must agree."""
    for unit in (view.units[id] for id in prompt.units if id in view.units):
        if unit != truth.units[unit.id] or view.vehicle_of(unit) != truth.vehicle_of(unit):
            raise InvalidValue(f"at this prompt, side {prompt.side + 1} and the referee differ about unit {unit.id}")


def _check_piece(piece: Unit | Vehicle | Marker, view: View) -> None:
    earlier = view.known(piece.id) or view.markers.get(piece.id)
    if earlier and type(earlier) is not type(piece):
        raise InvalidValue(f"piece {piece.id} was a {earlier.kind} before", "piece")
    if len(view.units) + len(view.vehicles) + len(view.markers) + len(view.ghosts) >= _MAX_PIECES:
        raise InvalidValue(f"a battle may hold at most {_MAX_PIECES} pieces")
    job = piece.thing if isinstance(piece, Marker) else None
    if isinstance(job, TaskProgress) and len(job.progress) != len(view.map.sides):
        raise InvalidValue("there must be a figure for each side", "piece", "thing", "progress")


def _check_state(view: View) -> None:
    """What the rules take for granted when a battle goes on from a prompt."""
    check_burdens(view)
    for unit in view.units.values():
        if unit.up and unit.health.points <= 0:
            raise InvalidValue(f"at this prompt, unit {unit.id} stands with no health left")
        if unit.aboard:
            vehicle = view.vehicle_of(unit)
            if not vehicle or unit.aboard.seat >= len(view.catalogue.vehicles[vehicle.chassis.type].seats):
                raise InvalidValue(f"at this prompt, unit {unit.id} is in a seat that does not exist")
        if unit.held and unit.held.by not in view.units:
            raise InvalidValue(f"at this prompt, unit {unit.id} is held by a unit that does not exist")
        order = unit.plan.order if unit.plan else Order(unit.id)
        if order.unit != unit.id or (isinstance(order.action, Fire) and not order.action.targets):
            raise InvalidValue(f"at this prompt, unit {unit.id} has a plan that is another's, or a shot with no target")
    for vehicle in view.vehicles.values():
        if any(square not in view.terrain for square in vehicle.squares):
            raise InvalidValue(f"at this prompt, vehicle {vehicle.id} is partly off the map")
