import random

import pytest

from game.battle import Battle
from game.match import Match
from game.model.events import Prompted
from game.records import Playback, playback
from tests.records.helpers import RULEBOOKS, fought


@pytest.mark.parametrize("side", [None, 0, 1])
def test_scrubbing_either_way_shows_what_the_side_knew_then(side, monkeypatch):
    monkeypatch.setattr(playback, "_STRIDE", 16)
    record = fought()
    timeline, known = Playback(record), {}
    with Battle(record.scenario, record.rules, record.seed) as battle:
        for answer in record.answers:
            battle.submit(answer)
            known[len(battle.journal)] = battle.view(side)
    for position in random.Random(1).sample(sorted(known), len(known)):
        assert timeline.view(position, side) == known[position]


def test_a_view_handed_out_can_be_changed_without_harm():
    timeline = Playback(fought())
    timeline.view(0).fold(fought().journal)
    assert timeline.view(0).units == {}


def test_the_timeline_starts_with_all_forces_placed_and_steps_by_turns():
    timeline = Playback(fought())
    assert len(timeline.view(timeline.start).units) == 4
    assert list(timeline.turns) == list(range(1, fought().turn + 1))
    second = timeline.next_turn(timeline.start)
    assert second == timeline.turns[2]
    assert timeline.previous_turn(second + 1) == second
    assert timeline.previous_turn(second) == timeline.previous_turn(0) == timeline.start
    assert timeline.next_turn(timeline.end - 1) == timeline.end


def test_a_side_is_not_shown_the_prompts_of_another():
    timeline = Playback(fought())
    assert {event.prompt.side for event in timeline.events(0, timeline.end, 1) if isinstance(event, Prompted)} == {1}


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_playing_on_from_anywhere_with_the_same_bots_gives_the_same_battle(rules):
    record = fought(rules)
    timeline = Playback(record)
    for position in (0, timeline.end // 2, timeline.end):
        with Match.resume(timeline.from_here(position)) as match:
            assert not match.over
            match.play_out()
            assert match.record() == record
