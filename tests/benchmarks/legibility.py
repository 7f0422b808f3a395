"""Plays seeded battles in the window, and measures what is drawn on their order screens at 1280 × 720.

python -m tests.benchmarks.legibility [--seed N] [--screens N] [--pictures FOLDER]

Each prompt gives two screens: as it opens, and with a bot's orders drafted and the pointer on an enemy or a square.
The last line is JSON. `overlaps` are pairs of texts on the board that meet. `covered_units` are figures with text or a
badge on them, or that anything was drawn over after the board; `covered_goals` are goals' squares drawn over likewise.
`smallest_figure` is the narrower side, in pixels, of the opaque part of any unit's picture.
"""

import argparse
import json
import os
import random
import tempfile
from collections import Counter
from contextlib import suppress
from itertools import combinations, count, islice
from pathlib import Path
from unittest.mock import patch

import pygame
from pygame import Rect

from game import make_bot
from game.content.library import load_library
from game.content.maps import load_map
from game.match import Match, Seat
from game.model.orders import IllegalOrder
from game.tactics.goals import active_goals
from game.ui.app import App
from game.ui.board.sprites import tokens
from tests.ui.driver import Driver
from tests.ui.play.helpers import show, wait

WINDOW = 1280, 720
BATTLES = (
    ("garden-party", "column"), ("crossroads", "column"), ("waystation", "column"), ("cell-nine", "column"),
    ("market-town", "column"), ("blackout", "pool"), ("cordon", "column"), ("foundry", "column"),
    ("kestrel-hill", "column"), ("derelict", "percentile"), ("convoy", "column"), ("beast-pit", "column"),
    ("pump-seven", "column"),
)  # fmt: skip
PROMPTS = 4
"""Measured in each battle, from the first with an enemy in sight."""
_BODY = 0.7
"""The share of its square that a figure's body fills."""


def measure(driver):
    """Draws one frame. Returns its faults by kind, and its smallest figure."""
    scene, surface, pictures, boards = driver.scene, driver.app.surface, [], []
    draw_board, unit_token = scene.board.draw, tokens.unit_token

    def noting_board(*given, **named):
        draw_board(*given, **named)
        boards.append(surface.copy())

    def noting_token(*given):
        pictures.append(unit_token(*given))
        return pictures[-1]

    with patch.object(scene.board, "draw", noting_board), patch.object(tokens, "unit_token", noting_token):
        texts = driver.texts()
    view, camera = scene.view, scene.camera
    room = camera.viewport
    # The top and bottom of a line's box are leading, with no ink in them.
    inked = [(text.words, text.rect.inflate(0, -text.rect.height // 4)) for text in texts]
    inked = [(words, box) for words, box in inked if box.colliderect(room)]
    marks = [box for _, box in inked] + list(scene.cursor.pointers.values())

    def drawn_over(box):
        before, after = (pygame.image.tobytes(each.subsurface(box.clip(room)), "RGB") for each in (boards[0], surface))
        return before != after

    faults = {"overlaps": [(a, b) for (a, one), (b, other) in combinations(inked, 2) if one.colliderect(other)]}
    figures = [*(unit for unit in view.units.values() if unit.on_foot), *view.vehicles.values()]
    bodies = {
        each.id: Rect(camera.to_screen(each.square), (camera.size * view.size_of(each),) * 2).scale_by(_BODY)
        for each in figures
    }
    faults["covered_units"] = [
        view.name_of(id)
        for id, body in bodies.items()
        if room.collidepoint(body.center) and (body.collidelist(marks) >= 0 or drawn_over(body))
    ]
    goals = (square for status in active_goals(view) for square in status.squares)
    faults["covered_goals"] = [
        square for square in goals if room.contains(box := camera.rect_of(square)) and drawn_over(box)
    ]
    return faults, min((min(each.get_bounding_rect(255).size) for each in set(pictures)), default=None)


def order_screens(driver, scenario, rules, seed, prompts=PROMPTS):
    """Yields with each screen on show. Bots play until the sides meet, and then one gives the player's orders."""
    match = Match(scenario, [Seat(f"Side {side + 1}", "recruit") for side in range(len(scenario.squads))], rules, seed)
    while not match.over:
        prompt = match.battle.prompt
        if prompt and prompt.side == 0 and prompt.turn and match.battle.view(0).enemies:
            break
        match.advance()
    else:
        return
    match.take_over(0)
    scene, bot, chance = show(driver, match), make_bot("recruit", seed), random.Random(seed)
    driver.resize(WINDOW)
    for _ in range(prompts):
        if not scene.ordering:
            return
        driver.move((WINDOW[0] // 2, WINDOW[1] - 1))
        driver.settle()
        yield
        desk = scene.controller.desk
        orders = bot.decide(match.battle.view(0), desk.draft.prompt)
        with suppress(IllegalOrder):
            desk.draft.put_all(orders)
        desk.select(chance.choice(desk.draft.prompt.units))
        driver.step()
        driver.settle()
        (x, y), camera = desk.unit.square, scene.camera
        squares = [enemy.square for enemy in scene.view.enemies[:2]]
        squares += [(x + chance.randint(-4, 4), y + chance.randint(-4, 4)) for _ in range(3)]
        shown = [square for square in squares if camera.square_at(camera.centre_of(square))]
        driver.move(camera.rect_of(chance.choice(shown or [(x, y)])).center)
        driver.step()
        yield
        match.submit(orders)
        driver.step()
        wait(driver)


def all_screens(driver, seed):
    for number in count():
        name, rules = BATTLES[number % len(BATTLES)]
        for place, _ in enumerate(order_screens(driver, load_map(name), rules, 1000 * seed + number)):
            yield f"{number}-{name}-{place}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--screens", type=int, default=104)
    parser.add_argument("--pictures", type=Path, help="a folder in which to save each screen")
    given, totals, sizes = parser.parse_args(), Counter(screens=0), []
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", ENFILADE_DATA=folder)
        driver = Driver(App(load_library()))
        for title in islice(all_screens(driver, given.seed), given.screens):
            faults, smallest = measure(driver)
            totals.update({kind: len(found) for kind, found in faults.items()}, screens=1)
            sizes += [smallest] if smallest else []
            if any(faults.values()):
                print(title, faults)
            if given.pictures:
                given.pictures.mkdir(parents=True, exist_ok=True)
                driver.screenshot(given.pictures / f"{title}.png")
        driver.app.close()
    print(json.dumps({**totals, "smallest_figure": min(sizes, default=0)}))


if __name__ == "__main__":
    main()
