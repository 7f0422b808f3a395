"""The enemy's force in a mission: who they are, and how they are shared between the start and the waves."""

from collections import Counter
from itertools import cycle

from game.content.maps.generator.config import CONFIG, Table
from game.content.maps.generator.request import Request
from game.content.maps.generator.seeded_random import SeededRandom
from game.content.schema.catalogue import Catalogue


class Forces:
    def __init__(self, request: Request, catalogue: Catalogue, chance: SeededRandom) -> None:
        config = CONFIG.goals[request.goal]
        self.faction = catalogue.squads.get(request.faction)
        turns = [*config.waves, *[0] * bool(config.reserves)]
        usual = [config.enemies, *(config.wave_size if turn else config.reserves for turn in turns)]
        total = request.enemies or -(-sum(usual) * request.team // CONFIG.usual_units)
        self.starting, *later = _shares(total, usual) if config.enemies else [0]
        self.waves = dict(zip(turns, later, strict=False))
        """How many come in each turn."""
        self.reserves = self.waves.pop(0, 0)
        """How many come after the alarm."""
        units = chance.shuffled(self.faction.units) if self.faction else ()
        kinds = [unit.model_dump(mode="json", exclude_defaults=True, exclude={"vip"}) for unit in units]
        self._kinds = cycle(kinds or CONFIG.troopers)
        self._names = cycle(chance.shuffled(CONFIG.names))
        self._uses = Counter[str]()

    def enemies(self, count: int) -> list[Table]:
        return [self._named(next(self._kinds)) for _ in range(count)]

    def friends(self, count: int, kinds: tuple[Table, ...] = CONFIG.troopers) -> list[Table]:
        return [self._named(kinds[index % len(kinds)]) for index in range(count)]

    def _named(self, kind: Table) -> Table:
        name = kind.get("name") or next(self._names)
        self._uses[name] += 1
        number = self._uses[name]
        return {"name": name} | kind | ({"name": f"{name} {number}"} if number > 1 else {})


def _shares(total: int, usual: list[int]) -> list[int]:
    """In the usual proportions, but that every group is a real one. The last are left out if there are too few."""
    kept = usual[: max(1, total // CONFIG.smallest_wave)]
    later = [max(CONFIG.smallest_wave, size * total // sum(kept)) for size in kept[1:]]
    return [total - sum(later), *later]
