"""Context actions, which need no aiming: reloading, first aid, tasks, doors, boarding, feats and holding fire."""

from typing import Self

from game.grid.geometry import Square, bearing
from game.grid.tiles import Tile
from game.model.components import Dropped
from game.model.orders import Action, Aid, Board, Feat, IllegalOrder, Order, PickUp, Reload, UseDoor, Work
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.combat.long_actions import action_roll, task_at, turns_worked
from game.tactics.dying import turns_to_live
from game.tactics.legality.choices import context_actions
from game.tactics.legality.shooting import weapon_to_reload
from game.ui.board.camera import middle
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.odds import roll_blocks
from game.ui.play.preview.readout import Readout, Stat
from game.ui.play.tools.base import DrawContext, OrderTool, Priority
from game.words import tr

_FEATS = {
    "brace": ("Brace", "Steady a heavy weapon, until the unit moves."),
    "rage": ("Rage", "One try a battle to fly into a rage, which helps in melee."),
    "shout": ("Shout", "Warn friends who are surprised."),
    "draw": ("Draw", "Take its weapon in hand."),
    "break-free": ("Break free", "Try to wrestle out of a hold."),
    "release": ("Let go", "Release the unit that it holds."),
}


def _describe(view: View, action: Action) -> tuple[str, str, str]:
    """A button's label, the order in full, and what it does."""
    match action:
        case Reload(weapon):
            effect = "Put in a fresh clip, or change to a fuller power pack if that adds more. Not while running."
            return "Reload", f"Reload {view.catalogue.title(weapon)}".strip(), effect
        case Aid(target) if target in view.units and turns_to_live(view.units[target]) is not None:
            effect = tr("Stop the bleeding, so that it lives. Anyone can.")
            return tr("Stabilise"), tr("Stabilise {name}", name=view.name_of(target)), effect
        case Aid(target):
            effect = "Restore some health once, and stop bleeding, poison and fire."
            return "First aid", f"Aid {view.name_of(target)}", effect
        case PickUp(marker) if marker in view.markers and isinstance(thing := view.markers[marker].thing, Dropped):
            return "Pick up", f"Pick up {view.catalogue.title(thing.arm.name)}", "Take a weapon from the ground."
        case Work(marker) if found := task_at(view, marker):
            return "Work", found[1].title, "Spend the whole turn on the task."
        case Board(vehicle):
            return "Board", f"Board {view.name_of(vehicle)}", "Take the first free seat, or the wheel if nobody drives."
        case UseDoor(square):
            verb = "Shut" if view.terrain[square] is Tile.OPEN_DOOR else "Open"
            return f"{verb} door", f"{verb} the door", "A shut door blocks sight, and holds the air."
        case Feat(name):
            return _FEATS[name][0], *_FEATS[name]
    return "Act", "Something unseen", ""


def _target_square(view: View, action: Action) -> Square | None:
    match action:
        case Aid(id) | Board(id) if figure := view.figure(id):
            return figure.square
        case PickUp(id) | Work(id) if id in view.markers:
            return view.markers[id].square
        case UseDoor(square):
            return square
    return None


def _priority(view: View, unit: Unit, action: Action) -> Priority:
    if isinstance(action, Reload):
        arm = weapon_to_reload(view, unit, action)
        return Priority.CHIEF if 2 * arm.loaded < view.catalogue.weapons[arm.name].clip else Priority.MINOR
    return Priority.MINOR if isinstance(action, UseDoor | Feat) and not unit.held else Priority.CHIEF


class InteractTool(OrderTool[Action]):
    """One instance for each context action that the unit has where it will stand."""

    name, kinds, urge = "use", (Reload, Aid, PickUp, Work, Board, UseDoor, Feat), 5
    action: Action

    @classmethod
    def offered(cls, draft: OrderDraft, unit: int) -> list[Self]:
        tools, field = [], draft.after_order(draft.base_order(unit))
        for action in context_actions(field, field.units[unit]):
            if isinstance(action, Reload) == (cls is ReloadTool):
                tool = cls(draft, unit)
                tool.action, (tool.label, words, what) = action, _describe(field, action)
                place, square = _target_square(field, action), field.units[unit].square
                way = f" to the {bearing(square, place).label}" if isinstance(action, UseDoor) and place else ""
                tool.tip, tool.long_label = f"{words}{way}. {what}", words
                if isinstance(action, UseDoor):
                    shut, side = field.terrain[action.square] is Tile.OPEN_DOOR, bearing(square, action.square).label
                    tool.long_label = tr("Shut {way} door", way=side) if shut else tr("Open {way} door", way=side)
                tool.standing = _priority(field, field.units[unit], action)
                tools.append(tool)
        return tools

    def claims(self, square: Square) -> bool:
        if isinstance(self.action, Board):
            vehicle = self.view.vehicles[self.action.vehicle]
            return not self.unit.aboard and square in vehicle.squares and not self.view.crew(vehicle.id)
        return isinstance(self.action, Work) and square == _target_square(self.view, self.action)

    def propose(self, square: Square) -> Order:
        return self.with_action(self.action)

    @staticmethod
    def words(view: View, part: Action) -> str:
        return _describe(view, part)[1]

    @staticmethod
    def sketch(on: DrawContext, part: Action) -> None:
        if place := _target_square(on.then, part):
            on.arrow([on.end(), middle(place)], 2, short=0.2)
            on.pen.outline([place], on.colour, 1.5)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Action) -> Readout:
        field = draft.after_order(order)
        unit, readout = field.units[order.unit], Readout(*_describe(field, part)[1:])
        if trial := action_roll(field, unit, part):
            readout.blocks += roll_blocks(field, trial, "to succeed")
        if isinstance(part, Work) and (found := task_at(field, part.marker)):
            done, needed = found[0].progress[unit.side], found[1].successes
            tip = "Each side's count apart."
            readout.blocks.append(Stat("Successes", f"{done} of {needed}", tip, share=done / needed))
            if (turns := found[1].turns) > 1:
                worked, tip = turns_worked(unit, part, found[1]), "It rolls in the last one. A break loses them."
                readout.blocks.append(Stat("Turns to a roll", f"{worked} of {turns}", tip, share=worked / turns))
        return readout


class ReloadTool(InteractTool):
    name = "reload"
    lacking = "It has nothing to reload, or no clip, or is running."


class HoldTool(OrderTool[None]):
    name, label = "hold", "Hold fire"
    standing = Priority.RARE
    tip = "Take no action, not even on movers."

    def propose(self, square: Square) -> Order:
        if not self.draft.entry.can_hold_fire:
            raise IllegalOrder("End the go to hold fire.")
        return self.with_action(None)
