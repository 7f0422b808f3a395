"""Context actions, which need no aiming: reloading, first aid, tasks, doors, boarding, feats and holding fire."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from game.grid.geometry import Square, bearing
from game.grid.tiles import Tile
from game.language import mark, markc, tr, trc
from game.model.components import Dropped
from game.model.orders import Action, Aid, Board, Feat, IllegalOrder, Order, PickUp, Reload, UseDoor, Work
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.combat.long_actions import action_roll, task_at, turns_worked
from game.tactics.dying import turns_to_live
from game.tactics.legality.actions import action_refusal
from game.tactics.legality.choices import context_actions
from game.tactics.legality.shooting import weapon_to_reload
from game.tactics.status import reaches
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.odds import roll_blocks
from game.ui.play.preview.position import add_danger
from game.ui.play.preview.readout import Readout, Stat
from game.ui.play.tools.base import OrderTool, Priority
from game.ui.play.tools.context import ContextTool
from game.words.figures import figure_name
from game.words.log.events import direction_name

_FEATS = {
    "brace": (mark("Brace"), mark("Steady a heavy weapon, until the unit moves.")),
    "rage": (mark("Rage"), mark("One try a battle to fly into a rage, which helps in melee.")),
    "shout": (mark("Shout"), mark("Warn friends who are surprised.")),
    "draw": (mark("Draw"), mark("Take its weapon in hand.")),
    "break-free": (mark("Break free"), mark("Try to wrestle out of a hold.")),
    "release": (mark("Let go"), mark("Release the unit that it holds.")),
}
_DOORS = (
    (mark("Open {way} door"), mark("Open the door to the {way}")),
    (mark("Shut {way} door"), mark("Shut the door to the {way}")),
)


def _describe(view: View, action: Action) -> tuple[str, str, str]:
    match action:
        case Reload(weapon):
            effect = tr("Put in a fresh clip, or change to a fuller power pack if that adds more. Not while running.")
            return (
                tr("Reload"),
                tr("Reload {weapon}", weapon=tr(view.catalogue.title(weapon))) if weapon else tr("Reload"),
                effect,
            )
        case Aid(target) if target in view.units and turns_to_live(view.units[target]) is not None:
            effect = tr("Stop the bleeding, so that it lives. Anyone can.")
            return tr("Stabilise"), tr("Stabilise {name}", name=figure_name(view, target)), effect
        case Aid(target):
            effect = tr("Restore some health once, and stop bleeding, poison and fire.")
            return tr("First aid"), tr("Aid {name}", name=figure_name(view, target)), effect
        case PickUp(marker) if marker in view.markers and isinstance(thing := view.markers[marker].thing, Dropped):
            return (
                tr("Pick up"),
                tr("Pick up {weapon}", weapon=tr(view.catalogue.title(thing.arm.name))),
                tr("Take a weapon from the ground."),
            )
        case Work(marker) if found := task_at(view, marker):
            return trc("order", "Work"), tr(found[1].title), tr("Spend the whole turn on the task.")
        case Board(vehicle):
            return (
                trc("order", "Board"),
                tr("Board {name}", name=figure_name(view, vehicle)),
                tr("Take the first free seat, or the wheel if nobody drives."),
            )
        case UseDoor(square):
            effect = tr("A shut door blocks sight, and holds the air.")
            if view.terrain[square] is Tile.OPEN_DOOR:
                return tr("Shut door"), tr("Shut the door"), effect
            return trc("order", "Open door"), tr("Open the door"), effect
        case Feat(name):
            label, effect = map(tr, _FEATS[name])
            return label, label, effect
    return tr("Act"), tr("Something unseen"), ""


def _target_square(view: View, action: Action) -> Square | None:
    match action:
        case Aid(id) | Board(id) if figure := view.figure(id):
            return figure.square
        case PickUp(id) | Work(id) if id in view.markers:
            return view.markers[id].square
        case UseDoor(square):
            return square
    return None


def _rescues(view: View, unit: Unit) -> Iterator[Aid]:
    """The aid that it could give to fallen friends, if it went to them."""
    for other in view.units.values() if unit.on_foot else ():
        if not (other.up or other.departed or other.aboard):
            there = replace(unit, position=replace(unit.position, square=other.square))
            if action_refusal(view, there, Aid(other.id)) is None:
                yield Aid(other.id)


def _priority(view: View, unit: Unit, action: Action) -> Priority:
    if isinstance(action, Reload):
        arm = weapon_to_reload(view, unit, action)
        return Priority.CHIEF if 2 * arm.loaded < view.catalogue.weapons[arm.name].clip else Priority.MINOR
    return Priority.MINOR if isinstance(action, UseDoor | Feat) and not unit.held else Priority.CHIEF


class InteractTool(ContextTool):
    """One instance for each context action that the unit has where it will stand, and each fallen friend to aid."""

    name, kinds, urge = "use", (Reload, Aid, PickUp, Work, Board, UseDoor, Feat), 5
    describe = staticmethod(_describe)

    @classmethod
    def offered(cls, draft: OrderDraft, unit: int) -> list[Self]:
        tools, field = [], draft.after_order(draft.base_order(unit))
        for action in dict.fromkeys((*context_actions(field, field.units[unit]), *_rescues(field, field.units[unit]))):
            if isinstance(action, Reload) == (cls is ReloadTool):
                tools.append(tool := cls.of(draft, unit, field, action, _priority(field, field.units[unit], action)))
                if isinstance(action, UseDoor):
                    way = direction_name(bearing(field.units[unit].square, action.square))
                    label, words = _DOORS[field.terrain[action.square] is Tile.OPEN_DOOR]
                    tool.long_label, tool.tip = (
                        tr(label, way=way),
                        f"{tr(words, way=way)}. {_describe(field, action)[2]}",
                    )
        return tools

    def claims(self, square: Square) -> bool:
        if isinstance(self.action, Board):
            vehicle = self.view.vehicles[self.action.vehicle]
            return not self.unit.aboard and square in vehicle.squares and not self.view.crew(vehicle.id)
        if isinstance(self.action, Aid):
            patient = self.view.units[self.action.target]
            return not patient.up and square == patient.square and not self.draft.figure_at(square)
        return isinstance(self.action, Work) and square == _target_square(self.view, self.action)

    def propose(self, square: Square) -> Order:
        if isinstance(self.action, Aid):
            patient = self.field.units[self.action.target]
            if not reaches(self.field, self.unit, patient):
                return Order(self.id, self.approach(patient), action=self.action)
        return self.with_action(self.action)

    @staticmethod
    def place(view: View, action: Action, unit: int) -> Square | None:
        return _target_square(view, action)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Action) -> Readout:
        field = draft.after_order(order)
        unit, readout = field.units[order.unit], Readout(*_describe(field, part)[1:])
        if trial := action_roll(field, unit, part):
            readout.blocks += roll_blocks(field, trial, tr("to succeed"))
        if isinstance(part, Aid) and order.move:
            add_danger(readout, draft.view, draft.danger(order.unit, order.move))
        if isinstance(part, Work) and (found := task_at(field, part.marker)):
            done, needed = found[0].progress[unit.side], found[1].successes
            tip = tr("Each side's count apart.")
            readout.blocks.append(
                Stat(tr("Successes"), tr("{done} of {needed}", done=done, needed=needed), tip, share=done / needed)
            )
            if (turns := found[1].turns) > 1:
                worked, tip = turns_worked(unit, part, found[1]), tr("It rolls in the last one. A break loses them.")
                readout.blocks.append(
                    Stat(
                        tr("Turns to a roll"),
                        tr("{done} of {needed}", done=worked, needed=turns),
                        tip,
                        share=worked / turns,
                    )
                )
        return readout


class ReloadTool(InteractTool):
    name = "reload"
    lacking = mark("It has nothing to reload, or no clip, or is running.")


class HoldTool(OrderTool[None]):
    name, label = "hold", markc("order", "Hold fire")
    standing = Priority.RARE
    tip = mark("Take no action, not even on movers.")

    def propose(self, square: Square) -> Order:
        if not self.draft.entry.can_hold_fire:
            raise IllegalOrder(tr("End the go to hold fire."))
        return self.with_action(None)
