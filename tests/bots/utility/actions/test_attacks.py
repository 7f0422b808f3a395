"""Each kind of attack is chosen in a small position where it pays."""

from dataclasses import replace

import pytest

from game.bots import make_bot
from game.content.schema.scenario import Goal, ParkedVehicle
from game.grid.geometry import Direction
from game.grid.tiles import Tile
from game.model import orders
from game.model.components import CarriedWeapon, Dropped, Held, Position
from game.model.orders import Order
from game.model.snapshots import Marker
from game.tactics.actions.demolish import Demolish
from game.tactics.preview.orders import blast_preview
from tests.arena import RULES, Arena, referee
from tests.bots.helpers import altered, every_rulebook, expert, of_kind, order_of, play, room, zone

# Guns


@every_rulebook
def test_it_shoots_an_enemy_in_the_open(rules):
    arena = Arena("a.......A", rules)
    assert of_kind(play(arena, 1), orders.Fire)[0].targets[0] == arena.ids["A"]


def test_it_finishes_the_wounded_before_the_fresh():
    arena = Arena("......A\na......\n......B", a=["gyrojet-rifle"])
    view = altered(arena, "B", health=replace(arena["B"].health, points=15))
    assert order_of(arena, view=view).action.targets[0] == arena.ids["B"]


def test_a_squad_does_not_waste_all_its_shots_on_one_who_is_nearly_down():
    gun = expert("gyrojet-rifle")
    arena = Arena("a.....A\n.......\nb......\n.......\nc.....B", a=gun, b=gun, c=gun)
    view = altered(arena, "B", health=replace(arena["B"].health, points=3))
    volleys = of_kind([order_of(arena, letter, view).action for letter in "abc"], orders.Fire)
    targets = {target for volley in volleys for target in volley.targets}
    assert targets == {arena.ids["A"], arena.ids["B"]}


def test_it_fires_a_burst_at_a_close_group():
    arena = Arena("......A.\na.....B.\n......C.", a=expert("auto-pistol"))
    action = order_of(arena).action
    assert action.burst and len(action.targets) == 3


def test_it_turns_a_laser_up_when_power_is_plentiful():
    assert order_of(Arena("a......A", a=["ke-2000", "backpack"])).action.power > 2


def test_it_aims_a_single_shot_weapon():
    assert order_of(Arena("a" + "." * 20 + "=A", a=["gauss-rifle"], A=["knife"], goals=zone((0, 0)))).action.aimed


def test_the_ambidextrous_fire_two_pistols():
    arena = Arena("a.....A", a=expert("maser-pistol", "maser-pistol", species="vrusk"))
    assert order_of(arena).action.second == "maser-pistol"


@pytest.mark.parametrize(("suit", "weapon"), [("albedo-suit", "maser-pistol"), ("maser-mesh", "ke-1500")])
def test_it_chooses_the_weapon_that_the_armour_does_not_stop(suit, weapon):
    arena = Arena("a.....A", a=["ke-1500", "maser-pistol"], A=["auto-rifle", suit])
    assert order_of(arena).action.weapon == weapon


def test_it_braces_a_heavy_weapon_where_that_helps():
    feats = {rules: of_kind(play(Arena("a......A", rules, a=["machine-gun"]), 1), orders.Feat) for rules in RULES}
    assert feats == {"column": [], "percentile": [], "pool": [orders.Feat("brace")]}


@every_rulebook
def test_it_reloads_an_empty_gun(rules):
    arena = Arena("a#A", rules)
    view = altered(arena, "a", kit=replace(arena["a"].kit, arms=(CarriedWeapon("auto-rifle", 0, 2),)))
    assert order_of(arena, view=view).action == orders.Reload("auto-rifle")


@every_rulebook
def test_with_nobody_in_sight_it_watches_the_way_the_enemy_will_come(rules):
    order = order_of(Arena("A#a", rules, goals=zone((2, 0))))
    assert isinstance(order.action, orders.Watch) and order.facing == Direction.WEST


def test_it_covers_the_ground_that_a_declared_move_will_cross():
    arena = Arena("a.......~.....=A\n" + "........~.......\n" * 6 + "........~.....=.", goals=zone((0, 0)))
    arena.give("A", arena.path("A", (15, 7), "run"))
    action = order_of(arena).action
    assert isinstance(action, orders.Cover) and action.centre[0] == 15


# Explosives


@every_rulebook
@pytest.mark.parametrize(
    "grenade", ["frag-grenade", "doze-grenade", "tangler-grenade", "incendiary-grenade", "poison-grenade"]
)
def test_it_throws_a_grenade_at_enemies_bunched_behind_cover(rules, grenade):
    arena = Arena("......~=A\na.....~=B\n......~=C", rules, a=expert(grenade))
    assert of_kind(play(arena, 1), orders.Throw)[0].item == grenade


