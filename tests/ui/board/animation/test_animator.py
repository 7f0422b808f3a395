from typing import get_args

import pytest

from game.content.library import stock_catalogue
from game.content.vocabulary import ShotLook
from game.grid.geometry import Direction
from game.model import events
from game.model.components import Position
from game.model.events import Entry, audience_of
from game.model.rolls import Roll
from game.ui import sound
from game.ui.board.animation.animator import Animator
from game.ui.board.animation.decals import blast_kind
from game.ui.board.animation.events import notice_feedback
from game.ui.board.animation.timing import NOTICE_FEEDBACK
from game.ui.sound.synthesis import recipes
from game.ui.system.settings import Settings
from tests.ui.board.factories import OPEN, pixels, unit, vehicle, view_of

USUAL, CALM = Settings(), Settings(reduced_motion=True)
CATALOGUE = stock_catalogue()
BLAST = tuple((x, y) for x in (6, 7, 8) for y in (2, 3, 4))


def shot(weapon="auto-rifle", hit=True):
    return events.Shot(1, 2, (1, 2), (7, 3), Direction.EAST, weapon, hit, None)


WALK = [events.Changed(1, Position((x, 2))) for x in range(2, 6)]
DRIVE = [events.Changed(3, Position((x, 5))) for x in range(1, 4)]
REPORTS = [
    *{weapon.shot: shot(name) for name, weapon in CATALOGUE.weapons.items()}.values(),
    *{blast_kind(kind): events.Exploded(name, (7, 3), BLAST) for name, kind in CATALOGUE.explosives.items()}.values(),
    *{kind.use: events.Threw(1, (1, 2), (7, 3), name, None) for name, kind in CATALOGUE.explosives.items()}.values(),
    *(events.Notice(name, 1, condition="stunned") for name in get_args(events.NoticeName)),
    events.Shot(None, 2, None, (7, 3), Direction.WEST, "", False, None),
    events.Shot(1, None, (1, 2), None, Direction.EAST, "auto-rifle", False, None, burst=True),
    events.Threw(None, None, (7, 3), "frag-grenade", None),
    events.Threw(1, (1, 2), None, "frag-grenade", None),
    events.Exploded("frag-grenade", None, BLAST[:2]),
    events.Scattered("frag-grenade", ((3, 1), (4, 1), (5, 0)), 4, "long"),
    events.Struck(1, 2, (7, 3), "", "blow", True, None),
    events.Struck(None, 2, (7, 3), "", "disarm", False, None),
    events.Rammed(3, None, 2, (7, 3), 20, True, ()),
    events.Crashed(3, None, (2, 5), 20, 9, False),
    events.Harmed(2, 1, "auto-rifle", "shot", 9, 7),
    events.Fell(2, 1, (7, 3), "dead"),
    events.ShipDamaged((4, 4), "breach", None),
]


@pytest.fixture(autouse=True)
def heard(monkeypatch):
    names = []
    monkeypatch.setattr(sound, "play", lambda name, volume: names.append(name))
    return names


def animator_of(*journal):
    view = view_of(OPEN, unit(1, (1, 2)), unit(2, (7, 3), 1), vehicle(3, (0, 5)), side=0)
    return Animator(view, [event if isinstance(event, Entry) else Entry(audience_of(0), event) for event in journal])


def frames(animator, settings=USUAL, seconds=0.05):
    while animator.busy:
        animator.update(seconds, settings)
        yield animator


def film(animator, settings=USUAL, seconds=0.15):
    return [pixels(shown.view, shown.stage) for shown in frames(animator, settings, seconds)]


@pytest.mark.parametrize("report", REPORTS, ids=lambda report: report.kind)
def test_every_report_is_seen_heard_and_logged(report, heard):
    animator = animator_of(report)
    still = pixels(animator.view)
    for _ in range(5):
        animator.update(0.04, USUAL)
    assert pixels(animator.view, animator.stage) != still
    assert heard
    assert set(heard) <= set(recipes())
    assert len(animator.log.lines) == 1


def test_every_deed_and_look_of_shot_has_its_word_or_sound():
    assert set(NOTICE_FEEDBACK) >= set(get_args(events.NoticeName))
    assert set(get_args(ShotLook)) <= set(recipes())


