"""An order in words, in full and where room is short."""

from game.language.text import Language, use_language
from game.model.orders import Aid, Order
from game.model.stunts import Tackle
from game.ui.play.tools import describe_order
from tests.arena import Arena


def test_a_brief_order_keeps_its_verb_whatever_the_order_of_words():
    arena = Arena("ab.A")
    view, unit = arena.view("a"), arena["a"]
    tackle, aid = (Order(unit.id, action=each) for each in (Tackle(arena["A"].id), Aid(arena["b"].id)))
    assert [describe_order(view, order, brief=True) for order in (tackle, aid)] == ["Tackle", "First aid"]
    use_language(Language("de", {"Tackle {name}": "{name} umreißen", ("order", "Tackle"): "Umreißen"}))
    assert [describe_order(view, tackle, brief) for brief in (False, True)] == ["A umreißen", "Umreißen"]
