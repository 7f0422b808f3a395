"""The enemies tab: each faction, its leader, what it has suffered, and whom it holds."""

from pygame import Rect

from game.campaign import forces
from game.campaign.scenarios import ENEMY
from game.ui import theme
from game.ui.campaign.tab import Tab
from game.ui.campaign.text import captive_text, counted
from game.ui.campaign.widgets import draw_face, draw_heading, draw_note, paragraphs
from game.ui.menus.page import section
from game.ui.widgets.canvas import BODY, Canvas
from game.ui.widgets.layout import cut_left, cut_top
from game.ui.widgets.lists import scroll_view, text_view

_LEAST_HEIGHT = 140


class EnemiesTab(Tab):
    hint = "Enemies grow with the calendar, and never with your luck."

    def draw(self, canvas: Canvas, body: Rect) -> None:
        names = list(self.campaign.tables.factions)
        height = max(_LEAST_HEIGHT, body.height // len(names))
        for index, row in scroll_view(canvas, body, "factions", [height] * len(names)):
            row.height -= 6
            self._draw_faction(canvas, section(canvas, row), names[index])

    def _is_known(self, name: str) -> bool:
        """A faction of a later act would give the story away."""
        acts = list(self.campaign.tables.acts.values())[: self.company.act + 1]
        return any(name in (*act.factions, act.finale.faction) for act in acts)

    def _draw_faction(self, canvas: Canvas, room: Rect, name: str) -> None:
        campaign, faction, state = self.campaign, self.campaign.tables.factions[name], self.company.factions[name]
        portrait = cut_left(room, min(room.height, 160), 18)
        if not self._is_known(name):
            canvas.box(portrait, theme.BACKDROP)
            canvas.text("?", portrait.center, 44, theme.FAINT, bold=True, anchor="center")
            draw_heading(canvas, room, "Not yet met", theme.FAINT)
            return
        draw_face(
            canvas, portrait, campaign.catalogue, faction.leader.species, faction.leader.title, state.finished, ENEMY
        )
        about = cut_left(room, room.width // 2, 24)
        draw_heading(canvas, cut_top(about, 28, 2), faction.title, theme.side_colour(ENEMY), 22)
        draw_heading(canvas, cut_top(about, 20, 0), faction.leader.title, size=BODY)
        fate = f"At large, and stronger for {counted(state.escapes, 'escape')}" if state.escapes else "At large"
        draw_note(canvas, cut_top(about, 18, 6), *(("Finished", theme.GOOD) if state.finished else (fate, theme.GOLD)))
        text_view(canvas, about, f"about {name}", faction.description, 14)
        fought = [debrief.won for debrief in self.company.history if debrief.contract.faction == name]
        score = f"Beaten in {sum(fought)} of {counted(len(fought), 'battle')}" if fought else "Not yet fought"
        canvas.caption(score, cut_top(room, 20, 4).topleft)
        setbacks = "\n".join(f"{each.title}. {each.description}" for each in forces.setbacks_of(campaign, name))
        held = "\n".join(captive_text(campaign, person) for person in self.company.captives if person.captor == name)
        words = paragraphs([held, setbacks]) or "They have suffered nothing that lasts."
        text_view(canvas, room, f"fortunes of {name}", words, 14, theme.TEXT if held or setbacks else theme.MUTED)
