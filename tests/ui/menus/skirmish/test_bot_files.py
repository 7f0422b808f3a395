import multiprocessing

from game.ui.menus.skirmish.setup import SetupScene
from game.ui.spectator.demo import DemoScene


def test_an_installed_bot_runs_only_after_a_warning_and_may_hang_without_stopping_the_window(driver, data_folder):
    (folder := data_folder / "bots").mkdir(parents=True)
    (folder / "stuck.py").write_text("def decide(view, prompt):\n    while True: pass\n")
    (folder / "sums.py").write_text("TWO = 2")
    driver.open(SetupScene(driver.app, "demo"))
    driver.click("Player 1", "Player 1")
    assert driver.shows("stuck.py")
    driver.click("Player 1: more")
    assert not driver.shows("sums.py")
    driver.click("Player 1: less", "Watch the bots")
    assert driver.shows("A bot file is code")
    assert not multiprocessing.active_children()
    driver.click("Run the code")
    assert isinstance(driver.scene, DemoScene)
    assert len(multiprocessing.active_children()) == 1
    driver.press("]", "]")
    driver.click("Leave")
    assert not multiprocessing.active_children()
