import pytest

from game.model.events import Group
from game.ui.board.panels import initiative_words
from tests.ui.board.staging import view_of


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
    assert initiative_words(view) == words
