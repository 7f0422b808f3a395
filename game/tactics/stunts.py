"""Stunts: where each can be done, and its roll. Play, previews and bots all ask here."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from game.content.vocabulary import Ability
from game.grid.geometry import Region, Square, bearing, beside, metres_between, neighbours
from game.grid.tiles import CLEAR, CLIMBABLE, HARD_COVER, ROUGH, SOFT_COVER, SOLID, Tile
from game.model.components import Cloud, Position
from game.model.copying import replace
from game.model.orders import Strike
from game.model.refusals import Refusal
from game.model.snapshots import Unit, Vehicle
from game.model.state import BattleState
from game.model.stunts import Dive, Jump, Shove, Snatch, Tackle, TimedBlow
from game.rules.damage import DamageSpec
from game.rules.registry import rulebook_of
from game.rules.rolls import Modifier, RollTable, SkillRoll
from game.rules.rulebook import DamageOdds, roll_under
from game.tactics.combat.attacks import Attack, damage_odds
from game.tactics.combat.melee import melee_attack
from game.tactics.environment import under_gravity
from game.tactics.movement.walking import obstacles
from game.tactics.status import can_dodge, encumbered, melee_foes

GAPS = CLIMBABLE | {Tile.WATER, Tile.VOID}
_CLUTTER = ROUGH | CLIMBABLE
_SHELTER = SOLID | HARD_COVER
_LEVEL = frozenset({Tile.GROUND, Tile.ROAD, Tile.FLOOR})

CheckedStunt = Jump | Dive | Shove | Snatch
"""Those that turn on an ability check. The other two are melee attacks."""


def has_run_up(unit: Unit) -> bool:
    """It has moved on foot in this turn, and is on its feet."""
    return unit.conduct.origin not in (None, unit.square) and not unit.position.prone


def jump_range(field: BattleState, unit: Unit) -> int:
    """In metres, from the middle of one square to the middle of the other."""
    numbers = field.numbers.stunts
    return under_gravity(field, numbers.running_jump if has_run_up(unit) else numbers.standing_jump)


def far_side(unit: Unit, square: Square) -> Square:
    """Where cover that the unit pushes goes."""
    return beside(square, bearing(unit.square, square))


def ground_under(field: BattleState, square: Square) -> Tile:
    """What shows when the cover on a square is pushed off it: the commonest level ground round it."""
    around = [field.terrain[near] for near in neighbours(square)]
    return max(sorted(_LEVEL), key=lambda tile: (around.count(tile), tile is Tile.GROUND))


def shoved_tiles(field: BattleState, unit: Unit, stunt: Shove) -> dict[Square, Tile]:
    """The ground that a successful shove leaves."""
    if stunt.topple:
        return {stunt.square: Tile.RUBBLE}
    return {stunt.square: ground_under(field, stunt.square), far_side(unit, stunt.square): Tile.LOW_COVER}


def _wrecks(field: BattleState) -> Region:
    return field.terrain.region(s for vehicle in field.vehicles.values() if vehicle.wrecked for s in vehicle.squares)


def shelter(field: BattleState) -> Region:
    """The squares worth a dive: in brush, or beside a wall, low cover or a wreck."""
    terrain = field.terrain
    return terrain.grow(terrain.where(_SHELTER) | _wrecks(field)) | terrain.where(SOFT_COVER)


def clutter(field: BattleState) -> Region:
    """The squares where something to hit with lies about."""
    return field.terrain.where(_CLUTTER) | _wrecks(field)


def leap_problem(field: BattleState, unit: Unit, stunt: Jump | Dive) -> Refusal | None:
    """Why the unit cannot jump or dive there; None if it can."""
    terrain, start, end = field.terrain, unit.square, stunt.square
    reach = jump_range(field, unit) if isinstance(stunt, Jump) else field.numbers.stunts.dive
    if unit.position.prone:
        return Refusal("must-stand")
    if end not in terrain or terrain[end] not in CLEAR or end == start:
        return Refusal("cannot-land")
    if (metres := metres_between(start, end)) > reach:
        return Refusal.of("leap-too-far", variant=stunt.kind, metres=metres, reach=reach)
    over_gap = terrain.count_on_line(terrain.where(GAPS), start, end)
    if isinstance(stunt, Jump) and not over_gap:
        return Refusal("no-gap")
    if isinstance(stunt, Dive) and not terrain.has(shelter(field), end):
        return Refusal("no-cover")
    barred = terrain.where(SOLID if isinstance(stunt, Jump) else SOLID | GAPS - CLIMBABLE) | obstacles(field, unit)
    if not terrain.clear_line(start, end) or terrain.count_on_line(barred, start, end):
        return Refusal("in-the-way")
    if end in neighbours(start) and not terrain.in_reach(start, end):
        return Refusal("in-the-way")
    if field.occupant(end):
        return Refusal("square-taken")
    return Refusal("leap-in-melee") if melee_foes(field, unit) else None


def after_leap(unit: Unit, stunt: Jump | Dive) -> Unit:
    """The unit as it lands."""
    position = Position(stunt.square, bearing(unit.square, stunt.square), isinstance(stunt, Dive))
    return replace(unit, position=position, tempo=replace(unit.tempo, pace="quick", effort="quick", foe=None))


def shove_problem(field: BattleState, unit: Unit, stunt: Shove) -> Refusal | None:
    terrain = field.terrain
    if terrain[stunt.square] is not Tile.LOW_COVER:
        return Refusal("no-low-cover")
    if not terrain.in_reach(unit.square, stunt.square):
        return Refusal("cover-out-of-reach")
    if unit.position.prone:
        return Refusal("must-stand")
    if stunt.topple:
        return None
    beyond = far_side(unit, stunt.square)
    littered = any(m.square == beyond and not isinstance(m.thing, Cloud) for m in field.markers.values())
    free = terrain[beyond] in _LEVEL and terrain.in_reach(stunt.square, beyond) and not field.occupant(beyond)
    return None if free and not littered else Refusal("no-room-to-shove")


def snatch_problem(field: BattleState, unit: Unit, stunt: Snatch) -> Refusal | None:
    terrain, weapon = field.terrain, field.numbers.stunts.improvised_weapon
    if not weapon or not terrain.has(clutter(field), stunt.square):
        return Refusal("no-clutter")
    if stunt.square != unit.square and not terrain.in_reach(unit.square, stunt.square):
        return Refusal("out-of-reach")
    return Refusal("improvised-already") if any(arm.name == weapon for arm in unit.kit.arms) else None


def stunt_roll(field: BattleState, unit: Unit, stunt: CheckedStunt) -> SkillRoll:
    """The ability check, with each shift and its reason."""
    numbers = field.numbers.stunts
    ability: Ability
    match stunt:
        case Jump(square):
            long = metres_between(unit.square, square) > under_gravity(field, numbers.standing_jump)
            ability, listed = "dexterity", {"jumping": numbers.jump_shifts}
            listed |= {"run-up": numbers.run_up_shifts * has_run_up(unit), "long-jump": numbers.long_shifts * long}
        case Dive():
            ability, listed = "reaction", {"diving": numbers.dive_shifts}
        case Shove(topple=topple):
            ability = "strength"
            listed = {"toppling": numbers.topple_shifts} if topple else {"shoving": numbers.shove_shifts}
        case Snatch():
            ability, listed = "dexterity", {"snatching": numbers.snatch_shifts}
    listed["encumbered"] = numbers.handicap_shifts * (isinstance(stunt, Jump | Dive) and encumbered(field, unit))
    listed["groggy"] = numbers.handicap_shifts * unit.has("groggy")
    score = getattr(unit.sheet, ability)
    shown = [Modifier(kind, shifts, "steps") for kind, shifts in listed.items() if shifts]
    faces = rulebook_of(field).check(score, sum(listed.values()))
    return SkillRoll(faces, (Modifier("ability", score, "score", ability), *shown))


class Toppling(NamedTuple):
    """What falling cover does to the unit behind it."""

    victim: Unit
    sidestep: RollTable | None
    """None for one who cannot move."""
    blow: DamageSpec | None
    """None under tables that have no damage for it."""

    @property
    def chance(self) -> Fraction:
        """That it is caught, if the cover falls."""
        return 1 - self.sidestep.chance if self.sidestep else Fraction(1)


def toppling(field: BattleState, unit: Unit, square: Square) -> Toppling | None:
    beyond, hazard = far_side(unit, square), field.numbers.stunts.falling_cover
    victim = field.occupant(beyond)
    if not isinstance(victim, Unit) or not field.terrain.in_reach(square, beyond):
        return None
    sidestep = rulebook_of(field).check(victim.sheet.reaction, 0, True) if can_dodge(victim) else None
    return Toppling(victim, sidestep, DamageSpec(hazard) if hazard else None)


def toppling_damage(field: BattleState, falling: Toppling) -> DamageOdds | None:
    """What the victim takes if it is caught."""
    return falling.blow and damage_odds(field, falling.victim, roll_under(100), falling.blow)


def tackle_attack(field: BattleState, unit: Unit, stunt: Tackle) -> Attack | Refusal:
    """A wrestling roll with no penalty for the run-up, or the reason why there is none."""
    target = field.units.get(stunt.target)
    if target is None or not target.on_foot or not field.hostile(unit.side, target.side):
        return Refusal("tackle-on-foot")
    if target.position.prone:
        return Refusal("target-prone")
    if not has_run_up(unit):
        return Refusal("no-run-up")
    steady = replace(unit, tempo=replace(unit.tempo, effort="still"))
    return melee_attack(field, steady, target, Strike(target.id, "", "wrestle"))


def passing_strike(field: BattleState, unit: Unit, vehicle: Vehicle, blow: TimedBlow) -> tuple[Strike, Attack] | None:
    """The timed blow at an enemy's vehicle where it now is; None if it is out of reach."""
    crew = sorted(rider.id for rider in field.crew(vehicle.id) if field.hostile(unit.side, rider.side))
    for id in (*(crew if blow.crew else ()), vehicle.id) if crew else ():
        strike = Strike(id, blow.weapon)
        if isinstance(attack := melee_attack(field, unit, field.figure(id) or vehicle, strike), Attack):
            return strike, attack
    return None


def stunts_at_hand(field: BattleState, unit: Unit) -> Iterator[CheckedStunt]:
    """Every jump, dive, shove and snatch that the ground allows the unit where it stands."""
    terrain, here = field.terrain, unit.square
    if unit.aboard:
        return
    yield from leaps_at_hand(field, unit, Jump)
    yield from leaps_at_hand(field, unit, Dive)
    for square in terrain.squares(terrain.grow(terrain.bit(here)) & clutter(field)):
        yield from (s for s in (Shove(square), Shove(square, True)) if not shove_problem(field, unit, s))
        if not snatch_problem(field, unit, Snatch(square)):
            yield Snatch(square)


def leaps_at_hand(field: BattleState, unit: Unit, shape: type[Jump] | type[Dive]) -> Iterator[Jump | Dive]:
    terrain = field.terrain
    near = terrain.disc(unit.square, jump_range(field, unit) if shape is Jump else field.numbers.stunts.dive)
    ends = near & shelter(field) if shape is Dive else near if near & terrain.where(GAPS) else 0
    for end in terrain.squares(ends & terrain.where(CLEAR)):
        if not leap_problem(field, unit, leap := shape(end)):
            yield leap
