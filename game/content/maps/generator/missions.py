"""Lopsided missions: odd sides have the goal, and even sides stand in their way."""

from collections.abc import Callable
from itertools import cycle

from game.content.maps.generator.builder import Box
from game.content.maps.generator.config import CONFIG, Table
from game.content.maps.generator.placement import Site, area_table
from game.grid.geometry import Region, Square, bearing, neighbours
from game.grid.tiles import CLEAR, Tile

_ALLY_DISTANCE = 6
_RESERVE_DISTANCE = 8


class MissionBuilder:
    """Collects the tables of one mission."""

    def __init__(self, site: Site, goal: str, sides: int) -> None:
        self.site, self.config = site, CONFIG.missions[goal]
        self.sides: list[Table] = [{"name": name} for name in self.config.sides[:sides]]
        if sides > 2:
            for index, side in enumerate(self.sides):
                side["team"] = index % 2 + 1
        self.tables: Table = {"briefing": self.config.briefing.format(place=site.layout.place), "sides": self.sides}
        self.starts: list[Box] = []
        """Those of the first team."""
        self._names = iter(site.chance.shuffled(CONFIG.names))
        self._troopers = cycle(CONFIG.troopers)

    def add(self, key: str, **entry: object) -> None:
        self.tables.setdefault(key, []).append(entry)

    def troopers(self, count: int) -> list[Table]:
        return [{"name": next(self._names), **next(self._troopers)} for _ in range(count)]

    def add_first_team(self, start: Box, avoid: Region = 0) -> None:
        site = self.site
        self.starts.append(site.add_start(1, start))
        self.sides[0]["squad"] = "rangers"
        if len(self.sides) > 2:
            self.starts.append(site.add_start(3, site.start_near(start.middle, avoid, _ALLY_DISTANCE)))
            self.sides[2]["squad"] = {"units": self.troopers(CONFIG.extra_units)}
        for side, box in zip(self.sides[::2], self.starts, strict=True):
            side["deploy"] = area_table(site.clipped(box.inset(-1)))

    def add_enemies(self) -> list[Table]:
        """Gives the second team its squads, and returns all their units."""
        extra = CONFIG.extra_units if len(self.sides) > 2 else 0
        sizes = [self.config.enemies, extra] if len(self.sides) == 4 else [self.config.enemies + extra]
        for side, size in zip(self.sides[1::2], sizes, strict=True):
            side["squad"] = {"units": self.troopers(size)}
        return [unit for side in self.sides[1::2] for unit in side["squad"]["units"]]

    def add_enemy_starts(self, near: Square, avoid: Region) -> None:
        for number in range(2, len(self.sides) + 1, 2):
            self.site.add_start(number, self.site.start_near(near, avoid))

    def add_arrival(self, when: Table, count: int, box: Box, **settings: object) -> None:
        squad = {"units": self.troopers(count)}
        arrival = {"arrive": squad, "side": 2, "area": area_table(box), "announce": True}
        self.add("triggers", when=when, do=[arrival], **settings)

    def approach(self) -> tuple[Region, Region]:
        """Starts the first team at one end. Gives the ground hidden from it, and the part of that at the objective."""
        site, (near, far) = self.site, self.site.ends
        site.free &= ~site.region(far.inset(-1))
        self.add_first_team(near, site.seen_from([far]))
        distances = site.distances(site.region(near))
        length = site.steps(distances, far)
        depth = length * self.config.depth // 100
        hidden = ~site.seen_from(self.starts) & ~distances.within(length * 2 // 5)
        # On a broad map, the same depth also runs out to the corners.
        ahead = site.distances(site.region(far)).within(length // 2)
        return hidden, hidden & ahead & site.band(distances, depth - 2, depth + 2)

    def add_guards(self, objective: Square, hidden: Region, unaware: bool) -> None:
        """The first stand close by. Unaware guards look outwards, and every other one walks a patrol."""
        site, spread = self.site, self.config.spread
        self.add_enemy_starts(objective, ~hidden)
        distances, posts = site.distances(site.terrain.bit(objective)), list[Square]()
        close, around, far = (hidden & site.band(distances, 2, most) for most in (spread // 2, spread, 2 * spread))
        for index, unit in enumerate(self.add_enemies()):
            post = site.post((around, far) if index > 1 else (close, around, far), posts, CONFIG.post_gap)
            posts.append(post)
            facing = bearing(objective, post) if unaware else bearing(post, self.starts[0].middle)
            unit.update(at=list(post), facing=facing.label)
            if unaware:
                unit["unaware"] = True
                beat = site.band(site.distances(site.terrain.bit(post)), *CONFIG.patrol_length) & site.free
                if index % 2 and beat & far:
                    unit["patrol"] = [list(site.pick(beat & around, beat & far)), list(post)]

    def raid(self, cut_off: bool = True) -> list[int]:
        """A guarded objective, indoors if it can be, and its square. At the alarm, reserves `cut_off` the way back."""
        site = self.site
        hidden, there = self.approach()
        indoors, roomy = there & site.indoors(), there & site.roomy()
        objective = site.pick(indoors & roomy, indoors, roomy, there)
        site.free &= ~site.terrain.grow(site.terrain.bit(objective))
        self.add_guards(objective, hidden, unaware=True)
        entry = site.start_near(self.starts[0].middle, 0, _RESERVE_DISTANCE) if cut_off else site.ends[1]
        self.add_arrival({"alarm": True}, CONFIG.reserves, entry, delay=CONFIG.reserve_delay)
        self.add("labels", text=self.config.label, at=[objective[0], max(objective[1] - 1, 0)])
        return list(objective)

    def crossing(self) -> Table:
        """Enemies who lie in wait before the far end, where a console opens the way out. Gives the goal's keys."""
        site = self.site
        hidden, there = self.approach()
        self.add_guards(site.pick(there), hidden, unaware=False)
        self.add("labels", text=self.config.label, at=list(site.ends[1].middle))
        self.add("tasks", object="console", **self.config.task, side=1, at=list(site.ends[1][:2]))
        return {
            "title": self.config.title,
            "side": 1,
            "area": area_table(site.ends[1]),
            "after": self.config.task["title"],
        }

    @property
    def way_back(self) -> Table:
        return area_table(self.site.clipped(self.starts[0].inset(-1)))


def _rescue(mission: MissionBuilder) -> None:
    mission.add("units", **mission.config.person, side=1, at=mission.raid())
    mission.add("goals", kind="rescue", title=mission.config.title, side=1, area=mission.way_back, otherwise=2)


def _sabotage(mission: MissionBuilder) -> None:
    config, (x, y) = mission.config, mission.raid()
    terrain = mission.site.terrain
    # A solid block could shut a passage, unless there is a way round it.
    mission.site.marks[x, y] = (
        Tile.WALL if all(terrain[near] in CLEAR for near in neighbours((x, y))) else Tile.LOW_COVER
    )
    mission.add("goals", kind="destroy", title=config.title, side=1, at=[x, y], required=True, otherwise=2)
    escape = {"title": "Get away", "area": mission.way_back, "count": config.count, "after": config.title}
    mission.add("goals", kind="break-out", side=1, **escape, required=True, otherwise=2)


def _assassinate(mission: MissionBuilder) -> None:
    config = mission.config
    mission.add("units", **config.person, side=2, at=mission.raid(cut_off=False))
    mission.add("goals", kind="kill", title=config.title, side=1, unit=config.person["name"], otherwise=2)


def _retrieve(mission: MissionBuilder) -> None:
    mission.add("items", name=mission.config.label, at=mission.raid())
    del mission.tables["labels"]
    mission.add("goals", kind="retrieve", title=mission.config.title, side=1, area=mission.way_back, otherwise=2)


def _defend(mission: MissionBuilder) -> None:
    site, config = mission.site, mission.config
    ends = site.chance.shuffled(site.ends)
    attackers = [
        site.add_start(side, end) for side, end in zip(range(2, len(mission.sides) + 1, 2), ends, strict=False)
    ]
    exposed = site.terrain.grow(site.seen_from(attackers))
    mission.add_first_team(site.start_near(site.zone_centre(), exposed), exposed)
    mission.sides[0]["deploy"] = [mission.sides[0]["deploy"], area_table(site.zone)]
    mission.add_enemies()
    for turn, end in zip(config.waves, cycle(reversed(ends))):
        mission.add_arrival({"turn": turn}, config.wave_size, end)
    mission.tables["turn_limit"] = turns = config.turns + site.extra_turns
    mission.add("goals", kind="survive", title=config.title, side=1, count=turns)
    title = config.label.format(place=site.layout.place)
    mission.add("goals", kind="zone", title=title, side=2, area=area_table(site.zone), count=config.count)


def _escort(mission: MissionBuilder) -> None:
    way_out = mission.crossing()
    mission.add("units", **mission.config.person, side=1)
    mission.add("goals", kind="escort", **way_out, otherwise=2)


def _break_out(mission: MissionBuilder) -> None:
    config, way_out = mission.config, mission.crossing()
    for turn in config.waves:
        mission.add_arrival({"turn": turn}, config.wave_size, mission.starts[0])
    mission.add("goals", kind="break-out", **way_out, count=config.count, otherwise=2)


MISSIONS: dict[str, Callable[[MissionBuilder], None]] = {
    "rescue": _rescue,
    "sabotage": _sabotage,
    "assassinate": _assassinate,
    "retrieve": _retrieve,
    "defend": _defend,
    "escort": _escort,
    "break-out": _break_out,
}


def mission_tables(site: Site, goal: str, sides: int) -> Table:
    mission = MissionBuilder(site, goal, sides)
    MISSIONS[goal](mission)
    return mission.tables
