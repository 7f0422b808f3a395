"""Checks that the parts of a campaign file fit each other."""

from collections.abc import Collection, Iterator

from game.campaign.state import Campaign, Company, Contract, Debrief, Engagement
from game.content.campaign.checks import table_problems, worn_problems
from game.content.checks.consistency import check_known
from game.content.problems import Problem

Reference = tuple[str, str, Collection[str]]
"""What kind of name, the name, and the names that there are."""


def campaign_problems(campaign: Campaign) -> Iterator[Problem]:
    tables = campaign.tables
    yield from table_problems(tables, campaign.catalogue)
    yield from check_known("difficulty", campaign.difficulty, tables.difficulties, "difficulty")
    for act in tables.acts.values():
        yield from check_known("map", act.finale.map, campaign.maps, "maps")
    if len(campaign.replays) != len(campaign.company.history):
        yield ("replays",), "there must be one for each battle of the history"
    for place, company in (("company", campaign.company), ("checkpoint", campaign.checkpoint)):
        if company:
            yield from (((place,), cause) for cause in _contradictions(campaign, company))
            for what, name, known in _references(campaign, company):
                yield from check_known(what, name, known, place)
            for person in company.everyone:
                yield from worn_problems(person.trooper.gear, campaign.catalogue, place)


def _contradictions(campaign: Campaign, company: Company) -> Iterator[str]:
    if company.act >= len(campaign.tables.acts) or company.factions.keys() != campaign.tables.factions.keys():
        yield "its act or its factions are not those of the tables"
    ids = [*(person.id for person in company.everyone), *(vehicle.id for vehicle in company.vehicles)]
    if len(set(ids)) < len(ids) or max(ids, default=0) > company.next_id:
        yield "each person and vehicle must have an id of its own, no higher than `next_id`"
    if not company.ending and not (company.roster and (company.offers or company.battle)):
        yield "until it ends, it must have people, and offers or a battle"
    if not company.debriefed and not company.history:
        yield "there is no battle to debrief"
    if battle := company.battle:
        known = {person.id for person in company.roster}.intersection(battle.team)
        if not known or len(known) < len(battle.team):
            yield "the team in battle must be different people of the roster"


def _references(campaign: Campaign, company: Company) -> Iterator[Reference]:
    tables, catalogue = campaign.tables, campaign.catalogue
    for person in company.everyone:
        yield "species", person.trooper.species, catalogue.species
        yield "role", person.role, tables.roles
        yield "trait", person.trait, tables.traits
        yield from (("perk", perk, tables.perks) for perk in person.perks)
        yield from (("gear", item, catalogue.gear) for item in person.trooper.gear)
    yield from (("faction", captive.captor, tables.factions) for captive in company.captives)
    yield from (("gear", item, catalogue.gear) for item in company.stores)
    yield from (("vehicle", vehicle.type, catalogue.vehicles) for vehicle in company.vehicles)
    yield from (("upgrade", name, tables.upgrades) for name in company.upgrades)
    yield from (("setback", name, tables.setbacks) for state in company.factions.values() for name in state.setbacks)
    for contract in company.offers:
        yield from _contract_references(campaign, contract)
    battles: list[Debrief | Engagement] = [*company.history, *filter(None, [company.battle])]
    for battle in battles:
        yield from _contract_references(campaign, battle.contract)
        yield from (("faction", name, tables.factions) for name in battle.leaders)
    goods = {*catalogue.gear, *catalogue.vehicles}
    for debrief in company.history:
        yield from (("species", person.species, catalogue.species) for person in debrief.people)
        yield from (("gear", name, goods) for name in filter(None, (*debrief.salvage, debrief.vehicle_lost)))
        if debrief.setback:
            yield "setback", debrief.setback, tables.setbacks


def _contract_references(campaign: Campaign, contract: Contract) -> Iterator[Reference]:
    tables = campaign.tables
    yield "faction", contract.faction, tables.factions
    if contract.type:
        yield "contract", contract.type, tables.contracts
        yield "ground", contract.ground, tables.grounds
    if contract.weather:
        yield "weather", contract.weather, tables.weather
