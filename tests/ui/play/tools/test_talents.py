"""Talents in the window: ordering them, and what the board, the panel, the log and the recap show."""

import pytest

from game.battle.effects.casualties import set_health
from game.content.library import stock_catalogue
from game.match import Match, Seat
from game.model.copying import replace
from game.model.orders import Fire, Order
from game.model.talents import UseTalent
from game.ui.board.art import sheet
from game.ui.board.sprites.portraits import face
from game.ui.board.sprites.talents import DANGER
from game.ui.play.panels.squad import status_of
from game.ui.play.preview.readout import percent
from game.ui.play.warnings import order_warnings
from game.ui.sound.synthesis import recipes
from tests.arena import referee
from tests.ui.play.helpers import RULEBOOKS, ZED, Dummy, click, open_battle, order_of, point, scenario, show, wait

STOCK = stock_catalogue()
BURROWED = """
    ......#.........
    .A....#...Z.....
    ......#.........
"""


def end_turn(driver):
    scene, turn = driver.scene, driver.scene.view.turn
    while scene.view.turn == turn:
        driver.act("commit")
        if driver.scene is not scene:
            driver.click("Go ahead")
        wait(driver)


def test_each_talent_has_an_icon_and_each_kind_a_figure_a_portrait_and_a_sound():
    assert {talent.icon for talent in STOCK.talents.values()} <= set(sheet("talents"))
    icons = [kind.icon for kind in STOCK.specialists.values()]
    assert len({sheet("roles")[icon] for icon in icons}) == len(icons)
    assert len({face("human", "Ash", 32, 0, icon).get_buffer().raw for icon in ("", *icons)}) == len(icons) + 1
    assert len({repr(recipes()[f"kind-{icon}"]) for icon in icons}) == len(icons)


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_each_talent_has_a_button_with_its_charges_and_a_preview(driver, rules):
    scene = open_battle(driver, scenario(A={"talents": ["paint-target", "stagger-shot"]}), rules)
    assert driver.shows("2 left") and "Paint target" in driver.labels()
    driver.click("Stagger shot")
    point(driver, (10, 1))
    assert driver.shows("Zed takes") and driver.shows("Zed is knocked down")
    driver.assert_tidy(ellipses=True)
    click(driver, (10, 1))
    assert order_of(scene).action == UseTalent("stagger-shot", enemy=ZED)
    wait(driver)
    end_turn(driver)
    assert scene.view.units[ZED].square == (11, 1) and driver.shows("1 left")


def test_a_cooling_talent_is_greyed_and_says_when_it_is_ready(driver):
    scene = open_battle(driver, scenario(A={"talents": ["sensor-ping"]}))
    driver.act("talent")
    driver.act("talent")
    assert order_of(scene).action == UseTalent("sensor-ping")
    end_turn(driver)
    assert driver.shows("2 turns") and "ready again in turn 4" in driver.hover("Sensor ping")


def test_a_talent_that_may_hurt_a_friend_is_asked_about(driver):
    scene = open_battle(driver, scenario(".A.B..Z.", A={"talents": ["rake"]}))
    driver.click("Rake")
    click(driver, (6, 0))
    assert "Ash: It may hurt Birch." in order_warnings(scene.controller.draft)


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_an_enemys_wind_up_is_explained_marked_and_warned_of(driver, rules):
    calling = Order(ZED, action=UseTalent("call-mortar", (1, 1)))
    scene = open_battle(driver, scenario(Z={"kind": "spotter"}), rules, [calling])
    assert [line.met for line in scene.recap.recap.met] == ["spotter"] and driver.shows("Calls a mortar")
    assert bytes(DANGER) not in driver.pixels()
    end_turn(driver)
    assert not scene.recap.recap.met
    assert [line.text for line in scene.recap.recap.alerts] == ["Zed readies Call mortar"]
    assert bytes(DANGER) in driver.pixels() and driver.shows("Call mortar: this turn")
    assert "Ash: It will be where Call mortar lands." in order_warnings(scene.controller.draft)
    driver.press("escape")
    point(driver, (2, 1))
    assert driver.shows("Ash takes")
    point(driver, (5, 1))
    assert not driver.shows("Ash takes")


