"""Wrestling holds: once a turn, each holder rolls to keep its hold, which deals a share of a punch."""

from game.battle.actions.melee import count_attack
from game.battle.ecs.scheduler import Processor
from game.battle.requests import Hit, HoldsDue
from game.battle.world import World
from game.model.components import Held, Position
from game.model.events import Struck
from game.rules.damage import DamageSpec
from game.tactics.combat import melee
from game.tactics.combat.attacks import damage_odds


class HoldProcessor(Processor):
    query, during = (Held, Position), HoldsDue

    def run(self, world: World, id: int, held: Held, position: Position) -> None:
        holder, victim = world.units[held.by], world.units[id]
        faces, blow = (
            melee.keep_hold_roll(world),
            DamageSpec(world.numbers.melee.bare_hands, strength=holder.sheet.strength),
        )
        count_attack(world, holder.id, id)
        verdict, roll = world.attempt(faces)
        expected = damage_odds(world, victim, faces, blow).hundredths
        world.report(Struck(holder.id, id, position.square, blow.source, "hold", verdict.hit, roll, expected))
        if verdict.impact:
            world.hit(id, Hit(blow, holder.id, "melee", verdict.impact))
        else:
            world.drop(id, Held)
