"""Wind-ups and lanes: when they land, what answers them, who learns of them, and that they are saved."""

import pytest

from game import Battle, UseTalent, danger_at, load_map, make_bot, path_danger, talent_aims, wind_up_danger
from game.battle.fog.common import CommonJournal
from game.content.library import stock_catalogue
from game.model.events import audience_of
from game.model.orders import Fire, Move
from game.model.pinning import Pinned
from game.model.snapshots import with_component
from game.model.talents import TalentUsed
from game.tactics.preview.cases import unseen_move
from game.tactics.talents.marks import known_marks
from game.words.log.events import report_wording
from tests.arena import HIT, MISS, RULES, Arena
from tests.battle.talents.test_talent_effects import having, set_points
from tests.invariants import check_invariants

pytestmark = pytest.mark.parametrize("rules", RULES)
TOUGH = {"stamina": 100, "strength": 100}


def stages(arena, side=None):
    return [(event.stage, event.why) for event in arena.events("talent", side)]


@pytest.mark.parametrize("first", [0, 1])
def test_a_wind_up_lands_as_the_next_turn_ends_on_those_who_stayed(rules, first, tmp_path):
    arena = Arena("..ab......A", rules, first, a=TOUGH, A=having(kind="spotter"))
    arena.turn(A=UseTalent("call-mortar", (3, 0)))
    assert stages(arena) == [("marked", None)] and not arena.events("harm")
    view = arena.reload(tmp_path).view("a")
    (danger,) = wind_up_danger(view, arena["a"])
    plain = Arena("..ab......A", rules, first, a=TOUGH)
    assert danger_at(view, arena["a"], (2, 0)) == pytest.approx(
        danger_at(plain.view("a"), plain["a"], (2, 0)) + danger.harm_to(arena.ids["a"])
    )
    assert danger.lands == 2 and danger.harm_to(arena.ids["a"]) > 10
    arena.turn(b=Move(((4, 0), (5, 0), (6, 0))))
    assert [event.target for event in arena.events("harm")] == [arena.ids["a"]]
    assert not known_marks(arena.truth) and not arena.truth.markers


def test_its_maker_stands_fast_and_then_cools_down(rules):
    arena = Arena("a......A.", rules, A=having(kind="spotter")).turn(A=UseTalent("call-mortar", (4, 0)))
    assert "stands fast" in arena.refusal("A", Move(((8, 0),)))
    assert "ready again in turn 4" in arena.turn().refusal("A", UseTalent("call-mortar", (4, 0)))
    assert not talent_aims(arena.view("A"), arena["A"])
    assert len(talent_aims(arena.turn().view("A"), arena["A"])) == 9


def test_charges_run_out(rules):
    use = UseTalent("seize-the-moment")
    arena = Arena("a..A", rules, a=having("seize-the-moment")).turn(a=use).turn(a=use)
    assert "no charge left" in arena.refusal("a", use)


@pytest.mark.parametrize("why", ["no-line", "pinned", "shoved", "wounded", "disabled", "down", None])
def test_each_answer_to_a_mark_that_follows_its_target(rules, why):
    grid = "a....bA. .####### ........"
    talents = having("heads-down", "bull-rush", "breach")
    dot = "red-dot" if why == "wounded" else "pounce"
    arena = Arena(grid, rules, a=TOUGH, b=talents, A=having(dot, **TOUGH))
    arena.turn(A=UseTalent(dot, enemy=arena.ids["a"])).load(then=HIT)
    answers = {
        "no-line": {"a": Move(((0, 1), (0, 2), (1, 2)))},
        "pinned": {"b": UseTalent("heads-down", (6, 0))},
        "shoved": {"b": UseTalent("bull-rush", enemy=arena.ids["A"])},
        "wounded": {"b": Fire((arena.ids["A"],))},
        "disabled": {"b": UseTalent("breach", (6, 0))},
        None: {"a": Move(((1, 0),))},
    }
    if why == "down":
        set_points(arena, "A", 0, "dead")
    else:
        arena.turn(**answers[why])
    assert stages(arena)[-1] == ("broken" if why else "landed", why)
    assert (arena["a"].health.points == arena["a"].health.full) == bool(why)
    assert not known_marks(arena.truth)


def test_a_friend_who_comes_near_spoils_a_pounce(rules):
    arena = Arena("b..a......A", rules, A=having(kind="pouncer"))
    arena.turn(A=UseTalent("pounce", enemy=arena.ids["a"])).turn(b=Move(((1, 0),)))
    assert stages(arena) == [("broken", "not-alone")]


def test_gas_creeps_on_in_three_marked_waves(rules):
    arena = Arena("a#..........A", rules, A=having(kind="censer")).turn(A=UseTalent("creeping-gas", (8, 0)))
    centres = []
    while marks := known_marks(arena.truth):
        centres.append(marks[0].mark.square)
        arena.turn()
    assert centres == [(8, 0), (6, 0), (4, 0)]


def test_a_mender_raises_a_dead_machine_and_no_other(rules, tmp_path):
    arena = Arena("a....B.C.A", rules, A=having(kind="mender"), B={"species": "mechanon"})
    for letter in "BC":
        set_points(arena, letter, 0, "dead")
    raising = UseTalent("reassemble", friend=arena.ids["B"])
    assert talent_aims(arena.view("A"), arena["A"]) == [raising]
    assert not arena.turn(A=raising)["B"].up
    assert arena.reload(tmp_path).turn()["B"].up and arena.turn()["B"].able


