from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.content.schema.scenario import ParkedVehicle
from game.grid.geometry import Direction
from game.model.orders import Board, Drive, Fire, Leave, Strike, Throw
from game.tactics.movement.driving import check_drive, coasting
from game.tactics.movement.routes import RoutePlanner
from game.tactics.preview.orders import drive_preview, fire_preview
from game.words.modifiers import modifier_text
from tests.arena import BEST, HIT, MISS, RULES, Arena, face

every_rulebook = pytest.mark.parametrize("rules", RULES)
TOUGH = {"stamina": 100, "strength": 100}


def parked(type="ground-cycle", at=(0, 0), side=0, crew=1, **details):
    return ParkedVehicle(type=type, at=at, side=side, crew=crew, **details)


def east(squares, y=0):
    return Drive(tuple((x, y) for x in range(1, squares + 1)))


def test_speed_stays_within_reach_of_last_turns_and_faster_means_wider_turns():
    arena = Arena(" ".join(["." * 30] * 5 + ["aA" + "." * 28]), vehicles=[parked("ground-car", speed=30)])
    assert "must travel 6 to 50 m" in arena.refusal("a", east(2))
    assert "must travel 6 to 50 m" in arena.refusal("a", east(26))
    zigzag = ((1, 1), (2, 1), (3, 1), (4, 1), (5, 1), (6, 1), (7, 1))
    assert arena.refusal("a", Drive(zigzag)) is None
    assert "45° in every 2 squares" in arena.refusal("a", Drive((*zigzag, (8, 1))))
    assert "45°" in arena.refusal("a", Drive(((0, 1), (0, 2), (0, 3))))


@every_rulebook
def test_a_vehicle_with_no_driver_runs_straight_on_braking(rules):
    arena = Arena("." * 30 + " aA" + "." * 28, rules, vehicles=[parked("hover-cycle", side=None, crew=0, speed=40)])
    assert [(arena.turn().vehicle.motion.speed, arena.vehicle.square[0]) for _ in range(3)] == [
        (24, 12),
        (8, 16),
        (0, 16),
    ]


def test_a_standing_vehicle_turns_on_the_spot():
    arena = Arena("...aA", vehicles=[parked()]).turn(a=(Drive(), Direction.NORTH))
    assert arena.vehicle.position.facing == Direction.NORTH


@every_rulebook
def test_a_rammed_unit_takes_the_damage_and_is_then_thrown_aside_prone(rules):
    arena = Arena("...A...a ........", rules, vehicles=[parked()], A=TOUGH).load(HIT, MISS).turn(a=east(5))
    kinds = [event.kind for _, event in arena.battle.journal[arena.since :] if getattr(event, "id", 1001) == 1001]
    assert kinds.index("ram") < kinds.index("harm") < len(kinds) - kinds[::-1].index("changed")
    assert (arena["A"].square, arena["A"].position.prone, arena.vehicle.square) == ((3, 1), True, (5, 0))


@every_rulebook
def test_the_missed_and_friends_step_aside_unhurt(rules):
    arena = Arena("..a.A...b .........", rules, vehicles=[parked()]).load(HIT, HIT).turn(b=east(6))
    assert [(arena[letter].square, arena[letter].position.prone) for letter in "aA"] == [
        ((2, 1), False),
        ((4, 1), False),
    ]
    assert (len(arena.events("ram")), arena.events("harm")) == (1, [])


def test_with_nowhere_for_the_victim_to_go_the_vehicle_stops_short():
    arena = Arena("...A#a", vehicles=[parked()]).load(MISS).turn(a=east(3))
    assert (arena.vehicle.square, arena.vehicle.motion.speed) == ((2, 0), 0)


@every_rulebook
def test_a_crash_deals_and_takes_a_die_for_every_five_metres(rules):
    arena = Arena("....#......aA", rules, vehicles=[parked()])
    collision = drive_preview(arena.view("a"), arena["a"], east(10)).collision
    assert (collision.square, collision.dice, collision.occupant_dice, collision.breaks) == ((4, 0), 4, 1, 0)
    arena.load(number=lambda faces: faces[0] if faces[0] in (1, 4) else None).turn(a=east(10))
    assert (arena.vehicle.square, arena.vehicle.motion.speed, arena.truth.damage) == ((3, 0), 0, {(4, 0): 4})
    assert {harm.target: harm.taken for harm in arena.events("harm")} == {1: 1, 5000: 4}


