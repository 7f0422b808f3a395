"""Sneaking: while no alarm is coming, a unit goes round guards, waits for patrols, or drops a guard quietly."""

from collections.abc import Iterator
from typing import Literal

from game.bots.utility.analysis.goals.routes import route_for, within_reach
from game.bots.utility.analysis.maps.arrays import FAR, Cells, cell, ring_metres, union
from game.bots.utility.analysis.planning.assignment import objective_of
from game.bots.utility.analysis.situation import ChosenOrder, Situation
from game.grid.geometry import Region, Square
from game.grid.paths import DijkstraMap
from game.grid.tiles import STANDABLE
from game.language import proper, tr
from game.model.awareness import Awareness
from game.model.copying import replace
from game.model.orders import Fire, Move, Order, Strike
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.awareness import guard_zones, guards_against, state_of
from game.tactics.combat.attacks import Attack
from game.tactics.combat.melee import melee_attack
from game.tactics.combat.shots import ranged_attack
from game.tactics.combat.weapons import shots_allowed
from game.tactics.goals import GOAL_RULES
from game.tactics.legality.orders import refusal
from game.tactics.movement.walking import after_move, gait_metres, hazards, movement_range, obstacles, paces
from game.tactics.preview.stealth import noise_preview, patrol_poses
from game.words.figures import figure_name

_GAITS: tuple[Literal["walk", "run"], ...] = ("walk", "run")
_SILENCING = ("stunned", "asleep")


def undetected(view: View) -> bool:
    """Whether the side has met guards, or is on a raid, and has no sign that the enemy knows of it."""
    if view.alarms or view.gunfire:
        return False
    known = (*view.units.values(), *(ghost.figure for ghost in view.ghosts.values()))
    met = [unit for unit in known if isinstance(unit, Unit) and view.hostile(view.side, unit.side)]
    if any(unit.keeps_watch for unit in met):
        return False
    allies = view.allies_of(view.side or 0)
    return any(map(state_of, met)) or any(
        GOAL_RULES[goal.kind].raid and goal.side in allies for goal in view.mission.goals.values()
    )


def warily(choice: ChosenOrder) -> ChosenOrder:
    """The same choice, but it halts on seeing a new enemy."""
    order = choice.order
    if not (isinstance(order.move, Move) and order.move.path):
        return choice
    return choice._replace(order=replace(order, move=replace(order.move, halt=True)))


def sneak(situation: Situation, unit: Unit) -> ChosenOrder | None:
    """An order that does nothing means "lie low here"; None, that sneaking has stopped paying."""
    if not unit.on_foot or unit.held or not situation.place.patience:
        return None
    field = _with_remembered_guards(situation)
    guards = guards_against(field, unit.side)
    return _Sneak(situation, field, unit, guards).choose() if guards else None


def _with_remembered_guards(situation: Situation) -> View:
    """A guard that stood still is taken to be there yet; one that walked, only for the rest of that turn."""
    field = situation.field.copy()
    for id, ghost in sorted(field.ghosts.items()):
        guard = ghost.figure
        awareness = guard.get(Awareness) if isinstance(guard, Unit) else None
        fresh = awareness is not None and (ghost.turn == field.turn or not awareness.steps)
        if fresh and isinstance(guard, Unit) and not field.terrain.has(situation.seen, guard.square):
            field.units[id] = guard
    return field


