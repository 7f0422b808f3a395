"""House rules: optional rules, which a battle applies only when they are asked for by name."""

from collections.abc import Iterable

from game.content.io.names import parse_choice
from game.content.schema.scenario import Scenario
from game.content.vocabulary import HOUSE_RULES


def with_house_rules(scenario: Scenario, names: Iterable[str] | str) -> Scenario:
    """The scenario with these house rules added. Raises ContentError for an unknown name."""
    typed = [names] if isinstance(names, str) else names
    wanted = {*scenario.field.house, *(parse_choice(name, HOUSE_RULES, "house rule") for name in typed)}
    house = tuple(name for name in HOUSE_RULES if name in wanted)
    return scenario.model_copy(update={"field": scenario.field.model_copy(update={"house": house})})
