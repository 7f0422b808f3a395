"""Fuel, spreading fire, lamps and barred doors."""

import random

import pytest

from game import Battle, make_bot
from game.battle.effects.structures import damage_structure
from game.content.maps import parse_map
from game.content.schema.scenario import Goal
from game.grid.tiles import Tile
from game.model.components import Charge, Cloud
from game.model.orders import Move, Order, Throw, UseDoor
from game.tactics.actions.demolish import Demolish
from game.tactics.actions.door_bars import BarDoor, ForceDoor, force_roll
from game.tactics.ground import fuel_victims
from game.tactics.line_of_sight import field_of_view, line_to_square, seen_from, sees, side_field_of_view
from tests.arena import BEST, HIT, MISS, RULES, Arena, referee
from tests.invariants import check_invariants

NIGHT = {"weather": "night", "visibility": 8}
_TILES = str.maketrans({"f": "F", "|": "B"} | dict.fromkeys("abcAB", "."))
every_rulebook = pytest.mark.parametrize("rules", RULES)


def arena(grid, rules="column", **details):
    """An arena takes F and B for units, so here f is a drum and | a barred door."""
    rows = grid.translate(_TILES).split()
    return Arena(grid.replace("f", "."), rules, rows=rows, **details)


def squares(state, nature):
    return set(state.terrain.squares(state.clouds.get(nature, 0)))


def fuses(view):
    return {each.square: each.fuse.turn for each in view.markers.values() if isinstance(each.thing, Charge)}


def kindle(game, square):
    with referee(game.battle) as world:
        world.add_marker(square, Cloud("fire", (square,), 1))


def test_a_holed_drum_does_the_harm_that_was_foreseen():
    game = arena("a......fA...B", turn_limit=1)
    (victim,) = fuel_victims(game.view("a"), (7, 0))
    whole = game["A"].health
    with referee(game.battle) as world:
        damage_structure(world, (7, 0), 1)
    assert game["A"].health == whole

    def blast_points(game):
        return sum(hit.taken for hit in game.events("harm") if hit.cause == "blast")

    assert game.every_outcome(Arena.turn, blast_points, True) == {k: v for k, v in victim.damage.items() if v}


@every_rulebook
def test_a_drum_that_another_holes_is_marked_for_all_and_goes_up_a_turn_later(rules, tmp_path):
    game = arena("a......f.f.......A", rules).load(then=HIT).turn(a=Demolish((7, 0)))
    assert [blast.centre for blast in game.events("blast")] == [(7, 0)]
    assert fuses(game.view("a")) == fuses(game.view("A")) == {(9, 0): 2}
    assert [blast.centre for blast in game.reload(tmp_path).turn().events("blast")] == [(9, 0)]


def test_a_drum_holed_out_of_sight_tells_nothing():
    game = arena("a......f.f.#.A").load(then=HIT).turn(a=Demolish((7, 0)))
    assert not game.view("A").markers and game.view("A").terrain[7, 0] is Tile.FUEL


@every_rulebook
def test_fire_spreads_as_it_was_marked_and_burns_out(rules, tmp_path):
    game = arena("a.%&%%%*%.A ..........% ...........", rules)
    kindle(game, (1, 0))
    for marked in ({(2, 0), (3, 0)}, {(4, 0), (5, 0)}, {(6, 0)}, set()):
        before = squares(game.truth, "embers")
        (game.reload(tmp_path) if (4, 0) in marked else game).turn()
        assert before <= squares(game.truth, "fire")
        assert squares(game.view("a"), "embers") == marked
    game.turn().turn()
    assert not game.truth.clouds and game.truth.terrain.rows[0] == ".......*%.."


def test_fire_passes_no_corner_and_hidden_embers_stay_hidden():
    game = arena("a.%%.#A ....%#. .....#.")
    kindle(game, (1, 0))
    game.turn()
    assert not game.view("A").clouds
    assert not squares(game.turn().truth, "embers")


@every_rulebook
def test_whoever_stays_on_embers_burns(rules):
    game = arena("a%.....A", rules)
    kindle(game, (2, 0))
    game.turn(a=Move(((1, 0),)))
    assert not game.events("harm")
    assert [hit.source for hit in game.turn().events("harm")] == ["flames"]


def test_a_fire_holes_the_drum_beside_it():
    game = arena("a......f......A")
    kindle(game, (6, 0))
    assert fuses(game.turn().truth) == {(7, 0): 2}


@every_rulebook
def test_a_lamp_shows_one_way_until_it_is_shot_out(rules, tmp_path):
    game = arena("a..........!A", rules, **NIGHT)
    assert game.view("a").enemies and not game.view("A").enemies
    game.load(then=HIT).turn(a=Demolish((11, 0))).reload(tmp_path)
    assert not game.view("a").enemies and not game.view("a").lit


def test_a_grenade_leaves_a_lamp_burning():
    game = arena("a....!.....A", a=["frag-grenade"], **NIGHT).load(then=BEST).turn(a=Throw("frag-grenade", (4, 0)))
    assert (5, 0) in game.events("blast")[0].squares and game.truth.terrain[5, 0] is Tile.LAMP


def test_lamps_do_nothing_in_fog():
    assert not arena("a..........!A", weather="fog", visibility=8).view("a").enemies