class _Sneak:
    def __init__(self, situation: Situation, field: View, unit: Unit, guards: list[Unit]) -> None:
        self._situation, self._field, self._unit, self._guards = situation, field, unit, guards
        self._terrain = terrain = field.terrain
        self._zones = {guard.id: guard_zones(field, guard) for guard in guards}
        self._watched = union(arc | close for arc, close in self._zones.values())
        self._earshot = union(terrain.disc(guard.square, field.numbers.awareness.noise.running) for guard in guards)
        self._swept = union(region for region, _ in situation.perils)
        """What the guards will look at when the turn ends, and where charges are about to go off."""
        for guard in guards:
            ahead = field.copy()
            self._swept |= union(union(guard_zones(ahead, pose)) for pose in patrol_poses(ahead, guard))
        self._sentries = [guard for guard in guards if not (guard.get(Awareness) or Awareness()).steps]
        self._posts = union(union(self._zones[guard.id]) for guard in self._sentries)
        taken = terrain.region(friend.square for friend in situation.others(unit) if friend.on_foot)
        self._free = terrain.where(STANDABLE) & ~taken & ~situation.reserved

    def choose(self) -> ChosenOrder | None:
        situation, unit, terrain, view = self._situation, self._unit, self._terrain, self._situation.view
        objective, here = objective_of(situation, unit), cell(terrain, unit.square)
        hunting = any(terrain.has(objective.region, foe.square) for foe in situation.foes)
        direct = route_for(situation, unit, objective.region)
        hidden = self._way_to(objective.region & ~self._posts, self._posts)
        turns_left, safe = view.map.turn_limit - view.turn + 1, not terrain.has(self._swept, unit.square)
        moved = unit.conduct.origin is not None
        goes_round = hidden[here] < min(FAR, turns_left * gait_metres(view, unit, "walk"))
        at_barrier = direct.barrier is not None and terrain.in_reach(unit.square, direct.barrier)
        if not hunting and safe and (direct.metres[here] <= objective.near or at_barrier):
            return ChosenOrder(Order(unit.id), tr("Lying low"))
        if goes_round and not hunting:
            if step := self._advance(hidden, tr("{reason}, unseen", reason=objective.words)):
                return step
            if safe and view.turn <= situation.place.patience * view.map.turn_limit:
                return ChosenOrder(Order(unit.id), tr("Lying low") if moved else tr("Waiting for the patrol to pass"))
        if attack := max(self._takedowns(), key=lambda pair: pair[0], default=None):
            return attack[1]
        if step := self._stalk() or self._advance(
            direct.metres.clip(objective.near), tr("{reason}, unseen", reason=objective.words)
        ):
            return step
        return ChosenOrder(Order(unit.id), tr("Lying low")) if safe and moved else None

    def _way_to(self, goal: Region, avoid: Region) -> Cells:
        terrain, costs = self._terrain, self._field.numbers.movement.costs
        avoid = (avoid | hazards(self._field) | obstacles(self._field, self._unit)) & ~terrain.bit(self._unit.square)
        reach = DijkstraMap(terrain, costs, goal, terrain.width * terrain.height * costs.diagonal, avoid)
        return ring_metres(terrain, reach.rings)

    def _moves(self, watched: Region, ends: Region) -> Iterator[tuple[Square, DijkstraMap, Move]]:
        """Each square of `ends` that it can reach with no guard rolling, the gentler gait first."""
        situation, field, unit = self._situation, self._field, self._unit
        for gait in () if unit.id in situation.rooted else _GAITS:
            if situation.book.actions_after(situation.prompt.allowance, gait) is None:
                continue
            loud = paces(field, unit, Move((unit.square,), gait), unit.square)[1] == "quick"
            metres = gait_metres(field, unit, gait)
            reach = movement_range(field, unit, metres, watched | hazards(field) | (self._earshot if loud else 0))
            for square in self._terrain.squares(reach.within(metres) & ends & self._free):
                if square != unit.square:
                    yield square, reach, Move((), gait, halt=True)

    def _advance(self, metres: Cells, reason: str) -> ChosenOrder | None:
        """To the safe square that is nearest the goal, if that is a gain or it is not safe where it is."""
        unit, terrain = self._unit, self._terrain
        ways = self._moves(self._watched, ~self._swept)
        best = min(ways, key=lambda way: metres[cell(terrain, way[0])], default=None)
        if best is None:
            return None
        square, reach, move = best
        if metres[cell(terrain, square)] >= metres[cell(terrain, unit.square)]:
            if not terrain.has(self._swept, unit.square):
                return None
            reason = tr("Slipping out of a guard's way")
        order = Order(unit.id, replace(move, path=reach.path(square) or ()))
        return ChosenOrder(order, reason) if self._legal(order) else None

    def _legal(self, order: Order) -> bool:
        return refusal(self._situation.view, self._situation.prompt, [order]) is None

    def _others_watch(self, guard: Unit) -> Region:
        """All that is watched, but for the squares at this guard's back."""
        return union(arc if id == guard.id else arc | close for id, (arc, close) in self._zones.items())

    def _takedowns(self) -> Iterator[tuple[float, ChosenOrder]]:
        """Attacks that no other known guard will hear, and that are likely to silence their target."""
        situation, field, unit = self._situation, self._field, self._unit
        for guard in self._guards:
            if guard.id not in situation.view.units or situation.booked.get(guard.id, 0) >= guard.health.points:
                continue
            beside = self._moves(self._others_watch(guard), within_reach(self._terrain, guard.square))
            nearest = min(beside, key=lambda way: (way[2].gait != "walk", way[1].metres(way[0])), default=None)
            moves = [None, replace(nearest[2], path=nearest[1].path(nearest[0]) or ())] if nearest else [None]
            for move in moves:
                there = after_move(field, unit, move) if move else unit
                for worth, action, points in self._attacks(there, guard):
                    order = Order(unit.id, move, None, action)
                    if self._legal(order):
                        yield (
                            worth,
                            ChosenOrder(
                                order, tr("Silencing {name}", name=proper(guard.sheet.name)), ((guard.id, points),)
                            ),
                        )

    def _attacks(self, unit: Unit, guard: Unit) -> Iterator[tuple[float, Fire | Strike, float]]:
        """Each with the share of the guard that it can expect to take out, and its mean damage."""
        field = self._field
        for arm in unit.kit.arms:
            use, action, shots = field.catalogue.weapons[arm.name].use, Strike(guard.id, arm.name), 1
            attack = melee_attack(field, unit, guard, action) if use == "melee" else None
            if use == "ranged" and (shots := shots_allowed(field, unit, arm)):
                attack = ranged_attack(field, unit, guard, arm)
            if not isinstance(attack, Attack):
                continue
            deed = action if use == "melee" else Fire((guard.id,) * shots, arm.name)
            effect, points = field.catalogue.weapons[arm.name].effect, shots * attack.harm.mean
            silenced = float(attack.effect_chance) if effect and effect.condition in _SILENCING else 0.0
            worth = max(min(1.0, points / guard.health.points), 1 - (1 - silenced) ** shots)
            noise = noise_preview(field, unit, deed)
            loud = noise and (noise.heard_by or noise.metres > self._situation.profile.metres.quiet)
            if worth >= self._situation.action.takedown and not loud:
                yield worth, deed, points

    def _stalk(self) -> ChosenOrder | None:
        """Towards the back of the nearest sentry that it could drop from there."""
        terrain, unit, ways = self._terrain, self._unit, []
        for guard in self._sentries:
            watched = self._others_watch(guard)
            back = within_reach(terrain, guard.square) & terrain.where(STANDABLE) & ~watched
            there = back and replace(unit, position=replace(unit.position, square=next(terrain.squares(back))))
            if there and any(self._attacks(there, guard)):
                metres = self._way_to(back, watched)
                ways.append((int(metres[cell(terrain, unit.square)]), guard.id, metres))
        if not ways or (nearest := min(ways, key=lambda way: way[:2]))[0] >= FAR:
            return None
        return self._advance(nearest[2], tr("Creeping up on {name}", name=figure_name(self._field, nearest[1])))
