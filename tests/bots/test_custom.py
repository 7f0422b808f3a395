import random
import re
import sys
from pathlib import Path

import pytest

from game.battle import Battle
from game.bots import BotError, make_bot
from game.bots.custom import load_bot
from game.model.orders import Move, Order
from tests.arena import RULES, Arena
from tests.records.helpers import yard

MANUAL = Path(__file__).parents[2] / "docs" / "authors" / "writing-bots.md"


@pytest.fixture
def bot_from(tmp_path):
    def load(source):
        (tmp_path / "mine.py").write_text(source, encoding="utf-8")
        return load_bot(tmp_path / "mine.py", 1)

    return load


def answer(bot, fixed=()):
    arena = Arena("a..A\nb...").until("a")
    return bot.decide(arena.view("a"), arena.battle.prompt, fixed)


def returning(expression):
    return f"from game import *\ndef decide(view, prompt):\n    return {expression}\n"


@pytest.mark.parametrize("rules", RULES)
def test_the_manuals_example_plays_a_whole_battle(bot_from, rules):
    source = re.search(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    assert len(source.splitlines()) < 80
    bots = bot_from(source), make_bot("random", 1)
    with Battle(yard(), rules, 1) as battle:
        while prompt := battle.prompt:
            battle.submit(bots[prompt.side].decide(battle.view(prompt.side), prompt))
        assert battle.outcome.winner == 0
        assert any(
            order.action and order.action.kind == "fire"
            for given in battle.answers
            for order in given
            if order.unit < 1000
        )


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def decide(view prompt): pass", "SyntaxError"),
        ("import nothing_of_the_kind", "line 1: ModuleNotFoundError"),
        ("import sys\nsys.exit(3)", "line 2: it tried to exit"),
        ("decide = 7", "no function decide"),
    ],
)
def test_a_bot_that_cannot_load_is_named_with_the_cause(bot_from, source, cause):
    with pytest.raises(BotError, match=f"mine.py could not be loaded: .*{cause}"):
        bot_from(source)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(BotError, match=r"absent\.py could not be loaded"):
        load_bot(tmp_path / "absent.py")


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("1 / 0", "line 3: ZeroDivisionError"),
        ("__import__('sys').exit()", "it tried to exit"),
        ("decide(view, prompt)", "RecursionError"),
        ("None", "must return a list of Orders"),
        ("'fire'", "must return a list of Orders"),
        ("[7]", "7 is not an Order"),
        ("[Order(1, Move([(1, 'x')]))]", "its move"),
        ("[Order(1, action=Fire(1001))]", "its action.fire.targets"),
        ("[Order(1, action='watch')]", "its action"),
        ("[Order(1, action=Reload())]", "a: The Auto-rifle needs no reloading"),
        ("(Order(1) for _ in iter(int, 1))", "two orders"),
    ],
)
def test_a_bot_that_fails_is_named_with_the_turn_and_the_cause(bot_from, expression, cause):
    with pytest.raises(BotError, match=f"mine.py failed in turn 1: .*{cause}"):
        answer(bot_from(returning(expression)))


def test_lists_are_taken_for_tuples(bot_from):
    assert answer(bot_from(returning("[Order(1, Move([[1, 0]]))]"))) == (Order(1, Move(((1, 0),))),)


def test_a_bot_is_asked_only_about_units_without_a_fixed_order(bot_from):
    assert answer(bot_from(returning("map(Order, prompt.units)")), [Order(2)]) == (Order(2), Order(1))


def test_a_bot_that_rolls_dice_repeats_itself_and_disturbs_nobody_elses(bot_from):
    bot = bot_from(
        "import random\n" + returning("[Order(id, facing=Direction(random.randrange(8))) for id in prompt.units]")
    )
    before = random.getstate()
    assert len({answer(bot) for _ in range(4)}) == 1
    assert random.getstate() == before


def test_two_bots_each_import_their_own_file_of_one_name_even_as_they_decide(tmp_path):
    bots = []
    for way in (1, 2):
        (folder := tmp_path / str(way)).mkdir()
        (folder / "compass.py").write_text(f"WAY = {way}")
        (folder / "mine.py").write_text(returning("[Order(1, facing=Direction(__import__('compass').WAY))]"))
        bots.append(load_bot(folder / "mine.py"))
    assert [answer(bot)[0].facing for bot in bots * 2] == [1, 2, 1, 2]
    assert "compass" not in sys.modules


def test_a_fault_in_a_file_beside_the_bot_is_named_with_its_line(bot_from, tmp_path):
    (tmp_path / "sums.py").write_text("\n1 / 0")
    with pytest.raises(BotError, match=r"line 1: sums\.py, line 2: ZeroDivisionError"):
        bot_from("import sums")
