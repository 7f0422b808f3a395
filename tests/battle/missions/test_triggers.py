import pytest

from game.battle import Battle
from game.bots import make_bot
from game.match.batch.battle_result import summarise_battle
from game.model.orders import Board, Drive, Fire, UseDoor, Work
from game.tactics.goals import active_goals
from tests.arena import HIT, RULES
from tests.missions import Mission

APART = """
a.....#...A
b.....#...B
......+....
"""
CORNER = "area = { from = [8, 2], to = [10, 2] }"
ONE = '{ units = [{ name = "N" }] }'


def trigger(when, do='{ say = "Hi" }', more=""):
    return f"[[triggers]]\nwhen = {{ {when} }}\ndo = [{do}]\n{more}\n"


@pytest.mark.parametrize("rules", RULES)
def test_a_message_comes_as_its_turn_begins_and_only_to_its_sides(rules):
    mission = Mission(APART, trigger("turn = 2", '{ say = "Psst", to = 2 }, { say = "All" }'), rules)
    assert mission.said() == []
    mission.turn()
    assert (mission.said(0), mission.said(1)) == (["All"], ["Psst", "All"])
    assert mission.turn().said() == ["Psst", "All"] and mission.told("trigger", 0) == mission.told("trigger", 1) == []


def test_every_repeats():
    mission = Mission(APART, trigger("turn = 1, every = 2")).turn().turn().turn().turn()
    assert [message.turn for message in mission.told("message")] == [1, 3, 5]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("more", "times"), [("", 1), ("repeat = true", 2)])
def test_passing_through_an_area_enters_it_once(rules, more, times, tmp_path):
    mission = Mission(APART, trigger("enters = { from = [1, 0], to = [2, 2] }, side = 1", more=more), rules)
    mission.go("a", (4, 0)).reload(tmp_path).go("a", (2, 0)).go("a", (1, 0))
    assert len(mission.said()) == times


def test_enters_minds_the_side_and_the_name():
    area = "enters = { from = [1, 0], to = [9, 2] }"
    mission = Mission(APART, trigger(f'{area}, unit = "b"') + trigger(f"{area}, side = 2"))
    assert mission.go("a", (4, 0)).said() == []


def test_a_vehicles_crew_enter_too():
    ride = '[[vehicles]]\ntype = "ground-cycle"\nat = [1, 0]\nside = 1\n'
    mission = Mission("a.........+A", ride + trigger("enters = { from = [3, 0], to = [3, 0] }"))
    mission.turn(a=Board(5000)).turn(a=Drive(((2, 0), (3, 0), (4, 0))))
    assert mission.said() == ["Hi"]


@pytest.mark.parametrize("rules", RULES)
def test_a_trap_goes_off_in_mid_move(rules):
    trap = trigger("enters = { from = [2, 0], to = [2, 0] }", '{ explode = "frag-grenade", at = [2, 0] }')
    mission = Mission("a.......+.....A", trap, rules, a="wounds = 99").load(then=HIT, number=max).go("a", (6, 0))
    assert [blast.centre for blast in mission.events("blast")] == [(2, 0)]
    assert [fell.square for fell in mission.events("fell")][:1] == [(2, 0)]


def test_tasks_doors_and_falls_chain_through_flags():
    rest = '[[tasks]]\nobject = "console"\nat = [1, 0]\ntitle = "Lock"\n'
    rest += trigger('task = "lock"', "{ open = [6, 2] }") + trigger("door = [6, 2]", '{ set = "Open" }')
    rest += trigger('flag = "open"', '{ say = "door" }') + trigger('falls = "B"', '{ say = "B" }', 'if = "open"')
    rest += trigger("falls = true, side = 2", '{ say = "early" }', 'unless = "open"')
    mission = Mission(APART.replace("+", "L"), rest).load(then=HIT)
    assert mission.turn(a=Work(mission.marker((1, 0)))).wound("B").turn().said() == ["door", "B"]


