import gc
import re
import weakref

import pytest
from PIL import Image
from pygame import Rect

from game.content.maps import parse_map
from game.grid.lines import line_bits
from game.match import Match, Seat, bot_seats, load_script
from game.match.commentary import commentator
from game.match.commentary.attacks import standing
from game.model.events import REFEREE, Shot
from game.ui import theme
from game.ui.board.camera import middle
from game.ui.menus.results.report import ReportScene
from game.ui.spectator import gif
from game.ui.spectator.demo import DemoScene
from game.ui.spectator.presentation.presenter import Presenter
from game.ui.spectator.presentation.storyboard import PACES
from game.ui.spectator.viewer import LiveViewer
from game.ui.system.settings import Settings
from game.words.outcomes import outcome_reason
from tests.match.test_commentary import played
from tests.ui.spectator.matches import YARD, bot_match, recorded

SCRIPT = """
kind = "demo"
title = "In the yard"
map = "yard.toml"
bots = ["random", "random"]
last_turn = 1
camera = [{ turn = 1, look = [30, 3], zoom = 2 }]
captions = [{ turn = 1, text = "Here they stand." }]
"""


@pytest.fixture
def script(tmp_path):
    (tmp_path / "yard.toml").write_text(YARD)
    (tmp_path / "show.toml").write_text(SCRIPT)
    return load_script(tmp_path / "show.toml")


def frames(presenter, seconds=0.1, **settings):
    presenter.place(Rect(0, 0, 1280, 600))
    for _ in range(5000):
        if presenter.finished:
            return
        before = presenter.viewer.animator.position
        presenter.update(seconds, Settings(volume=0, **settings))
        yield range(before, presenter.viewer.animator.position)
    pytest.fail("it never ends")


def present(driver, *matches):
    return driver.open(DemoScene(driver.app, iter(matches or [bot_match()]), presenting=True))


@pytest.mark.parametrize(("speed", "calm"), [(1, False), (8, True)])
def test_every_caption_is_shown_and_both_ends_of_every_shot_are_on_screen(speed, calm):
    with load_script("opportunity-fire").match() as match:
        match.last_turn = 5
        presenter = Presenter.of_match(LiveViewer(match, 1))
        presenter.viewer.animator.speed, camera, captions, shots = speed, presenter.viewer.camera, {}, 0
        for span in frames(presenter, reduced_motion=calm):
            captions[presenter.caption] = presenter.remark
            for audience, event in map(match.battle.journal.__getitem__, span):
                if audience & REFEREE and isinstance(event, Shot):
                    shots += 1
                    ends = [camera.to_screen(middle(end)) for end in (event.origin, event.square)]
                    assert all(map(camera.viewport.collidepoint, ends))
        assert shots
        scripted = [text for text, remark in captions.items() if text and not remark]
        assert scripted == [cue.text for cue in match.cues if cue.text]
        assert presenter.viewer.view.turn == 5


def test_dead_time_is_hurried_and_the_last_fall_is_slowest():
    with load_script("grenade-scatter").match() as match:
        match.play_out()
        record = match.record()
    beats = Presenter.of_record(record, highlights=False).storyboard.beats
    assert {beat.pace for beat in beats if beat.new_turn} == {PACES["idle"]}
    presenter = Presenter.of_record(record, highlights=True)
    slowest = [beat.position for beat in presenter.storyboard.beats if beat.pace == PACES["decisive"]]
    assert "fell" in {record.journal[position].event.kind for position in slowest}
    captions = [presenter.caption for _ in frames(presenter)]
    assert 20 < len(captions) * 0.1 < 40
    assert set(captions) - {""} == {beat.caption for beat in presenter.storyboard.beats if beat.caption}


def test_the_cards_come_in_order_and_are_tidy(driver):
    scene = present(driver)
    presenter = scene.presentation.presenter
    assert driver.shows("Yard")
    driver.assert_tidy_everywhere()
    driver.until(lambda: presenter.card.kind == "squad", seconds=2)
    assert all(driver.shows(unit.sheet.name) for unit in scene.screening.view.units.values() if unit.side == 0)
    driver.assert_tidy_everywhere(ellipses=True)
    driver.press("]", "]", "]", "]", "f", "f", "f")
    driver.until(lambda: presenter.card is not None)
    assert driver.shows(outcome_reason(recorded().outcome))
    driver.assert_tidy_everywhere(ellipses=True)
    driver.until(lambda: isinstance(driver.scene, ReportScene), seconds=0.5)
    assert driver.scene.record.journal == recorded().journal


def test_a_key_brings_the_panels_and_takes_them_away_at_the_same_moment(driver):
    scene = present(driver)
    driver.press("]", "space", "]")
    position = scene.screening.animator.position
    driver.press("p", "v")
    assert "minimap" in scene.controls.drawn
    driver.press("p")
    assert "minimap" not in scene.controls.drawn
    assert (scene.screening.animator.position, scene.screening.view.side) == (position, None)
    driver.press("space")
    driver.until(lambda: scene.screening.animator.position > position)


