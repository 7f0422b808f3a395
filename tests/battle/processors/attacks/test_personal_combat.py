"""Guns, explosives, melee, defences and states, under every rulebook unless a test gives column figures."""

import pytest

from game.model.orders import Aid, Feat, Fire, Launch, Move, PickUp, Plant, Reload, Spring, Strike, Throw
from game.tactics.actions.demolish import Demolish
from game.words.rolls import roll_text
from tests.arena import BEST, FUMBLE, HIT, MISS, RULES, WIDE, Arena, face

every_rulebook = pytest.mark.parametrize("rules", RULES)
TOUGH = {"stamina": 100, "strength": 100}
GIANT = {"species": "ridgeback", "stamina": 100}


def columns(arena, kind="shot"):
    return [roll_text(event.roll).split(" on ")[1].split(":")[0] for event in arena.events(kind)]


@every_rulebook
def test_rounds_are_counted_and_a_reload_takes_a_clip(rules):
    arena = Arena("a....A", rules).load(then=MISS)
    clips = arena["a"].kit.arms[0].clips
    arena.turn(a=Fire((1001,), burst=True)).turn(a=Fire((1001,), burst=True))
    assert "empty" in arena.refusal("a", Fire((1001,)))
    assert "running" in arena.refusal("a", (arena.path("a", (1, 0), "run"), Reload()))
    arm = arena.turn(a=Reload())["a"].kit.arms[0]
    assert (arm.loaded, arm.clips) == (20, clips - 1)


@pytest.mark.parametrize("rules", ["percentile", "pool"])
def test_a_burst_is_the_turns_only_shot_even_with_an_action_left(rules):
    arena = Arena("a....A", rules).load(then=MISS).give("a", Fire((1001,), burst=True))
    assert "only shot" in arena.refusal("a", Fire((1001,)))


def test_a_pack_feeds_a_laser_once_its_clip_is_spent_but_never_a_rafflur():
    arena = Arena("a....A", a=["ke-2000", "beltpack"]).load(then=MISS)
    for _ in range(3):
        arena.turn(a=Fire((1001,), power=10))
    assert (arena["a"].kit.arms[0].loaded, arena["a"].kit.power) == (0, 40)
    rafflur = Arena("a....A", a=["rafflur-m1", "beltpack"]).load(then=MISS)
    while rafflur["a"].kit.arms[0].loaded:
        rafflur.turn(a=Fire((1001,) * 4))
    assert "empty" in rafflur.refusal("a", Fire((1001,)))


def test_careful_aim_is_lost_if_the_unit_is_hit_first():
    assert columns(Arena("a....A").load(then=MISS).turn(a=Fire((1001,), aimed=True))) == ["+3"]
    hurt = Arena("a....A", first=1).load(HIT, MISS).turn(A=Fire((1,)), a=Fire((1001,), aimed=True))
    assert columns(hurt) == ["+1", "+1"]


@pytest.mark.parametrize(("species", "expected"), [("human", ["/0", "0", "0", "0"]), ("vrusk", ["/0"] * 4)])
def test_two_weapons_cost_a_shift_and_the_wrong_hand_another(species, expected):
    arena = Arena("a....A", a={"species": species, "gear": ["auto-pistol"] * 2}).load(then=MISS)
    assert columns(arena.turn(a=Fire((1001,), second="auto-pistol"))) == expected
    assert sorted(arm.loaded for arm in arena["a"].kit.arms) == [17, 19]


@every_rulebook
def test_a_fumble_stops_a_gun_for_the_rest_of_the_turn(rules):
    arena = Arena("a....A", rules).load(FUMBLE, then=MISS).turn(a=Fire((1001,) * 3))
    assert (len(arena.events("shot")), arena["a"].kit.arms[0].loaded) == (1, 20)
    assert len(arena.turn(a=Fire((1001,) * 3)).events("shot")) == 3


@every_rulebook
def test_a_miss_into_a_crowd_may_hit_a_friend(rules):
    arena = Arena("a..b..A", rules).load(MISS, HIT).turn(a=Fire((1001,)))
    assert [(shot.target, shot.cause) for shot in arena.events("shot")] == [(1001, "attack"), (2, "stray")]
    assert arena.events("harm")[0].target == 2


def test_in_melee_a_unit_shoots_only_its_foe_and_a_rifle_at_three_shifts_less():
    arena = Arena("B....aA").load(then=MISS).turn(A=Strike(1))
    assert "only at those it is fighting" in arena.refusal("a", Fire((1002,)))
    assert columns(arena.turn(a=Fire((1001,)))) == ["-3"]  # five left of +1: three for the rifle, two for the crowd


