"""The rulebooks' worked examples, each played in a real battle and compared with the calculator."""

from fractions import Fraction

import pytest

from game.content.library import stock_catalogue
from game.content.schema.scenario import ParkedVehicle
from game.model.orders import Drive, Fire, Launch, Plant, Strike
from game.rules.damage import ArmourLayer, DamageSpec
from game.rules.registry import get_rulebook
from game.tactics.combat.long_actions import ship_risk
from game.tactics.preview.calculator import OddsQuery, odds
from game.words.modifiers import needs_text
from game.words.rolls import roll_text
from tests.arena import BEST, HIT, MISS, TRAINED, Arena, face

COBALT, BLUE, GREEN, YELLOW = 10, 20, 30, 50  # on column +1
TOUGH = {"species": "ridgeback", "stamina": 100, "gear": []}


def calculated(**query):
    return odds(stock_catalogue(), OddsQuery(**query))


@pytest.mark.parametrize(("roll", "damage"), [(COBALT, 32), (BLUE, 24), (GREEN, 16), (YELLOW, 8)])
def test_a_maser_penetrator_deals_its_maximum_by_colour(roll, damage):
    arena = Arena("a....A", a=["maser-penetrator"]).load(face(roll))
    assert [harm.taken for harm in arena.turn(a=Fire((1001,))).events("harm")] == [damage]
    expected = {0: 42, 8: 19, 16: 15, 24: 12, 32: 12}
    assert calculated(weapon="maser-penetrator").damage[damage] == Fraction(expected[damage], 100)


def test_a_ke_1500_set_to_eight_has_a_maximum_of_96_and_draws_eight_seu():
    arena = Arena("a....A", a=["ke-1500"]).load(face(COBALT)).turn(a=Fire((1001,), power=8))
    assert arena.events("harm")[0].dealt == 96 == max(calculated(weapon="ke-1500", power=8).damage)
    assert arena["a"].kit.arms[0].loaded == 12


def test_a_green_burst_at_five_deals_ten_each():
    arena = Arena(".....A .....B a....C .....D .....E").load(face(GREEN))
    arena.turn(a=Fire((1001, 1002, 1003, 1004, 1005), burst=True))
    assert [harm.taken for harm in arena.events("harm")] == [10] * 5
    assert arena["a"].kit.arms[0].loaded == 10
    assert get_rulebook("column", stock_catalogue()).maximum(DamageSpec("auto-rifle", burst=5)) == 104
    assert calculated(weapon="auto-rifle", burst=5).damage[10] == Fraction(15, 100)
    assert max(calculated(weapon="auto-rifle", burst=1).damage) == 44


def test_a_blue_sword_blow_at_strength_72_leaves_15_through_a_skeinsuit():
    arena = Arena("aA", a={"strength": 72, "gear": ["medium-sword"]}, A=["skeinsuit"]).load(face(25))
    (harm,) = arena.turn(a=Strike(1001, "medium-sword")).events("harm")
    assert "Blue" in roll_text(arena.events("melee")[0].roll)
    assert (harm.dealt, harm.taken, arena["A"].kit.worn) == (20, 15, 5)
    assert max(calculated(weapon="medium-sword", strength=72).damage) == 27
    assert 15 in calculated(weapon="medium-sword", strength=72, armour="skeinsuit").damage


def test_beam_skill_two_with_both_moving_slowly_is_column_slash_zero():
    arena = Arena("a......A", a={"skills": {"beam": 2}, "gear": ["ke-2000"]})
    arena.turn(a=(arena.path("a", (1, 0)), Fire((1001,), least=100)), A=arena.path("A", (6, 0)))
    assert " on /0: " in roll_text(arena.events("shot")[0].roll)


def test_a_blast_of_15_metres_in_the_open_has_a_secondary_area_to_22_and_a_half():
    arena = Arena(" ".join(["a" + "." * 50 + "A", "." * 52, "." * 52, "." * 52]), a=["missile-launcher", "missile-3"])
    arena.load(then=BEST)
    for _ in range(3):
        arena.turn(a=Launch("missile-3", (25, 0)))
    (blast,) = arena.events("blast")
    assert {(32, 0), (32, 2)} <= set(blast.squares)  # 14 m and 14.6 m
    assert {(32, 3), (36, 2)} <= set(blast.secondary)  # 15.2 m and 22.4 m
    assert (36, 3) not in blast.secondary  # 22.8 m


