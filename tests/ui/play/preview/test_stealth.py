"""Guards on the battle screen: the odds of being noticed, the noise of an attack, and the log."""

import pygame

from game.model import events
from game.model.orders import Move
from game.tactics.preview.stealth import stealth_preview
from game.ui.battle_log import log_line
from game.ui.board.picture import view_picture
from game.ui.play.preview.readout import percent
from tests.arena import Arena
from tests.ui.play.helpers import open_battle, point, scenario

GUARD = {"unaware": True}


def test_a_path_shows_the_odds_of_being_noticed_and_a_shot_who_hears_it(driver, monkeypatch):
    monkeypatch.setattr("game.ui.play.scene.has_briefing", lambda _: False)
    scene = open_battle(driver, scenario(Z=GUARD, Y=GUARD))
    point(driver, (3, 1))
    preview = stealth_preview(scene.view, scene.view.units[1], Move(((2, 1), (3, 1))))
    chances = preview.noticed, preview.alerted, preview.afterwards, *(step.chance for step in preview.steps)
    assert len(preview.steps) == 2 and set(map(percent, chances)) <= set(driver.words())
    point(driver, (10, 1))
    blocks = scene.controller.desk.preview((10, 1)).readout.blocks
    assert (blocks[-2].words, blocks[-1][:2]) == ("Heard at 60 m", ("Yew", "alert"))


def test_a_guards_next_steps_are_drawn():
    def picture(waypoint):
        view = Arena("a........... ..A.........", A={"patrol": [waypoint], "facing": 0}).view("a")
        return pygame.image.tobytes(view_picture(view, (480, 80)), "RGB")

    assert picture((7, 1)) == picture((11, 1)) != picture((5, 1))


def test_the_log_words_what_a_guard_notices():
    view = Arena("a..A", A=GUARD).view("a")
    reports = [
        events.Noticed(1001, None, "sight", 1),
        events.Noticed(1001, "suspicious", "sound"),
        events.Noticed(1001, "alert", None),
        events.Alarm(1, 1001),
        events.Alarm(1),
    ]
    assert [log_line(report, view).text for report in reports] == [
        "A does not notice a",
        "A hears something and is suspicious",
        "A is alert",
        "A raises the alarm",
        "The alarm sounds",
    ]
