"""An unfinished battle replays only through the viewer's own fog."""

from game.match import Match, Seat
from game.records import list_saves, load_record, save_named
from game.ui import theme
from game.ui.input.keymap import key_groups
from game.ui.menus.saves import SavesScene
from tests.ui.play.helpers import WALLED, scenario


def sides_shown(driver):
    return {unit.side for unit in driver.scene.screening.view.units.values()}


def open_saved(driver, *seats):
    match = Match(scenario(WALLED), seats, "column", 1)
    match.play_out()
    path = save_named(match.record(), "Mine")
    driver.open(SavesScene(driver.app))
    driver.click("Watch replay")
    return path


def test_no_key_shows_a_solo_player_more_than_their_side_saw(driver):
    open_saved(driver, Seat("You"), Seat("Foe", "recruit"))
    replay = driver.scene
    for action in set(key_groups()["watch"].actions) - {"log", "take-over"}:
        driver.act(action)
        assert driver.scene is replay and sides_shown(driver) == {0}, action
    assert not {"Report", "Play on"} & set(driver.labels())


def test_giving_up_lifts_the_fog_and_the_save_then_concedes(driver):
    path = open_saved(driver, Seat("You"), Seat("Foe", "recruit"))
    driver.click("Lift fog", "Cancel")
    assert sides_shown(driver) == {0} and load_record(path).secret
    driver.click("Lift fog", "Give up")
    assert sides_shown(driver) == {0, 1} and list_saves()[0][0].name == "Mine"
    with Match.resume(load_record(path)) as match:
        match.play_out()
        assert match.battle.outcome.winner == 1


def test_rivals_choose_whose_fog_and_must_all_agree_to_lift_it(driver):
    path = open_saved(driver, Seat("Ann"), Seat("Bo"))
    driver.click("Bo")
    assert sides_shown(driver) == {1}
    driver.click("Lift fog", "I agree")
    assert driver.shows("Bo, lift the fog?") and driver.app.surface.get_at((4, 4))[:3] == theme.BACKDROP[:3]
    assert not driver.scene.overlay
    driver.click("Cancel")
    assert driver.shows("Pass the screen to")
    driver.step(seconds=1)
    driver.press("return")
    assert sides_shown(driver) == {1}
    driver.click("Lift fog", "I agree", "I agree")
    assert sides_shown(driver) == {0, 1} and load_record(path).secret


def test_a_seat_lent_to_a_bot_keeps_its_fog_when_a_file_is_replayed(driver):
    match = Match(scenario(WALLED), [Seat("Foe", "recruit"), Seat("You")], "column", 1)
    match.lend(1)
    driver.app.replay(match.record())
    assert sides_shown(driver) == {1}


def test_during_a_battle_the_player_at_the_screen_cannot_choose_a_rivals_fog(driver):
    match = Match(scenario(WALLED), [Seat("Ann"), Seat("Bo")], "column", 1)
    driver.app.play(match)
    driver.settle()
    driver.press("return")
    driver.app.replay(match.record())
    assert sides_shown(driver) == {match.waiting.side}
