import pytest
from pygame import Rect

from game.grid.geometry import Direction
from game.model import events
from game.model.events import REFEREE, Entry, audience_of
from game.model.orders import Allowance, Fire, Order, Prompt
from game.ui.battle_log import LogLine
from game.ui.board.animation.animator import Animator
from game.ui.board.camera import Camera
from game.ui.log_topics import explain_dice
from game.ui.recap import build_recap
from game.ui.review.rewatch import RewatchScene
from game.ui.review.wide_log import LogScene
from game.ui.system.settings import Settings
from tests.ui.board.factories import unit, view_of
from tests.ui.play.helpers import RULEBOOKS, ZED, click, open_battle, scenario, wait

SHARP = {"skills": {"projectile": 8}, "dexterity": 100}


@pytest.fixture
def after(driver):
    """Ash and Birch both fire at Zed, who falls to Ash."""
    scene = open_battle(driver, scenario(A=SHARP, Z={"stamina": 1}), enemy=[Order(ZED + 1, action=Fire((2,) * 3))])
    click(driver, (10, 1))
    click(driver, (10, 1))
    driver.act("commit")
    wait(driver)
    return scene


def test_the_recap_tells_who_fell_and_which_order_did_not_happen(driver, after):
    assert driver.shows("Since your last orders") and driver.shows("Zed is out of the battle:")
    assert [line.text for line in after.recap.recap.orders] == [
        "Birch did not fire at Zed, and attacked Yew instead: Zed was down already"
    ]
    driver.resize((1024, 600))
    assert driver.shows("Zed was down already")
    driver.press("escape")
    assert driver.scene is after and not driver.shows("Since your last orders")
    driver.act("recap")
    assert driver.shows("Since your last orders")
    click(driver, (2, 4))
    assert not driver.shows("Since your last orders")


def test_a_long_entry_begins_under_its_heading(driver, after):
    after.recap.rows = [LogLine("New enemies", weight="heading"), LogLine("Limpet: " + "it clings on. " * 40)]
    driver.resize((1024, 600))
    assert driver.shows("New enemies") and driver.shows("Limpet: it clings")


def test_the_recap_gives_way_to_a_preview_unless_it_is_asked_for(driver, after):
    driver.resize((1024, 600))
    driver.hover("Commit orders")
    driver.move(after.camera.rect_of(after.view.units[ZED + 1].square).center)
    assert driver.shows("Expected damage") and driver.shows("Downs it")
    assert after.recap.open and not driver.shows("Since your last orders")
    driver.hover("Commit orders")
    assert driver.shows("Since your last orders")
    driver.move(after.camera.rect_of(after.view.units[ZED + 1].square).center)
    driver.act("recap")
    assert driver.shows("Since your last orders")


def test_the_dice_are_in_the_tooltip_unless_the_option_shows_them(driver, after):
    driver.act("recap")
    place = max(
        index
        for index, line in enumerate(after.table.animator.log.lines)
        if line.topic in ("attack", "harm") and line.legend
    )
    assert not driver.shows("rolled")
    assert "rolled" in (tip := driver.hover(f"Log line {place}")) and "Yellow a quarter" in tip
    driver.app.change_settings(show_dice=True)
    assert driver.shows("rolled")


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_every_rulebook_explains_its_dice(rules):
    assert all(explain_dice(rules, (kind,)) for kind in ("skill", "check", "initiative"))


def test_the_last_turn_is_watched_again_and_the_battle_is_as_it_was(driver, after):
    before, centre = after.view.copy(), after.camera.centre
    driver.act("rewatch")
    scene = driver.scene
    assert scene.animator.view.turn == 1 and scene.animator.view.side == 0 and scene.animator.view.units[ZED].up
    driver.act("pause")
    line = scene.current
    for way, expected in (("step", line + 1), ("step", line + 2), ("step-back", line + 1)):
        driver.act(way)
        driver.until(lambda: not scene.busy, seconds=0.5)
        assert scene.current == expected
    driver.assert_tidy(ellipses=True)
    driver.act("pause")
    driver.until(lambda: not scene.busy, seconds=0.5)
    assert scene.animator.view == before
    driver.press("escape")
    assert driver.scene is after and after.ordering and (after.view, after.camera.centre) == (before, centre)


def test_the_wide_log_filters_and_a_line_opens_its_moment(driver, after):
    driver.act("log")
    log = driver.scene
    assert isinstance(log, LogScene)
    driver.assert_tidy(ellipses=True)
    driver.click("Show", "Show", "About", "About", "About")
    assert [line.text.split(":")[0] for line in log.lines] == ["Turn 1", "Ash hits Zed", "Zed is out of the battle"]
    driver.click("Lines 1")
    scene = driver.scene
    driver.until(lambda: not scene.busy, seconds=0.5)
    assert isinstance(scene, RewatchScene) and scene.log.lines[scene.current] is log.lines[1]


def test_the_recap_holds_only_what_the_side_has_learnt():
    ours, prompt = audience_of(0), events.Prompted(Prompt(0, (1,), Allowance(), False, 1))
    journal = [
        Entry(ours, events.Harmed(1, 2, "auto-rifle", "shot", 5, 5)),
        Entry(ours, prompt),
        Entry(REFEREE, events.Harmed(1, 2, "auto-rifle", "shot", 9, 9)),
        Entry(ours, events.Harmed(1, None, "", "shot", 9, 9)),
        Entry(REFEREE | audience_of(1), events.Fell(2, 1, (3, 0), "dead")),
        Entry(ours, prompt),
    ]
    animator = Animator(view_of("....#.", unit(1, (0, 0)), unit(2, (3, 0), 1), side=0), journal)
    animator.skip()
    recap = build_recap(journal, animator.view, animator.log, animator.position)
    assert [line.text for lines in recap for line in lines] == ["Unit 1 took 9 from someone unseen"]


@pytest.mark.parametrize("reduced", [False, True])
@pytest.mark.parametrize(
    "event",
    [
        events.Fell(2, 1, (34, 0), "out"),
        events.Rammed(None, None, 2, (34, 0), 20, True, ()),
        events.Exploded("frag-grenade", (34, 0), ((34, 0),)),
    ],
    ids=lambda event: event.kind,
)
def test_a_big_moment_gets_the_middle_of_the_screen_and_a_pause(event, reduced):
    view, camera = view_of("." * 60, unit(1, (0, 0)), unit(2, (34, 0), 1), side=0), Camera(60, 1, Rect(0, 0, 600, 90))
    view.turn = 1
    camera.set_size(30)
    after = events.Shot(1, 2, (0, 0), (34, 0), Direction.EAST, "auto-rifle", False, None)
    animator, frames = Animator(view, [Entry(audience_of(0), each) for each in (event, after)], camera), 0
    while animator.position < 2:
        shown = animator.position
        animator.update(0.02, Settings(reduced_motion=reduced, volume=0))
        if not shown and animator.position:
            assert abs(camera.centre[0] - 34.5) <= 1.5
        frames += animator.position == 1
        camera.settle() if reduced else camera.update(0.02)
    assert frames * 0.02 >= 0.6
