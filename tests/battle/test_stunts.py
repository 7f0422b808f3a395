"""Each stunt under each rulebook: its effect, its odds against every fall of the dice, fog and saving."""

from fractions import Fraction

import pytest

from game.content.library import stock_catalogue
from game.content.schema.numbers import StuntNumbers
from game.content.schema.scenario import ParkedVehicle
from game.model.orders import Drive, Fire, Move, Strike, Watch
from game.model.stunts import Dive, Jump, ReadiedBlow, Shove, Snatch, Tackle, TimedBlow
from game.tactics import stunts
from game.tactics.forecast import forecast
from game.tactics.preview.stunts import passing_blow
from game.words.modifiers import modifier_text
from game.words.rolls import roll_text
from tests.arena import HIT, MISS, RULES, Arena, referee

every_rulebook = pytest.mark.parametrize("rules", RULES)
STEP = Move(((1, 0),))


def stance(unit):
    return unit.square, unit.position.prone


@every_rulebook
@pytest.mark.parametrize(
    ("grid", "stunt", "done"),
    [
        ("a~..#A", Jump((2, 0)), lambda arena: stance(arena["a"]) == ((2, 0), False)),
        ("a=..#A", Dive((2, 0)), lambda arena: stance(arena["a"]) == ((2, 0), True)),
        ("a=..#A", Shove((1, 0)), lambda arena: arena.truth.terrain.rows[0] == "..=.#."),
        ("a=..#A", Shove((1, 0), True), lambda arena: arena.truth.terrain[1, 0] == ":"),
        ("a:..#A", Snatch((1, 0)), lambda arena: arena["a"].kit.arms[0].name == "improvised-weapon"),
    ],
)
def test_a_stunt_succeeds_as_often_as_shown_unseen_and_is_saved(rules, grid, stunt, done, tmp_path):
    arena = Arena(grid, rules, turn_limit=1).until("a")
    shown = stunts.stunt_roll(arena.view("a"), arena["a"], stunt).faces.chance
    assert arena.every_outcome(lambda a: a.turn(a=stunt), done, by_meaning=True) == {True: shown, False: 1 - shown}
    assert done(arena.load(HIT).turn(a=stunt).reload(tmp_path))
    assert [len(arena.events("stunt", side)) for side in (0, 1)] == [1, 0]


@pytest.mark.parametrize(("move", "end", "percent"), [(None, 3, 65), (STEP, 3, 75), (STEP, 4, 55)])
def test_the_odds_of_a_jump(move, end, percent):
    arena = Arena("a.~..A" if move else ".a~..A", "percentile").load(HIT)
    (event,) = arena.turn(a=(move, Jump((end, 0))) if move else Jump((end, 0))).events("stunt")
    assert f"against {percent}" in roll_text(event.roll)


def test_a_jump_goes_further_with_a_run_up_or_in_low_gravity():
    assert "can jump 4 m" in Arena("a~~.A").refusal("a", Jump((3, 0)))
    assert Arena("a.~~.A").refusal("a", (STEP, Jump((4, 0)))) is None
    assert Arena("a~~~.A", gravity=50).refusal("a", Jump((4, 0))) is None
    assert "can jump 2 m" in Arena("a~.A", gravity=200).refusal("a", Jump((2, 0)))


@pytest.mark.parametrize(
    ("grid", "stunt", "why"),
    [
        ("a...A", Jump((2, 0)), "no gap"),
        ("a~~.A", Jump((2, 0)), "cannot land"),
        ("a~A", Jump((2, 0)), "taken"),
        ("a~.A", Jump((-9, 70)), "cannot land"),
        ("a....A", Dive((2, 0)), "no cover"),
        ("ao..A", Dive((2, 0)), "in the way"),
        ("a~*.A", Dive((2, 0)), "in the way"),
        ("a=#A", Shove((1, 0)), "level ground"),
        ("a=A", Shove((1, 0)), "level ground"),
        ("Aa=", Shove((2, 0)), "level ground"),
        ("a.=A", Shove((2, 0), True), "not within reach"),
        ("a..A", Shove((-1, 0)), "no low cover"),
        ("a..A", Snatch((-1, 900)), "Nothing there"),
        ("aA", Tackle(1001), "run-up"),
        ("a..#A", Tackle(1001), "in sight"),
        ("a..A", TimedBlow("auto-rifle"), "not a melee weapon"),
        ("a..A", TimedBlow("club"), "no"),
    ],
)
def test_a_stunt_is_refused_with_its_reason(grid, stunt, why):
    assert why in Arena(grid).refusal("a", stunt)


@every_rulebook
@pytest.mark.parametrize("stunt", [Jump((2, 0)), Dive((2, 0))])
def test_a_jump_draws_fire_a_dive_does_not_and_a_failure_floors(rules, stunt):
    arena = Arena("a=......A", rules, first=1).load(HIT, then=MISS).turn(a=stunt, A=Watch())
    assert any(shot.cause == "reaction" for shot in arena.events("shot")) == isinstance(stunt, Jump)
    assert stance(Arena("a=......A", rules).load(MISS).turn(a=stunt)["a"]) == ((0, 0), True)


def test_a_declared_dive_comes_before_the_winners_shot():
    arena = Arena("a......A .#...... ........", first=1).load(then=HIT).turn(a=Dive((0, 1)), A=Fire((1,)))
    assert not arena.events("harm")