@pytest.mark.parametrize(("blocks", "maximum"), [(1, 40), (3, 90)])
def test_td_19_deals_40_and_25_more_for_each_further_block(blocks, maximum):
    arena = Arena("aA", a=["td-19"] * blocks, A=TOUGH).load(then=BEST)
    arena.turn(a=Plant("td-19", (1, 0), fuse=0, count=blocks))
    assert [harm.dealt for harm in arena.events("harm") if harm.target == 1001] == [maximum]
    assert max(calculated(weapon="td-19", power=blocks).damage) == maximum


def test_four_dice_plus_three_at_medium_range_need_15():
    arena = Arena(
        "a" + "." * 14 + "A", "pool", a={"dexterity": 60, "skills": {"projectile": 3}, "gear": ["auto-pistol"]}
    )
    spread = arena.every_outcome(lambda a: a.give("a", Fire((1001,))), lambda a: a.events("shot")[0].hit)
    answer = calculated(weapon="auto-pistol", rules="pool", dexterity=60, skill=3, range=30)
    assert spread[True] == answer.hit == Fraction(986, 1296)
    assert needs_text(answer.terms).startswith("15 on 4d+3")


@pytest.mark.parametrize(
    ("weapon", "armour", "tiers"), [("bolt-gun", "nanofibre-mesh-jacket", (2, 4)), ("ke-2000", "rflek-jacket", (1, 3))]
)
def test_saves_rise_by_weapon_type_unless_the_armour_is_built_against_it(weapon, armour, tiers):
    arena = Arena("a....A", "pool", a=[weapon], A=[armour]).load(HIT).turn(a=Fire((1001,)))
    assert f"against {tiers[0] * 4}/{tiers[1] * 4}" in roll_text(arena.events("harm")[0].rolls[0])
    assert get_rulebook("pool", stock_catalogue()).save_tiers(weapon, (ArmourLayer(armour),)) == tiers


def test_phy_three_with_knuckle_dusters_deals_two_dice_plus_one():
    arena = Arena("aA", "pool", a=["knuckle-dusters"]).load(HIT).turn(a=Strike(1001, "knuckle-dusters"))
    assert roll_text(arena.events("harm")[0].rolls[0]).startswith("damage 2d+1:")
    assert set(calculated(weapon="knuckle-dusters", rules="pool").damage) == {0, *range(3, 14)}


def test_a_percentile_ram_at_20_metres_is_45_times_75_percent_for_2d8():
    car = ParkedVehicle(type="ground-cycle", at=(0, 0), side=0, crew=1)
    arena = Arena("..........A.a .............", "percentile", vehicles=[car], a={"skills": {**TRAINED, "piloting": 2}})
    arena.load(HIT, MISS).turn(a=Drive(tuple((x, 0) for x in range(1, 11))))
    piloting, leap = arena.events("ram")[0].rolls
    assert "against 45" in roll_text(piloting)
    assert "against 25" in roll_text(leap)
    assert roll_text(arena.events("harm")[0].rolls[0]).startswith("damage 2d8(3)")
    assert calculated(ram=20, rules="percentile", skill=2).hit == Fraction(45 * 75, 100 * 100)


@pytest.mark.parametrize(("d10", "damage"), [(1, 2), (2, 1), (4, 1), (5, 0)])
def test_two_pistol_misses_and_a_heavy_one_damage_a_ship_on_1_to_4_and_breach_it_on_1(d10, damage):
    arena = Arena("HHHHHHHH Ha,,,,AH Hb,,,,,H HHHHHHHH", ship=True, a=["auto-pistol"], b=["heavy-laser"])
    arena.load(then=MISS, number=lambda faces: d10 if faces == list(range(1, 11)) else None)
    arena.turn(a=Fire((1001, 1001)), b=Fire((1001,)))
    assert max(tally.misses for tally in arena.events("tallied", side=1)) == 4
    assert ship_risk(arena.truth, 4) == (Fraction(4, 10), Fraction(1, 10))
    local = [event for event in arena.events("ship_damage") if not event.whole_ship]
    assert [event.damage == "breach" for event in local] == [False, True][:damage]
