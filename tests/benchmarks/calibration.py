"""Plays whole bot battles, and sets each figure that the side panel showed for an order against what then happened.

python -m tests.benchmarks.calibration [--battles N] [--rules NAME] [--first-seed N] [--house RULE] [--talents]

"Rolled" is the chance, or the mean damage, of the rolls that were really made. It does not hang on how they fell, so
it tells a bias from luck in few battles.
"""

import argparse
import re
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, pstdev
from unittest.mock import patch

from game import Battle, load_map, make_bot
from game.battle.world import World
from game.content.errors import ContentError
from game.content.house_rules import with_house_rules
from game.content.maps import with_squads
from game.model.events import REFEREE
from game.model.orders import Fire, Launch, Move, Strike, Throw
from game.model.snapshots import Unit
from game.rules.registry import RULEBOOKS, rulebook_of
from game.tactics.combat import explosives
from game.tactics.combat.attacks import Attack
from game.tactics.combat.cover import best_line_of_fire
from game.tactics.combat.fire_and_move import in_crossfire, is_pinned
from game.tactics.combat.modifiers import target_pace
from game.tactics.combat.shots import ranged_attack
from game.tactics.combat.weapons import find_weapon, held_shots_for
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.conditions import GETS_TO_ATTACK
from game.ui.play.preview.readout import Stat, Subhead
from game.ui.play.tools import order_readout

MAPS = (
    "crossroads", "derelict", "convoy", "beast-pit", "salt-flats", "foundry",
    "three-fords", "waystation", "saddle", "market-town", "kestrel-hill", "spillway",
)  # fmt: skip
POINTS, SHARE = 3, 0.1
"""How far off a chance may be, and an amount of damage."""
FEWEST = 15
"""With fewer orders than this, the standard error means little."""


@dataclass
class Row:
    """Pairs of a figure shown and what came of it. Chances are in percent."""

    is_chance: bool
    pairs: list = field(default_factory=list)
    rolled: list = field(default_factory=list)
    """Pairs of the figure shown and that of the rolls made. Empty where no roll of the order's decides it."""

    @property
    def shown(self):
        return fmean(shown for shown, _ in self.pairs)

    @property
    def happened(self):
        return fmean(happened for _, happened in self.pairs)

    @property
    def error(self):
        """The standard error of the difference."""
        return standard_error(self.pairs)

    @property
    def is_off(self):
        """By more than is allowed, and by more than luck explains."""
        allowed = POINTS if self.is_chance else SHARE * self.shown
        return len(self.pairs) >= FEWEST and abs(self.shown - self.happened) > allowed + 2 * self.error


def standard_error(pairs):
    return pstdev(shown - happened for shown, happened in pairs) / sqrt(len(pairs))


@contextmanager
def noting_tables():
    """Gives a function that tells which table a roll of the battle was made on."""
    tables, attempt = {}, World.attempt

    def noted(world, faces):
        verdict, roll = attempt(world, faces)
        tables[id(roll)] = faces, roll  # The roll is kept so that its id stays its own.
        return verdict, roll

    with patch.object(World, "attempt", noted):
        yield lambda roll: tables[id(roll)][0]


def numbers(text):
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]


class Watched:
    """One order: the panel as it was given, and what the referee's events then tell of it."""

    def __init__(self, draft, order, table_of):
        self.table_of = table_of
        self.order, self.view, self.preview = order, draft.view, draft.attack_preview(order)
        readout = order_readout(draft, order, order.action)
        self.headline = readout.headline
        self.lines = {block.label: block.value for block in reversed(readout.blocks) if isinstance(block, Stat)}
        conditions = (block.words for block in readout.blocks if isinstance(block, Subhead))
        self.condition = next((words.lower() for words in conditions if re.match("If it (?!fired)|While", words)), "")
        self.enemy_first = any("enemy attacks first" in getattr(block, "words", "") for block in readout.blocks)
        self.ambushed, self.moved = False, False

    def _note_the_unseen(self, truth, event):
        """Whether an enemy whose order was not seen whole attacked it as it moved, or stood in its way."""
        unit, move = self.order.unit, self.order.move

        def unseen(id):
            return id not in self.view.units or (id in self.view.declared and self.view.declared[id].partial)

        if truth.phase == "movement" and event.kind in ("shot", "melee", "ram") and event.target == unit:
            self.ambushed |= unseen(event.attacker)
        elif truth.phase == "attacks" and not self.moved and isinstance(move, Move):
            enemies = (other for other in truth.units.values() if truth.hostile(other.side, self.view.side))
            self.ambushed |= any(other.up and unseen(other.id) and other.square in move.path for other in enemies)
            self.moved = True

    def percent(self, label, otherwise=None):
        return numbers(self.lines[label])[0] if label in self.lines else otherwise

    def stayed(self, truth, id):
        """Whether a figure is where, and as quick as, the panel took it to be."""
        now, then = truth.figure(id), self.preview.field.figure(id)
        return (
            bool(now) and now.square == then.square and target_pace(truth, now) == target_pace(self.preview.field, then)
        )


