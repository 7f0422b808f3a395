"""The words for the story: each page as it happened, and what became of each person."""

from game.campaign.state import Campaign, Debrief, Page, Person, Stake
from game.campaign.story.casting import epilogues
from game.language import listed, mark, tr, trn
from game.ui.campaign.words.contracts import consequences, move_story, outcome_story
from game.ui.campaign.words.events import event_text, outcome_text
from game.ui.campaign.words.labels import act_title, contract_title, faction_name, leader_name, paragraphs
from game.ui.campaign.words.people import battle_title


def page_words(campaign: Campaign, page: Page) -> tuple[str, str]:
    """Its title, which may be empty, and its text."""
    tables = campaign.tables
    match page.kind:
        case "founding":
            return tr(tables.story.title), tr(tables.companies[page.key].story)
        case "act":
            looming = tr(tables.factions[page.faction].looming) if page.faction else ""
            return act_title(campaign, page.key), paragraphs([tr(tables.acts[page.key].description), looming])
        case "battle":
            return "", _battle_text(campaign, campaign.company.history[page.battle])
        case "move":
            return "", move_story(campaign, Stake(faction=page.faction, move=page.key))
        case "event":
            told = event_text(campaign, page, tables.events[page.key].description)
            return "", paragraphs([told, outcome_text(campaign, page) if page.choice else ""])
        case "ending":
            return tr(tables.story.title), _ending_text(campaign, page.faction)
    return tr(page.title), tr(page.text)


def _battle_text(campaign: Campaign, debrief: Debrief) -> str:
    if debrief.won:
        sentence = mark("Day {day}. A victory over {faction} in {battle}.")
    elif debrief.conceded:
        sentence = mark("Day {day}. The field was given up to {faction} in {battle}.")
    else:
        sentence = mark("Day {day}. A defeat by {faction} in {battle}.")
    contract = debrief.contract
    facts = {"faction": faction_name(campaign, contract.faction), "battle": contract_title(campaign, contract)}
    lines = [tr(sentence, day=debrief.day, **facts), outcome_story(campaign, debrief), *consequences(campaign, debrief)]
    names = {
        condition: [
            campaign.company.person(each.id).shown_name for each in debrief.people if each.condition == condition
        ]
        for condition in ("dead", "captured", "freed")
    }
    if dead := names["dead"]:
        lines.append(trn("{names} was killed.", "{names} were killed.", len(dead), names=listed(dead)))
    if taken := names["captured"]:
        lines.append(trn("{names} was captured.", "{names} were captured.", len(taken), names=listed(taken)))
    if freed := names["freed"]:
        lines.append(trn("{names} was freed.", "{names} were freed.", len(freed), names=listed(freed)))
    return " ".join(filter(None, lines))


def _ending_text(campaign: Campaign, last: str) -> str:
    tables, company = campaign.tables, campaign.company
    if company.ending != "won":
        lost = company.ending == "lost"
        return paragraphs(
            map(tr, [tables.factions[last].triumph, tables.story.lost] if lost else [tables.story.abandoned])
        )
    loose = [tr(faction.unchecked) for name, faction in tables.factions.items() if not company.factions[name].broken]
    if fled := [
        leader_name(campaign, name) for name, state in company.factions.items() if state.escapes and not state.finished
    ]:
        loose.append(trn("{names} was never caught.", "{names} were never caught.", len(fled), names=listed(fled)))
    return paragraphs([tr(tables.factions[last].downfall), " ".join(loose), tr(tables.story.won)])


def fates(campaign: Campaign) -> list[tuple[Person, str]]:
    """What became of everyone who served: the living, the dead, the captives, and those who left."""
    company, told = campaign.company, epilogues(campaign)
    found = []
    for person in company.roster:
        key, cast = told.get(person.id, ("", ()))
        text = campaign.tables.epilogues[key].text if key else mark("{name} is still with the company.")
        if not cast or cast[0] is person:
            found.append((person, tr(text, name=person.shown_name, other=cast[-1].shown_name if cast else "")))
    found += [(person, _death_text(campaign, person)) for person in company.dead]
    held = mark("{name} walked out of an unguarded cell, a week after the end.")
    held = held if company.ending == "won" else mark("{name} was still a prisoner when the ship left.")
    found += [(person, tr(held, name=person.shown_name)) for person in company.captives]
    return found + [
        (person, tr("{name} had left before the end.", name=person.shown_name)) for person in company.departed
    ]


def _death_text(campaign: Campaign, person: Person) -> str:
    died = next((deed for deed in person.deeds if deed.kind == "died"), None)
    if died is None:
        return tr("{name} was taken prisoner, and never came home.", name=person.shown_name)
    facts = {"name": person.shown_name, "battle": battle_title(campaign, died), "day": died.day}
    if saved := [campaign.company.person(deed.other).shown_name for deed in person.deeds if deed.kind == "saved"]:
        return tr("{name} died on day {day}, in {battle}, having once saved {other}.", other=saved[-1], **facts)
    return trn(
        "{name} died on day {day}, in {battle}, after {count} battle.",
        "{name} died on day {day}, in {battle}, after {count} battles.",
        person.battles,
        **facts,
    )
