"""The run: setting out on a contract, applying a battle's result, and resting."""

from collections.abc import Sequence

from game.campaign.battles.aftermath import Aftermath
from game.campaign.battles.scenarios import build_scenario
from game.campaign.company import market, wounds
from game.campaign.company.growth import new_recruit
from game.campaign.company.people import enlist
from game.campaign.enemy import schemes
from game.campaign.enemy.forces import enemy_force
from game.campaign.enemy.threat import threat_of
from game.campaign.offers import hope_at_risk, new_offers
from game.campaign.packing import pack
from game.campaign.shop import restock
from game.campaign.state import (
    Campaign,
    Contract,
    Debrief,
    Ending,
    Engagement,
    OwnedVehicle,
    Page,
    Person,
    Refused,
    Stake,
)
from game.campaign.story.events import draw_event
from game.language import tr
from game.match import Match
from game.match.players import bot_seats
from game.records import Record, Seat


def usable_vehicles(campaign: Campaign, contract: Contract) -> list[OwnedVehicle]:
    """Those in repair, for a generated contract out of doors."""
    outdoors = contract.type and campaign.tables.grounds[contract.ground].outdoors
    return [vehicle for vehicle in campaign.company.vehicles if outdoors and not vehicle.damage]


def captives_in(campaign: Campaign, contract: Contract) -> list[Person]:
    """Those of the company whom this contract would free."""
    rescue = contract.type == campaign.tables.offers.rescue
    return [captive for captive in campaign.company.captives if rescue and captive.captor == contract.faction]


def set_out(
    campaign: Campaign,
    contract: Contract,
    team: Sequence[Person],
    vehicle: OwnedVehicle | None = None,
    bot: str | None = None,
) -> Record:
    """Takes an offer, travels, and gives the battle at its first prompt. Raises Refused or ContentError."""
    _check_plan(campaign, contract, team, vehicle)
    company, force, freeing = campaign.company, enemy_force(campaign, contract), captives_in(campaign, contract)
    threat, days = threat_of(campaign, contract, team, vehicle, force), wounds.travel_days(campaign, contract)
    hurt = wounds.wounds_after(campaign, days)
    arriving = [person.model_copy(update={"wounds": hurt[person.id]}) for person in team]
    scenario = build_scenario(campaign, contract, force, arriving, vehicle, freeing)
    others = (side.bot or campaign.settings.bot for side in scenario.field.sides[2:])
    seats = [bot_seats([bot])[0] if bot else Seat("You"), *bot_seats([campaign.settings.bot, *others])]
    with Match(scenario, seats, campaign.rules, contract.seed, deploy=True) as match:
        record = match.record()
    company.vehicle = vehicle.id if vehicle else None
    campaign.checkpoint = None if campaign.ironman else company.model_copy(deep=True)
    wounds.pass_days(campaign, days)
    company.battle = Engagement(
        contract=contract,
        team=[person.id for person in team],
        vehicle=company.vehicle,
        threat=threat.step,
        leaders=force.leaders,
        freeing=[captive.id for captive in freeing],
        lapsing=schemes.lapsing(campaign, contract),
        record=pack(record),
    )
    company.offers, company.at = [], contract.at
    return record


def _check_plan(campaign: Campaign, contract: Contract, team: Sequence[Person], vehicle: OwnedVehicle | None) -> None:
    campaign.require_aboard()
    if contract not in campaign.company.offers:
        raise Refused(tr("That contract has lapsed."))
    if not 0 < len({person.id for person in team}) == len(team) <= contract.size:
        raise Refused(tr("The team must have from 1 to {most} people.", most=contract.size))
    fit = wounds.fit_for(campaign, contract)
    if unfit := [person.shown_name for person in team if person not in fit]:
        raise Refused(tr("{name} will not be fit to go.", name=unfit[0]))
    if vehicle and vehicle not in usable_vehicles(campaign, contract):
        raise Refused(tr("That vehicle cannot go."))