def test_alerting_a_side_sounds_its_alarm():
    rest = trigger("turn = 2", "{ alert = 2 }") + trigger("alarm = 2") + trigger("alarm = 1", '{ say = "No" }')
    mission = Mission(APART, rest, A="unaware = true")
    assert mission["A"].off_guard
    assert mission.turn().said() == ["Hi"] and not mission["A"].off_guard


def test_a_guard_who_arrives_after_the_last_has_gone_hears_no_more_than_in_a_resumed_battle():
    late = '{ units = [{ name = "Late", unaware = true, facing = "east" }] }'
    rest = trigger("turn = 1", "{ alert = 2 }") + trigger(
        'falls = "A"', f"{{ arrive = {late}, side = 2, at = [9, 0] }}"
    )
    journals = []
    for resumed in (False, True):
        mission = Mission("a..A......B", rest, A="unaware = true, stamina = 1")
        if resumed:
            battle = mission.battle
            mission.battle = Battle.resume(battle.scenario, "column", 0, battle.journal, battle.answers)
        assert not mission.load(then=HIT).turn(a=Fire((1001,)))["A"].up
        journals.append([event for _, event in mission.battle.journal if event.kind in ("noticed", "arrival")])
    assert journals[0] == journals[1]
    assert any(event.kind == "arrival" for event in journals[0])


def test_ground_that_is_raised_under_a_unit_lets_it_see_further_at_once():
    rest = trigger("turn = 2", '{ terrain = "high-ground", at = [0, 0] }')
    mission = Mission("a" + "." * 10 + "A", rest, top="visibility = 20")
    assert not mission.view("a").enemies
    assert mission.turn().view("a").enemies


def test_goals_set_off_triggers_that_add_goals():
    rest = '[[goals]]\nkind = "kill"\nside = 1\nunit = "A"\n'
    rest += trigger('met = "Take out A"', '{ add_goal = { kind = "protect", side = 1, unit = "b", optional = true } }')
    rest += trigger('met = "Take out A"', '{ add_goal = { kind = "kill", side = 1, unit = "B" } }')
    mission = Mission(APART, rest + trigger('failed = "Protect b"', '{ end = "Too costly", winner = 2 }'))
    assert [status.key for status in active_goals(mission.wound("A").turn().view("a"))] == ["take-out-b", "protect-b"]
    outcome = mission.wound("b").turn().battle.outcome
    assert (outcome.winner, outcome.reason) == (1, "Too costly")


@pytest.mark.parametrize("rules", RULES)
def test_an_ending_as_a_turn_begins_asks_for_no_more_orders(rules):
    mission = Mission(APART, trigger("turn = 2", '{ end = "Dawn" }'), rules).turn()
    assert mission.outcome == (None, "goal", "") and mission.told("prompted")[-1].prompt.turn == 1


def test_terrain_and_locks_change_unseen_and_spare_the_occupied():
    change = '{ terrain = "wall", area = { from = [9, 0], to = [10, 0] } }, { lock = [6, 2] }'
    mission = Mission(APART, trigger("turn = 2", change) + trigger("turn = 4", "{ unlock = [6, 2] }")).go("a", (5, 2))
    assert [view.terrain.rows[0] for view in (mission.truth, mission.view("a"))] == ["......#..#.", "......#...."]
    assert "locked" in mission.refusal("a", UseDoor((6, 2)))
    assert mission.turn().turn().refusal("a", UseDoor((6, 2))) is None


@pytest.mark.parametrize("rules", RULES)
def test_arrivals_are_announced_a_turn_ahead_act_at_once_and_are_not_seen(rules, tmp_path):
    arrive = f"{{ arrive = {ONE}, side = 2, {CORNER}, announce = true, to = 2 }}"
    mission = Mission(APART, trigger("turn = 3", arrive), rules).turn().reload(tmp_path)
    assert [news.turn for news in mission.told("announced", 1)] == [3] and "N" not in mission.ids
    mission.turn().reload(tmp_path).until("N")
    assert mission.battle.turn == 3 and mission["N"].square == (8, 2)
    assert mission.told("announced", 0) == mission.told("arrival", 0) == mission.view("a").enemies == []


