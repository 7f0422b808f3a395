"""What each rulebook does in its own way."""

from dataclasses import replace
from fractions import Fraction

import icepool
import pytest

from game.content.errors import ContentError
from game.content.library import stock_catalogue
from game.grid.geometry import Direction
from game.model.components import Health
from game.model.orders import Aid, Feat, Fire, Move, Throw, Watch
from game.rules.damage import Wound
from game.rules.registry import get_rulebook
from game.rules.rolls import Attempt, Circumstance
from game.tactics.preview.calculator import OddsQuery, odds
from game.words.modifiers import needs_text
from game.words.rolls import roll_text
from tests.arena import HIT, MISS, RULES, Arena

CATALOGUE = stock_catalogue()


def faces(rules, level=1, dexterity=45, shifts=0, **more):
    listed = (Circumstance("shift", "Test", shifts),)
    return get_rulebook(rules, CATALOGUE).attempt(Attempt("beam", level, dexterity, listed, **more)).faces


def results(rolls):
    return {verdict.face: verdict.result for verdict, _ in rolls.stage.weighted}


def test_columns_count_slash_zero_and_stop_at_the_ends():
    needs = [needs_text(faces("column", shifts=shifts).terms) for shifts in (-30, -2, -1, 0, 30)]
    assert needs == ["Column -X", "Column 0", "Column /0", "Column +1", "Column +X"]
    assert (faces("column", shifts=-30).percent, faces("column", shifts=30).percent) == (25, 97)


@pytest.mark.parametrize(("dexterity", "column"), [(25, "0"), (26, "/0"), (41, "+1"), (61, "+2"), (81, "+3")])
def test_dexterity_shifts_the_column(dexterity, column):
    assert needs_text(faces("column", dexterity=dexterity).terms) == f"Column {column}"


def test_the_untrained_stay_left_of_slash_zero_and_lose_a_colour_but_not_a_sure_hit():
    assert needs_text(faces("column", level=0, shifts=9).terms) == "Column /0"
    by_roll = results(faces("column", level=0))
    assert [by_roll[roll] for roll in (2, 3, 9, 19, 30, 31)] == ["cobalt", "blue", "green", "yellow", "yellow", "white"]
    assert results(faces("column", level=0, shifts=-9))[25] == "yellow"


def test_a_result_shift_never_makes_white_a_hit_nor_the_untrained_cobalt():
    assert [results(faces("column", result_shifts=3))[roll] for roll in (58, 59)] == ["cobalt", "white"]
    assert results(faces("column", level=0, result_shifts=3))[3] == "blue"


def test_a_percentile_skill_is_dexterity_and_ten_a_level_within_5_and_95():
    assert [faces("percentile", level).percent for level in (0, 1, 2, 8)] == [22, 55, 65, 95]
    assert faces("percentile", shifts=-20).percent == 5
    assert results(faces("percentile", 8))[96] == "critical-failure"


def test_percentile_grades_are_s3_success_and_failure_by_15_and_30():
    assert [share * 100 for share in faces("percentile").grades] == [18, 37, 15, 15, 15]


def test_a_lethal_hit_takes_body_and_any_other_stamina_first():
    book, health = get_rulebook("percentile", CATALOGUE), Health(22, 22, 15, 15)
    assert book.suffer(health, Wound(10, vital=True)) == replace(health, body=5)
    assert book.suffer(health, Wound(25)) == replace(health, points=0, body=12, fate="unconscious")
    assert book.suffer(health, Wound(15, vital=True)).fate == "dead"


def test_pool_odds_through_armour_agree_with_icepool():
    answer = odds(CATALOGUE, OddsQuery("bolt-gun", rules="pool", armour="nanofibre-mesh-jacket"))
    count, bonus = CATALOGUE.weapons["bolt-gun"].pool.damage.split("d")

    def taken(to_hit, save, damage):
        return 0 if to_hit + 1 < 10 or save >= 16 else damage // 2 if save >= 8 else damage

    die = icepool.map(taken, 3 @ icepool.d6, 3 @ icepool.d6, int(count) @ icepool.d6 + int(bonus or 0))
    assert answer.damage == {points: die.probability(points) for points in die}


def test_percentile_odds_agree_with_icepool():
    answer = odds(CATALOGUE, OddsQuery(ram=40, rules="percentile", skill=3, armour="skeinsuit"))
    armour = CATALOGUE.armour["skeinsuit"].percentile.points

    def taken(piloting, leap, damage):
        return max(0, damage - armour) if piloting and not leap else 0

    die = icepool.map(taken, icepool.d100 <= 45, icepool.d100 <= 15, 2 @ icepool.d12)
    assert answer.damage == {points: die.probability(points) for points in die}


def test_percentile_gives_a_move_and_an_action_or_two_actions_standing_still():
    arena = Arena("a.........A", "percentile").load(then=MISS)
    arena.give("a", arena.path("a", (1, 0)))
    assert "one movement" in arena.refusal("a", arena.path("a", (2, 0)))
    assert arena.give("a", Fire((1001,))).battle.prompt.side == 1
    assert arena.give("A", Fire((1,))).battle.prompt.units == (1001,)


@pytest.mark.parametrize("rules", RULES)
def test_a_sprint_allows_no_other_action(rules):
    arena = Arena("a" + "." * 25 + "A", rules)
    assert "sprint allows no other" in arena.refusal("a", (arena.path("a", (22, 0)), Watch()))


