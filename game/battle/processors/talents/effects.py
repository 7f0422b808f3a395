"""One processor for each effect. What it is to do was worked out in `tactics/talents/effects`, as for its preview."""

from typing import Any, ClassVar

from game.battle.ecs.scheduler import Processor
from game.battle.effects import conditions, departures, overwatch, pinning, structures, weapons
from game.battle.fog.patrol_lines import visible_patrol
from game.battle.fog.projection import as_seen
from game.battle.requests import Casting, Firing, Hit, Moving, Stepped
from game.battle.world import World
from game.grid.geometry import Square
from game.model.components import Held, HeldShot, Position
from game.model.copying import replace
from game.model.events import Lost, Sighted, audience_of
from game.model.mission import Carried
from game.model.talents import Seized
from game.tactics.talents.effects import (
    breach,
    cloud,
    escape,
    expose,
    harm,
    heal,
    hypnotise,
    inflict,
    leap,
    pin,
    pull,
    push,
    revive,
    scan,
    seize,
    send,
    shield,
    shots,
    volley,
)
from game.tactics.talents.extra_shots import ExtraShot

EFFECT_PROCESSORS: list[type[Processor]] = []


class EffectProcessor(Processor):
    during = Casting

    def __init_subclass__(cls) -> None:
        EFFECT_PROCESSORS.append(cls)

    def run(self, world: World, id: int, effect: Any) -> None:
        world.entities.drop(id, type(effect))
        self.apply(world, effect)

    def apply(self, world: World, effect: Any) -> None:
        raise NotImplementedError


class BreachProcessor(EffectProcessor):
    query = (breach.Breach,)

    def apply(self, world: World, effect: breach.Breach) -> None:
        for square in effect.squares:
            structures.damage_structure(world, square, effect.cast.talent.breach)


class HarmProcessor(EffectProcessor):
    query = (harm.Harm,)

    def apply(self, world: World, effect: harm.Harm) -> None:
        world.hit(effect.unit, Hit(effect.blow, effect.cast.user, "blast"))


class ShotsProcessor(EffectProcessor):
    query: ClassVar[tuple[type, ...]] = (shots.Shots,)

    def apply(self, world: World, effect: ExtraShot) -> None:
        attack, in_lane = effect.attack, effect.cast.talent.timing == "lane"
        weapons.turn_to(world, attack.attacker.id, attack.target.square)
        held = HeldShot(attack.blow.source, (attack.target.id,))
        world.entities.put(attack.attacker.id, Firing(held, [attack], "opportunity" if in_lane else "attack"))


class VolleyProcessor(ShotsProcessor):
    query = (volley.Volley,)


class HypnotiseProcessor(ShotsProcessor):
    query = (hypnotise.Hypnotise,)


class InflictProcessor(EffectProcessor):
    query = (inflict.Inflict,)

    def apply(self, world: World, effect: inflict.Inflict) -> None:
        verdict, roll = world.attempt(effect.resistance) if effect.resistance else (None, None)
        if verdict and verdict.hit:
            world.notify("check", effect.unit, roll=roll, condition=effect.condition)
        else:
            conditions.afflict(world, effect.unit, effect.condition, effect.turns, roll)


class PinProcessor(EffectProcessor):
    query = (pin.Pin,)

    def apply(self, world: World, effect: pin.Pin) -> None:
        pinning.pin(world, effect.unit)


class ExposeProcessor(EffectProcessor):
    query = (expose.Expose,)

    def apply(self, world: World, effect: expose.Expose) -> None:
        world.put(effect.unit, effect.exposed(world))


class PushProcessor(EffectProcessor):
    query = (push.Push,)

    def apply(self, world: World, effect: push.Push) -> None:
        conditions.interrupt(world, effect.unit)
        conditions.leave_in(world, effect.unit, "prone")
        _displace(world, effect.unit, effect.path[-1])


class PullProcessor(EffectProcessor):
    query = (pull.Pull,)

    def apply(self, world: World, effect: pull.Pull) -> None:
        if not world.units[effect.unit].up:
            # As after a carry, a side that did not see it go keeps it where it lay.
            world.put(effect.unit, Carried(None))
        _displace(world, effect.unit, effect.square)


class LeapProcessor(EffectProcessor):
    query = (leap.Leap,)

    def apply(self, world: World, effect: leap.Leap) -> None:
        world.update(effect.unit, Position, prone=False)
        _displace(world, effect.unit, effect.square)


class ReviveProcessor(EffectProcessor):
    query = (revive.Revive,)

    def apply(self, world: World, effect: revive.Revive) -> None:
        id = effect.unit
        # As after a carry, a side that does not see it get up keeps it where it lay.
        world.put(id, Carried(None))
        world.notify("recovered", id, "revived")
        world.put_all([(id, effect.health), (id, replace(world.units[id].position, square=effect.square))])


class HealProcessor(EffectProcessor):
    query = (heal.Heal,)

    def apply(self, world: World, effect: heal.Heal) -> None:
        if points := effect.health.points - world.units[effect.unit].health.points:
            world.notify("mend", effect.unit, points=points)
        world.put(effect.unit, effect.health)
        conditions.cure(world, effect.unit, *heal.AILMENTS)


class ShieldProcessor(EffectProcessor):
    query = (shield.Shield,)

    def apply(self, world: World, effect: shield.Shield) -> None:
        world.put(effect.unit, effect.shielding)


class MakeCloudProcessor(EffectProcessor):
    query = (cloud.MakeCloud,)

    def apply(self, world: World, effect: cloud.MakeCloud) -> None:
        if effect.cast.talent.shape == "circle":
            world.add_marker(effect.cast.square, effect.cloud)
            return
        # A strip or a cone points at its maker, so each square is learnt by itself.
        for square in effect.cloud.squares:
            world.add_marker(square, replace(effect.cloud, squares=(square,)))


class ScanProcessor(EffectProcessor):
    query = (scan.Scan,)

    def apply(self, world: World, effect: scan.Scan) -> None:
        """A glimpse, which leaves a ghost."""
        for id in sorted(effect.cast.caught):
            unit = world.units[id]
            for side in world.allies_of(effect.cast.side) if unit.on_foot else ():
                if not world.knows(side, id):
                    glimpsed = replace(unit, extras=visible_patrol(unit, lambda _: False))
                    world.journal.tell(audience_of(side), Sighted(as_seen(glimpsed, side)))
                    world.journal.tell(audience_of(side), Lost(id))


class SeizeProcessor(EffectProcessor):
    query = (seize.Seize,)

    def apply(self, world: World, effect: seize.Seize) -> None:
        world.put(effect.unit, Seized(world.turn + 1))


class SendProcessor(EffectProcessor):
    query = (send.Send,)

    def apply(self, world: World, effect: send.Send) -> None:
        world.entities.put(effect.friend, Moving(effect.move, None))


class EscapeProcessor(EffectProcessor):
    query = (escape.Escape,)

    def apply(self, world: World, effect: escape.Escape) -> None:
        world.notify("escaped", effect.unit)
        departures.depart(world, effect.unit, withdrew=True)


def _displace(world: World, id: int, square: Square) -> None:
    """It comes down on whatever lies there, but draws no fire."""
    unit = world.units[id]
    if square == unit.square:
        return
    conditions.release_hold(world, id)
    conditions.cure(world, id, "braced")
    overwatch.stand_down(world, id)
    world.put_all([(id, replace(unit.position, square=square))], ((id, Held),))
    if unit.up:
        world.entities.put(id, Stepped(unit.square, draws_fire=False))