def test_a_failed_attempt_is_not_hailed_as_a_success():
    def word(success):
        return notice_feedback(events.Notice("rage", 1, roll=Roll(1, success)), view_of())[0]

    assert (word(True), word(False)) == ("rage!", "fails")
    assert notice_feedback(events.Notice("task-done", None, "too-late"), view_of())[0] == "too late"


def test_a_figure_passes_between_squares_and_arrives_before_it_shoots():
    places = []
    for animator in frames(animator_of(*WALK, shot()), seconds=0.02):
        if 1 in animator.stage.poses:
            places.append(animator.stage.poses[1].at[0])
            assert not animator.log.lines
    assert places == sorted(places)
    assert any(place % 1 != 0.5 for place in places)
    assert animator.idle
    assert animator.view.units[1].square == (5, 2)


def test_what_a_side_does_not_learn_changes_no_frame_and_no_sound(heard):
    secret = Entry(audience_of(1), events.Exploded("frag-grenade", (7, 3), BLAST))
    plain, sounds = film(animator_of(*WALK, shot(hit=False))), list(heard)
    heard.clear()
    assert film(animator_of(secret, *WALK, *[secret] * 500, shot(hit=False), secret)) == plain
    assert heard == sounds


def test_speed_shortens_the_show():
    def length(speed):
        return len(list(frames(animator_of(*[shot()] * 20), Settings(animation_speed=speed), 1 / 60)))

    assert length(4) < length(1) / 3


def test_reduced_motion_has_no_sliding_or_particles_and_leaves_the_same_scene():
    journal = [*WALK, *DRIVE, events.Exploded("frag-grenade", (7, 3), BLAST)]
    calm, lively = animator_of(*journal), animator_of(*journal)
    assert all(not shown.stage.poses and len(shown.stage.effects) <= 2 for shown in frames(calm, CALM))
    assert max(len(shown.stage.effects) for shown in frames(lively)) > 10
    assert pixels(calm.view, calm.stage) == pixels(lively.view, lively.stage)


def test_a_step_plays_one_line_of_the_log_and_then_sleeps():
    animator = animator_of(*WALK, shot(), shot(), shot())
    for lines in (1, 2):
        animator.step()
        list(frames(animator))
        assert len(animator.log.lines) == lines
    assert not animator.idle


def test_skipping_is_silent_and_leaves_what_watching_leaves(heard):
    journal = [*DRIVE, shot(), events.Exploded("frag-grenade", (7, 3), BLAST)]
    skipped, watched = animator_of(*journal), animator_of(*journal)
    skipped.skip()
    assert not heard
    assert not skipped.busy
    assert pixels(skipped.view, skipped.stage) == film(watched)[-1] != pixels(skipped.view)
    assert skipped.log.lines == watched.log.lines


def test_a_journal_cut_by_an_undo_takes_back_tracks_and_lines():
    animator = animator_of(*DRIVE, shot())
    before = pixels(animator.view, animator.stage)
    animator.skip()
    animator.journal.clear()
    animator.update(0.1, USUAL)
    assert pixels(animator.view, animator.stage) == before
    assert not animator.log.lines


def test_a_condition_floats_whatever_the_log_says_of_it():
    caught, resisted = (events.Notice(name, 1, condition="stunned") for name in ("afflicted", "check"))
    assert (notice_feedback(caught, view_of())[0], notice_feedback(resisted, view_of())[0]) == (
        "stunned",
        "not stunned",
    )


def walk(id, y):
    steps = [events.Changed(id, Position((x, y), moving=True)) for x in range(2, 8)]
    return [*steps, events.Changed(id, Position((7, y)))]


@pytest.mark.parametrize("settings", [USUAL, CALM])
@pytest.mark.parametrize("fired_on", [False, True])
def test_moves_play_together_unless_they_draw_fire(settings, fired_on):
    *steps, stop = walk(1, 2)
    animator = animator_of(*steps, *[shot(hit=False)] * fired_on, stop, *walk(3, 5))
    for _ in range(3):
        animator.update(0.02, settings)
    assert (animator.view.vehicles[3].square == (7, 5)) != fired_on
    assert fired_on or settings is CALM or set(animator.stage.poses) == {1, 3}
