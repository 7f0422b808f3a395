"""Random variations of a map for the soak run: teams, deployment areas, initiative, guards and triggers."""

import tomllib
from contextlib import suppress

import tomlkit

from game.content.errors import ContentError
from game.content.maps import parse_map, require_playable
from game.content.maps.areas import deployment_areas
from game.content.maps.reader import read_map
from game.grid.tiles import CLEAR, DOORS, Tile


def _with_sides(scenario, key, values):
    pairs = zip(scenario.field.sides, values, strict=True)
    sides = tuple(side.model_copy(update={key: value}) for side, value in pairs)
    return scenario.model_copy(update={"field": scenario.field.model_copy(update={"sides": sides})})


def with_teams(scenario, chance):
    """Other teams, of those that the map's goals allow."""
    count = len(scenario.squads)
    for _ in range(5):
        with suppress(ContentError):
            require_playable(teamed := _with_sides(scenario, "team", [chance.randint(1, count) for _ in range(count)]))
            return teamed
    return scenario


def with_deployment(scenario, chance):
    return _with_sides(scenario, "deploy", deployment_areas(scenario.field, chance.randint(1, 5)))


def with_initiative(scenario, chance):
    field = scenario.field.model_copy(update={"initiative": chance.choice(("side", "unit"))})
    return scenario.model_copy(update={"field": field})


def with_guards(scenario, chance):
    """Most of one squad is off guard, and some of it patrols."""
    terrain, squads = scenario.field.terrain, list(scenario.squads)
    ground, side = list(terrain.squares(terrain.where(CLEAR))), chance.randrange(len(squads))
    units = tuple(
        unit.model_copy(update={"unaware": True, "patrol": tuple(chance.sample(ground, chance.choice((0, 2, 3))))})
        if chance.random() < 0.8 and not unit.captive
        else unit
        for unit in squads[side].units
    )
    squads[side] = squads[side].model_copy(update={"units": units})
    return scenario.model_copy(update={"squads": tuple(squads)})


def with_triggers(text, chance):
    """The map file with a few more triggers, of every kind between them."""
    scenario, tables = parse_map(text), tomllib.loads(text)
    field, catalogue, terrain = scenario.field, scenario.catalogue, scenario.field.terrain
    ground = list(terrain.squares(terrain.where(CLEAR)))
    doors = list(terrain.squares(terrain.where(DOORS)))
    names = iter(f"Extra {number}" for number in range(100))

    def side():
        return chance.randint(1, len(field.sides))

    def area(size):
        x, y = chance.choice(ground)
        return {"from": [x, y], "to": [min(x + size, terrain.width - 1), min(y + size, terrain.height - 1)]}

    def squad():
        units = [{"name": next(names), "gear": ["auto-rifle"], "unaware": chance.random() < 0.2} for _ in range(2)]
        return {"units": units, "vehicles": chance.sample(list(catalogue.vehicles), chance.randint(0, 1))}

    conditions = [
        lambda: {"turn": chance.randint(1, 6)},
        lambda: {"turn": chance.randint(1, 3), "every": 3},
        lambda: {"enters": area(10)},
        lambda: {"falls": True},
        lambda: {"alarm": True},
        lambda: {"flag": "soak"},
        *([lambda: {"door": list(chance.choice(doors))}] if doors else []),
        *([lambda: {"task": chance.choice(field.tasks).title}] if field.tasks else []),
        *([lambda: {chance.choice(("met", "failed")): chance.choice(field.goals).title}] if field.goals else []),
    ]
    actions = [
        lambda: {"say": "Something happens.", "to": side()},
        lambda: {"arrive": squad(), "side": side(), "area": area(2), "announce": chance.random() < 0.5},
        lambda: {"vehicle": chance.choice(list(catalogue.vehicles)), "area": area(2)},
        lambda: {"terrain": chance.choice(list(Tile)).value, "area": area(3)},
        lambda: {"explode": chance.choice(list(catalogue.explosives)), "at": list(chance.choice(ground))},
        lambda: {"alert": side()},
        lambda: {"add_goal": {"kind": "zone", "name": next(names), "side": side(), "area": area(4), "count": 3}},
        lambda: {chance.choice(("set", "clear")): "soak"},
        lambda: {"end": "Called off", "winner": side()} if chance.random() < 0.2 else {"say": "Nothing happens."},
        *([lambda: {chance.choice(("lock", "unlock", "open")): list(chance.choice(doors))}] if doors else []),
    ]
    tables.setdefault("triggers", []).append({"when": {"turn": chance.randint(2, 5)}, "do": [{"set": "soak"}]})
    for _ in range(chance.randint(3, 8)):
        when, do = chance.choice(conditions)(), [action() for action in chance.sample(actions, 2)]
        trigger = {"when": when, "do": do, "delay": chance.choice((0, 0, 1)), "repeat": chance.random() < 0.15}
        more = tables | {"triggers": [*tables["triggers"], trigger]}
        # Chance writes some that `check` rightly refuses, such as a ring or a goal that nobody can reach.
        reading = read_map(more, "soak", "", catalogue)
        if not reading.faults + reading.crowding:
            tables = more
    return tomlkit.dumps(tables)
