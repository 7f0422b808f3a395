"""The names that the manual shows keep their arguments."""

import inspect
from importlib import import_module
from pathlib import Path

import pytest

import game

PINNED = [line.split() for line in Path(__file__).with_name("public_api.txt").read_text(encoding="utf-8").splitlines()]


def resolve(dotted):
    module, _, attributes = dotted.partition(":")
    found = import_module(module)
    for name in attributes.split("."):
        found = getattr(found, name)
    return found


@pytest.mark.parametrize("row", PINNED, ids=lambda row: row[0])
def test_a_public_signature_only_grows_by_optional_arguments(row):
    """In the list, `=` marks an argument with a default. A class's arguments are also its fields."""
    name, *pinned = row
    parameters = inspect.signature(resolve(name)).parameters.values()
    now = [f"{p.name}=" if p.default is not p.empty or p.kind is p.VAR_KEYWORD else p.name for p in parameters]
    assert now[: len(pinned)] == pinned
    assert all(extra.endswith("=") for extra in now[len(pinned) :])


def test_every_export_is_pinned():
    pinned = {row[0] for row in PINNED}
    assert [name for name in game.__all__ if f"game:{name}" not in pinned and name != "Direction"] == []
