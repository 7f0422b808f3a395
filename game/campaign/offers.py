"""Offers: the contracts from which the company chooses its next battle."""

from game.campaign.market import hiring_price
from game.campaign.state import Campaign, Contract
from game.campaign.wounds import fit_for
from game.content.campaign.schema import Grade
from game.content.maps.generator.seeded_random import SeededRandom

_MAX_SEED = 999_999


def in_trouble(campaign: Campaign) -> bool:
    """Too few are fit, or it has lost and cannot pay for a recruit. One small job is never followed by another."""
    company, numbers = campaign.company, campaign.tables.offers
    if not company.history or company.history[-1].contract.type == numbers.small_job:
        return False
    poor = all(hiring_price(campaign, recruit) > company.credits for recruit in company.recruits)
    return len(fit_for(campaign, None)) < numbers.trouble or (poor and not company.history[-1].won)


def new_offers(campaign: Campaign) -> list[Contract]:
    company, numbers, act = campaign.company, campaign.tables.offers, campaign.act
    dice = campaign.dice("offers")
    at_finale = company.step >= act.contracts
    extras = []
    captors = dict.fromkeys(captive.captor for captive in company.captives)
    for captor in captors:
        extras.append(_contract(campaign, dice, numbers.rescue, captor, numbers.rescue_grade, min(act.sizes)))
        extras[-1].side_job = at_finale
    if in_trouble(campaign):
        job = _contract(campaign, dice, numbers.small_job, act.factions[0], numbers.small_grade, numbers.small_size)
        extras.append(job.model_copy(update={"side_job": True}))
    if at_finale:
        return [finale_of(campaign, dice), *extras]
    return [*_usual_offers(campaign, dice, numbers.most - max(len(captors), bool(extras))), *extras]


def _usual_offers(campaign: Campaign, dice: SeededRandom, count: int) -> list[Contract]:
    """Each has another goal, size and grade, and none the goal of the last battle while there are others."""
    company, tables, act = campaign.company, campaign.tables, campaign.act
    last = company.history[-1].contract.type if company.history else ""
    kinds = sorted(dice.shuffled(tables.contracts), key=lambda name: name == last)
    grades, sizes = dice.shuffled(tables.offers.grades.values()), dice.shuffled(act.sizes)
    offers: list[Contract] = []
    for name in kinds:
        kind = tables.contracts[name]
        # No leader is hunted before the company has met the faction.
        met = {debrief.contract.faction for debrief in company.history}
        factions = [f for f in act.factions if not kind.leader or (f in met and not company.factions[f].finished)]
        special = name in (tables.offers.small_job, tables.offers.rescue)
        if factions and not special and kind.first_act <= company.act + 1 and len(offers) < max(1, count):
            grade, size = grades[len(offers) % len(grades)], sizes[len(offers) % len(sizes)]
            offers.append(_contract(campaign, dice, name, dice.pick(factions), grade, size))
    return offers


def _contract(campaign: Campaign, dice: SeededRandom, name: str, faction: str, grade: Grade, size: int) -> Contract:
    tables, numbers = campaign.tables, campaign.tables.offers
    kind = tables.contracts[name]
    ground = dice.pick(kind.grounds)
    skies = [key for key, weather in tables.weather.items() for _ in range(weather.weight)]
    days, salvage = dice.pick(numbers.days), dice.pick(numbers.salvage)
    fee = campaign.act.pay * size * kind.pay * grade.pay // 100**2
    fee = max(fee // 2, fee + days * numbers.day_pay - salvage * numbers.salvage_cost)
    return Contract(
        title=f"{kind.title}: {dice.pick(tables.grounds[ground].places)}",
        type=name,
        ground=ground,
        weather=dice.pick(skies) if tables.grounds[ground].outdoors else "",
        faction=faction,
        size=size,
        grade=grade,
        pay=round(fee * campaign.settings.pay // 100, -1),
        salvage=salvage,
        days=days,
        seed=dice.between(0, _MAX_SEED),
    )


def finale_of(campaign: Campaign, dice: SeededRandom) -> Contract:
    finale = campaign.act.finale
    return Contract(
        title=finale.title,
        faction=finale.faction,
        size=finale.size,
        grade=Grade(strength=finale.strength, pay=100),
        pay=finale.pay * campaign.settings.pay // 100,
        salvage=max(campaign.tables.offers.salvage),
        days=finale.days,
        seed=dice.between(0, _MAX_SEED),
    )


def description_of(campaign: Campaign, contract: Contract) -> str:
    return (campaign.tables.contracts[contract.type] if contract.type else campaign.act.finale).description


def hope_at_stake(campaign: Campaign, contract: Contract) -> tuple[int, int]:
    """What a victory gains, and what a defeat costs."""
    numbers = campaign.tables.offers
    if not contract.type:
        return numbers.hope_won_finale, numbers.hope_lost_finale
    return 0, 0 if contract.side_job else numbers.hope_lost
