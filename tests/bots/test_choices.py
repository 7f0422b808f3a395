"""Each kind of order is chosen in a small position where it pays."""

from dataclasses import replace

import pytest

from game.bots import finish, make_bot
from game.content.scenario import Goal, Parked, Task
from game.grid.geometry import Direction, metres_between
from game.model import orders
from game.model.orders import Move, Order
from game.model.parts import Arm, Charge, Cloud, Dropped, Held, Position, States
from game.model.pieces import Marker
from game.tactics.legality import check_orders
from game.tactics.previews import blast_preview, drive_preview
from game.tactics.sighting import sees
from tests.arena import RULES, TRAINED, Arena

EXPERT = dict.fromkeys(TRAINED, 4)
every_rulebook = pytest.mark.parametrize("rules", RULES)


def expert(*gear, **sheet):
    return {"gear": gear, "skills": EXPERT, **sheet}


def zone(*squares):
    return [Goal(kind="zone", title="Hold", side=0, squares=squares, count=8)]


def order_of(arena, letter="a", view=None, level="veteran"):
    """The bot's order for one unit, from its side's view or an altered copy."""
    prompt = arena.until(letter).battle.prompt
    view = view or arena.view(letter)
    decision = finish(make_bot(level, 1).deliberate(view, prompt))
    check_orders(view, prompt, decision.orders)
    assert all(decision.reasons[order.unit].endswith(".") for order in decision.orders)
    return next(order for order in decision.orders if order.unit == arena.ids[letter])


def altered(arena, letter, viewer="a", **parts):
    view = arena.until(viewer).view(viewer)
    view.place(replace(view.units[arena.ids[letter]], **parts))
    return view


def play(arena, turns, level="veteran"):
    """The bot plays side 0 against enemies who do nothing. Gives every move and action that it ordered."""
    battle, bot, given = arena.battle, make_bot(level, 1), []
    while (prompt := battle.prompt) and battle.turn <= turns:
        answer = [Order(id) for id in prompt.units] if prompt.side else bot.decide(battle.view(0), prompt)
        given += [part for order in answer for part in (order.move, order.action) if part]
        battle.submit(answer)
    return given


def of_kind(given, kind):
    return [part for part in given if isinstance(part, kind)]


def end_of(arena, order):
    return order.move.path[-1] if order.move and order.move.path else arena.truth.units[order.unit].square


def room(*rows):
    wall = "#" * (len(rows[0]) + 2)
    return "\n".join([wall, *(f"#{row}#" for row in rows), wall])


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
    targets = {order_of(arena, letter, view).action.targets[0] for letter in "abc"}
    assert targets == {arena.ids["A"], arena.ids["B"]}


def test_it_fires_a_burst_at_a_close_group():
    arena = Arena("......A.\n........\na.....B.\n........\n......C.", a=expert("auto-pistol"))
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
    view = altered(arena, "a", kit=replace(arena["a"].kit, arms=(Arm("auto-rifle", 0, 2),)))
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


# Ground


@every_rulebook
def test_it_takes_cover_from_which_it_can_still_shoot(rules):
    gun, grid = expert("auto-rifle"), "a..........~....\n...........~...B\n..=........~...A"
    arena = Arena(grid, rules, first=int(rules == "column"), A=gun, B=gun, goals=zone((0, 0), (1, 2)))
    assert of_kind(play(arena, 1), orders.Fire)
    assert arena["a"].square == (1, 2)


def test_the_wounded_pull_back_where_the_fresh_stand_and_fight():
    gun, grid = expert("auto-rifle"), "...#......\n...#......\n...#......\n....a....A"
    arena = Arena(grid, first=1, A=gun, a=gun)
    assert isinstance(order_of(arena).action, orders.Fire)
    hurt = order_of(arena, view=altered(arena, "a", health=replace(arena["a"].health, points=12)))
    assert not sees(arena.truth, arena["A"], replace(arena["a"], position=Position(end_of(arena, hurt))))


def test_it_works_round_an_enemys_cover():
    arena = Arena(
        ".......\n.......\n....=..\na...=A.\n....=..\n.......\n.......",
        A=["knife"],
        a=expert("gyrojet-rifle", species="vrusk"),
    )
    play(arena, 2)
    shots = [event for _, event in arena.battle.journal if event.kind == "shot"]
    assert shots and shots[-1].origin[0] >= 5


