"""What the window shows of pins and crossfires."""

import pytest

from game import Fire, Order, Suppress, is_pinned, with_house_rules
from game.grid.geometry import Direction
from game.model.events import Shot
from game.model.snapshots import with_component
from game.model.talents import Exposed
from game.tactics.combat.shots import PLAIN_SHOT, ranged_attack
from game.tactics.preview.cases import cases
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.panels.squad import status_of
from game.ui.play.preview.odds import attack_tip, damage_lines
from game.ui.play.preview.readout import Stat, percent
from game.ui.play.tools import order_readout
from tests.arena import RULES
from tests.battle.test_fire_and_move import FLANKED, LINE, arena_of, pin_of, shot
from tests.ui.play.helpers import click, open_battle, point, scenario, take, wait
from tests.ui.tutorial.test_claims import Ground, reasons

ROUND_THE_END = """
    .......B....
    ............
    ............
    ............
    A.......=X..
"""


def lines(arena, letter, action):
    draft = OrderDraft(arena.until(letter).view(letter), arena.battle.prompt)
    draft.orders = [order := Order(arena.ids[letter], action=action)]
    return {block.label: block.value for block in order_readout(draft, order, action).blocks if isinstance(block, Stat)}


@pytest.mark.parametrize("first", [0, 1])
def test_a_shooter_is_told_what_its_crossfire_hangs_on(first):
    arena, plain = arena_of(FLANKED, first=first), arena_of(FLANKED, house=())
    fire = Fire((arena.ids["A"],))
    assert lines(arena, "a", fire)["If the crossfire is broken"] == percent(shot(plain, "a", "A").chance)
    assert "If the crossfire is broken" not in lines(plain, "a", fire)


def test_a_shooter_is_told_its_odds_if_an_unseen_order_pins_it():
    arena, pinned = arena_of(LINE, first=1), arena_of(LINE, first=1)
    fire = Fire((arena.ids["B"],))
    label = f"If {arena.view('a').name_of(arena.ids['a'])} is pinned first"
    pinned.turn(A=pin_of(pinned, "a"))
    assert lines(arena, "a", fire)[label] == percent(shot(pinned, "a", "B").chance)
    assert label not in lines(arena_of(LINE, first=0), "a", fire)
    assert label not in lines(arena_of(LINE, first=1, house=()), "a", fire)


def test_a_shooter_is_told_its_odds_if_its_target_is_freed():
    arena = arena_of(LINE)
    fire, free = Fire((arena.ids["A"],)), shot(arena, "b", "A").chance
    assert "If the target's pin ends first" not in lines(arena_of(LINE), "b", fire)
    arena.turn(a=pin_of(arena, "A"))
    assert shot(arena, "b", "A").chance > free
    assert lines(arena, "b", fire)["If the target's pin ends first"] == percent(free)


def test_a_pinned_shooter_is_told_its_odds_once_free():
    arena = arena_of(LINE)
    free = shot(arena, "A", "b").chance
    arena.turn(a=pin_of(arena, "A")).until("A")
    assert lines(arena, "A", Fire((arena.ids["b"],)))["If the pin ends first"] == percent(free)


@pytest.mark.parametrize("rules", RULES)
def test_a_pin_is_ordered_by_mouse_and_shown_on_the_board(driver, rules):
    scene = open_battle(driver, with_house_rules(scenario(ROUND_THE_END), ["fire-and-move"]), rules)
    take(driver, "Pin")
    point(driver, (9, 4))
    assert driver.shows("Hit if it moves")
    click(driver, (9, 4))
    if rules == "column":
        driver.click("Commit orders")
    wait(driver)
    assert is_pinned(scene.view.enemies[0])
    if scene.selected == 1:
        driver.act("next-unit")
    point(driver, (8, 0))
    assert driver.shows("Crossfire on") and "make a crossfire from here" in driver.words()
    driver.assert_tidy(ellipses=True)


