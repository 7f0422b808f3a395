"""A seeded stream of random input over the whole game. For a long run: `python -m tests.ui.monkey SEED MOVES`."""

import os
import random
import sys
import tempfile
from collections import Counter

import pygame

from game.content.library import load_library
from game.language import tr
from game.ui.app import App
from game.ui.input.keymap import key_groups
from game.ui.main_menu import MainMenu
from tests.ui.driver import Driver

KEYS = ["tab", "shift+tab", "return", "space", "up", "down", "left", "right", "backspace", "end", "page down", "ctrl+a"]
WORDS = ["Zoë", "<img src=x>", "7", "../..", "東京", "\0", "W" * 70, " ", "rifle"]
SIZES = [(1024, 600), (1280, 720), (1031, 917), (1500, 611)]


def blunder(driver: Driver, chance: random.Random) -> None:
    """One move of someone who does not look at the screen."""
    app = driver.app

    def anywhere():
        return chance.randrange(app.surface.width), chance.randrange(app.surface.height)

    controls = [control for control in app.scene.controls.drawn.values() if control.label]
    bound = [
        key for group in app.scene.keys for name in key_groups()[group].actions for key in app.keymap.keys(group, name)
    ]
    moves = [
        (22, lambda: driver.click_at(chance.choice(controls).rect.center if controls else anywhere())),
        (20, lambda: driver.click_at(anywhere(), chance.choice([1, 1, 1, 1, 2, 3]))),
        (20, lambda: driver.press(chance.choice(bound or KEYS))),
        (12, lambda: driver.press(chance.choice(KEYS))),
        (2, lambda: driver.press(chance.choice(["escape", "escape", "escape", "f1"]))),
        (3, lambda: driver.type(chance.choice(WORDS))),
        (5, lambda: driver.move(anywhere())),
        (3, lambda: driver.drag(anywhere(), anywhere(), chance.choice([1, 2, 3]))),
        (3, lambda: driver.wheel(chance.choice([-3, -1, 1, 3]))),
        (1, lambda: driver.resize(chance.choice(SIZES))),
        (1, lambda: driver.post(pygame.Event(chance.choice([pygame.WINDOWLEAVE, pygame.WINDOWFOCUSLOST])))),
        (8, lambda: driver.step(3, seconds=0.5)),
    ]
    chance.choices([move for _, move in moves], [weight for weight, _ in moves])[0]()
    app.running = True


def find_the_way_out(driver: Driver) -> None:
    """Escape, and the buttons that say that they leave, must lead to the main menu from anywhere."""
    for _ in range(40):
        if isinstance(driver.scene, MainMenu):
            return
        enabled = [control.label for control in driver.scene.controls.drawn.values() if control.press]
        if way := next((label for label in map(tr, ("Discard", "Leave", "Main menu")) if label in enabled), None):
            driver.click(way)
        else:
            driver.press("escape")
    raise AssertionError(f"trapped in {type(driver.scene).__name__}, which shows {driver.words()}")


def run_monkey(driver: Driver, seed: int, moves: int, door: str = "") -> Counter[str]:
    """Goes in by one of the main menu's buttons, blunders about, and comes out. Counts the moves by scene."""
    chance, visits = random.Random(seed), Counter()
    random.seed(seed)  # The menus draw their battles' seeds from it.
    driver.app.home()
    driver.step(2)
    driver.click(door or chance.choice(driver.labels()))
    for _ in range(moves):
        visits[type(driver.scene).__name__] += 1
        blunder(driver, chance)
    find_the_way_out(driver)
    return visits


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", ENFILADE_DATA=folder)
        first, moves, window, seen = int(sys.argv[1]), int(sys.argv[2]), Driver(App(load_library())), Counter()
        for seed in range(first, first + moves // 250):
            seen += run_monkey(window, seed, 250)
        print(dict(seen))
