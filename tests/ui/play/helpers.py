"""Small battles on the real screen. In a grid, A, B... are the player's units and Z, Y... the enemy's."""

import json
from functools import cache

from game.bots import Bot, Decision
from game.content.maps import parse_map
from game.match import Match, Seat
from game.model.orders import Order
from game.ui.menus.in_battle.briefing import BriefingScene
from game.ui.play import BattleScene

RULEBOOKS = ("column", "percentile", "pool")
OWN, ENEMY = {"A": "Ash", "B": "Birch", "C": "Cedar"}, {"Z": "Zed", "Y": "Yew", "X": "Xan"}
FIELD = """
    ................
    .A........Z.....
    .B........Y.....
    ................
    ................
"""
ZED = 1001
WALLED = """
    ......#.........
    .A....#...Z.....
    .B....#.........
    .C....#.........
"""


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)


def scenario(grid=FIELD, head="", tail="", **sheets):
    """`sheets` change units by letter: `A=["knife"]` gives gear, and a dict any keys."""
    rows, text = grid.split(), ""
    for cast, reaction in ((OWN, 100), (ENEMY, 1)):
        places = {letter: [x, y] for y, row in enumerate(rows) for x, letter in enumerate(row) if letter in cast}
        letters, units = [letter for letter in cast if letter in places], []
        for rank, letter in enumerate(letters):
            own = sheets.get(letter, {})
            sheet = {"name": cast[letter], "reaction": max(1, reaction - 60 * rank * (cast is OWN)), "stamina": 100}
            sheet |= {"strength": 70, "skills": {"projectile": 3, "piloting": 3 - rank}, "gear": ["auto-rifle"]}
            units.append(_toml(sheet | ({"gear": own} if isinstance(own, list) else own)))
        facing = "east" if cast is OWN else "west"
        text += f'[[sides]]\nfacing = "{facing}"\nstarts = {[places[letter] for letter in letters]}\n'
        text += f"squad.units = [{', '.join(units)}]\n"
    ground = "\n".join(rows).translate({ord(letter): "." for letter in (*OWN, *ENEMY)})
    return _parsed(f"{head}\ngrid = '''\n{ground}\n'''\n{text}{tail}")


_parsed = cache(parse_map)


def car(at, type="ground-car", side=1, crew=1, **keys):
    table = {"type": type, "at": list(at), "heading": "east", **({"side": side, "crew": crew} if side else {}), **keys}
    return "[[vehicles]]\n" + "".join(f"{key} = {_toml(value)}\n" for key, value in table.items())


class Dummy(Bot):
    """An enemy that gives the same orders whenever it can, and else holds its fire."""

    def __init__(self, *orders):
        self.orders = {order.unit: order for order in orders}

    def deliberate(self, view, prompt, fixed=()):
        yield
        return Decision(tuple(self.orders.pop(id, Order(id)) for id in prompt.units), {})


def open_battle(driver, setting=None, rules="column", enemy=(), names=None, seed=1):
    """Solo against a Dummy; with `names`, hotseat. The player's first unit is quick enough to win the initiative."""
    setting = setting or scenario()
    seats = [Seat(name) for name in names] if names else [Seat("You"), Seat("Foe", "recruit")]
    match = Match(setting, seats, rules, seed)
    if not names and enemy is not None:
        match.bots[1] = Dummy(*enemy)
    return show(driver, match)


class Unsaved(BattleScene):
    """Autosaves and their pictures would take most of these tests' time."""

    kept = None


def show(driver, match):
    """Passing a turn is not asked about."""
    passing = ((side, "no-orders") for side in range(len(match.seats)))
    match.session = match.session.changed(asked=(*match.session.asked, *passing))
    scene = Unsaved(driver.app, match)
    driver.app.change_settings(reduced_motion=True, volume=0)
    driver.app.switch(scene)
    driver.step()
    if isinstance(driver.scene, BriefingScene):
        driver.press("escape")
    wait(driver)
    return scene


def wait(driver):
    """Skips the animation, until the player is asked for something."""
    scene = driver.scene
    for _ in range(2000):
        if scene.ordering or scene.table.over or (scene.table.curtained and not scene.busy):
            driver.step()
            return
        if scene.table.curtained:
            driver.step(seconds=1)
        else:
            driver.act("confirm")
    raise AssertionError("the battle never asks for anything")


def _pixel(driver, square):
    """Scrolls to the square if it is off screen, as a player would."""
    camera = driver.scene.camera
    if not camera.viewport.contains(camera.rect_of(square)):
        camera.jump_to(square)
        driver.step()
    return camera.rect_of(square).center


def point(driver, square):
    driver.move(_pixel(driver, square))


def click(driver, square, button=1):
    driver.click_at(_pixel(driver, square), button)


def pin(driver, square):
    driver.hold("shift")
    click(driver, square)
    driver.release("shift")


def take(driver, label):
    """Presses a tool's button, on the bar or under More."""
    if label not in driver.labels():
        driver.click("More…")
    driver.click(label)


def order_of(scene, unit=1):
    """The order that a unit has been given: in the draft, or where units take turns, just played."""
    played = [order for answer in reversed(scene.match.battle.answers) for order in answer]
    orders = scene.orders if scene.view.rules == "column" else played
    return next(order for order in orders if order.unit == unit)
