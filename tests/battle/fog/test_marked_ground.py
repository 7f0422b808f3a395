"""A side knows only the part of a wind-up's mark that it has seen."""

import pytest

from game import UseTalent, wind_up_danger
from game.battle.fog.common import CommonJournal
from game.model.components import Position
from game.model.copying import replace
from game.model.events import Sighted, audience_of
from game.model.snapshots import Marker
from game.tactics.line_of_sight import side_field_of_view
from game.tactics.talents.marks import known_marks
from tests.arena import RULES, Arena
from tests.battle.talents.test_talent_effects import having

pytestmark = pytest.mark.parametrize("rules", RULES)
ROUND_THE_CORNER = """
    ........A.
    ..########
    ..#.......
    a.#.......
"""


def marked(rules, talent="ride-down", grid=ROUND_THE_CORNER):
    return Arena(grid, rules, A=having(talent)).turn(A=UseTalent(talent, (0, 0)))


def markers_told(entries):
    return [e.piece for _, e in entries if isinstance(e, Sighted) and isinstance(e.piece, Marker)]


def test_the_end_of_a_strip_does_not_show_where_it_begins(rules, tmp_path):
    arena = marked(rules)
    view = arena.reload(tmp_path).view("a")
    (known,), (whole,) = known_marks(view), known_marks(arena.truth)
    in_sight = set(view.terrain.squares(side_field_of_view(view)))
    assert known.user is None and (7, 0) in whole.mark.squares
    assert set(known.mark.squares) == set(whole.mark.squares) & in_sight
    assert [marker.thing for marker in arena.view("A").markers.values()] == [whole.mark]
    table = CommonJournal(arena.battle.blank_view, [0, 1])
    table.extend(arena.battle.journal)
    assert [marker.thing for marker in markers_told(table.entries)] == [known.mark]
    further = marked(rules, grid=ROUND_THE_CORNER.replace("A.", ".A"))
    assert further.view("a").markers == view.markers


def test_an_aim_that_is_out_of_sight_is_not_told(rules):
    arena = Arena("a..#.... ...#.... ...#...A ........", rules, A=having("call-mortar"))
    arena.turn(A=UseTalent("call-mortar", (4, 3)))
    view = arena.view("a")
    (marker,) = view.markers.values()
    assert marker.square == marker.thing.square != (4, 3)
    assert view.terrain.region(marker.thing.squares) & ~side_field_of_view(view) == 0


def test_it_learns_more_as_it_looks_and_the_mark_lands_on_all_its_ground(rules):
    arena = marked(rules)
    since = len(arena.battle.journal)
    (before,) = known_marks(arena.view("a"))
    assert (4, 0) not in before.mark.squares
    arena.turn(a=arena.path("a", (4, 0), "run"))
    told = markers_told(entry for entry in arena.battle.journal[since:] if entry.audience & audience_of(0))
    assert set(before.mark.squares) < set(told[-1].thing.squares)
    assert [event.target for event in arena.events("harm")] == [arena.ids["a"]]


def test_a_part_gives_the_harm_of_the_whole(rules):
    arena = marked(rules)
    there = replace(arena["a"], position=Position((0, 0)))
    (part,), (whole,) = (wind_up_danger(view, there) for view in (arena.view("a"), arena.truth))
    assert len(part.squares) < len(whole.squares)
    assert part.harm_to(there.id) == whole.harm_to(there.id) > 0


def test_a_maker_in_sight_shows_the_whole_mark_once(rules):
    arena = Arena("a..#.... ...#.... .......A", rules, A=having("call-mortar"))
    arena.turn(A=UseTalent("call-mortar", (4, 1)), a=arena.path("a", (2, 2)))
    view, (whole,) = arena.view("a"), known_marks(arena.truth)
    assert [marker.thing for marker in view.markers.values()] not in ([], [whole.mark])
    assert [known.mark for known in known_marks(view)] == [whole.mark]


def test_the_fire_that_a_strip_leaves_is_known_only_where_it_is_seen(rules):
    arena = marked(rules, "flame-strip").turn()
    view = arena.view("a")
    assert view.clouds["fire"] == arena.truth.clouds["fire"] & side_field_of_view(view) != arena.truth.clouds["fire"]
