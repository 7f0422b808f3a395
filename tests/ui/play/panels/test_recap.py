from game.grid.geometry import Direction
from game.model.events import Alarm, Entry, ShipDamaged, audience_of
from game.model.orders import Fire, Watch
from game.model.view import View
from game.ui.battle_log import BattleLog
from game.ui.recap import build_recap
from tests.arena import MISS, Arena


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
