"""Plays whole battles, and compares each roll to attack with what the side panel showed when it was ordered.

`python -m tests.odds_audit BATTLES [FIRST_SEED]` prints the counts.
"""

import sys
from collections import Counter
from dataclasses import dataclass
from unittest.mock import patch

from game import Battle, load_map, make_bot
from game.battle.world import World
from game.model import events
from game.model.orders import Cover, Drive, Spring, Watch
from game.model.stunts import TimedBlow
from game.rules.registry import RULEBOOKS
from game.tactics.movement.driving import ram_attack, with_saving_throw
from game.tactics.preview.spread import strength
from game.ui.play.orders.draft import OrderDraft

MAPS = (
    "crossroads",
    "derelict",
    "convoy",
    "beast-pit",
    "salt-flats",
    "foundry",
    "three-fords",
    "waystation",
    "saddle",
    "blackout",
    "cordon",
    "spillway",
)
BOTS = (("veteran", "elite"), ("veteran", "random"))
FAULTS = ("unannounced", "out of range", "differs for no cause")


@dataclass
class Given:
    draft: OrderDraft
    order: object
    since: int
    rolls: list


class Audit:
    """Counts a verdict for each roll. Those in `FAULTS` are wrong."""

    def __init__(self):
        self.counts, self.faults, self.given, self.rolled = Counter(), [], {}, None

    def play(self, scenario, rules, seed, levels, turns=None):
        bots = [make_bot(levels[side % 2], seed) for side in range(len(scenario.squads))]
        attempt, report = World.attempt, World.report

        def noting(world, faces):
            self.rolled = faces
            return attempt(world, faces)

        def judging(world, event):
            self._judge(world, event, (scenario.field.name, rules, seed, levels))
            report(world, event)

        with patch.object(World, "attempt", noting), patch.object(World, "report", judging):
            battle = Battle(scenario, rules, seed)
            while (prompt := battle.prompt) and battle.turn <= (turns or battle.turn):
                view = battle.view(prompt.side)
                self.give(battle, view, bots[prompt.side].decide(view, prompt))
        return self

    def give(self, battle, view, orders):
        draft = OrderDraft(view, battle.prompt)
        draft.orders = list(orders)
        for order in (*orders, *draft.effective_orders[len(orders) :]):
            if order.action or order.move:
                self.given[order.unit] = Given(draft, order, len(battle.journal), [])
        battle.submit(orders)

    def _judge(self, world, event, where):
        if isinstance(event, events.Shot) and event.cause != "stray" and event.target is not None:
            kind = "shot"
        elif isinstance(event, events.Struck) and event.style in ("blow", "wrestle", "disarm", "tackle"):
            kind = "blow"
        elif isinstance(event, events.Threw | events.Rammed) and event.attacker is not None:
            kind = event.kind
        else:
            return
        given, rolled = self.given[event.attacker], self.rolled
        if kind == "ram":
            ram = ram_attack(world, world.units[event.attacker], event.speed, world.units[event.target])
            assert rolled in (ram.piloting.faces, ram.leap)
            rolled = with_saving_throw(ram.piloting.faces, ram.leap)
        shown, spread, may_switch = self._shown(world, given, kind, event)
        if shown and strength(shown) == strength(rolled):
            verdict = "equal, with a range" if spread.doubts else "equal, shown as exact"
        elif shown and spread.doubts and strength(spread.low) <= strength(rolled) <= strength(spread.high):
            caused = any(_came_true(world, given, doubt) for doubt in spread.doubts) or _unseen_came(
                world, given, event
            )
            verdict = "in the range" if caused else "differs for no cause"
        elif not shown and may_switch:
            verdict = (
                "unlisted target of a watcher"
                if isinstance(given.order.action, Watch | Cover)
                else "another target, announced"
            )
        elif given.draft.attack_preview(given.order).waits and _unseen_came(world, given, event):
            verdict = "an unseen enemy came between"
        else:
            verdict = "out of range" if shown and spread.doubts else "unannounced"
        self.counts[world.rules, kind, verdict] += 1
        if verdict in FAULTS:
            ends = spread and (spread.low.needs, spread.high.needs, spread.doubts)
            self.faults.append((verdict, where, world.turn, given.order, event, shown and shown.needs, ends))

    def _shown(self, world, given, kind, event):
        """The roll that the panel gave for this event, its spread, and whether it spoke of other targets."""
        preview, order = given.draft.attack_preview(given.order), given.order
        if kind == "throw":
            return preview.blast.trial.faces, preview.throw_spread, False
        if kind == "ram":
            assert isinstance(order.move, Drive)
            ram = next((ram for ram in preview.drive.rams if ram.victim.id == event.target), None)
            return ram and with_saving_throw(ram.piloting.faces, ram.leap), ram and preview.ram_spread(ram), True
        if kind == "blow" and isinstance(order.move, Spring) and world.units[order.unit].plan is not None:
            landing = world.views[0].phase == "movement"
        else:
            landing = (
                kind == "blow"
                and isinstance(order.move, Spring)
                and not given.rolls
                and bool(preview.free_blow or not order.action)
            )
        if landing:
            given.rolls.append(None)
            blow = preview.free_blow if preview.free_blow and preview.free_blow.target.id == event.target else None
            return blow and blow.trial.faces, blow and preview.free_blow_spread(blow), world.rulebook.declares_orders
        if isinstance(order.action, TimedBlow):
            return None, None, True
        attacks = [attack for attack in preview.attacks if attack.target.id == event.target]
        count = given.rolls.count(event.target)
        given.rolls.append(event.target)
        if isinstance(order.action, Watch | Cover):
            count = min(count, len(attacks) - 1)
        if not 0 <= count < len(attacks):
            return None, None, preview.may_switch
        return attacks[count].trial.faces, preview.spread(event.target), preview.may_switch


