"""Situation: the blackboard of what a side knows at one prompt, and what its orders so far will change."""

from collections.abc import Callable, Sequence
from functools import partial
from math import fsum
from typing import NamedTuple, cast

import numpy as np

from game.bots.base import BotRandom, T
from game.bots.cache import PerUnit, cached_property
from game.bots.utility.analysis.enemies import KnownEnemy, anchor_square, known_enemies
from game.bots.utility.analysis.estimates import Gun, best_volley, full_hit, soft_cap
from game.bots.utility.analysis.maps.arrays import Cells, union
from game.bots.utility.analysis.morale import is_beaten
from game.bots.utility.profile import Profile
from game.grid.geometry import Direction, Region, Square
from game.model.components import Charge
from game.model.copying import replace
from game.model.orders import (
    Action,
    Aid,
    Cover,
    Fire,
    IllegalOrder,
    Launch,
    Leave,
    Move,
    Order,
    Plant,
    Prompt,
    Reload,
    Strike,
    Throw,
    Watch,
)
from game.model.pinning import Suppress
from game.model.snapshots import Figure, Unit, Vehicle
from game.model.talents import Talents
from game.model.view import View
from game.rules.damage import DamageSpec
from game.rules.registry import rulebook_of
from game.tactics.action_rules import foresees
from game.tactics.combat.attacks import status_effect_chance
from game.tactics.combat.explosives import blast_areas, charge_for, cone_direction
from game.tactics.combat.fire_and_move import in_force, is_pinned
from game.tactics.combat.long_actions import task_at
from game.tactics.combat.pinning import foresee_release
from game.tactics.forecast import apply_movement, forecast, with_coasting
from game.tactics.goals import GoalStatus, active_goals, goal_statuses
from game.tactics.ground import ordered_fuel_area
from game.tactics.legality.orders import check_orders
from game.tactics.line_of_sight import field_of_view, side_field_of_view
from game.tactics.talents.marks import KnownMark, known_marks

DISABLING = ("stunned", "asleep", "entangled")
_SELF_CONTAINED = Fire | Watch | Cover | Throw | Reload | None
_outlooks = PerUnit[Region](4)
Harms = tuple[tuple[int, float], ...]
"""The points that each figure can expect to lose."""


class ActionOption(NamedTuple):
    """A candidate action, with its value and the squares from which it can be taken."""

    action: Action
    reason: str
    values: tuple[float, float, float]
    """Its worth when standing still, moving slowly and moving quickly."""
    where: Region
    harms: Harms = ()
    facing: Direction | None = None


def at_any_pace(value: float) -> tuple[float, float, float]:
    return value, value, value


def standing_still(value: float) -> tuple[float, float, float]:
    return value, 0.0, 0.0


class ChosenOrder(NamedTuple):
    order: Order
    reason: str
    harms: Harms = ()


