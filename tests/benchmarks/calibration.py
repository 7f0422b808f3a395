"""Plays whole bot battles, and sets each figure that the side panel showed for an order against what then happened.

python -m tests.benchmarks.calibration [--battles N] [--rules NAME] [--first-seed N]
"""

import argparse
import re
from dataclasses import dataclass, field
from math import sqrt
from statistics import fmean, pstdev

from game import Battle, load_map, make_bot
from game.model.events import REFEREE
from game.model.orders import Fire, Launch, Strike, Throw
from game.rules.registry import RULEBOOKS, rulebook_of
from game.tactics.combat.attacks import Attack
from game.tactics.combat.cover import best_line_of_fire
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

    @property
    def shown(self):
        return fmean(shown for shown, _ in self.pairs)

    @property
    def happened(self):
        return fmean(happened for _, happened in self.pairs)

    @property
    def error(self):
        """The standard error of the difference."""
        return pstdev(shown - happened for shown, happened in self.pairs) / sqrt(len(self.pairs))

    @property
    def is_off(self):
        """By more than is allowed, and by more than luck explains."""
        allowed = POINTS if self.is_chance else SHARE * self.shown
        return len(self.pairs) >= FEWEST and abs(self.shown - self.happened) > allowed + 2 * self.error


def numbers(text):
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]


class Watched:
    """One order: the panel as it was given, and what the referee's events then tell of it."""

    def __init__(self, draft, order):
        self.order, self.view, self.preview = order, draft.view, draft.attack_preview(order)
        readout = order_readout(draft, order, order.action)
        self.headline = readout.headline
        self.lines = {block.label: block.value for block in reversed(readout.blocks) if isinstance(block, Stat)}
        conditions = (block.words for block in readout.blocks if isinstance(block, Subhead))
        self.condition = next((words.lower() for words in conditions if re.match("If it (?!fired)|While", words)), "")
        self.enemy_first = any("enemy attacks first" in getattr(block, "words", "") for block in readout.blocks)

    def percent(self, label, otherwise=None):
        return numbers(self.lines[label])[0] if label in self.lines else otherwise

    def stayed(self, truth, id):
        """Whether a figure is where, and as quick as, the panel took it to be."""
        now, then = truth.figure(id), self.preview.field.figure(id)
        return (
            bool(now) and now.square == then.square and target_pace(truth, now) == target_pace(self.preview.field, then)
        )


class WatchedAttack(Watched):
    def __init__(self, draft, order):
        super().__init__(draft, order)
        attacks = self.preview.attacks
        self.target = attacks[0].target.id if attacks else None
        self.kind = "shot" if isinstance(order.action, Fire) else "blow"
        self.chance, self.case, self.spoilt = None, None, False
        self.taken, self.downed, self.counts, self.kept_still = 0, False, False, False

    def see(self, truth, event):
        """`truth` is the battle before the event."""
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
        if event.kind != "shot":
            return
        manner = held_shots_for(self.preview.field, self.preview.unit, self.order.action)
        attack = ranged_attack(truth, shooter, target, find_weapon(truth, shooter, event.weapon), manner)
        if isinstance(attack, Attack) and attack.harm.hundredths == event.expected:
            self.chance = 100 * float(attack.chance)
        line = best_line_of_fire(truth, shooter, target)
        self.case = target_pace(truth, target), line.cover.factor if line and line.cover else ""
        self.spoilt = self.order.action.aimed and shooter.conduct.hurt

    def pairs(self):
        """Each is a figure's name, whether it is a chance, what was shown and what happened."""
        kind, rolled = self.kind, self.chance is not None
        if not self.headline:
            if rolled and self.kept_still and "If it stops in sight" in self.lines:
                yield "shot: hit if it stops in sight", True, self.percent("If it stops in sight"), self.chance
            return
        stays = re.search("if it stays|as it is now|if it stops in sight", self.headline.words)
        spoilt = self.spoilt and self.enemy_first
        if rolled and not spoilt and (self.kept_still or not stays):
            yield f"{kind}: hit" + " if it stays" * bool(stays), True, numbers(self.headline.figure)[0], self.chance
        elif spoilt and self.kept_still:
            label = f"If {self.view.name_of(self.order.unit)} is hit first"
            yield "shot: hit if its aim is spoilt", True, self.percent(label), self.chance
        elif rolled and kind == "shot" and not spoilt:
            yield from self._moved()
        if not self.enemy_first and not stays:
            yield f"{kind}: gets to attack", True, self.percent(GETS_TO_ATTACK, 100), 100 * rolled
        came_true = rolled and self.kept_still if self.enemy_first else not stays
        if came_true and "Expected damage" in self.lines:
            condition = " if it stays and is attacked" if self.enemy_first else ""
            drop = next(self.percent(label) for label in ("Downs it", "Kills it", "Wrecks it") if label in self.lines)
            yield f"{kind}: damage{condition}", False, self.percent("Expected damage"), self.taken
            yield f"{kind}: downs it{condition}", True, drop, 100 * self.downed

    def _moved(self):
        pace, cover = self.case
        labels = {"slow": ("If it walks", "If it drives slowly"), "quick": ("If it runs", "If it drives fast")}
        for label in labels.get(pace, ()):
            for words in self.lines.get(label, "").split(" · "):
                if words and cover == ("hard-cover" if "cover" in words else ""):
                    name = f"shot: hit {labels[pace][0].lower()}" + ", in cover" * bool(cover)
                    yield name, True, numbers(words)[0], self.chance