def test_a_hidden_lamp_is_seen_to_go_out_only_by_those_who_see_its_light():
    grid = "a............. ###########.## ###########!A."
    for rows, told in ((grid, True), (grid.replace("a.", "a#"), False)):
        game = arena(rows, **NIGHT).load(then=HIT).turn(A=Demolish((11, 2)))
        assert (game.view("a").terrain[11, 2] is Tile.RUBBLE) == told
        assert side_field_of_view(game.view("a")) == field_of_view(game.truth, game["a"])


@pytest.mark.parametrize("seed", range(5))
def test_every_way_of_asking_agrees_on_what_lamps_show(seed):
    chance = random.Random(seed)
    rows = ["".join(chance.choices(".#!", (30, 3, 1), k=16)) for _ in range(8)]
    game = arena(" ".join(["a" + rows[0][1:], *rows[1:-1], rows[-1][:-1] + "A"]), **NIGHT)
    truth, unit = game.truth, game["a"]
    everywhere = truth.terrain.squares(truth.terrain.everywhere)
    assert field_of_view(truth, unit) == truth.terrain.region(s for s in everywhere if line_to_square(truth, unit, s))
    assert truth.terrain.has(seen_from(truth, unit, game["A"]), unit.square) == sees(truth, unit, game["A"])


@every_rulebook
def test_a_barred_door_holds_until_it_is_forced(rules, tmp_path):
    game = arena("..#.. .a/A. ..#..", rules, door_bars=True).turn(a=BarDoor((2, 1))).reload(tmp_path)
    assert all("is barred" in game.refusal("A", wish) for wish in (Move(((2, 1),)), UseDoor((2, 1))))
    assert game.load(then=MISS).turn(A=ForceDoor((2, 1))).truth.terrain[2, 1] is Tile.BARRED_DOOR


@every_rulebook
def test_a_bar_gives_as_often_as_was_shown(rules):
    game = arena("..#.. .a|A. ..#..", rules, turn_limit=1)
    chance = force_roll(game.view("A"), game["A"]).chance
    spread = game.every_outcome(lambda g: g.turn(A=ForceDoor((2, 1))), lambda g: g.truth.terrain[2, 1], "hit")
    assert spread == {Tile.DOOR: chance, Tile.BARRED_DOOR: 1 - chance}


def test_doors_have_no_bars_unless_the_map_says_so():
    assert "no bars" in arena("..#.. .a/A. ..#..").refusal("a", BarDoor((2, 1)))


@every_rulebook
def test_bots_fight_on_such_ground_and_every_view_stays_true(rules):
    scenario = parse_map(
        """weather = "night"\nvisibility = 10\ndoor_bars = true\ngrid = '''
        11...%%%&F..#+##..22
        11.!.%%%%...B,,+!.22
        11...F%%&.F.####..22
        ....................
        '''"""
    )
    bots = [make_bot("veteran", 1), make_bot("random", 1)]
    with Battle(scenario, rules, 1) as battle:
        with referee(battle) as world:
            world.add_marker((4, 0), Cloud("fire", ((4, 0),), 1))
        while (prompt := battle.prompt) and battle.turn < 4:
            battle.submit(bots[prompt.side].decide(battle.view(prompt.side), prompt))
            check_invariants(battle)
        assert Tile.STRAW not in battle.view(None).terrain.rows[0][5:7]


def bot_orders(game, letter):
    game.until(letter)
    return make_bot("veteran", 1).decide(game.view(letter), game.battle.prompt)


def test_a_bot_holes_the_drum_that_two_enemies_hide_behind():
    game = arena("...........=A a..........f. ...........=B")
    assert [order.action for order in bot_orders(game, "a")] == [Demolish((11, 1), "auto-rifle")]


@every_rulebook
@pytest.mark.parametrize("threat", ["drum", "embers"])
def test_a_bot_leaves_what_is_about_to_burn(rules, threat):
    game = arena("..............#A ..af..........#. ..............#.", rules)
    with referee(game.battle) as world:
        if threat == "drum":
            damage_structure(world, (3, 1), 1)
        else:
            world.add_marker((2, 1), Cloud("embers", ((2, 1),), 1))
    whole, bot = game["a"].health, make_bot("veteran", 1)
    while game.battle.turn == 1:
        prompt = game.battle.prompt
        game.battle.submit(bot.decide(game.view("a"), prompt) if prompt.side == 0 else list(map(Order, prompt.units)))
    assert game["a"].health == whole


def test_a_bot_shoots_out_the_lamp_that_shows_it():
    game = arena("~~~~~~~~~~~~~~~~ a!~~~~~~~~~~~~~A ~~~~~~~~~~~~~~~~", **NIGHT).load(then=MISS)
    for tile in (Tile.LAMP, Tile.WATER):
        # A glimpse tells it where the enemy is.
        with referee(game.battle) as world:
            world.set_tile((14, 1), tile, 0)
    assert [order.action for order in bot_orders(game, "a")] == [Demolish((1, 1), "auto-rifle")]


def test_a_bot_bars_the_room_that_it_holds_and_another_forces_it():
    room = Goal(kind="zone", title="Room", squares=((1, 1), (1, 2), (2, 1), (2, 2)), count=8)
    rows = ["####....", "#,,+....", "#,,o....", "####...."]
    hold = Arena("####.... #,a+.... #,,o...A ####....", rows=rows, door_bars=True, goals=(room,), a=[], A=[], first=1)
    assert [order.action for order in bot_orders(hold, "a")] == [BarDoor((3, 1))]
    hold.turn(a=BarDoor((3, 1)))
    assert [order.action for order in bot_orders(hold, "A")] == [ForceDoor((3, 1))]
