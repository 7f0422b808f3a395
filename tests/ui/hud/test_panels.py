import pytest

from game.content.maps import load_map
from game.model.events import Group
from game.ui.hud.panels import initiative_text
from tests.ui.board.factories import view_of
from tests.ui.play.helpers import open_battle, scenario


@pytest.mark.parametrize(
    ("side", "rules", "surprised", "words"),
    [
        (1, "column", False, "You won the initiative, 13 to 9: you see the enemy's orders and shoot first."),
        (0, "column", False, "You lost the initiative, 9 to 13: you order and move first, and shoot last."),
        (0, "column", True, "You lost the initiative by surprise: you order and move first, and shoot last."),
        (0, "pool", False, "You lost the initiative, 9 to 13: they act first."),
        (None, "column", False, "Initiative to Orange, 13 to 9."),
    ],
)
def test_the_initiative_is_told_as_it_bears_on_the_viewer(side, rules, surprised, words):
    view = view_of(side=side)
    view.rules, view.initiative = rules, (Group(1, 13), Group(0, 9, surprised=surprised))
    assert initiative_text(view) == words


def test_an_enemys_total_is_left_out():
    view = view_of(side=0)
    view.rules, view.initiative = "pool", (Group(1, 0, hidden=True), Group(0, 9))
    assert initiative_text(view) == "You lost the initiative with 9: they act first."


def battle_for(driver, title):
    open_battle(driver, scenario(tail=f'[[goals]]\nkind = "survive"\nside = 1\ncount = 5\ntitle = "{title}"'))


@pytest.mark.parametrize("name", ["convoy", "spillway"])
def test_a_long_goal_title_is_shown_whole_at_every_size(driver, name):
    title = load_map(name).field.goals[0].title
    battle_for(driver, title)
    driver.assert_tidy_everywhere()
    driver.resize((1024, 600))
    assert driver.shows(title)


def test_a_goal_title_too_long_for_two_lines_is_whole_in_its_tooltip(driver):
    title = "Hold the western approaches until the relief column has come"
    battle_for(driver, title)
    driver.resize((1024, 600))
    driver.assert_tidy(ellipses=True)
    driver.move(next(text for text in driver.texts() if text.words.startswith("Hold the western")).rect.center)
    driver.step(2, seconds=0.5)
    assert driver.app.notices.tip.startswith(title)
