"""The enemies tab: each faction, its leader and scheme, what it has gained and suffered, and whom it holds."""

from pygame import Rect

from game.campaign.company.people import from_template
from game.campaign.enemy import forces, schemes
from game.campaign.enemy.missions import ENEMY
from game.language import mark, tr, trn
from game.ui import theme
from game.ui.campaign.tabs.tab import Tab
from game.ui.campaign.widgets import draw_face, draw_heading, draw_note, draw_scheme
from game.ui.campaign.words.labels import leader_name
from game.ui.campaign.words.people import captive_text
from game.ui.menus.page import section
from game.ui.widgets.canvas import BODY, Canvas
from game.ui.widgets.layout import cut_left, cut_top
from game.ui.widgets.lists import SCROLL_BAR, scroll_view, text_view
from game.words.log.talents import introduction

_LEAST_HEIGHT, _FACE, _LEADER, _GAP, _TEXT = 146, 112, 230, 18, 14
_FRAME, _CAPTION = 28, 22
_SHARES = (70, 60, 50, 40)
"""The percent of the room for text that may go to the advice. What a faction has gained takes the rest."""


class EnemiesTab(Tab):
    hint = mark("The last battle is against the unbroken scheme that is furthest on.")

    def draw(self, canvas: Canvas, body: Rect) -> None:
        names, body.height = list(self.campaign.tables.factions), body.height + 6
        width = body.width - 24 - SCROLL_BAR - _FACE - _LEADER - 3 * _GAP
        texts = [(self._advice_on(name), self._fortunes_of(name)) for name in names]

        def heights(left: int) -> list[int]:
            needed = (
                max(
                    canvas.height_of(advice, left - SCROLL_BAR, _TEXT),
                    canvas.height_of(fortunes, width - left - SCROLL_BAR, _TEXT) + _CAPTION,
                )
                for advice, fortunes in texts
            )
            return [min(body.height, max(_LEAST_HEIGHT, body.height // len(names), each + _FRAME)) for each in needed]

        left = min((width * share // 100 for share in _SHARES), key=lambda left: sum(heights(left)))
        for index, row in scroll_view(canvas, body, "factions", heights(left)):
            row.height -= 6
            room, name, (advice, fortunes) = section(canvas, row), names[index], texts[index]
            self._draw_leader(canvas, cut_left(room, _FACE + _GAP + _LEADER, _GAP), name)
            text_view(canvas, cut_left(room, left, _GAP), f"about {name}", advice, _TEXT)
            canvas.caption(tr("What you will meet"), cut_top(room, _CAPTION, 0).topleft, room.width)
            words, colour = (fortunes, theme.TEXT) if fortunes else (tr("They have gained nothing yet."), theme.MUTED)
            text_view(canvas, room, f"fortunes of {name}", words, _TEXT, colour)

    def _advice_on(self, name: str) -> str:
        faction = self.campaign.tables.factions[name]
        return f"{tr(faction.scheme)} {tr(faction.description)}".strip()

    def _fortunes_of(self, name: str) -> str:
        campaign = self.campaign
        lines = [captive_text(campaign, person) for person in self.company.captives if person.captor == name]
        for each in (*schemes.moves_made(campaign, name), *forces.setbacks_of(campaign, name)):
            lines.append(tr("{title}: {description}", title=tr(each.title), description=tr(each.description)))
        return "\n".join(lines)

    def _draw_leader(self, canvas: Canvas, room: Rect, name: str) -> None:
        campaign, faction, state = self.campaign, self.campaign.tables.factions[name], self.company.factions[name]
        portrait, leader = cut_left(room, _FACE, _GAP), from_template(faction.leader, campaign.catalogue)
        portrait.height = _FACE
        draw_face(canvas, portrait, campaign.catalogue, leader, state.finished, ENEMY)
        canvas.tip(portrait, introduction(campaign.catalogue.specialists[leader.kind]) if leader.kind else "")
        draw_scheme(canvas, cut_top(room, 46), campaign, name)
        if state.finished:
            fate = tr("Finished")
        elif state.escapes:
            fate = trn("Stronger for {count} escape", "Stronger for {count} escapes", state.escapes)
        else:
            fate = tr("At large")
        draw_heading(canvas, cut_top(room, 22, 0), leader_name(campaign, name), size=BODY)
        draw_note(canvas, cut_top(room, 22), fate, theme.GOOD if state.finished else theme.GOLD)
