"""The words for an order that did not happen, and why."""

from game.model.failures import OrderFailed
from game.model.orders import Aid, Drive, Feat, Fire, Launch, Order, Plant, Strike, Throw
from game.model.snapshots import Unit
from game.model.view import View

_ACTIONS = {
    "demolish": "demolish anything",
    "pick-up": "pick up the weapon",
    "take": "take the item",
    "work": "work at the task",
    "board": "board the vehicle",
    "leave": "get out",
    "door": "use the door",
    "carry": "lift the friend",
    "put-down": "put the friend down",
    "snatch": "snatch up the weapon",
    "timed-blow": "ready the blow",
}
_CAUSES = {
    "down": "{unit} was down first",
    "unable": "{unit} was {state}",
    "held": "{unit} was held fast",
    "knocked-down": "{unit} was knocked down",
    "stopped": "the move was cut short",
    "jammed": "the weapon had jammed",
    "disarmed": "the weapon was gone",
    "no-ammo": "no ammunition was left",
    "target-down": "{target} was down already",
    "target-unseen": "{target} was out of sight",
    "out-of-reach": "{target} was out of reach",
    "no-shot": "{unit} had no clear shot",
    "refused": "{reason}",
}


def failure_sentence(failure: OrderFailed, view: View) -> str:
    unit, target = view.known(failure.order.unit), view.name_of(failure.target)
    name, reason = view.name_of(failure.order.unit), str(failure.reason).rstrip(".")
    states = (state for state in ("stunned", "asleep", "entangled") if isinstance(unit, Unit) and unit.has(state))
    why = _CAUSES[failure.cause].format(
        unit=name, target=target, state=next(states, "unable to act"), reason=reason[:1].lower() + reason[1:]
    )
    instead = "" if failure.instead is None else f", and attacked {view.name_of(failure.instead)} instead"
    return f"{name} did not {_deed(failure.order, target, view)}{instead}: {why}"


def _deed(order: Order, target: str, view: View) -> str:
    match order.action:
        case None:
            return "finish the drive" if isinstance(order.move, Drive) else "finish the move"
        case Fire():
            return f"fire at {target}"
        case Strike():
            return f"strike {target}"
        case Throw(item) | Launch(item) | Plant(item):
            return f"{order.action.kind} the {view.catalogue.title(item)}"
        case Aid(patient):
            return f"give first aid to {view.name_of(patient)}"
        case Feat(name):
            return name.replace("-", " ")
    return _ACTIONS.get(order.action.kind, order.action.kind.replace("-", " "))
