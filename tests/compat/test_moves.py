"""Programs written against a release keep working."""

import inspect
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import game
from game.compat.methods import METHODS
from game.compat.moves import MODULES, NAMES
from game.model.components import Charge
from game.tactics.combat.explosives import default_thrower
from tests.arena import Arena

TESTS = Path(__file__).parents[1]


def rows(name):
    return [line.split() for line in (TESTS / name).read_text(encoding="utf-8").splitlines()]


def test_every_released_name_still_imports_from_its_module():
    listed = rows("released_names.txt")
    lost = [(module, name) for module, *names in listed for name in names if not hasattr(import_module(module), name)]
    assert lost == []


def test_the_game_itself_uses_no_old_path_or_name():
    old = [rf"game\.{re.escape(module)}\b(?!\.)" for module in MODULES]
    old += [rf"game\.{re.escape(module)} import [^\n]*\b({'|'.join(names)})\b" for module, names in NAMES.items()]
    pattern, files = re.compile("|".join(old)), (TESTS.parent / "game").rglob("*.py")
    assert [found[0] for file in files if (found := pattern.search(file.read_text(encoding="utf-8")))] == []


def test_the_table_is_loaded_only_for_an_old_path():
    code = "import sys, game.match; print('game.compat.moves' in sys.modules, end=' ')\n"
    code += "import game.bots.whims; print('game.compat.moves' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False", "True"]


def test_an_old_method_is_the_new_one():
    world = Arena("a.A").battle._world
    assert METHODS["battle.world"]["World.amend"] == "update"
    assert (world.amend, world.chronicle) == (world.update, world.journal)


def test_a_released_system_function_still_finishes_its_work_in_one_call():
    from game.battle.systems import blasts

    arena = Arena("a.........A")
    world = arena.battle._world
    with world.entities.active():
        blasts.detonate(world, Charge("frag-grenade", 1, 0), (10, 0), default_thrower(world))
    assert [harm.target for harm in arena.events("harm")] == [1001]


def resolve(dotted):
    module, _, attributes = dotted.partition(":")
    found = import_module(module)
    for name in attributes.split("."):
        found = getattr(found, name)
    return found


@pytest.mark.parametrize("row", rows("public_api.txt"), ids=lambda row: row[0])
def test_a_public_signature_only_grows_by_optional_arguments(row):
    """In the list, `=` marks an argument with a default. A class's arguments are also its fields."""
    name, *pinned = row
    parameters = inspect.signature(resolve(name)).parameters.values()
    now = [f"{p.name}=" if p.default is not p.empty or p.kind is p.VAR_KEYWORD else p.name for p in parameters]
    assert now[: len(pinned)] == pinned
    assert all(extra.endswith("=") for extra in now[len(pinned) :])


def test_every_export_is_pinned():
    pinned = {row[0] for row in rows("public_api.txt")}
    assert [name for name in game.__all__ if f"game:{name}" not in pinned and name != "Direction"] == []
