"""A squad's plan, in a sentence."""

from collections import Counter
from collections.abc import Container

from game.content.vocabulary import PlanKind
from game.grid.geometry import Square, bearing, metres_squared, within
from game.language import mark, tr, trn
from game.model.plans import SquadPlan
from game.model.state import BattleState

_NEAR_A_LABEL = 14
_TOGETHER: dict[PlanKind, str] = {
    "mass": mark("The plan: concentrate on {place}."),
    "split": mark("The plan: divide the work."),
    "raid": mark("The plan: raid {place}."),
    "deny": mark("The plan: stop the enemy scoring at {place}, whatever it costs."),
    "hold": mark("The plan: fight for {place} from the cover around it."),
    "flank": mark("The plan: keep the enemy at {place} busy, and work round its flank."),
    "fall-back": mark("The plan: fall back and regroup before going for {place}."),
}
_QUARTERS = (
    mark("the east"),
    mark("the south-east"),
    mark("the south"),
    mark("the south-west"),
    mark("the west"),
    mark("the north-west"),
    mark("the north"),
    mark("the north-east"),
)


def is_put_off(plan: SquadPlan, before: BattleState, after: BattleState) -> bool:
    """Whether a plan to go somewhere has to wait for a fight: most of the squad ends neither there nor any nearer."""
    both, holds = before.units.keys() & after.units.keys(), plan.kind == "hold"
    ways = [(before.units[id], after.units[id], post) for id, post in plan.posts if id in both]
    ways = [(was, now, post) for was, now, post in ways if now.up]
    # To stay put serves a plan to hold, however far off.
    held_back = sum(
        metres_squared(now.square, post) >= max(metres_squared(was.square, post) + holds, _NEAR_A_LABEL**2)
        for was, now, post in ways
    )
    return plan.kind in ("mass", "hold", "deny") and 2 * held_back > len(ways)


def plan_text(
    plan: SquadPlan, field: BattleState, ordered: Container[int] = (), after: BattleState | None = None
) -> str:
    """It tells what its side knows, so hide an enemy's. Units that the player has `ordered` are not counted.

    `after` is the field once the whole squad has moved, where that is known.
    """
    place, main = place_name(plan.place, field), place_name(plan.main, field)
    if after and is_put_off(plan, field, after):
        return tr("The plan: deal with the enemy first, and leave {place} for later.", place=place)
    count = sum(id not in ordered for id in plan.detached)
    if plan.kind == "split" or (plan.detached and not count):
        bound = Counter(place_name(post, field) for id, post in plan.posts if id not in ordered)
        parts = (
            trn("{count} unit is bound for {place}.", "{count} units are bound for {place}.", units, place=name)
            for name, units in bound.most_common()
        )
        return " ".join((tr(_TOGETHER["split"]), *parts))
    if not count:
        return tr(_TOGETHER[plan.kind], place=place)
    return trn(
        "The plan: {count} unit raids {place}, while the rest fight for {main}.",
        "The plan: {count} units raid {place}, while the rest fight for {main}.",
        count,
        place=place,
        main=main,
    )


def place_name(square: Square, field: BattleState) -> str:
    """The map's name for it, or else its part of the map."""
    near = [label for label in field.map.labels if within(label.at, square, _NEAR_A_LABEL)]
    if near:
        return tr(min(near, key=lambda label: metres_squared(label.at, square)).text)
    width, height = field.terrain.width, field.terrain.height
    ninth = 3 * square[0] // width, 3 * square[1] // height
    return tr("the middle") if ninth == (1, 1) else tr(_QUARTERS[bearing((1, 1), ninth)])
