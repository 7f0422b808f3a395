"""Whole battles, the handover, fog, and the layout at every size."""

import random
from itertools import pairwise

import pytest

from game.content.maps import load_map, parse_map
from game.match import Match, Seat
from game.model.orders import Move, Order, Watch
from game.ui import sound
from game.ui.input.keymap import key_groups
from game.ui.menus.results.report import ReportScene
from tests.ui.driver import LAYOUTS
from tests.ui.play.helpers import RULEBOOKS, car, click, open_battle, point, scenario, show, wait

FRAIL = {"stamina": 20, "skills": {"projectile": 6}}
DUEL = "............ .A......Z... .B......Y... ............"
HIDDEN = """
    .....#......
    .A...#..Z...
    .B...#......
    .....#....Y.
"""
NAMES = ("<img src=x>", "Zoë")


def duel():
    return scenario(DUEL, "turn_limit = 6", A=FRAIL, B=FRAIL, Z=FRAIL, Y=FRAIL)


def attack_by_mouse(driver, scene):
    if scene.view.enemies and "Fire" in driver.labels():
        click(driver, scene.view.enemies[0].square)
    if scene.ordering:
        driver.click("Commit orders" if scene.view.rules == "column" else "End go")


def attack_by_keys(driver, scene):
    if "Fire" in driver.labels():
        driver.press("n", "space")
    if scene.ordering:
        driver.press("return")


def play_out(driver, scene, attack):
    """Returns how often the handover screen came up."""
    handovers = 0
    while not scene.table.over:
        if scene.table.curtained:
            handovers += 1
            driver.press("return")
        else:
            attack(driver, scene)
        if driver.scene is not scene:
            driver.press("right", "return")
        wait(driver)
    return handovers


@pytest.mark.parametrize("rules", RULEBOOKS)
@pytest.mark.parametrize("attack", [attack_by_mouse, attack_by_keys])
def test_a_solo_battle_is_played_to_the_end(driver, rules, attack):
    scene = open_battle(driver, duel(), rules, enemy=None)
    assert play_out(driver, scene, attack) == 0
    assert {"Victory", "Defeat", "A draw"} & set(driver.words())
    assert any(order.unit < 1000 and order.action for answer in scene.match.battle.answers for order in answer)
    driver.press("return")
    assert isinstance(driver.scene, ReportScene)


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_a_hotseat_battle_is_played_to_the_end_with_a_handover_only_where_the_player_changes(driver, rules):
    scene = open_battle(driver, duel(), rules, names=NAMES)
    handovers = play_out(driver, scene, attack_by_mouse)
    asked = [event.prompt.side for _, event in scene.match.battle.journal if event.kind == "prompted"]
    assert handovers == 1 + sum(before != now for before, now in pairwise(asked))
    driver.click("See the report")
    assert isinstance(driver.scene, ReportScene)


def test_when_a_hotseat_battle_ends_each_other_player_watches_the_end_through_their_own_fog(driver):
    sides = "[[sides]]\nsquad.units = [{name = 'Ash'}]\n" * 3
    setting = parse_map(f"turn_limit = 1\ngrid = '1..#..2..#..3'\n{sides}")
    scene = show(driver, Match(setting, [Seat(name) for name in ("Ann", "Bo", "Cy")], seed=1))
    play_out(driver, scene, attack_by_keys)
    for side in sorted({0, 1, 2} - {scene.table.side}):
        name = scene.match.seats[side].name
        assert f"Show {name} the end" in driver.labels()
        driver.assert_tidy_everywhere()
        driver.press("return")
        assert not scene.table.curtained and scene.view.side == side and driver.shows(f"As {name} saw it")
        wait(driver)
        assert scene.view.outcome and {unit.side for unit in scene.view.units.values()} == {side}
    driver.press("return")
    assert isinstance(driver.scene, ReportScene)


def test_the_keyboard_moves_throws_and_reaches_the_list_of_all_orders(driver):
    scene = open_battle(driver, scenario(B=["frag-grenade"]))
    driver.press("right", "right", "shift+space", "up", "space", "tab", "g", "t", "space", "1", "/")
    driver.tab_to("Hold fire")
    driver.press("return")
    first, second = scene.orders
    assert (first.move.path, first.action) == (((2, 1), (3, 1), (3, 0)), None)
    assert (second.action.square, second.action.fuse) == ((10, 2), 0)