def test_a_hidden_makers_mark_is_drawn_alike_wherever_it_stands(driver):
    pictures = []
    for grid in (BURROWED, BURROWED.replace("...Z..", ".Z....")):
        digging = Order(ZED, action=UseTalent("burrow", (2, 1)))
        scene = open_battle(driver, scenario(grid, Z={"kind": "burrower"}), enemy=[digging])
        end_turn(driver)
        assert driver.shows("Burrow: this turn") and not driver.shows("Zed") and not scene.recap.recap.met
        driver.step(5, seconds=1)
        pictures.append(driver.pixels())
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize("name", ["revive", "drag-line", "move-up", "breach", "kill-lane", "pounce", "triage"])
def test_each_way_of_aiming_is_previewed_ordered_and_played_out(driver, name):
    talent, rules = STOCK.talents[name], RULEBOOKS[len(name) % 3]
    setting = scenario("........ .A...Z.. .B...... ........", A={"talents": [name]}, B={"species": "mechanon"})
    match = Match(setting, [Seat("You"), Seat("Foe", "recruit")], rules, 1)
    match.bots[1] = Dummy()
    if talent.aim == "fallen":
        with referee(match.battle) as world:
            set_health(world, 2, replace(world.units[2].health, points=0, fate="out"), None)
    scene = show(driver, match)
    aim = (1, 2) if talent.aim in ("friend", "fallen") else (2, 1) if talent.range < 8 or talent.send else (5, 1)
    driver.click(talent.title)
    click(driver, aim)
    assert order_of(scene).action.talent == name
    wait(driver)
    end_turn(driver)
    assert any(talent.title in line.text for line in scene.table.animator.log.lines)


@pytest.mark.parametrize(("grid", "helps"), [(".A........Z.", True), (".Z........A.", False)])
def test_a_shield_shows_what_it_does_to_known_attacks_before_it_is_ordered(driver, grid, helps):
    shooting = Order(ZED, action=Fire((1,) * 3, "auto-rifle"))
    scene = open_battle(driver, scenario(grid, A={"talents": ["riot-shield"]}), enemy=[shooting])
    outlook, words = scene.controller.drawings.outlook, "instead of" if helps else "Ash: still"
    bare = outlook.incoming[1].mean
    driver.hover("Riot shield")
    assert driver.shows(words) and (outlook.incoming[1].mean < bare / 2) == helps
    driver.move((0, 0))
    assert not driver.shows(words)
    driver.act("talent")
    assert driver.shows(words) and not scene.orders
    driver.act("talent")
    assert order_of(scene).action == UseTalent("riot-shield")


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_a_lane_promises_no_shot_at_one_who_stands_and_the_recap_says_why_none_came(driver, rules):
    scene = open_battle(driver, scenario(A={"talents": ["beaten-zone"]}), rules)
    driver.click("Beaten zone")
    point(driver, (10, 1))
    assert driver.shows("IF THEY MOVE THERE")
    click(driver, (10, 1))
    wait(driver)
    end_turn(driver)
    assert status_of(scene.view, scene.view.units[1], scene.controller.desk)[0] == "Beaten zone: fires at each step"
    if rules == "column":
        scene.controller.draft.put(Order(1))
    end_turn(driver)
    assert [line.text for line in scene.table.animator.log.lines if "marked ground" in line.text] == [
        "Ash did not fire: no enemy that they could shoot took a step on the marked ground"
    ]


def test_the_pin_key_names_the_house_rule_that_it_needs(driver):
    open_battle(driver, scenario())
    driver.act("suppress")
    assert "needs the house rule" in driver.toasts()[0]


def test_a_volleys_chance_to_drop_counts_all_its_shots(driver):
    scene = open_battle(driver, scenario(A={"talents": ["on-my-mark"]}, Z={"stamina": 20}))
    driver.click("On my mark")
    point(driver, (10, 1))
    draft, order = scene.controller.draft, Order(1, action=UseTalent("on-my-mark", enemy=ZED))
    first, second = (effect.harm.wounds for effect in draft.attack_preview(order).talent.effects)
    drop = sum(p * q for (a, _), p in first.items() for (b, _), q in second.items() if a + b >= 20)
    words = driver.words()
    assert words.count("Zed goes down") == 1 and words[words.index("Zed goes down") + 1] == percent(drop)