def test_it_keeps_a_grenade_that_would_catch_its_friends():
    grid = "......#b.\na.......A\n......#c."
    arena = Arena(grid, a=expert("frag-grenade", "auto-pistol"))
    prompt, view = arena.until("a").battle.prompt, arena.view("a")
    fixed = [Order(arena.ids["b"]), Order(arena.ids["c"])]
    assert len(blast_preview(view, arena["a"], orders.Throw("frag-grenade", (8, 1))).caught) == 3
    assert isinstance(make_bot("veteran", 1).decide(view, prompt, fixed)[-1].action, orders.Fire)


def test_it_flushes_out_a_lost_enemy_with_a_timed_grenade():
    arena = Arena("a.......A\n#######.#\n#######..\n#########", a=expert("frag-grenade"), goals=zone((0, 0)))
    arena.turn(A=arena.path("A", (7, 2)))
    assert arena.ids["A"] in arena.view("a").ghosts
    assert order_of(arena).action.fuse is not None


def test_it_throws_smoke_to_cross_covered_ground():
    grid = "a=" + "." * 6 + "~" * 12 + "A\n" + "." * 8 + "~" * 12 + "B"
    gun = expert("auto-rifle")
    arena = Arena(grid, a=expert("smoke-grenade"), A=gun, B=gun, goals=zone((5, 1)))
    assert order_of(arena).action.item == "smoke-grenade"


@every_rulebook
def test_it_launches_a_missile_at_a_vehicle(rules):
    transport = ParkedVehicle(type="transport", at=(14, 0), side=1, crew=1)
    arena = Arena(
        "a" + "." * 16 + "\n" + "." * 16 + "A", rules, vehicles=[transport], a=expert("missile-launcher", "missile-1")
    )
    assert of_kind(play(arena, 1), orders.Launch)[0].target == arena.vehicle.id


def test_at_its_post_it_mines_the_approach():
    arena = Arena("a..#A", a=["auto-rifle", "mine"], goals=zone((0, 0)))
    assert order_of(arena).action == orders.Plant("mine", (1, 0))


@every_rulebook
@pytest.mark.parametrize(("tool", "kind"), [("auto-rifle", Demolish), ("plastid", orders.Plant)])
def test_it_forces_a_locked_door_that_bars_the_way(rules, tool, kind):
    arena = Arena(room(".....a.L..#A"), rules, a=[tool], goals=zone((10, 1)))
    assert of_kind(play(arena, 9), kind)[0].square == (8, 1)
    assert arena["a"].square == (10, 1) and arena["a"].health.points == arena["a"].health.full


@every_rulebook
def test_a_drum_that_the_goal_names_is_shot_from_outside_its_blast(rules):
    goals = [Goal(kind="destroy", title="Blow it up", side=0, squares=[(11, 1)])]
    arena = Arena(room("........ab=.......#A"), rules, goals=goals)
    with referee(arena.battle) as world:
        world.set_tile((11, 1), Tile.FUEL, 0)
    play(arena, 4)
    assert arena.battle.outcome.winner == 0
    assert all(arena[letter].health.points == arena[letter].health.full for letter in "ab")


# Hand to hand


@every_rulebook
def test_a_swordsman_closes_and_strikes(rules):
    arena = Arena("a...A", rules, a=expert("boarding-axe"), A=["auto-rifle", "knife"])
    assert of_kind(play(arena, 1), orders.Strike)[0].weapon == "boarding-axe"


def test_a_humma_springs_over_water_onto_its_enemy():
    assert order_of(Arena("a~~~~.A", a=expert("spear", species="humma"))).move == orders.Spring((5, 0))


def test_an_unarmed_unit_with_a_friend_at_hand_wrestles():
    assert order_of(Arena("baA", a=expert(), A=["auto-rifle", "knife"])).action.style == "wrestle"


def test_an_unarmed_unit_on_its_own_disarms():
    assert order_of(Arena("aA", a=expert())).action.style == "disarm"


def test_a_held_unit_breaks_free():
    arena = Arena("aA")
    assert order_of(arena, view=altered(arena, "a", held=Held(arena.ids["A"]))).action == orders.Feat("break-free")


def test_an_unarmed_unit_picks_up_a_gun():
    arena = Arena("a...#A", a=[])
    view = arena.until("a").view("a")
    view.place(Marker(10_000, Position((3, 0)), Dropped(CarriedWeapon("auto-rifle", 20, 1))))
    assert order_of(arena, view=view).action == orders.PickUp(10_000)


def test_a_yazirian_works_up_a_rage_on_the_way_to_a_fight():
    arena = Arena("a" + "." * 17 + "A", a=expert("medium-sword", species="yazirian"), A=["knife"])
    assert orders.Feat("rage") in play(arena, 2)
