"""The editor on the largest map: processor time of a frame for each kind of work, and of a check."""

import os
import statistics
import tempfile
import time

import pygame

from game.content.library import load_library
from game.content.maps import generator
from game.editor.files import MapFile
from game.ui.app import App
from game.ui.editor.scene import EditorScene
from tests.ui.driver import Driver


def timed(name, moves):
    times = []
    for move in moves:
        start = time.process_time()
        move()
        times.append(1000 * (time.process_time() - start))
    print(f"{name:<24} median {statistics.median(times):6.1f} ms   slowest {max(times):6.1f} ms")


def measure(driver):
    editor = driver.open(EditorScene(driver.app, MapFile(generator.generate("town", 1, 256, 256), "town")))
    for zoom, notches in (("whole map", 0), ("close", 12)):
        left, top = editor.camera.viewport.center
        path = [(left - 90 + 3 * step, top + step % 7) for step in range(60)]
        driver.move(path[0])
        driver.wheel(notches)
        driver.step(30)
        driver.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=path[0], button=1))
        timed(f"brush, {zoom}", [lambda at=at: driver.move(at, (1, 0, 0)) for at in path])
        driver.post(pygame.Event(pygame.MOUSEBUTTONUP, pos=path[-1], button=1))
        timed(f"checking, {zoom}", [driver.step] * 90)
        timed(f"undo, {zoom}", [lambda key=key: driver.press(key) for key in ("ctrl+z", "ctrl+y") * 3])
        timed(f"panning, {zoom}", [lambda at=at: driver.drag(at, (at[0] - 12, at[1]), 3) for at in path[:15]])
        for editor.shown in ("sight", "cover", "movement", "none"):
            timed(f"{editor.shown}, {zoom}", [lambda at=at: driver.move(at) for at in path[:20]])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", ENFILADE_DATA=folder)
        measure(Driver(App(load_library())))
