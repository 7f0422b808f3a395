"""A map in the making: its tables, and the forces, waves and words that goals and twists add to them."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from game.content.checks.consistency import MAX_NAME_LENGTH
from game.content.maps.box import Box
from game.content.maps.generator.config import CONFIG, Setting, Table
from game.content.maps.generator.forces import Forces
from game.content.maps.generator.ground.canvas import NoRoomError
from game.content.maps.generator.placement import Site, area_table
from game.content.maps.generator.request import Request
from game.grid.geometry import Direction, Region, Square, bearing, steps_apart
from game.grid.tiles import Tile
from game.language.text import PLACE, fill


class Wave(NamedTuple):
    """A trigger, with the parts of it that a twist may change."""

    trigger: Table
    say: Table
    squad: Table
    quarter: str

    @property
    def places(self) -> Table:
        return {"quarter": self.quarter, "turn": self.trigger["when"]["turn"]}


class Draft:
    def __init__(self, site: Site, setting: Setting, request: Request, forces: Forces, twists: list[str]) -> None:
        self.site, self.setting, self.request, self.forces, self.twists = site, setting, request, forces, twists
        self.config, chance = CONFIG.goals[request.goal], site.chance
        self.places: dict[str, object] = {}
        """What the named places of the sentences stand for."""
        self.sentences: dict[str, Table] = {}
        """For each text with a place filled in, its sentence and values."""
        self.sides: list[Table] = [{} for _ in range(request.sides)]
        place, theme = chance.pick(setting.places), chance.pick(setting.themes)
        self.header: Table = {"name": self.text(place), "theme": request.theme or theme}
        if site.visibility:
            self.header |= {"weather": "night", "visibility": site.visibility}
        self.tables: dict[str, list[Table]] = {"sides": self.sides}
        self.turns = self.config.turns + site.extra_turns - ("clock" in twists) * CONFIG.twists["clock"].count
        self.turns = max(self.turns, site.least_turns() + CONFIG.spare_turns)
        self._surnames = iter(chance.shuffled(CONFIG.surnames))
        self.places |= {"site": self.text(site.ground.heart.block.phrase), "turns": self.turns}
        self.briefing: list[str] = []
        self.centre = site.ground.heart.box.middle
        self.starts: list[Box] = []
        """Those of the first team, or of all the rivals."""
        self.waves: list[Wave] = []
        """The enemy's, that come by the clock."""
        quarters = chance.shuffled((Direction.NORTH, Direction.EAST, Direction.SOUTH, Direction.WEST))
        if way_out := site.ground.exit:
            # The first wave comes to cut off the way out.
            x, y = way_out[0] - self.centre[0], way_out[1] - self.centre[1]
            quarters.sort(key=lambda quarter: -x * quarter.step[0] - y * quarter.step[1])
        self._quarters = cycle(quarters)
        self._entries: Region = 0

    def add(self, key: str, **entry: object) -> Table:
        self.tables.setdefault(key, []).append(entry)
        return entry

    def text(self, sentence: str, **places: object) -> str:
        used = PLACE.findall(sentence)
        values = {place: value for place, value in (self.places | places).items() if place in used}
        if values:
            self.sentences[fill(sentence, values)] = {"text": sentence, "values": values}
        return fill(sentence, values)

    def words(self, key: str, **places: object) -> str:
        return self.text(CONFIG.words[key], **places)

    def title(self, sentence: str, **places: object) -> str:
        """Cut to what a map file allows, as a mod's block or a player's captive may have a long name."""
        return self.text(sentence, **places)[:MAX_NAME_LENGTH]

    def brief(self, choices: Sequence[str], **places: object) -> None:
        self.briefing.append(self.text(self.site.chance.pick(choices), **places))

    def label(self, text: str, square: Square) -> None:
        self.add("labels", text=text, at=[square[0], max(square[1], 0)])

    def surname(self) -> str:
        return next(self._surnames)

    def entry(self, avoid: Region = 0, reach: int = CONFIG.wave_distance) -> Box:
        """A place to come on, in the next quarter that has one: by a road if it can be, and well away from the goal."""
        site, terrain = self.site, self.site.terrain
        kept = terrain.region(box.middle for box in self.starts) | terrain.bit(site.ground.exit or (-1, -1))
        if kept:
            avoid |= site.distances(kept, CONFIG.clear_of_starts).within(CONFIG.clear_of_starts)
        avoid |= site.region(site.ground.heart.box.inset(-2))
        # Out of doors, nobody steps out of a house.
        outside = site.free & ~avoid & ~(0 if self.setting.ship else terrain.where(frozenset({Tile.FLOOR})))
        # Only on a cramped map do two groups come on at one place.
        outside = outside & ~self._entries if terrain.corners(outside & ~self._entries, 2) else outside
        x, y = self.centre
        room = list(terrain.squares(terrain.corners(outside, 2) & site.region(Box(x, y, x, y).inset(-reach))))
        for _ in range(4):
            dx, dy = next(self._quarters).step
            ahead = [(at, (at[0] - x) * dx + (at[1] - y) * dy) for at in room]
            if ahead := [(at, depth) for at, depth in ahead if depth == steps_apart(at, self.centre)]:
                furthest = max(depth for _, depth in ahead)
                edge = [at for at, depth in ahead if depth == furthest]
                left, top = site.chance.pick([at for at in edge if terrain[at] is Tile.ROAD] or edge)
                box = Box(left, top, left + 1, top + 1)
                self._entries |= site.region(box.inset(-CONFIG.clear_of_starts))
                return box
        raise NoRoomError

    def add_wave(self, when: Table, units: list[Table], words: str, side: int = 2, **settings: object) -> Wave:
        """A group that is marked on the board a turn ahead."""
        box, squad = self.entry(), {"units": units}
        quarter = self.words(self.site.terrain.quarter(box.squares()).label)
        facing = bearing(box.middle, self.centre).label
        arrival = {"arrive": squad, "side": side, "area": area_table(box), "facing": facing, "announce": True}
        say = {"say": self.words(words, quarter=quarter)}
        return Wave(self.add("triggers", when=when, do=[say, arrival], **settings), say, squad, quarter)
