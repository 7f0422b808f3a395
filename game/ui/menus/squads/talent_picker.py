"""The squad builder's dialog for a unit's role and talents."""

from functools import partial

from pygame import Rect

from game.content.schema.talents import Talent
from game.language import tr, trn
from game.ui import theme
from game.ui.board.sprites.talents import talent_icon
from game.ui.dialog import dialog_frame
from game.ui.menus.page import draw_placeholder
from game.ui.menus.squads.squad_draft import SquadDraft
from game.ui.menus.thumbnails import draw_trooper
from game.ui.scene import Scene, SceneManager
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.forms import choice
from game.ui.widgets.layout import cut_bottom, cut_left, cut_right, cut_top
from game.ui.widgets.lists import ListItem, list_box, text_view
from game.words.log.talents import talent_facts


class TalentPicker(Scene):
    """It changes the draft's chosen unit as it goes."""

    overlay = True

    def __init__(self, app: SceneManager, draft: SquadDraft) -> None:
        super().__init__(app)
        self.draft, self.chosen = draft, 0
        self.controls.focus = "role"

    def draw(self, canvas: Canvas) -> None:
        draft, catalogue, unit = self.draft, self.draft.catalogue, self.draft.units[self.draft.chosen]
        room = dialog_frame(canvas, tr("Role and talents of {name}", name=unit.name), 660, 600)
        head, foot, about = cut_top(room, 76), cut_bottom(room, 40), cut_bottom(room, 42)
        draw_trooper(canvas, cut_left(head, 76, 12), unit, catalogue)
        kinds = {"": tr("No role")} | {kind.name: tr(kind.title) for kind in draft.kinds()}
        choice(canvas, cut_top(head, 32, 6), "role", kinds, unit.kind, self._set_kind, tr("What it may learn."))
        words = (
            tr(catalogue.specialists[unit.kind].description) if unit.kind else tr("A plain soldier, with no talent.")
        )
        canvas.paragraph(words, head, SMALL, theme.MUTED)
        talents, held = draft.talents(), catalogue.talents_of(unit)
        talent = talents[self.chosen] if self.chosen < len(talents) else None
        toggle = partial(draft.toggle_talent, talent.name) if talent and draft.can_toggle(talent.name) else None
        rows = [_row(each, each.name in held) for each in talents]
        emblem = partial(_draw_icon, canvas, talents, held)
        list_box(canvas, room, "talents", rows, self.chosen, partial(setattr, self, "chosen"), toggle, emblem)
        if talent:
            text_view(canvas, about, "about", tr(talent.description), SMALL)
        elif not talents:
            draw_placeholder(canvas, room, tr("Choose a role to see its talents."))
        canvas.button(cut_right(foot, 120), tr("Done"), self.back, look="primary")
        label = tr("Drop") if talent and talent.name in held else tr("Take")
        canvas.button(cut_right(foot, 120), label, toggle, name="toggle")
        total = tr("The squad costs {points} of {budget}", points=draft.points, budget=draft.budget)
        colour = theme.BAD if draft.points > draft.budget else theme.ACCENT
        canvas.text(total, foot.midleft, 14, colour, bold=True, anchor="midleft", width=foot.width)

    def _set_kind(self, kind: str) -> None:
        self.draft.set_kind(kind)
        self.chosen = 0


def _row(talent: Talent, held: bool) -> ListItem:
    title = tr("{talent} (taken)", talent=tr(talent.title)) if held else tr(talent.title)
    return ListItem(title, talent_facts(talent), trn("{count} point", "{count} points", talent.points))


def _draw_icon(canvas: Canvas, talents: list[Talent], held: tuple[str, ...], index: int, place: Rect) -> None:
    colour = theme.GOLD if talents[index].name in held else theme.MUTED
    picture = talent_icon(talents[index].icon, canvas.px(min(place.size) * 0.8), colour)
    canvas.picture(picture, place)
