"""A worked example of each effect, against its preview."""

from fractions import Fraction

import pytest

from game import UseTalent, talent_preview
from game.battle.effects.casualties import set_health
from game.battle.processors.talents.effects import EFFECT_PROCESSORS
from game.battle.requests import Listen
from game.content.library import stock_catalogue
from game.content.schema.talents import EFFECT_KEYS
from game.grid.geometry import Direction
from game.grid.tiles import Tile
from game.model.components import Position
from game.model.copying import replace
from game.model.orders import Move
from game.records.report.initiative_luck import initiative_shares
from game.tactics.combat.fire_and_move import is_pinned
from game.tactics.combat.shots import ranged_attack
from game.tactics.talents.effects import EFFECTS
from tests.arena import HIT, MISS, RULES, Arena, referee

every_rulebook = pytest.mark.parametrize("rules", RULES)


def having(*talents, **sheet):
    return {"gear": ["auto-rifle"], "talents": talents, **sheet}


def previewed(arena, action, letter="a"):
    return talent_preview(arena.view(letter), arena[letter], action)


def shot(arena, shooter, target):
    return ranged_attack(arena.truth, arena[shooter], arena[target], arena[shooter].kit.arms[0])


def set_points(arena, letter, points, fate="up"):
    with referee(arena.battle) as world:
        set_health(world, arena.ids[letter], replace(arena[letter].health, points=points, fate=fate), None)
        list(world.scheduler.play(Listen()))


@pytest.mark.parametrize("key", EFFECT_KEYS)
def test_every_effect_is_complete(key):
    assert set(EFFECTS) == set(EFFECT_KEYS)
    assert EFFECTS[key].__module__ == f"game.tactics.talents.effects.{key}"
    assert [processor.query for processor in EFFECT_PROCESSORS].count((EFFECTS[key],)) == 1
    assert any(key in talent.effects for talent in stock_catalogue().talents.values())


@every_rulebook
def test_harm_falls_exactly_as_previewed(rules):
    arena = Arena("a...A..", rules, a=having("stagger-shot"), A=["auto-rifle", "skeinsuit"])
    action, full = UseTalent("stagger-shot", enemy=arena.ids["A"]), arena["A"].health.points
    promised = {points: chance for points, chance in previewed(arena, action).effects[0].harm.damage.items() if chance}
    arena.until("a")
    if rules == "column":
        arena.battle.submit([arena.order("a", action)])
        assert promised == {6: 1} and arena.turn()["A"].health.points == full - 6
    else:
        assert arena.every_outcome(lambda a: a.give("a", action), lambda a: full - a["A"].health.points) == promised


@every_rulebook
def test_a_breach_opens_the_wall_and_stuns_the_enemy_behind_it(rules):
    arena = Arena("ba#A ..#. ..#. ..#B", rules, a=having("breach"))
    action = UseTalent("breach", (2, 0))
    assert previewed(arena, action).effects[0].squares == ((2, 0), (2, 1))
    arena.turn(a=action)
    assert [arena.truth.terrain[2, y] is Tile.WALL for y in range(3)] == [False, False, True]
    assert [(e.subject, e.condition) for e in arena.events("afflicted")] == [(arena.ids["A"], "stunned")]


@every_rulebook
def test_a_rake_fires_twice_at_each_one_in_its_cone(rules):
    arena = Arena("....A.. ....... a....B. ....... .C..b..", rules, a=having("rake")).load(then=HIT)
    action, loaded = UseTalent("rake", (4, 2)), arena["a"].kit.arms[0].loaded
    preview = previewed(arena, action)
    arena.turn(a=action)
    shots = arena.events("shot")
    assert [s.target for s in shots] == [each.unit.id for each in preview.effects] == [arena.ids[n] for n in "bABbAB"]
    assert [s.expected for s in shots] == [each.harm.hundredths for each in preview.effects]
    assert arena["a"].kit.arms[0].loaded == loaded - 6