def test_a_vehicle_that_breaks_through_drives_on_at_half_speed():
    arena = Arena("..+" + "." * 15 + " ..+" + "." * 13 + "aA", vehicles=[parked("ground-car", speed=20)])
    arena.load(number=lambda faces: 30 if faces[0] == 4 else None).turn(a=east(10))
    assert (arena.truth.terrain[2, 0], arena.vehicle.motion.speed, arena.vehicle.square) == (":", 10, (5, 0))


def test_head_on_the_closing_speeds_add_and_both_vehicles_suffer():
    other = parked(at=(4, 0), side=1, heading=Direction.WEST, speed=10)
    arena = Arena(".......aA", "percentile", vehicles=[parked(), other]).give("a", east(5))
    (crash,) = arena.events("crash")
    assert (crash.speed, crash.other) == (20, 5001)
    assert {harm.target for harm in arena.events("harm") if harm.taken == crash.damage} >= {5000, 5001}


def test_only_hover_vehicles_cross_deep_water():
    def crosses(type):
        return Arena("..~~..aA", vehicles=[parked(type)]).turn(a=east(5)).vehicle.square == (5, 0)

    assert (crosses("hover-cycle"), crosses("ground-cycle")) == (True, False)


@every_rulebook
def test_units_board_and_leave_only_at_slow_speed(rules):
    arena = Arena("." * 20 + " a" + "." * 17 + "bA", rules, vehicles=[parked()])
    assert arena.turn(a=Board(5000))["a"].aboard.seat == 1
    assert arena.turn(b=east(2))["a"].square == (2, 0)
    assert arena.turn(a=Leave((2, 1)))["a"].on_foot
    fast = Arena("." * 40 + " aA" + "." * 38, rules, vehicles=[parked(speed=60)])
    assert "too fast" in fast.refusal("a", Leave((0, 1)))


@every_rulebook
def test_a_driver_fires_only_a_one_handed_weapon_and_only_on_a_straight_run(rules):
    arena = Arena("........A a........", rules, vehicles=[parked()], a=["auto-rifle", "auto-pistol"])
    assert "one-handed" in arena.refusal("a", (east(2), Fire((1001,), "auto-rifle")))
    assert "straight" in arena.refusal("a", (Drive(((1, 1),)), Fire((1001,), "auto-pistol")))
    assert arena.turn(a=(east(2), Fire((1001,), "auto-pistol"))).events("shot")


def test_passengers_act_freely_but_lose_their_action_after_rubble():
    def shots(ground):
        arena = Arena(f".{ground}......A ab.......", vehicles=[parked(crew=2)], a={"skills": {"piloting": 2}})
        return len(arena.turn(a=east(2), b=Fire((1001,))).events("shot"))

    assert (shots("."), shots(":")) == (1, 0)


def car_in_sights(rules, gear, type="ground-car"):
    return Arena("a.......A .........", rules, vehicles=[parked(type, (5, 0), 1, heading=4)], a=gear, turn_limit=1)


@every_rulebook
def test_a_shot_that_misses_crew_only_by_their_cover_hits_the_vehicle(rules):
    arena = car_in_sights(rules, ["auto-rifle"]).load(face(12 if rules == "pool" else 50)).turn(a=Fire((1001,)))
    assert [deed.subject for deed in arena.events("check")] == [5000]


@every_rulebook
def test_sidearms_only_damage_components_on_a_fine_hit_and_heavy_weapons_twice_as_often_and_the_hull(rules):
    for gear, factor in ((["auto-rifle"], 1), (["machine-gun"], 2)):
        arena = car_in_sights(rules, gear).until("a")
        (attack,) = fire_preview(arena.view("a"), arena["a"], Fire((5000,)))
        fine = attack.trial.faces.stage.chance(lambda verdict: verdict.fine)
        spread = arena.every_outcome(lambda a: a.give("a", Fire((5000,))), lambda a: bool(a.vehicle.hull.broken))
        assert spread[True] == attack.component_chance == factor * fine
        assert (arena.load(HIT).give("a", Fire((5000,))).vehicle.hull.points < 90) == (factor == 2)


def test_a_screen_costs_two_shifts_and_a_heavy_weapon_one():
    def penalty(weapon):
        arena = car_in_sights("column", [weapon], "explorer")
        return fire_preview(arena.view("a"), arena["a"], Fire((5000,)))[0].trial.modifiers[-1].value

    assert (penalty("auto-rifle"), penalty("machine-gun")) == (-2, -1)