@pytest.mark.parametrize("rules", ["percentile", "pool"])
def test_a_unit_that_has_acted_cannot_sprint(rules):
    arena = Arena("a" + "." * 25 + "A", rules, a={"reaction": 70, "gear": ["auto-rifle"]}).load(then=MISS)
    assert "sprint allows no other" in arena.give("a", Fire((1001,))).refusal("a", arena.path("a", (22, 0)))


def test_pool_gives_two_standard_actions_or_three_to_the_quick():
    arena = Arena("a....A", "pool", A={"reaction": 70})
    assert arena.battle.prompt.allowance.actions == 2
    assert arena.until("A").battle.prompt.allowance.actions == 3


def test_pool_gives_one_micro_action_with_standard_ones_or_three_alone():
    arena = Arena("a.....A", "pool").give("a", Move(prone=True))
    assert arena.refusal("a", Fire((1001,))) is None
    arena.give("a", Direction.NORTH)
    assert "micro action" in arena.refusal("a", Fire((1001,)))
    assert "micro action" in arena.give("a", Move()).refusal("a", Direction.EAST)


def test_two_pool_moves_count_as_a_run():
    arena = Arena("a...........A", "pool")
    assert arena.give("a", arena.path("a", (5, 0)))["a"].tempo.pace == "slow"
    assert arena.give("a", arena.path("a", (10, 0)))["a"].tempo.pace == "quick"


def test_bracing_lifts_the_heavy_penalty_until_the_unit_moves():
    arena = Arena("a......A", "pool", a=["heavy-laser"]).load(then=MISS)
    assert "3d-2," in roll_text(arena.turn(a=Fire((1001,))).events("shot")[0].roll)
    assert "3d+1," in roll_text(arena.turn(a=[Feat("brace"), Fire((1001,))]).events("shot")[0].roll)
    assert not arena.turn(a=arena.path("a", (1, 0)))["a"].has("braced")


def test_under_pool_the_unconscious_bleed_every_ten_rounds_until_aided_and_die_at_minus_ten():
    book = get_rulebook("pool", CATALOGUE)
    health = book.suffer(Health(22, 22), Wound(31))
    assert health.fate == "unconscious"
    assert book.mend(health, 0).bleeding == 0
    for _ in range(9):
        health = book.linger(health)
    assert (health.points, book.linger(health).fate) == (-9, "dead")


@pytest.mark.parametrize(("rules", "revived"), [("column", False), ("percentile", True), ("pool", True)])
def test_first_aid_brings_round_the_unconscious_but_not_those_who_are_out(rules, revived):
    arena = Arena("ba....A", rules, first=1, a={"stamina": 2}, b=["medkit"]).load(
        HIT, number=lambda faces: 1 if faces[0] == 1 else None
    )
    assert not arena.turn(A=Fire((1,)))["a"].up
    if revived:
        assert arena.turn(b=Aid(1))["a"].has("groggy")
    else:
        assert "past first aid" in arena.refusal("b", Aid(1))


@pytest.mark.parametrize("rules", ["percentile", "pool"])
def test_one_grenade_a_turn(rules):
    arena = Arena("aA......", rules, a=["frag-grenade"] * 2).load(then=MISS)
    arena.give("a", Throw("frag-grenade", (7, 0), fuse=3))
    assert "One grenade" in arena.refusal("a", Throw("frag-grenade", (7, 0)))


@pytest.mark.parametrize("rules", RULES)
def test_the_calculator_answers_for_every_weapon_with_chances_that_sum_to_one(rules):
    for name in (*CATALOGUE.weapons, *CATALOGUE.explosives):
        answer = odds(CATALOGUE, OddsQuery(name, rules=rules, armour="skeinsuit"))
        assert 0 < answer.hit <= 1, name
        assert sum(answer.damage.values()) == 1, name
        assert 0 in answer.damage, name


@pytest.mark.parametrize(("metres", "percent"), [(4, 65), (5, 55), (20, 55), (21, 45), (60, 45), (61, 30), (125, 30)])
def test_range_bands_end_exactly_at_their_limits(metres, percent):
    assert odds(CATALOGUE, OddsQuery("auto-pistol", rules="percentile", range=metres)).hit == Fraction(percent, 100)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        (OddsQuery("auto-pistol", range=126), "Out of range"),
        (OddsQuery("auto-rfle"), 'did you mean "auto-rifle"'),
        (OddsQuery("ke-1500", burst=2), "no bursts"),
        (OddsQuery("ke-1500", power=11), "no setting 11"),
        (OddsQuery("frag-grenade", range=24), "reach is 22 m"),
        (OddsQuery("knife", skill=9), "not from 0 to 8"),
    ],
)
def test_the_calculator_names_what_is_impossible(query, words):
    with pytest.raises(ContentError, match=words):
        odds(CATALOGUE, query)


def test_equal_catalogues_share_a_rulebook_and_others_do_not():
    """Else each record that is opened would fill the bots' caches with another copy of every odds table."""
    book = get_rulebook("pool", CATALOGUE)
    assert all(get_rulebook("pool", CATALOGUE.model_copy()) is book for _ in range(30))
    retuned = CATALOGUE.model_copy(update={"pool": CATALOGUE.pool.model_copy(update={"per_tier": 4})})
    assert get_rulebook("pool", retuned).numbers.per_tier == 4 != book.numbers.per_tier
