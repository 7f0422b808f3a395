from game import Battle, load_map
from game.grid.geometry import Direction
from game.model.events import Alarm, Changed, Entry, Exploded, Harmed, Notice, ShipDamaged, audience_of
from game.model.mission import GoalScored
from game.model.orders import Fire, Watch
from game.model.snapshots import with_component
from game.model.talents import UseTalent, WindingUp
from game.model.view import View
from game.ui.battle_log import BattleLog, LogLine
from game.ui.recap import build_recap
from game.words.log.missions import mission_line
from tests.arena import MISS, Arena
from tests.battle.talents.test_wind_ups import having
from tests.ui.play.helpers import open_battle, wait


def recap_of(arena, *extra):
    """Side 0's, with `extra` events at the end of the turn just played."""
    battle, log = arena.battle, BattleLog()
    journal = [*battle.journal[:-2], *(Entry(audience_of(0), event) for event in extra), *battle.journal[-2:]]
    view = View(battle.scenario.field, battle.view(0).catalogue, battle.rules, 0)
    for position, (audience, event) in enumerate(journal):
        if audience & audience_of(0):
            log.add_event(event, view, position)
            view.apply(event)
    return build_recap(journal, view, log, len(journal))


def test_watchers_with_one_reason_share_a_line():
    arena, away = Arena(".a......A .b....... .c.......", first=1), (Direction.WEST, Watch())
    arena.load(then=MISS).turn(a=away, b=away, c=away, A=(arena.path("A", (6, 0)), Fire((arena.ids["a"],))))
    assert [line.text for line in recap_of(arena.until("a")).orders] == [
        "a, b and c did not fire at A: A was behind them"
    ]


def test_alarms_and_ship_damage_are_told():
    arena = Arena("a....A", first=1).turn().until("a")
    assert recap_of(arena).alerts == []
    alarm, ship = recap_of(arena, Alarm(1), ShipDamaged(None, "darkness", None)).alerts
    assert "alarm" in alarm.text.lower() and ship.text == "Ship damage. The lights go out"


def test_rescues_come_first_and_a_blast_is_named_but_not_its_unseen_thrower():
    arena = Arena("ab...A", first=1).turn().until("a")
    a, b = arena.ids["a"], arena.ids["b"]
    blast = Exploded("frag-grenade", None, ()), Harmed(a, None, "", "blast", 9, 9)
    recap = recap_of(arena, *blast, Notice("aid", a, "stabilised"), Notice("recovered", b, "revived"))
    assert [line.text for line in recap.ours] == [
        "a stops a friend's bleeding",
        "b comes round",
        "a took 9 from someone unseen (Frag grenade)",
    ]


def test_a_point_is_news_only_when_it_changes_hands():
    with Battle(load_map("airstrip"), seed=1) as battle:
        view = battle.view(0).copy()
    key, goal = next(each for each in view.mission.goals.items() if each[1].points)
    told = []
    for holder in (0, 0, 1):
        scored = GoalScored(key, (0, 0), (holder, *[None] * (len(goal.points) - 1)))
        told.append(mission_line(scored, view))
        view.apply(scored)
    assert [line.major for line in told] == [True, False, True]
    assert f"taken by {view.map.sides[1].name}" in told[2].text


def test_a_new_recap_opens_at_its_top(driver, monkeypatch):
    lines = [LogLine(f"Line {number}") for number in range(40)]
    monkeypatch.setattr(
        "game.ui.play.panels.recap.build_recap", lambda *given: build_recap(*given)._replace(ours=lines)
    )
    open_battle(driver)
    driver.control("recap lines").wheel(-2)
    assert "Line 0" not in driver.words() and "Line 6" in driver.words()
    driver.click("Commit orders")
    wait(driver)
    assert "Line 0" in driver.words()


def test_a_wind_up_is_an_alert_only_while_it_stands():
    arena = Arena("a.....A ......B", first=1, A=having("kill-lane")).turn(A=UseTalent("kill-lane", (2, 0))).until("a")
    assert ["Kill lane" in line.text for line in recap_of(arena).alerts] == [True]
    assert not recap_of(arena, Changed(arena.ids["A"], with_component(arena["A"], WindingUp, None).extras)).alerts
