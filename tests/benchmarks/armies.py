"""The large battles that several benchmarks use."""

from itertools import cycle, islice

from game.content.maps import load_map, parse_map, with_squads
from game.content.maps.generator import generate


def town(units, width, height):
    """The squads of `crossroads`, repeated up to this many a side, in a generated town."""
    squads = load_map("crossroads").squads
    armies = [squad.model_copy(update={"units": tuple(_numbered(squad.units, units))}) for squad in squads]
    return with_squads(parse_map(generate("town", 1, width, height)), armies)


def sixty_a_side():
    return town(60, 128, 128)


def _numbered(units, count):
    for place, unit in enumerate(islice(cycle(units), count)):
        yield unit.model_copy(update={"name": f"{unit.name} {place // len(units)}"})
