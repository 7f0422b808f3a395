"""A person's sheet: portrait, health, experience, traits, scores, gear and deeds."""

from bisect import bisect_right

from pygame import Rect

from game.campaign.company import growth, people, wounds
from game.campaign.state import Campaign, Person
from game.content.campaign.fields import ABILITIES
from game.language import tr, trn
from game.ui import theme
from game.ui.campaign.widgets import draw_face, draw_heading, draw_note, draw_pips
from game.ui.campaign.words.labels import dotted, score_name
from game.ui.campaign.words.people import away_text, deed_text, hurt_text, qualities, recovery_text, role_text
from game.ui.menus.config import MENU_CONFIG
from game.ui.menus.page import section
from game.ui.menus.squads.gear_stats import stat_summary
from game.ui.menus.squads.squad_list import item_list_text
from game.ui.widgets.canvas import SMALL, TITLE, Canvas
from game.ui.widgets.layout import columns, cut_left, cut_right, cut_top
from game.ui.widgets.lists import SCROLL_BAR, scroll_view, text_view


def draw_sheet(canvas: Canvas, body: Rect, campaign: Campaign, person: Person, dead: bool = False) -> None:
    side = cut_right(body, body.width * 36 // 100)
    trooper, room = people.fielded(campaign, person), section(canvas, body)
    head = cut_top(room, 132 if room.height > 480 else 104, 12)
    draw_face(canvas, cut_left(head, head.height, 14), campaign.catalogue, trooper, dead)
    _draw_head(canvas, head, campaign, person, dead)
    abilities, skills = columns(cut_top(room, 22 + 22 * len(ABILITIES), 10), 1, 1, gap=24)
    _draw_abilities(canvas, abilities, campaign, person)
    _draw_skills(canvas, skills, campaign, person)
    canvas.caption(tr("Talents, perks and scars"), cut_top(room, 18, 2).topleft, room.width)
    text_view(canvas, room, "qualities", "\n".join(qualities(campaign, person)), 14)
    if not dead:
        gear = item_list_text(trooper.gear, campaign.catalogue) or tr("Bare hands.")
        height = min(side.height // 3, canvas.height_of(gear, side.width - 24 - SCROLL_BAR, 14))
        text_view(canvas, section(canvas, cut_top(side, height + 48), tr("Gear")), "gear", gear, 14)
    deeds = "\n".join(deed_text(campaign, deed) for deed in reversed(person.deeds)) or tr("None with this company.")
    caption = dotted(
        [trn("{count} battle", "{count} battles", person.battles), tr("Felled {count}", count=person.felled)]
    )
    text_view(canvas, section(canvas, side, caption), "deeds", deeds, 14)


def experience_share(campaign: Campaign, person: Person) -> tuple[float, str]:
    """How far it is to the next level, as a share and in words."""
    levels = (0, *campaign.tables.experience.levels)
    reached = bisect_right(levels, person.experience)
    if growth.unspent_levels(campaign, person):
        return 1, tr("Ready to train")
    if reached == len(levels):
        return 1, tr("{amount} experience", amount=person.experience)
    start, end = levels[reached - 1 : reached + 1]
    return (person.experience - start) / (end - start), tr(
        "{amount} of {needed} experience", amount=person.experience, needed=end
    )


def _draw_head(canvas: Canvas, room: Rect, campaign: Campaign, person: Person, dead: bool) -> None:
    species = people.species_of(campaign, person)
    draw_heading(canvas, cut_top(room, 34, 0), person.shown_name, size=TITLE)
    row = cut_top(room, 20, 6)
    draw_note(canvas, row, dotted([tr(species.title), role_text(campaign, person)]))
    canvas.tip(row, stat_summary(species, campaign.rules))
    if dead:
        canvas.paragraph(" ".join(deed_text(campaign, deed) for deed in person.deeds[-1:]), room, 14, theme.GOLD)
        return
    health = 1 - person.wounds / 100
    _draw_meter(canvas, cut_top(room, 20, 2), health, _health_text(campaign, person), theme.health_colour(health))
    _draw_meter(canvas, cut_top(room, 20), *experience_share(campaign, person), theme.ACCENT)


def _health_text(campaign: Campaign, person: Person) -> str:
    tank = tr("Medtank") if person in wounds.in_medtank(campaign) else ""
    hurt = dotted([hurt_text(person.wounds), recovery_text(campaign, person), tank])
    return away_text(person) if person.away else hurt or tr("Unhurt")


def _draw_meter(canvas: Canvas, row: Rect, share: float, words: str, colour: theme.Colour) -> None:
    track = cut_left(row, max(60, min(180, row.width - 180)), 10)
    theme.bar(canvas.surface, canvas.pixels(track.inflate(0, 8 - track.height)), share, colour)
    draw_note(canvas, row, words, theme.TEXT)


def _draw_abilities(canvas: Canvas, room: Rect, campaign: Campaign, person: Person) -> None:
    trooper = people.fielded(campaign, person)
    canvas.caption(tr("Abilities"), cut_top(room, 18, 4).topleft)
    for ability in ABILITIES:
        row, score = cut_top(room, 22, 0), getattr(trooper, ability)
        canvas.tip(row, tr(MENU_CONFIG.abilities[ability]))
        draw_note(canvas, cut_left(row, max(76, row.width * 2 // 5), 0), score_name(ability), theme.TEXT)
        canvas.text(str(score), cut_right(row, 26, 4).midright, SMALL, bold=True, anchor="midright")
        theme.bar(canvas.surface, canvas.pixels(row.inflate(0, -16)), score / people.MAX_SCORE, theme.MUTED)


def _draw_skills(canvas: Canvas, room: Rect, campaign: Campaign, person: Person) -> None:
    skills = sorted(people.fielded(campaign, person).skills.items(), key=lambda pair: -pair[1])
    canvas.caption(tr("Skills"), cut_top(room, 18, 4).topleft)
    for index, row in scroll_view(canvas, room, "skills", [22] * len(skills), about=person.id):
        skill, level = skills[index]
        draw_note(canvas, cut_left(row, max(92, row.width // 2), 0), score_name(skill), theme.TEXT)
        canvas.text(str(level), cut_right(row, 16, 4).midright, SMALL, bold=True, anchor="midright")
        draw_pips(canvas, row.inflate(0, -15), level, people.MAX_LEVEL, theme.GOLD)
