"""Checks that the parts of a campaign file fit each other."""

from collections.abc import Collection, Iterator

from game.campaign.state import Campaign, Company, Contract, Debrief, Engagement, Page, Stake
from game.content.campaign.checks import table_problems, worn_problems
from game.content.checks.consistency import check_known
from game.content.problems import Problem

Reference = tuple[str, str, Collection[str]]
"""What kind of name, the name, and the names that there are."""


def campaign_problems(campaign: Campaign) -> Iterator[Problem]:
    tables = campaign.tables
    yield from table_problems(tables, campaign.catalogue)
    yield from check_known("difficulty", campaign.difficulty, tables.difficulties, "difficulty")
    for name in tables.missions:
        yield from check_known("map", name, campaign.maps, "maps")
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
    named = [id for page in company.story for id in page.people]
    named += [id for person in company.everyone for id in (person.bond, *(deed.other for deed in person.deeds)) if id]
    for each in company.history:
        named += [*(result.id for result in each.people), *each.missing, *each.volunteers, *sum(each.bonds, ())]
    if not set(named) <= {person.id for person in company.everyone}:
        yield "its history speaks of someone who is unknown"
    battles = [deed.battle for person in company.everyone for deed in person.deeds if deed.battle is not None]
    if max([*battles, *(page.battle for page in company.story if page.kind == "battle")], default=-1) >= len(
        company.history
    ):
        yield "its story speaks of a battle that is not in its history"
    if any(page.kind == "event" and not page.people for page in company.story):
        yield "an event must be about someone"
    if any(page.kind == "ending" for page in company.story) and not company.ending:
        yield "its story has an ending, and it has none"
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
        yield from (("scar", scar, tables.scars) for scar in person.scars)
        yield from (("specialist", kind, catalogue.specialists) for kind in filter(None, [person.trooper.kind]))
        yield from (("talent", talent, catalogue.talents) for talent in person.trooper.talents)
        yield from (("gear", item, catalogue.gear) for item in person.trooper.gear)
    yield from (("faction", captive.captor, tables.factions) for captive in company.captives)
    yield from (("gear", item, catalogue.gear) for item in (*company.stores, *company.shop))
    yield from (("vehicle", vehicle.type, catalogue.vehicles) for vehicle in company.vehicles)
    yield from (("upgrade", name, tables.upgrades) for name in company.upgrades)
    yield from (("setback", name, tables.setbacks) for state in company.factions.values() for name in state.setbacks)
    stakes = [*(company.battle.lapsing if company.battle else ()), *(s for d in company.history for s in d.lapsed)]
    stakes += [Stake(faction=name, move=m) for name, own in company.factions.items() for m in (*own.moves, *own.foiled)]
    for stake in stakes:
        yield from _stake_references(campaign, stake)
    for page in company.story:
        yield from _page_references(campaign, page)
    for contract in company.offers:
        yield from _contract_references(campaign, contract)
    battles: list[Debrief | Engagement] = [*company.history, *filter(None, [company.battle])]
    for battle in battles:
        yield from _contract_references(campaign, battle.contract)
        yield from (("faction", name, tables.factions) for name in battle.leaders)
    goods = {*catalogue.gear, *catalogue.vehicles}
    for debrief in company.history:
        yield from (("scar", result.scar, tables.scars) for result in debrief.people if result.scar)
        yield from (("gear", name, goods) for name in filter(None, (*debrief.salvage, debrief.vehicle_lost)))
        if debrief.setback:
            yield "setback", debrief.setback, tables.setbacks


def _contract_references(campaign: Campaign, contract: Contract) -> Iterator[Reference]:
    tables = campaign.tables
    yield "faction", contract.faction, tables.factions
    if contract.stake:
        yield from _stake_references(campaign, contract.stake)
    if contract.loot:
        yield "gear", contract.loot, campaign.catalogue.gear
    if contract.recruit:
        yield "role", contract.recruit, tables.roles
    if contract.mission:
        yield "mission", contract.mission, tables.missions
    if contract.type or not contract.mission:
        yield "contract", contract.type, tables.contracts
        yield "ground", contract.ground, tables.grounds
    if contract.weather:
        yield "weather", contract.weather, tables.weather


def _stake_references(campaign: Campaign, stake: Stake) -> Iterator[Reference]:
    factions = campaign.tables.factions
    yield "faction", stake.faction, factions
    if stake.move and stake.faction in factions:
        yield "move", stake.move, factions[stake.faction].moves


def _page_references(campaign: Campaign, page: Page) -> Iterator[Reference]:
    tables = campaign.tables
    if page.faction or page.kind in ("move", "event", "ending"):
        yield from _stake_references(campaign, Stake(faction=page.faction, move=page.key * (page.kind == "move")))
    keys: dict[str, Collection[str]] = {"founding": tables.companies, "act": tables.acts, "event": tables.events}
    if page.kind in keys:
        yield page.kind, page.key, keys[page.kind]
    if page.choice and page.key in tables.events:
        yield "choice", page.choice, tables.events[page.key].choices