class WatchedThrow(Watched):
    def __init__(self, draft, order):
        super().__init__(draft, order)
        self.thrown, self.flying, self.landing, self.caught = False, False, None, {}

    def see(self, truth, event):
        if event.kind == "throw":
            self.flying = event.attacker == self.order.unit and not self.thrown
            if self.flying:
                self.thrown, self.landing = True, event.square
        elif self.flying and event.kind == "scatter":
            self.landing = event.path[-1]
        elif self.flying and event.kind == "blast":
            self.flying = False
            if getattr(self.order.action, "fuse", None) is None:
                units = (unit for unit in truth.units.values() if unit.up and unit.id in self.preview.field.units)
                self.caught = {unit.id: unit.square in event.squares for unit in units if self._counts(truth, unit)}

    def _counts(self, truth, unit):
        return self.view.name_of(unit.id) in self.lines or self.stayed(truth, unit.id)

    def pairs(self):
        if not self.headline:
            return
        if not self.enemy_first and isinstance(self.order.action, Throw):
            yield "throw: gets to attack", True, self.percent(GETS_TO_ATTACK, 100), 100 * self.thrown
        if self.thrown and isinstance(self.order.action, Throw):
            landed = self.landing == self.order.action.square
            yield "throw: lands on the square", True, numbers(self.headline.figure)[0], 100 * landed
        for id, caught in self.caught.items():
            for condition in ("", " if it stays"):
                if (label := self.view.name_of(id) + condition) in self.lines:
                    yield f"throw: catches it{condition}", True, self.percent(label), 100 * caught


def play(rows, scenario, rules, seed, levels=("veteran", "veteran")):
    """Adds one battle to `rows`, by rulebook, initiative and figure."""
    bots = [make_bot(levels[side % 2], seed + side) for side in range(len(scenario.squads))]
    with Battle(scenario, rules, seed) as battle:
        truth, read, watched = battle.view(None), len(battle.journal), []
        while prompt := battle.prompt:
            view = battle.view(prompt.side)
            declares, draft = rulebook_of(view).declares_orders, OrderDraft(view, prompt)
            draft.orders = list(bots[prompt.side].decide(view, prompt))
            initiative = "-" if not declares else "won" if view.initiative[0].side == prompt.side else "lost"
            for order in draft.orders if declares else draft.orders[:1]:
                if isinstance(order.action, Fire | Strike | Throw | Launch):
                    watcher = WatchedAttack if isinstance(order.action, Fire | Strike) else WatchedThrow
                    watched.append((initiative, watcher(draft, order)))
            battle.submit(draft.orders)
            for audience, event in battle.journal[read:]:
                if audience & REFEREE:
                    for _, each in watched:
                        each.see(truth, event)
                    truth.apply(event)
            read = len(battle.journal)
            if not declares or not battle.prompt or battle.turn != prompt.turn:
                for initiative, each in watched:
                    for name, is_chance, shown, happened in each.pairs():
                        rows.setdefault((rules, initiative, name), Row(is_chance)).pairs.append((shown, happened))
                watched = []
    return rows


def report(rows):
    print(f"{'Rules':11}{'Initiative':11}{'Figure':46}{'Orders':>7}{'Shown':>7}{'Happened':>9}{'Error':>7}")
    for (rules, initiative, name), row in sorted(rows.items()):
        figures = f"{len(row.pairs):7}{row.shown:7.1f}{row.happened:9.1f}{row.error:7.1f}"
        print(f"{rules:11}{initiative:11}{name:46}{figures}{'  OFF' * row.is_off}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=120, help="under each rulebook")
    parser.add_argument("--rules", choices=list(RULEBOOKS), action="append")
    parser.add_argument("--first-seed", type=int, default=0)
    given, rows = parser.parse_args(), {}
    for rules in given.rules or RULEBOOKS:
        for seed in range(given.first_seed, given.first_seed + given.battles):
            play(rows, load_map(MAPS[seed % len(MAPS)]), rules, seed)
    report(rows)
    raise SystemExit(any(row.is_off for row in rows.values()))


if __name__ == "__main__":
    main()
