"""Scripts that stop, that use a mission, and that a person plays against."""

import pytest

from game.content.errors import ContentError
from game.match import Seat, bot_seats, load_script
from tests.missions import mission_text

ARRIVAL = """
[[triggers]]
when = { turn = 2 }
do = { arrive.units = [{ name = "Late", gear = ["auto-rifle"] }], side = 1, area = { from = [2, 0], to = [2, 0] } }
"""


@pytest.fixture
def script(tmp_path):
    def write(text, grid="a.....+....#..A", mission=""):
        (tmp_path / "m.toml").write_text(mission_text(grid, mission))
        (tmp_path / "show.toml").write_text(f'kind = "demo"\nmap = "m.toml"\nbots = ["random", "random"]\n{text}')
        return load_script(tmp_path / "show.toml")

    return write


def shown(match):
    match.play_out()
    return {cue.text: match.battle.journal[cue.position].event for cue in match.cues}


def test_a_script_stops_after_its_last_turn_until_someone_takes_over(script):
    with script("last_turn = 2").match() as match:
        match.play_out()
        assert (match.stopped, match.over, match.battle.turn) == (True, False, 3)
        match.take_over(0)
        match.play_out()
        assert match.waiting.side == 0


def test_the_rehearsal_warns_of_orders_after_the_last_turn(script):
    late = script('last_turn = 1\norders = [{ turn = 3, unit = "1:a", wait = true }]')
    assert late.dry_run() == ["The orders from turn 3 on come after last_turn."]


def test_a_door_caption_shows_a_door_that_is_walked_through(script):
    walk = script("""last_turn = 1
        orders = [{ turn = 1, unit = "1:a", to = [8, 0] }]
        captions = [{ text = "In.", shows = "door", unit = "1:a" }]""")
    with walk.match() as match:
        assert shown(match)["In."].part.square == (6, 0)


def test_a_wrong_shows_lists_the_right_ones(script):
    with pytest.raises(ContentError, match=r"no event called .explosion.*alarm, alert, .*blast, .*door, .*free, "):
        script('captions = [{ text = "Bang.", shows = "explosion" }]')


def test_only_a_caption_that_is_not_optional_is_missed(script):
    captions = '[{ text = "A.", shows = "ram", optional = true }, { text = "B.", shows = "ram" }]'
    assert script(f"last_turn = 1\ncaptions = {captions}").dry_run() == ['What the caption "B." shows never happens.']


def test_a_unit_that_a_trigger_brings_on_takes_orders_and_captions(script):
    text = """last_turn = 2
        orders = [{ turn = [1, 2], unit = "1:a", wait = true }, { turn = 2, unit = "Late", to = [4, 0] }]
        captions = [{ text = "Help.", shows = "arrival", unit = "Late" }]"""
    with script(text, mission=ARRIVAL).match() as match:
        (late,) = shown(match)["Help."].figures
        assert (match.battle.view(None).units[late].square, match.notices) == ((4, 0), [])


def test_a_person_plays_a_scripted_side_and_hears_nothing_of_what_is_hidden(script):
    ambush = script("""orders = [
            { turn = 1, unit = "1:a", to = [3, 0] },
            { turn = 1, unit = "2:A", to = [12, 0] },
            { turn = 2, unit = "2:A", fire = "1:a" },
        ]
        captions = [{ text = "Go.", turn = 1 }, { text = "It creeps up.", shows = "declared", unit = "2:A" }]""")
    with ambush.match_for([Seat("You"), *bot_seats(["random"])], None, None) as match:
        while match.battle.turn < 3:
            match.play_out()
            match.submit([])
        squares = [unit.square for unit in match.battle.view(None).units.values()]
        assert (squares[0], [cue.text for cue in match.cues], match.notices) == ((0, 0), ["Go."], [])
        assert any(order.move and order.move.path[-1] == (12, 0) for each in match.battle.answers for order in each)