@every_rulebook
def test_a_volley_takes_a_shot_from_each_friend_nearby(rules):
    arena = Arena("a.....A b......" + " ......." * 7 + " c......", rules, a=having("on-my-mark")).load(then=MISS)
    arena.turn(a=UseTalent("on-my-mark", enemy=arena.ids["A"]))
    assert [s.attacker for s in arena.events("shot")] == [arena.ids["a"], arena.ids["b"]]


@every_rulebook
def test_a_hypnotised_unit_shoots_its_nearest_friend_and_loses_a_turn(rules):
    arena = Arena("a....A..B..C", rules, a=having("mesmerise")).load(then=MISS)
    arena.turn(a=UseTalent("mesmerise", enemy=arena.ids["A"])).turn()
    assert [(s.attacker, s.target) for s in arena.events("shot")] == [(arena.ids["A"], arena.ids["B"])]
    assert not arena["A"].able and arena.turn()["A"].able


def test_a_condition_that_can_be_resisted_sticks_as_often_as_previewed():
    stock = stock_catalogue()
    status = stock.talents["breach"].inflict.model_copy(update={"resist": "willpower", "turns": 3})
    glare = stock.talents["paint-target"].model_copy(update={"expose": False, "inflict": status})
    catalogue = stock.model_copy(update={"talents": {**stock.talents, "paint-target": glare}})
    arena = Arena("a..A", "percentile", catalogue=catalogue, a=having("paint-target")).until("a")
    action = UseTalent("paint-target", enemy=arena.ids["A"])
    chance = previewed(arena, action).effects[0].condition_chance
    spread = arena.every_outcome(lambda a: a.give("a", action), lambda a: a["A"].has("stunned"), "hit")
    assert spread[True] == chance == Fraction(55, 100)


@every_rulebook
def test_pinning_catches_the_enemies_near_the_square(rules):
    arena = Arena("a....bAB...C", rules, a=having("heads-down")).turn(a=UseTalent("heads-down", (6, 0)))
    assert [is_pinned(arena[n]) for n in "bABC"] == [False, True, True, False]


@every_rulebook
def test_a_painted_target_loses_its_cover_for_this_turn_and_the_next(rules):
    arena, bare = Arena("a...=A", rules, a=having("paint-target")), Arena("a....A", rules)
    covered = shot(arena, "a", "A").chance
    arena.turn(a=UseTalent("paint-target", enemy=arena.ids["A"]))
    assert shot(arena, "a", "A").chance > shot(bare, "a", "A").chance > covered
    assert shot(arena.turn(), "a", "A").chance == covered


@every_rulebook
def test_a_rush_pushes_as_far_as_there_is_room_and_takes_the_place(rules):
    arena = Arena("a..A.#", rules, a=having("bull-rush"), A={"stamina": 90, "gear": []})
    action = UseTalent("bull-rush", enemy=arena.ids["A"])
    assert [each.squares for each in previewed(arena, action).effects[1:]] == [((3, 0), (4, 0)), ((0, 0), (3, 0))]
    arena.turn(a=action)
    assert (arena["a"].square, arena["A"].square, arena["A"].position.prone) == ((3, 0), (4, 0), True)


@every_rulebook
def test_a_leap_crosses_water(rules):
    arena = Arena("a~~~...A", rules, a=having("grapple-line")).turn(a=UseTalent("grapple-line", (5, 0)))
    assert arena["a"].square == (5, 0)