@every_rulebook
def test_a_shot_breaks_a_window_and_fire_opens_a_door_to_sight_and_paths(rules):
    assert Arena("a..o..A", rules).load(MISS).turn(a=Fire((1001,))).truth.terrain[3, 0] == ";"
    arena = Arena("a..L..A", rules).load(then=HIT).turn(a=Demolish((3, 0)))
    assert arena.view("a").structure_left((3, 0)) == 15
    assert arena.turn(a=Demolish((3, 0))).view("a").enemies
    assert arena.path("a", (4, 0))


@every_rulebook
def test_a_blast_catches_friends_too_but_nobody_behind_a_wall(rules):
    arena = Arena("a....b# .....A# ......# ....##B", rules, a=["frag-grenade"]).load(BEST)
    arena.turn(a=Throw("frag-grenade", (5, 1)))
    assert [harm.target for harm in arena.events("harm")] == [2, 1001]
    shielded = Arena("a.....#A", rules, a=["missile-launcher", "missile-1"]).load(BEST)
    assert not shielded.turn(a=Launch("missile-1", (5, 0))).events("harm")


@pytest.mark.parametrize(("roll", "damage"), [(10, 80), (20, 60), (30, 40), (50, 20), (90, 20)])
def test_each_victim_of_a_blast_rolls_on_the_attacks_column(roll, damage):
    arena = Arena("a....A", a=["frag-grenade"]).load(BEST, face(roll)).turn(a=Throw("frag-grenade", (5, 0)))
    assert arena.events("harm")[0].dealt == damage


@every_rulebook
def test_a_timed_grenade_goes_off_at_the_end_of_the_turn_chosen(rules):
    arena = Arena("a..........A", rules, a=["frag-grenade"]).turn(a=Throw("frag-grenade", (6, 0), fuse=2))
    assert not arena.events("blast") + arena.turn().events("blast")
    assert arena.turn().events("blast")
    assert not arena.truth.markers


def test_three_marbles_go_in_one_throw_and_a_launcher_outreaches_an_arm():
    marbles = Arena("a.........A", a=["sonic-marble"] * 3).turn(a=Throw("sonic-marble", (7, 0), count=3))
    assert (len(marbles.events("blast")), marbles["a"].kit.items) == (3, ())
    arena = Arena("a" + "." * 30 + "A", a=["grenade-launcher", "frag-grenade"])
    assert arena.refusal("a", Throw("frag-grenade", (31, 0), launcher="grenade-launcher")) is None


@every_rulebook
def test_a_placed_grenade_does_double_to_a_wall_and_thrown_td_19_half(rules):
    placed = Arena("a#A", rules, a={**GIANT, "gear": ["frag-grenade"]}).turn(a=Plant("frag-grenade", (1, 0), fuse=0))
    assert placed.truth.damage[1, 0] == 2 * placed.truth.catalogue.explosives["frag-grenade"].structure
    thrown = Arena("a.....=#A", rules, a=["td-19"]).load(BEST).turn(a=Throw("td-19", (6, 0)))
    assert thrown.truth.damage[6, 0] == thrown.truth.catalogue.explosives["td-19"].structure // 2


def test_placed_td_20_blasts_away_from_its_placer():
    arena = Arena("a.A..", a=["td-20"]).turn(a=Plant("td-20", (1, 0), fuse=0))
    assert [harm.target for harm in arena.events("harm")] == [1001]


@every_rulebook
def test_a_heavy_missile_takes_its_turns_and_a_wide_one_spares_its_target(rules):
    arena = Arena("a" + "." * 20 + "A" + "." * 12, rules, a=["missile-launcher", "missile-2"])
    arena.load(WIDE, number=lambda faces: 8 if faces[0] == 8 else None)
    action = Launch("missile-2", (21, 0), 1001)
    assert not arena.turn(a=action).events("blast")
    assert (21, 0) in arena.turn(a=action).events("blast")[0].squares
    assert not arena.events("harm")


def test_a_tube_cluster_fires_several_missiles_at_once():
    arena = Arena("a" + "." * 30 + "A", a=["tube-cluster", *["missile-1"] * 3])
    assert len(arena.turn(a=Launch("missile-1", (20, 0), count=3)).events("blast")) == 3


