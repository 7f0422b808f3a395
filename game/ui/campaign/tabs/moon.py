"""The moon tab: the offers, where they are, and what the factions gain while the company takes one."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.campaign.company import wounds
from game.campaign.enemy import schemes
from game.campaign.enemy.threat import THREATS
from game.campaign.offers import at_showdown
from game.language import listed, tr
from game.ui import theme
from game.ui.campaign.moon_map import draw_moon
from game.ui.campaign.plans import Plan
from game.ui.campaign.tabs.ship import rest_button
from game.ui.campaign.tabs.tab import Tab
from game.ui.campaign.widgets import (
    card,
    draw_heading,
    draw_note,
    draw_scheme,
    faction_colour,
    threat_colour,
    threat_tip,
)
from game.ui.campaign.words.contracts import aim_of, contract_text, cost_lines, rewards_text
from game.ui.campaign.words.labels import contract_title, days_text, dotted, faction_name
from game.ui.menus.page import PageButton, section
from game.ui.widgets.canvas import BODY, SMALL, Canvas
from game.ui.widgets.layout import cut_bottom, cut_left, cut_right, cut_top
from game.ui.widgets.lists import SCROLL_BAR, scroll_view, text_view

_MOST_CARD, _SCHEME = 190, 46
_CARD_LINES, _FACTION_LINE = 104, 18
"""The height of a card without its sentence and its faction, and that of the faction."""


class MoonTab(Tab):
    def advice(self) -> str:
        if len(self.session.plan.team) < self.session.plan.contract.size:
            return tr("The team is short. You could hire, rest, or take a smaller contract.")
        return tr("You can take only one. Choose what the colony can bear to lose.")

    def commands(self) -> Sequence[PageButton]:
        return [rest_button(self), PageButton(tr("Pick the team"), partial(self.show_tab, "briefing"), "primary")]

    def draw(self, canvas: Canvas, body: Rect) -> None:
        session, width = self.session, body.width * 34 // 100
        plan = session.plan
        self._draw_offers(canvas, cut_left(body, max(width, 390)))
        side = cut_right(body, width - 20)
        names = [name for name, faction in self.campaign.tables.factions.items() if faction.moves]
        schemes_box = cut_bottom(side, min(side.height // 2, _SCHEME * len(names) + 46))
        self._draw_schemes(canvas, section(canvas, schemes_box, tr("Schemes")), names, plan)
        _draw_legend(canvas, Rect(schemes_box.centerx - 30, schemes_box.top + 9, schemes_box.width // 2 + 18, 18))
        self._draw_cost(canvas, side, plan)
        draw_moon(canvas, body, self.campaign, session.offer, session.choose_offer)

    def _draw_offers(self, canvas: Canvas, room: Rect) -> None:
        plans, room.height = self.session.plans, room.height + 8
        meanings = [aim_of(self.campaign, plan.contract)[1] for plan in plans]
        for size, named in ((SMALL, True), (SMALL, False), (12, False), (11, False)):
            lines = _CARD_LINES + _FACTION_LINE * named
            heights = [lines + canvas.height_of(words, room.width - 24, size) for words in meanings]
            if (spare := room.height - sum(heights)) >= 0:
                heights = [max(height, min(_MOST_CARD, height + spare // len(plans))) for height in heights]
                break
        else:
            heights = [lines + canvas.height_of(words, room.width - 24 - SCROLL_BAR, size) for words in meanings]
        for index, row in scroll_view(canvas, room, "offers", heights):
            row.height -= 8
            self._draw_offer(canvas, row, index, plans[index], size, named)

    def _draw_offer(self, canvas: Canvas, place: Rect, index: int, plan: Plan, size: int, named: bool) -> None:
        """Unless the faction is `named` on a line of its own, it goes beside the title."""
        campaign, contract, chosen = self.campaign, plan.contract, index == self.session.offer
        title, colour = contract_title(campaign, contract), faction_colour(campaign, contract.faction)
        choose = partial(self._click, index)
        card(canvas, place, title, choose, chosen, name=f"offer {index}")
        room = place.inflate(-24, -14)
        top = cut_top(room, 22, 0)
        canvas.box(pin := cut_left(top, 22), colour, radius=11)
        canvas.text(str(index + 1), pin.center, SMALL, theme.INK, bold=True, anchor="center")
        faction = faction_name(campaign, contract.faction)
        if not named and canvas.width_of(title, 16, True) + canvas.width_of(faction, SMALL) + 8 <= top.width:
            canvas.text(faction, top.midright, SMALL, colour, anchor="midright")
        draw_heading(canvas, top, title, theme.GOLD if contract.mission or contract.showdown else theme.TEXT, 16)
        facts = cut_top(room, 20, 0)
        step, chances = plan.threat.step, campaign.tables.enemy.chances
        odds = tr("{threat}: win {chance}%", threat=tr(THREATS[step - 1]), chance=chances[step - 1])
        used = canvas.text(odds, facts.midright, SMALL, threat_colour(step), bold=True, anchor="midright")
        # On the whole card, the tooltip would hide the next offer.
        canvas.region(used, odds, choose, threat_tip(campaign, plan.threat), f"threat {index}").focusable = False
        cut_right(facts, used.width)
        team, days = tr("Team of {count}", count=contract.size), days_text(wounds.travel_days(campaign, contract))
        if short := len(plan.team) < contract.size:
            team = tr("Short team: {count} of {most}", count=len(plan.team), most=contract.size)
        draw_note(canvas, facts, dotted([team, days]), theme.BAD if short else theme.MUTED)
        draw_note(canvas, cut_bottom(room, 18, 0), rewards_text(campaign, contract), theme.GOLD)
        aim, meaning = aim_of(campaign, contract)
        if named:
            draw_note(canvas, cut_top(room, _FACTION_LINE, 0), faction, colour)
        draw_heading(canvas, cut_top(room, 21, 0), aim, colour, BODY)
        canvas.paragraph(meaning, room, size, theme.MUTED)

    def _click(self, index: int) -> None:
        self.session.choose_offer(index)
        if self.app.scene.controls.double:
            self.show_tab("briefing")

    def _draw_cost(self, canvas: Canvas, box: Rect, plan: Plan) -> None:
        campaign, contract = self.campaign, plan.contract
        room, told = section(canvas, box), contract_text(campaign, contract)
        lapsing = schemes.lapsing(campaign, contract)
        lines = cost_lines(campaign, lapsing)
        if self.company.hope + contract.hope <= schemes.hope_cost(campaign, lapsing):
            lines.insert(0, tr("Even a victory here would leave the colony no hope."))
        others = [faction_name(campaign, name) for name in schemes.scheming(campaign) if name != contract.faction]
        if contract.showdown and at_showdown(campaign) and others and not campaign.last_act:
            lines = [
                tr(
                    "These schemes go on into the next act, with all that they have gained: {factions}.",
                    factions=listed(others),
                )
            ]
        colour = theme.mix(theme.BAD, theme.TEXT, 0.45) if lines else theme.MUTED
        cost, width = "\n".join(lines) or tr("Nothing lapses."), room.width - SCROLL_BAR
        for size in (14, SMALL, 12):
            height, below = canvas.height_of(told, width, size), canvas.height_of(cost, width, size) + 26
            if height + below <= room.height:
                break
        text_view(
            canvas, cut_top(room, min(height, max(room.height // 3, room.height - below)), 6), "contract", told, size
        )
        canvas.caption(tr("While you are there"), cut_top(room, 18, 2).topleft, room.width)
        text_view(canvas, room, "cost", cost, size, colour)

    def _draw_schemes(self, canvas: Canvas, room: Rect, names: list[str], plan: Plan) -> None:
        coming = Counter(stake.faction for stake in schemes.lapsing(self.campaign, plan.contract))
        for index, row in scroll_view(canvas, room, "schemes", [_SCHEME] * len(names)):
            draw_scheme(canvas, row, self.campaign, names[index], coming[names[index]])


def _draw_legend(canvas: Canvas, row: Rect) -> None:
    used = canvas.text(tr("Costs hope"), row.midright, SMALL, theme.MUTED, anchor="midright", width=row.width - 14)
    canvas.box(Rect(used.left - 14, row.centery - 4, 8, 8), theme.BAD, radius=4)
