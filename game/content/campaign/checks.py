"""Checks that the campaign's tables fit each other and the catalogue."""

from collections.abc import Collection, Iterable, Iterator

from game.content.campaign.events import Casting, Effects
from game.content.campaign.fields import ABILITIES, SKILLS
from game.content.campaign.schema import CampaignTables, Modifier, UnitTemplate
from game.content.checks.consistency import check_known
from game.content.problems import Problem, check_ascending
from game.content.schema.catalogue import Catalogue


def table_problems(tables: CampaignTables, catalogue: Catalogue) -> Iterator[Problem]:
    for check in (_people, _modifiers, _companies, _factions, _schemes, _contracts, _events):
        yield from check(tables, catalogue)
    yield from check_ascending(tables.experience.levels, "experience", "levels")
    yield from check_ascending(tables.enemy.threats, "enemy", "threats")


def _all_known(what: str, names: Iterable[str], known: Collection[str], *place: str) -> Iterator[Problem]:
    """An empty name is one that was not given."""
    for name in filter(None, dict.fromkeys(names)):
        yield from check_known(what, name, known, *place)


def _template(unit: UnitTemplate, catalogue: Catalogue, *place: str) -> Iterator[Problem]:
    yield from check_known("species", unit.species, catalogue.species, *place, "species")
    yield from _all_known("specialist", [unit.kind], catalogue.specialists, *place, "kind")
    yield from _kit(unit.gear, catalogue, *place, "gear")


def _kit(gear: Collection[str], catalogue: Catalogue, *place: str) -> Iterator[Problem]:
    for name in dict.fromkeys(gear):
        yield from check_known("gear", name, catalogue.gear, *place)
    yield from worn_problems(gear, catalogue, *place)


def _issued(gear: Iterable[str], catalogue: Catalogue, *place: str) -> Iterator[Problem]:
    for name in dict.fromkeys(gear):
        yield from check_known(
            "weapon, explosive or tool", name, catalogue.gear.keys() - catalogue.armour.keys(), *place
        )


def worn_problems(gear: Iterable[str], catalogue: Catalogue, *place: str) -> Iterator[Problem]:
    worn = [catalogue.armour[item].use for item in gear if item in catalogue.armour]
    if len(set(worn)) < len(worn):
        yield place, "a unit can wear only one suit and one screen"


def _people(tables: CampaignTables, catalogue: Catalogue) -> Iterator[Problem]:
    for species in tables.names:
        yield from check_known("species", species, catalogue.species, "names", species)
    for name, role in tables.roles.items():
        yield from _template(role, catalogue, "roles", name)
        for score in role.growth:
            yield from check_known("skill or ability", score, (*SKILLS, *ABILITIES), "roles", name, "growth")
        yield from _all_known("perk", role.perks, tables.perks, "roles", name, "perks")
        yield from _all_known("gear", role.wishes, catalogue.gear, "roles", name, "wishes")


def _modifiers(tables: CampaignTables, catalogue: Catalogue) -> Iterator[Problem]:
    found: list[tuple[tuple[str, ...], Modifier]] = [(("bond",), tables.bond)]
    for section in ("traits", "perks", "scars", "upgrades"):
        found += [((section, name), modifier) for name, modifier in getattr(tables, section).items()]
    for place, modifier in found:
        yield from _issued(modifier.gear, catalogue, *place, "gear")
        yield from _all_known("talent", modifier.talents, catalogue.talents, *place, "talents")
    yield from check_known("scar", tables.bond.grief, tables.scars, "bond", "grief")
    for name, upgrade in tables.upgrades.items():
        if upgrade.faction or upgrade.parts:
            yield from check_known("faction", upgrade.faction, tables.factions, "upgrades", name, "faction")
        yield from _effects(upgrade.gives, tables, catalogue, "upgrades", name, "gives")


def _companies(tables: CampaignTables, catalogue: Catalogue) -> Iterator[Problem]:
    numbers = tables.company
    for role in dict.fromkeys(numbers.founders):
        yield from check_known("role", role, tables.roles, "company", "founders")
    yield from check_known("role", numbers.standard_role, tables.roles, "company", "standard_role")
    yield from _all_known("gear", numbers.staples, catalogue.gear, "company", "staples")
    if max(len(numbers.founders), numbers.fewest) > numbers.bunks:
        yield ("company", "bunks"), "there must be a bunk for each founder, and at least `fewest`"
    for name, company in tables.companies.items():
        place = "companies", name
        for founder in company.founders:
            yield from check_known("role", founder.role, tables.roles, *place, "founders")
            yield from _all_known("scar", [founder.scar], tables.scars, *place, "founders")
            yield from _kit(founder.gear, catalogue, *place, "founders")
        for key, what, known in (
            ("vehicles", "vehicle", catalogue.vehicles),
            ("upgrades", "upgrade", tables.upgrades),
            ("parts", "faction", tables.factions),
            ("moves", "faction", tables.factions),
        ):
            for each in getattr(company, key):
                yield from check_known(what, each, known, *place, key)