def test_a_rebound_key_works_and_shows_on_its_button(driver):
    scene = open_battle(driver)
    driver.app.change_settings(keys={"play.cover": "f5"})
    driver.press("f5")
    assert scene.controller.desk.armed.label == "Cover area" and "F5" in driver.words()


def handover_frames(driver, scene):
    """Every frame of the handover screen, under input that would show or change a battle."""
    frames = []
    driver.until(lambda: scene.table.curtained and scene.table.called is not None)
    for stir in ("alt", "i", "tab", "f", "s", "ctrl+z", "1", "right", "0"):
        frames.append(driver.pixels())
        driver.press(stir)
    driver.click_at((20, 80))
    driver.step(2, seconds=1)
    return [*frames, driver.pixels()]


def test_every_frame_of_the_handover_is_the_same_whatever_the_battle(driver, monkeypatch):
    played = []
    monkeypatch.setattr(sound, "play", lambda name, volume: played.append(name))
    scene = open_battle(driver, names=NAMES)
    driver.move((20, 80))
    assert driver.shows("Zoë")
    fresh = handover_frames(driver, scene)
    scene = open_battle(driver, scenario(HIDDEN, Z={"reaction": 100}, A={"reaction": 1}), names=NAMES)
    driver.click("I am ready")
    wait(driver)
    click(driver, (5, 1))
    assert driver.toasts()
    driver.press("return")
    driver.move((20, 80))
    played.clear()
    mid_battle = handover_frames(driver, scene)
    loaded = handover_frames(driver, show(driver, Match.resume(scene.match.record())))
    assert len({*fresh, *mid_battle, *loaded}) == 1
    assert played == []


def test_a_tooltip_does_not_outlast_the_board_at_a_handover(driver):
    scene = open_battle(driver, names=NAMES)
    driver.press("return")
    wait(driver)
    assert "Stamina" in driver.hover("Unit 1")
    driver.press("return")
    driver.until(lambda: scene.table.curtained)
    first = driver.pixels()
    driver.step(2)
    assert driver.pixels() == first


def test_a_second_press_of_commit_does_not_end_the_handover(driver):
    scene = open_battle(driver, names=NAMES)
    driver.press("return")
    wait(driver)
    driver.settle()
    driver.press("return", "return", "return", "return")
    assert scene.table.curtained


def test_after_the_handover_each_of_four_players_watches_what_they_missed(driver):
    sides = "[[sides]]\nsquad.units = [{name = 'Ash'}]\n" * 4
    setting = parse_map(f"grid = '''\n1.........2\n...........\n3.........4\n'''\n{sides}")
    scene = show(driver, Match(setting, [Seat(name) for name in ("Ann", "Bo", "Cy", "Di")], seed=1))
    behind = {}
    while len(behind) < 3:
        if scene.table.curtained:
            driver.click("I am ready")
            if scene.match.battle.turn > 1 and scene.view.turn == 1:
                behind[scene.table.side] = scene.ordering
        else:
            driver.press("return")
        wait(driver)
    assert not any(behind.values())


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_changing_only_hidden_facts_changes_no_pixel(driver, rules):
    def frames(setting, enemy):
        scene, seen = open_battle(driver, setting, rules, enemy), []
        for square in ((3, 0), (8, 1), (10, 3)):
            point(driver, square)
            seen.append(driver.pixels())
        driver.hold("alt")
        seen.append(driver.pixels())
        driver.release("alt")
        assert not scene.view.enemies
        return seen

    moved = HIDDEN.replace("..Z...", "Z.....").replace("Y.", ".Y")
    first = frames(scenario(HIDDEN), [Order(1001, action=Watch())])
    assert frames(scenario(moved, Z=["ke-2000"], Y={"name": "Else"}), [Order(1002, Move(prone=True))]) == first


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_click_selects_what_is_drawn_under_it(driver, layout):
    scene = open_battle(driver, scenario(HIDDEN))
    driver.resize(*layout)
    for notches in (0, -3, 4):
        point(driver, (1, 1))
        driver.wheel(notches)
        for unit, square in ((2, (1, 2)), (1, (1, 1))):
            box = scene.camera.rect_of(square)
            driver.click_at(box.topleft if unit == 2 else (box.right - 1, box.bottom - 1))
            assert scene.selected == unit
    driver.click("Unit 2")
    assert (scene.selected, scene.orders) == (2, [])


