"""What the mindless bots share: get out, run to a post, and shoot at whoever is nearest. They mind no danger."""

from math import atan2, pi

import game
from game import Direction, Fire, Leave, Order

NO_WAY = 1000
SPRINT_BEYOND = 30
ELBOW_ROOM = 4


def areas(view):
    """Each area to hold, with whether it is ours; the most central first. With no such goal, where the goal points."""
    for key, goal in view.mission.goals.items():
        if goal.points:
            score = view.mission.scores.get(key)
            holders = score.holders if score else [None] * len(goal.points)
            found = [(area, holder == view.side) for area, holder in zip(goal.points, holders, strict=True)]
            return sorted(found, key=lambda pair: sum(game.metres_between(pair[0][0], o[0]) for o in goal.points))
    return [(tuple(game.goal_squares(view) or [enemy.square for enemy in view.enemies]), False)]


def metres(view, square, area):
    found = game.path_distance(view, square, area) if area else 0
    return NO_WAY if found is None else found


def orders_for(view, prompt, posts, given=()):
    """`posts` gives each unit's area, by id. Units that have one of the `given` orders keep it."""
    orders, free = list(given), [id for id in prompt.units if all(order.unit != id for order in given)]
    ends = [unit.square for unit in view.friends if unit.id not in free]
    for id in free:
        for end, order in _wishes(view, prompt, view.units[id], posts.get(id, ()), ends):
            if game.refusal(view, prompt, [*orders, order]) is None:
                orders.append(order)
                ends.append(end)
                break
    return orders


def _wishes(view, prompt, unit, area, ends):
    if unit.aboard:
        x, y = unit.square
        doors = [(x + across, y + down) for across in range(-1, 4) for down in range(-1, 4)]
        for door in sorted(doors, key=lambda door: metres(view, door, area)):
            yield door, Order(unit.id, action=Leave(door))
        return
    left = metres(view, unit.square, area)
    enemies = sorted(view.enemies, key=lambda enemy: game.metres_between(unit.square, enemy.square))
    if prompt.by_unit and left <= SPRINT_BEYOND and not (left and prompt.allowance.fresh):
        for enemy in enemies:
            yield from ((unit.square, Order(unit.id, action=Fire((enemy.id,) * shots))) for shots in (3, 2, 1))
    action = game.standing_order(view, unit).action
    for end in _ends(view, unit, area, left, ends) if left else ():
        if move := game.move_to(view, unit, end):
            if not prompt.by_unit:
                yield end, Order(unit.id, move, _facing(end, enemies), action)
            yield end, Order(unit.id, move, _facing(end, enemies))
    yield unit.square, Order(unit.id, None, _facing(unit.square, enemies), action)
    yield unit.square, Order(unit.id)


def _ends(view, unit, area, left, taken):
    """The few squares in reach that are nearest the area, and not on top of a friend."""
    reach = game.reachable_squares(view, unit, "sprint" if left > SPRINT_BEYOND else "run")
    nearest = sorted((metres(view, square, area), square) for square in reach)[:40]

    def cost(pair):
        to_go, square = pair
        return to_go + 1.5 * sum(game.metres_between(square, end) <= ELBOW_ROOM for end in taken) + reach[square] / 20

    return [square for _, square in sorted(nearest, key=cost)[:4]]


def _facing(square, enemies):
    if not enemies:
        return None
    x, y = enemies[0].square
    return Direction(round(atan2(y - square[1], x - square[0]) * 4 / pi) % 8)
