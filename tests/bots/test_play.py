"""What holds for every bot in whole battles."""

import os
import subprocess
import sys
from dataclasses import replace
from typing import get_args

import pytest

from game.battle import Battle
from game.bots import LEVELS, BotError, finish, make_bot
from game.bots.utility.profile import load_profile
from game.content.errors import ContentError
from game.content.maps import load_map
from game.content.schema.scenario import Exit, ParkedVehicle, Task
from game.grid.tiles import Tile
from game.model import orders
from game.model.components import CarriedWeapon, Dropped, LooseItem, Position
from game.model.extras import Extras
from game.model.mission import Carrying
from game.model.orders import Order
from game.model.snapshots import Marker
from game.tactics.actions import ACTIONS
from game.tactics.legality.orders import check_orders
from tests.arena import RULES, Arena

YARD = """
a..=......A
.b...#...B.
c..+.#=...C
"""
DIGEST = """
from hashlib import sha256
from game import Battle, load_map, make_bot
with Battle(load_map("crossroads"), "column", 3) as battle:
    bots = make_bot("elite", 1), make_bot("recruit", 2)
    while (prompt := battle.prompt) and battle.turn < 4:
        battle.submit(bots[prompt.side].decide(battle.view(prompt.side), prompt))
    print(sha256(repr(battle.answers).encode()).hexdigest())
"""


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_keeps_nothing_between_prompts_and_leaves_its_view_alone(rules, level):
    battle, old_hand = Arena(YARD, rules, first=None).battle, make_bot(level, 5)
    while (prompt := battle.prompt) and battle.turn <= 3:
        view = battle.view(prompt.side)
        decision = finish(old_hand.deliberate(view, prompt))
        assert view == battle.view(prompt.side)
        assert decision == finish(make_bot(level, 5).deliberate(view, prompt))
        assert set(decision.reasons) == {order.unit for order in decision.orders}
        battle.submit(decision.orders)


def test_orders_are_the_same_in_another_process_under_another_hash_seed(capsys):
    exec(DIGEST, {})
    other = subprocess.run(
        [sys.executable, "-c", DIGEST], env={**os.environ, "PYTHONHASHSEED": "77"}, capture_output=True, text=True
    )
    assert other.stdout == capsys.readouterr().out != ""


@pytest.mark.parametrize("level", LEVELS)
def test_fixed_orders_come_back_unchanged_with_the_rest_round_them(level):
    arena = Arena(YARD).until("a")
    view, prompt, bot = arena.view("a"), arena.battle.prompt, make_bot(level, 2)
    fixed = [arena.order("b", arena.path("b", (2, 0)))]
    given = bot.decide(view, prompt, fixed)
    check_orders(view, prompt, given)
    assert given[0] is fixed[0] and len(given) == 3


def test_a_fixed_order_is_the_whole_answer_where_units_take_turns():
    arena = Arena(YARD, "pool").until("a")
    fixed = (Order(arena.ids["a"]),)
    assert make_bot("veteran").decide(arena.view("a"), arena.battle.prompt, fixed) == fixed


def test_it_orders_only_the_units_that_it_is_asked_about():
    arena = Arena(YARD).until("a")
    prompt = replace(arena.battle.prompt, units=(arena.ids["c"],))
    assert [order.unit for order in make_bot("elite").decide(arena.view("a"), prompt)] == [arena.ids["c"]]


def test_a_decision_comes_in_many_slices():
    with Battle(load_map("crossroads"), "column", 1) as battle:
        slices = make_bot("veteran").deliberate(battle.view(battle.prompt.side), battle.prompt)
        assert sum(1 for _ in slices) > 2 * len(battle.prompt.units)


def test_random_gives_every_kind_of_order():

    gear = ["auto-pistol", "auto-rifle", "frag-grenade", "missile-launcher", "missile-1", "shattering-fugue", "medkit"]
    arena = Arena(
        "..+.....\n..aA....\n.......=\nb.......\n........",
        a={"gear": gear, "species": "humma", "talents": ["seize-the-moment"]},
        house=["fire-and-move"],
        door_bars=True,
        vehicles=[
            ParkedVehicle(type="ground-cycle", at=(1, 1)),
            ParkedVehicle(type="ground-cycle", at=(5, 4), side=0, crew=1),
        ],
        tasks=[Task(title="Hack", object="console", at=(2, 2))],
        b={"gear": ["knife"], "skills": {"piloting": 5}},
        exits=[Exit(side=0, squares=[(2, 1)])],
    ).until("a")
    view, unit = arena.view("a"), arena["a"]
    view.terrain = view.terrain.changed({(3, 0): Tile.BARRED_DOOR})
    kit = replace(unit.kit, arms=(CarriedWeapon("auto-pistol", 9, 1), *unit.kit.arms[1:]), holstered=True)
    view.place(replace(unit, kit=kit, health=replace(unit.health, points=9)))
    view.place(Marker(10_500, Position((2, 1)), Dropped(CarriedWeapon("knife"))))
    view.place(Marker(10_501, Position((2, 1)), LooseItem("medkit")))
    view.place(replace(unit, id=9, health=replace(unit.health, points=0, fate="out")))
    laden = view.copy()
    laden.place(replace(view.units[unit.id], extras=Extras((Carrying(9),))))
    missing = {*ACTIONS.values(), *get_args(get_args(orders.Movement)[0])}
    for seed in range(3000):
        for order in make_bot("random", seed).decide(view if seed % 8 else laden, arena.battle.prompt):
            missing -= {type(order.move), type(order.action)}
        if not missing:
            break
    assert not missing


def test_an_unknown_level_is_refused_by_name():
    with pytest.raises(BotError, match='did you mean "veteran"'):
        make_bot("vetran")


def test_a_profile_takes_what_it_does_not_say_from_the_one_that_it_is_like():
    camper, veteran = load_profile("camper", "column"), load_profile("veteran", "column")
    assert camper.skill == veteran.skill
    assert camper.metres.tether > 0 == veteran.metres.tether
    with pytest.raises(ContentError, match="danger"):
        veteran.changed({"place": {"dagner": 1.0}})


def test_a_profiles_own_figure_outranks_its_parents_and_a_rulebooks_outranks_both():
    def calm(name):
        return [load_profile(name, rules).place.calm for rules in ("column", "percentile", "pool")]

    assert calm("veteran") == [0.27, 0.3, 0.45]
    assert calm("recruit") == [0.12] * 3
