"""The words for a campaign's facts: deeds, conditions and terms."""

from game.campaign import offers, people, wounds
from game.campaign.state import Campaign, Condition, Contract, Debrief, Deed, DeedKind, Ending, Person
from game.ui import theme
from game.ui.menus.config import RULEBOOK_TITLES

DOT = "  ·  "
ENDINGS: dict[Ending, str] = {"won": "Won", "lost": "Lost in the last battle", "abandoned": "Hope ran out"}
CONDITIONS: dict[Condition, tuple[str, theme.Colour]] = {
    "well": ("Unhurt", theme.GOOD),
    "wounded": ("Wounded", theme.GOLD),
    "fell": ("Fell, and lives", theme.BAD),
    "carried": ("Carried out", theme.BAD),
    "captured": ("Captured", theme.BAD),
    "dead": ("Killed", theme.BAD),
    "freed": ("Freed", theme.GOOD),
}
_DEEDS: dict[DeedKind, str] = {
    "joined": "Joined the company",
    "fought": "Fought in {}",
    "fell": "Fell in {}, and lived",
    "carried": "Was carried out of {}",
    "captured": "Was captured in {}",
    "freed": "Was freed in {}",
    "died": "Died in {}",
    "missing": "Was never brought home",
    "leader": "Helped to finish {}",
    "perk": "Learnt {}",
}


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def deed_text(deed: Deed) -> str:
    extras = [f"felled {deed.felled}"] if deed.felled else []
    extras += [counted(deed.feats, "good deed")] if deed.feats else []
    return f"Day {deed.day}. {_DEEDS[deed.kind].format(deed.subject)}{''.join(f'; {e}' for e in extras)}."


def role_text(campaign: Campaign, person: Person) -> str:
    return f"{campaign.tables.roles[person.role].title}, level {person.level}"


def wounds_text(campaign: Campaign, hurt: int) -> str:
    return "Unfit" if hurt >= campaign.tables.wounds.unfit else f"{hurt}% hurt" if hurt else ""


def person_tip(campaign: Campaign, person: Person) -> str:
    traits = ", ".join(modifier.title for modifier in people.modifiers(campaign, person))
    gear = ", ".join(map(campaign.catalogue.title, person.trooper.gear)) or "No gear"
    return f"{person.name}, {campaign.catalogue.title(person.trooper.species)}: {traits}\n{gear}"


def contract_text(campaign: Campaign, contract: Contract) -> str:
    tables, company, words = campaign.tables, campaign.company, offers.description_of(campaign, contract)
    if contract.type == tables.offers.rescue:
        held = (person for person in company.captives if person.captor == contract.faction)
        return " ".join([words, *(captive_text(campaign, person) for person in held)])
    name = tables.contracts[contract.type].setback if contract.type else ""
    if name and name not in company.factions[contract.faction].setbacks:
        return f"{words} A victory leaves them {tables.setbacks[name].title.lower()}."
    return words


def captive_text(campaign: Campaign, person: Person) -> str:
    return f"They hold {person.name}, who has {counted(wounds.days_left(campaign, person), 'day')} left."


def ground_text(campaign: Campaign, contract: Contract) -> str:
    if not contract.type:
        return "The act's last battle"
    weather = campaign.tables.weather.get(contract.weather)
    return ", ".join([campaign.tables.grounds[contract.ground].title, *([weather.title.lower()] if weather else [])])


def terms_of(campaign: Campaign, contract: Contract) -> dict[str, tuple[str, str]]:
    """By label: the figure, and what it means."""
    advance = campaign.tables.offers.advance
    gain, loss = offers.hope_at_stake(campaign, contract)
    terms = {
        "Pay": (f"{contract.pay} cr", f"For a victory. A defeat pays {advance}% of it."),
        "Salvage": (
            counted(contract.salvage + campaign.bonus("salvage"), "item"),
            "The dearest of what the enemy leaves on a field that you hold.",
        ),
        "Travel": (
            counted(wounds.travel_days(campaign, contract), "day"),
            "Wounds mend on the way, and the enemy grows with the calendar.",
        ),
    }
    if not contract.type and campaign.last_act:
        return terms | {"At stake": ("Everything", "This battle decides the campaign.")}
    stake = f"+{gain} or −{loss} hope" if gain else f"−{loss} hope" if loss else "No hope"
    return terms | {"At stake": (stake, "A defeat costs the colony hope. When none is left, the campaign is lost.")}


def setup_text(campaign: Campaign) -> str:
    ironman = ["Ironman"] if campaign.ironman else []
    return DOT.join([f"{RULEBOOK_TITLES[campaign.rules]} rulebook", campaign.settings.title, *ironman])


def progress_text(campaign: Campaign) -> str:
    company = campaign.company
    if company.ending:
        return f"{ENDINGS[company.ending]}, day {company.day}"
    return f"Act {company.act + 1}, day {company.day}{', in battle' if company.battle else ''}"


def record_text(campaign: Campaign) -> str:
    history, dead = campaign.company.history, campaign.company.dead
    return f"{sum(each.won for each in history)} of {counted(len(history), 'battle')} won{DOT}{len(dead)} dead"


def consequences(campaign: Campaign, debrief: Debrief) -> list[str]:
    """All that came of a battle, beside its pay, salvage and casualties."""
    tables, lines = campaign.tables, []
    last = campaign.company.ending and debrief is campaign.company.history[-1]
    escape = "got away" if last else "got away, and will return stronger"
    for name, fate in debrief.leaders.items():
        ending = "is finished for good" if fate == "finished" else escape
        lines.append(f"{tables.factions[name].leader.title} {ending}.")
    if debrief.setback:
        setback = tables.setbacks[debrief.setback]
        lines.append(
            f"{tables.factions[debrief.contract.faction].title}: {setback.title.lower()}. {setback.description}"
        )
    if debrief.vehicle_lost:
        lines.append(f"Lost: {campaign.catalogue.title(debrief.vehicle_lost)}.")
    lines += [f"{result.name} is held prisoner." for result in debrief.people if result.condition == "captured"]
    lines += [f"Time has run out for {name}, who will not come home." for name in debrief.missing]
    return lines + [f"{name} has volunteered." for name in debrief.volunteers]
