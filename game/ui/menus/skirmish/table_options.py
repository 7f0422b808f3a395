"""The set-up screen's options for the people at the table, and its warning of frequent handovers."""

from functools import partial

from pygame import Rect

from game.content.schema.scenario import Scenario
from game.language import mark, proper, tr, trn
from game.match.seating import handovers_a_turn, keeps_secrets, screen_viewers
from game.rules.registry import RULEBOOKS
from game.ui import theme
from game.ui.dialog import dialog_frame
from game.ui.menus.config import MENU_CONFIG, clock_text
from game.ui.menus.skirmish.rematch import score_text
from game.ui.menus.skirmish.skirmish_config import SkirmishConfig
from game.ui.scene import Scene, SceneManager
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.forms import choice, labelled, toggle
from game.ui.widgets.layout import columns, cut_bottom, cut_right, cut_top

_ROW = 38
_TIPS = {
    "open_table": mark("No fog and no curtain, as on a real table. Bots see everything too."),
    "team_curtain": mark("The screen passes between teammates with no curtain."),
    "watch_together": mark("Once all have ordered, everyone watches what every side saw. Each then sees their own."),
    "clock": mark("Each side's time for its orders in a turn. When it runs out, the orders given so far are played."),
    "handicap": mark("Extra points for this player, spent on more units of the squad's own kinds."),
}


class TableOptionsScene(Scene):
    overlay = True

    def __init__(self, app: SceneManager, plan: SkirmishConfig, scenario: Scenario) -> None:
        super().__init__(app)
        self.plan, self.scenario = plan, scenario
        self.controls.focus = "open_table"

    def _set(self, name: str, value: object) -> None:
        self.plan.session = self.plan.session.changed(**{name: value})

    def draw(self, canvas: Canvas) -> None:
        plan, session, seats = self.plan, self.plan.session, self.plan.seats(self.scenario)
        room = dialog_frame(canvas, tr("At the table"), 540, _ROW * (5 + len(seats)) + 48)

        def row(label: str) -> Rect:
            return labelled(canvas, cut_top(room, _ROW - 6, 6), label, 0.46)

        def switch(label: str, on: bool, name: str, obstacle: str) -> None:
            if obstacle:
                place = row(label).move(4, 0)
                canvas.text(obstacle, place.midleft, SMALL, theme.MUTED, anchor="midleft", width=place.width)
            else:
                toggle(canvas, row(label), name, on, partial(self._set, name), tr(_TIPS[name]))

        secrets, change = keeps_secrets(self.scenario), partial(setattr, plan, "open_table")
        curtainless = tr("An open table has no curtain") if plan.open_table and not secrets else ""
        toggle(canvas, row(tr("Open table")), "open_table", plan.open_table, change, _open_table_tip(secrets))
        switch(tr("Teams share a curtain"), session.team_curtain, "team_curtain", curtainless)
        by_unit = RULEBOOKS[plan.rules or self.scenario.field.rules].sequence != "by-side"
        obstacle = curtainless or (tr("Only where sides order a whole turn") if by_unit else "")
        switch(tr("Watch turns together"), session.watch_together, "watch_together", obstacle)
        clocks = {0: tr("None")} | {each: clock_text(each) for each in MENU_CONFIG.table.clocks}
        choice(
            canvas,
            row(tr("Order clock")),
            "clock",
            clocks,
            session.clock,
            partial(self._set, "clock"),
            tr(_TIPS["clock"]),
        )
        for side, seat in enumerate(seats):
            self._draw_handicap(canvas, row(tr("Handicap: {player}", player=proper(seat.name))), side)
        score = row(tr("Running score"))
        if session.wins or session.draws:
            canvas.button(cut_right(score, 70), tr("Reset"), self._reset_score)
        words = score_text(session, (seat.name for seat in seats))
        canvas.text(words, score.move(4, 0).midleft, SMALL, anchor="midleft", width=score.width - 4)
        canvas.button(cut_right(cut_bottom(room, 40), 170), tr("Done"), self.back, look="primary")

    def _draw_handicap(self, canvas: Canvas, place: Rect, side: int) -> None:
        plan, slot = self.plan, self.plan.places[side]
        options = {0: tr("None")} | {
            points: trn("+{count} point", "+{count} points", points) for points in MENU_CONFIG.table.handicaps
        }
        if slot.handicap and not plan.is_secret(self.scenario, side):
            extra = len(plan.reinforced_squad(self.scenario, side).units) - len(plan.squad(self.scenario, side).units)
            options[slot.handicap] += ": " + trn("{count} more unit", "{count} more units", extra)
        change = partial(setattr, slot, "handicap")
        choice(canvas, place, f"handicap {side + 1}", options, slot.handicap, change, tr(_TIPS["handicap"]))

    def _reset_score(self) -> None:
        self.plan.session = self.plan.session.changed(wins={}, draws=0)


def draw_handover_warning(canvas: Canvas, column: Rect, plan: SkirmishConfig, scenario: Scenario) -> None:
    """Cuts its panel off the bottom of the column, if each unit's own roll would keep passing the screen."""
    field = plan.field(scenario)
    viewers = screen_viewers(scenario.model_copy(update={"field": field}), plan.seats(scenario), plan.session)
    parties = len(set(viewers.values()))
    if parties < 2 or (field.initiative or RULEBOOKS[plan.rules or field.rules].initiative_by) == "side":
        return
    squads = tuple(plan.reinforced_squad(scenario, side) for side in range(len(scenario.squads)))
    count = handovers_a_turn(scenario.model_copy(update={"squads": squads}), viewers)
    secret = any(plan.is_secret(scenario, side) for side in viewers)  # The number would give a squad's size away.
    often = trn(
        "Each unit rolls its own initiative, so the screen will change hands about {count} time a turn.",
        "Each unit rolls its own initiative, so the screen will change hands about {count} times a turn.",
        round(count),
    )
    if secret:
        often = tr("Each unit rolls its own initiative, so the screen will change hands after most goes.")
    words = (
        often
        + " "
        + trn(
            "With one roll a side it would be {count} time a turn at most.",
            "With one roll a side it would be {count} times a turn at most.",
            len(viewers),
        )
    )
    panel = cut_bottom(column, canvas.height_of(words, column.width - 24, 14) + 62)
    canvas.panel(panel, theme.PANEL, theme.GOLD)
    room = panel.inflate(-24, -22)
    one_roll, open_table = columns(cut_bottom(room, 32), 1, 1)
    canvas.paragraph(words, room, 14, theme.GOLD)
    canvas.button(one_roll, tr("One roll a side"), partial(setattr, plan, "initiative", "side"), size=14)
    secrets = keeps_secrets(scenario)
    no_fog = None if secrets else partial(setattr, plan, "open_table", True)
    canvas.button(open_table, tr("Open table"), no_fog, tip=_open_table_tip(secrets), size=14)


def _open_table_tip(secrets: bool) -> str:
    kept = tr("No fog, for bots too. The curtain stays, since this map keeps secrets from a side.")
    return kept if secrets else tr(_TIPS["open_table"])
