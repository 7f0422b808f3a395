"""What the board says of the enemy's orders, and of the attacks that they bring."""

from game.model.orders import Fire, Move, Order, Strike
from game.ui.board.pen import Pen
from game.ui.play.overlays.incoming import attack_beams
from tests.ui.play.helpers import ZED, click, open_battle, point, scenario

SHOOTS_ASH = Order(ZED, action=Fire(weapon="auto-rifle", targets=(1,) * 3))
CORNER = """
    ...#............
    ...#............
    ...#............
    ................
    ..A.......Z.....
    ..B.............
"""


def harm_on(scene, unit=1):
    incoming = scene.controller.drawings.outlook.incoming
    return incoming[unit].mean if unit in incoming else 0


def test_a_known_attack_is_a_beam_and_its_harm_is_on_the_figure_and_the_row(driver):
    scene = open_battle(driver, scenario(CORNER), enemy=[SHOOTS_ASH])
    (beam,) = attack_beams(scene.view, scene.controller.drawings.outlook, ())
    assert (beam.start, beam.end) == ((10.5, 4.5), (2.5, 4.5))
    harm = f"-{round(harm_on(scene))}"
    assert {f"Ash {harm}", harm, "stays"} <= {words.replace("−", "-") for words in driver.words()}
    assert "Zed will attack it" in driver.hover("unit 1")


def test_a_shot_at_the_attacker_lowers_the_harm(driver):
    scene = open_battle(driver, scenario(CORNER, Z={"stamina": 20}), enemy=[SHOOTS_ASH])
    driver.click("unit 2")
    click(driver, (1, 1))
    driver.click("unit 2")
    with_birch_hiding = harm_on(scene)
    driver.click("Undo", "unit 2")
    point(driver, (10, 4))
    assert 0 < harm_on(scene) < with_birch_hiding


def test_a_square_out_of_the_line_of_fire_foils_the_attack(driver):
    scene = open_battle(driver, scenario("..#......... ..#......... .A.........Z ..#........."), enemy=[SHOOTS_ASH])
    assert harm_on(scene) > 0
    assert "no shot" not in driver.words()
    point(driver, (1, 0))
    assert harm_on(scene) == 0
    assert {"no shot", "no known attack"} <= set(driver.words())


def test_a_move_that_leaves_sight_is_not_drawn_as_one_that_ends(driver):
    grid = ".A......Z... #########.## ............ ............"
    seen, unseen = ((9, 0), (10, 0)), ((9, 0), (9, 1), (9, 2), (8, 3), (7, 3))
    open_battle(driver, scenario(grid), enemy=[Order(ZED, Move(seen, "walk"))])
    assert not {"stays", "goes on unseen", "order not seen"} & set(driver.words())
    open_battle(driver, scenario(grid), enemy=[Order(ZED, Move(unseen, "run"))])
    assert {"stays", "goes on unseen", "order not seen"} & set(driver.words()) == {"goes on unseen"}


def test_with_the_initiative_lost_it_shows_who_could_attack_and_from_where(driver):
    scene = open_battle(driver, scenario(CORNER, A={"reaction": 1}, B={"reaction": 1}, Z={"reaction": 100}))
    assert {"order not seen", "could attack Ash from here"} <= set(driver.words())
    assert not harm_on(scene)


def test_the_panel_names_those_whom_the_board_counts_as_able_to_attack(driver):
    open_battle(driver, scenario(CORNER, A={"reaction": 1}, B={"reaction": 1}, Z={"reaction": 100}))
    point(driver, (2, 1))
    assert "1 could attack" in driver.words()
    assert driver.shows("Zed could move or turn") and not driver.shows("No enemy in sight could")


def test_a_tag_is_explained_by_its_figure_and_its_row(driver):
    open_battle(driver, scenario(CORNER), enemy=[SHOOTS_ASH])
    driver.click("unit 2")
    assert not driver.shows("The red tag")
    point(driver, (2, 4))
    assert driver.shows("The red tag") and driver.shows("Zed will attack it")
    assert "The red tag" in driver.hover("unit 1")


def test_a_question_mark_is_explained(driver):
    path = (4, 1), (4, 2), (4, 3), (5, 3), (6, 3), (7, 3), (7, 2), (7, 1), (7, 0)
    leaving = Order(ZED, Move(path, "run"), action=SHOOTS_ASH.action)
    open_battle(driver, scenario("A...Z... ####.##. ####.##. ####...."), enemy=[leaving])
    assert "Ash ?" in driver.words() and "A + or ?" in driver.hover("unit 1")


def test_in_a_scrum_each_tag_names_its_attackers(driver):
    blades = {letter: ["knife"] for letter in "XYZ"}
    blows = [Order(ZED + place, action=Strike(target, "knife")) for place, target in enumerate((1, 1, 2))]
    scene = open_battle(
        driver, scenario(f"{'.' * 40} " * 20 + f".ZAY{'.' * 36} ..BX{'.' * 35}C", **blades), enemy=blows
    )
    words = driver.words()
    tags = {line.split()[0]: words[place - 1] for place, line in enumerate(words) if line[:5] in ("Ash −", "Birch")}
    assert sorted(tags["Ash"].replace(",", "").split()) == ["Yew", "Zed", "from"]
    assert words[words.index("from Xan") + 1].startswith("Birch −")
    assert all(beam.point_blank for beam in attack_beams(scene.view, scene.controller.drawings.outlook, ()))
    assert scene.camera.size >= 42


def test_an_attack_off_screen_is_told_at_its_badge(driver):
    gap = "." * 70
    shot = Order(ZED, action=Fire(weapon="auto-rifle", targets=(2,)))
    scene = open_battle(driver, scenario(f"A{gap}B...Z " + f"{gap}...... " * 20), enemy=[shot])
    assert scene.view.units[2].square in scene.cursor.pointers
    assert {"from Zed", "Zed"} <= set(driver.words())


def test_attackers_are_counted_only_where_the_player_points(driver):
    def counts():
        return [words for words in driver.words() if words.endswith("could attack") or words.startswith("×")]

    open_battle(driver, scenario(CORNER, A={"reaction": 1}, B={"reaction": 1}, Z={"reaction": 100}))
    assert counts() == []
    for square in (2, 4), (2, 5), (5, 3):
        point(driver, square)
        assert counts() == ["1 could attack"]
    point(driver, (10, 4))
    assert counts() == []


def test_open_firing_ground_is_marked_at_its_rim_until_its_enemy_is_pointed_at(driver, monkeypatch):
    grid = f"{'.' * 24} " * 7 + f".A{'.' * 12}Z{'.' * 9} " + f"{'.' * 24} " * 7
    scene = open_battle(driver, scenario(grid, A={"reaction": 1}, Z={"reaction": 100}))
    regions = []
    monkeypatch.setattr(Pen, "mark", lambda pen, area, picture: regions.append(area))

    def marked():
        regions.clear()
        driver.words()
        return {square for region in regions for square in scene.view.terrain.squares(region)}

    quiet = marked()
    point(driver, (14, 7))
    assert (13, 7) in marked() - quiet and quiet < marked()
    assert 0 < len(quiet) < len(marked()) / 5
