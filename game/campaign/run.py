"""The run: founding a company, setting out on a contract, and applying a battle's result."""

from collections.abc import Sequence

from game.campaign import market, wounds
from game.campaign.aftermath import Aftermath
from game.campaign.forces import enemy_force, strength_of, threat_of
from game.campaign.offers import hope_at_stake, new_offers
from game.campaign.packing import pack
from game.campaign.people import enlist, new_person
from game.campaign.scenarios import build_scenario
from game.campaign.state import (
    Campaign,
    Company,
    Contract,
    Debrief,
    Ending,
    Engagement,
    FactionState,
    OwnedVehicle,
    Person,
    Refused,
    StoryPage,
)
from game.campaign.tables import load_tables
from game.content.io.names import parse_choice
from game.content.library import Library
from game.content.rulebooks import DEFAULT_RULEBOOK, RulebookName
from game.match import Match
from game.match.players import bot_seats
from game.records import Record, Seat

DEFAULT_DIFFICULTY = "normal"


def new_campaign(
    library: Library,
    seed: int,
    rules: RulebookName = DEFAULT_RULEBOOK,
    difficulty: str = DEFAULT_DIFFICULTY,
    ironman: bool = False,
    name: str = "",
) -> Campaign:
    """Raises ContentError."""
    tables, maps = load_tables(library)
    difficulty = parse_choice(difficulty, tables.difficulties, "difficulty", "--difficulty")
    company = Company(
        name=name.strip() or tables.story.company,
        credits=tables.company.credits,
        hope=tables.difficulties[difficulty].hope,
        factions={faction: FactionState() for faction in tables.factions},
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
    dice = campaign.dice("founders")
    for role in tables.company.founders:
        enlist(campaign, new_person(campaign, dice, role, 0))
    _open_act(campaign)
    market.refresh_recruits(campaign)
    company.offers = new_offers(campaign)
    return campaign


def best_team(campaign: Campaign, contract: Contract, first: Sequence[int] = ()) -> list[Person]:
    """The strongest of those who will be fit, but that the unhurt among `first` keep their places."""
    hurt = wounds.wounds_after(campaign, wounds.travel_days(campaign, contract))

    def merit(person: Person) -> tuple[bool, int]:
        return person.id in first and not hurt[person.id], strength_of(campaign, person, hurt[person.id])

    return sorted(wounds.fit_for(campaign, contract), key=merit, reverse=True)[: contract.size]


def usable_vehicles(campaign: Campaign, contract: Contract) -> list[OwnedVehicle]:
    """Those in repair, for a generated contract out of doors."""
    outdoors = contract.type and campaign.tables.grounds[contract.ground].outdoors
    return [vehicle for vehicle in campaign.company.vehicles if outdoors and not vehicle.damage]


def set_out(
    campaign: Campaign,
    contract: Contract,
    team: Sequence[Person],
    vehicle: OwnedVehicle | None = None,
    bot: str | None = None,
) -> Record:
    """Takes an offer, travels, and gives the battle at its first prompt. Raises Refused or ContentError."""
    campaign.require_aboard()
    company, fit = campaign.company, wounds.fit_for(campaign, contract)
    if contract not in company.offers:
        raise Refused("That contract has lapsed.")
    if not 0 < len({person.id for person in team}) == len(team) <= contract.size:
        raise Refused(f"The team must have from 1 to {contract.size} people.")
    if unfit := [person.name for person in team if person not in fit]:
        raise Refused(f"{unfit[0]} will not be fit to go.")
    if vehicle and vehicle not in usable_vehicles(campaign, contract):
        raise Refused("That vehicle cannot go.")
    force, threat = enemy_force(campaign, contract), threat_of(campaign, contract, team, vehicle)
    rescue = contract.type == campaign.tables.offers.rescue
    freeing = [captive for captive in company.captives if rescue and captive.captor == contract.faction]
    days = wounds.travel_days(campaign, contract)
    hurt = wounds.wounds_after(campaign, days)
    arriving = [person.model_copy(update={"wounds": hurt[person.id]}) for person in team]
    scenario = build_scenario(campaign, contract, force, arriving, vehicle, freeing[0] if freeing else None)
    enemies = bot_seats([campaign.settings.bot] * (len(scenario.squads) - 1))
    seats = [bot_seats([bot])[0] if bot else Seat("You"), *enemies]
    with Match(scenario, seats, campaign.rules, contract.seed, deploy=True) as match:
        record = match.record()
    company.team, company.vehicle = [person.id for person in team], vehicle.id if vehicle else None
    campaign.checkpoint = None if campaign.ironman else company.model_copy(deep=True)
    wounds.pass_days(campaign, days)
    company.offers = []
    company.battle = Engagement(
        contract=contract,
        team=company.team,
        vehicle=company.vehicle,
        threat=threat.step,
        leaders=force.leaders,
        freeing=[captive.id for captive in freeing],
        record=pack(record),
    )
    return record


def settle(campaign: Campaign, record: Record, packed: str | None = None) -> Debrief:
    """Applies a finished battle. The battle under way goes in the same step, so no result can be applied twice."""
    company, battle = campaign.company, campaign.company.battle
    if battle is None or record.seed != battle.contract.seed:
        raise Refused("That battle is not under way.")
    if record.outcome is None:
        raise Refused("The battle is not over.")
    debrief = Aftermath(campaign, battle, record).apply()
    gain, loss = hope_at_stake(campaign, battle.contract)
    hope = max(0, min(campaign.settings.hope, company.hope + (gain if debrief.won else -loss)))
    debrief.hope, company.hope = hope - company.hope, hope
    debrief.missing = [person.name for person in wounds.lose_overdue_captives(campaign)]
    company.battle, company.debriefed = None, False
    company.history.append(debrief)
    campaign.replays.append(pack(record) if packed is None else packed)
    _advance_story(campaign, debrief)
    if not company.ending:
        debrief.volunteers = [person.name for person in market.refresh_recruits(campaign)]
        company.offers = new_offers(campaign)
    return debrief


def go_back(campaign: Campaign) -> None:
    """Returns to the moment before the latest battle."""
    if campaign.checkpoint is None:
        raise Refused("There is no going back.")
    campaign.company, campaign.checkpoint = campaign.checkpoint, None
    del campaign.replays[len(campaign.company.history) :]


def _open_act(campaign: Campaign) -> None:
    title = f"Act {campaign.company.act + 1}: {campaign.act.title}"
    campaign.company.story.append(StoryPage(title=title, text=campaign.act.description))


def _advance_story(campaign: Campaign, debrief: Debrief) -> None:
    company, act, contract = campaign.company, campaign.act, debrief.contract
    if not contract.type and (text := act.finale.won if debrief.won else act.finale.lost):
        company.story.append(StoryPage(title=act.finale.title, text=text))
    if not contract.type and campaign.last_act:
        _end(campaign, "won" if debrief.won else "lost")
    elif not company.hope:
        _end(campaign, "abandoned")
    elif not contract.type:
        company.act, company.step = company.act + 1, 0
        _open_act(campaign)
    elif not contract.side_job:
        company.story += [StoryPage(title="", text=text) for text in act.interludes[company.step : company.step + 1]]
        company.step += 1


def _end(campaign: Campaign, ending: Ending) -> None:
    story = campaign.tables.story
    campaign.company.ending, campaign.company.recruits = ending, []
    campaign.company.story.append(StoryPage(title=story.title, text=getattr(story, ending)))
