"""Worked examples of rules that the tabletop chapters lay down, and of our rulings on them."""

from fractions import Fraction

import pytest

from game.bots import make_bot
from game.content.schema.scenario import ParkedVehicle
from game.grid.geometry import Direction
from game.grid.tiles import Tile
from game.model.orders import Drive, Feat, Fire, Launch, Move, Perform, Plant, Spring, Strike, Throw, Watch
from game.rules.registry import rulebook_of
from game.tactics.actions.demolish import Demolish
from game.tactics.combat.attacks import status_effect_chance
from game.tactics.combat.melee import melee_attack
from game.tactics.movement.driving import ram_dodge_roll
from game.tactics.preview.orders import blast_preview, fire_preview
from game.words.modifiers import modifier_text, needs_text
from game.words.rolls import roll_text
from tests.arena import BEST, HIT, MISS, RULES, WIDE, Arena, face

every_rulebook = pytest.mark.parametrize("rules", RULES)
by_unit = pytest.mark.parametrize("rules", ["percentile", "pool"])
TOUGH = {"stamina": 100, "strength": 100}
HUGE = {"species": "ridgeback", "gear": []}
PILOT = {"skills": {"piloting": 3, "projectile": 1}}
CABIN = "HHHHHHHH Ha,,,,,H H,,,,,,H H,,,,,AH HHHHHHHH"


def ground(width, height, **at):
    where = {square: letter for letter, square in at.items()}
    return " ".join("".join(where.get((x, y), ".") for x in range(width)) for y in range(height))


def car(at, side=1, crew=1, type="ground-car", **details):
    return [ParkedVehicle(type=type, at=at, side=side, crew=crew, **details)]


def prices(trial):
    return {modifier_text(modifier): modifier.value for modifier in trial.modifiers}


def shot_at(arena, target="A", shooter="a"):
    return fire_preview(arena.view(shooter), arena[shooter], Fire((arena.ids[target],)))[0]


@pytest.mark.parametrize(
    ("gear", "action", "damages"),
    [
        (["boarding-axe"], Demolish((1, 0)), False),
        (["frag-grenade"], Throw("frag-grenade", (5, 1)), False),
        (["td-19"] * 5, Throw("td-19", (5, 1), 0, 5), False),
        (["auto-rifle"], Demolish((1, 0)), True),
        (["td-19"], Plant("td-19", (1, 0), 0), True),
        (["missile-launcher", "missile-1"], Launch("missile-1", (6, 1)), True),
        (["grenade-launcher", "frag-grenade"], Throw("frag-grenade", (5, 1), launcher="grenade-launcher"), True),
    ],
)
def test_only_guns_and_what_is_placed_or_launched_damage_a_hull(gear, action, damages):
    arena = Arena(CABIN, "percentile", ship=True, a=gear).load(BEST).turn(a=action)
    assert any(arena.truth.damage.values()) == damages


def test_a_viewport_is_hull_but_an_inner_window_is_not():
    arena = Arena("_____ HoHHH Hao,H H,,AH HHHHH", ship=True, a=["boarding-axe"])
    arena.turn(a=Demolish((1, 1))).turn(a=Demolish((2, 2)))
    assert (1, 1) not in arena.truth.damage
    assert (2, 2) in arena.truth.damage


def behind_a_wall():
    rows = ["a" + "." * 13, "." * 9 + "#A...", *["." * 9 + "#...."] * 3]
    return Arena(" ".join(rows), a=["missile-launcher", "missile-1"], A=TOUGH)


def test_a_missile_is_resolved_at_the_square_of_a_target_that_shows_by_its_lean():
    arena = behind_a_wall()
    launch = Launch("missile-1", (10, 1), arena.ids["A"])
    assert arena.refusal("a", Launch("missile-1", (10, 1))).endswith("It cannot see that square.")
    found = blast_preview(arena.view("a"), arena["a"], launch)
    assert next(v.chance for v in found.caught if v.figure.id == arena.ids["A"]) == found.trial.faces.chance
    assert arena.load(BEST).turn(a=launch).events("blast")[0].centre == (10, 1)
    assert behind_a_wall().load(WIDE).turn(a=launch)["A"].health.points == 100