def test_pressing_the_skip_key_too_often_gives_no_order(driver):
    scene = open_battle(driver, rules="pool")
    point(driver, (4, 1))
    driver.press("space", "space", "space")
    assert scene.match.battle.answers == []


def test_dragging_the_board_gives_no_order(driver):
    scene = open_battle(driver)
    driver.drag(scene.camera.rect_of((3, 1)).center, scene.camera.rect_of((5, 3)).center)
    assert scene.orders == []


@pytest.mark.parametrize("rules", ["column", "pool"])
def test_no_text_is_clipped_or_overlaps_at_any_size(driver, rules):
    gear = ["ke-1000", "auto-pistol", "frag-grenade"]
    open_battle(driver, scenario(A=gear, tail=car((12, 3), side=2)), rules)
    for keys in (("right", "right"), ("f",), ("g", "n"), ("/",)):
        driver.press(*keys)
        driver.assert_tidy_everywhere()


def test_sixty_units_with_awkward_names_stay_tidy_and_in_reach(driver):
    names = ["<img src=x>", "Zoë", "W" * 60, *(f"Unit {n}" for n in range(57))]
    units = ", ".join(f'{{name = "{name}", gear = ["auto-rifle"]}}' for name in names)
    rows = "\n".join(["1" + "." * 14 + "#...2"] * 8)
    setting = parse_map(f"grid = '''\n{rows}\n'''\n[[sides]]\nsquad.units = [{units}]\n[[sides]]\nsquad = 'rangers'")
    scene = open_battle(driver, setting)
    assert {"<img src=x>", "Zoë"} <= set(driver.words())
    driver.assert_tidy_everywhere(ellipses=True)
    driver.press("shift+tab")
    assert scene.selected == 60 and "unit 60" in driver.scene.controls.drawn


def test_the_screen_sleeps_while_it_waits_for_orders(driver):
    scene = open_battle(driver)
    driver.settle()
    driver.step(3, seconds=1)
    assert scene.ordering and not driver.app.step()


def test_animation_can_be_sped_up_and_skipped(driver):
    def frames_until_asked(*keys):
        scene = open_battle(driver, scenario(HIDDEN))
        click(driver, (4, 3))
        driver.press("return", *keys)
        return next(frame for frame in range(999) if driver.app.step(0.05) is None or scene.ordering)

    assert frames_until_asked() > max(frames_until_asked("shift+s", "shift+s"), frames_until_asked("space"))


def stir(driver, scene, chance, keys):
    """One random click, key or resize on the battle screen, or Escape from whatever is over it."""
    roll = chance.random()
    if driver.scene is not scene:
        driver.press(
            chance.choice(("escape", "escape", "tab", "space")) if hasattr(driver.scene, "commands") else "escape"
        )
    elif not scene.ordering:
        driver.press("space")
    elif roll < 0.45:
        driver.press(chance.choice(keys))
    elif roll < 0.8:
        x, y = chance.choice(list(scene.view.units.values())).square
        spread = chance.choice((0, 1, 6))
        click(
            driver,
            (x + chance.randint(-spread, spread), y + chance.randint(-spread, spread)),
            chance.choice((1, 1, 1, 3)),
        )
    elif roll < 0.99:
        driver.click(chance.choice([name for name, control in scene.controls.drawn.items() if control.label]))
    else:
        driver.resize(*chance.choice(LAYOUTS))


@pytest.mark.parametrize(("name", "rules"), [("convoy", "column"), ("derelict", "pool")])
def test_random_input_never_crashes(driver, name, rules):
    scene, chance = open_battle(driver, load_map(name), rules), random.Random(1)
    keys = [action.keys[0] for action in key_groups()["play"].actions.values()]
    for _ in range(50):
        stir(driver, scene, chance, keys)
    while driver.scene is not scene:
        driver.press("escape")
    wait(driver)
    assert scene.ordering
