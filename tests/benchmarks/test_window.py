"""The window's start-up time, memory and idle cost, each in a process of its own."""

import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

import pytest

import game

OPENED = """
import sys, time
from game.content.library import load_library
from game.ui.app import App
app = App(load_library())
app.home()
app.step()
"""
IN_BATTLE = """
from game.ui.menus.new_battle import quick_battle
quick_battle(app)
match = app.scene.match
"""
IDLE = """
import pygame
while app.scene.busy:
    app.step(0.1)
app.step(2)
pygame.time.set_timer(pygame.QUIT, 6000, 1)
wall, used = time.perf_counter(), time.process_time()
app.quit = lambda: setattr(app, "running", False)
app.run()
print((time.process_time() - used) / (time.perf_counter() - wall))
"""


def figure_from(code: str) -> float:
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True, timeout=300)
    return float(run.stdout.split()[-1])


def test_start_to_menu(monkeypatch, tmp_path):
    """In a fresh clone pip has compiled the libraries, and the very first start must compile the game alone."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path / "bytecode"))
    code = """
import os, sys, time
from game.cli import main
from game.ui.app import App
def first_frame(app):
    app.step()
    print({clock}, flush=True)
    os._exit(0)
App.run = first_frame
sys.argv = ["enfilade"]
main()
"""
    figure_from(code.format(clock="0"))
    package = Path(game.__file__).parent
    shutil.rmtree(tmp_path / "bytecode" / package.relative_to(package.anchor))
    first, *times = [-time.time() + figure_from(code.format(clock="time.time()")) for _ in range(6)]
    work = figure_from(code.format(clock="time.process_time()"))
    print(
        f"\nStart to menu: median {statistics.median(times):.2f} s, worst {max(times):.2f} s, very first {first:.2f} s"
    )
    print(f"Processor time to the menu, which a busy machine changes less: {work:.2f} s")
    assert max(first, *times) < 1.5


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc, since getrusage also counts the parent's peak")
def test_memory_in_play():
    fight = """
from game.bots import make_bot
app.window.size = 1920, 1080
bot = make_bot("veteran", 1)
while not app.scene.table.over:
    if controller := app.scene.controller:
        match.submit(bot.decide(match.battle.view(0), match.waiting))
        controller.done = True
    app.step(0.25)
print(int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 2**10)
"""
    megabytes = figure_from(OPENED + IN_BATTLE + fight)
    print(f"\nMost memory in a whole battle at 1920 × 1080: {megabytes:.0f} MB")
    assert megabytes < 250


@pytest.mark.parametrize(
    ("screen", "code"), [("battle that waits for orders", IN_BATTLE), ("main menu at rest", "app.last_input = -1000")]
)
def test_idle_window(screen, code):
    share = figure_from(OPENED + code + IDLE)
    print(f"\nIdle, in a {screen}: {share:.1%} of a core")
    assert share < 0.05
