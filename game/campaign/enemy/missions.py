"""Written missions: each one's map, and which of its units are the company's to replace."""

from collections.abc import Iterator

from game.campaign.state import Campaign
from game.content.io.names import canonical
from game.content.library import Library
from game.content.maps import parse_map
from game.content.schema.catalogue import Catalogue, Trooper
from game.content.schema.scenario import Scenario
from game.content.schema.triggers import Arrive, UnitEnters, UnitFalls

COMPANY, ENEMY = 0, 1
_MOST_CACHED = 64
_parsed: dict[str, tuple[Catalogue, Scenario]] = {}


def parse_mission(text: str, file: str, catalogue: Catalogue) -> Scenario:
    """Raises ContentError."""
    found = _parsed.get(text)
    if found is None or found[0] is not catalogue:
        if len(_parsed) >= _MOST_CACHED:
            _parsed.clear()
        found = _parsed[text] = catalogue, parse_map(text, file, Library(catalogue))
    return found[1]


def mission_map(campaign: Campaign, name: str) -> Scenario:
    """With its own forces. Raises ContentError."""
    return parse_mission(campaign.maps[name], name, campaign.catalogue)


def is_named(scenario: Scenario, unit: Trooper) -> bool:
    """Whether a goal or a trigger is about it."""
    watched = (t.when.unit for t in scenario.triggers if isinstance(t.when, UnitEnters | UnitFalls))
    named = any(goal.names(unit.name) for goal in scenario.goals.values())
    return named or unit.vip or unit.captive or canonical(unit.name) in map(canonical, watched)


def team_posts(scenario: Scenario) -> list[Trooper]:
    return [unit for unit in scenario.squads[COMPANY].units if not is_named(scenario, unit)]


def team_size(campaign: Campaign, name: str) -> int:
    return campaign.tables.missions[name].size or max(1, len(team_posts(mission_map(campaign, name))))


def waves_of(scenario: Scenario) -> Iterator[Arrive]:
    actions = (action for trigger in scenario.triggers for action in trigger.do)
    return (action for action in actions if isinstance(action, Arrive) and action.side == ENEMY)


def enemies_of(scenario: Scenario) -> list[Trooper]:
    """The enemy's squad, then its units of the map, then its arrivals."""
    return [*scenario.troopers(ENEMY).values(), *(unit for wave in waves_of(scenario) for unit in wave.squad.units)]
