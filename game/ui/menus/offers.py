"""What the menus offer, from `assets/ui/menus.toml`."""

import tomllib

from game.content.catalogue import Trooper
from game.content.locations import ASSETS
from game.content.vocabulary import Ability, Definition, RulebookName, Skill


class QuickBattle(Definition):
    map: str
    bot: str


class Offers(Definition):
    usual_size: str
    recruit: Trooper
    skills: dict[Skill, str]
    budgets: tuple[int, ...]
    names: tuple[str, ...]
    quick: QuickBattle
    sizes: dict[str, tuple[int, int]]
    rulebooks: dict[RulebookName, str]
    bots: dict[str, str]
    abilities: dict[Ability, str]


OFFERS = Offers(**tomllib.loads((ASSETS / "ui" / "menus.toml").read_text(encoding="utf-8")))
RULEBOOK_TITLES = {name: name.capitalize() for name in OFFERS.rulebooks}