def test_a_declared_pin_is_marked_on_its_victim(driver):
    setting = with_house_rules(scenario(ROUND_THE_END), ["fire-and-move"])
    open_battle(driver, setting, enemy=[Order(1001, action=Suppress((0, 4), 1))])
    assert "about to be pinned" in driver.words()
    driver.assert_tidy(ellipses=True)


def test_the_lesson_tells_the_truth():
    ground = Ground("suppression")
    ash, sentry = ground["Ash"].id, ground["Sentry"]
    assert "hard cover" in reasons(ground.shot("Ash", "Sentry"))
    assert "hard cover" in reasons(ground.shot("Birch", "Sentry", at=ground.mark(1)))
    free = ground.shot("Sentry", "Birch")
    ground.play(Order(ash, action=Suppress(sentry.square, sentry.id)))
    assert ground.shot("Sentry", "Birch").chance < free.chance / 2
    flanking = reasons(ground.shot("Birch", "Sentry", at=ground.mark(1)))
    assert "crossfire" in flanking and "hard cover" not in flanking
    ground.walk("Birch", 1)
    assert is_pinned(ground["Sentry"])
    assert any(isinstance(event, Shot) and event.attacker == sentry.id for _, event in ground.match.battle.journal)
    for _ in range(3):
        if ground["Sentry"].up:
            ground.play(Order(ground["Birch"].id, facing=Direction.EAST, action=Fire((sentry.id,) * 3)))
    assert not ground["Sentry"].up and not ground.match.over


def test_a_gunner_who_goes_on_pinning_is_not_shown_as_idle(driver):
    scene = open_battle(driver, with_house_rules(scenario(ROUND_THE_END, X={"stamina": 100}), ["fire-and-move"]))
    take(driver, "Pin")
    click(driver, (9, 4))
    driver.click("Commit orders")
    wait(driver)
    assert status_of(scene.view, scene.view.units[1], scene.controller.desk)[0].startswith("Pin")
    assert driver.shows("1 unit has no order")


def test_the_lessons_crossfire_doubles_the_least_damage_and_leaves_the_most():
    ground = Ground("suppression")
    ground.play(Order(ground["Ash"].id, action=Suppress(ground["Sentry"].square, ground["Sentry"].id)))
    shots = ground.shot("Birch", "Sentry"), ground.shot("Birch", "Sentry", at=ground.mark(1))
    assert [damage_lines(each.harm.damage)[0].value for each in shots] == ["4–16", "8–16"]


@pytest.mark.parametrize("rules", RULES)
def test_the_gain_of_a_crossfire_counts_the_cover_that_it_strips(driver, rules):
    setting = scenario(".........B.. ............ ............ ............ A.......=X..")
    chances = []
    for each in (setting, with_house_rules(setting, ["fire-and-move"])):
        draft = open_battle(driver, each, rules).controller.draft
        point(driver, (9, 4))
        chances.append((attack := draft.attack_preview(Order(1, action=Fire((1001,)))).attacks[0]).chance)
    line = f"Crossfire: no cover +{percent(chances[1] - chances[0])}"
    assert driver.shows(line) and line in attack_tip(attack)


def test_the_gain_of_a_painted_target_counts_its_cover_too():
    ground = Ground("suppression")
    ash, sentry, covered = ground["Ash"], ground["Sentry"], ground.shot("Ash", "Sentry")
    painted = ranged_attack(ground.truth, ash, with_component(sentry, Exposed, Exposed(9)), ash.kit.arms[0])
    assert f"Target painted: no cover +{percent(painted.chance - covered.chance)}" in attack_tip(painted)


def test_the_cases_of_a_move_keep_the_crossfire_so_cover_never_helps_the_shooter():
    arena = arena_of(FLANKED, first=1)
    attack = shot(arena.until("a"), "a", "A")
    found = cases(arena.view("a"), attack, PLAIN_SHOT, on_the_move=False)
    assert [(case.pace, case.covered) for case in found] == [("slow", False), ("quick", False)]
    assert all("crossfire" in [each.kind for each in case.attack.trial.modifiers] for case in found)