def test_the_ground_shows_a_mark_but_not_its_hidden_maker(rules):
    arena = Arena("a..#..A#x", rules, A=having(kind="burrower")).turn(A=UseTalent("burrow", (1, 0)))
    (known,) = known_marks(arena.view("a"))
    assert known.user is None and (0, 0) in known.mark.squares
    assert [event.attacker for event in arena.events("talent", 0)] == [None]
    assert wind_up_danger(arena.view("a"), arena["a"])[0].harm_to(arena.ids["a"]) > 0
    assert not known_marks(arena.view("x")) and not arena.events("talent", 2)
    assert arena.turn()["A"].square == (1, 0)


def test_whoever_sees_only_the_maker_knows_the_mark(rules):
    arena = Arena("...#..A.a", rules, A=having(kind="burrower")).turn(A=UseTalent("burrow", (0, 0)))
    assert [known.mark.square for known in known_marks(arena.view("a"))] == [(0, 0)]


def test_a_lane_fires_at_each_step_in_it_as_previewed(rules):
    arena = Arena("....A... a....... ........", rules, a=having("kill-lane")).turn(a=UseTalent("kill-lane", (7, 1)))
    move = Move(((4, 1), (5, 1), (5, 2)))
    arena.load(then=MISS).until("A")
    steps = path_danger(arena.view("A"), arena["A"], move, [])
    arena.turn(A=move)
    assert [step.square for step in steps] == [(4, 1), (5, 1)]
    assert [(s.square, s.expected) for s in arena.events("shot")] == [
        (step.square, step.attacks[0].harm.hundredths) for step in steps
    ]
    assert not arena.events("order_failed")
    assert not arena.turn(A=Move(((5, 1),))).events("shot")


def test_a_lane_whose_maker_will_be_pinned_is_no_danger(rules):
    arena = Arena("....A... a....... ........", rules, a=having("kill-lane")).turn(a=UseTalent("kill-lane", (7, 1)))
    view, move = arena.until("A").view("A"), Move(((4, 1), (5, 1)))
    assert path_danger(view, arena["A"], move, [])
    view.place(with_component(view.units[arena["a"].id], Pinned, Pinned(arena["a"].square, view.turn)))
    assert not path_danger(view, arena["A"], move, [])


def test_the_maker_of_a_mark_is_known_to_stay_though_its_order_is_to_come(rules):
    arena = Arena("....A..B a.......", rules, first=1, A=having("kill-lane")).turn(A=UseTalent("kill-lane", (1, 1)))
    view = arena.until("a").view("a")
    assert [unseen_move(view, arena.ids[letter]) for letter in "AB"] == [
        None,
        "undeclared" if rules == "column" else None,
    ]


def test_only_its_own_side_is_told_of_a_lane_that_nobody_stepped_in(rules):
    arena = Arena("....A... a....... ........", rules, a=having("kill-lane")).turn(a=UseTalent("kill-lane", (7, 1)))
    assert [failure.cause for failure in arena.turn().events("order_failed")] == ["empty-lane"]
    (audience,) = [audience for audience, event in arena.battle.journal if event.kind == "order_failed"]
    assert audience & audience_of(arena["a"].side) and not audience & audience_of(arena["A"].side)


@pytest.mark.parametrize("squads", [("cinder-pack", "wardens"), ("the-coil", "pathfinders"), ("meridian-assay",) * 2])
def test_random_play_with_talents_breaks_no_invariant_and_is_worded(rules, squads):
    scenario = load_map("crossroads")
    scenario = scenario.model_copy(update={"squads": tuple(stock_catalogue().squads[name] for name in squads)})
    bot = make_bot("random", 1)
    with Battle(scenario, rules, 1) as battle:
        while (prompt := battle.prompt) and battle.turn < 6:
            battle.submit(bot.decide(battle.view(prompt.side), prompt))
            check_invariants(battle)
        uses = [event for _, event in battle.journal if isinstance(event, TalentUsed)]
        assert uses and all(report_wording(event, battle.view(None)).text for event in uses)


def test_a_side_that_only_remembers_a_body_learns_nothing_of_its_raising_until_it_looks(rules, tmp_path):
    arena = Arena("a..B..A .###### .......", rules, A=having(kind="mender"), B={"species": "mechanon"})
    set_points(arena, "B", 0, "dead")
    arena.turn(a=arena.path("a", (3, 2), "run"))
    body, since = arena.view("a").units[arena.ids["B"]], len(arena.battle.journal)
    arena.turn(A=UseTalent("reassemble", friend=body.id)).turn().reload(tmp_path).turn(B=Move(((4, 0),)))
    assert arena["B"].square == (4, 0) and arena.view("a").units[body.id] == body
    told = {event.kind for audience, event in arena.battle.journal[since:] if audience & audience_of(0)}
    assert not told & {"talent", "deed", "lost", "sighted"}
    table = CommonJournal(arena.battle.blank_view, [0, 1])
    table.extend(arena.battle.journal)
    assert not any(isinstance(event, TalentUsed) for _, event in table.entries)
    assert arena.turn(a=arena.path("a", (0, 0), "run")).view("a").units[body.id].up
