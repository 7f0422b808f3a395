"""Skirmish configuration: the setup screen's choices, and the scenario and seats made from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Literal

from game.content.errors import ContentError
from game.content.house_rules import with_house_rules
from game.content.library import Library
from game.content.maps import load_map, map_names, parse_map, with_squads
from game.content.maps.areas import deployment_areas
from game.content.maps.generator import KINDS, Request, generate_map
from game.content.rulebooks import RulebookName
from game.content.schema.catalogue import Catalogue, Squad
from game.content.schema.scenario import Battlefield, Scenario
from game.content.vocabulary import MAX_SIDES, MAX_UNITS, HouseRule
from game.match import Seat
from game.match.players import bot_title
from game.match.score import score_after
from game.records import Record, Session
from game.ui.menus.config import MENU_CONFIG
from game.ui.menus.new_battle import random_seed, seats_again
from game.ui.system.settings import Settings

PERSON = ""
Deployment = Literal["map", "always", "never"]
Mode = Literal["solo", "hotseat", "demo", "missions"]


@dataclass
class PlayerSlot:
    """One side's player and squad."""

    name: str
    bot: str = PERSON
    squad: str = ""
    """Empty for the map's own."""
    handicap: int = 0
    """Extra points."""


@dataclass(frozen=True)
class MapChoice:
    name: str
    generated: bool = False


def fit_to_budget(squad: Squad, points: int, catalogue: Catalogue, most: int) -> Squad:
    """The squad cut from its end, or reinforced with more of its own kinds, to cost no more than `points`."""
    units, vehicles = list(squad.units), list(squad.vehicles)

    def spare() -> int:
        return points - sum(map(catalogue.unit_points, units)) - sum(catalogue.vehicles[v].points for v in vehicles)

    while vehicles and spare() < 0 and sum(catalogue.vehicles[name].points for name in vehicles) > points // 2:
        vehicles.pop()
    while spare() < 0 and len(units) > 1:
        units.pop(max(range(len(units)), key=lambda index: (not (units[index].vip or units[index].captive), index)))
    if len(units) == len(squad.units):
        kinds = [unit for unit in squad.units if not unit.captive]
        for drawn, unit in enumerate(cycle(kinds)):
            if len(units) >= most or spare() < min(map(catalogue.unit_points, kinds)):
                break
            if catalogue.unit_points(unit) <= spare():
                name = f"{unit.name[:30]} {drawn // len(kinds) + 2}"
                units.append(unit.model_copy(update={"name": name, "vip": False, "at": None, "patrol": ()}))
    return squad.model_copy(update={"units": tuple(units), "vehicles": tuple(vehicles)})


def with_extra_points(squad: Squad, points: int, scenario: Scenario) -> Squad:
    catalogue, most = scenario.catalogue, MAX_UNITS // len(scenario.squads)
    return fit_to_budget(squad, catalogue.squad_points(squad) + points, catalogue, most) if points else squad


def with_handicaps(scenario: Scenario, session: Session, handicaps: Sequence[int]) -> tuple[Scenario, Session]:
    """The battle with these extra points spent, and the session that remembers them. Raises ContentError."""
    if not any(handicaps):
        return scenario, session.changed(handicaps=(), squad_sizes=())
    squads = [
        with_extra_points(squad, extra, scenario) for squad, extra in zip(scenario.squads, handicaps, strict=True)
    ]
    sizes = tuple(len(squad.units) for squad in scenario.squads)
    return with_squads(scenario, squads), session.changed(handicaps=tuple(handicaps), squad_sizes=sizes)


def distinct_names(names: Sequence[str]) -> list[str]:
    """The sides' names, with their numbers where two would be called alike."""
    return [f"{name} {at + 1}" if names.count(name) > 1 else name for at, name in enumerate(names)]


