"""The shape of the loop: flat ticks, plain processors, and one register of components."""

import ast
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import esper
import pytest

import game.battle
from game import Battle, load_map, make_bot
from game.battle.ecs.scheduler import PROCESSORS
from game.battle.requests import SIGNALS, WORK, FieldOfFire
from game.model import extras
from game.model.components import Component, Fuse, MarkerData, Thrower
from game.model.orders import Cover, Move, Throw, Watch
from tests.arena import HIT, RULES, Arena, referee


@pytest.mark.parametrize("rules", RULES)
def test_no_tick_is_inside_another_and_no_work_is_left_at_a_prompt(rules, monkeypatch):
    depths, inside, process = set(), [], esper.process

    def counted(*args):
        inside.append(None)
        depths.add(len(inside))
        process(*args)
        inside.pop()

    monkeypatch.setattr(esper, "process", counted)
    battle, bot = Battle(load_map("crossroads"), rules, 3), make_bot("random", 3)
    while (prompt := battle.prompt) and battle.turn < 4:
        battle.submit(bot.decide(battle.view(prompt.side), prompt))
        assert battle._world.entities.present.isdisjoint({*WORK, *SIGNALS})
    assert depths == {1}


def test_no_processor_or_handler_is_a_generator():
    folder = Path(game.battle.__file__).parent
    files = [path for part in ("processors", "actions", "triggers") for path in (folder / part).rglob("*.py")]
    nodes = ((path.name, node) for path in files for node in ast.walk(ast.parse(path.read_bytes())))
    assert files and [name for name, node in nodes if isinstance(node, ast.Yield | ast.YieldFrom)] == []


def test_every_kind_of_work_has_a_processor():
    assert set(WORK) <= {processor.query[0] for processor in PROCESSORS}


def test_every_stored_component_is_registered_under_its_name_on_disk():
    shapes = {*get_args(get_args(Component)[0]), *get_args(get_args(MarkerData)[0]), Fuse, Thrower} - {extras.Extras}
    assert all(extras.REGISTERED[shape].name == shape.__dataclass_fields__["kind"].default for shape in shapes)


def test_a_component_that_says_nothing_of_the_fog_is_private(monkeypatch):
    @dataclass(frozen=True)
    class Grudge:
        against: int

    monkeypatch.setitem(extras.REGISTERED, Grudge, None)
    extras.component("grudge")(Grudge)
    arena = Arena("a.A")
    with referee(arena.battle) as world:
        world.put(1, Grudge(1001))
    assert [arena.view(letter).units[1].get(Grudge) for letter in "aA"] == [Grudge(1001), None]


def watched(arena):
    with referee(arena.battle) as world:
        field = world.entities.get(1, FieldOfFire)
        return field and {x for x, _ in world.terrain.squares(field.squares)}


def test_a_field_of_fire_is_the_ground_in_front_or_the_area_covered():
    assert watched(Arena("..a....A", "percentile").give("a", Watch())) == {2, 3, 4, 5, 6, 7}
    assert watched(Arena("..a....A", "percentile").give("a", Cover((5, 0)))) == {4, 5, 6}
    assert watched(Arena("..a....A", "percentile").give("a", Move(((3, 0),)))) is None


def test_a_mover_that_the_first_watcher_drops_draws_no_second_shot():
    arena = Arena("a....A b....B", A={"stamina": 1}).load(then=HIT)
    arena.turn(a=Watch(least=1), b=Watch(least=1), A=Move(((4, 0), (3, 0))))
    assert [shot.attacker for shot in arena.events("shot") if shot.target == 1001] == [1]
    assert arena["A"].square == (4, 0)


def test_two_fuses_that_end_together_go_off_one_after_the_other():
    gear = ["frag-grenade"]
    arena = Arena("a.......A b.......B", a=gear, b=gear, A={"stamina": 100}).load(then=HIT)
    arena.turn(a=Throw(gear[0], (7, 0), fuse=0), b=Throw(gear[0], (7, 0), fuse=0))
    kinds = [event.kind for audience, event in arena.battle.journal if audience & 1 and event.kind in ("blast", "harm")]
    assert kinds.count("blast") == 2 and kinds[:2] == ["blast", "harm"]
