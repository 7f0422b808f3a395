"""Shooting: at targets, with careful aim, at will, at an area, or at a wall."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from game.grid.geometry import Square, bearing, footprint, metres_between, neighbours
from game.grid.tiles import BREAKABLE
from game.model.orders import HOLD, Cover, Demolish, Fire, Order, Watch
from game.model.parts import Arm
from game.model.pieces import Figure, Unit
from game.model.view import View
from game.tactics.arsenal import arms_of, find_arm, readiness_for, shots_allowed, supply, usable
from game.tactics.attacks import Attack
from game.tactics.previews import fire_preview
from game.tactics.shots import faces_towards, shot, worth
from game.tactics.sighting import field_of_fire, outlook
from game.ui import theme
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.play.draft import Draft
from game.ui.play.odds import attack_tip, figure_line, harm_blocks, names_of, shortened, trial_blocks
from game.ui.play.readout import Caption, Line, Note, Readout
from game.ui.play.tools.tool import Part, Setting, Sketch, Tool

_BURST = 0
_LEAST_CHANCES = (30, 50, 70)


class GunTool(Tool[Part]):
    """What the orders that use a weapon share."""

    lacking = "It has no gun."

    def suits(self, arm: Arm) -> bool:
        return self.view.catalogue.weapons[arm.name].use == "ranged"

    @cached_property
    def weapon(self) -> Setting[str]:
        field, unit = self.field, self.unit
        arms = [arm for arm in arms_of(field, unit) if self.suits(arm) and usable(field, unit, arm)]
        arms.sort(key=lambda arm: not shots_allowed(field, unit, arm, 1))
        return Setting("weapon", "Weapon", {arm.name: field.catalogue.title(arm.name) for arm in arms}, "What it uses.")

    @cached_property
    def arm(self) -> Arm:
        return find_arm(self.field, self.unit, self.pick(self.weapon))

    @cached_property
    def power(self) -> Setting[int]:
        """0 leaves the setting as it is, and comes first unless too little charge is left for it."""
        now, most = self.arm.power, self.view.catalogue.weapons[self.arm.name].settings
        options = {0 if power == now else power: str(power) for power in (*range(now, most + 1), *range(1, now))}
        affordable = {
            power: name for power, name in options.items() if shots_allowed(self.field, self.unit, self.arm, power)
        }
        tip = "Damage and drain both grow with it. A high setting, or a change of setting, allows one shot only."
        return Setting("amount", "Power", affordable or {0: str(now)}, tip)

    @cached_property
    def least(self) -> Setting[int]:
        options = {0: "any chance"} | {chance: f"from {chance}%" for chance in _LEAST_CHANCES}
        options |= {} if self.draft.prompt.by_unit else {HOLD: "hold fire"}
        return Setting("fuse", "On movers", options, "The least chance at which it fires on an enemy who is moving.")

    def settings(self) -> list[Setting[Any]]:
        return [self.weapon, self.power, self.least]

    @cached_property
    def obstacle(self) -> str:
        """Of use if any of its weapons is, with the usual settings."""
        if (len(self.weapon.options) < 2 and not self.chosen) or self.chosen.get("trial"):
            return super().obstacle if self.weapon.options else f"{self.unit.sheet.name}: {GunTool.lacking}"
        reasons = []
        for name in self.weapon.options:
            twin = type(self)(self.draft, self.id)
            twin.chosen = {"weapon": name, "trial": True}
            reasons.append(twin.obstacle)
        return reasons[0] if all(reasons) else ""


def _ammunition(field: View, unit: Unit, weapon: str) -> str:
    arm = find_arm(field, unit, weapon)
    left = f", {supply(field, unit, arm)} left" if field.catalogue.weapons[arm.name].clip else ""
    return field.catalogue.title(arm.name) + left


class FireTool(GunTool[Fire]):
    name, label, kinds, urge = "fire", "Fire", (Fire,), 2
    tip = "Shoot at an enemy. Shots can be split among several."
    hint, pin_hint = "Click an enemy to fire", "another target"
    lacking = "No enemy is in sight."
    aimed = False

    @cached_property
    def shots(self) -> Setting[int]:
        most = max(1, shots_allowed(self.field, self.unit, self.arm, self.pick(self.power), aimed=self.aimed))
        options = {count: str(count) for count in range(most, 0, -1)}
        if self.view.catalogue.weapons[self.arm.name].bursts and not self.aimed:
            options[_BURST] = "burst"
        return Setting(
            "manner", "Shots", options, "Each shot is rolled alone. A burst is one roll, shared by its targets."
        )

    @cached_property
    def second(self) -> Setting[str]:
        weapons, others = self.view.catalogue.weapons, list(self.unit.kit.arms)
        options = {"": "nothing"}
        if self.arm in others and weapons[self.arm.name].hands == 1 and not self.aimed and self.pick(self.shots):
            others.remove(self.arm)
            options |= {a.name: weapons[a.name].title for a in others if self.suits(a) and weapons[a.name].hands == 1}
        return Setting("extra", "Other hand", options, "Fire a second one-handed weapon too, at worse odds for both.")

    def settings(self) -> list[Setting[Any]]:
        timing = [] if self.draft.prompt.by_unit else [self.least]
        return [self.weapon, self.shots, self.power, *timing, self.second, self.seat]

    def candidates(self) -> Iterable[Square]:
        return self.enemy_squares()

    def claims(self, square: Square) -> bool:
        return not self.aimed and bool(self.weapon.options) and self.draft.hostile(self.draft.figure_at(square))

    def _mark(self, square: Square) -> Figure:
        marks = self.seated(self.marks_at(square))
        tried = [shot(self.field, self.unit, mark, self.arm) for mark in marks] if len(marks) > 1 else []
        attacks = [attack for attack in tried if isinstance(attack, Attack)]
        return max(attacks, key=worth).target if attacks else marks[0]

    def propose(self, square: Square) -> Order:
        """Each pinned target gets one shot, and the last the rest. A second weapon fires at the last."""
        ids, count = [self._mark(at).id for at in (*self.pins, square)], self.pick(self.shots)
        second, other = self.pick(self.second), None
        if second and len(ids) > 1:
            other = ids.pop()
        targets = tuple(dict.fromkeys(ids)) if count == _BURST else (*ids, *ids[-1:] * (count - len(ids)))
        fire = Fire(targets, self.arm.name, self.pick(self.power), count == _BURST, self.aimed, second, other)
        return self.acting(replace(fire, least=self.pick(self.least)))

    @cached_property
    def odds(self) -> dict[Square, Attack]:
        """The first shot at each enemy that it can hit, by the square on which that enemy is drawn; best first."""
        found = {}
        for square in self.enemy_squares() if self.weapon.options and not self.pins else ():
            order = self.propose(square)
            assert isinstance(order.action, Fire)
            field = self.field if order.move == self.draft.kept(self.id).move else self.draft.after(order)
            if attacks := fire_preview(field, field.units[self.id], order.action):
                found[square] = attacks[0]
        return dict(sorted(found.items(), key=lambda pair: worth(pair[1]), reverse=True))

    def targets(self) -> list[Square]:
        return list(dict.fromkeys((*self.odds, *self.enemy_squares())))

    @staticmethod
    def words(view: View, part: Fire) -> str:
        verb = (
            "Burst"
            if part.burst
            else "Aim"
            if part.aimed
            else "Fire" + f" ×{len(part.targets)}" * (len(part.targets) > 1)
        )
        return f"{verb} at {names_of(view, part.targets, 1)}" if part.targets else "Fire"

    @staticmethod
    def sketch(on: Sketch, part: Fire) -> None:
        for target in filter(None, map(on.target, dict.fromkeys((*part.targets, part.second_target)))):
            on.pen.arrow([on.end(), target], on.colour, 1.5, True, 0.55)

    @classmethod
    def appraise(cls, draft: Draft, order: Order, part: Fire) -> Readout:
        field = draft.after(order)
        unit = field.units[order.unit]
        attacks = fire_preview(field, unit, part)
        readout = Readout(cls.words(field, part), _ammunition(field, unit, part.weapon))
        if not attacks:
            readout.blocks.append(Note("The target ends out of the line of fire, so it can be shot only as it moves."))
            return readout
        first, several = attacks[0], len(attacks) > 1 and not part.burst
        readout.subtitle += f" · {metres_between(unit.square, first.target.square)} m"
        readout.blocks += trial_blocks(
            field, first.trial, f"to hit, with each of {len(attacks)} shots" if several else "to hit"
        )
        readout.blocks += harm_blocks(field, first, ", a shot" * several)
        kinds = Counter((attack.target.id, attack.blow.source, attack.chance) for attack in attacks)
        if len(kinds) > 1:
            readout.blocks[0] = trial_blocks(field, first.trial, f"to hit {field.name_of(first.target.id)}")[0]
            readout.blocks += [
                Caption("All targets" if part.burst else "All shots"),
                *map(partial(_shot_line, field), attacks),
            ]
        return readout


def _shot_line(view: View, attack: Attack) -> Line:
    return figure_line(view, attack.target, attack.chance, attack_tip(attack), theme.GOOD)


class AimTool(FireTool):
    name, label = "aim", "Aim"
    tip = "One careful shot, standing still, for the whole turn. The bonus is lost if the unit is hit first."
    hint, pin_hint = "Click an enemy to take careful aim", ""
    aimed = True


def _held_shots(field: View, unit: Unit, part: Watch | Cover, title: str, note: str) -> Readout:
    ready = readiness_for(field, unit, part)
    readout = Readout(title, _ammunition(field, unit, part.weapon), [Note(note)])
    readout.blocks.append(Line("Shots in hand", str(len(ready.shots)), "By its rate of fire and its ammunition."))
    if 0 < part.least < HOLD:
        readout.blocks.append(Line("Least chance", f"{part.least}%", "It lets a mover pass at worse odds than this."))
    return readout


class WatchTool(GunTool[Watch]):
    name, label, kinds = "watch", "Watch", (Watch,)
    tip = "Fire at will: on enemies who move in front of it and, where sides declare, at the best target after that."
    hint = "Click the way to watch, or the unit to keep its facing"

    def propose(self, square: Square) -> Order:
        order = self.acting(Watch(self.arm.name, self.pick(self.power), self.pick(self.least)))
        return order if square == self.unit.square else replace(order, facing=bearing(self.unit.square, square))

    def targets(self) -> list[Square]:
        return [self.unit.square, *self.enemy_squares()]

    @staticmethod
    def words(view: View, part: Watch) -> str:
        return "Fire at will"

    @classmethod
    def appraise(cls, draft: Draft, order: Order, part: Watch) -> Readout:
        field = draft.after(order)
        unit = field.units[order.unit]
        readout = _held_shots(field, unit, part, f"Watch {unit.position.facing.label}", cls.tip)
        arm = find_arm(field, unit, part.weapon)
        arm = replace(arm, power=part.power or arm.power)
        tried = [shot(field, unit, enemy, arm) for enemy in field.enemies if faces_towards(field, unit, enemy)]
        if attacks := sorted((attack for attack in tried if isinstance(attack, Attack)), key=worth, reverse=True):
            readout.blocks += [Caption("In front of it"), *shortened([_shot_line(field, attack) for attack in attacks])]
        readout.under.append(partial(Pen.fill, area=field_of_fire(field, unit), colour=theme.GOLD, opacity=0.14))
        return readout


class CoverTool(GunTool[Cover]):
    name, label, kinds = "cover", "Cover area", (Cover,)
    tip = "Stand still, and fire after each step that an enemy takes in 3 × 3 squares, with no penalty for its speed."
    hint = "Click the middle of the area to cover"

    def candidates(self) -> Iterable[Square]:
        return neighbours(self.view.units[self.id].square)

    def propose(self, square: Square) -> Order:
        return self.acting(Cover(square, self.arm.name, self.pick(self.power), self.pick(self.least)))

    @cached_property
    def _seen(self) -> int:
        return outlook(self.view, self.view.units[self.id])

    def underlay(self, pen: Pen) -> None:
        pen.fill(self._seen, theme.TEXT, 0.1)

    @staticmethod
    def words(view: View, part: Cover) -> str:
        return "Cover an area"

    @staticmethod
    def sketch(on: Sketch, part: Cover) -> None:
        x, y = part.centre
        area = footprint((x - 1, y - 1), 3)
        on.pen.fill(area, on.colour, 0.2)
        on.pen.outline(area, on.colour, 1.5)
        on.pen.arrow([on.end(), middle(part.centre)], on.colour, 1, True, 1.5)
        on.pen.label("covered", (x + 0.5, y + 2), on.colour, 11)

    @classmethod
    def appraise(cls, draft: Draft, order: Order, part: Cover) -> Readout:
        field = draft.after(order)
        unit = field.units[order.unit]
        title = f"Cover an area {metres_between(unit.square, part.centre)} m away"
        readout = _held_shots(field, unit, part, title, cls.tip)
        # Someone like the unit itself stands in for whoever comes.
        sheet, place = (
            replace(unit.sheet, side=-1),
            replace(unit.position, square=part.centre, prone=False, moving=True),
        )
        passer = replace(
            unit, id=-1, sheet=sheet, position=replace(place, facing=bearing(part.centre, unit.square)), aboard=None
        )
        attack = shot(field, unit, passer, find_arm(field, unit, part.weapon), readiness_for(field, unit, part))
        if isinstance(attack, Attack):
            readout.blocks[:0] = trial_blocks(field, attack.trial, "to hit one of its own kind in the middle")
        return readout


class DemolishTool(GunTool[Demolish]):
    name, label, kinds = "demolish", "Demolish", (Demolish,)
    tip, hint = "Shoot or strike a wall, door, window or piece of cover.", "Click what to break"
    lacking = "There is nothing in sight to break."

    def suits(self, arm: Arm) -> bool:
        weapon = self.view.catalogue.weapons[arm.name]
        return weapon.use in ("ranged", "melee") and weapon.structure > 0

    def settings(self) -> list[Setting[Any]]:
        return [self.weapon, self.power]

    @cached_property
    def _breakable(self) -> list[Square]:
        terrain = self.field.terrain
        seen = terrain.squares(outlook(self.field, self.unit) & terrain.where(BREAKABLE))
        return sorted(seen, key=partial(metres_between, self.unit.square))

    def candidates(self) -> Iterable[Square]:
        return self._breakable[:2]

    def targets(self) -> list[Square]:
        return self._breakable

    def propose(self, square: Square) -> Order:
        return self.acting(Demolish(square, self.arm.name, self.pick(self.power)))

    def underlay(self, pen: Pen) -> None:
        pen.fill(self._breakable, theme.GOLD, 0.25, 0.08)

    @staticmethod
    def words(view: View, part: Demolish) -> str:
        return f"Break the {view.terrain[part.square].label}"

    @staticmethod
    def sketch(on: Sketch, part: Demolish) -> None:
        on.pen.arrow([on.end(), middle(part.square)], on.colour, 1.5, True, 0.5)
        on.pen.outline([part.square], on.colour)

    @classmethod
    def appraise(cls, draft: Draft, order: Order, part: Demolish) -> Readout:
        field = draft.after(order)
        unit = field.units[order.unit]
        arm = find_arm(field, unit, part.weapon)
        points = field.catalogue.weapons[arm.name].structure * (part.power or arm.power)
        blocks = [
            Line("Structure left", str(field.structure_left(part.square)), "At 0 it turns to rubble."),
            Line("Each hit takes", str(points), "The weapon's damage to structures."),
            Line("Hits", str(shots_allowed(field, unit, arm, part.power)), "By its rate of fire and its ammunition."),
        ]
        return Readout(cls.words(field, part), _ammunition(field, unit, part.weapon), list(blocks))
