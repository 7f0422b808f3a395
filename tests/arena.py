"""Small battles for tests, drawn as text: a to g are side 0's units, A to G side 1's, and x to z side 2's."""

from collections import Counter
from contextlib import contextmanager
from fractions import Fraction

from game.battle import RULES_VERSION, Battle
from game.content.library import stock_catalogue
from game.content.schema.catalogue import Squad, Trooper
from game.content.schema.scenario import Battlefield, Scenario, Side
from game.grid.geometry import Direction
from game.grid.terrain import Terrain
from game.model.events import audience_of
from game.model.orders import Order
from game.records import Record, Seat, Segment, load_record, save_record
from game.rules.dice import Dice, Distribution
from game.rules.rolls import RollResult
from game.tactics.legality.orders import refusal
from game.tactics.movement.walking import plan_move
from tests.invariants import check_invariants

RULES = ("column", "percentile", "pool")
LETTERS = ("abcdefg", "ABCDEFG", "xyz")
TRAINED = dict.fromkeys(
    [
        "beam",
        "projectile",
        "gyrojet",
        "primitive",
        "grenades",
        "missiles",
        "demolitions",
        "melee",
        "martial-arts",
        "piloting",
        "gunnery",
        "technician",
        "music",
    ],
    1,
)


def terrain(text):
    return Terrain(text.split())


def scenario(grid, vehicles=(), mines=(), ambushed=None, catalogue=None, teams=(None,) * 3, **details):
    """A keyword that is a unit's letter gives its gear as a list, or its sheet as a dict; others go to the map."""
    rows = grid.split()
    where = {char: (x, y) for y, row in enumerate(rows) for x, char in enumerate(row)}
    sides, squads = [], []
    for index, letters in enumerate(LETTERS):
        present = [letter for letter in letters if letter in where]
        if not present:
            continue
        sheets = [details.pop(letter, ["auto-rifle"]) for letter in present]
        sheets = [sheet if isinstance(sheet, dict) else {"gear": sheet} for sheet in sheets]
        units = [Trooper(**{"name": n, "skills": TRAINED, **sheet}) for n, sheet in zip(present, sheets, strict=True)]
        squads.append(Squad(name=letters, title=letters, units=units))
        facing = Direction.WEST if index else Direction.EAST
        starts = [where[n] for n in present]
        sides.append(Side(name=letters, starts=starts, facing=facing, ambushed=index == ambushed, team=teams[index]))
    floor = "," if "," in grid else "."
    rows = [row.translate(dict.fromkeys(map(ord, "".join(LETTERS)), floor)) for row in rows]
    field = Battlefield(
        **{"name": "arena", "title": "Arena", "rows": rows, "turn_limit": 30, "sides": sides, **details}
    )
    return Scenario(
        field=field, squads=squads, vehicles=vehicles, mines=mines, catalogue=catalogue or stock_catalogue()
    )


@contextmanager
def referee(battle):
    """Gives the world, to be changed by hand between two prompts, and then plays out the consequences."""
    with battle._world.entities.active():
        yield battle._world
        list(battle._world.scheduler.settle())


def _choose(wanted):
    return lambda verdicts: next(filter(wanted, verdicts), None)


BEST = _choose(lambda v: v.hit and v.fine and not v.knockout)
HIT = _choose(lambda v: v.hit and not v.knockout and not v.fine)
MISS = _choose(lambda v: not v.hit and not v.fumble)
WIDE = _choose(lambda v: v.grade == 4 and not v.fumble)
FUMBLE = _choose(lambda v: v.fumble)


def face(number):
    return _choose(lambda v: v.face == number)


class LoadedDice(Dice):
    """Gives the wished verdicts in order, and then `then` always. Plain numbers come from `number`, if it has one."""

    def __init__(self, wishes, then, number):
        super().__init__(0)
        self.wishes, self.then, self.number = list(wishes), then, number

    def roll(self, stage):
        outcomes = [outcome for outcome, _ in stage.weighted]
        if len(outcomes) > 1 and isinstance(outcomes[0], RollResult):
            wish = self.wishes.pop(0) if self.wishes else self.then
            chosen = wish and (wish(outcomes) or next((v for v in outcomes if v.hit == (wish in (HIT, BEST))), None))
            if chosen:
                return chosen
        elif self.number and isinstance(outcomes[0], int) and (chosen := self.number(outcomes)) is not None:
            return chosen
        return super().roll(stage)


