"""Odds calculator: one attack on an open field, through the same previews as play."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple, get_args

from game.content.errors import ContentError, Fault, did_you_mean
from game.content.rulebooks import DEFAULT_RULEBOOK, RulebookName
from game.content.schema.catalogue import Catalogue, Trooper
from game.content.schema.gear import Explosive, Weapon
from game.content.schema.scenario import Battlefield, Side
from game.content.vocabulary import Skill
from game.grid.geometry import METRES_PER_SQUARE, Direction
from game.model.components import Position
from game.model.orders import Launch, Plant, Strike, Throw
from game.model.refusals import Refusal
from game.model.rolls import RollTerms
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.rules.rolls import Modifier, SkillRoll
from game.tactics.combat.attacks import Attack
from game.tactics.combat.melee import melee_attack
from game.tactics.combat.shots import PLAIN_SHOT, ranged_attack
from game.tactics.legality.actions import action_refusal
from game.tactics.movement.driving import ram_attack
from game.tactics.preview.orders import blast_preview
from game.tactics.spawn import new_unit

_MARGIN = 40
"""Squares of open ground round the two, so that no edge stops a scatter."""
_USUAL_METRES = 10


@dataclass(frozen=True)
class OddsQuery:
    """Give `weapon`, or `ram` as a speed. For a charge, `power` is the number of blocks."""

    weapon: str = ""
    ram: int | None = None
    rules: RulebookName = DEFAULT_RULEBOOK
    skill: int = 1
    range: int | None = None
    strength: int = 45
    dexterity: int = 45
    armour: str = ""
    power: int = 1
    burst: int = 0


class Odds(NamedTuple):
    hit: Fraction
    damage: dict[int, Fraction]
    modifiers: tuple[Modifier, ...]
    terms: RollTerms


def odds(catalogue: Catalogue, query: OddsQuery) -> Odds:
    """Names must be canonical. Raises ContentError, whose place is the flag at fault."""
    _check_numbers(catalogue, query)
    if query.ram is not None:
        return _ram(catalogue, query, query.ram)
    weapon = catalogue.weapons.get(query.weapon)
    if query.weapon in catalogue.explosives or (weapon and weapon.use.endswith("launcher")):
        return _explosive(catalogue, query, weapon)
    if weapon is None and query.weapon != catalogue.numbers.melee.bare_hands:
        raise _unknown("--weapon", query.weapon, [*catalogue.weapons, *catalogue.explosives])
    settings = weapon.settings if weapon else 1
    _require(query.power <= settings, "--power", f"{query.weapon} has no setting {query.power}")
    _require(not query.burst or (weapon and weapon.bursts), "--burst", f"{query.weapon} fires no bursts")
    attack = _shot(catalogue, query) if weapon and weapon.use == "ranged" else _blow(catalogue, query, weapon)
    if isinstance(attack, Refusal):
        raise ContentError(Fault("", "--range", f"{query.range} m: {attack}"))
    return _answer(attack.chance, attack.harm.damage, attack.trial)


def _answer(hit: Fraction, damage: dict[int, Fraction], trial: SkillRoll) -> Odds:
    return Odds(hit, damage, trial.modifiers, trial.faces.terms)


def _require(holds: object, flag: str, cause: str) -> None:
    if not holds:
        raise ContentError(Fault("", flag, cause))


def _unknown(flag: str, name: str, known: Iterable[str]) -> ContentError:
    return ContentError(Fault("", flag, f"there is no {flag[2:]} {name!r}{did_you_mean(name, known)}"))


def _check_numbers(catalogue: Catalogue, query: OddsQuery) -> None:
    shooting = catalogue.numbers.shooting
    limits = {
        "skill": (0, 8),
        "strength": (1, 100),
        "dexterity": (1, 100),
        "power": (1, 20),
        "burst": (0, shooting.burst_targets),
        "range": (0, max(long for _, _, long in shooting.ranges.values())),
        "ram": (1, 1000),
    }
    for name, (low, high) in limits.items():
        value = getattr(query, name)
        _require(value is None or low <= value <= high, f"--{name}", f"{value} is not from {low} to {high}")
    if query.armour and query.armour not in catalogue.armour:
        raise _unknown("--armour", query.armour, catalogue.armour)


def _duel(catalogue: Catalogue, query: OddsQuery, gear: list[str], metres: int) -> tuple[BattleState, Unit, Unit]:
    """Two typical humans, face to face. An odd distance is met by standing one square to the side."""
    metres = max(metres if query.range is None else query.range, METRES_PER_SQUARE)
    across, aside = divmod(metres, METRES_PER_SQUARE)
    sides = (Side(name="", starts=((0, 0),)),) * 2
    rows = ("." * (across + 2 * _MARGIN),) * (2 * _MARGIN)
    field = BattleState(Battlefield(name="", title="", rows=rows, turn_limit=1, sides=sides), catalogue, query.rules)
    skills = dict.fromkeys(get_args(Skill), query.skill)
    trooper = Trooper(name="", strength=query.strength, dexterity=query.dexterity, skills=skills, gear=tuple(gear))
    attacker = new_unit(field, 1, 0, trooper, Position((_MARGIN, _MARGIN)))
    worn = Trooper(name="", gear=(query.armour,) if query.armour else ())
    target = new_unit(field, 2, 1, worn, Position((_MARGIN + across, _MARGIN + aside), Direction.WEST))
    target = replace(target, kit=replace(target.kit, power=max((t.power for t in catalogue.tools.values()), default=0)))
    field.units = {1: attacker, 2: target}
    return field, attacker, target


def _shot(catalogue: Catalogue, query: OddsQuery) -> Attack | Refusal:
    field, attacker, target = _duel(catalogue, query, [query.weapon], _USUAL_METRES)
    arm = replace(attacker.kit.arms[0], power=query.power)
    sharers = tuple(range(target.id, target.id + query.burst))
    return ranged_attack(field, attacker, target, arm, replace(PLAIN_SHOT, burst=query.burst > 0), sharers=sharers)


def _blow(catalogue: Catalogue, query: OddsQuery, weapon: Weapon | None) -> Attack | Refusal:
    field, attacker, target = _duel(catalogue, query, [weapon.name] if weapon else [], METRES_PER_SQUARE)
    return melee_attack(field, attacker, target, Strike(target.id, weapon.name if weapon else ""))


def _ram(catalogue: Catalogue, query: OddsQuery, speed: int) -> Odds:
    field, driver, victim = _duel(catalogue, query, [], _USUAL_METRES)
    found = ram_attack(field, driver, speed, victim)
    if found is None:
        return Odds(Fraction(), {0: Fraction(1)}, (Modifier("too-fast-to-ram", 0, "roll"),), RollTerms())
    return _answer(found.chance, found.harm.damage, found.piloting)


def _explosive(catalogue: Catalogue, query: OddsQuery, launcher: Weapon | None) -> Odds:
    """A launcher is loaded with the first ammunition of its kind; what cannot be thrown goes off under the target."""
    if launcher:
        use = launcher.use.removesuffix("-launcher")
        loads = [explosive for explosive in catalogue.explosives.values() if explosive.use == use]
        _require(loads, "--weapon", f"there is no {use} for {launcher.name}")
        explosive = loads[0]
    else:
        explosive = catalogue.explosives[query.weapon]
    _require(query.power == 1 or explosive.use == "charge", "--power", f"{query.weapon} has no settings")
    _require(not query.burst, "--burst", f"{query.weapon} fires no bursts")
    if explosive.use == "missile" and launcher is None:
        launcher = next((weapon for weapon in catalogue.weapons.values() if weapon.use == "missile-launcher"), None)
    placed = _placed(explosive)
    carried = [explosive.name] * query.power + ([launcher.name] if launcher else [])
    gear = [name for name in carried if name in catalogue.gear]  # Nobody carries a fuel drum.
    field, attacker, target = _duel(catalogue, query, gear, METRES_PER_SQUARE if placed else _USUAL_METRES)
    action: Throw | Launch | Plant
    if placed:
        action = Plant(explosive.name, target.square, count=query.power)
    elif explosive.use == "missile":
        action = Launch(explosive.name, target.square)
    else:
        action = Throw(explosive.name, target.square, count=query.power, launcher=launcher.name if launcher else "")
    problem = None if placed else action_refusal(field, attacker, action)
    _require(problem is None, "--range" if query.power == 1 else "--range or --power", str(problem))
    preview = blast_preview(field, attacker, action)
    damage = next((caught.damage for caught in preview.caught if caught.figure is target), {0: Fraction(1)})
    return _answer(preview.on_target, damage, preview.trial)


def _placed(explosive: Explosive) -> bool:
    return explosive.use in ("mine", "fuel") or (explosive.use == "charge" and not explosive.throw_limit)
