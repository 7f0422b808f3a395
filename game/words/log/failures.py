"""The words for an order that did not happen, and why."""

from collections.abc import Sequence

from game.language import listed, mark, tr
from game.language.names import mid_sentence, state_name
from game.model.failures import FailureCause, OrderFailed
from game.model.orders import Aid, Feat, Launch, Plant, Throw, Watch
from game.model.snapshots import Unit
from game.model.view import View
from game.words.figures import figure_name

_UNDONE = {
    "move": mark("{name} did not finish the move"),
    "drive": mark("{name} did not finish the drive"),
    "fire": mark("{name} did not fire at {target}"),
    "watch": mark("{name} did not fire"),
    "strike": mark("{name} did not strike {target}"),
    "throw": mark("{name} did not throw the {item}"),
    "launch": mark("{name} did not launch the {item}"),
    "plant": mark("{name} did not plant the {item}"),
    "aid": mark("{name} did not give first aid to {target}"),
    "demolish": mark("{name} did not demolish anything"),
    "suppress": mark("{name} did not pin anyone"),
    "reload": mark("{name} did not reload"),
    "pick-up": mark("{name} did not pick up the weapon"),
    "take": mark("{name} did not take the item"),
    "work": mark("{name} did not work at the task"),
    "perform": mark("{name} did not perform"),
    "board": mark("{name} did not board the vehicle"),
    "leave": mark("{name} did not get out"),
    "door": mark("{name} did not use the door"),
    "carry": mark("{name} did not lift the friend"),
    "put-down": mark("{name} did not put the friend down"),
    "withdraw": mark("{name} did not withdraw"),
    "tackle": mark("{name} did not tackle"),
    "shove": mark("{name} did not shove"),
    "snatch": mark("{name} did not snatch up the weapon"),
    "timed-blow": mark("{name} did not ready the blow"),
    "brace": mark("{name} did not brace"),
    "rage": mark("{name} did not rage"),
    "shout": mark("{name} did not shout"),
    "draw": mark("{name} did not draw"),
    "break-free": mark("{name} did not break free"),
    "release": mark("{name} did not let go"),
}
"""By the kind of action, or a feat's name."""
_ANY_ORDER = mark("{name} did not carry out the order")
CAUSES: dict[FailureCause, str] = {
    "down": mark("{name} was down first"),
    "unable": mark("{name} was {state}"),
    "held": mark("{name} was held fast"),
    "knocked-down": mark("{name} was knocked down"),
    "stopped": mark("the move was cut short"),
    "jammed": mark("the weapon had jammed"),
    "disarmed": mark("the weapon was gone"),
    "no-ammo": mark("no ammunition was left"),
    "target-down": mark("{target} was down already"),
    "target-unseen": mark("{target} was out of sight"),
    "out-of-reach": mark("{target} was out of reach"),
    "no-shot": mark("there was no clear shot"),
    "refused": "{reason}",
    "had-moved": mark("they had moved, and only those who stand still fire on movers"),
    "behind": mark("{target} was behind them"),
    "outside-area": mark("{target} took no step in the area that they covered"),
    "target-unaware": mark("{target} was off guard, and a shot would give them away"),
    "poor-odds": mark("the chance was below what you set for movers"),
    "friends-near": mark("the shot might have hurt a friend"),
    "no-step": mark("they were waiting for a move, and {target} took no step in their sight"),
    "attacker-unseen": mark("they could not see the attacker"),
    "empty-lane": mark("no enemy that they could shoot took a step on the marked ground"),
}


def failure_sentence(failure: OrderFailed, view: View, others: Sequence[int] = ()) -> str:
    """`others` held their fire for the same reason."""
    order, action, reason = failure.order, failure.order.action, str(failure.reason).rstrip(".")
    unit = view.known(order.unit)
    state = next((each for each in ("stunned", "asleep", "entangled") if isinstance(unit, Unit) and unit.has(each)), "")
    values = {
        "name": listed(figure_name(view, id) for id in (order.unit, *others)),
        "target": figure_name(view, action.target if isinstance(action, Aid) else failure.target),
        "item": tr(view.catalogue.title(action.item)) if isinstance(action, Throw | Launch | Plant) else "",
        "state": state_name(state) or tr("unable to act"),
        "reason": mid_sentence(reason),
    }
    moved = "drive" if order.move and order.move.kind == "drive" else "move"
    kind = action.name if isinstance(action, Feat) else action.kind if action else moved
    if isinstance(action, Watch) or failure.cause == "empty-lane":
        kind = "watch" if failure.target is None else "fire"
    what, why = tr(_UNDONE.get(kind, _ANY_ORDER), **values), tr(CAUSES[failure.cause], **values)
    if failure.instead is None:
        return tr("{what}: {why}", what=what, why=why)
    return tr(
        "{what}, and attacked {other} instead: {why}", what=what, other=figure_name(view, failure.instead), why=why
    )
