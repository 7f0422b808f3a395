"""Events: the choice that comes between two battles."""

from collections.abc import Iterator

from game.campaign.enemy.schemes import scheming
from game.campaign.state import Campaign, Page, Refused
from game.campaign.story.casting import Cast, casts
from game.campaign.story.effects import affordable, apply_effects, meaningful
from game.content.campaign.events import Choice, Event
from game.language import tr


def is_open(campaign: Campaign, choice: Choice, faction: str) -> bool:
    return affordable(campaign, choice, faction) and affordable(campaign, choice.failure, faction)


def draw_event(campaign: Campaign) -> None:
    """None comes twice, and each leaves the company at least two choices that it can afford."""
    company, dice, numbers = campaign.company, campaign.dice("event"), campaign.tables.casting
    seen = {page.key for page in company.story if page.kind == "event"}
    pages = []
    for key, event in campaign.tables.events.items():
        if key not in seen and (found := list(_stagings(campaign, event))):
            faction, cast = dice.pick(found)
            page = Page(kind="event", day=company.day, key=key, faction=faction, battle=len(company.history))
            page.people = [person.id for person in cast]
            pages += [page] * (numbers.timely if event.follows else numbers.weights.get(event.who, numbers.timely))
    if pages:
        company.story.append(dice.pick(pages))


def _stagings(campaign: Campaign, event: Event) -> Iterator[tuple[str, Cast]]:
    company, gap = campaign.company, campaign.tables.casting.sequel_gap
    if event.first_act > company.act + 1 or event.after == ("defeat" if company.history[-1].won else "victory"):
        return
    earlier = [page for page in company.story if page.kind == "event" and (page.key, page.choice) == event.follows]
    if event.follows and not any(page.battle + gap <= len(company.history) for page in earlier):
        return
    choices = event.choices.values()
    results = [result for choice in choices for result in (choice, choice.failure)]
    # Wounds and absence would cost nothing to someone who is in the sick bay already.
    strenuous = event.who not in ("fell", "wounded") and any(result.wounds or result.away for result in results)
    for cast in casts(campaign, event):
        if earlier and cast[0].id not in earlier[0].people[:1]:
            continue
        if strenuous and cast[0].wounds >= campaign.tables.wounds.unfit:
            continue
        factions = [cast[-1].captor] if cast[-1].captor else scheming(campaign)
        for faction in [name for name in factions if event.faction in ("", name)][:1]:
            enough = sum(is_open(campaign, choice, faction) for choice in choices) >= 2
            if enough and all(meaningful(campaign, result, faction, cast) for result in results):
                yield faction, cast


def choose(campaign: Campaign, key: str) -> None:
    """Answers the event that waits. A chance falls as the campaign's seed has it, so loading changes nothing."""
    company, page = campaign.company, campaign.company.event
    choice = campaign.tables.events[page.key].choices.get(key) if page else None
    if page is None or choice is None or not is_open(campaign, choice, page.faction):
        raise Refused(tr("The company cannot do that."))
    page.choice, page.failed = key, not campaign.dice(f"chance {key}").percent(choice.chance)
    people = [company.person(id) for id in page.people]
    apply_effects(campaign, choice.failure if page.failed else choice, page.faction, people)
