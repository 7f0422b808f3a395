"""The words for an event: its text, and the stakes of each choice, which come from the choice's own figures."""

from collections.abc import Iterator

from game.campaign.state import Campaign, Page, Stake
from game.campaign.story import effects
from game.content.campaign.events import Effects
from game.language import tr, trn
from game.ui.campaign.words.contracts import gain_text, gain_title, hope_text
from game.ui.campaign.words.labels import faction_name, parts_text, signed
from game.ui.campaign.words.people import modifier_text
from game.ui.menus.squads.squad_list import item_list_text

Line = tuple[str, bool | None]
"""An effect in words, and whether it is welcome, if that is known."""


def event_text(campaign: Campaign, page: Page, text: str) -> str:
    """One of the event's texts, with its places filled as they were at the time."""
    company, faction = campaign.company, campaign.tables.factions[page.faction]
    before = company.history[: page.battle]
    finished = any(debrief.leaders.get(page.faction) == "finished" for debrief in before)
    return tr(
        text,
        name=company.person(page.people[0]).shown_name,
        other=company.person(page.people[-1]).shown_name,
        place=tr(before[-1].contract.place) if before else "",
        leader=tr((faction.deputy if finished else faction.leader).title),
    )


def outcome_text(campaign: Campaign, page: Page) -> str:
    choice = campaign.tables.events[page.key].choices[page.choice]
    return event_text(campaign, page, (choice.failure if page.failed else choice).text)


def stakes(campaign: Campaign, page: Page, key: str) -> tuple[list[Line], list[Line]]:
    """What this choice would do now: if it works, and if it fails."""
    choice = campaign.tables.events[page.key].choices[key]
    won, lost = (
        [*_to_the_company(campaign, page, r), *_to_the_person(campaign, page, r)] for r in (choice, choice.failure)
    )
    if choice.later:
        won.append((event_text(campaign, page, choice.later), None))
    return won, lost


def _to_the_company(campaign: Campaign, page: Page, result: Effects) -> Iterator[Line]:
    if result.credits:
        yield tr("{amount} cr", amount=signed(result.credits)), result.credits > 0
    if hope := effects.hope_change(campaign, result, page.faction):
        yield hope_text(hope), hope > 0
    if result.parts:
        yield parts_text(campaign, page.faction, result.parts), result.parts > 0
    if stake := effects.stake_of(campaign, result, page.faction):
        yield (gain_text(campaign, stake), False) if result.scheme > 0 else (_loss_text(campaign, stake), True)
    if result.gear:
        yield item_list_text(result.gear, campaign.catalogue), True
    if result.recruit:
        yield tr("Recruit: {role}", role=tr(campaign.tables.roles[result.recruit].title)), True
    if result.drill:
        yield tr("Everyone gains {amount} experience", amount=result.drill), True
    if result.mend:
        yield tr("All wounds mend by {percent}%", percent=result.mend), True


def _loss_text(campaign: Campaign, stake: Stake) -> str:
    return tr(
        "{faction} loses “{gain}”", faction=faction_name(campaign, stake.faction), gain=gain_title(campaign, stake)
    )


def _to_the_person(campaign: Campaign, page: Page, result: Effects) -> Iterator[Line]:
    tables, person = campaign.tables, campaign.company.person(page.people[0])
    name, other = person.shown_name, campaign.company.person(page.people[-1]).shown_name
    if result.frees:
        yield tr("{name} comes home", name=other), True
    if result.experience:
        yield tr("{name} gains {amount} experience", name=name, amount=result.experience), True
    if result.perk:
        yield tr("{name} gains a perk. {perk}", name=name, perk=modifier_text(tables.perks[result.perk])), True
    if result.cure and person.scars:
        yield tr("{name} is rid of a scar. {scar}", name=name, scar=modifier_text(tables.scars[person.scars[-1]])), True
    if result.bond:
        yield tr("{name} and {other} form a bond", name=name, other=other), True
    if result.wounds:
        yield tr("{name} takes {percent}% wounds", name=name, percent=result.wounds), False
    if result.scar:
        yield tr("{name} is left with a scar. {scar}", name=name, scar=modifier_text(tables.scars[result.scar])), False
    if result.away:
        yield trn("{name} misses {count} battle", "{name} misses {count} battles", result.away, name=name), False
    if result.leaves:
        yield tr("{name} leaves for good", name=name), False
