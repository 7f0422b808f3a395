"""The stewards, who make a simulated company's choices between battles: one sensibly, and three with a bad habit."""

from contextlib import suppress
from typing import Literal, get_args

from game.campaign import projects, run
from game.campaign.company import market, wounds
from game.campaign.company.growth import train_by_role
from game.campaign.enemy import schemes
from game.campaign.enemy.threat import best_team, strength_of, threat_of
from game.campaign.offers import at_showdown, hope_at_risk
from game.campaign.outfitting import outfit
from game.campaign.state import Campaign, Contract, Person, Refused
from game.campaign.story import effects, events
from game.content.campaign.events import Effects

Steward = Literal["sensible", "greedy", "hoarder", "quitter"]
"""The greedy one takes the best pay, the hoarder spends nothing, and the quitter concedes every battle."""
STEWARDS: tuple[Steward, ...] = get_args(Steward)

# What the sensible steward reckons things are worth, in credits.
_HOPE, _LAST_HOPE, _MOVE, _PART, _PERSON, _ITEM, _BLOOD = 200, 1400, 160, 60, 350, 130, 500
_SPARE_PEOPLE, _LOW_HOPE, _REST_GAIN = 1, 4, 20
_EVEN_ODDS, _STEEPNESS = 107, 5


def prepare(campaign: Campaign, steward: Steward = "sensible") -> tuple[Contract, list[Person]] | None:
    """Answers the event, trains, rests and spends, and picks a contract and its team. None if that ends the run."""
    company, spends = campaign.company, steward != "hoarder"
    answer_event(campaign, steward)
    for person in sorted(company.roster, key=lambda person: -person.experience):
        train_by_role(campaign, person)
        outfit(campaign, person, buying=False)
    if spends:
        _spend(campaign)
    contract = choose_contract(campaign, steward)
    if _worth_resting(campaign, contract):
        run.rest(campaign)
    while not company.ending and not wounds.fit_for(campaign, contract := choose_contract(campaign, steward)):
        run.rest(campaign)
    return None if company.ending else (contract, best_team(campaign, contract))


def _hope_worth(campaign: Campaign) -> int:
    return _HOPE + _LAST_HOPE // campaign.company.hope**2


def answer_event(campaign: Campaign, steward: Steward = "sensible") -> None:
    if (page := campaign.company.event) is None:
        return

    def worth(result: Effects) -> int:
        if steward in ("greedy", "hoarder"):
            return result.credits
        total = result.credits + effects.hope_change(campaign, result, page.faction) * _hope_worth(campaign)
        total += result.parts * _PART - result.scheme * _MOVE + len(result.gear) * _ITEM // 2
        total += _PERSON * (bool(result.recruit) + result.frees - result.leaves)
        total += _ITEM * (bool(result.perk) + result.cure + result.bond - bool(result.scar))
        return (
            total + 8 * (result.experience + 6 * result.drill) + 4 * result.mend - 2 * result.wounds - 70 * result.away
        )

    choices = campaign.tables.events[page.key].choices
    worths = {key: c.chance * worth(c) + (100 - c.chance) * worth(c.failure) for key, c in choices.items()}
    affordable = [key for key in choices if events.is_open(campaign, choices[key], page.faction)]
    events.choose(campaign, max(affordable, key=worths.__getitem__))


def _chance_against(percent: int) -> int:
    """A curve fitted to battles. The chances that the window shows are measured with this steward, so it reads none."""
    return round(100 / (1 + (percent / _EVEN_ODDS) ** _STEEPNESS))


def choose_contract(campaign: Campaign, steward: Steward = "sensible") -> Contract:
    """The one that is worth most, at the chance that the enemy's strength leaves."""
    hope = _hope_worth(campaign)

    def worth(contract: Contract) -> int:
        threat = threat_of(campaign, contract, best_team(campaign, contract))
        chance, lapsing = _chance_against(threat.percent), schemes.lapsing(campaign, contract)
        won = contract.pay + contract.parts * _PART + contract.hope * hope + bool(contract.loot) * _ITEM
        won += _PERSON * (bool(contract.recruit) + 2 * len(run.captives_in(campaign, contract)))
        won += bool(contract.stake) * _MOVE
        won += contract.showdown * len(campaign.company.factions[contract.faction].moves) * _MOVE // 2
        lost = _BLOOD + hope_at_risk(campaign, contract) * hope
        sure = len(lapsing) * _MOVE + schemes.hope_cost(campaign, lapsing) * hope + threat.percent
        sure += _BLOOD * (contract.side_job and not run.captives_in(campaign, contract))
        return (chance * won - (100 - chance) * lost) // 100 - sure

    offers = campaign.company.offers
    return max(offers, key=lambda contract: contract.pay) if steward == "greedy" else max(offers, key=worth)


def _worth_resting(campaign: Campaign, contract: Contract) -> bool:
    """If it would make the team much stronger, and leave the colony some hope."""
    company = campaign.company
    if company.hope <= schemes.hope_cost(campaign, [run.rest_stake(campaign)]) + (not at_showdown(campaign)):
        return False
    later = contract.model_copy(update={"days": contract.days + campaign.tables.wounds.rest_days})

    def strength(plan: Contract) -> int:
        hurt = wounds.wounds_after(campaign, wounds.travel_days(campaign, plan))
        return sum(strength_of(campaign, person, hurt[person.id]) for person in best_team(campaign, plan))

    gain = _REST_GAIN // 2 if contract.showdown else _REST_GAIN
    return 100 * strength(later) > (100 + gain) * strength(contract)


def _spend(campaign: Campaign) -> None:
    """On hope if it is low, then on people, gear, and projects."""
    company, upgrades = campaign.company, campaign.tables.upgrades
    for vehicle in list(company.vehicles):
        market.sell_vehicle(campaign, vehicle)
    for name in upgrades:
        if upgrades[name].gives.hope and company.hope < _LOW_HOPE and not projects.project_refusal(campaign, name):
            projects.build(campaign, name)
    for recruit in sorted(company.recruits, key=lambda person: -strength_of(campaign, person)):
        if len(company.roster) < campaign.act.showdown_size + _SPARE_PEOPLE:
            with suppress(Refused):
                market.hire(campaign, recruit)
    for name in (name for name in upgrades if upgrades[name].parts):
        with suppress(Refused):
            projects.build(campaign, name)
    for person in sorted(company.roster, key=lambda person: -person.experience):
        outfit(campaign, person)
    for item in list(company.stores):
        if item not in campaign.catalogue.explosives:
            market.sell(campaign, item)
    for name in (name for name in upgrades if not upgrades[name].parts and not upgrades[name].gives.hope):
        price = projects.project_price(campaign, name)
        if price is not None and company.credits >= price + campaign.tables.company.standard_price:
            with suppress(Refused):
                projects.build(campaign, name)