def test_a_loop_lets_go_of_each_battle(driver):
    scene = driver.open(DemoScene(driver.app, (bot_match(seed=seed) for seed in range(3)), presenting=True))
    driver.step(2)
    first = [weakref.ref(each) for each in (scene.match, scene.screening.board, scene.presentation.presenter)]
    driver.press("]", "]")
    assert line_bits.cache_info().currsize
    scene.act("skip")
    assert not line_bits.cache_info().currsize
    driver.step(2)
    gc.collect()
    assert [each() for each in first] == [None] * 3


def test_the_report_opens_the_highlights_which_end_on_the_result(driver):
    driver.open(ReportScene(driver.app, recorded()))
    driver.click("Highlights")
    driver.until(lambda: driver.scene.presenter.finished, seconds=0.5)
    assert driver.shows(outcome_reason(recorded().outcome))
    driver.click("Again")
    assert driver.scene.presenter.card.kind == "title"


def test_a_zoom_on_turn_one_is_obeyed_with_the_panels(driver, script):
    viewer = driver.open(DemoScene(driver.app, iter([script.match()]))).screening
    driver.until(lambda: viewer.caption)
    assert viewer.camera.size == 2 * viewer.usual_size
    early = LiveViewer(script.match(), 1)
    early.update(0.1, Settings(volume=0))
    early.place(Rect(0, 0, 800, 500), 30)
    assert early.camera.size == 60


def test_a_gif_follows_a_camera_cue_and_keeps_its_caption_off_the_board(script, tmp_path, monkeypatch):
    seen, draw = [], gif.draw_presentation

    def noting(canvas, presenter):
        with theme.collect_text() as texts:
            board = canvas.pixels(draw(canvas, presenter))
        camera = presenter.viewer.camera
        for text in texts:
            if text.words == "Here they stand.":
                seen.append((board.colliderect(text.rect), camera.size / presenter.framer.usual_size, camera.centre[0]))

    monkeypatch.setattr(gif, "draw_presentation", noting)
    with script.match() as match:
        gif.write_gif(match, tmp_path / "yard.gif")
    assert seen[0] == (False, 2, 30.5)
    with Image.open(tmp_path / "yard.gif") as film:
        assert film.size == gif.SIZE


def test_a_person_who_plays_a_script_reads_its_captions(driver, script):
    driver.app.play(script.match_for([Seat("You"), *bot_seats(["random"])], None, None))
    driver.until(lambda: driver.scene.ordering)
    assert driver.shows("Here they stand.")
    driver.assert_tidy_everywhere(ellipses=True)


def test_the_strip_is_seldom_empty_repeats_no_wording_and_drops_what_is_no_longer_true(monkeypatch):
    used = []
    monkeypatch.setattr(commentator, "_filled", lambda line, facts: used.append(line) or f"{line} {facts}")
    record = played("crossroads", "column", 3)[0]
    presenter, strip = Presenter.of_record(record, highlights=False), []
    for _ in frames(presenter, 0.25):
        view = presenter.viewer.view
        strip += [] if presenter.card else [presenter.caption]
        if counts := re.search(r"'more': (\d+), 'fewer': (\d+)", presenter.caption):
            heads = sorted((standing(view, side) for side in (0, 1)), reverse=True)
            assert [int(counts[1]), int(counts[2])] in (heads, sorted(view.scores, reverse=True))
    assert len(used) == len(set(used)) > 10
    assert strip.count("") < len(strip) / 4


def test_a_missions_message_is_a_caption():
    scenario = parse_map(YARD + '[[triggers]]\nwhen = { turn = 1 }\ndo = [{ say = "The gate is open." }]')
    with Match(scenario, bot_seats(["random", "random"])) as match:
        match.play_out()
        presenter = Presenter.of_record(match.record(), highlights=False)
    assert "The gate is open." in {presenter.caption for _ in frames(presenter)}


def test_a_caption_that_names_a_square_waits_for_it_and_shows_it(tmp_path):
    (tmp_path / "yard.toml").write_text(YARD)
    captions = '{ turn = 1, square = [44, 7], text = "Here." }, { shows = "shot", square = [45, 0], text = "Never." }'
    (tmp_path / "show.toml").write_text(
        f'kind = "demo"\ntitle = "Yard"\nmap = "yard.toml"\nlast_turn = 2\ncaptions = [{captions}]'
    )
    with load_script(tmp_path / "show.toml").match() as match:
        presenter = Presenter.of_match(LiveViewer(match, 1))
        seen = {(presenter.caption, presenter.square, presenter.framer.shows([(44.5, 7.5)])) for _ in frames(presenter)}
        assert any(isinstance(event, Shot) for _, event in match.battle.journal)
    assert ("Here.", (44, 7), True) in seen
    assert "Never." not in {caption for caption, *_ in seen}
