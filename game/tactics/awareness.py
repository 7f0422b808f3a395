"""Awareness: what a guard can see and hear, and its Intuition check to notice it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from game.content.schema.gear import Explosive, MusicPiece, Weapon
from game.grid.geometry import Region, Square, bearing, metres_squared, within
from game.model.awareness import Awareness, AwarenessState
from game.model.copying import replace
from game.model.snapshots import Figure, Unit, Vehicle
from game.model.state import BattleState
from game.rules.registry import rulebook_of
from game.rules.rolls import Modifier, RollTable
from game.tactics.combat.cover import cover_on
from game.tactics.line_of_sight import Sightline, field_of_view, occupied_squares

Sense = Literal["sight", "close", "sound"]


class NoticeCheck(NamedTuple):
    sense: Sense
    square: Square
    shifts: tuple[Modifier, ...]
    faces: RollTable


def state_of(unit: Unit) -> AwarenessState | None:
    """None for a unit that is no guard, or whose side's alarm has sounded."""
    awareness = unit.get(Awareness) if unit.extras.parts else None
    return awareness.state if awareness else None


def guards_against(field: BattleState, side: int) -> list[Unit]:
    """The unaware and suspicious guards that could notice this side's units, in order of id."""
    found = (unit for unit in field.units.values() if unit.off_guard and unit.awake)
    return sorted((unit for unit in found if field.hostile(unit.side, side)), key=lambda unit: unit.id)


def intruders(field: BattleState, figure: Figure, side: int) -> list[Unit]:
    """The unit, or those aboard the vehicle, whom a guard of this side would challenge."""
    riders = field.crew(figure.id) if isinstance(figure, Vehicle) else [figure]
    return [unit for unit in riders if unit.awake and field.hostile(unit.side, side)]


def is_body(unit: Unit) -> bool:
    return (not unit.up or unit.has("asleep")) and not unit.departed and unit.aboard is None


def guard_zones(field: BattleState, guard: Unit) -> tuple[Region, Region]:
    """The squares in a guard's arc, and those close enough to notice whichever way it faces."""
    terrain, numbers, position = field.terrain, field.numbers.awareness, guard.position
    # A guard does not lean, and does not notice a lean: so a corner is safe to peep round.
    seen = field_of_view(field, replace(guard, position=replace(position, moving=True)))
    arc = seen & terrain.disc(position.square, max((metres for metres, _ in numbers.ranges), default=0))
    for eighths in (0,) if state_of(guard) == "suspicious" else (-1, 1):
        arc &= terrain.ahead(position.square, position.facing.turned(eighths))
    return arc, seen & terrain.disc(position.square, numbers.close)


def notice_check(field: BattleState, guard: Unit, figure: Figure, moving: bool) -> NoticeCheck | None:
    """The guard's check to notice a figure where it is now; None if it has no chance. `moving`: it has just stepped."""
    numbers, terrain = field.numbers.awareness, field.terrain
    squares = sorted(occupied_squares(field, figure), key=lambda square: metres_squared(guard.square, square))
    running = moving and isinstance(figure, Unit) and figure.tempo.effort == "quick"
    noise = numbers.noise.running if running else numbers.noise.engine if moving and isinstance(figure, Vehicle) else 0
    arc, close = guard_zones(field, guard)
    sense: Sense
    if square := next((square for square in squares if terrain.has(arc, square)), None):
        sense, shifts = "sight", [*_range_and_cover(field, guard, square), *_profile(field, figure, running)]
    elif square := next((square for square in squares if terrain.has(close, square)), None):
        sense, shifts = "close", [_shift("out-of-arc", numbers.shifts.behind), *_profile(field, figure, running)]
    elif hears(field, guard, square := squares[0], noise):
        sense, shifts = "sound", []
    else:
        return None
    shifts.append(_shift("on-watch", numbers.base.get(field.rules, 0)))
    if state_of(guard) == "suspicious":
        shifts.append(_shift("suspicious", numbers.shifts.suspicious))
    faces = rulebook_of(field).check(guard.sheet.intuition, sum(shift.value for shift in shifts))
    return NoticeCheck(sense, square, tuple(shift for shift in shifts if shift.value), faces) if faces.chance else None


def _range_and_cover(field: BattleState, guard: Unit, square: Square) -> Iterable[Modifier]:
    numbers = field.numbers.awareness
    metres, shifts = min(band for band in numbers.ranges if within(guard.square, square, band[0]))
    yield Modifier("within", shifts, "steps", figure=metres)
    if square != guard.square and (cover := cover_on(field, Sightline(guard.square, square))):
        hard = cover.factor == "hard-cover"
        yield cover.priced(numbers.shifts.hard_cover if hard else numbers.shifts.soft_cover, "steps")


def _profile(field: BattleState, figure: Figure, running: bool) -> list[Modifier]:
    shifts = field.numbers.awareness.shifts
    if isinstance(figure, Vehicle):
        return [_shift("vehicle", shifts.vehicle)]
    return [
        _shift("lying-down", shifts.prone) if figure.position.prone else _shift("running", shifts.running * running)
    ]


def _shift(kind: str, count: int) -> Modifier:
    return Modifier(kind, count, "steps")


def after_noticing(guard: Unit, sense: Sense) -> AwarenessState:
    """A first glimpse tips a guard off, and a second makes it sure. Footsteps alone never do."""
    return "alert" if state_of(guard) == "suspicious" and sense != "sound" else "suspicious"


def turned_to(guard: Unit, square: Square) -> Unit:
    if square == guard.square or not guard.able or guard.held:
        return guard
    return replace(guard, position=replace(guard.position, facing=bearing(guard.square, square)))


def hears(field: BattleState, guard: Unit, source: Square, metres: int) -> bool:
    """Whether a noise that carries so far in the open reaches the guard."""
    if not metres or not within(guard.square, source, metres):
        return False
    muffled = metres * field.numbers.awareness.muffled_percent // 100
    return within(guard.square, source, muffled) or field.terrain.clear_line(guard.square, source)


def after_noise(field: BattleState, guard: Unit, source: Square, metres: int) -> AwarenessState | None:
    """What a shot, blow, blast or crash makes of a guard, with no roll; None if it is out of earshot."""
    if hears(field, guard, source, metres * field.numbers.awareness.startling_percent // 100):
        return "alert"
    return "suspicious" if hears(field, guard, source, metres) else None


def noise_of(field: BattleState, name: str) -> int:
    """How many metres the use of a weapon or an explosive carries."""
    item, usual = field.catalogue.harmful.get(name), field.numbers.awareness.noise
    if item and item.noise is not None:
        return item.noise
    if isinstance(item, Explosive):
        return usual.blast
    at_range = item.use != "melee" if isinstance(item, Weapon) else isinstance(item, MusicPiece)
    return usual.shot if at_range else usual.melee
