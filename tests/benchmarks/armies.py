"""The large battle that several benchmarks use."""

from game.content.maps import load_map, parse_map, with_squads
from game.content.maps.generator import generate


def sixty_a_side():
    """Ten times the squads of `crossroads`, in a town of 128 × 128."""
    squads = load_map("crossroads").squads
    armies = [squad.model_copy(update={"units": tuple(_numbered(squad.units))}) for squad in squads]
    return with_squads(parse_map(generate("town", 1, 128, 128)), armies)


def _numbered(units):
    return (unit.model_copy(update={"name": f"{unit.name} {copy}"}) for copy in range(10) for unit in units)