class Arena:
    """`first` is the side that wins the first initiative, with all its units ahead of all others."""

    def __init__(self, grid, rules="column", first=0, **details):
        self.scenario = scenario(grid, **details)
        for seed in range(3000):
            self.battle = Battle(self.scenario, rules, seed)
            sides = [group.side for group in self.battle._sequence.queue]
            sides = sides if self.battle.prompt.by_unit else sides[::-1]
            if first is None or set(sides[: sides.count(first)]) == {first}:
                break
        else:
            raise AssertionError("no seed gives that side the initiative")
        self.ids = {unit.sheet.listed_name: unit.id for unit in self.truth.units.values()}
        self.since = 0

    @property
    def truth(self):
        return self.battle.view(None)

    def __getitem__(self, letter):
        return self.truth.units[self.ids[letter]]

    def view(self, letter):
        return self.battle.view(self[letter].side)

    @property
    def vehicle(self):
        return self.truth.vehicles[min(self.truth.vehicles)]

    def reload(self, folder):
        """Save the battle to a file, and go on from that."""
        battle, sides = self.battle, len(self.scenario.squads)
        past = tuple(battle.journal), tuple(battle.answers), (Segment(RULES_VERSION, 0),), (0,) * sides, RULES_VERSION
        save_record(Record(battle.scenario, battle.rules, battle.seed, (Seat("p"),) * sides, *past), folder / "save")
        saved = load_record(folder / "save")
        assert saved.journal == past[0]
        self.battle = Battle.resume(saved.scenario, saved.rules, saved.seed, saved.journal, saved.answers)
        return self

    def load(self, *wishes, then=None, number=None):
        self.battle._world.dice = LoadedDice(wishes, then, number)
        return self

    def path(self, letter, square, gait=None):
        return plan_move(self.view(letter), self[letter], square, gait)

    def order(self, letter, wish):
        """A wish is an action, a move, or a tuple of those and a facing."""
        parts = wish if isinstance(wish, tuple) else (wish,)
        move = next((part for part in parts if getattr(part, "kind", "") in ("move", "spring", "drive")), None)
        facing = next((part for part in parts if isinstance(part, Direction)), None)
        action = next((part for part in parts if part is not move and part is not facing), None)
        return Order(self.ids[letter], move, facing, action)

    def turn(self, **wishes):
        """Play to the end of the turn. A list gives a unit several orders in its go; the rest hold their fire."""
        battle, turn = self.battle, self.battle.turn
        self.since = len(battle.journal)
        waiting = {
            self.ids[letter]: [self.order(letter, each) for each in (wish if isinstance(wish, list) else [wish])]
            for letter, wish in wishes.items()
        }
        while battle.prompt and battle.turn == turn:
            battle.submit([waiting[id].pop(0) if waiting.get(id) else Order(id) for id in battle.prompt.units])
            check_invariants(battle)
        return self

    def until(self, letter):
        """Pass until this unit is asked for an order."""
        while self.ids[letter] not in self.battle.prompt.units:
            self.battle.submit([Order(id) for id in self.battle.prompt.units])
        return self

    def give(self, letter, wish):
        self.until(letter).battle.submit([self.order(letter, wish)])
        return self

    def refusal(self, letter, wish):
        self.until(letter)
        return refusal(self.view(letter), self.battle.prompt, [self.order(letter, wish)])

    def events(self, kind, side=None):
        """Those of the last turn played: by kind, or for deeds, by name."""
        told = (event for audience, event in self.battle.journal[self.since :] if audience & audience_of(side))
        return [event for event in told if kind == (event.name if event.kind == "deed" else event.kind)]

    def every_outcome(self, play, measure, by_meaning=False):
        """The exact spread of `measure(arena)` after `play(arena)`, by playing it with every fall of the dice.

        `by_meaning` plays only one of the faces that have the same verdict, to keep long chains quick. As "hit",
        it plays only one face that passes and one that fails.
        """
        battle, spread, pending = self.battle, Counter(), [()]
        while pending:
            dice = _Explorer(pending.pop(), pending, by_meaning)
            self.battle = Battle.resume(battle.scenario, battle.rules, battle.seed, battle.journal, battle.answers)
            self.battle._world.dice, self.since = dice, len(battle.journal)
            play(self)
            spread[measure(self)] += dice.chance
        self.battle = battle
        return dict(spread)


class _Explorer(Dice):
    """Follows one branch of the dice, and notes each branch that it passes by."""

    def __init__(self, prefix, pending, by_meaning):
        super().__init__(0)
        self.by_meaning = by_meaning
        self.prefix, self.pending, self.taken, self.chance = prefix, pending, (), Fraction(1)

    def roll(self, stage):
        if self.by_meaning == "hit" and isinstance(stage.weighted[0][0], RollResult):
            samples, weights = {verdict.hit: verdict for verdict, _ in stage.weighted}, Counter()
            for verdict, weight in stage.weighted:
                weights[samples[verdict.hit]] += weight
            stage = Distribution(weights.items())
        elif self.by_meaning and isinstance(stage.weighted[0][0], RollResult):
            weights = Counter()
            for verdict, weight in stage.weighted:
                impact = verdict.impact and verdict.impact._replace(rating=10)
                weights[verdict._replace(face=0, result="", impact=impact, fine=False, knockout=False)] += weight
            stage = Distribution(weights.items())
        if len(self.taken) < len(self.prefix):
            branch = self.prefix[len(self.taken)]
        else:
            branch = 0
            self.pending += [(*self.taken, other) for other in range(1, len(stage.weighted))]
        self.taken += (branch,)
        outcome, weight = stage.weighted[branch]
        self.chance *= Fraction(weight, stage.total)
        return outcome
