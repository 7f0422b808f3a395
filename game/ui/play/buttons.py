"""The buttons and menus through which orders are given."""

from collections.abc import Callable
from functools import partial

from game.language import proper, tr, trc
from game.ui.play.controller import OrderController
from game.ui.play.panels.action_bar import ActionButton, ActionMenu
from game.ui.play.selection import AnyTool
from game.ui.play.tools.explosives import ThrowTool
from game.ui.play.tools.fire import AimTool, FireTool
from game.ui.play.tools.melee import MeleeTool
from game.ui.play.tools.move import MoveTool
from game.ui.play.tools.talent import TalentTool
from game.ui.play.tools.watch import WatchTool
from game.ui.scene import Scene
from game.words.log.talents import readiness_text

_USUAL_TOOLS = MoveTool, FireTool, AimTool, WatchTool, ThrowTool, MeleeTool
"""Each has a slot of its own on the bar, whether the unit can use it or not."""


class OrderButtons:
    def __init__(self, scene: Scene, controller: OrderController) -> None:
        self._scene, self._controller = scene, controller
        self._desk, self._draft = controller.desk, controller.draft

    def open_menu(self, action: str) -> bool:
        """For More, and for a key that several tools share. False for any other action."""
        if action == "more":
            title, buttons = tr("Orders for {name}", name=proper(self._desk.unit.sheet.name)), self._all_orders()
        elif len(tools := [tool for tool in self._desk.tools if tool.name == action]) > 1:
            title, buttons = tr("Which?"), [self._tool_button(tool) for tool in tools]
        else:
            return False
        self._scene.app.push(ActionMenu(self._scene.app, title, buttons))
        return True

    @property
    def tools(self) -> list[ActionButton]:
        return [self._tool_button(tool) for tool in self._desk.tools]

    @property
    def bar_slots(self) -> tuple[list[ActionButton], list[ActionButton], ActionButton]:
        """The usual orders, greyed where the unit cannot be given them; its other orders; and More."""
        buttons, usual = self.tools, []
        for kind in _USUAL_TOOLS:
            if button := next((each for each in buttons if each.action == kind.name), None):
                buttons.remove(button)
            usual.append(
                button or self._button(kind.name, trc("order", kind.label), None, self._desk.obstacle_to(kind.name))
            )
        others = [button for button in buttons if button.action != TalentTool.name]
        tip = tr("Every order that this unit can be given now.")
        more = self._button("more", tr("More…"), partial(self.open_menu, "more"), tip)
        return usual, [*map(self._talent_button, self._desk.talent_tools), *others], more

    @property
    def squad(self) -> list[ActionButton]:
        controller, draft = self._controller, self._draft
        free, has_acted = bool(draft.unordered), draft.view.turn > 1 or not draft.prompt.allowance.fresh
        repeat, suggest = controller.repeat if free and has_acted else None, controller.suggest if free else None
        again = self._button("repeat", tr("Repeat"), repeat, tr("Units with no order repeat their last action."))
        if self._desk.journeys.asking:
            tip = tr("The units that have stopped go on to their destinations.")
            again = self._button("repeat", tr("Go on"), controller.go_on, tip)._replace(selected=True)
        return [
            self._button(
                "undo", tr("Undo"), controller.undo if controller.can_undo else None, tr(draft.entry.undo_tip)
            ),
            again,
            self._button("suggest", tr("Suggest"), suggest, tr("A bot fills in orders, which you can change.")),
        ]

    @property
    def commit(self) -> ActionButton:
        label, note, tip = self._draft.entry.commit_button(len(self._draft.idle))
        button = self._button("commit", label, self._controller.commit, tip)
        return button._replace(key=" · ".join(filter(None, (note, button.key))))

    def tool_under(self, control: str) -> AnyTool | None:
        """The tool that a control's button uses."""
        button = self._scene.controls.drawn.get(control)
        bound = button.press.args if button and isinstance(button.press, partial) else ()
        return next((tool for tool in self._desk.tools if tool in bound), None)

    def _all_orders(self) -> list[ActionButton]:
        controller, draft, id = self._controller, self._draft, self._desk.selected
        card = self._button("card", tr("Card"), partial(self._scene.act, "card"), tr("Gear, skills and states."))
        buttons = [*self.tools, card]
        if draft.order_of(id) or id in self._desk.journeys.destinations:
            buttons.append(
                self._button("clear", tr("Clear order"), controller.clear, tr("Take this unit's order away."))
            )
        if id in draft.movers and len(draft.movers) > 1:
            tip = tr("Units move one at a time, and the first to pass draws the fire.")
            buttons.append(self._button("earlier", tr("Move earlier"), partial(controller.reorder, -1), tip))
            buttons.append(self._button("later", tr("Move later"), partial(controller.reorder, 1), tip))
        return buttons

    def _button(self, action: str, label: str, press: Callable[[], object] | None, tip: str) -> ActionButton:
        return ActionButton(label, press, self._scene.key_label(action), tip, action=action)

    def _tool_button(self, tool: AnyTool) -> ActionButton:
        headline = None if tool.hint else self._desk.preview_of(tool).readout.headline
        note = " · ".join(filter(None, (self._scene.key_label(tool.name), headline and headline.figure)))
        button = ActionButton(tool.label, partial(self._controller.use_tool, tool), note, tool.tip, action=tool.name)
        return button._replace(selected=True) if tool is self._desk.armed else button._replace(standing=tool.standing)

    def _talent_button(self, tool: TalentTool) -> ActionButton:
        button = self._tool_button(tool) if tool in self._desk.tools else ActionButton(tool.label, None)
        tip = "\n".join(filter(None, (tool.label, tool.tip, tool.obstacle or self._scene.key_label(tool.name))))
        return button._replace(key=readiness_text(tool.status), tip=tip, action=tool.name, icon=tool.talent.icon)