def test_pinned_in_the_open_it_lies_down():
    arena = Arena("a" + "." * 15 + "A", goals=zone((0, 0)), first=1, A=expert("auto-rifle"))
    assert order_of(arena).move == Move(prone=True)


def test_it_dodges_over_a_short_way_under_fire():
    grid = "a....." + "~" * 12 + "A"
    arena = Arena(grid, a=["knife"], first=1, A=expert("auto-rifle"), goals=zone((3, 0)))
    assert order_of(arena).move.gait == "dodge"


def test_it_steps_out_of_a_declared_throw():
    arena = Arena("\n".join(["." * 9] * 4 + ["a.......A"] + ["." * 9] * 4), A=["frag-grenade"], goals=zone((0, 4)))
    arena.give("A", orders.Throw("frag-grenade", (0, 4)))
    assert metres_between(end_of(arena, order_of(arena)), (0, 4)) > 3


@every_rulebook
@pytest.mark.parametrize("thing", [Charge("frag-grenade", 1, 1), Cloud("fire", ((0, 0), (1, 0)), 9)])
def test_it_leaves_a_live_charge_or_a_fire(rules, thing):
    arena = Arena("a.....#A", rules, goals=zone((0, 0)))
    view = arena.until("a").view("a")
    view.place(Marker(10_000, Position((0, 0)), thing))
    assert end_of(arena, order_of(arena, view=view))[0] > 1


@every_rulebook
def test_it_gets_out_of_vacuum_and_shuts_the_door_on_it(rules):
    arena = Arena("HHHHHHHHHHH\n_,a,/,,,#AH\nHHHHHHHHHHH", rules, ship=True, goals=zone((6, 1)))
    assert orders.UseDoor((4, 1)) in play(arena, 2)
    assert not arena.truth.terrain.has(arena.truth.vacuum, arena["a"].square)


@every_rulebook
def test_it_finds_an_enemy_who_hides(rules):
    arena = Arena(
        room("a...#....#...", "....#.##.#.#.", "....#.#..#.#.", "......#....#A"), rules, a=expert("auto-rifle")
    )
    assert of_kind(play(arena, 6), orders.Fire)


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
    transport = Parked(type="transport", at=(14, 0), side=1, crew=1)
    arena = Arena(
        "a" + "." * 16 + "\n" + "." * 16 + "A", rules, vehicles=[transport], a=expert("missile-launcher", "missile-1")
    )
    assert of_kind(play(arena, 1), orders.Launch)[0].target == arena.vehicle.id


def test_at_its_post_it_mines_the_approach():
    arena = Arena("a..#A", a=["auto-rifle", "mine"], goals=zone((0, 0)))
    assert order_of(arena).action == orders.Plant("mine", (1, 0))


@every_rulebook
@pytest.mark.parametrize(("tool", "kind"), [("auto-rifle", orders.Demolish), ("plastid", orders.Plant)])
def test_it_forces_a_locked_door_that_bars_the_way(rules, tool, kind):
    arena = Arena(room(".....a.L..#A"), rules, a=[tool], goals=zone((10, 1)))
    assert of_kind(play(arena, 9), kind)[0].square == (8, 1)
    assert arena["a"].square == (10, 1) and arena["a"].health.points == arena["a"].health.full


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
    view.place(Marker(10_000, Position((3, 0)), Dropped(Arm("auto-rifle", 20, 1))))
    assert order_of(arena, view=view).action == orders.PickUp(10_000)


def test_a_yazirian_works_up_a_rage_on_the_way_to_a_fight():
    arena = Arena("a" + "." * 17 + "A", a=expert("medium-sword", species="yazirian"), A=["knife"])
    assert orders.Feat("rage") in play(arena, 2)


# Care and music


def test_a_medic_brings_round_a_fallen_friend():
    arena = Arena("a..b#A", a=["auto-rifle", "medkit"])
    view = altered(arena, "b", health=replace(arena["b"].health, points=0, fate="unconscious"))
    prompt = replace(arena.battle.prompt, units=(arena.ids["a"],))
    assert make_bot("veteran", 1).decide(view, prompt)[0].action == orders.Aid(arena.ids["b"])


@every_rulebook
def test_a_musician_plays_a_fugue_to_its_end(rules):
    arena = Arena("a~~~~~~A", rules, a=expert("shattering-fugue"), A=["knife"])
    assert len(of_kind(play(arena, 2), orders.Perform)) == 2


