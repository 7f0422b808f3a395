"""A mindless rung: one unit takes the nearest outer point, and all the rest stand on the middle one."""

from running import areas, metres, orders_for


def decide(view, prompt):
    (middle, _), *wings = areas(view)
    units = [unit for unit in view.friends if unit.awake]
    posts = {unit.id: middle for unit in units}
    if units and wings and not any(ours for _, ours in wings):
        _, id, wing = min((metres(view, unit.square, wing), unit.id, wing) for unit in units for wing, _ in wings)
        posts[id] = wing
    return orders_for(view, prompt, posts)
