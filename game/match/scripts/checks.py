"""Script validation: the errors that do not depend on how the battle goes."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.content.errors import did_you_mean
from game.content.io.names import quoted
from game.grid.geometry import Square
from game.grid.tiles import STANDABLE
from game.match.cues import Cue
from game.match.scripts.captions import TURN_BEGINS, CueTrigger
from game.match.scripts.names import NameIndex, NameLookupError
from game.match.scripts.orders import ScriptOrderBuilder, explosives_for, named_by, resolve_name
from game.match.scripts.player import ScheduledStep
from game.match.scripts.schema import MOVES, CameraEntry, CaptionEntry, ScriptStep
from game.model.orders import IllegalOrder
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.readiness import talents_of

_STOOD_ON = ("then", "to", "via", "spring", "jump", "dive", "leave")


class ScriptError(ValueError):
    def __init__(self, key: str, cause: str) -> None:
        super().__init__(cause)
        self.key = key


@contextmanager
def _blame_key(key: str) -> Iterator[None]:
    try:
        yield
    except (NameLookupError, IllegalOrder) as error:
        raise ScriptError(key, str(error)) from None


def schedule_step(step: ScriptStep, cast: NameIndex, moved: set[int]) -> list[ScheduledStep]:
    """Checks a step and schedules it on each of its turns. `moved` gathers turn 1's movers. Raises ScriptError."""
    view = cast.opening
    with _blame_key("unit"):
        unit = cast.unit(cast.find(step.unit, "unit").id)
    _check_turn(max(step.turn), view)
    named = named_by(step)
    for key in step.given(*(key for key in type(step).model_fields if key != "turn")):
        value = getattr(step, key)
        for mark in value if key in ("via", "fire") else [value]:
            if isinstance(mark, tuple):
                _check_square(key, mark, view)
            elif key in named:
                with _blame_key(key):
                    resolve_name(cast, named[key], mark, unit.side)
    _check_gear(step, unit, cast)
    _check_talent(step, unit, view)
    if 1 in step.turn and step.given(*MOVES) and unit.id not in moved and unit.id not in cast.expected:
        moved.add(unit.id)
        if step.to:
            _check_first_walk(step, unit, cast)
    return [ScheduledStep(turn, unit.id, step) for turn in dict.fromkeys(step.turn)]


def caption_trigger(caption: CaptionEntry, cast: NameIndex) -> CueTrigger:
    _check_turn(caption.turn or 1, cast.opening)
    with _blame_key("unit"):
        unit = cast.find(caption.unit, "unit or vehicle").id if caption.unit else None
    with _blame_key("target"):
        target = cast.find(caption.target, "unit or vehicle").id if caption.target else None
    if caption.square:
        _check_square("square", caption.square, cast.opening)
    cue, shows = Cue(0, caption.text, caption.square), caption.shows or TURN_BEGINS
    return CueTrigger(cue, shows, caption.turn, unit, target, caption.hit, caption.optional)


def camera_trigger(framing: CameraEntry, cast: NameIndex) -> CueTrigger:
    _check_turn(framing.turn, cast.opening)
    if isinstance(framing.look, str):
        with _blame_key("look"):
            cue = Cue(0, unit=cast.find(framing.look, "unit or vehicle").id, zoom=framing.zoom)
    else:
        if framing.look:
            _check_square("look", framing.look, cast.opening)
        cue = Cue(0, square=framing.look, zoom=framing.zoom)
    return CueTrigger(cue, turn=framing.turn)


def _check_turn(turn: int, view: View) -> None:
    if turn > view.map.turn_limit:
        raise ScriptError("turn", f"the battle ends after turn {view.map.turn_limit}")


def _check_square(key: str, square: Square, view: View) -> None:
    terrain, where = view.terrain, f"{quoted(square[0])},{quoted(square[1])}"
    if square not in terrain:
        raise ScriptError(key, f"{where} is outside the map, which ends at {terrain.width - 1},{terrain.height - 1}")
    # A wall or locked door may be gone by then, but only after turn 1; that is left to the first walk and to play.
    if key in _STOOD_ON and terrain[square] not in STANDABLE and not view.structure_left(square):
        raise ScriptError(key, f"nobody can stand on the {terrain[square].id.replace('-', ' ')} at {where}")


def _check_gear(step: ScriptStep, unit: Unit, cast: NameIndex) -> None:
    view = cast.opening
    # It may come by another weapon, from the ground or from a vehicle's seat.
    about = {arm.name for other in (view.units | cast.expected).values() for arm in other.kit.arms}
    about |= {gun.name for vehicle in view.vehicles.values() for gun in vehicle.hull.guns}
    about.add(view.numbers.stunts.improvised_weapon)
    if step.weapon and step.weapon not in about:
        raise ScriptError("weapon", f"nobody here has {quoted(step.weapon)}{did_you_mean(step.weapon, sorted(about))}")
    carried = [item for item, _ in unit.kit.items]
    for key in step.given("item", "perform"):
        if (item := getattr(step, key)) not in carried:
            raise ScriptError(key, f"it does not carry {quoted(item)}{did_you_mean(item, carried)}")
    for key in step.given("throw", "launch", "plant"):
        if not explosives_for(step, unit, view):
            raise ScriptError(key, f"it carries nothing to {key}")


def _check_talent(step: ScriptStep, unit: Unit, view: View) -> None:
    known = {status.talent.name: status.talent for status in talents_of(view, unit) if status.talent.ordered}
    for key in step.given("talent"):
        if (name := getattr(step, key)) not in known:
            raise ScriptError(key, f"it has no talent {quoted(name)} to order{did_you_mean(name, known)}")
        wanted = {"self": [], "fallen": ["friend"]}.get(known[name].aim, [known[name].aim])
        if step.given("square", "enemy", "friend") != wanted:
            raise ScriptError(key, f"give it {wanted[0]} = ..., and no other aim" if wanted else "it is not aimed")


def _check_first_walk(step: ScriptStep, unit: Unit, cast: NameIndex) -> None:
    """Checks a move of turn 1 on an empty field, since the other units may have moved."""
    alone = cast.opening.copy()
    alone.units, alone.vehicles = {unit.id: unit}, {}
    with _blame_key("to"):
        if unit.on_foot:
            ScriptOrderBuilder(step, unit, alone, cast).move()