@every_rulebook
def test_a_medic_drags_a_fallen_friend_in_and_revives_it(rules):
    arena = Arena("a....b...A", rules, a=having("drag-line", "revive"))
    set_points(arena, "b", 0, "out" if rules == "column" else "unconscious")
    assert "reach" in arena.refusal("a", UseTalent("revive", friend=arena.ids["b"]))
    arena.turn(a=UseTalent("drag-line", friend=arena.ids["b"])).turn(a=UseTalent("revive", friend=arena.ids["b"]))
    friend = arena["b"]
    assert (friend.square, friend.up, friend.health.points) == ((1, 0), True, friend.health.full // 2)


@every_rulebook
def test_triage_heals_friends_nearby_and_no_enemy(rules):
    arena = Arena("Aab...c", rules, a=having("triage"))
    for letter in "Abc":
        set_points(arena, letter, 2)
    gain = arena["b"].health.full * 33 // 100
    assert [(each.unit.id, each.points) for each in previewed(arena, UseTalent("triage")).effects] == [
        (arena.ids["b"], gain)
    ]
    arena.turn(a=UseTalent("triage"))
    assert [arena[n].health.points for n in "Abc"] == [2, 2 + gain, 2]


@every_rulebook
def test_a_shield_covers_those_behind_it_from_the_front_until_it_is_pinned(rules):
    grid = "a....AB ....... ....... .....b."
    arena = Arena(grid, rules, a=having("heads-down"), A=having(kind="shield-bearer"))
    assert [shot(arena, *pair).blow.percent for pair in ("aA", "aB", "bA", "bB")] == [25, 25, 100, 100]
    assert shot(arena, "a", "A").harm.mean < shot(Arena(grid, rules), "a", "A").harm.mean / 3
    assert shot(arena.turn(a=UseTalent("heads-down", (5, 0))), "a", "B").blow.percent == 100


def test_an_escorted_shield_holds_only_while_a_guard_is_near():
    arena = Arena("a....A..B...", A=having(kind="auditor-vell"))
    assert [shot(arena, "a", n).blow.percent for n in "AB"] == [10, 100]
    with referee(arena.battle) as world:
        world.put(arena.ids["B"], Position((9, 0), Direction.WEST))
    assert shot(arena, "a", "A").blow.percent == 100


@every_rulebook
def test_a_fallen_burner_sets_its_neighbours_and_the_ground_alight(rules):
    arena = Arena("a......AB...C", rules, A=having(kind="burner"))
    set_points(arena, "A", 0, "dead")
    assert [e.target for e in arena.events("harm")] == [arena.ids["B"]]
    assert [arena.truth.in_cloud("fire", (x, 0)) for x in (4, 5, 9, 10)] == [False, True, True, False]


@every_rulebook
def test_a_scan_leaves_ghosts_of_the_enemies_in_range(rules):
    arena = Arena("a#..A.............B", rules, a=having("sensor-ping"))
    assert not previewed(arena, UseTalent("sensor-ping")).caught
    view = arena.turn(a=UseTalent("sensor-ping")).view("a")
    assert not view.enemies and [ghost.figure.square for ghost in view.ghosts.values()] == [(4, 0)]


@every_rulebook
def test_seizing_wins_the_next_initiative(rules):
    arena = Arena("ab...A", rules, first=1, a=having("seize-the-moment", reaction=1), A={"reaction": 100})
    arena.turn(a=UseTalent("seize-the-moment"))
    assert min(arena[n].tempo.initiative for n in "ab") > arena["A"].tempo.initiative
    assert {(side, won, expected) for side, won, expected in initiative_shares(arena.truth)} == {(0, 1, 1), (1, 0, 0)}


@every_rulebook
def test_the_nearest_friend_is_sent_besides_its_own_move(rules):
    arena = Arena("a.c.b.......#A", rules, first=None, a=having("move-up")).turn(b=Move(((5, 0),)))
    action = UseTalent("move-up", (9, 0))
    assert previewed(arena, action).effects[0].unit.id == arena.ids["b"]
    assert arena.refusal("a", UseTalent("move-up", (11, 0))).endswith("No friend can walk there.")
    assert arena.turn(a=action)["b"].square == (9, 0)


@every_rulebook
@pytest.mark.parametrize("stopped", [False, True])
def test_a_boss_changes_phase_and_its_escape_can_be_stopped(rules, stopped):
    arena = Arena("b.....aA..B", rules, b=having("heads-down"), A=having(kind="mother-skarn"))
    leave = UseTalent("into-the-smoke")
    assert "other phase" in arena.refusal("A", leave)
    arena.turn()
    set_points(arena, "A", arena["A"].health.full // 2)
    assert arena["a"].square == (3, 0)
    arena.turn(A=leave).turn(**{"b": UseTalent("heads-down", (7, 0))} if stopped else {})
    assert arena["A"].departed != stopped