def settle(campaign: Campaign, record: Record, packed: str | None = None) -> Debrief:
    """Applies a finished battle. The battle under way goes in the same step, so no result can be applied twice."""
    company, battle = campaign.company, campaign.company.battle
    if battle is None or record.seed != battle.contract.seed:
        raise Refused(tr("That battle is not under way."))
    if record.outcome is None:
        raise Refused(tr("The battle is not over."))
    debrief = Aftermath(campaign, battle, record).apply()
    debrief.missing = [person.id for person in wounds.lose_overdue_captives(campaign)]
    company.battle, company.debriefed = None, False
    company.story.append(Page(kind="battle", day=company.day, battle=len(company.history)))
    company.history.append(debrief)
    campaign.replays.append(pack(record) if packed is None else packed)
    _settle_schemes(campaign, debrief, battle.lapsing)
    _advance_story(campaign, debrief)
    if not company.ending:
        _next_round(campaign, debrief)
    return debrief


def _settle_schemes(campaign: Campaign, debrief: Debrief, lapsing: list[Stake]) -> None:
    contract, before = debrief.contract, campaign.company.hope
    if debrief.won and contract.stake:
        schemes.foil(campaign, contract.stake)
    if debrief.won and contract.showdown:
        campaign.company.factions[contract.faction].broken = True
    debrief.lapsed = [*lapsing, *([contract.stake] if contract.stake and not debrief.won else [])]
    gain = contract.hope if debrief.won else -hope_at_risk(campaign, contract)
    campaign.change_hope(gain - schemes.advance(campaign, debrief.lapsed))
    debrief.hope = campaign.company.hope - before


def _advance_story(campaign: Campaign, debrief: Debrief) -> None:
    company, contract = campaign.company, debrief.contract
    if contract.showdown and campaign.last_act:
        _end(campaign, "won" if debrief.won else "lost", contract.faction)
    elif not company.hope:
        _end(campaign, "abandoned", schemes.foremost(campaign))
    elif contract.showdown:
        company.act, company.step = company.act + 1, 0
        key = list(campaign.tables.acts)[company.act]
        company.story.append(Page(kind="act", day=company.day, key=key, faction=schemes.foremost(campaign)))
    elif not contract.side_job:
        told = campaign.act.interludes[company.step : company.step + 1]
        company.story += [Page(kind="text", day=company.day, text=text) for text in told]
        company.step += 1


def _next_round(campaign: Campaign, debrief: Debrief) -> None:
    if debrief.won and (role := debrief.contract.recruit):
        enlist(
            campaign, recruit := new_recruit(campaign, campaign.dice("reward"), role, campaign.act.recruit_level + 1)
        )
        debrief.volunteers.append(recruit.id)
    debrief.volunteers += [person.id for person in market.refresh_recruits(campaign)]
    restock(campaign)
    campaign.company.offers = new_offers(campaign)
    draw_event(campaign)


def _end(campaign: Campaign, ending: Ending, faction: str) -> None:
    company = campaign.company
    company.ending, company.recruits, company.offers = ending, [], []
    company.story.append(Page(kind="ending", day=company.day, faction=faction))


def rest_stake(campaign: Campaign) -> Stake:
    """What the enemy does with the days of a rest."""
    return schemes.spare_stake(campaign, schemes.foremost(campaign))


def rest(campaign: Campaign) -> None:
    """The offers wait, and the scheme that is furthest on makes another move."""
    campaign.require_aboard()
    company, stake = campaign.company, rest_stake(campaign)
    if not any(person.wounds for person in company.roster):
        raise Refused(tr("Nobody is wounded."))
    wounds.pass_days(campaign, campaign.tables.wounds.rest_days)
    wounds.lose_overdue_captives(campaign)
    wounds.withdraw_needless_rescues(campaign)
    campaign.change_hope(-schemes.advance(campaign, [stake]))
    if not company.hope:
        _end(campaign, "abandoned", stake.faction)


def go_back(campaign: Campaign) -> None:
    """Returns to the moment before the latest battle."""
    if campaign.checkpoint is None:
        raise Refused(tr("There is no going back."))
    campaign.company, campaign.checkpoint = campaign.checkpoint, None
    del campaign.replays[len(campaign.company.history) :]