@every_rulebook
def test_a_wreck_throws_its_crew_clear_and_is_hard_cover(rules):
    arena = Arena(
        "a......A", rules, vehicles=[parked("hover-cycle", (5, 0), 1)], a=["auto-rifle", "frag-grenade"], A=TOUGH
    )
    arena.load(BEST, then=HIT).turn(a=Throw("frag-grenade", (5, 0)))
    assert (arena.vehicle.wrecked, arena["A"].on_foot, arena["A"].position.prone) == (True, True, True)
    behind = Arena(
        "a......A", rules, vehicles=[parked("hover-cycle", (6, 0), None, 0)], a=["auto-rifle", "frag-grenade"]
    )
    behind.load(BEST).turn(a=Throw("frag-grenade", (5, 0)))
    (attack,) = fire_preview(behind.view("a"), behind["a"], Fire((1001,)))
    assert "Hard cover: a wreck" in [modifier_text(modifier) for modifier in attack.trial.modifiers]


@every_rulebook
def test_an_anti_vehicle_gun_has_half_the_chance_at_a_person_and_kills_unless_luck_holds(rules):
    def arena():
        return Arena(".........A abc......B", rules, vehicles=[parked("explorer", crew=3)], first=None)

    start = arena()
    gunner = next(letter for letter in "abc" if start[letter].aboard.seat == 2)
    (attack,) = fire_preview(start.view("a"), start[gunner], Fire((1001,), "vehicle-cannon"))
    assert (
        attack.chance
        == {"column": Fraction(58, 200), "percentile": Fraction(55, 200), "pool": Fraction(80, 216)}[rules]
    )
    fates = [
        arena().load(HIT, luck).turn(**{gunner: Fire((1001,), "vehicle-cannon")})["A"].health.fate
        for luck in (MISS, HIT)
    ]
    assert fates == ["dead", "out" if rules == "column" else "unconscious"]


@every_rulebook
def test_melee_harms_a_standing_vehicle_only_with_a_weapon_and_two_checks(rules):
    def broken(weapon, *checks):
        arena = Arena("a...A", rules, vehicles=[parked(at=(1, 0), side=1)], a=["club"]).load(*checks)
        return bool(arena.turn(a=Strike(5000, weapon)).vehicle.hull.broken)

    assert broken("club", HIT, HIT)
    assert not (broken("club", HIT, MISS) or broken("club", MISS) or broken("", HIT, HIT))


def test_one_who_strikes_at_a_moving_vehicle_may_be_struck_by_it():
    arena = Arena(".......A ...a....", vehicles=[parked(side=1)], a={**TOUGH, "gear": ["club"]}).load(MISS, MISS)
    arena.turn(A=east(3), a=Strike(5000, "club"))
    assert [(harm.target, harm.source) for harm in arena.events("harm")] == [(1, "ram-slow")]


@given(
    st.lists(st.text(".....#=+~", min_size=8, max_size=8), min_size=4, max_size=4),
    st.sampled_from(["ground-car", "hover-cycle", "transport"]),
    st.integers(0, 40),
    st.sampled_from(RULES),
    st.randoms(use_true_random=False),
)
def test_a_vehicle_always_has_a_legal_order_and_nothing_that_it_meets_shares_a_square(rows, type, speed, rules, dice):
    tiles = [list(f"...{row}") for row in rows]
    for letter, (x, y) in zip("abABC", dice.sample([(x, y) for x in range(2, 9) for y in range(4)], 5), strict=True):
        tiles[y][x] = letter
    tiles[3][10] = "."
    vehicles = [
        parked(type, (0, 1), speed=speed, heading=dice.randrange(8)),
        parked(at=(10, 3), side=1, heading=4, speed=40),
    ]
    arena = Arena(" ".join(map("".join, tiles)), rules, first=None, visibility=4, vehicles=vehicles)
    driver = next(letter for letter in "ab" if arena[letter].aboard)
    for _ in range(2):
        if arena.battle.outcome or not arena[driver].aboard:
            return
        view = arena.view(driver)
        routes = RoutePlanner(view, arena.vehicle, smash=True)
        options = [coasting(view, arena.vehicle), *map(routes.route_to, view.terrain.squares(routes.destinations()))]
        for drive in options:
            check_drive(view, arena.vehicle, drive)
        # The arena checks after each order that all stand apart, on ground that bears them.
        arena.turn(**{driver: dice.choice(options)})
