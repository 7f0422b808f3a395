"""Shooting: picks a target for each shot that a unit still holds."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects import weapons
from game.battle.requests import Volley
from game.battle.world import World
from game.model.components import HeldShot, HeldShots
from game.model.copying import replace
from game.tactics.combat.attacks import Attack
from game.tactics.combat.shots import faces_towards, fired_on_at_will, safe_at_will, target_priority, targetable, volley


class ShootingProcessor(Processor):
    query = (Volley, HeldShots)

    def run(self, world: World, id: int, shooting: Volley, ready: HeldShots) -> None:
        """Each shot left goes to its named target or, failing that, to the best in the field of fire."""
        held = ready.shots[0]
        attacks = _at_named(world, id, held, ready, shooting.fallen)
        if not attacks:
            # Having picked its own target, it keeps to it.
            attacks = _at_named(world, id, replace(held, targets=shooting.chosen), ready, shooting.fallen)
            attacks = attacks or _at_best(world, id, held, ready)
            shooting.chosen = tuple(attack.target.id for attack in attacks)
        if attacks:
            weapons.fire(world, id, held, attacks, "attack")
        else:
            weapons.keep_shots(world, id, tuple(other for other in ready.shots if other != held))


def _at_named(world: World, id: int, held: HeldShot, ready: HeldShots, fallen: frozenset[int]) -> list[Attack]:
    in_sight = [
        target for named in held.targets if (target := world.figure(named)) and id in world.fog.visions[named].seen_by
    ]
    targets = [target for target in in_sight if targetable(world, target) or target.id in fallen]
    attacks = volley(world, world.units[id], held, ready, targets)
    if attacks and not faces_towards(world, world.units[id], attacks[0].target):
        weapons.turn_to(world, id, attacks[0].target.square)
    return attacks


def _at_best(world: World, id: int, held: HeldShot, ready: HeldShots) -> list[Attack]:
    shooter = world.units[id]
    options = [
        attack
        for target in weapons.visible_enemies(world, shooter)
        if faces_towards(world, shooter, target) and fired_on_at_will(world, target)
        for attack in volley(world, shooter, held, ready, [target])
        if safe_at_will(attack)
    ]
    return [max(options, key=target_priority)] if options else []