def test_an_unseen_unit_foils_a_shove_without_being_named():
    arena = Arena("a=A", visibility=2).load(HIT).turn(a=Shove((1, 0)))
    assert arena.events("foiled", 0)[0].reason.kind == "in-the-way"


@every_rulebook
def test_a_tackle_floors_both_as_often_as_shown_and_a_miss_floors_the_tackler(rules):
    arena, wish = Arena("a.A", rules, turn_limit=1).until("a"), (STEP, Tackle(1001))
    ahead = forecast(arena.view("a"), [arena.order("a", wish)])
    attack = stunts.tackle_attack(ahead, ahead.units[1], wish[1])
    assert not any("Moving" in modifier_text(modifier) for modifier in attack.trial.modifiers)
    spread = arena.every_outcome(
        lambda a: a.give("a", wish),
        lambda a: (a["a"].position.prone, a["A"].position.prone, a["A"].held is not None),
        by_meaning=True,
    )
    assert spread == {(True, True, True): attack.chance, (True, False, False): 1 - attack.chance}


@every_rulebook
def test_toppled_cover_floors_and_hurts_as_shown(rules):
    arena, topple = Arena("a=A", rules, turn_limit=1).until("a"), Shove((1, 0), True)
    view = arena.view("a")
    falling = stunts.toppling(view, arena["a"], (1, 0))
    chance = stunts.stunt_roll(view, arena["a"], topple).faces.chance * falling.chance
    spread = arena.every_outcome(
        lambda a: a.give("a", topple),
        lambda a: (a["A"].position.prone, sum(harm.taken for harm in a.events("harm"))),
        by_meaning=True,
    )
    harm = stunts.toppling_damage(view, falling).damage
    assert spread == {(False, 0): 1 - chance} | {(True, p): share * chance for p, share in harm.items() if share}


def test_shoved_cover_keeps_its_damage_and_leaves_the_floor():
    arena = Arena(",,,,, a=,,A")
    with referee(arena.battle) as world:
        world.set_tile((1, 1), world.terrain[1, 1], 15)
    truth = arena.load(HIT).turn(a=Shove((1, 1))).truth
    assert (truth.terrain[1, 1], truth.structure_left((2, 1))) == (",", 25)


def test_a_snatched_weapon_strikes_and_only_one_is_carried():
    arena = Arena(":aA", a=[]).load(then=HIT).turn(a=Snatch((0, 0)))
    assert "already" in arena.refusal("a", Snatch((0, 0)))
    assert arena.turn(a=Strike(1001, "improvised-weapon")).events("harm")[0].source == "improvised-weapon"


def test_tables_from_before_stunts_allow_all_but_the_snatch():
    stock = stock_catalogue()
    old = stock.model_copy(update={"numbers": stock.numbers.model_copy(update={"stunts": StuntNumbers()})})
    arena = Arena("a=A", catalogue=old)
    assert "Nothing there" in arena.refusal("a", Snatch((1, 0)))
    assert arena.load(HIT, MISS).turn(a=Shove((1, 0), True))["A"].position.prone


def roadside(rules, first=0, **details):
    car = ParkedVehicle(type="ground-car", at=(0, 0), side=1, crew=1, speed=20)
    grid = " ".join(["." * 40] * 2 + ["." * 8 + "a" + "." * 30 + "A"])
    return Arena(grid, rules, first, vehicles=[car], **{"a": ["club"], **details})


PASS = Drive(tuple((x, 0) for x in range(1, 11)))


@every_rulebook
def test_a_timed_blow_strikes_once_as_the_vehicle_passes_at_the_odds_shown(rules, tmp_path):
    arena, blow = roadside(rules), TimedBlow("club")
    if rules == "column":
        arena.give("A", PASS)
    shown = passing_blow(arena.view("a"), arena["a"], blow)
    assert (shown.vehicle.square, shown.declared) == ((6, 0), rules == "column")
    if rules != "column":
        arena.give("a", blow).reload(tmp_path)
        assert [arena.battle.view(side).units[1].get(ReadiedBlow) for side in (0, 1)] == [ReadiedBlow("club"), None]
    arena.load(MISS, MISS).give(*(("a", blow) if rules == "column" else ("A", PASS)))
    (struck,), (ram,) = arena.events("melee"), arena.events("ram")
    assert struck.roll == shown.attack.trial.faces.describe(
        MISS([v for v, _ in shown.attack.trial.faces.stage.weighted])
    )
    assert (struck.square, ram.hit, arena["a"].get(ReadiedBlow)) == ((6, 0), True, None)


@pytest.mark.parametrize(("speed", "risk"), [(4, 0), (10, Fraction(55, 100))])
def test_only_a_vehicle_that_is_more_than_creeping_strikes_back(speed, risk):
    car = ParkedVehicle(type="ground-car", at=(0, 0), side=1, crew=1, speed=speed)
    arena = Arena("......... ......... ...a....A", "percentile", vehicles=[car])
    assert passing_blow(arena.view("a"), arena["a"], TimedBlow()).risk == risk


@every_rulebook
def test_an_unspent_timed_blow_lapses(rules):
    arena = Arena("a..A", rules).turn(a=TimedBlow()).until("a")
    assert arena["a"].get(ReadiedBlow) is None