class WatchedAttack(Watched):
    def __init__(self, draft, order, table_of):
        super().__init__(draft, order, table_of)
        attacks = self.preview.attacks
        self.target = attacks[0].target.id if attacks else None
        self.kind = "shot" if isinstance(order.action, Fire) else "blow"
        self.chance, self.case, self.spoilt = None, None, False
        self.taken, self.downed, self.counts, self.kept_still = 0, False, False, False
        self.rolled_chance, self.rolled_mean = None, 0
        self.upsets = []
        """The panel's cases on pins and crossfires that came true, each as its row's name and its label."""

    def see(self, truth, event):
        """`truth` is the battle before the event."""
        self._note_the_unseen(truth, event)
        ours = event.kind in ("shot", "melee", "harm") and (event.attacker, event.target) == (
            self.order.unit,
            self.target,
        )
        if ours and event.kind != "harm":
            if event.kind == "shot":
                named = self.kind == "shot" and event.cause != "stray"
            else:  # A spring's free blow and the roll to keep a hold are no part of the order's attack.
                named = self.kind == "blow" and event.style != "hold" and truth.phase != "movement"
            self.counts = named and not (self.condition.startswith("while") and event.cause != "reaction")
            self.rolled_mean += event.expected / 100 if self.counts else 0
            if named and self.chance is None:
                self._first_roll(truth, event)
        elif ours and self.counts:
            self.taken += event.taken
            if vehicle := truth.vehicles.get(self.target):
                self.downed |= event.taken >= vehicle.hull.points
        elif self.counts and event.kind == "fell" and (event.attacker, event.unit) == (self.order.unit, self.target):
            self.downed = True

    def _first_roll(self, truth, event):
        """The chance of the roll made varies less than its result, so it is taken where it can be rebuilt."""
        shooter, target = truth.units[event.attacker], truth.figure(self.target)
        self.chance, self.kept_still = 100 * event.hit, self.stayed(truth, self.target)
        self.rolled_chance = 100 * float(self.table_of(event.roll).chance) if event.roll else self.chance
        if event.kind != "shot":
            return
        manner = held_shots_for(self.preview.field, self.preview.unit, self.order.action)
        attack = ranged_attack(truth, shooter, target, find_weapon(truth, shooter, event.weapon), manner)
        if isinstance(attack, Attack) and attack.harm.hundredths == event.expected:
            self.chance = 100 * float(attack.chance)
        line = best_line_of_fire(truth, shooter, target)
        self.case = target_pace(truth, target), line.cover.factor if line and line.cover else ""
        self.spoilt = self.order.action.aimed and shooter.conduct.hurt
        shown, name = self.preview.attacks[0], self.view.name_of(shooter.id)
        freed = isinstance(target, Unit) and is_pinned(shown.target) and not is_pinned(target)
        came_true = {
            ("it is pinned", f"If {name} is pinned first"): is_pinned(shooter),
            ("its pin ends", "If the pin ends first"): not is_pinned(shooter),
            ("the target's pin ends", "If the target's pin ends first"): freed,
            ("the crossfire is broken", "If the crossfire is broken"): not in_crossfire(truth, shooter, target),
        }
        self.upsets = [case for case, true in came_true.items() if true and case[1] in self.lines]

    def pairs(self):
        """Each is a figure's name, whether it is a chance, what was shown, what happened, and what was rolled."""
        kind, rolled, hit = self.kind, self.chance is not None, (self.chance, self.rolled_chance)
        if not self.headline:
            if rolled and self.kept_still and "If it stops in sight" in self.lines:
                yield "shot: hit if it stops in sight", True, self.percent("If it stops in sight"), *hit
            return
        stays = re.search("if it stays|as it is now|if it stops in sight", self.headline.words)
        spoilt = self.spoilt and self.enemy_first
        if self.upsets:
            case, label = self.upsets[0]
            if self.kept_still and not spoilt:
                yield f"shot: hit if {case}", True, self.percent(label), *hit
        elif rolled and not spoilt and (self.kept_still or not stays):
            yield f"{kind}: hit" + " if it stays" * bool(stays), True, numbers(self.headline.figure)[0], *hit
        elif spoilt and self.kept_still:
            label = f"If {self.view.name_of(self.order.unit)} is hit first"
            yield "shot: hit if its aim is spoilt", True, self.percent(label), *hit
        elif rolled and kind == "shot" and not spoilt:
            yield from self._moved()
        if not self.enemy_first and not stays:
            for case in ("", " if it meets no unseen enemy")[: 1 if self.ambushed else 2]:
                yield f"{kind}: gets to attack{case}", True, self.percent(GETS_TO_ATTACK, 100), 100 * rolled, None
        came_true = rolled and self.kept_still if self.enemy_first else not stays
        if came_true and not self.upsets and "Expected damage" in self.lines:
            condition = " if it stays and is attacked" if self.enemy_first else ""
            drop = next(self.percent(label) for label in ("Downs it", "Kills it", "Wrecks it") if label in self.lines)
            yield f"{kind}: damage{condition}", False, self.percent("Expected damage"), self.taken, self.rolled_mean
            yield f"{kind}: downs it{condition}", True, drop, 100 * self.downed, None

    def _moved(self):
        pace, cover = self.case
        labels = {"slow": ("If it walks", "If it drives slowly"), "quick": ("If it runs", "If it drives fast")}
        for label in labels.get(pace, ()):
            for words in self.lines.get(label, "").split(" · "):
                if words and cover == ("hard-cover" if "cover" in words else ""):
                    name = f"shot: hit {labels[pace][0].lower()}" + ", in cover" * bool(cover)
                    yield name, True, numbers(words)[0], self.chance, self.rolled_chance