@pytest.mark.parametrize(
    ("roll", "damage", "stunned", "prone"),
    [(10, 40, True, False), (20, 20, False, True), (30, 20, False, False), (50, 0, False, True), (90, 0, False, False)],
)
def test_the_secondary_area_goes_by_colour_after_a_failed_reaction_check(roll, damage, stunned, prone):
    arena = Arena("a............A", a=["missile-launcher", "missile-1"], A=TOUGH).load(BEST, MISS, face(roll))
    unit = arena.turn(a=Launch("missile-1", (10, 0)))["A"]
    assert (100 - unit.health.points, unit.has("stunned"), unit.position.prone) == (damage, stunned, prone)


def test_a_field_crusher_knocks_out_a_screen():
    arena = Arena("a.........A", a=["missile-launcher", "field-crusher-missile-1"], A=["inertia-screen", "beltpack"])
    assert not arena.load(BEST).turn(a=Launch("field-crusher-missile-1", (10, 0)))["A"].kit.screen


@every_rulebook
@pytest.mark.parametrize(
    ("item", "state"), [("doze-grenade", "asleep"), ("poison-grenade", "poisoned"), ("tangler-grenade", "entangled")]
)
def test_gas_and_tanglers_take_hold_unless_resisted(rules, item, state):
    for check, held in ((MISS, True), (HIT, False)):
        arena = Arena("a....A...B", rules, a=[item]).load(BEST, check).turn(a=Throw(item, (5, 0)))
        assert arena["A"].has(state) == held


def test_gas_needs_a_dose_for_each_50_stamina_and_spares_mechanons_and_sealed_suits():
    arena = Arena("a....A...B", a=["doze-grenade"] * 3, A={"species": "ridgeback", "stamina": 50})
    states = [arena.load(BEST).turn(a=Throw("doze-grenade", (5, 0))).events("check")[0].roll for _ in range(3)]
    assert [roll is not None for roll in states] == [False, False, True]
    for sheet in ({"species": "mechanon"}, ["sealed-suit"]):
        proof = Arena("a....A", a=["doze-grenade"], A=sheet).load(BEST, then=MISS)
        assert proof.turn(a=Throw("doze-grenade", (5, 0)))["A"].able


@every_rulebook
def test_fire_lasts_and_burns_until_the_unit_leaves_it_and_drops(rules):
    arena = Arena("a.....A...", rules, a=["incendiary-grenade"], A=GIANT).load(BEST, then=MISS)
    arena.turn(a=Throw("incendiary-grenade", (6, 0)))
    assert [harm.source for harm in arena.turn().events("harm")] == ["flames"]
    assert not arena.turn(A=Move(((7, 0), (8, 0), (9, 0)), prone=True)).events("harm")


@every_rulebook
def test_a_stun_costs_its_turns_and_then_passes(rules):
    arena = Arena("a....A", rules, a=["sonic-stunner"]).load(HIT, MISS)
    turns = arena.truth.catalogue.weapons["sonic-stunner"].effect.turns
    arena.turn(a=Fire((1001,)))
    lost = turns if rules == "column" else turns - 1  # by unit, the go that it had still to take is the first
    assert [arena["A"].able] + [arena.turn()["A"].able for _ in range(lost)] == [False] * lost + [True]


@pytest.mark.parametrize(
    ("weapon", "gear", "taken", "worn", "power"),
    [
        ("auto-rifle", ["skeinsuit"], 15, 5, 0),
        ("auto-rifle", ["inertia-screen", "beltpack"], 10, 0, 48),
        ("auto-rifle", ["inertia-screen"], 20, 0, 0),
        ("auto-rifle", ["inertia-screen", "beltpack", "skeinsuit"], 8, 2, 48),
        ("ke-1500", ["albedo-suit"], 0, 24, 0),
        ("ke-1500", ["albedo-screen", "beltpack"], 0, 0, 45),
        ("ke-1500", ["skeinsuit"], 24, 0, 0),
        ("maser-penetrator", ["maser-mesh"], 0, 0, 0),
        ("maser-penetrator", ["gridsuit"], 2, 0, 0),
        ("electrostunner", ["gauss-screen", "beltpack"], 0, 0, 48),
        ("sonic-stunner", ["sonic-screen", "beltpack"], 0, 0, 48),
    ],
)
def test_the_screen_takes_its_share_and_then_the_suit(weapon, gear, taken, worn, power):
    unit = Arena("a....A", a=[weapon], A=gear).load(face(10), then=MISS).turn(a=Fire((1001,)))["A"]
    assert (45 - unit.health.points, unit.kit.worn, unit.kit.power, unit.able) == (taken, worn, power, True)


