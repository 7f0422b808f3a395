"""Widgets that the campaign's screens share: portraits, meters, figures and the roster list."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.campaign.company import growth
from game.campaign.enemy.threat import THREATS, Threat
from game.campaign.state import Campaign, Person
from game.content.schema.catalogue import Catalogue, Trooper
from game.language import listed, tr
from game.ui import theme
from game.ui.board.sprites.portraits import face
from game.ui.board.sprites.roles import kind_look
from game.ui.campaign.config import CAMPAIGN_CONFIG
from game.ui.campaign.session import Session
from game.ui.campaign.words.labels import credits_text, faction_name
from game.ui.campaign.words.people import role_text, state_text
from game.ui.widgets.canvas import BODY, HEADING, SMALL, Canvas
from game.ui.widgets.controls import Callback, Control
from game.ui.widgets.layout import columns, cut_left, cut_right, cut_top
from game.ui.widgets.lists import ListItem, list_box

_EMPTY_PIP = theme.mix(theme.LINE, theme.FAINT, 0.4)
_THREAT_COLOURS = tuple(map(theme.colour_of, CAMPAIGN_CONFIG.threat_colours))


@lru_cache(maxsize=64)
def _grey_face(look: str, seed: str, size: int, side: int, kind: str) -> Surface:
    return pygame.transform.grayscale(face(look, seed, size, side, kind))


def draw_face(
    canvas: Canvas, rect: Rect, catalogue: Catalogue, trooper: Trooper, grey: bool = False, side: int = 0
) -> None:
    look, size = catalogue.species[trooper.species].look, max(2, canvas.px(min(rect.size)))
    seed, kind = trooper.portrait or trooper.name, kind_look(trooper.kind, catalogue)
    picture = _grey_face(look, seed, size, side, kind) if grey else face(look, seed, size, side, kind)
    canvas.picture(picture, rect)


def draw_person(canvas: Canvas, rect: Rect, campaign: Campaign, person: Person) -> None:
    """The portrait, with a mark if there is a level to spend."""
    draw_face(canvas, rect, campaign.catalogue, person.trooper)
    if growth.unspent_levels(campaign, person):
        badge = Rect(0, 0, 13, 13).move_to(topright=(rect.right + 2, rect.top - 1))
        canvas.box(badge, theme.GOLD, theme.INK, 7)
        corners = [canvas.pixel((badge.left + x, badge.top + y)) for x, y in ((3, 8.5), (6.5, 3), (10, 8.5))]
        pygame.draw.polygon(canvas.surface, theme.INK, corners)


def draw_line_up(
    canvas: Canvas, room: Rect, campaign: Campaign, living: Sequence[Person], dead: Sequence[Person]
) -> None:
    everyone = [*((person, False) for person in living), *((person, True) for person in dead)]
    step = min(room.height + 6, (room.width - room.height) / max(1, len(everyone) - 1))
    for index, (person, grey) in enumerate(everyone):
        place = Rect(room.left + index * step, room.top, room.height, room.height)
        draw_face(canvas, place, campaign.catalogue, person.trooper, grey)
        canvas.tip(place, person.shown_name)


def threat_colour(step: int) -> theme.Colour:
    return _THREAT_COLOURS[step - 1]


def draw_pips(canvas: Canvas, rect: Rect, filled: int, count: int, colour: theme.Colour, radius: int = 2) -> None:
    for index, pip in enumerate(columns(rect, *[1] * count, gap=3)):
        pip.width = (rect.width - 3 * (count - 1)) // count
        canvas.box(pip, colour if index < filled else _EMPTY_PIP, radius=radius)


def draw_threat(canvas: Canvas, rect: Rect, step: int, size: int = SMALL) -> None:
    """Its name at the left, and a meter in the rest."""
    colour, width = threat_colour(step), max(canvas.width_of(tr(name), size, True) for name in THREATS)
    canvas.text(tr(THREATS[step - 1]), rect.midleft, size, colour, bold=True, anchor="midleft")
    meter = Rect(0, 0, rect.width - width - 8, size // 2 + 1).move_to(midright=rect.midright)
    draw_pips(canvas, meter, step, len(THREATS), colour)


def draw_figures(canvas: Canvas, row: Rect, figures: Mapping[str, tuple[str, str]]) -> None:
    """A row of tiles. By label: the figure and its tooltip."""
    shares = [max(canvas.width_of(words, BODY, True), 8 * len(label)) + 16 for label, (words, _) in figures.items()]
    for (label, (words, tip)), tile in zip(figures.items(), columns(row, *shares, gap=6), strict=True):
        canvas.box(tile, theme.RAISED, radius=6)
        canvas.text(label.upper(), (tile.centerx, tile.centery - 2), 11, theme.MUTED, bold=True, anchor="midbottom")
        canvas.text(words, (tile.centerx, tile.centery - 3), BODY, bold=True, anchor="midtop", width=tile.width - 4)
        canvas.tip(tile, tip)


def draw_heading(canvas: Canvas, row: Rect, words: str, colour: theme.Colour = theme.TEXT, size: int = HEADING) -> None:
    canvas.text(words, row.midleft, size, colour, bold=True, anchor="midleft", width=row.width)


def draw_note(canvas: Canvas, row: Rect, words: str, colour: theme.Colour = theme.MUTED) -> None:
    canvas.text(words, row.midleft, SMALL, colour, anchor="midleft", width=row.width)


def card(
    canvas: Canvas, rect: Rect, label: str, press: Callback | None, selected: bool, tip: str = "", name: str = ""
) -> Control:
    """A button whose face the caller draws."""
    control = canvas.region(rect, label, press, tip, name)
    fill = theme.HOVER if press and canvas.hovered(control) else theme.RAISED if selected else theme.PANEL
    canvas.box(rect, fill, theme.ACCENT if selected else theme.LINE)
    canvas.focus_ring(control)
    return control


def roster_list(canvas: Canvas, room: Rect, session: Session) -> None:
    campaign, roster = session.campaign, session.company.roster
    rows = [ListItem(p.shown_name, role_text(campaign, p), state_text(campaign, p)) for p in roster]

    def emblem(index: int, place: Rect) -> None:
        draw_person(canvas, place, campaign, roster[index])

    chosen = roster.index(session.person)
    list_box(canvas, room, "roster", rows, chosen, lambda index: session.select(roster[index]), emblem=emblem)


def faction_colour(campaign: Campaign, faction: str) -> theme.Colour:
    colours = CAMPAIGN_CONFIG.faction_colours
    return theme.colour_of(colours[list(campaign.tables.factions).index(faction) % len(colours)])


def threat_tip(campaign: Campaign, threat: Threat) -> str:
    return tr(
        "The enemy has {percent}% of the team's strength, counting wounds and the goal. "
        "The elite bot wins about {chance}% of such battles.",
        percent=threat.percent,
        chance=campaign.tables.enemy.chances[threat.step - 1],
    )


def draw_purse(canvas: Canvas, bar: Rect, campaign: Campaign) -> None:
    """Hope, credits and parts. Cuts them off the right of the bar."""
    company, most = campaign.company, campaign.settings.hope
    hope = cut_right(bar, 100, 6)
    draw_pips(
        canvas, hope.inflate(0, 10 - hope.height), company.hope, most, theme.health_colour(company.hope / most), 3
    )
    label = canvas.text(tr("Hope"), bar.midright, SMALL, theme.MUTED, anchor="midright")
    tip = tr(
        "The colony's hope: {hope}. Defeats and schemes wear it down, and at none the campaign is lost.",
        hope=company.hope,
    )
    canvas.tip(hope.union(cut_right(bar, label.width, 16)), tip)
    purse = canvas.text(credits_text(company.credits), bar.midright, BODY, theme.GOLD, bold=True, anchor="midright")
    cut_right(bar, purse.width, 12)
    for name, faction in reversed(campaign.tables.factions.items()):
        if count := company.factions[name].parts:
            place = cut_right(bar, 34, 2)
            canvas.tip(
                place.copy(),
                tr("{parts}: {count}. Projects for the ship take them.", parts=tr(faction.parts), count=count),
            )
            canvas.box(cut_left(place, 10, 4).inflate(0, 10 - place.height), faction_colour(campaign, name), radius=2)
            canvas.text(str(count), place.midleft, BODY, bold=True, anchor="midleft")


def draw_scheme(canvas: Canvas, row: Rect, campaign: Campaign, name: str, coming: int = 0) -> None:
    """A faction's name, over a box for each move: those made, those `coming`, and a mark on those that cost hope."""
    faction, state, colour = (
        campaign.tables.factions[name],
        campaign.company.factions[name],
        faction_colour(campaign, name),
    )
    gains = listed(tr(faction.moves[move].title) for move in state.moves)
    tips = tr(faction.scheme), gains and tr("Gained: {gains}.", gains=gains), tr("A marked move costs the colony hope.")
    canvas.tip(row.copy(), "\n".join(filter(None, tips)))
    top, track = cut_top(row, 22, 2), cut_top(row, 16)
    if state.broken:
        cut_right(top, canvas.text(tr("Broken"), top.midright, SMALL, theme.GOOD, anchor="midright").width)
    draw_heading(canvas, top, faction_name(campaign, name), colour, BODY)
    for number, box in enumerate(columns(track, *[1] * len(faction.moves), gap=3) if faction.moves else (), 1):
        made, next_up = number <= len(state.moves), number <= len(state.moves) + coming
        fill = (theme.FAINT if state.broken else colour) if made else theme.mix(theme.PANEL, colour, 0.3 * next_up)
        canvas.box(box, fill, None if made else colour if next_up else theme.LINE, 3)
        if number in campaign.tables.enemy.hope_moves and not state.broken:
            canvas.box(Rect(0, 0, 8, 8).move_to(center=box.center), theme.INK if made else theme.BAD, radius=4)
