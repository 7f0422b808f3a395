"""Every refusal that the rules can give has a sentence, and gives its true cause."""

import ast
import pickle
import re
from pathlib import Path

import pytest
from pydantic import TypeAdapter

import game
from game.grid.tiles import Tile
from game.language.names import TILES
from game.model.events import Notice
from game.model.failures import OrderFailed
from game.model.orders import IllegalOrder, Order
from game.model.refusals import SENTENCES, Refusal
from tests.arena import Arena


def kinds_given():
    """Each kind that the source gives, with the names of its values."""
    for path in Path(game.__file__).parent.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        for call in ast.walk(ast.parse(source if "Refusal" in source or "require(" in source else "")):
            name = ast.unparse(call.func) if isinstance(call, ast.Call) else ""
            if name in ("Refusal", "Refusal.of", "require"):
                kind = call.args[name == "require"]
                for each in (kind.body, kind.orelse) if isinstance(kind, ast.IfExp) else (kind,):
                    if isinstance(each, ast.Constant):
                        yield each.value, {keyword.arg for keyword in call.keywords}


def test_every_kind_has_a_sentence_with_its_places_and_every_sentence_is_used():
    given = [(kind, names) for kind, names in kinds_given() if kind not in ("worded", "too-many-shots")]
    assert {kind for kind, _ in given} == set(SENTENCES)
    for kind, names in given:
        varies = isinstance(SENTENCES[kind], dict)
        for sentence in SENTENCES[kind].values() if varies else [SENTENCES[kind]]:
            assert {*re.findall(r"\{(\w+)\}", sentence), *["variant"] * varies} == names, kind


def test_every_tile_has_a_name():
    assert set(TILES) == {tile.id for tile in Tile}


def test_shots_are_counted():
    said = [str(Refusal.of("too-many-shots", weapon="Gun", count=count)) for count in (1, 2)]
    assert said == ["The Gun can fire 1 shot now.", "The Gun can fire 2 shots now."]


def test_an_illegal_order_reads_as_english_in_another_process_too():
    refused = pickle.loads(pickle.dumps(IllegalOrder(Refusal.of("empty", weapon="Gun"), 3, "Ann")))
    assert (str(refused), refused.unit, refused.refusal.kind) == ("Ann: The Gun is empty.", 3, "empty")
    assert str(IllegalOrder("Not {now}.", 3)) == "Not {now}."


@pytest.mark.parametrize("reason", [Refusal.of("too-little-ammo", weapon="7", left=1, needed=2), "Out of range."])
def test_a_failed_order_is_stored_with_its_value_or_its_old_text(reason):
    adapter, failure = TypeAdapter(OrderFailed), OrderFailed(Order(1), "refused", reason=reason)
    assert adapter.validate_json(adapter.dump_json(failure)) == failure


def test_a_foiled_notice_is_stored_with_its_refusal():
    adapter, notice = TypeAdapter(Notice), Notice("foiled", 1, reason=Refusal.of("empty", weapon="Gun"))
    assert adapter.validate_json(adapter.dump_json(notice)) == notice


@pytest.mark.parametrize(
    ("row", "x", "said"),
    [
        ("a.L..#B", 3, "A locked door bars the way."),
        ("a.L..#B", 2, "The door is locked."),
        ("a.#..#B", 3, "There is no way there."),
        ("a.#..#B", 2, "Nobody can stand there: wall."),
        ("a.B....", 3, "An enemy or a vehicle is in the way."),
        ("a.B....", 2, "That square is taken."),
        ("a.+" + "." * 30 + "#B", 30, "Too far: it can walk 10 m."),
    ],
)
def test_a_move_is_refused_for_its_true_cause(row, x, said):
    wall = "#" * len(row)
    arena = Arena(f"{wall}\n{row}\n{wall}")
    with pytest.raises(IllegalOrder) as refused:
        game.plan_move(arena.view("a"), arena["a"], (x, 1), "walk")
    assert str(refused.value) == said
