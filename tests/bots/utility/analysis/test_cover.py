"""The bots' cover maps agree with the rules on every square, among walls, brush, wrecks and smoke."""

from dataclasses import replace
from random import Random

from game.bots.utility.analysis.enemies import KnownEnemy
from game.bots.utility.analysis.maps.arrays import HARD, NO_LINE, OPEN, SOFT, cell
from game.content.schema.scenario import ParkedVehicle
from game.grid.terrain import Terrain
from game.grid.tiles import STANDABLE
from game.model.components import Cloud, Position
from game.model.snapshots import Marker
from game.tactics.combat.cover import best_line_of_fire
from game.tactics.spawn import new_vehicle
from game.words.modifiers import modifier_text
from tests.arena import Arena

WIDTH, HEIGHT = 13, 9
CODES = {None: OPEN, "soft-cover": SOFT, "hard-cover": HARD}


def random_field(view, rng):
    """Gives the squares on which a unit can stand."""
    view.terrain = terrain = Terrain(
        "".join(rng.choices(".#=*o+", (30, 5, 2, 2, 1, 1), k=WIDTH)) for _ in range(HEIGHT)
    )
    for id in (900, 901):
        at = rng.randrange(WIDTH - 2), rng.randrange(HEIGHT - 2)
        vehicle = new_vehicle(
            view.catalogue, id, ParkedVehicle(type=rng.choice(sorted(view.catalogue.vehicles)), at=at)
        )
        view.place(replace(vehicle, hull=replace(vehicle.hull, points=0)) if id == 900 else vehicle)
    ground = list(terrain.squares(terrain.where(STANDABLE) & ~terrain.opaque))
    if smoke := tuple(rng.sample(ground, rng.choice((0, 6, 16)))):
        view.place(Marker(902, Position(smoke[0]), Cloud("smoke", smoke, 9)))
    return [square for square in ground if not any(square in each.squares for each in view.vehicles.values())]


def compare(seed):
    """Gives the kinds of cover that it met."""
    arena, rng = Arena("a.A"), Random(seed)
    view = arena.view("a").copy()
    squares, met = random_field(view, rng), set()

    def by_the_rules(shooter, target):
        line = best_line_of_fire(view, shooter, target)
        met.add(line and line.cover and modifier_text(line.cover))
        return CODES[line.cover and line.cover.factor] if line else NO_LINE

    for there in rng.sample(squares, 10):
        enemy = replace(arena["A"], position=Position(there, prone=rng.random() < 0.3))
        found = KnownEnemy(view, enemy).cover_map
        for here in set(squares) - {there}:
            unit, at = replace(arena["a"], position=Position(here)), cell(view.terrain, here)
            assert found.cover[at] == by_the_rules(enemy, unit), (seed, there, here)
            assert found.own_cover[at] == by_the_rules(unit, enemy), (seed, there, here)
            assert view.terrain.has(found.lines, here) == (found.cover[at] != NO_LINE)
    return met


def test_cover_is_what_the_rules_give_both_ways_on_every_square():
    met = set().union(*map(compare, range(12)))
    assert {"Hard cover: a wreck", "Hard cover: a corner", "Soft cover: smoke", "Soft cover: brush"} <= met
