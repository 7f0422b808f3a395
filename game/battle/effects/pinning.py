"""Pinning: putting a unit's head down, and letting it up again."""

from game.battle.world import World
from game.model.copying import replace
from game.model.pinning import Pinned, PinnedBy, Suppressing


def pin(world: World, id: int, pinned: Pinned | None = None) -> None:
    """Pin a unit until it moves, or the next turn ends. A gunner's `Suppressing` can end that sooner."""
    release(world, id)
    cease_fire(world, id)
    world.put(id, pinned or Pinned(world.units[id].square, world.turn + 1))


def release(world: World, id: int) -> None:
    """Free a unit, whoever pins it."""
    world.put_all((), ((id, Pinned), (id, PinnedBy)))
    _let_go(world, id)


def break_cover(world: World, id: int) -> None:
    """Its gunner has done with a unit that has moved. A pin that clings runs out with the turn."""
    pinned = world.entities.get(id, Pinned)
    if pinned and pinned.clings:
        world.put_all([(id, replace(pinned, until=world.turn))], ((id, PinnedBy),))
        _let_go(world, id)
    else:
        release(world, id)


def _let_go(world: World, id: int) -> None:
    for gunner, fire in world.entities.each(Suppressing):
        if id in fire.targets:
            _keep(world, gunner, replace(fire, targets=tuple(other for other in fire.targets if other != id)))


def cease_fire(world: World, gunner: int) -> None:
    """Free all whom this unit pins."""
    if fire := world.entities.get(gunner, Suppressing):
        world.drop(gunner, Suppressing)
        for id in fire.targets:
            if id in world.units:
                release(world, id)


def _keep(world: World, gunner: int, fire: Suppressing) -> None:
    if fire.targets:
        world.put(gunner, fire)
    else:
        world.drop(gunner, Suppressing)
