"""No report or order tells a side of an id that it does not know, or of a square that it does not see."""

from dataclasses import dataclass, fields, is_dataclass, replace
from itertools import combinations, count
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

import pytest

from game import Battle, load_map, make_bot
from game.battle.fog.projection import visible_order, witnessed
from game.grid.geometry import Square
from game.model import events
from game.model.action import Action
from game.model.events import Event, audience_of
from game.model.orders import Movement, Order, Throw
from game.tactics.actions import ACTIONS
from game.tactics.line_of_sight import side_field_of_view
from tests.arena import BEST, RULES, Arena

# This list is kept apart from the definitions. Any other integer counts as an id, and any pair of them as a square.
NUMBERS = {"power", "least", "fuse", "count", "expected", "metres", "speed", "damage", "dealt", "taken", "side"}
NUMBERS |= {"task", "done", "total", "points"}
STANDS_THERE = {
    (events.Shot, "origin"): "attacker",
    (events.Shot, "square"): "target",
    (events.Suppressed, "origin"): "attacker",
    (events.Suppressed, "square"): "target",
    (events.Threw, "origin"): "attacker",
    (events.Struck, "square"): "target",
    (events.Rammed, "square"): "target",
    (events.Crashed, "square"): "vehicle",
    (events.Fell, "square"): "unit",
}
"""Squares that are no secret from whoever knows the figure in that other field."""


@dataclass
class Witness:
    in_sight: set

    def knows(self, mark):
        return mark in self.in_sight

    sees = knows


def sample(shape, numbers=None):
    """One whose every id and square is different, and over 7000."""
    numbers = numbers or count(7001)

    def value(kind):
        while get_origin(kind) in (Annotated, Union, UnionType):
            kind = next(each for each in get_args(kind) if each is not NoneType)
        if kind is int or kind == Square:
            return next(numbers) if kind is int else (next(numbers), 0)
        if get_origin(kind) is tuple:
            return value(get_args(kind)[0]), value(get_args(kind)[0])
        return get_args(kind)[0] if get_origin(kind) is Literal else None

    return shape(**{field.name: 1 if field.name in NUMBERS else value(field.type) for field in fields(shape)})


def marks(value):
    """All the ids and squares of a sample, however deep."""
    if is_dataclass(value):
        return marks(tuple(getattr(value, field.name) for field in fields(value)))
    if isinstance(value, tuple):
        return {value} if value[1:] == (0,) and type(value[0]) is int else set().union(*map(marks, value))
    return {value} if type(value) is int and value > 7000 else set()


def witnesses(whole):
    every = list(marks(whole))
    return (Witness(set(some)) for size in range(len(every) + 1) for some in combinations(every, size))


@pytest.mark.parametrize("shape", [*ACTIONS.values(), *get_args(get_args(Movement)[0])])
def test_an_order_shows_no_hidden_square_or_id(shape):
    order = Order(1, **{"action" if issubclass(shape, Action) else "move": sample(shape)})
    for witness in witnesses(order):
        seen = visible_order(order, witness)
        assert marks(seen) <= witness.in_sight
        assert (seen.order == order) == (witness.in_sight == marks(order)) == (not seen.partial)


@pytest.mark.parametrize("shape", get_args(get_args(Event)[0]))
def test_an_event_shows_no_hidden_square_or_id(shape):
    event = sample(shape)
    if not hasattr(shape, "SHOWN"):
        assert witnessed(event, Witness(marks(event))) is None
        return
    assert set(" ".join(shape.SHOWN.values()).split()) <= {field.name for field in fields(shape)}
    assert marks(witnessed(event, Witness(marks(event)))) == marks(event)
    optional = [field.name for field in fields(shape) if NoneType in get_args(field.type)]
    for whole in (event, *(replace(event, **{name: None}) for name in optional)):
        for witness in witnesses(whole):
            places = ((name, who) for (kind, name), who in STANDS_THERE.items() if kind is shape)
            implied = {getattr(whole, name) for name, who in places if witness.knows(getattr(whole, who))}
            assert marks(witnessed(whole, witness)) <= witness.in_sight | implied


def test_a_field_that_its_definition_does_not_show_is_hidden():
    @dataclass(frozen=True)
    class Flared:
        unit: int
        square: Square | None
        SHOWN = {"unit": "unit"}  # noqa: RUF012

    @dataclass(frozen=True)
    class Flare(Action):
        square: Square

    everything = Witness({1, (2, 2)})
    assert witnessed(Flared(1, (2, 2)), everything) == Flared(1, None)
    assert visible_order(Order(1, action=Flare((2, 2))), everything) == events.Declared(Order(1), partial=True)


@pytest.mark.parametrize("rules", RULES)
def test_twin_battles_that_differ_in_an_unseen_throw_tell_the_enemy_the_same(rules):
    def told(square):
        grid = "a.....A##### ######.##### ######.##### ######.##### ######.##### ######.##### ######.#####"
        arena = Arena(grid, rules, first=0, A=["frag-grenade"]).load(then=BEST)
        arena.turn(A=Throw("frag-grenade", square, fuse=2))
        assert [throw.square for throw in arena.events("throw")] == [square]
        assert [throw.square for throw in arena.events("throw", side=0)] == [None]
        return [event for audience, event in arena.battle.journal if audience & audience_of(0)]

    assert told((6, 5)) == told((6, 6))


def test_in_whole_battles_no_side_learns_of_an_order_at_a_square_that_it_cannot_see():
    hidden = 0
    for seed in range(2):
        with Battle(load_map("crossroads"), "column", seed) as battle:
            while (prompt := battle.prompt) and battle.turn < 7:
                view, truth = battle.view(prompt.side), battle.view(None)
                unseen = set(view.terrain.squares(view.terrain.everywhere & ~side_field_of_view(view)))
                for enemy in view.enemies:
                    if known := view.declared.get(enemy.id):
                        assert unseen.isdisjoint(values_of(known.order.action))
                        hidden += not unseen.isdisjoint(values_of(truth.declared[enemy.id].order.action))
                battle.submit(make_bot("random", seed).decide(view, prompt))
    assert hidden


def values_of(action):
    return [getattr(action, field.name) for field in fields(action)] if action else []
