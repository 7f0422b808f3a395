"""Menu configuration, from `assets/ui/menus.toml`."""

from game.content.io.paths import asset_tables
from game.content.rulebooks import RulebookName
from game.content.schema.catalogue import Trooper
from game.content.vocabulary import Ability, Definition, HouseRule, Skill
from game.language import term_title


class QuickBattle(Definition):
    map: str
    bot: str
    house: tuple[HouseRule, ...] = ()


class TableChoices(Definition):
    clocks: tuple[int, ...]
    overtime: int
    handicaps: tuple[int, ...]


class MenuConfig(Definition):
    recruit: Trooper
    skills: dict[Skill, str]
    deployment_steps: int
    usual_house: tuple[HouseRule, ...]
    budgets: tuple[int, ...]
    names: tuple[str, ...]
    quick: QuickBattle
    table: TableChoices
    goals: dict[str, str]
    sizes: dict[str, tuple[int, int]]
    rulebooks: dict[RulebookName, str]
    house_rules: dict[HouseRule, str]
    bots: dict[str, str]
    abilities: dict[Ability, str]


MENU_CONFIG = MenuConfig(**asset_tables("ui/menus.toml"))


def rulebook_titles() -> dict[RulebookName, str]:
    return {name: term_title(name) for name in MENU_CONFIG.rulebooks}


def clock_text(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