def _since(world, given):
    return [event for _, event in world.journal.entries[given.since :]]


def _came_true(world, given, doubt):
    view, now = given.draft.view, world.figure(doubt.figure)
    then = given.draft.attack_preview(given.order).field.figure(doubt.figure)
    if doubt.cause == "smoke":
        return world.clouds.get("smoke") != view.clouds.get("smoke")
    if doubt.cause == "order":
        return (
            doubt.figure not in view.declared
            or view.declared[doubt.figure].partial
            or not world.rulebook.declares_orders
        )
    if now is None or now.position != then.position or world.terrain != view.terrain:
        return True
    return any(
        getattr(now, part, 0) != getattr(then, part, 0) for part in ("health", "hull", "states", "held")
    ) or getattr(getattr(now, "conduct", None), "hurt", False)


def _unseen_came(world, given, event):
    """Whether an enemy or a mine that its side could not see has since come near the attack, or taken part."""
    view, ends = given.draft.view, [world.units[event.attacker].square, event.square]
    xs, ys = zip(*ends, strict=True)
    hidden = {id for id in (*world.units, *world.vehicles) if view.figure(id) is None}

    def near(square):
        return min(xs) - 2 <= square[0] <= max(xs) + 2 and min(ys) - 2 <= square[1] <= max(ys) + 2

    if any(near(world.figure(id).square) and id in world.views[view.side].units for id in hidden):
        return True
    for each in _since(world, given):
        struck = isinstance(each, events.Shot | events.Struck | events.Threw | events.Rammed) and each.square
        if struck and each.attacker in hidden and (each.kind == "throw" or (each.hit and near(each.square))):
            return True
        if isinstance(each, events.Notice) and each.name in ("mine-found", "halted") and each.subject == event.attacker:
            return True
    return False


def audit(battles, first=0, maps=MAPS):
    found = Audit()
    for seed in range(first, first + battles):
        for rules in RULEBOOKS:
            found.play(load_map(maps[seed % len(maps)]), rules, seed, BOTS[(seed + seed // len(maps)) % len(BOTS)])
    return found


def report(found):
    for (rules, kind, verdict), count in sorted(found.counts.items()):
        print(f"{rules:11}{kind:6}{verdict:30}{count:6}")
    for fault in found.faults:
        print(*fault)


if __name__ == "__main__":
    report(audit(*map(int, sys.argv[1:])))
