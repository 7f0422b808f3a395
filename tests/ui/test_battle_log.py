from game.grid.geometry import Direction
from game.grid.tiles import Tile
from game.model import events
from game.model.components import Aboard
from game.model.events import Roll
from game.model.rolls import RollTerms
from game.ui.battle_log import BattleLog
from tests.ui.board.factories import unit, vehicle, view_of

GREEN = Roll(41, True, RollTerms("column", column="+2"), "green")


def log_of(*happenings):
    view, log = view_of("....#.", unit(1, (0, 0)), unit(2, (3, 0), 1), side=0), BattleLog()
    for position, event in enumerate(happenings):
        log.add_event(event, view, position)
        view.apply(event)
    return log


def lines_of(*happenings):
    return [(line.text, line.detail) for line in log_of(*happenings).lines]


def test_a_hit_and_its_damage_share_a_line_with_the_roll():
    shot = events.Shot(1, 2, (0, 0), (3, 0), Direction.EAST, "auto-rifle", True, GREEN, "reaction")
    assert lines_of(shot, events.Harmed(2, 1, "auto-rifle", "shot", 20, 15)) == [
        ("Unit 1 hits Unit 2 on the move: 15 damage", "rolled 41 on +2: Green · Auto-rifle · 5 of 20 stopped")
    ]


def test_an_unseen_shooter_gives_away_only_a_direction():
    shot = events.Shot(None, 1, None, (0, 0), Direction.SOUTH_WEST, "", False, None)
    assert lines_of(shot) == [("Someone unseen misses Unit 1", "from the north-east")]


def test_each_victim_of_a_blast_has_a_line_and_a_roll():
    harms = [events.Harmed(id, None, "frag-grenade", "blast", 40, 40, (GREEN,)) for id in (1, 2)]
    lines = lines_of(events.Exploded("frag-grenade", (1, 0), ()), *harms)
    assert [text for text, _ in lines[1:]] == ["Unit 1 takes 40 damage", "Unit 2 takes 40 damage"]
    assert all(GREEN.text in detail for _, detail in lines[1:])


def test_a_wall_is_named_when_it_is_shot_and_when_it_falls():
    shot = events.Shot(1, None, (0, 0), (4, 0), Direction.EAST, "auto-rifle", True, GREEN)
    lines = lines_of(shot, events.TileChanged((4, 0), Tile.WALL, 5), events.TileChanged((4, 0), Tile.RUBBLE))
    assert [text for text, _ in lines] == ["Unit 1 hits the wall", "The wall is destroyed"]


def test_a_unit_keeps_its_name_after_it_leaves_sight():
    lines = lines_of(events.Lost(2), events.Notice("leave", 2))
    assert [text for text, _ in lines] == ["Unit 2 goes out of sight", "Unit 2 gets out"]


THIRD, FOURTH = (events.Sighted(unit(id, (5, 0), 1)) for id in (3, 4))
CREW = [unit(id, (5, 0), 1, aboard=Aboard(9, id - 5)) for id in (5, 6, 7)]
CAR_COMES = [events.Sighted(piece) for piece in (vehicle(9, (5, 0), 1), *CREW)]
CAR_GOES = [events.Lost(id) for id in (9, 5, 6, 7)]
NEXT_PHASE = events.PhaseBegan(1, "attacks")


def test_a_vehicle_and_its_crew_share_a_line():
    assert [text for text, _ in lines_of(*CAR_COMES, NEXT_PHASE, *CAR_GOES)] == [
        "Ground car comes into sight with its crew",
        "Ground car goes out of sight with its crew",
    ]


def test_what_only_flickers_through_sight_has_no_line():
    assert lines_of(THIRD, FOURTH, events.Lost(3)) == [("Unit 4 comes into sight", "")]
    assert lines_of(events.Lost(2), events.Sighted(unit(2, (3, 0), 1))) == []
    assert lines_of(*CAR_COMES, *CAR_GOES) == []


def test_a_unit_that_stays_or_acts_in_sight_keeps_both_lines():
    assert len(lines_of(THIRD, NEXT_PHASE, events.Lost(3))) == 2
    assert len(lines_of(THIRD, events.Notice("reload", 3), events.Lost(3))) == 3


def test_a_rewound_log_is_as_it_was_at_that_moment():
    shot = events.Shot(1, 2, (0, 0), (3, 0), Direction.EAST, "auto-rifle", True, GREEN)
    story = [THIRD, FOURTH, events.Lost(3), NEXT_PHASE, shot, events.Harmed(2, 1, "auto-rifle", "shot", 20, 15)]
    for position in range(len(story)):
        log = log_of(*story)
        log.rewind(position)
        assert log.lines == log_of(*story[:position]).lines


def test_windows_that_break_together_share_a_line():
    panes = [events.TileChanged((x, 0), Tile.BROKEN_WINDOW) for x in (1, 2)]
    assert lines_of(*panes) == [("A window shatters", "")]


def test_a_run_of_squares_that_change_alike_takes_one_line():
    view, log = view_of(".####.", unit(1, (0, 0)), side=0), BattleLog()
    for x in range(1, 5):
        log.add_event(event := events.TileChanged((x, 0), Tile.RUBBLE, 0), view, x)
        view.apply(event)
    assert len(log.lines) == 1