class WatchedThrow(Watched):
    def __init__(self, draft, order, table_of):
        super().__init__(draft, order, table_of)
        self.thrown, self.flying, self.landing, self.caught = False, False, None, {}
        self.spread, self.rolled_catch = Counter(), Counter()
        self.still_there = False

    def see(self, truth, event):
        self._note_the_unseen(truth, event)
        if event.kind == "throw":
            self.flying = event.attacker == self.order.unit and not self.thrown
            if self.flying:
                self.thrown, self.landing = True, event.square
                self._note_roll(truth, event)
        elif self.flying and event.kind == "scatter":
            self.landing = event.path[-1]
        elif self.flying and event.kind == "blast":
            self.flying = False
            if getattr(self.order.action, "fuse", None) is None:
                units = (unit for unit in truth.units.values() if unit.up and unit.id in self.preview.field.units)
                area, where = truth.terrain.region(event.squares), partial(explosives.region_of, truth)
                self.caught = {unit.id: bool(area & where(unit)) for unit in units if self._counts(truth, unit)}

    def _note_roll(self, truth, event):
        thrower, action = truth.units[event.attacker], replace(self.order.action, square=event.square)
        now, then = explosives.aimed_at(truth, thrower, action.square), self.preview.aimed_at
        self.still_there = bool(now and then and now.id == then.id)
        explosive = truth.catalogue.explosives[action.item]
        charge = explosives.charge_for(thrower, explosive, action)
        ways = explosives.scatter_direction(truth).shares() if explosive.cone else [(0, 1)]
        for landing, chance in explosives.landings(truth, thrower.square, action, self.table_of(event.roll)).items():
            self.spread[landing.square] += 100 * float(chance)
            for way, share in ways:
                cone = explosives.cone_direction(explosive, thrower.square, action.square, way)
                area = explosives.blast_areas(truth, replace(charge, cone=cone), landing.square)[0]
                for unit in truth.units.values():
                    caught = bool(area & explosives.region_of(truth, unit))
                    self.rolled_catch[unit.id] += 100 * float(chance * share) * caught

    def _counts(self, truth, unit):
        return self.view.name_of(unit.id) in self.lines or self.stayed(truth, unit.id)

    def pairs(self):
        if not self.headline:
            return
        if not self.enemy_first and isinstance(self.order.action, Throw):
            for case in ("", " if it meets no unseen enemy")[: 1 if self.ambushed else 2]:
                yield f"throw: gets to attack{case}", True, self.percent(GETS_TO_ATTACK, 100), 100 * self.thrown, None
        if self.thrown and isinstance(self.order.action, Throw):
            case, shown, aim = "", numbers(self.headline.figure)[0], self.order.action.square
            if " if " in self.headline.words and self.still_there:
                case = " if it stays"
            elif " if " in self.headline.words:
                name = self.view.name_of(self.preview.aimed_at.id)
                case, shown = " if it is gone", self.percent(f"If {name} is gone or down")
            yield f"throw: lands on the square{case}", True, shown, 100 * (self.landing == aim), self.spread[aim]
        for id, caught in self.caught.items():
            for condition in ("", " if it stays"):
                if (label := self.view.name_of(id) + condition) in self.lines:
                    yield (
                        f"throw: catches it{condition}",
                        True,
                        self.percent(label),
                        100 * caught,
                        self.rolled_catch[id],
                    )


