"""The order controller: what each click, key and button does to the orders for one prompt."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from game.bots import Decision
from game.grid.geometry import Square
from game.language import tr, trn
from game.model.orders import IllegalOrder, Order, Prompt
from game.model.plans import SquadPlan
from game.records.session import Question
from game.tactics.forecast import forecast
from game.tactics.goals.settled import certain_winner
from game.ui import sound, theme
from game.ui.board.pen import Pen
from game.ui.dialog import Dialog, DialogButton
from game.ui.play.autopilot import is_settled, store_destinations
from game.ui.play.cursor import Cursor
from game.ui.play.hotseat import Hotseat, run_time_slice
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.overlays.orders import OrderOverlay
from game.ui.play.panels.squad import squad_of
from game.ui.play.preview.journey import draw_journeys
from game.ui.play.selection import AnyTool, ClickPreview, Selection
from game.ui.play.tools.group import GroupMoveTool
from game.ui.play.warnings import first_time_warnings, order_warnings
from game.ui.saving.pending_orders import load_pending_orders
from game.ui.scene import Scene
from game.words.figures import figure_name, team_title
from game.words.plans import plan_text

_MOST_WARNINGS = 8


class OrderController:
    def __init__(self, scene: Scene, table: Hotseat, prompt: Prompt) -> None:
        self._scene, self._app, self._hotseat, self._match = scene, scene.app, table, table.match
        self.draft = OrderDraft(table.animator.view.copy(), prompt)
        self.draft.fill(load_pending_orders(self._match))
        self.desk, self._entry = Selection(self.draft, self._match.session.destinations), self.draft.entry
        self._journeys = self.desk.journeys
        self.drawings = OrderOverlay(self.desk)
        self._opening = True
        self.done = False
        """The prompt has been answered or taken back."""
        self.thinking: Generator[None, None, Decision] | None = None
        self._keys: dict[str, Callable[[], object]] = {
            "commit": self.commit,
            "next-unit": self.desk.tab,
            "previous-unit": partial(self.desk.select_next, -1),
            "undo": self.undo,
            "clear": self.clear,
            "repeat": self.repeat,
            "suggest": self.suggest,
            "earlier": partial(self.reorder, -1),
            "later": partial(self.reorder, 1),
        }
        for number, unit in enumerate(squad_of(self.draft.view), 1):
            self._keys[f"unit-{number}"] = partial(self.select, unit.id)

    @contextmanager
    def _toast_refusals(self) -> Iterator[None]:
        try:
            yield
        except IllegalOrder as refused:
            self._sound("refuse")
            self._app.toast(str(refused), bad=True)

    def _sound(self, name: str) -> None:
        sound.play(name, self._app.settings.effects_level)

    def _report_dropped(self, losses: Sequence[str]) -> None:
        for words in losses:
            self._app.toast(tr("An order no longer holds. {reason}", reason=words), bad=True)

    def act(self, action: str) -> bool:
        with self._toast_refusals():
            if action in self._keys:
                self._keys[action]()
            elif any(setting.key == action for setting in self.desk.settings):
                self.cycle_setting(action, 1)
            elif tools := self.desk.tools_for(action):
                self.use_tool(tools[0])
            else:
                return False
        return True

    def select(self, unit: int) -> None:
        with self._toast_refusals():
            self.desk.select(unit)
            self._sound("select")

    def use_tool(self, tool: AnyTool) -> None:
        """Arms or disarms a tool. One that needs no square gives its order at once, or at a second press."""
        if tool.hint or (tool.confirms and tool is not self.desk.armed):
            tool.pins.clear()
            self.desk.armed = None if tool is self.desk.armed else tool
            self._sound("click")
        else:
            self._give(tool, tool.unit.square)

    def cycle_setting(self, key: str, way: int) -> None:
        self._sound("click")
        for words in self.desk.cycle_setting(key, way):
            self._app.toast(words, bad=True)

    def click(self, square: Square, pin: bool = False) -> None:
        preview = self.desk.preview(square)
        with self._toast_refusals():
            if pin:
                self.desk.pin(square)
            elif preview.tool:
                self._give(preview.tool, square)
            elif preview.unit is not None:
                self.select(preview.unit)
            elif preview.readout.refusal:
                raise IllegalOrder(preview.readout.refusal)

    def _give(self, tool: AnyTool, square: Square) -> None:
        self.thinking = None
        with self._toast_refusals():
            if isinstance(tool, GroupMoveTool):
                self._give_group(tool, square)
            else:
                self._report_dropped(self.desk.give_order(tool, square))
                self._entry.order_given(self, partial(self._continue_draft, tool))

    def _give_group(self, tool: GroupMoveTool, square: Square) -> None:
        own, legs = tool.order_at(square), tool.legs(square)
        called = [leg for leg in legs if leg.unit in self.draft.prompt.units]
        self._report_dropped(self.draft.put_all(self._journeys.orders(called)))
        self._journeys.note(legs)
        self.desk.refresh()
        if self._entry.merges_orders:
            self._continue_draft(tool)
        else:
            self._play([own] if own.move else [])

    def go_on(self) -> None:
        """Sends on the units that have stopped on their way."""
        self._journeys.go_on()
        self._tell_of_journeys()
        self.desk.refresh()
        if self.draft.orders and not self._entry.merges_orders:
            self.commit()

    def _tell_of_journeys(self) -> None:
        journeys, key = self._journeys, self._scene.key_label("repeat")
        for reason in dict.fromkeys(journeys.stopped.values()):
            names = ", ".join(figure_name(self.draft.view, id) for id, why in journeys.stopped.items() if why == reason)
            self._app.toast(
                tr("{names} stopped. {reason} Give new orders, or Go on ({key}).", names=names, reason=reason, key=key)
            )
        while journeys.news:
            self._app.toast(journeys.news.pop(0), bad=True)

    def draw_under(self, pen: Pen, preview: ClickPreview, cursor: Cursor, fields_of_fire: bool) -> None:
        self.drawings.draw_under(pen, preview, cursor, fields_of_fire)
        draw_journeys(pen, self._journeys, theme.side_colour(self.draft.prompt.side))

    def _was_asked(self, question: Question) -> bool:
        return (self.draft.prompt.side, question) in self._match.session.asked

    def _note_asked(self, questions: Iterable[Question]) -> None:
        session, side = self._match.session, self.draft.prompt.side
        self._match.session = session.changed(asked=(*session.asked, *((side, each) for each in questions)))

    def _offer_to_end(self) -> None:
        view = self.draft.view
        if self._was_asked("end-battle") or not is_settled(view):
            return
        self._note_asked(["end-battle"])
        words = tr(
            "The lead of {team} cannot be caught in the turns that are left. They can be played at once, with your "
            "units standing fast. If an enemy shows itself or anyone is hurt, you take over again.",
            team=team_title(view.map, certain_winner(view) or 0),
        )
        end = partial(self._hotseat.autopilot.end_battle, self.draft.prompt.side)
        answers = [DialogButton(tr("Play on")), DialogButton(tr("End the battle"), end, "primary")]
        self._app.push(Dialog(self._app, tr("The goal is decided"), words, answers))

    def _continue_draft(self, tool: AnyTool) -> None:
        self._sound("click")
        self.desk.advance(tool)

    def commit(self) -> None:
        while self._think():  # A suggestion that was asked for is part of the orders.
            pass
        orders, warnings = list(self.draft.orders), order_warnings(self.draft)
        once = {key: words for key, words in first_time_warnings(self.draft).items() if not self._was_asked(key)}
        danger = bool(warnings) or "ship-risk" in once
        if len(warnings) > _MOST_WARNINGS:
            warnings[_MOST_WARNINGS:] = [trn("And {count} more.", "And {count} more.", len(warnings) - _MOST_WARNINGS)]
        if once:
            warnings += [*(words[-1] for words in once.values()), tr("That is asked only once in a battle.")]

        destinations = self._journeys.committed  # Where units take turns, the draft is cleared while this asks.

        def play() -> None:
            self._note_asked(once)
            self._play(orders)
            store_destinations(self._match, self.draft.view, destinations)

        if warnings:
            self._app.confirm(tr("Are you sure?"), "\n".join(warnings), tr("Go ahead"), play, danger)
        else:
            play()

    def time_up(self) -> None:
        """Plays the orders given so far, with no questions."""
        self._play(list(self.draft.orders))
        self._hotseat.time_up()
        self._app.toast(tr("Time is up."))

    def _play(self, orders: Sequence[Order]) -> None:
        with self._toast_refusals():
            self._match.submit(orders)
            store_destinations(self._match, self.draft.view, self._journeys.committed)
            self.done = True
            self._sound("commit")
            self._app.notices.dismiss_passing()  # What was said about these orders must not hide their playing.

    @property
    def can_undo(self) -> bool:
        return self._entry.can_undo(bool(self.draft.orders), self.draft.can_undo, self._match.can_undo)

    def undo(self) -> None:
        with self._toast_refusals():
            self._entry.undo(self, bool(self.draft.orders))

    def undo_edit(self) -> None:
        if not self.draft.can_undo:
            raise IllegalOrder(tr("There is nothing to undo."))
        unit = self.draft.undo()
        self.desk.select(self.desk.selected if unit is None else unit)

    def undo_move(self) -> None:
        self._hotseat.undo()
        self.done = True

    def clear(self) -> None:
        if not self.done:
            if self.draft.order_of(self.desk.selected) is None:
                self._journeys.forget(self.desk.selected)
            self._report_dropped(self.draft.clear(self.desk.selected))
            self.desk.refresh()

    def reorder(self, way: int) -> None:
        with self._toast_refusals():
            self.draft.reorder(self.desk.selected, way)
            self.desk.refresh()
            names = ", ".join(figure_name(self.draft.view, id) for id in self.draft.movers)
            self._app.toast(tr("Order of movement: {names}.", names=names))

    def repeat(self) -> None:
        """Gives each unit with no order its last action again, without the move."""
        if self._journeys.asking:
            self.go_on()
            return
        wanted, last = set(self.draft.unordered), dict[int, Order]()
        for answer in reversed(self._match.battle.answers):
            for order in answer:
                if order.unit in wanted and (order.action or self._entry.merges_orders):
                    last.setdefault(order.unit, replace(order, move=None, retreat=None))
        self._fill([order for order in last.values() if order.action], tr("No earlier order can be given again."))

    def suggest(self) -> None:
        if not self._entry.merges_orders:
            self.clear()
        self.thinking = self.thinking or self._match.suggest(self.draft.orders)

    def update(self) -> None:
        if self._opening:
            self._opening = False
            self._tell_of_journeys()
            self._offer_to_end()
        if not self.done:
            store_destinations(self._match, self.draft.view, self._journeys.destinations)
        run_time_slice(self._think, self._app.spare)

    def _think(self) -> bool:
        if self.thinking is None:
            return False
        try:
            next(self.thinking)
        except StopIteration as finished:
            self.thinking, free = None, self.draft.unordered
            self.desk.reasons |= {unit: why for unit, why in finished.value.reasons.items() if unit in free}
            self._fill(finished.value.orders, tr(self._entry.no_suggestion))
            if free and (plan := finished.value.plan):
                self._tell_plan(plan, set(self.draft.prompt.units) - set(free))
        return True

    def _tell_plan(self, plan: SquadPlan, ordered: set[int]) -> None:
        view = self.draft.view
        whole = not ordered and not self.draft.prompt.by_unit
        self.desk.plan = plan_text(plan, view, ordered, forecast(view, self.draft.orders) if whole else None)
        self.desk.refresh()
        self._app.toast(self.desk.plan)

    def _fill(self, orders: Sequence[Order], otherwise: str) -> None:
        if self.draft.fill(orders):
            self._sound("click")
            self.desk.select(self.desk.selected)
            self.desk.show_order()
        else:
            self._app.toast(otherwise)
