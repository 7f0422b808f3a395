"""The words for people: their roles, conditions, abilities and deeds."""

from game.campaign.company import bonds, people, wounds
from game.campaign.state import Campaign, Condition, Deed, DeedKind, Person
from game.content.campaign.schema import Modifier
from game.language import listed, mark, tr, trn
from game.ui import theme
from game.ui.campaign.words.labels import contract_title, dotted, leader_name
from game.ui.menus.squads.squad_list import item_list_text

CONDITIONS: dict[Condition, tuple[str, theme.Colour]] = {
    "well": (mark("Unhurt"), theme.GOOD),
    "wounded": (mark("Wounded"), theme.GOLD),
    "cut-off": (mark("Cut off, and got home"), theme.GOLD),
    "fell": (mark("Fell, and lives"), theme.BAD),
    "carried": (mark("Carried out"), theme.BAD),
    "captured": (mark("Captured"), theme.BAD),
    "dead": (mark("Killed"), theme.BAD),
    "freed": (mark("Freed"), theme.GOOD),
}
_DEEDS: dict[DeedKind, str] = {
    "joined": mark("Day {day}. Joined the company."),
    "fought": mark("Day {day}. Fought in {battle}."),
    "fell": mark("Day {day}. Fell in {battle}, and lived."),
    "carried": mark("Day {day}. Was carried out of {battle}."),
    "captured": mark("Day {day}. Was captured in {battle}."),
    "freed": mark("Day {day}. Came home from captivity."),
    "died": mark("Day {day}. Died in {battle}."),
    "missing": mark("Day {day}. Was never brought home."),
    "leader": mark("Day {day}. Helped to finish {subject}."),
    "perk": mark("Day {day}. Learnt {subject}."),
    "scar": mark("Day {day}. Was marked for life: {subject}."),
    "bond": mark("Day {day}. Formed a bond with {other}."),
    "saved": mark("Day {day}. Saved the life of {other}."),
    "left": mark("Day {day}. Left the company."),
}


def lesson_title(campaign: Campaign, name: str) -> str:
    """Of a perk or a talent."""
    perk = campaign.tables.perks.get(name)
    return tr(perk.title if perk else campaign.catalogue.title(name))


def battle_title(campaign: Campaign, deed: Deed) -> str:
    history = campaign.company.history
    return tr("a battle") if deed.battle is None else contract_title(campaign, history[deed.battle].contract)


def deed_text(campaign: Campaign, deed: Deed) -> str:
    tables, battle = campaign.tables, battle_title(campaign, deed)
    if deed.felled:
        return trn(
            "Day {day}. Felled {count} enemy in {battle}.",
            "Day {day}. Felled {count} enemies in {battle}.",
            deed.felled,
            day=deed.day,
            battle=battle,
        )
    if deed.kind == "leader" and deed.subject in tables.factions:
        subject = leader_name(campaign, deed.subject)
    elif deed.kind == "scar" and deed.subject in tables.scars:
        subject = tr(tables.scars[deed.subject].title)
    else:
        subject = lesson_title(campaign, deed.subject)
    other = campaign.company.person(deed.other).shown_name if deed.other else ""
    return tr(_DEEDS[deed.kind], day=deed.day, battle=battle, subject=subject, other=other)


def role_text(campaign: Campaign, person: Person) -> str:
    return tr("{role}, level {level}", role=tr(campaign.tables.roles[person.role].title), level=person.level)


def hurt_text(hurt: int) -> str:
    return tr("{percent}% hurt", percent=hurt) if hurt else ""


def away_text(person: Person) -> str:
    return trn("Away for {count} battle", "Away for {count} battles", person.away)


def state_text(campaign: Campaign, person: Person) -> str:
    """Short enough for a list."""
    if person.away:
        return tr("Away")
    unfit = person.wounds >= campaign.tables.wounds.unfit
    return recovery_text(campaign, person) if unfit else hurt_text(person.wounds)


def recovery_text(campaign: Campaign, person: Person) -> str:
    """How long until it can fight or, if it can, until its wounds are gone."""
    if days := wounds.days_to_mend(campaign, person, campaign.tables.wounds.unfit):
        return trn("Fit in {count} day", "Fit in {count} days", days)
    days = wounds.days_to_mend(campaign, person)
    return trn("Healed in {count} day", "Healed in {count} days", days) if days else ""


def modifier_text(modifier: Modifier) -> str:
    return tr("{title}: {description}", title=tr(modifier.title), description=tr(modifier.description))


def talents_text(campaign: Campaign, person: Person) -> str:
    return listed(lesson_title(campaign, name) for name in person.trooper.talents)


def qualities(campaign: Campaign, person: Person) -> list[str]:
    """A line for each talent, the trait, each perk and scar, and the bond."""
    talents = (campaign.catalogue.talents[name] for name in person.trooper.talents)
    lines = [tr("{title}: {description}", title=tr(t.title), description=tr(t.description)) for t in talents]
    lines += map(modifier_text, people.own_modifiers(campaign, person))
    if partner := bonds.partner_of(campaign, person):
        effect = tr(campaign.tables.bond.description)
        lines.append(tr("Bond with {other}: {description}", other=partner.shown_name, description=effect))
    return lines


def person_tip(campaign: Campaign, person: Person) -> str:
    catalogue, partner = campaign.catalogue, bonds.partner_of(campaign, person)
    lines = (
        dotted([person.shown_name, tr(catalogue.title(person.trooper.species)), role_text(campaign, person)]),
        talents_text(campaign, person),
        listed(tr(modifier.title) for modifier in people.own_modifiers(campaign, person)),
        tr("Bond with {other}", other=partner.shown_name) if partner else "",
        item_list_text(person.trooper.gear, catalogue),
    )
    return "\n".join(filter(None, lines))


def captive_text(campaign: Campaign, person: Person) -> str:
    days = wounds.days_left(campaign, person)
    return trn(
        "They hold {name}. A rescue must set out within {count} day.",
        "They hold {name}. A rescue must set out within {count} days.",
        days,
        name=person.shown_name,
    )
