"""Firing, watching and reloading."""

from game.battle.actions.registry import handles
from game.battle.effects import weapons
from game.battle.world import World
from game.model.orders import Cover, Fire, Reload, Watch

handles(Watch, Cover)(weapons.make_ready)
handles(Reload)(weapons.reload)


@handles(Fire)
def fire(world: World, id: int, action: Fire) -> None:
    weapons.make_ready(world, id, action)
    weapons.open_fire(world, id)
