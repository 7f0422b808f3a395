"""Giving orders: which unit is selected, which tool is in hand, and what a click on a square would do."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from game.grid.geometry import Square
from game.model.orders import Fire, IllegalOrder, Move, Order
from game.model.snapshots import Unit
from game.ui import theme
from game.ui.play.orders.draft import Draft
from game.ui.play.orders.entry import is_passenger
from game.ui.play.preview.card import brief_card
from game.ui.play.preview.position import draw_danger, draw_odds
from game.ui.play.preview.readout import Caption, Note, Readout
from game.ui.play.preview.square_contents import landmarks
from game.ui.play.tools import TOOLS, appraise, order_words
from game.ui.play.tools.base import Setting, Tool
from game.ui.play.tools.drive import DriveTool
from game.ui.play.tools.fire import FireTool
from game.ui.play.tools.move import MoveTool, glance

AnyTool = Tool[Any]


class Preview(NamedTuple):
    readout: Readout
    order: Order | None = None
    """What a click would order; None if it would be refused, or select `unit`."""
    tool: AnyTool | None = None
    unit: int | None = None


class _Click(NamedTuple):
    kind: type[AnyTool]
    pins: list[Square]
    square: Square
    order: Order


class Desk:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.view = draft, draft.view
        self.selected = (self._awaited() or draft.prompt.units)[0]
        self.armed: AnyTool | None = None
        """The tool in hand. With none, a click does the obvious thing."""
        self.tools: list[AnyTool] = []
        """What the selected unit can do now."""
        self.reasons: dict[int, str] = {}
        """Why the bot suggested each order."""
        self._idle: list[AnyTool] = []
        self._pointed: Square | None = None
        self._just_clicked: tuple[int, Square] | None = None
        self._chosen: dict[tuple[int, type[AnyTool]], dict[str, object]] = {}
        self._clicks: dict[int, _Click] = {}
        self._previews: dict[object, Preview] = {}
        self.refresh()

    @property
    def unit(self) -> Unit:
        return self.view.units[self.selected]

    @property
    def tool(self) -> AnyTool | None:
        """The tool whose settings are on show: the one in hand, or the one that a click would use."""
        pointed = self.preview(self._pointed).tool if self._pointed and not self.armed else None
        usual = (tool for tool in self.tools if isinstance(tool, MoveTool | DriveTool | FireTool))
        return self.armed or pointed or next(usual, None)

    @property
    def settings(self) -> list[Setting[Any]]:
        return [setting for setting in self.tool.settings() if len(setting.options) > 1] if self.tool else []

    def refresh(self) -> None:
        """Call it after any change to the draft."""
        tools = [tool for kind in TOOLS for tool in kind.offered(self.draft, self.selected)]
        for tool in tools:
            tool.chosen = self._chosen.setdefault((self.selected, type(tool)), {})
        self.tools, self._idle = [t for t in tools if not t.obstacle], [t for t in tools if t.obstacle]
        self.armed = next((tool for tool in self.tools if type(tool) is type(self.armed)), None)
        self._previews, self._just_clicked = {}, None

    def point_at(self, square: Square | None) -> Preview:
        """An order that was just given stays on show until the pointer leaves its square."""
        self._pointed = square
        if self._just_clicked != (self.selected, square):
            self._just_clicked = None
        preview = self.preview(square) if square else None
        return preview if preview and preview.unit != self.selected else self.resting()

    def show_order(self) -> None:
        """Puts the selected unit's order on show, until the pointer moves."""
        self._just_clicked = (self.selected, self._pointed) if self._pointed else None

    def select(self, unit: int) -> None:
        """Raises IllegalOrder for a unit that cannot be given an order now."""
        if unit not in self.draft.prompt.units:
            raise IllegalOrder(self._why_not(self.view.units[unit]))
        self.selected, self.armed = unit, None
        self.refresh()

    def select_next(self, way: int = 1, among: Sequence[int] = ()) -> None:
        units = list(self.draft.prompt.units)[::way]
        place = units.index(self.selected) + 1
        self.select(next(id for id in (*units[place:], *units[:place]) if not among or id in among))

    def named(self, name: str) -> list[AnyTool]:
        """The usable tools behind a key. Raises IllegalOrder, with the reason, if there are none but might be."""
        tools = [tool for tool in self.tools if tool.name == name]
        kinds = [kind for kind in TOOLS if kind.name == name]
        if kinds and not tools:
            reason = next((tool.obstacle for tool in self._idle if tool.name == name), "")
            raise IllegalOrder(reason or f"{self.unit.sheet.name}: {kinds[0].lacking}")
        return tools

    def cancel(self) -> bool:
        """Takes back the last pin, or else puts the tool down. False if there was neither."""
        if self.armed and self.armed.pins:
            self.armed.pins.pop()
        elif self.armed:
            self.armed = None
        else:
            return False
        return True

    def turn(self, key: str, way: int = 1) -> list[str]:
        """Steps a setting. An order that the tool has just given follows suit, if it can."""
        tool, setting = self.tool, next((setting for setting in self.settings if setting.key == key), None)
        if tool is None or setting is None:
            return []
        values = list(setting.options)
        tool.chosen[key] = values[(values.index(tool.pick(setting)) + way) % len(values)]
        self.refresh()
        lost = self._give_again(type(tool))
        if self.armed:
            self.armed.pins = tool.pins
        return lost

    def _give_again(self, kind: type[AnyTool]) -> list[str]:
        click, tool = self._clicks.get(self.selected), next((t for t in self.tools if type(t) is kind), None)
        if not (click and tool and click.kind is kind and click.order == self.draft.order_of(self.selected)):
            return []
        tool.pins = list(click.pins)
        try:
            return self.give(tool, click.square)
        except IllegalOrder as refused:
            tool.pins = []
            return [f"{refused} The order stays as it was."]

    def pin(self, square: Square) -> None:
        """Adds a waypoint or a further target. Raises IllegalOrder."""
        preview = self.preview(square)
        if preview.order is None or preview.tool is None or not preview.tool.pin_hint:
            raise IllegalOrder(preview.readout.refusal or "Only moves and fire take further squares.")
        self.armed = preview.tool
        self.armed.pins.append(square)

    def give(self, tool: AnyTool, square: Square) -> list[str]:
        """Raises IllegalOrder. Returns why any other orders had to go."""
        order = tool.propose(square)
        lost = self.draft.put(order)
        self._clicks[self.selected] = _Click(type(tool), list(tool.pins), square, order)
        self.reasons.pop(self.selected, None)
        self.refresh()
        self._just_clicked = self.selected, square
        return lost

    def move_on(self, tool: AnyTool) -> None:
        """On to the next unit with no order, unless this one has only moved and has an enemy to attack."""
        self.armed, order = None, self.draft.order_of(self.selected)
        unaimed = order is not None and not isinstance(order.action, Fire)
        if isinstance(tool, MoveTool) and unaimed and any(isinstance(other, FireTool) for other in self.tools):
            return
        if awaited := self._awaited():
            self.select_next(among=awaited)

    def _awaited(self) -> list[int]:
        """The units with no order. Passengers wait for their drivers, and for something to shoot at."""
        units = [self.view.units[id] for id in self.draft.unordered]
        gunners = [unit.id for unit in units if self.view.enemies and not unit.has("surprised")]
        return [unit.id for unit in units if not is_passenger(unit)] or gunners

    def preview(self, square: Square) -> Preview:
        if not self.armed and self._just_clicked == (self.selected, square):
            return self.resting()
        key = square, type(self.armed), tuple(self.armed.pins if self.armed else ())
        if key not in self._previews:
            preview = self._previews[key] = self._look(square)
            if not preview.readout.headline:
                preview.readout.blocks += landmarks(self.view, square)
        return self._previews[key]

    def preview_of(self, tool: AnyTool) -> Preview:
        """For a tool that needs no square."""
        if tool not in self._previews:
            self._previews[tool] = self._through(tool, tool.unit.square)
        return self._previews[tool]

    def resting(self) -> Preview:
        """What to show while nothing is pointed at: the armed tool's best target, the unit's order, or its card."""
        key = "resting", type(self.armed)
        if key not in self._previews:
            targets, order = self.armed.targets() if self.armed else [], self.draft.order_of(self.selected)
            if self.armed and targets:
                self._previews[key] = self.preview(targets[0])
            elif self.armed:
                self._previews[key] = Preview(Readout(self.armed.label, blocks=[Note(self.armed.tip)]))
            else:
                self._previews[key] = Preview(self._given(order) if order else self._unordered())
        return self._previews[key]

    def targets(self) -> list[Square]:
        """For the keyboard to cycle through."""
        if self.armed:
            return self.armed.targets()
        found = [square for tool in self.tools if tool.urge for square in tool.targets() if tool.claims(square)]
        return list(dict.fromkeys((*found, *(enemy.square for enemy in self.view.enemies))))

    def _look(self, square: Square) -> Preview:
        if self.armed:
            return self._through(self.armed, square)
        figure = self.view.occupant(square)
        if figure and (friend := self._friend_in(figure.id)) is not None:
            return Preview(brief_card(self.view, self.view.units[friend]), unit=friend)
        refused = None
        for tool in sorted((tool for tool in self.tools if tool.claims(square)), key=lambda tool: -tool.urge):
            preview = self._through(tool, square)
            if preview.order:
                return preview
            refused = preview
        idle = (tool for tool in self._idle if isinstance(tool, FireTool | MoveTool) and tool.claims(square))
        reasons = (tool.refusal(square) or tool.obstacle for tool in idle)
        reason = refused.readout.refusal if refused else next(reasons, "")
        if is_passenger(self.unit) and not figure:
            reason = f"{self.unit.sheet.name} is a passenger. Select the driver to move the vehicle."
        return self._refused(square, reason)

    def _friend_in(self, id: int) -> int | None:
        """The unit that a click on a figure selects. Clicks on a vehicle go round its crew."""
        units = [self.view.units[id]] if id in self.view.units else self.view.crew(id)
        own = [unit.id for unit in units if unit.side == self.view.side and unit.up]
        ready = [unit for unit in own if unit in self.draft.prompt.units] or own
        place = ready.index(self.selected) + 1 if self.selected in ready else 0
        return ready[place % len(ready)] if ready else None

    def _through(self, tool: AnyTool, square: Square) -> Preview:
        try:
            order = tool.order_at(square)
        except IllegalOrder as refused:
            return self._refused(square, str(refused))
        part = tool.own_part(order)
        readout = appraise(self.draft, order, part) if part or tool.hint else Readout(tool.label, tool.tip)
        if self.draft.kept(self.selected).move and not order.move:
            readout.blocks.insert(0, Note("This takes the place of its move.", theme.GOLD))
        return Preview(readout, order, tool)

    def _refused(self, square: Square, reason: str) -> Preview:
        figure = self.draft.figure_at(square)
        going = self.armed is None or self.armed.about == "move"
        readout = brief_card(self.view, figure) if figure else glance(self.draft, self.selected, square, going)
        return Preview(replace(readout, refusal=reason))

    def _given(self, order: Order) -> Readout:
        """The part of the order that was given last."""
        click = self._clicks.get(order.unit)
        part = click.kind.own_part(order) if click and click.order == order else order.action or order.move
        readout = appraise(self.draft, order, part)
        if reason := self.reasons.get(order.unit):
            readout.blocks[:0] = [Note(f"Suggested: {reason}", theme.GOLD)]
        if isinstance(part, Move):
            readout.over = [partial(draw_danger, steps=self.draft.danger(order.unit, part))]
            return self._with_odds(readout)
        return readout

    def _unordered(self) -> Readout:
        readout = brief_card(self.view, self.unit)
        if standing := self.draft.standing.get(self.selected):
            readout.blocks += [Caption("With no order"), Note(f"{order_words(self.view, standing)}.", theme.TEXT)]
        if self.view.turn == 1 and self.view.map.briefing:
            readout.blocks += [Caption("Briefing"), Note(self.view.map.briefing.strip())]
        return self._with_odds(readout)

    def _with_odds(self, readout: Readout) -> Readout:
        """Marks each enemy that the unit could shoot at with the odds."""
        if gun := next((tool for tool in self.tools if type(tool) is FireTool), None):
            readout.over.append(partial(draw_odds, attacks=list(gun.odds.values())))
        return readout

    def _why_not(self, unit: Unit) -> str:
        if not unit.up:
            return f"{unit.sheet.name} is out of the fight."
        if not unit.able:
            return f"{unit.sheet.name} cannot act in this state."
        return f"It is not {unit.sheet.name}'s go."