def _factions(tables: CampaignTables, catalogue: Catalogue) -> Iterator[Problem]:
    for name, faction in tables.factions.items():
        for key, unit in faction.units.items():
            yield from _template(unit, catalogue, "factions", name, "units", key)
        yield from _template(faction.leader, catalogue, "factions", name, "leader")
        yield from _template(faction.deputy, catalogue, "factions", name, "deputy")
        yield from _all_known("vehicle", faction.vehicles, catalogue.vehicles, "factions", name, "vehicles")
        yield from _all_known("gear", faction.loot, catalogue.gear, "factions", name, "loot")
        held_back = {move.unit for move in faction.moves.values()}
        plain = [unit for key, unit in faction.units.items() if key not in held_back and not unit.kind]
        for act in range(1, len(tables.acts) + 1):
            if not any(unit.first_act <= act <= unit.last_act for unit in plain):
                yield ("factions", name, "units"), f"none of these without a `kind` serves in act {act}"


def _schemes(tables: CampaignTables, catalogue: Catalogue) -> Iterator[Problem]:
    for name, faction in tables.factions.items():
        own = [key for key, mission in tables.missions.items() if mission.faction == name]
        yield from _all_known("mission of this faction", [faction.finale], own, "factions", name, "finale")
        for key, move in faction.moves.items():
            place = "factions", name, "moves", key
            for kind in move.contracts:
                yield from check_known("contract", kind, tables.contracts, *place, "contracts")
            yield from _all_known("unit", [move.unit], faction.units, *place, "unit")
            yield from _kit(move.gear, catalogue, *place, "gear")
            yield from _all_known("vehicle", move.vehicles, catalogue.vehicles, *place, "vehicles")
            yield from _all_known("weather", [move.weather], tables.weather, *place, "weather")
    for name, mission in tables.missions.items():
        yield from check_known("faction", mission.faction, tables.factions, "missions", name, "faction")
        yield from _issued(mission.issue, catalogue, "missions", name, "issue")
    if not any(faction.moves for faction in tables.factions.values()):
        yield ("factions",), "at least one of these needs a scheme, which is its `moves`"


def _contracts(tables: CampaignTables, catalogue: Catalogue) -> Iterator[Problem]:
    for name, kind in tables.contracts.items():
        for ground in kind.grounds:
            yield from check_known("ground", ground, tables.grounds, "contracts", name, "grounds")
        yield from _all_known("setback", [kind.setback], tables.setbacks, "contracts", name, "setback")
    offers = tables.offers
    for key in ("small_job", "rescue", "hunt"):
        yield from check_known("contract", getattr(offers, key), tables.contracts, "offers", key)
    usual = (kind for name, kind in tables.contracts.items() if name not in (offers.small_job, offers.rescue))
    if not any(kind.first_act == 1 and not kind.leader for kind in usual):
        yield ("contracts",), "the first act needs a contract without a leader, besides the small job and the rescue"
    for name, act in tables.acts.items():
        yield from _all_known("gear", act.shop, {**catalogue.gear, **catalogue.vehicles}, "acts", name, "shop")


def _effects(effects: Effects, tables: CampaignTables, catalogue: Catalogue, *place: str) -> Iterator[Problem]:
    for item in effects.gear:
        yield from check_known("gear", item, catalogue.gear, *place, "gear")
    yield from _all_known("role", [effects.recruit], tables.roles, *place, "recruit")
    yield from _all_known("perk", [effects.perk], tables.perks, *place, "perk")
    yield from _all_known("scar", [effects.scar], tables.scars, *place, "scar")


def _casting(casting: Casting, tables: CampaignTables, catalogue: Catalogue, *place: str) -> Iterator[Problem]:
    yield from _all_known("role", casting.roles, tables.roles, *place, "roles")
    yield from _all_known("species", casting.species, catalogue.species, *place, "species")
    yield from _all_known("trait", casting.traits, tables.traits, *place, "traits")


def _events(tables: CampaignTables, catalogue: Catalogue) -> Iterator[Problem]:
    for name, epilogue in tables.epilogues.items():
        yield from _casting(epilogue, tables, catalogue, "epilogues", name)
    for name, event in tables.events.items():
        yield from _casting(event, tables, catalogue, "events", name)
        yield from _all_known("faction", [event.faction], tables.factions, "events", name, "faction")
        if event.follows:
            earlier = tables.events.get(event.follows[0])
            if len(event.follows) != 2 or earlier is None or event.follows[1] not in earlier.choices:
                yield ("events", name, "follows"), "this must name an event, and then one of that event's choices"
        for key, choice in event.choices.items():
            yield from _effects(choice, tables, catalogue, "events", name, "choices", key)
            yield from _effects(choice.failure, tables, catalogue, "events", name, "choices", key, "failure")