def test_a_suit_wears_out_and_a_gridsuit_starts_each_turn_afresh():
    worn = Arena("a....A", a=["ke-1500"], A={**GIANT, "gear": ["albedo-suit"]}).load(then=BEST)
    assert [worn.turn(a=Fire((1001,), power=power)).events("harm")[0].taken for power in (8, 8, 1)] == [0, 92, 12]
    grid = Arena("a....A", a=["ke-1500"], A={**GIANT, "gear": ["gridsuit"]}).load(then=BEST)
    assert [[harm.taken for harm in grid.turn(a=Fire((1001,) * 2)).events("harm")] for _ in range(2)] == [[0, 18]] * 2


def test_first_aid_restores_up_to_ten_once():
    arena = Arena("ba....A", b=["medkit"]).load(face(10)).turn(A=Fire((1,))).turn(b=Aid(1))
    assert arena["a"].health.points == 35
    assert "already" in arena.refusal("b", Aid(1))


@pytest.mark.parametrize("rules", ["column", "percentile"])
@pytest.mark.parametrize(
    ("sheet", "blows"), [({}, 2), ({"species": "humma"}, 1), ({"species": "dralasite", "limbs": 7}, 3)]
)
def test_bare_hands_strike_once_for_each_pair_of_limbs(rules, sheet, blows):
    assert len(Arena("aA", rules, a=sheet).load(then=MISS).turn(a=Strike(1001)).events("melee")) == blows


def test_01_in_melee_knocks_out_and_the_unconscious_take_the_maximum_with_no_roll():
    arena = Arena("aA..B", a=["knife"], A=TOUGH).load(face(1), number=lambda faces: 50 if len(faces) == 100 else None)
    assert arena.turn(a=Strike(1001, "knife"))["A"].has("asleep")
    maximum = arena.events("harm")[0].dealt
    arena.turn(a=Strike(1001, "knife"))
    assert (arena.events("melee")[0].roll, arena.events("harm")[0].dealt) == (None, maximum)


@every_rulebook
def test_a_hold_hurts_each_turn_until_the_held_unit_breaks_free(rules):
    arena = Arena("aA..", rules, A=TOUGH).load(then=HIT).turn(a=Strike(1001, style="wrestle"))
    assert "break free" in arena.refusal("A", Fire((1,)))
    assert "break free" in arena.refusal("A", Move(((2, 0),)))
    arena.turn()
    assert arena["A"].health.points < arena["A"].health.full
    assert arena.turn(A=Feat("break-free"))["A"].held is None


def test_wrestling_comes_before_all_else_and_leaves_the_held_defenceless():
    arena = Arena("aAb", first=1, b=["knife"]).load(HIT, face(75))
    arena.turn(A=Fire((1,)), a=Strike(1001, style="wrestle"), b=Strike(1001, "knife"))
    assert not arena.events("shot")
    assert roll_text(arena.events("melee")[1].roll).endswith("Cobalt")
    assert "too large" in Arena("aA", A=GIANT).refusal("a", Strike(1001, style="wrestle"))


@every_rulebook
def test_a_disarmed_weapon_lies_on_the_ground_for_whoever_passes_a_dexterity_check(rules):
    arena = Arena("aA", rules, a=[]).load(HIT, MISS, HIT).turn(a=Strike(1001, style="disarm"))
    (marker,) = arena.truth.markers
    assert not arena.events("harm")
    assert not arena.turn(a=PickUp(marker))["a"].kit.arms
    assert arena.turn(a=PickUp(marker))["a"].kit.arms[0].name == "auto-rifle"


def test_at_most_three_attack_one_unit_of_their_size():
    arena = Arena("ab. cA. d..").load(then=MISS).turn(**dict.fromkeys("abcd", Strike(1001)))
    assert {blow.attacker for blow in arena.events("melee")} == {1, 2, 3}


def test_battle_rage_is_tried_once_and_gives_two_shifts():
    arena = Arena("aA", a={"species": "yazirian"}).load(HIT, then=MISS).turn(a=Feat("rage"))
    assert columns(arena.turn(a=Strike(1001)), "melee") == ["+3", "+3"]
    assert "once a battle" in arena.refusal("a", Feat("rage"))


@every_rulebook
def test_a_humma_springs_over_cover_and_gains_a_free_blow(rules):
    arena = Arena("a..=.~~......A", rules, a={"species": "humma"}).load(then=MISS)
    assert len(arena.turn(a=(Spring((12, 0)), Strike(1001))).events("melee")) == 2
    assert "up to 25 m" in Arena("a" + "." * 13 + "A", rules, a={"species": "humma"}).refusal("a", Spring((13, 0)))
