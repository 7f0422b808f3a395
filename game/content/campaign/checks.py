"""Checks that the campaign's tables fit each other and the catalogue."""

from collections.abc import Collection, Iterable, Iterator

from game.content.campaign.schema import ABILITIES, SKILLS, CampaignTables, UnitTemplate
from game.content.checks.consistency import check_known
from game.content.problems import Problem, check_ascending
from game.content.schema.catalogue import Catalogue


def table_problems(tables: CampaignTables, catalogue: Catalogue) -> Iterator[Problem]:
    yield from _people(tables, catalogue)
    yield from _factions(tables, catalogue)
    yield from _contracts(tables, catalogue)
    yield from check_ascending(tables.experience.levels, "experience", "levels")
    yield from check_ascending(tables.enemy.threats, "enemy", "threats")
    yield from _unique_entries(tables)


def _all_known(what: str, names: Iterable[str], known: Collection[str], *place: str) -> Iterator[Problem]:
    for name in dict.fromkeys(names):
        yield from check_known(what, name, known, *place)


def _template(unit: UnitTemplate, catalogue: Catalogue, *place: str) -> Iterator[Problem]:
    yield from check_known("species", unit.species, catalogue.species, *place, "species")
    yield from _all_known("gear", unit.gear, catalogue.gear, *place, "gear")
    yield from worn_problems(unit.gear, catalogue, *place, "gear")


def worn_problems(gear: Iterable[str], catalogue: Catalogue, *place: str) -> Iterator[Problem]:
    worn = [catalogue.armour[item].use for item in gear if item in catalogue.armour]
    if len(set(worn)) < len(worn):
        yield place, "a unit can wear only one suit and one screen"


def _people(tables: CampaignTables, catalogue: Catalogue) -> Iterator[Problem]:
    for species in tables.names:
        yield from check_known("species", species, catalogue.species, "names", species)
    yield from _all_known("role", tables.company.founders, tables.roles, "company", "founders")
    yield from check_known("role", tables.company.standard_role, tables.roles, "company", "standard_role")
    if max(len(tables.company.founders), tables.company.fewest) > tables.company.bunks:
        yield ("company", "bunks"), "there must be a bunk for each founder, and at least `fewest`"
    for name, role in tables.roles.items():
        yield from _template(role, catalogue, "roles", name)
        yield from _all_known("skill or ability", role.growth, (*SKILLS, *ABILITIES), "roles", name, "growth")
        yield from _all_known("perk", role.perks, tables.perks, "roles", name, "perks")
        yield from _all_known("gear", role.wishes, catalogue.gear, "roles", name, "wishes")
    issued = catalogue.gear.keys() - catalogue.armour.keys()
    for section, modifiers in (("traits", tables.traits), ("perks", tables.perks)):
        for name, modifier in modifiers.items():
            yield from _all_known("weapon, explosive or tool", modifier.gear, issued, section, name, "gear")


def _factions(tables: CampaignTables, catalogue: Catalogue) -> Iterator[Problem]:
    for name, faction in tables.factions.items():
        for key, unit in faction.units.items():
            yield from _template(unit, catalogue, "factions", name, "units", key)
        yield from _template(faction.leader, catalogue, "factions", name, "leader")
        yield from _template(faction.deputy, catalogue, "factions", name, "deputy")
        yield from _all_known("vehicle", faction.vehicles, catalogue.vehicles, "factions", name, "vehicles")
        for act in range(1, len(tables.acts) + 1):
            if not any(unit.first_act <= act <= unit.last_act for unit in faction.units.values()):
                yield ("factions", name, "units"), f"none of these serves in act {act}"


def _contracts(tables: CampaignTables, catalogue: Catalogue) -> Iterator[Problem]:
    for name, kind in tables.contracts.items():
        yield from _all_known("ground", kind.grounds, tables.grounds, "contracts", name, "grounds")
        if kind.setback:
            yield from check_known("setback", kind.setback, tables.setbacks, "contracts", name, "setback")
    offers = tables.offers
    yield from check_known("contract", offers.small_job, tables.contracts, "offers", "small_job")
    yield from check_known("contract", offers.rescue, tables.contracts, "offers", "rescue")
    usual = (kind for name, kind in tables.contracts.items() if name not in (offers.small_job, offers.rescue))
    if not any(kind.first_act == 1 and not kind.leader for kind in usual):
        yield ("contracts",), "the first act needs a contract without a leader, besides the small job and the rescue"
    for name, act in tables.acts.items():
        yield from _all_known("faction", act.factions, tables.factions, "acts", name, "factions")
        yield from check_known("faction", act.finale.faction, tables.factions, "acts", name, "finale", "faction")
        yield from _all_known("gear", act.shop, {**catalogue.gear, **catalogue.vehicles}, "acts", name, "shop")


def _unique_entries(tables: CampaignTables) -> Iterator[Problem]:
    for name in tables.perks.keys() & {*SKILLS, *ABILITIES}:
        yield ("perks", name), "a perk cannot have the name of a skill or an ability"
