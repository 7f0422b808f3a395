"""The released `battle.systems` functions whose work is now done by processors. Each runs ticks until it is done."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from game.battle import requests
from game.battle.actions import explosives, long_actions, vehicles
from game.battle.actions import melee as strikes
from game.battle.ecs.scheduler import NEW
from game.battle.effects import explosions, vehicle_parts
from game.battle.effects.placement import taken_squares
from game.battle.fog.visibility import FogOfWar
from game.battle.processors import action, attack, fuses, opportunity_fire, turn_end
from game.battle.processors import hazards as steps
from game.battle.processors import movement as walks
from game.battle.processors.scoring import ScoringProcessor
from game.battle.turns import orders
from game.battle.world import World
from game.grid.geometry import Square
from game.rules.damage import DamageSpec

Eyes = tuple[tuple[Square, ...], tuple[Square, ...]]


def _at_once(function: Any) -> Callable[..., Any]:
    @wraps(function)
    def run(world: World, *args: Any, **kwargs: Any) -> Any:
        return world.scheduler.finish(function(world, *args, **kwargs))

    return run


def _asking(request: Callable[..., tuple[Any, ...]]) -> Callable[..., Any]:
    return _at_once(lambda world, *args, **kwargs: iter([request(*args, **kwargs)]))


move, coast, coast_all = map(_at_once, (orders.move, orders.coast_vehicle, orders.coast_all))
throw, launch, perform = map(_at_once, (explosives.throw, long_actions.launch, long_actions.perform))
strike, free_blow, leave, fire = map(_at_once, (strikes.strike, strikes.free_blow, vehicles.leave, action.fire))
set_off, burn_fuses, explode_bombs = map(_at_once, (explosions.set_off, fuses.burn_fuses, fuses.explode_bombs))
tread, trip_mines, take_toll = map(_at_once, (steps.tread, steps.trip_mines, turn_end.damage_over_time))
spring, fire_on = map(_at_once, (walks.spring, opportunity_fire.fire_on))
land, shot_lands = map(_at_once, (attack.apply_hit, vehicle_parts.shot_hits))
act = _at_once(lambda world, id, action: orders.act(id, action))
detonate = _asking(explosions.detonation)
open_turn = _asking(lambda: (NEW, requests.TurnStart()))
close_turn = _asking(lambda: (NEW, requests.TurnEnd()))
keep_holds = _asking(lambda: (NEW, requests.HoldsDue()))
fire_remaining = _asking(lambda id: (id, requests.OpenFire()))
drive = _asking(lambda id, order, facing=None: (id, requests.Driving(order, facing)))
blows = _asking(lambda id, action, count: (id, requests.Striking(action, count)))
discharge = _asking(lambda id, held, attacks, cause: (id, requests.Firing(held, attacks, cause)))
bruise = _asking(
    lambda id, points, roll: (id, requests.Hit(DamageSpec(""), None, "crash", rolls=(roll,), points=points))
)
annihilate = _asking(lambda id, source, attacker: (id, requests.Hit(DamageSpec(source), attacker, "shot", deadly=True)))
dent = _asking(
    lambda id, points, source, attacker, cause, *rolls: (
        (id, requests.Hit(DamageSpec(source), attacker, cause, rolls=rolls, points=points))
    )
)
hit = _asking(
    lambda id, blow, impact, attacker, cause, *rolls, with_effect=True: (
        (id, requests.Hit(blow, attacker, cause, impact, rolls, with_effect=with_effect))
    )
)


def walk(world: World, id: int, move: Any, facing: Any) -> bool:
    world.scheduler.finish(iter([(id, walking := requests.Walking(move, facing))]))
    return walking.arrived


def collide(world: World, id: int, heading: Any, walls: list[Square], other: Any) -> bool:
    before = len(world.journal.entries)
    world.scheduler.finish(iter([(id, requests.Colliding(heading, walls, other))]))
    return any(event.kind == "crash" and event.broke_through for _, event in world.journal.entries[before:])


def clear_the_way(world: World, id: int, ahead: tuple[Square, ...], route: int, met: set[int]) -> bool:
    world.scheduler.finish(iter([(id, requests.Ramming(ahead, route, met))]))
    return not world.terrain.region(ahead) & taken_squares(world, id) and not world.vehicles[id].wrecked


def score(world: World) -> None:
    ScoringProcessor().run(world)


class Sight(FogOfWar):
    def __init__(self, truth: World, chronicle: Any) -> None:
        super().__init__(truth, chronicle, truth.scheduler)
