"""The odds that a recorded shot was fired at. The journal holds its roll, but not its chance."""

from fractions import Fraction

from game.model.components import HeldShots
from game.model.events import Shot
from game.model.orders import IllegalOrder
from game.model.refusals import Refusal
from game.model.view import View
from game.tactics.combat.shots import PLAIN_SHOT, ranged_attack
from game.tactics.combat.weapons import find_weapon


def shot_chance(view: View, shot: Shot, manner: HeldShots | None) -> Fraction | None:
    """`view` is the referee's, just before the shot, and `manner` the shots that the attacker last held.

    The attack is worked out afresh, and trusted only if it gives the very roll and mean damage that were recorded.
    So there is no answer for a burst, a stray, or a record made under other rules.
    """
    shooter, target = view.units.get(shot.attacker or 0), view.figure(shot.target or 0)
    if not (shooter and target and shot.roll) or shot.burst or shot.cause == "stray":
        return None
    try:
        arm = find_weapon(view, shooter, shot.weapon)
    except IllegalOrder:
        return None
    attack = ranged_attack(view, shooter, target, arm, manner or PLAIN_SHOT)
    if isinstance(attack, Refusal):
        return None
    faces = attack.trial.faces
    rolls = (faces.describe(verdict) for verdict, _ in faces.stage.weighted if verdict.face == shot.roll.face)
    return attack.chance if shot.roll in rolls and attack.harm.hundredths == shot.expected else None