class Situation:
    def __init__(self, view: View, prompt: Prompt, profile: Profile, seed: int, whim: BotRandom) -> None:
        self.prompt, self.profile, self.seed, self.whim = prompt, profile, seed, whim
        self.skill, self.place, self.action = profile.skill, profile.place, profile.action
        self.terrain, self.book, self.side = view.terrain, rulebook_of(view), prompt.side
        self._reads_initiative = self.skill.reads_initiative and self.book.initiative_by == "unit"
        self._given = view
        self.view = view.copy()
        """With this side's chosen moves made, but not yet the enemy's."""
        self.field = forecast(view)
        """With all known moves made."""
        self.beaten = is_beaten(view, prompt.side, profile.morale)
        self.foes = known_enemies(view, self.field, not self.book.declares_orders, profile, lambda: self.seen)
        self.orders: dict[int, Order] = {}
        self.booked: dict[int, float] = {}
        """The damage that each enemy can expect from those orders."""
        self.drawn: set[int] = set()
        """The watchers who will have spent their shots on those moves."""
        self._hits: dict[tuple[int, DamageSpec], float] = {}
        self._analyses: dict[object, object] = {}
        self._allowed: dict[int, Order] = {}
        self.reserved: Region = 0
        """Squares that must be left free."""
        self.rooted: set[int] = set()
        """Units that a friend's order needs to stay where they are."""
        self.unlocking: set[Square] = set()
        """Locked doors that a friend has been sent to open by a task."""
        self.thrift = 1 - view.turn / (view.map.turn_limit + 1)
        """The share of the battle that is left, for which ammunition and explosives are worth keeping."""
        self.quiet = False
        """The side is sneaking."""
        self.marks = self._heeded_marks()
        self.talented = bool(self.marks) or any(u.get(Talents) is not None for u in view.units.values())
        """If not, all work on talents is skipped."""
        self.bounties: dict[int, float] = {}
        """Added to the worth of each point of damage to an enemy."""
        self.perils = self._known_blasts(view)
        """Areas about to be hit, each with the entry of the catalogue that will do it."""

    @cached_property
    def seen(self) -> Region:
        """What the side sees now."""
        view = self._given
        if view.map.open_table:
            return side_field_of_view(view)
        key = view.terrain, view.map.visibility, self.book, *view.clouds.items()
        watchers = [unit for unit in view.allied_units if unit.keeps_watch]
        return union(_outlooks.each(watchers, key, (), partial(field_of_view, view)))

    @cached_property
    def goals(self) -> list[GoalStatus]:
        """The team's goals that can be worked on now."""
        return active_goals(self._given)

    @cached_property
    def enemy_goals(self) -> list[GoalStatus]:
        """Those known and not seen to be met, the active ones first. Goals open to every team are left out."""
        view = self._given
        teams = sorted({view.team_of(goal.side or 0) for goal in view.map.goals if self.hostile(goal.side)})
        theirs = (status for team in teams for status in goal_statuses(view, team) if status.goal.side is not None)
        unmet = (status for status in theirs if status.progress < status.needed or status.rules.job == "ward")
        return sorted(unmet, key=lambda status: (status.state != "active", status.goal.required is False))

    @cached_property
    def prized(self) -> frozenset[int]:
        """The units of either side on whose life a goal hangs."""
        named = (status for status in (*self.goals, *self.enemy_goals) if status.rules.prized)
        return frozenset(id for status in named for id in status.targets)

    def shared(self, analyse: Callable[["Situation"], T]) -> T:
        """An analysis that is made once, for all the units of the prompt."""
        if analyse not in self._analyses:
            self._analyses[analyse] = analyse(self)
        return cast(T, self._analyses[analyse])

    def forget_analyses(self) -> None:
        """They point back here, which would leave all of a prompt's work to the garbage collector."""
        self._analyses.clear()

    def hostile(self, side: int | None) -> bool:
        """Whether a unit, goal or task of this side is the enemy's. What belongs to no side is not."""
        return side is not None and self.view.hostile(self.side, side)

    def _heeded_marks(self) -> list[KnownMark]:
        marks = known_marks(self.field)
        return [known for known in marks if self.skill.answers_talents or not self.hostile(known.mark.side)]

    @cached_property
    def lanes(self) -> Region:
        """Where each step draws an enemy's shot."""
        held = (each.mark for each in self.marks if each.talent.timing == "lane" and self.hostile(each.mark.side))
        return self.terrain.region(square for mark in held for square in mark.squares)

    def _known_blasts(self, view: View) -> list[tuple[Region, str]]:
        found = [
            (blast_areas(view, marker.thing, marker.square)[0], marker.thing.item)
            for _, marker in sorted(view.markers.items())
            if isinstance(marker.thing, Charge)
        ]
        for _, marker in sorted(view.markers.items()):
            job, task = task_at(view, marker.id) or (None, None)
            if job and task and task.explosive and task.deadline == view.turn and self.hostile(task.side):
                found.append((blast_areas(view, Charge(task.explosive, 1, self.side), task.at)[0], task.explosive))
        for ally in view.allied_units if self.book.declares_orders else ():
            if ally.side != self.side and ally.id in view.declared:
                found += self._blast_of(self.field.units[ally.id], view.declared[ally.id].order.action)
        for foe in self.foes:
            if foe.order and foe.committed:
                found += self._blast_of(foe.unit, foe.order.action)
        return found

    def _blast_of(self, unit: Unit, action: Action | None) -> list[tuple[Region, str]]:
        if area := ordered_fuel_area(self._given, action):
            return [(area, self.field.numbers.ground.fuel)]
        if not isinstance(action, Throw | Launch | Plant):
            return []
        explosive = self.field.catalogue.explosives[action.item]
        if explosive.use == "mine":
            return []
        charge = charge_for(unit, explosive, action)
        if isinstance(action, Plant):
            charge = replace(charge, cone=cone_direction(explosive, unit.square, action.square))
        area = blast_areas(self.field, charge, action.square)[0]
        areas = [area, self.terrain.grow(area)] if isinstance(action, Throw) else [area]
        return [(each, action.item) for each in areas]

    def commit(self, order: Order, harms: Harms = ()) -> None:
        self.orders[order.unit] = order
        before, footing = self.field.units[order.unit], self._footing
        apply_movement(self.field, with_coasting(self.field, order))
        if self.view.units[order.unit] is before and before.on_foot and not in_force(self.view):
            self.view.units[order.unit] = self.field.units[order.unit]
        else:
            apply_movement(self.view, with_coasting(self.view, order))
        if before.on_foot:
            self._footing = footing & ~self.terrain.bit(before.square)
            self._footing |= self.terrain.bit(self.field.units[order.unit].square)
        for id, points in harms:
            self.booked[id] = self.booked.get(id, 0) + points
        self.perils += self._blast_of(self.field.units[order.unit], order.action)
        if self.skill.counts_shots and isinstance(order.move, Move):
            self._draw_fire(order.unit, self.terrain.region(order.move.path))
        if order.retreat:
            self.reserved |= self.terrain.region(order.retreat.path[-1:])
        match order.action:
            case Leave(square) | Plant(_, square):
                self.reserved |= self.terrain.bit(square)
            case Aid(target):
                self.rooted.add(target)
        if in_force(self.field):
            self._foresee_pins(order)

    def _draw_fire(self, mover: int, path: Region) -> None:
        for foe in self.foes:
            action = foe.order.action if foe.order else None
            wanted = isinstance(action, Watch) or (isinstance(action, Fire) and mover in action.targets)
            if wanted and foe.gun and (foe.watched & path).bit_count() >= foe.gun.shots:
                self.drawn.add(foe.unit.id)

    def _foresee_pins(self, order: Order) -> None:
        if order.action:
            foresee_release(self.field, order.unit)
        if isinstance(order.action, Suppress):
            foresees[Suppress](self.field, self.field.units[order.unit], order.action)
        for foe in self.foes:
            if foe.seen and is_pinned(now := self.field.units[foe.unit.id]) != is_pinned(foe.unit):
                foe.unit = now
                vars(foe).pop("target", None)

    def allows(self, order: Order) -> bool:
        """Whether an order is legal after those chosen so far."""
        # A blow may stop a declared move, and a driver is judged where its drive would end.
        plain = not isinstance(order.action, Strike) and not self.view.units[order.unit].at_wheel
        try:
            check_orders(self.view, self.prompt, [order], self.field if plain else None)
        except IllegalOrder:
            return False
        # Any other check has the enemy's declared moves follow this side's earlier ones, which in play they precede.
        if plain or not self.orders:
            self._allowed[order.unit] = order
        return True

    def stays_legal(self, order: Order) -> bool:
        """Whether it was allowed, and is of a kind that neither spoils an earlier order nor is spoilt by a later."""
        action = order.action
        # A friend may yet step between a burst's targets.
        sweeps = isinstance(action, Fire) and action.burst and len(action.targets) > 1
        plain = isinstance(action, _SELF_CONTAINED) and not order.retreat and not sweeps
        return plain and self._allowed.get(order.unit) is order

    def planned(self, *kinds: type) -> list[Action]:
        """The actions of these kinds that friends already have."""
        return [order.action for order in self.orders.values() if order.action and isinstance(order.action, kinds)]

    def anchor(self, unit: Unit) -> Square:
        return anchor_square(self.field, unit) if unit.aboard else unit.position.square

    def others(self, unit: Unit) -> list[Unit]:
        """Its friends, where they will stand."""
        return [self.field.units[id] for id in self._friends if id != unit.id]

    @cached_property
    def _friends(self) -> list[int]:
        return sorted(friend.id for friend in self.field.allied_units)

    def others_on_foot(self, unit: Unit) -> Region:
        return self._footing & ~self.terrain.bit(unit.square) if unit.on_foot else self._footing

    def posts(self, unit: Unit) -> Region:
        """Where its friends will stand or ride."""
        riders = (self.anchor(self.field.units[id]) for id in self._riders if id != unit.id)
        return self.others_on_foot(unit) | self.terrain.region(riders)

    @cached_property
    def _footing(self) -> Region:
        """Kept up to date by `commit`, so that a unit's cost does not grow with the size of its side."""
        return self.terrain.region([friend.position.square for friend in self.field.allied_units if not friend.aboard])

    @cached_property
    def _riders(self) -> list[int]:
        return [id for id in self._friends if self.field.units[id].aboard] if self.field.vehicles else []

    @cached_property
    def foe_squares(self) -> Region:
        return self.terrain.region(foe.square for foe in self.foes)

    def nearest_foes(self, square: Square) -> Sequence[KnownEnemy]:
        if len(self.foes) <= self.skill.foes_weighed:
            return self.foes
        across, down, sure = self._foe_figures
        gaps = ((across - square[0]) ** 2 + (down - square[1]) ** 2) / sure
        return [self.foes[place] for place in gaps.argsort(kind="stable")[: self.skill.foes_weighed].tolist()]

    @cached_property
    def _foe_figures(self) -> Cells:
        return np.array([(*foe.square, foe.sure) for foe in self.foes]).T

    def worth(self, figure: Figure) -> float:
        """In troopers. A vehicle is worth half its crew, and half a trooper for itself."""
        if isinstance(figure, Vehicle):
            return (1 + len(self.field.crew(figure.id))) / 2
        if figure.sheet.vip or figure.id in self.prized:
            return self.action.vip
        return 1 + self.action.firepower * self._firepower.get(figure.id, 0) if self.action.firepower else 1.0

    @cached_property
    def _firepower(self) -> dict[int, float]:
        """The share by which each known unit's best volley exceeds the mean, from -1 to 1."""
        units = (*self.field.allied_units, *(foe.unit for foe in self.foes))
        volleys = {unit.id: volley for unit in units if (volley := best_volley(self.field, unit))}
        mean = fsum(volleys.values()) / max(1, len(volleys))
        return {id: min(1.0, volley / mean - 1) for id, volley in volleys.items()}

    def points(self, figure: Figure) -> int:
        """Its hull or health. At least 1, since the bots divide by it."""
        return max(1, figure.hull.points if isinstance(figure, Vehicle) else figure.health.points)

    def points_left(self, figure: Figure) -> float:
        """What the orders so far will leave. Since shots may miss, never quite nothing."""
        points = self.points(figure)
        if not (booked := self.booked.get(figure.id)):
            return points
        return max(points - booked, points * points / (2 * points + 4 * booked))

    def point_value(self, figure: Figure) -> float:
        """What one point of damage to a figure is worth."""
        if isinstance(figure, Vehicle):
            return self.worth(figure) / self.field.catalogue.vehicles[figure.chassis.type].hull
        health, enemy = figure.health, self.view.hostile(self.side, figure.sheet.side)
        share = min(1.0, self.action.focus if enemy else self.action.nerve)
        worth = self.worth(figure)
        if self._reads_initiative and enemy and not figure.tempo.gone:
            worth *= 1 + self.action.forestalling
        if enemy and figure.id in self.booked:
            worth *= 1 + self.action.ganging * min(1.0, 2 * self.booked[figure.id] / max(1, health.points))
        return worth * (share / max(1, health.points) + (1 - share) / health.full) + self.bounties.get(figure.id, 0)

    def loss_value(self, unit: Unit, points: Cells) -> Cells:
        """What these points of damage are worth, counting no more than the unit has to lose."""
        return soft_cap(points, unit.health.points) * self.point_value(unit)

    def hit_points(self, target: Unit, blow: DamageSpec) -> float:
        """What a full hit takes off a unit, with the state that it may leave."""
        key = target.id, blow
        if (points := self._hits.get(key)) is None:
            points = self._hits[key] = full_hit(self.field, target, blow) + self.effect_points(target, blow.source)
        return points

    def volley_points(self, gun: Gun, target: Unit) -> float:
        return gun.shots * self.hit_points(target, gun.blow)

    def effect_points(self, target: Unit, source: str) -> float:
        """The state that a hit may leave, counted as damage."""
        effect = self.field.catalogue.harmful[source].effect
        if effect is None or target.has(effect.condition):
            return 0.0
        share = self.action.disabling * target.able if effect.condition in DISABLING else self.action.lingering
        return float(status_effect_chance(self.field, target, source)) * share * target.health.points

    def activations(self, foe: KnownEnemy) -> float:
        """How often an enemy will act before this unit does again: half a go next turn, and any left in this one."""
        if not (self._reads_initiative and foe.seen):
            return 1.0
        return 0.5 + (not foe.unit.tempo.gone)

    def chance_to_stay(self, foe: KnownEnemy) -> float:
        """The chance that an enemy is still there when a blow or blast arrives."""
        return self.action.staying if foe.answers else foe.sure * (not foe.vanishing)