def play(rows, scenario, rules, seed, levels=("veteran", "veteran")):
    """Adds one battle to `rows`, by rulebook, initiative and figure."""
    bots = [make_bot(levels[side % 2], seed + side) for side in range(len(scenario.squads))]
    with Battle(scenario, rules, seed) as battle, noting_tables() as table_of:
        truth, read, watched = battle.view(None), len(battle.journal), []
        while prompt := battle.prompt:
            view = battle.view(prompt.side)
            declares, draft = rulebook_of(view).declares_orders, OrderDraft(view, prompt)
            draft.orders = list(bots[prompt.side].decide(view, prompt))
            initiative = "-" if not declares else "won" if view.initiative[0].side == prompt.side else "lost"
            for order in draft.orders if declares else draft.orders[:1]:
                if isinstance(order.action, Fire | Strike | Throw | Launch):
                    watcher = WatchedAttack if isinstance(order.action, Fire | Strike) else WatchedThrow
                    watched.append((initiative, watcher(draft, order, table_of)))
            battle.submit(draft.orders)
            for audience, event in battle.journal[read:]:
                if audience & REFEREE:
                    for _, each in watched:
                        each.see(truth, event)
                    truth.apply(event)
            read = len(battle.journal)
            if not declares or not battle.prompt or battle.turn != prompt.turn:
                for initiative, each in watched:
                    for name, is_chance, shown, happened, rolled in each.pairs():
                        row = rows.setdefault((rules, initiative, name), Row(is_chance))
                        row.pairs.append((shown, happened))
                        row.rolled += [] if rolled is None else [(shown, rolled)]
                watched = []
    return rows


def with_talents(scenario, seed):
    """A map whose goals or vehicles need its own squads keeps them."""
    stock = [squad for squad in scenario.catalogue.squads.values() if any(u.talents or u.kind for u in squad.units)]
    try:
        return with_squads(scenario, Random(seed).choices(stock, k=len(scenario.squads)))
    except ContentError:
        return scenario


def report(rows):
    heads = f"{'Orders':>7}{'Shown':>7}{'Happened':>9}{'Error':>7}{'Rolled':>8}{'Error':>7}"
    print(f"{'Rules':11}{'Initiative':11}{'Figure':52}{heads}")
    for (rules, initiative, name), row in sorted(rows.items()):
        figures = f"{len(row.pairs):7}{row.shown:7.1f}{row.happened:9.1f}{row.error:7.1f}"
        if row.rolled:
            figures += f"{fmean(rolled for _, rolled in row.rolled):8.1f}{standard_error(row.rolled):7.1f}"
        print(f"{rules:11}{initiative:11}{name:52}{figures}{'  OFF' * row.is_off}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=120, help="under each rulebook")
    parser.add_argument("--rules", choices=list(RULEBOOKS), action="append")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--house", nargs="+", default=[])
    parser.add_argument("--talents", action="store_true", help="give each side a stock squad that has talents")
    given, rows = parser.parse_args(), {}
    for rules in given.rules or RULEBOOKS:
        for seed in range(given.first_seed, given.first_seed + given.battles):
            scenario = with_house_rules(load_map(MAPS[seed % len(MAPS)]), given.house)
            play(rows, with_talents(scenario, seed) if given.talents else scenario, rules, seed)
    report(rows)
    raise SystemExit(any(row.is_off for row in rows.values()))


if __name__ == "__main__":
    main()