class SkirmishConfig:
    def __init__(self, library: Library, mode: Mode, settings: Settings) -> None:
        self.library = library
        self.maps = [*map(MapChoice, map_names(library)), *(MapChoice(kind, generated=True) for kind in KINDS)]
        self.size = ""
        """One of the menu's sizes, or empty to suit the goal and the sides."""
        self.faction = ""
        self.map_seed = random_seed()
        self.goal, self.sides = "rescue" if mode == "missions" else "zone", 2
        """Of a generated map."""
        self.rules: RulebookName | None = None
        """None until the player chooses, and then it holds for every map."""
        self.initiative: Literal["side", "unit"] | None = None
        usual = MENU_CONFIG.quick.house if mode == "missions" else MENU_CONFIG.usual_house
        self.house: dict[HouseRule, bool] = {
            name: settings.house_rules.get(name, name in usual) for name in MENU_CONFIG.house_rules
        }
        self.deployment: Deployment = "map"
        self.teams: dict[MapChoice, tuple[int, ...]] = {}
        """Each side's team number, for the maps on which the player has changed one."""
        self.points = 0
        """0 leaves the squads as they are."""
        self.seed = random_seed()
        names = settings.players
        people = {"solo": 1, "missions": 1, "hotseat": MAX_SIDES, "demo": 0}[mode]
        self.places = [
            PlayerSlot(names[side] if side < len(names) else "", PERSON if side < people else MENU_CONFIG.quick.bot)
            for side in range(MAX_SIDES)
        ]
        self.open_table = False
        self.session = Session()
        self.warnings: dict[MapChoice, list[str]] = {}
        self._read: dict[object, Scenario | ContentError] = {}
        self._picked: set[int] = set()
        """The sides whose player has been chosen, and so no longer follows the map."""
        self.maps.sort(key=lambda choice: (choice != MapChoice(MENU_CONFIG.quick.map), not self.is_mission(choice)))
        if mode == "missions":
            self.maps = [choice for choice in self.maps if choice.generated or self.is_mission(choice)]
        self.choose_map(self.maps[0])

    def is_mission(self, choice: MapChoice) -> bool:
        scenario = None if choice.generated else self.scenario_of(choice)
        return isinstance(scenario, Scenario) and scenario.is_mission

    def choose_map(self, choice: MapChoice) -> None:
        self.map = choice
        scenario = None if choice.generated else self.scenario_of(choice)
        own = dict(enumerate(side.bot for side in scenario.field.sides)) if isinstance(scenario, Scenario) else {}
        for side, place in enumerate(self.places):
            if place.bot and side not in self._picked:
                place.bot = own.get(side) or MENU_CONFIG.quick.bot

    def choose_player(self, side: int, bot: str) -> None:
        self.places[side].bot = bot
        self._picked.add(side)

    def follow(self, record: Record) -> None:
        """Takes over the players, the table's options and the score of the battle before."""
        field, self.session = record.scenario.field, score_after(record)
        self.rules, self.initiative, self.open_table = record.rules, field.initiative, field.open_table
        self.house = {name: name in field.house for name in self.house}
        for side, seat in enumerate(seats_again(record)):
            handicap = self.session.handicaps[side] if self.session.handicaps else 0
            self.places[side] = PlayerSlot("" if seat.bot else seat.name, seat.bot or PERSON, handicap=handicap)

    def scenario_of(self, choice: MapChoice) -> Scenario | ContentError:
        key = (choice, self.request(choice)) if choice.generated else choice
        if key not in self._read:
            self._read = {old: read for old, read in self._read.items() if isinstance(old, MapChoice)}
            self._read[key] = self._load(choice)
        return self._read[key]

    def request(self, choice: MapChoice) -> Request:
        size = MENU_CONFIG.sizes.get(self.size)
        return Request(choice.name, self.map_seed, self.goal, self.sides, size, faction=self.faction)

    def _load(self, choice: MapChoice) -> Scenario | ContentError:
        try:
            if not choice.generated:
                return load_map(choice.name, self.library, self.warnings.setdefault(choice, []).append)
            text = generate_map(self.request(choice), self.library)
            return parse_map(text, f"{choice.name}-{self.map_seed}", self.library)
        except ContentError as error:
            return error

    def set_mission(self, goal: str, sides: int) -> None:
        """Of the generated maps, which then have their own teams again."""
        self.goal, self.sides = goal, sides
        self.teams = {choice: teams for choice, teams in self.teams.items() if not choice.generated}

    def squad(self, scenario: Scenario, side: int) -> Squad:
        squad = scenario.catalogue.squads.get(self.places[side].squad, scenario.squads[side])
        most = MAX_UNITS // len(scenario.squads)
        return fit_to_budget(squad, self.points, scenario.catalogue, most) if self.points else squad

    def reinforced_squad(self, scenario: Scenario, side: int) -> Squad:
        return with_extra_points(self.squad(scenario, side), self.places[side].handicap, scenario)

    def team_numbers(self, scenario: Scenario) -> tuple[int, ...]:
        field = scenario.field
        number = {side: index + 1 for index, team in enumerate(field.teams) for side in team}
        return self.teams.get(self.map) or tuple(number[side] for side in range(len(field.sides)))

    def set_team(self, scenario: Scenario, side: int, team: int) -> None:
        numbers = self.team_numbers(scenario)
        self.teams[self.map] = (*numbers[:side], team, *numbers[side + 1 :])

    def known_sides(self, scenario: Scenario) -> tuple[int, ...]:
        """The sides whose positions all the people at the screen may know: their common team's, or all in a demo."""
        numbers = self.team_numbers(scenario)
        theirs = {team for team, place in zip(numbers, self.places, strict=False) if place.bot == PERSON}
        return tuple(side for side, team in enumerate(numbers) if theirs <= {team})

    def is_secret(self, scenario: Scenario, side: int) -> bool:
        """Whether the side's own squad is one that the mission has hidden from someone at the screen."""
        return scenario.hides_squad(side) and side not in self.known_sides(scenario)

    def side_names(self, scenario: Scenario) -> list[str]:
        """A side that is given a squad is called after it."""
        chosen = (scenario.catalogue.squads.get(place.squad) for place in self.places)
        names = [squad.title if squad else side.name for side, squad in zip(scenario.field.sides, chosen, strict=False)]
        return distinct_names(names)

    def field(self, scenario: Scenario) -> Battlefield:
        """The map with the chosen initiative, teams and deployment."""
        field = scenario.field
        named = zip(field.sides, self.side_names(scenario), strict=True)
        sides = tuple(side.model_copy(update={"name": name}) for side, name in named)
        if self.deployment != "map":
            areas = deployment_areas(field, MENU_CONFIG.deployment_steps)
            areas = areas if self.deployment == "always" else [()] * len(sides)
            sides = tuple(side.model_copy(update={"deploy": area}) for side, area in zip(sides, areas, strict=True))
        if numbers := self.teams.get(self.map):
            sides = tuple(side.model_copy(update={"team": team}) for side, team in zip(sides, numbers, strict=True))
        initiative = self.initiative or field.initiative
        return field.model_copy(update={"initiative": initiative, "sides": sides, "open_table": self.open_table})

    def usual_name(self, scenario: Scenario, side: int) -> str:
        people = sum(place.bot == PERSON for place in self.places[: len(scenario.squads)])
        return "You" if people == 1 else f"Player {side + 1}"

    def seats(self, scenario: Scenario) -> list[Seat]:
        return [
            Seat(bot_title(place.bot), place.bot)
            if place.bot
            else Seat(place.name.strip() or self.usual_name(scenario, side))
            for side, place in enumerate(self.places[: len(scenario.squads)])
        ]

    def battle(self, scenario: Scenario) -> Scenario:
        """Before any handicap. Raises ContentError if the squads do not fit the map."""
        squads = [self.squad(scenario, side) for side in range(len(scenario.squads))]
        scenario = with_house_rules(scenario, [name for name, wanted in self.house.items() if wanted])
        return with_squads(scenario.model_copy(update={"field": self.field(scenario)}), squads)