@pytest.mark.parametrize(("more", "turn"), [("", 2), ("delay = 3", 4)])
def test_what_cannot_be_foreseen_waits_for_its_announcement(more, turn, tmp_path):
    arrive = f"{{ arrive = {ONE}, side = 2, {CORNER}, announce = true }}"
    mission = Mission(APART, trigger("enters = { from = [1, 0], to = [1, 0] }", arrive, more)).go("a", (1, 0))
    while "N" not in mission.ids:
        mission.reload(tmp_path).turn()
    assert [mission.battle.turn] == [news.turn for news in mission.told("announced", 0)] == [turn]


def test_a_squad_arrives_aboard_its_vehicles_and_what_finds_no_room_is_counted():
    riders = '{ units = [{ name = "N" }, { name = "P", skills = { piloting = 2 } }], vehicles = ["ground-car"] }'
    wide = "area = { from = [7, 0], to = [8, 1] }"
    mission = Mission(
        APART,
        trigger("turn = 1", f'{{ arrive = {riders}, side = 2, {wide} }}, {{ vehicle = "ground-cycle", at = [3, 0] }}'),
    )
    assert (mission["P"].aboard.seat, mission["N"].aboard.seat, len(mission.turn().truth.vehicles)) == (0, 1, 2)
    full = Mission("a+.A", trigger("turn = 1", '{ arrive = "raiders", side = 2, at = [2, 0] }'))
    assert full.told("arrival")[0].left_out == len(full.scenario.catalogue.squads["raiders"].units) - 1


@pytest.mark.parametrize("rules", RULES)
def test_a_side_with_a_wave_to_come_is_not_beaten(rules):
    mission = Mission(APART, trigger("turn = 3", f"{{ arrive = {ONE}, side = 2, {CORNER} }}"), rules)
    assert mission.wound("A").wound("B").turn().turn().outcome is None
    assert mission.wound("N").turn().outcome == (0, "last_standing", "")


def test_a_runaway_chain_is_stopped_and_everyone_is_told():
    def thrice(flag):
        return ", ".join([f'{{ set = "{flag}" }}, {{ clear = "{flag}" }}'] * 3)

    chain = "".join(trigger(f'flag = "{n}"', thrice(n + 1), "repeat = true") for n in range(7))
    mission = Mission(APART, trigger("turn = 1", thrice(0)) + chain)
    assert [stop.trigger for stop in mission.told("trigger_stopped", 0)] == [5, 6, 7] and mission.battle.prompt


@pytest.mark.parametrize("rules", RULES)
def test_a_battle_resumed_at_every_prompt_is_the_same_battle(rules):
    rest = trigger("turn = 2, every = 3", f"{{ arrive = {ONE}, side = 2, {CORNER}, announce = true }}")
    rest += trigger("door = [6, 2]", '{ set = "in" }') + trigger("alarm = true", '{ say = "Alarm" }', "delay = 1")
    rest += trigger("falls = true", '{ terrain = "rubble", at = [6, 0] }', 'if = "in"')
    rest += trigger("enters = { from = [4, 0], to = [7, 2] }", more="repeat = true")
    battle = Mission(APART, rest, rules, top="turn_limit = 5", B='unaware = true, gear = ["auto-rifle"]').battle
    twin, bot = Battle(battle.scenario, rules, 0), make_bot("random", 3)
    while prompt := battle.prompt:
        orders = bot.decide(battle.view(prompt.side), prompt)
        battle.submit(orders)
        twin = Battle.resume(twin.scenario, rules, 0, twin.journal, twin.answers)
        twin.submit(orders)
    assert twin.journal == battle.journal
    assert summarise_battle(battle.journal, 0, 0, (0, 1)).events["arrival"] >= 1
