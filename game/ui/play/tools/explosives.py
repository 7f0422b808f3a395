"""Grenades, missiles, charges and mines."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from game.content.reference import figures
from game.content.schema.gear import Explosive
from game.grid.geometry import Region, Square, metres_between, neighbours
from game.grid.tiles import SOLID
from game.language import mark, markc, number, tr, trc, trn
from game.model.orders import Launch, Order, Plant, Throw
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.combat.explosives import (
    blast_areas,
    charge_for,
    cone_direction,
    launcher_for,
    resting_square,
    throw_range,
)
from game.tactics.combat.long_actions import turns_done, turns_needed
from game.tactics.combat.weapons import weapons_of
from game.tactics.line_of_sight import field_of_view, sees
from game.tactics.preview.cases import unseen_move
from game.tactics.preview.orders import BlastPreview, BlastVictim
from game.tactics.status import reaches_square
from game.ui import theme
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.board.sprites.markers import item_drawing
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.conditions import happening_blocks, if_it_stays, landing_odds, unseen_note
from game.ui.play.preview.ground import add_drums_hit
from game.ui.play.preview.odds import figure_line, names_of, roll_blocks, truncated
from game.ui.play.preview.readout import Block, Note, Readout, Stat, Subhead, percent
from game.ui.play.tools.base import DrawContext, OrderTool, PartT, Priority, Setting


def _fuse_words(fuse: int | None) -> str:
    if fuse is None:
        return trc("fuse", "contact")
    return (tr("this turn"), tr("next turn"))[fuse] if fuse < 2 else trn("in {count} turn", "in {count} turns", fuse)


def _timer_words(fuse: int) -> str:
    if fuse < 2:
        return tr("Goes off next turn") if fuse else tr("Goes off this turn")
    return trn("Goes off in {count} turn", "Goes off in {count} turns", fuse)


class ExplosiveTool(OrderTool[PartT]):
    def suits(self, explosive: Explosive) -> bool:
        raise NotImplementedError

    def action_at(self, square: Square, count: int) -> Throw | Launch | Plant:
        raise NotImplementedError

    @cached_property
    def item(self) -> Setting[str]:
        known, items = self.view.catalogue.explosives, self.unit.kit.items
        usable = [(name, count) for name, count in items if count and name in known and self.suits(known[name])]
        carried = {name: f"{tr(known[name].title)} ({count})" for name, count in usable}
        return Setting("weapon", tr("Item"), carried, tr("What it uses, and how many it has."))

    @cached_property
    def count(self) -> Setting[int]:
        """The count setting: each number that is legal at a square where a single one is."""

        def is_legal(square: Square, count: int) -> bool:
            return not self.draft.refusal(self.with_action(self.action_at(square, count)))

        spot = next((square for square in self.candidates() if is_legal(square, 1)), None)
        counts = range(2, self.unit.kit.count(self.value(self.item)) + 1)
        legal = [count for count in counts if spot and is_legal(spot, count)]
        tip = tr("Marbles or missiles sent at once, or blocks in one charge.")
        return Setting("amount", tr("Count"), {count: str(count) for count in (1, *legal)}, tip)

    def fuses(self, usual: int | None) -> Setting[int | None]:
        timed = range(self.view.numbers.throwing.longest_fuse + 1)
        ring = (None, *timed) if usual is None else (*timed[usual:], *timed[:usual])
        tip = tr("On contact it goes off at once. A timed one bounces, and goes off at the end of the turn chosen.")
        return Setting("fuse", tr("Fuse"), {fuse: _fuse_words(fuse) for fuse in ring}, tip)

    def means(self) -> Collection[str]:
        return self.item.options

    def candidates(self) -> Iterable[Square]:
        return neighbours(self.unit.square)

    def propose(self, square: Square) -> Order:
        """A click on an enemy whose move is known aims at where it will be, if that is in reach."""
        figure = self.draft.figure_at(square)
        moved = self.field.figure(figure.id) if figure and self.draft.is_enemy(figure) else None
        if figure and moved and moved.square != figure.square:
            leading = self.with_action(self.action_at(moved.square, self.value(self.count)))
            if not self.draft.refusal(leading):
                return leading
        return self.with_action(self.action_at(square, self.value(self.count)))

    def targets(self) -> list[Square]:
        return self.legal_squares(self.enemy_squares())

    @cached_property
    def reach(self) -> Region:
        field, unit, action = self.field, self.unit, self.action_at(self.unit.square, 1)
        if isinstance(action, Plant):
            near = unit.square, *neighbours(unit.square)
            return field.terrain.region(square for square in near if reaches_square(field, unit, square))
        metres = throw_range(field, unit, launcher_for(field, unit, action))
        leaning = (enemy.square for enemy in field.enemies if isinstance(action, Launch) and sees(field, unit, enemy))
        return (field_of_view(field, unit) | field.terrain.region(leaning)) & field.terrain.disc(unit.square, metres)

    def underlay(self, pen: Pen) -> None:
        pen.fill(self.draft.seen & ~self.reach & ~self.view.terrain.where(SOLID), theme.INK, 0.34)


def _sketch(on: DrawContext, part: Throw | Launch | Plant) -> None:
    at = middle(part.square)
    if isinstance(part, Throw):
        on.pen.arc(on.end(), at, on.colour, 2)
    else:
        on.arrow([on.end(), at], 2, True, 0.4)
    unit, explosive = on.then.units[on.unit], on.then.catalogue.explosives[part.item]
    charge = replace(charge_for(unit, explosive, part), cone=cone_direction(explosive, unit.square, part.square))
    on.pen.outline(blast_areas(on.then, charge, resting_square(on.then, unit.square, part.square))[0], on.colour, 2)
    on.pen.sprite(item_drawing(on.now, part.item), at, 0.9)


def _blast_readout(draft: OrderDraft, order: Order, part: Throw | Launch | Plant, manner: str) -> Readout:
    preview = draft.attack_preview(order)
    field, unit = preview.field, preview.unit
    explosive = field.catalogue.explosives[part.item]
    found = preview.blast
    readout = Readout(f"{part.count} × {tr(explosive.title)}" if part.count > 1 else tr(explosive.title), manner)
    if preview.refusal:
        readout.warnings.append(tr("It will not get to do this. {reason}", reason=preview.refusal))
        return readout
    if not isinstance(part, Plant):
        reach = throw_range(field, unit, launcher_for(field, unit, part))
        readout.subtitle += " · " + tr(
            "{metres} m of {reach} m reach", metres=metres_between(unit.square, part.square), reach=reach
        )
        chance, words, cases = landing_odds(draft, order, found.landings.get(part.square, found.on_target))
        headline, *roll = roll_blocks(field, found.trial, words, chance)
        readout.blocks += [headline, *cases, *happening_blocks(draft, order), *roll]
    if damage := figures(explosive, field.rules):
        readout.blocks.append(
            Stat(tr("Damage"), explosive.under(field.rules).words(), tr("Before armour: {damage}.", damage=damage))
        )
    readout.under.append(partial(_draw_scatter, found=found))
    if explosive.use == "mine":
        return readout
    harmed = [caught for caught in found.caught if caught.mean or caught.effect]
    readout.blocks += _victim_blocks(draft.view, unit, harmed)
    add_drums_hit(readout, field, unit, charge_for(unit, explosive, part), found.landings)
    late = isinstance(part, Plant | Throw) and bool(part.fuse)
    if preview.waits and not late and any(unseen_move(draft.view, caught.figure.id) for caught in harmed):
        readout.blocks.append(Note(tr("If they move, it still goes to that square."), theme.GOLD))
    readout.blocks += [unseen_note()] * preview.waits
    friends = [caught for caught in harmed if _is_friendly(field, unit, caught)]
    if late:
        readout.blocks.append(Note(tr("That is if nobody moves before it goes off.")))
    elif friends:
        worst = max(max(caught.chance, 1 - caught.damage.get(0, Fraction())) for caught in friends)
        names = names_of(field, [caught.figure.id for caught in friends])
        readout.warnings.append(tr("It may catch {names} ({chance}).", names=names, chance=percent(worst)))
    return readout


def _is_friendly(view: View, unit: Unit, caught: BlastVictim) -> bool:
    figure = caught.figure
    return not view.hostile(figure.side, unit.side) and (isinstance(figure, Unit) or bool(view.crew(figure.id)))


def _victim_blocks(view: View, unit: Unit, harmed: list[BlastVictim]) -> list[Block]:
    lines = []
    for caught in sorted(harmed, key=lambda caught: (not _is_friendly(view, unit, caught), -caught.chance)):
        tip = tr(
            "That it is in the blast, if there is one. It takes {mean} on average, secondary area included.",
            mean=number(caught.mean, 1),
        )
        if caught.effect:
            tip += " " + tr("The chance that it suffers the effect is {chance}.", chance=percent(caught.effect))
        colour = theme.BAD if _is_friendly(view, unit, caught) else theme.GOOD
        line = figure_line(view, caught.figure, caught.chance, tip, colour)
        lines.append(line._replace(label=if_it_stays(view, caught.figure.id, line.label)))
    if not any(_is_friendly(view, unit, caught) for caught in harmed):
        lines.insert(0, Stat(tr("Your own units"), "0%", tr("None can be harmed, wherever it lands."), side=unit.side))
    return [Subhead(tr("Whom it may catch")), *truncated(lines, 6)]


def _draw_scatter(pen: Pen, found: BlastPreview) -> None:
    likeliest = max(found.landings.values())
    for square, chance in found.landings.items():
        pen.fill([square], theme.GOLD, round(0.14 + 0.5 * float(chance / likeliest) ** 0.6, 1), 0.08)


class ThrowTool(ExplosiveTool[Throw]):
    name, label, kinds = "throw", markc("order", "Throw"), (Throw,)
    standing = Priority.CHIEF
    tip, hint = (
        mark("Throw a grenade or a charge. It may stray, and it harms friends too."),
        mark("Click where to throw"),
    )
    unequipped = mark("It has nothing to throw.")
    sketch = staticmethod(_sketch)

    def suits(self, explosive: Explosive) -> bool:
        return explosive.use == "grenade" or explosive.throw_limit > 0

    @cached_property
    def launcher(self) -> Setting[str]:
        catalogue, arms = self.view.catalogue, weapons_of(self.field, self.unit)
        names = [arm.name for arm in arms if catalogue.weapons[arm.name].use == "grenade-launcher"]
        fits = catalogue.explosives[self.value(self.item)].use == "grenade"
        options = {name: tr(catalogue.title(name)) for name in names if fits} | {"": tr("hand")}
        return Setting("manner", tr("By"), options, tr("A launcher reaches further, but its odds fall with range."))

    def settings(self) -> list[Setting[Any]]:
        return [self.item, self.fuses(None), self.count, self.launcher]

    def action_at(self, square: Square, count: int) -> Throw:
        return Throw(self.value(self.item), square, self.value(self.fuses(None)), count, self.value(self.launcher))

    @staticmethod
    def words(view: View, part: Throw) -> str:
        return tr("Throw {item}", item=tr(view.catalogue.title(part.item)))

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Throw) -> Readout:
        fuse = tr("Contact fuse") if part.fuse is None else _timer_words(part.fuse)
        return _blast_readout(draft, order, part, fuse)


class LaunchTool(ExplosiveTool[Launch]):
    name, label, kinds = "launch", markc("order", "Launch"), (Launch,)
    standing = Priority.CHIEF
    tip, hint = mark("Fire a missile. A heavy one takes several turns to launch."), mark("Click a square or an enemy")
    unequipped = mark("It has no missile.")
    sketch = staticmethod(_sketch)

    def suits(self, explosive: Explosive) -> bool:
        return explosive.use == "missile"

    def settings(self) -> list[Setting[Any]]:
        return [self.item, self.count]

    def action_at(self, square: Square, count: int) -> Launch:
        figure = self.field.occupant(square)
        target = figure.id if figure and self.draft.is_enemy(figure) else None
        return Launch(self.value(self.item), square, target, count)

    @staticmethod
    def words(view: View, part: Launch) -> str:
        return tr("Launch {item}", item=tr(view.catalogue.title(part.item)))

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Launch) -> Readout:
        needed, done = turns_needed(draft.view, part), turns_done(draft.view.units[order.unit], part)
        return _blast_readout(
            draft,
            order,
            part,
            tr("Turn {turn} of {needed}", turn=done + 1, needed=needed) if needed > 1 else tr("Flies at once"),
        )


class PlantTool(ExplosiveTool[Plant]):
    name, label, kinds = "plant", markc("order", "Place"), (Plant,)
    tip, hint = (
        mark("Lay a mine, or place a charge or grenade, within reach."),
        mark("Click a square or wall beside it"),
    )
    unequipped = mark("It has nothing to place.")
    sketch = staticmethod(_sketch)

    def __init__(self, draft: OrderDraft, unit: int) -> None:
        super().__init__(draft, unit)
        only_grenades = all(self.view.catalogue.explosives[name].use == "grenade" for name in self.item.options)
        self.standing = Priority.RARE if only_grenades else Priority.CHIEF

    def suits(self, explosive: Explosive) -> bool:
        return explosive.use != "missile"

    def settings(self) -> list[Setting[Any]]:
        mine = self.view.catalogue.explosives[self.value(self.item)].use == "mine"
        return [self.item] if mine else [self.item, self.fuses(1), self.count]

    def action_at(self, square: Square, count: int) -> Plant:
        return Plant(self.value(self.item), square, self.value(self.fuses(1)) or 0, count)

    def targets(self) -> list[Square]:
        return self.legal_squares(self.candidates())

    @staticmethod
    def words(view: View, part: Plant) -> str:
        return tr("Place {item}", item=tr(view.catalogue.title(part.item)))

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Plant) -> Readout:
        mine = draft.view.catalogue.explosives[part.item].use == "mine"
        when = tr("Goes off when stepped on") if mine else _timer_words(part.fuse)
        return _blast_readout(draft, order, part, when)