def test_a_musician_mends_the_wounded():
    arena = Arena("ab#A", a=expert("mending-air"))
    view = altered(arena, "b", health=replace(arena["b"].health, points=10))
    assert order_of(arena, view=view).action == orders.Perform("mending-air", arena.ids["b"])


def test_it_shouts_to_warn_a_surprised_friend():
    arena = Arena("ab#A")
    assert order_of(arena, view=altered(arena, "b", states=States((("surprised", 1),)))).action == orders.Feat("shout")


# Vehicles

ROAD = "." * 44


@every_rulebook
def test_it_boards_drives_to_the_zone_and_gets_out(rules):
    grid = "\n".join(["a" + ROAD + "#A", "." + ROAD + "##", "." + ROAD + "##", "." + ROAD + "##"])
    goals = zone(*((x, y) for x in range(41, 45) for y in range(4)))
    arena = Arena(
        grid,
        rules,
        vehicles=[Parked(type="ground-car", at=(1, 1))],
        goals=goals,
        a=expert("auto-pistol", species="dralasite"),
    )
    kinds = [part.kind for part in play(arena, 9)]
    assert kinds.index("board") < kinds.index("drive") < kinds.index("leave")
    assert arena.truth.scores[0] and arena.vehicle.hull.points == arena.truth.catalogue.vehicles["ground-car"].hull


@every_rulebook
def test_it_rams_an_enemy_on_the_road(rules):
    car = Parked(type="ground-car", at=(0, 1), side=0, crew=1, speed=10)
    arena = Arena(
        "\n".join(["a" + ROAD, "." * 8 + "A" + ROAD[8:], "." + ROAD]), rules, vehicles=[car], a=expert("knife")
    )
    preview = drive_preview(arena.until("a").view("a"), arena["a"], order_of(arena).move)
    assert preview.rams and not preview.collision


@every_rulebook
def test_a_gunner_stays_aboard_and_fires_the_mounted_gun(rules):
    truck = Parked(type="gun-truck", at=(1, 1), side=0, crew=2)
    arena = Arena("ab.........~.\n...........~.\n...........~A", rules, vehicles=[truck], a=["knife"], b=["knife"])
    assert of_kind(play(arena, 1), orders.Fire)[0].weapon == "pintle-gun"


# Goals


@every_rulebook
@pytest.mark.parametrize(
    "details",
    [
        {"goals": zone((12, 0))},
        {"goals": [Goal(kind="break-out", title="Hold", side=0, squares=[(12, 0)])]},
        {"goals": [Goal(kind="escort", title="Hold", side=0, squares=[(12, 0)])]},
        {
            "goals": [Goal(kind="tasks", title="Hold", side=0)],
            "tasks": [Task(title="Hack", object="console", at=(12, 0), side=0)],
        },
    ],
    ids=lambda details: details["goals"][0].kind,
)
def test_it_wins_by_the_maps_goal(rules, details):
    arena = Arena("a............HA", rules, a=expert("auto-rifle"), **details)
    play(arena, 12)
    assert (arena.battle.outcome.winner, arena.battle.outcome.reason) == (0, "Hold")


def test_it_stands_guard_over_the_enemys_exit():
    arena = Arena("a" + "." * 24 + "+A", goals=[Goal(kind="break-out", title="Out", side=1, squares=[(22, 0)])])
    play(arena, 3)
    assert metres_between(arena["a"].square, (22, 0)) <= 12


def test_it_goes_for_the_enemys_vip():
    goals = [Goal(kind="escort", title="Out", side=1, squares=[(0, 0)])]
    arena = Arena(
        "......A\na......\n......B", a=["gyrojet-rifle"], B={"gear": ["auto-rifle"], "vip": True}, goals=goals
    )
    assert order_of(arena).action.targets[0] == arena.ids["B"]


def test_a_side_that_need_only_survive_does_not_go_looking_for_the_enemy():
    arena = Arena(
        "a" + "." * 24 + "#\n" + "#" * 23 + "..#\n" + "#" * 23 + "#.A",
        goals=[Goal(kind="survive", title="Live", side=0, count=5)],
    )
    play(arena, 5)
    assert arena.battle.outcome.winner == 0 and arena["a"].square[0] <= 6
