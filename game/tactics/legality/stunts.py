"""Stunt checks: whether a unit may try a stunt where it is."""

from game.model.orders import IllegalOrder, require
from game.model.refusals import Refusal
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.model.stunts import Dive, Jump, Shove, Snatch, Stunt, Tackle, TimedBlow
from game.tactics import stunts
from game.tactics.action_rules import checks
from game.tactics.combat.melee import may_strike
from game.tactics.combat.weapons import find_weapon, shots_allowed


@checks(Jump, Dive, Shove, Snatch, Tackle, TimedBlow)
def check_stunt(field: BattleState, unit: Unit, stunt: Stunt) -> None:
    """Raises IllegalOrder with the reason."""
    require(unit.aboard is None, "in-vehicle")
    if problem := _problem(field, unit, stunt):
        raise IllegalOrder(problem)


def _problem(field: BattleState, unit: Unit, stunt: Stunt) -> Refusal | None:
    match stunt:
        case Jump() | Dive():
            return stunts.leap_problem(field, unit, stunt)
        case Shove():
            return stunts.shove_problem(field, unit, stunt)
        case Snatch():
            return stunts.snatch_problem(field, unit, stunt)
        case Tackle():
            require(may_strike(field, unit), "struck-already")
            attack = stunts.tackle_attack(field, unit, stunt)
            return attack if isinstance(attack, Refusal) else None
        case TimedBlow(name):
            require(may_strike(field, unit), "struck-already")
            if name:
                arm, weapon = find_weapon(field, unit, name), field.catalogue.weapons[name]
                require(weapon.use == "melee", "not-melee-weapon", weapon=weapon.title)
                require(shots_allowed(field, unit, arm), "out-of-power", weapon=weapon.title)
            return None
