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
from game.ui.widgets.layout import cut_left, cut_right, cut_top
from game.ui.widgets.lists import scroll_view, text_view
from game.words.log.talents import introduction

_LEAST_HEIGHT = 146


class EnemiesTab(Tab):
    hint = mark("The last battle is against the unbroken scheme that is furthest on.")

    def draw(self, canvas: Canvas, body: Rect) -> None:
        names, body.height = list(self.campaign.tables.factions), body.height + 6
        height = max(_LEAST_HEIGHT, body.height // len(names))
        for index, row in scroll_view(canvas, body, "factions", [height] * len(names)):
            row.height -= 6
            self._draw_faction(canvas, section(canvas, row), names[index])

    def _draw_faction(self, canvas: Canvas, room: Rect, name: str) -> None:
        campaign, faction, state = self.campaign, self.campaign.tables.factions[name], self.company.factions[name]
        portrait, leader = cut_left(room, min(room.height, 160), 18), from_template(faction.leader, campaign.catalogue)
        draw_face(canvas, portrait, campaign.catalogue, leader, state.finished, ENEMY)
        canvas.tip(portrait, introduction(campaign.catalogue.specialists[leader.kind]) if leader.kind else "")
        about = cut_left(room, room.width * 45 // 100, 24)
        draw_scheme(canvas, cut_top(about, 46, 2), campaign, name)
        row = cut_top(about, 22, 2)
        if state.finished:
            fate = tr("Finished")
        elif state.escapes:
            fate = trn("Stronger for {count} escape", "Stronger for {count} escapes", state.escapes)
        else:
            fate = tr("At large")
        draw_note(canvas, cut_right(row, row.width // 2), fate, theme.GOOD if state.finished else theme.GOLD)
        draw_heading(canvas, row, leader_name(campaign, name), size=BODY)
        text_view(canvas, about, f"about {name}", f"{tr(faction.scheme)} {tr(faction.description)}".strip(), 14)
        canvas.caption(tr("What you will meet"), cut_top(room, 18, 4).topleft, room.width)
        lines = [captive_text(campaign, person) for person in self.company.captives if person.captor == name]
        for each in (*schemes.moves_made(campaign, name), *forces.setbacks_of(campaign, name)):
            lines.append(tr("{title}: {description}", title=tr(each.title), description=tr(each.description)))
        words = "\n".join(lines) or tr("They have gained nothing yet.")
        text_view(canvas, room, f"fortunes of {name}", words, 14, theme.TEXT if lines else theme.MUTED)
