"""Breaking walls, doors, windows and cover with a weapon."""

from collections.abc import Iterable
from functools import cached_property, partial
from typing import Any

from game.grid.geometry import Square, metres_between
from game.grid.tiles import BREAKABLE, Tile
from game.language import mark, markc, tr
from game.language.names import tile_name
from game.model.components import CarriedWeapon
from game.model.orders import Order
from game.model.view import View
from game.tactics.actions.demolish import Demolish
from game.tactics.combat.hulls import can_damage
from game.tactics.combat.weapons import find_weapon, shots_allowed
from game.tactics.goals import demolition_goal
from game.tactics.line_of_sight import field_of_view
from game.ui import theme
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.ground import add_breakage
from game.ui.play.preview.readout import Readout, Stat
from game.ui.play.tools.base import DrawContext, Priority, Setting
from game.ui.play.tools.guns import GunTool, describe_weapon


class DemolishTool(GunTool[Demolish]):
    name, label, kinds = "demolish", markc("order", "Demolish"), (Demolish,)
    standing = Priority.RARE
    tip, hint = (
        mark("Shoot or strike a wall, door, window, lamp, fuel drum or piece of cover."),
        mark("Click what to break"),
    )
    unequipped = mark("It has no weapon that harms structures.")
    lacking = mark("There is nothing in sight to break.")

    def suits(self, arm: CarriedWeapon) -> bool:
        weapon = self.view.catalogue.weapons[arm.name]
        return weapon.use in ("ranged", "melee") and weapon.structure > 0

    def settings(self) -> list[Setting[Any]]:
        return [self.weapon, self.power]

    def claims(self, square: Square) -> bool:
        return self.view.terrain[square] in (Tile.FUEL, Tile.LAMP)

    @cached_property
    def _breakable(self) -> list[Square]:
        terrain = self.field.terrain
        seen = terrain.squares(field_of_view(self.field, self.unit) & terrain.where(BREAKABLE))
        return sorted(seen, key=partial(metres_between, self.unit.square))

    def candidates(self) -> Iterable[Square]:
        return self._breakable[:2]

    def targets(self) -> list[Square]:
        return self._breakable

    def propose(self, square: Square) -> Order:
        return self.with_action(Demolish(square, self.arm.name, self.value(self.power)))

    def underlay(self, pen: Pen) -> None:
        pen.fill(self._breakable, theme.GOLD, 0.25, 0.08)

    @staticmethod
    def words(view: View, part: Demolish) -> str:
        goal = demolition_goal(view, part.square)
        return tr(goal.title) if goal else tr("Break the {tile}", tile=tile_name(view.terrain[part.square]))

    @staticmethod
    def sketch(on: DrawContext, part: Demolish) -> None:
        on.arrow([on.end(), middle(part.square)], 1.5, True, 0.5)
        on.pen.outline([part.square], on.colour)

    @classmethod
    def warnings(cls, draft: OrderDraft, order: Order, part: Demolish) -> list[str]:
        return cls.appraise(draft, order, part).warnings

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Demolish) -> Readout:
        field, unit = draft.actor(order)
        arm = find_weapon(field, unit, part.weapon)
        weapon = field.catalogue.weapons[arm.name]
        works = can_damage(field, weapon, part.square)
        points = weapon.structure * (part.power or arm.power) if works else 0
        blocks = [
            Stat(tr("Structure left"), str(field.structure_left(part.square)), tr("At 0 it turns to rubble.")),
            Stat(tr("Each hit takes"), str(points), tr("The weapon's damage to structures.")),
            Stat(
                tr("Hits"),
                str(shots_allowed(field, unit, arm, part.power)),
                tr("By its rate of fire and its ammunition."),
            ),
        ]
        readout = Readout(cls.words(field, part), describe_weapon(field, unit, part.weapon), list(blocks))
        if not works:
            readout.warnings.append(tr("The {weapon} cannot breach a hull.", weapon=tr(weapon.title)))
        if points * shots_allowed(field, unit, arm, part.power) >= field.structure_left(part.square):
            add_breakage(readout, field, unit, part.square)
        return readout
