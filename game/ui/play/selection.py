"""Selection: the selected unit, the armed tool, and the preview of a click on a square."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from game.grid.geometry import Square
from game.language import proper, tr
from game.model.orders import Fire, IllegalOrder, Move, Order
from game.model.snapshots import Unit
from game.records.session import Destination
from game.ui import theme
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.orders.entry import is_passenger
from game.ui.play.orders.journeys import Journeys
from game.ui.play.preview.card import card_readout
from game.ui.play.preview.incoming import incoming_blocks
from game.ui.play.preview.journey import add_onward
from game.ui.play.preview.position import draw_danger, draw_odds
from game.ui.play.preview.readout import Note, Readout, Subhead
from game.ui.play.preview.square_contents import square_contents
from game.ui.play.preview.stealth import add_notice_tags
from game.ui.play.tools import TOOLS, describe_order, order_readout
from game.ui.play.tools.base import OrderTool, Setting
from game.ui.play.tools.drive import DriveTool
from game.ui.play.tools.fire import FireTool
from game.ui.play.tools.group import GroupMoveTool
from game.ui.play.tools.move import MoveTool, square_readout
from game.ui.play.tools.talent import TalentTool

AnyTool = OrderTool[Any]


class ClickPreview(NamedTuple):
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


def _tell_apart(tools: Sequence[AnyTool]) -> None:
    """Tools that share a label name their targets, and are numbered if those are alike too."""
    for numbered in (False, True):
        labels = [tool.label for tool in tools]
        for place, (tool, label) in enumerate(zip(tools, labels, strict=True)):
            if labels.count(label) > 1:
                tool.label = f"{label} {labels[: place + 1].count(label)}" if numbered else tool.long_label or label


class Selection:
    def __init__(self, draft: OrderDraft, destinations: Mapping[int, Destination] | None = None) -> None:
        self.draft, self.view = draft, draft.view
        self.journeys = Journeys(draft, destinations or {})
        self.journeys.resume()
        self.selected = (self.journeys.asking or self._needing_orders() or draft.prompt.units)[0]
        self.armed: AnyTool | None = None
        """The tool that the player chose. With none, a click uses the tool that claims its square."""
        self.tools: list[AnyTool] = []
        """What the selected unit can do now."""
        self.plan = ""
        """That of the last suggestion."""
        self.reasons: dict[int, str] = {}
        """Why the bot suggested each order."""
        self._unusable: list[AnyTool] = []
        self._moved_on = False
        """The selection has just left the unit that was ordered, by itself."""
        self._hovered: Square | None = None
        self._just_clicked: tuple[int, Square] | None = None
        self._chosen: dict[tuple[int, type[AnyTool]], dict[str, object]] = {}
        self._clicks: dict[int, _Click] = {}
        self._previews: dict[object, ClickPreview] = {}
        self.refresh()

    @property
    def unit(self) -> Unit:
        return self.view.units[self.selected]

    @property
    def tool(self) -> AnyTool | None:
        """The active tool, whose settings are shown: the armed one, or the one that a click would use."""
        pointed = self.preview(self._hovered).tool if self._hovered and not self.armed else None
        usual = (tool for tool in self.tools if isinstance(tool, MoveTool | DriveTool | FireTool))
        return self.armed or pointed or next(usual, None)

    @property
    def settings(self) -> list[Setting[Any]]:
        return [setting for setting in self.tool.settings() if len(setting.options) > 1] if self.tool else []

    @property
    def _armed_identity(self) -> object:
        return self.armed and self.armed.identity

    @property
    def talent_tools(self) -> list[TalentTool]:
        """One for each talent that the unit can be ordered to use, now or later."""
        tools = (tool for tool in (*self.tools, *self._unusable) if isinstance(tool, TalentTool))
        return sorted(tools, key=lambda tool: tool.place)

    def refresh(self) -> None:
        """Call it after any change to the draft."""
        tools = [tool for kind in TOOLS for tool in kind.offered(self.draft, self.selected)]
        for tool in tools:
            tool.chosen = self._chosen.setdefault((self.selected, type(tool)), {})
            tool.planner = self.journeys.planner
        self.tools, self._unusable = [t for t in tools if not t.obstacle], [t for t in tools if t.obstacle]
        self.armed = next((tool for tool in self.tools if tool.identity == self._armed_identity), None)
        _tell_apart(self.tools)
        self._previews, self._just_clicked, self._moved_on = {}, None, False

    def hover(self, square: Square | None) -> ClickPreview:
        """The preview for the hovered square. An order just given stays shown until the pointer leaves it."""
        self._hovered = square
        if self._just_clicked != (self.selected, square):
            self._just_clicked = None
        preview = self.preview(square) if square else None
        return preview if preview and preview.unit != self.selected else self.default_preview()

    def show_order(self) -> None:
        """Previews the selected unit's order until the pointer moves."""
        self._just_clicked = (self.selected, self._hovered) if self._hovered else None

    def select(self, unit: int) -> None:
        """Raises IllegalOrder for a unit that cannot be given an order now."""
        if unit not in self.draft.prompt.units:
            raise IllegalOrder(self._unselectable_reason(self.view.units[unit]))
        self.selected, self.armed = unit, None
        self.refresh()

    def tab(self) -> None:
        """Goes on to the next unit, unless the selection has just done so by itself."""
        if self._moved_on and not self.armed:
            self._moved_on = False
        else:
            self.select_next()

    def select_next(self, way: int = 1, among: Sequence[int] = ()) -> None:
        units = list(self.draft.prompt.units)[::way]
        place = units.index(self.selected) + 1
        self.select(next(id for id in (*units[place:], *units[:place]) if not among or id in among))

    def tools_for(self, name: str) -> list[AnyTool]:
        """The usable tools for a key action. Raises IllegalOrder, with the reason, if all of them are unusable."""
        tools = [tool for tool in self.tools if tool.name == name]
        if not tools and (reason := self.obstacle_to(name)):
            raise IllegalOrder(reason)
        return tools

    def obstacle_to(self, name: str) -> str:
        """Why the unit cannot use the tools of a key action; empty if the action has none."""
        lacking = (f"{proper(self.unit.sheet.name)}: {tr(kind.lacking)}" for kind in TOOLS if kind.name == name)
        return next((tool.obstacle for tool in self._unusable if tool.name == name), next(lacking, ""))

    def cancel(self) -> bool:
        """Removes the last pin, or else disarms the tool. False if there was neither."""
        if self.armed and self.armed.pins:
            self.armed.pins.pop()
        elif self.armed:
            self.armed = None
        else:
            return False
        return True

    def cycle_setting(self, key: str, way: int = 1) -> list[str]:
        """Cycles a setting, and gives the tool's last order again with it. Returns any problems to show."""
        tool, setting = self.tool, next((setting for setting in self.settings if setting.key == key), None)
        if tool is None or setting is None:
            return []
        values = list(setting.options)
        tool.chosen[key] = values[(values.index(tool.value(setting)) + way) % len(values)]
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
            return self.give_order(tool, click.square)
        except IllegalOrder as refused:
            tool.pins = []
            return [tr("{reason} The order stays as it was.", reason=refused)]

    def pin(self, square: Square) -> None:
        """Adds a waypoint or a further target. Raises IllegalOrder."""
        preview = self.preview(square)
        if preview.order is None or preview.tool is None or not preview.tool.pin_hint:
            raise IllegalOrder(preview.readout.refusal or tr("Only moves and fire take further squares."))
        self.armed = preview.tool
        self.armed.pins.append(square)

    def give_order(self, tool: AnyTool, square: Square) -> list[str]:
        """Drafts the tool's order for a square. Returns why any others were dropped. Raises IllegalOrder."""
        order, legs = tool.propose(square), tool.legs(square)
        lost = self.draft.put(order)
        if order.move and tool.about == "move":
            self.journeys.forget(order.unit, order.move)
        self.journeys.note(legs)
        self._clicks[self.selected] = _Click(type(tool), list(tool.pins), square, order)
        self.reasons.pop(self.selected, None)
        self.refresh()
        self._just_clicked = self.selected, square
        return lost

    def advance(self, tool: AnyTool) -> None:
        """Selects the next unit with no order, unless this one has only moved and has an enemy to attack."""
        self.armed, order = None, self.draft.order_of(self.selected)
        unaimed = order is not None and not isinstance(order.action, Fire)
        moved = isinstance(tool, MoveTool) or tool.about == "retreat"
        if moved and unaimed and any(isinstance(other, FireTool) for other in self.tools):
            return
        if awaited := self._needing_orders():
            self.select_next(among=awaited)
            self._moved_on = True

    def _needing_orders(self) -> list[int]:
        """The units with no order. Passengers wait for their drivers, and for something to shoot at."""
        units = [self.view.units[id] for id in self.draft.unordered]
        gunners = [unit.id for unit in units if self.view.enemies and not unit.has("surprised")]
        return [unit.id for unit in units if not is_passenger(unit)] or gunners

    def preview(self, square: Square) -> ClickPreview:
        if not self.armed and self._just_clicked == (self.selected, square):
            return self.default_preview()
        key = square, self._armed_identity, tuple(self.armed.pins if self.armed else ())
        if key not in self._previews:
            preview = self._previews[key] = self._preview_square(square)
            if not preview.readout.headline:
                preview.readout.blocks += square_contents(self.view, square)
        return self._previews[key]

    def preview_of(self, tool: AnyTool) -> ClickPreview:
        """The preview of a tool that needs no square."""
        if tool not in self._previews:
            self._previews[tool] = self._preview_tool(tool, tool.unit.square)
        return self._previews[tool]

    def default_preview(self) -> ClickPreview:
        """The preview while nothing is hovered: the armed tool's best target, the unit's order, or its card."""
        key = "resting", self._armed_identity
        if key not in self._previews:
            targets, order = self.armed.targets() if self.armed else [], self.draft.order_of(self.selected)
            if self.armed and targets:
                self._previews[key] = self.preview(targets[0])
            elif self.armed:
                self._previews[key] = ClickPreview(Readout(self.armed.label, blocks=[Note(self.armed.tip)]))
            else:
                self._previews[key] = ClickPreview(self._order_readout(order) if order else self._no_order_readout())
        return self._previews[key]

    def targets(self) -> list[Square]:
        """The squares that the keyboard cycles through."""
        if self.armed:
            return self.armed.targets()
        found = [square for tool in self.tools if tool.urge for square in tool.targets() if tool.claims(square)]
        return list(dict.fromkeys((*found, *(enemy.square for enemy in self.view.enemies))))

    def _preview_square(self, square: Square) -> ClickPreview:
        if self.armed:
            return self._preview_tool(self.armed, square)
        figure = self.view.occupant(square)
        if figure and (friend := self._own_unit_in(figure.id)) is not None:
            return ClickPreview(self._own_card(friend), unit=friend)
        refused = None
        for tool in sorted((tool for tool in self.tools if tool.claims(square)), key=lambda tool: -tool.urge):
            preview = self._preview_tool(tool, square)
            if preview.order:
                return preview
            refused = preview
        unusable = (tool for tool in self._unusable if isinstance(tool, FireTool | MoveTool) and tool.claims(square))
        reasons = (tool.refusal(square) or tool.obstacle for tool in unusable)
        reason = refused.readout.refusal if refused else next(reasons, "")
        if is_passenger(self.unit) and not figure:
            reason = tr(
                "{name} is a passenger. Select the driver to move the vehicle.", name=proper(self.unit.sheet.name)
            )
        return self._preview_refusal(square, reason)

    def _own_unit_in(self, id: int) -> int | None:
        """The own unit that a click on a figure selects. Clicks on a vehicle cycle through its crew."""
        units = [self.view.units[id]] if id in self.view.units else self.view.crew(id)
        own = [unit.id for unit in units if unit.side == self.view.side and unit.up]
        ready = [unit for unit in own if unit in self.draft.prompt.units] or own
        place = ready.index(self.selected) + 1 if self.selected in ready else 0
        return ready[place % len(ready)] if ready else None

    def _preview_tool(self, tool: AnyTool, square: Square) -> ClickPreview:
        try:
            order = tool.order_at(square)
        except IllegalOrder as refused:
            return self._preview_refusal(square, str(refused))
        if isinstance(tool, GroupMoveTool):
            return ClickPreview(tool.readout(square), order, tool)
        part = tool.own_part(order)
        readout = order_readout(self.draft, order, part) if part or tool.hint else Readout(tool.label, tool.tip)
        if self.draft.base_order(self.selected).move and not order.move:
            readout.blocks.insert(0, Note(tr("This takes the place of its move."), theme.GOLD))
        add_onward(readout, self.view, tool.legs(square))
        return ClickPreview(readout, order, tool)

    def _preview_refusal(self, square: Square, reason: str) -> ClickPreview:
        if figure := self.draft.figure_at(square):
            return ClickPreview(replace(card_readout(self.view, figure), refusal=reason))
        going = self.armed is None or self.armed.about == "move"
        return ClickPreview(replace(square_readout(self.draft, self.selected, square, going), refusal=reason))

    def _order_readout(self, order: Order) -> Readout:
        """The readout of the part of the order that was given last."""
        click = self._clicks.get(order.unit)
        part = click.kind.own_part(order) if click and click.order == order else order.action or order.move
        readout = order_readout(self.draft, order, part)
        if leg := self.journeys.leg_of(order.unit):
            add_onward(readout, self.view, [leg])
        if reason := self.reasons.get(order.unit):
            readout.blocks[:0] = [Note(tr("Suggested: {reason}", reason=reason), theme.GOLD)]
            readout.blocks += [Note(self.plan, theme.GOLD)] if self.plan else []
        if isinstance(part, Move) and part is order.move:
            readout.over = [partial(draw_danger, steps=self.draft.danger(order.unit, part))]
            add_notice_tags(readout, self.draft, order)
            return self._with_odds(readout)
        return readout

    def _own_card(self, id: int) -> Readout:
        """The attacks on it come before the card's first heading."""
        readout = card_readout(self.view, self.view.units[id])
        headings = (place for place, block in enumerate(readout.blocks) if isinstance(block, Subhead))
        place = next(headings, len(readout.blocks))
        readout.blocks[place:place] = incoming_blocks(self.draft, id)
        return readout

    def _no_order_readout(self) -> Readout:
        readout = self._own_card(self.selected)
        if reason := self.journeys.stopped.get(self.selected):
            readout.blocks[:0] = [Subhead(tr("Stopped on its way")), Note(reason, theme.GOLD)]
        if standing := self.draft.standing_orders.get(self.selected):
            readout.blocks += [
                Subhead(tr("With no order")),
                Note(f"{describe_order(self.view, standing)}.", theme.TEXT),
            ]
        if self.view.turn == 1 and self.view.map.briefing:
            readout.blocks += [Subhead(tr("Briefing")), Note(tr(self.view.map.briefing.strip()))]
        return self._with_odds(readout)

    def _with_odds(self, readout: Readout) -> Readout:
        """Marks each enemy that the unit could shoot at with the odds."""
        if gun := next((tool for tool in self.tools if type(tool) is FireTool), None):
            readout.over.append(partial(draw_odds, view=self.draft.view, attacks=list(gun.odds.values())))
        return readout

    def _unselectable_reason(self, unit: Unit) -> str:
        if not unit.up:
            return tr("{name} is out of the fight.", name=proper(unit.sheet.name))
        if unit.off_guard:
            return tr("{name} keeps to its duty until it is alert.", name=proper(unit.sheet.name))
        if not unit.able:
            return tr("{name} cannot act in this state.", name=proper(unit.sheet.name))
        return tr("It is not {name}'s go.", name=proper(unit.sheet.name))
