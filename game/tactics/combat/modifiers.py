"""Modifiers that shots, melee and throws share."""

from game.content.schema.gear import Weapon
from game.grid.geometry import METRES_PER_SQUARE, in_front, neighbours
from game.grid.tiles import Tile
from game.model.awareness import Awareness
from game.model.components import Pace
from game.model.snapshots import Figure, Unit, Vehicle
from game.model.state import BattleState
from game.rules.rolls import Circumstance
from game.tactics.combat.armour import freezing
from game.tactics.combat.weapons import range_group
from game.tactics.status import encumbered
from game.tactics.withdrawal import bearer_of

_RANGES: tuple[Circumstance, ...] = (
    Circumstance("short", "short-range"),
    Circumstance("medium", "medium-range"),
    Circumstance("long", "long-range"),
)
CREW = Circumstance("crew", "crew")
_POINT_BLANK = Circumstance("point-blank", "point-blank")
_OWN_PACE = {"slow": Circumstance("slow", "moving-slowly"), "quick": Circumstance("quick", "moving-quickly")}
_TARGET_PACE = {
    "slow": Circumstance("slow", "target-moving-slowly"),
    "quick": Circumstance("quick", "target-moving-quickly"),
}
_EXPOSING = {"surprised": "target-surprised", "entangled": "target-entangled"}
_STUNNING = {"stunned": "target-stunned", "asleep": "target-asleep"}


def advantage(kind: str) -> Circumstance:
    return Circumstance("advantage", kind)


def disadvantage(kind: str) -> Circumstance:
    return Circumstance("advantage", kind, -1)


def shifts(kind: str, count: int, name: str = "", figure: int = 0) -> list[Circumstance]:
    return [Circumstance("shift", kind, count, name, figure)] if count else []


def range_band(field: BattleState, unit: Unit, weapon: Weapon, metres_squared: int) -> Circumstance | None:
    """None beyond long range."""
    shooting = field.numbers.shooting
    if metres_squared <= shooting.point_blank**2:
        return _POINT_BLANK
    for band, metres in zip(_RANGES, shooting.ranges[range_group(field, unit, weapon)], strict=True):
        if metres_squared <= metres * metres:
            return band
    return None


def vehicle_pace(field: BattleState, vehicle: Vehicle) -> Pace:
    speed = vehicle.motion.speed
    return "still" if not speed else "slow" if speed <= field.numbers.driving.bands[0].up_to else "quick"


def target_pace(field: BattleState, target: Figure) -> Pace:
    if isinstance(target, Vehicle):
        return vehicle_pace(field, target)
    vehicle = field.vehicle_of(bearer_of(field, target))
    return vehicle_pace(field, vehicle) if vehicle else "still" if target.unconscious else target.tempo.pace


def target_moving(pace: Pace) -> list[Circumstance]:
    return [] if pace == "still" else [_TARGET_PACE[pace]]


def of_attacker(field: BattleState, unit: Unit) -> list[Circumstance]:
    """Its own movement and handicaps."""
    vehicle = field.vehicle_of(unit)
    pace = vehicle_pace(field, vehicle) if vehicle else unit.tempo.effort
    found = [] if pace == "still" else [_OWN_PACE[pace]]
    if encumbered(field, unit):
        found.append(disadvantage("encumbered"))
    if unit.has("groggy"):
        found.append(disadvantage("groggy"))
    if field.in_cloud("weightless", unit.square):
        found.append(disadvantage("no-gravity"))
    if freezing(field, unit):
        found.append(disadvantage("freezing"))
    if vehicle and "viewport" in vehicle.hull.broken:
        found.append(disadvantage("cracked-viewport"))
    return found


def presses(field: BattleState, unit: Unit, neighbour: Unit) -> bool:
    """Whether a neighbour counts towards surrounding the unit."""
    return field.hostile(unit.side, neighbour.side) and not neighbour.has("captive")


def enemies_in_reach(field: BattleState, unit: Unit) -> int:
    known, around = field.units_known_to(unit.side).values(), set(neighbours(unit.square))
    near = [other for other in known if other.position.square in around and other.on_foot]
    return sum(field.terrain.in_reach(unit.square, other.square) and presses(field, unit, other) for other in near)


def surrounded(field: BattleState, pressing: int) -> list[Circumstance]:
    return [disadvantage("surrounded")] if pressing >= field.numbers.shooting.surrounded else []


def of_position(
    field: BattleState, attacker: Unit, target: Figure, pressing: int, stun_counts: bool = True
) -> list[Circumstance]:
    """Advantages and disadvantages from where the two stand and the state of the target."""
    found = []
    above = (field.terrain[attacker.square] is Tile.HIGH_GROUND) - (field.terrain[target.square] is Tile.HIGH_GROUND)
    if above:
        found.append(advantage("higher-ground") if above > 0 else disadvantage("target-on-higher-ground"))
    found += surrounded(field, pressing)
    vehicle = target if isinstance(target, Vehicle) else field.vehicle_of(target)
    if vehicle and _bears_down_on(vehicle, attacker):
        found.append(disadvantage("in-vehicle-path"))
    if isinstance(target, Unit):
        if not in_front(target.square, target.position.facing, attacker.square):
            found.append(advantage("from-behind"))
        for state, _ in target.states.lasting:
            if kind := _EXPOSING.get(state) or (stun_counts and _STUNNING.get(state)):
                found.append(advantage(kind))
        if target.extras.parts and (awareness := target.get(Awareness)) and awareness.state == "unaware":
            found.append(advantage("target-unaware"))
        if target.unconscious:
            found.append(advantage("target-unconscious"))
        if encumbered(field, target):
            found.append(advantage("target-encumbered"))
    return found


def _bears_down_on(vehicle: Vehicle, unit: Unit) -> bool:
    (dx, dy), (x, y), size = vehicle.position.facing.step, vehicle.square, vehicle.chassis.size
    return any(
        0 <= unit.square[0] - x - dx * step < size and 0 <= unit.square[1] - y - dy * step < size
        for step in range(1, vehicle.motion.speed // METRES_PER_SQUARE + 1)
    )
