"""Founding a company."""

from game.campaign.company import bonds, market
from game.campaign.company.growth import new_recruit
from game.campaign.company.people import enlist
from game.campaign.enemy import schemes
from game.campaign.offers import new_offers
from game.campaign.shop import restock
from game.campaign.state import Campaign, Company, FactionState, OwnedVehicle, Page
from game.campaign.tables import load_tables
from game.content.campaign.schema import Founder, Founding
from game.content.io.names import parse_choice
from game.content.library import Library
from game.content.rulebooks import DEFAULT_RULEBOOK, RulebookName

DEFAULT_DIFFICULTY = "normal"


def new_campaign(
    library: Library,
    seed: int,
    rules: RulebookName = DEFAULT_RULEBOOK,
    difficulty: str = DEFAULT_DIFFICULTY,
    ironman: bool = False,
    name: str = "",
    founding: str = "",
) -> Campaign:
    """`founding` is one of the tables' `companies`; by default the first. Raises ContentError."""
    tables, maps = load_tables(library)
    difficulty = parse_choice(difficulty, tables.difficulties, "difficulty", "--difficulty")
    founding = parse_choice(founding or next(iter(tables.companies)), tables.companies, "company", "--company")
    start, hope = tables.companies[founding], tables.difficulties[difficulty].hope
    company = Company(
        name=name.strip() or start.company or tables.story.company,
        credits=tables.company.credits if start.credits is None else start.credits,
        hope=max(1, min(hope, hope + start.hope)),
        at=tables.story.start,
        upgrades=dict.fromkeys(start.upgrades, 1),
        factions={faction: FactionState(parts=start.parts.get(faction, 0)) for faction in tables.factions},
    )
    campaign = Campaign(
        seed=seed,
        rules=rules,
        difficulty=difficulty,
        ironman=ironman,
        company=company,
        tables=tables,
        catalogue=library.catalogue,
        maps=maps,
    )
    _muster(campaign, start)
    for faction, count in start.moves.items():
        for _ in range(min(count, len(tables.factions[faction].moves))):
            company.factions[faction].moves.append(schemes.next_stake(campaign, faction).move)
    company.story += [Page(kind="founding", key=founding), Page(kind="act", key=next(iter(tables.acts)))]
    market.refresh_recruits(campaign)
    restock(campaign)
    company.offers = new_offers(campaign)
    return campaign


def _muster(campaign: Campaign, start: Founding) -> None:
    company, dice = campaign.company, campaign.dice("founders")
    for founder in start.founders or [Founder(role=role) for role in campaign.tables.company.founders]:
        enlist(campaign, person := new_recruit(campaign, dice, founder.role, founder.level, founder.gear))
        person.scars = [founder.scar] if founder.scar else []
    if start.bonded and len(company.roster) > 1:
        bonds.bond(campaign, *company.roster[:2])
    company.vehicles = [OwnedVehicle(id=company.new_id(), type=name) for name in start.vehicles]
