"""A mindless rung: each point that is not ours draws the nearest free unit, and the rest make for the nearest one."""

from running import areas, metres, orders_for


def decide(view, prompt):
    found = areas(view)
    wanted = [area for area, ours in found if not ours] or [found[0][0]]
    free, posts = [unit for unit in view.friends if unit.awake], {}
    for area in reversed(wanted[-len(free) :] if free else []):
        runner = min(free, key=lambda unit: metres(view, unit.square, area))
        posts[runner.id] = area
        free.remove(runner)
    for unit in free:
        posts[unit.id] = min(wanted, key=lambda area: metres(view, unit.square, area))
    return orders_for(view, prompt, posts)
