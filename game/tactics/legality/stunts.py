"""Stunt checks: whether a unit may try a stunt where it is."""

from game.model.orders import IllegalOrder
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.model.stunts import Dive, Jump, Shove, Snatch, Stunt, Tackle, TimedBlow
from game.tactics import stunts
from game.tactics.combat.melee import may_strike
from game.tactics.combat.weapons import find_weapon, shots_allowed
from game.tactics.legality.shooting import require


def check_stunt(field: BattleState, unit: Unit, stunt: Stunt) -> None:
    """Raises IllegalOrder with the reason."""
    require(unit.aboard is None, "That cannot be done from a vehicle.")
    if problem := _problem(field, unit, stunt):
        raise IllegalOrder(problem)


def _problem(field: BattleState, unit: Unit, stunt: Stunt) -> str | None:
    match stunt:
        case Jump() | Dive():
            return stunts.leap_problem(field, unit, stunt)
        case Shove():
            return stunts.shove_problem(field, unit, stunt)
        case Snatch():
            return stunts.snatch_problem(field, unit, stunt)
        case Tackle():
            require(may_strike(field, unit), "One melee attack a turn.")
            attack = stunts.tackle_attack(field, unit, stunt)
            return attack if isinstance(attack, str) else None
        case TimedBlow(name):
            require(may_strike(field, unit), "One melee attack a turn.")
            if name:
                arm, weapon = find_weapon(field, unit, name), field.catalogue.weapons[name]
                require(weapon.use == "melee", f"The {weapon.title} is not a melee weapon.")
                require(shots_allowed(field, unit, arm), f"The {weapon.title} is out of power.")
            return None