def test_a_bot_launches_at_a_target_that_shows_by_its_lean():
    rows = ["a" + "~" * 8 + ".....", "~" * 9 + "#A...", *["~" * 9 + "#...."] * 3]
    arena = Arena(" ".join(rows), "percentile", a=["missile-launcher", "missile-1"])
    [order] = make_bot("veteran", 1).decide(arena.view("a"), arena.battle.prompt)
    assert order.action == Launch("missile-1", (10, 1), arena.ids["A"])


def test_after_enough_doses_a_huge_creature_checks_its_stamina_divided_by_them():
    arena = Arena("a........A", a=["doze-grenade"] * 9, A=HUGE)
    stamina = arena["A"].sheet.stamina
    needed = stamina // 50
    assert needed > 1
    for _ in range(needed - 1):
        assert status_effect_chance(arena.truth, arena["A"], "doze-grenade") == 0
        arena.load(BEST).turn(a=Throw("doze-grenade", (9, 0)))
    assert status_effect_chance(arena.truth, arena["A"], "doze-grenade") == 1 - Fraction(stamina // needed, 100)
    assert arena.load(BEST, face(stamina // needed + 1)).turn(a=Throw("doze-grenade", (9, 0)))["A"].has("asleep")


@pytest.mark.parametrize("action", [Throw("frag-grenade", (8, 0)), Launch("missile-1", (8, 0))])
def test_a_throw_or_missile_takes_the_targets_movement_and_advantages_but_not_its_cover(action):
    arena = Arena("a^.....=.A", a=["missile-launcher", action.item]).turn(a=Move(((1, 0),)))
    arena.turn(a=action, A=(Move(((8, 0),), "dodge"), Direction.EAST))
    # Skill 1, +1 from above, +1 from behind, -2 for a quick target.
    assert " on +1:" in roll_text(arena.events("throw")[0].roll)
    still = Arena("a^.....=A.", a=["missile-launcher", action.item]).turn(a=Move(((1, 0),)), A=Direction.EAST)
    assert " on +3:" in roll_text(still.turn(a=action).events("throw")[0].roll)


@pytest.mark.parametrize(("blocks", "reach"), [(1, 5), (2, 5), (6, 6)])
def test_td_20_has_td_19s_radius_but_always_reaches_the_next_square(blocks, reach):
    arena = Arena(ground(12, 7, a=(3, 3), A=(11, 0)), a=["td-20"] * blocks).turn(a=Plant("td-20", (4, 3), 0, blocks))
    assert max(x for x, _ in arena.events("blast")[0].squares) == reach


@every_rulebook
def test_the_stunned_cannot_duck_a_blast_or_leap_from_a_ram(rules):
    grid = ground(30, 3, a=(0, 0), b=(15, 2), A=(23, 0), B=(29, 2))
    arena = Arena(grid, rules, a=["missile-launcher", "missile-1"], b=["sonic-stunner"], A=TOUGH | {"stamina": 90})
    arena.load(HIT, MISS).turn(b=Fire((arena.ids["A"],)))
    assert ram_dodge_roll(arena.truth, arena["A"], 10) is None
    assert not arena.load(BEST, then=HIT).turn(a=Launch("missile-1", (20, 0))).events("check")
    assert [harm.target for harm in arena.events("harm")] == [arena.ids["A"]]


@by_unit
def test_one_who_is_held_takes_a_blast_in_full(rules):
    arena = Arena("a.......Ab", rules, a=["frag-grenade"], A=TOUGH, b=TOUGH)
    arena.load(then=HIT).turn(b=Strike(arena.ids["A"], style="wrestle"))
    assert arena["A"].held
    arena.since = len(arena.battle.journal)
    arena.load(BEST, then=lambda faces: min(faces, key=lambda face: face.impact.quarters), number=min)
    arena.give("a", Throw("frag-grenade", (8, 0)))
    dealt = {harm.target: harm.dealt for harm in arena.events("harm")}
    assert dealt[arena.ids["b"]] == dealt[arena.ids["A"]] // 2 > 0


def knocked_out(rules):
    grid = ground(20, 2, a=(0, 0), b=(9, 1), A=(9, 0), B=(19, 0))
    gear = ["auto-rifle", "frag-grenade"]
    arena = Arena(grid, rules, a=gear, b=TOUGH | {"gear": ["knife"]}, A={"stamina": 2, "strength": 90})
    arena.load(then=HIT, number=min).turn(a=Fire((arena.ids["A"],) * 2))
    assert arena["A"].unconscious
    return arena


@by_unit
@pytest.mark.parametrize("how", ["shot", "blow", "blast"])
def test_the_unconscious_can_be_hurt(rules, how):
    arena = knocked_out(rules)
    target, before = arena.ids["A"], arena["A"].health
    wishes = {"shot": {"a": Fire((target,))}, "blow": {"b": Strike(target)}}
    arena.load(then=BEST).turn(**wishes.get(how, {"a": Throw("frag-grenade", (9, 0))}))
    assert arena["A"].health.points + arena["A"].health.body < before.points + before.body


@by_unit
def test_blows_kill_the_unconscious_with_no_roll_as_previewed(rules):
    arena = knocked_out(rules)
    strike = Strike(arena.ids["A"], "knife")
    while arena["A"].unconscious:
        kills = melee_attack(arena.view("b"), arena["b"], arena["A"], strike).drop_chance
        assert arena.turn(b=strike).events("melee")[0].roll is None
        assert kills == (arena["A"].health.fate == "dead")


@by_unit
def test_neither_the_rest_of_a_volley_nor_a_bot_turns_on_the_unconscious(rules):
    arena = knocked_out(rules)
    assert [shot.target for shot in arena.events("shot")] == [arena.ids["A"], arena.ids["B"]]
    for letter in "ab":
        arena.until(letter)
        for order in make_bot("veteran", 1).decide(arena.view(letter), arena.battle.prompt):
            assert arena.ids["A"] not in (getattr(order.action, "target", None), *getattr(order.action, "targets", ()))


def test_breaking_free_comes_before_other_attacks():
    arena = Arena("aAb", a={"reaction": 100}, b=["medium-sword"], A={"stamina": 100, "reaction": 1}).load(then=HIT)
    arena.turn(a=Strike(arena.ids["A"], style="wrestle"))
    assert arena.battle.prompt.side == 1
    arena.turn(A=Feat("break-free"), b=Strike(arena.ids["A"], "medium-sword"))
    assert [blow.style for blow in arena.events("melee")] == ["hold", "break-free", "blow"]


def test_holders_and_springers_count_among_the_three_attackers():
    arena = Arena(".a..... bAc...d .......", A=TOUGH, d={"species": "humma"}).load(then=MISS)
    strikes = dict.fromkeys("abc", Strike(arena.ids["A"]))
    arena.turn(**strikes, d=Spring((2, 2)))
    assert {blow.attacker for blow in arena.events("melee")} == {arena.ids[letter] for letter in "dab"}
    arena = Arena(".a. bAc .d.", A=TOUGH).load(HIT, then=MISS)
    arena.turn(d=Strike(arena.ids["A"], style="wrestle")).turn(**strikes)
    assert {blow.attacker for blow in arena.events("melee")} == {arena.ids[letter] for letter in "dab"}


@every_rulebook
@pytest.mark.parametrize("action", [Launch("missile-1", (9, 0)), Throw("frag-grenade", (9, 0))])
def test_nothing_is_launched_or_thrown_out_of_a_melee(rules, action):
    arena = Arena("aA.......B", rules, first=None, a=["missile-launcher", action.item]).load(then=MISS)
    assert arena.turn(A=Strike(arena.ids["a"])).refusal("a", action).endswith("out of a melee.")


@pytest.mark.parametrize(
    ("grid", "refusal"),
    [
        ("......A a.....B ......C", None),
        ("......A a...... ......B ......C", "must be neighbours."),
        ("......A. a.....bB ......C.", "cannot skip b, who stands between its targets."),
    ],
)
def test_a_bursts_targets_are_neighbours_with_no_friend_between(grid, refusal):
    arena = Arena(grid)
    found = arena.refusal("a", Fire(tuple(arena.ids[letter] for letter in "ACB"), burst=True))
    assert found.endswith(refusal) if refusal else found is None


def test_a_burst_drops_a_target_that_has_stepped_away():
    arena = Arena("......A a.....B .......", first=1).load(then=MISS)
    arena.turn(a=Fire((arena.ids["A"], arena.ids["B"]), burst=True, least=100), B=Move(((6, 2),)))
    assert [shot.target for shot in arena.events("shot") if shot.cause == "attack"] == [arena.ids["A"]]


def test_a_prone_or_half_hidden_large_creature_is_man_sized():
    assert needs_text(shot_at(Arena("a........A")).trial.faces.terms) == "Column +1"
    arena = Arena("a........A", A=HUGE)
    assert needs_text(shot_at(arena).trial.faces.terms) == "Column +2"
    assert needs_text(shot_at(arena.turn(A=Move(prone=True)).turn()).trial.faces.terms) == "Column +1"
    assert needs_text(shot_at(Arena("a.......=A", A=HUGE)).trial.faces.terms) == "Column +1"


def test_open_crew_are_harder_to_strike_and_a_near_miss_hits_their_vehicle():
    vehicles = car((2, 0), heading=Direction.WEST)
    arena = Arena(".a..... ......A", "percentile", a=["club"], vehicles=vehicles).load(face(40), then=HIT)
    arena.turn(a=Strike(arena.ids["A"], "club"))
    assert roll_text(arena.events("melee")[0].roll) == "rolled 40 against 25: failure"
    assert len(arena.vehicle.hull.broken) == 1


@pytest.mark.parametrize(("speed", "rolled"), [(4, False), (5, True)])
def test_a_nearly_still_vehicle_is_struck_with_no_roll_and_no_risk(speed, rolled):
    arena = Arena(ground(12, 4, a=(1, 2), A=(11, 3)), "percentile", a=["club"], vehicles=car((0, 0), speed=speed))
    arena.load(then=MISS).give("a", Strike(arena.vehicle.id, "club"))
    assert (arena.events("melee")[0].roll is not None, bool(arena.events("ram"))) == (rolled, rolled)


@by_unit
@pytest.mark.parametrize("reactions", [(100, 1), (1, 69)], ids=["driver first", "passenger first"])
def test_a_jolt_costs_a_passenger_exactly_one_action(rules, reactions, tmp_path):
    driver, passenger = ({"reaction": reaction, "gear": ["auto-pistol"]} for reaction in reactions)
    grid = "....:..............A .................... ab.................."
    arena = Arena(grid, rules, first=None, a=driver | PILOT, b=passenger, vehicles=car((0, 0), 0, 2))
    drives, lost, shaken = [Drive(tuple((x, 0) for x in range(1, 8)))], 0, 0
    while (prompt := arena.battle.prompt).turn <= 3:
        if prompt.units == (arena.ids["a"],) and drives:
            arena.give("a", drives.pop()).reload(tmp_path)
            continue
        if prompt.units == (arena.ids["b"],):
            lost += rulebook_of(arena.truth).allowance(arena["b"].sheet).actions - prompt.allowance.actions
            shaken += arena.refusal("b", Watch()) is not None
            assert arena.refusal("b", Fire((arena.ids["A"],))) is None
        arena.battle.submit([])
    assert (lost, shaken) == (1, 1)


def test_a_driver_fires_with_the_wrong_hand_while_the_vehicle_moves():
    def wrong_hand(speed, shooter, **sheet):
        gunman = {"gear": ["auto-pistol"], **sheet}
        arena = Arena(
            ground(20, 3, a=(0, 2), b=(1, 2), A=(19, 0)),
            a=gunman | PILOT,
            b=gunman,
            vehicles=car((0, 0), 0, 2, speed=speed),
        )
        return prices(shot_at(arena, shooter=shooter).trial).get("Wrong hand: driving")

    assert wrong_hand(10, "a") == -1
    assert wrong_hand(0, "a") is wrong_hand(10, "b") is wrong_hand(10, "a", species="vrusk") is None


@pytest.mark.parametrize("aim", "ab", ids=["stray", "aimed"])
def test_any_wound_makes_a_performer_check_willpower_once(aim):
    arena = Arena("a....b.....A", "percentile", b=TOUGH | {"willpower": 99, "gear": ["shattering-fugue"]})
    arena.give("b", Perform("shattering-fugue", arena.ids["A"]))
    arena.load(*([MISS] if aim == "a" else []), then=HIT).give("A", Fire((arena.ids[aim],)))
    assert [harm.target for harm in arena.events("harm")] == [arena.ids["b"]]
    assert [(check.detail, check.roll.success) for check in arena.events("check")] == [("concentration", True)]


@pytest.mark.parametrize(
    ("gun", "suit", "needs"),
    [("auto-rifle", "albedo-suit", "8/16"), ("bolt-gun", "skeinsuit", "8/16"), ("ke-1000", "albedo-suit", "4/12")],
)
def test_under_pool_armour_saves_against_every_weapon_and_its_type_removes_the_rise(gun, suit, needs):
    arena = Arena("a...A", "pool", a=[gun], A=[suit]).load(HIT)
    assert f"against {needs}" in roll_text(arena.give("a", Fire((arena.ids["A"],))).events("harm")[0].rolls[0])


def test_under_pool_a_screen_is_proof_only_against_its_own_kind_of_effect():
    arena = Arena("a...A", "pool", A=["gauss-screen", "beltpack"])
    assert status_effect_chance(arena.truth, arena["A"], "sonic-stunner") > 0


@pytest.mark.parametrize(("rules", "blows"), [("pool", [1, 2]), ("percentile", [2])])
def test_under_pool_each_standard_action_is_one_strike(rules, blows):
    arena = Arena("aA", rules, a=[], A=TOUGH).load(then=MISS)
    strike, counted = Strike(arena.ids["A"]), []
    while arena.battle.prompt.side == 0 and arena.refusal("a", strike) is None:
        counted.append(len(arena.give("a", strike).events("melee")))
    assert counted == blows


def wrecked_on_a_lake(rules):
    gunner = {"gear": ["micromissile"], "skills": {"missiles": 8}}
    lake = "~" * 12
    arena = Arena(f"a.{lake}.A ..{lake}..", rules, a=gunner, vehicles=car((9, 0), type="hover-cycle"))
    while not arena.vehicle.wrecked:
        arena.load(then=HIT).turn(a=Fire((arena.vehicle.id,)))
    return arena


@every_rulebook
def test_the_crew_of_a_wreck_on_water_swim_a_square_a_turn_with_no_action(rules, tmp_path):
    arena = wrecked_on_a_lake(rules).reload(tmp_path)
    x, y = arena["A"].square
    assert abs(x - 9) <= 1
    assert arena.truth.terrain[x, y] is Tile.WATER
    assert not fire_preview(arena.view("A"), arena["A"], Fire((arena.ids["a"],)))
    stroke = Move(((x - 1, 1),))
    for wish in (Watch(), Move(((x - 1, 1), (x - 2, 1))), (stroke, Watch()), Move(prone=True)):
        assert "swimmer" in arena.refusal("A", wish)
    assert arena.turn(A=[stroke, Move(((x - 2, 1),))])["A"].square == (x - 1, 1)


@every_rulebook
def test_a_bot_swims_to_the_nearest_shore(rules):
    arena, bot = wrecked_on_a_lake(rules), make_bot("veteran", 1)
    battle, start, x = arena.battle, arena.battle.turn, arena["A"].square[0]
    while battle.turn < start + 14 - x:
        battle.submit(bot.decide(battle.view(1), battle.prompt) if battle.prompt.side else [arena.order("a", ())])
    assert arena["A"].square[0] == 14
