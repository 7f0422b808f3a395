"""A damaged pack is installed whole or clearly refused. Set ENFILADE_MUTATIONS for a longer run."""

import random
import shutil

import pytest

from game.content.errors import ContentError
from game.content.io.names import printable
from game.content.library import load_library
from game.sharing.installing import install, plan_install
from tests.content.mods.test_mutations import ROUNDS, mutated
from tests.sharing.helpers import FILES, tree, zip_bytes

ODD_PARTS = [
    "..",
    ".",
    "",
    "a",
    "A",
    "con",
    "C:",
    "x" * 300,
    "é",
    "\x1b[2J",
    "a.toml",
    " ",
    "demos",
    "__MACOSX",
    "a\\..",
]


def damaged_zip(dice):
    data = bytearray(zip_bytes(FILES))
    for _ in range(dice.randint(1, 3)):
        data[dice.randrange(len(data))] = dice.choice([0, 1, 255, dice.randrange(256)])
    return data


def odd_names(dice):
    return zip_bytes(
        {"/".join([*dice.choices(ODD_PARTS, k=dice.randrange(2)), name]): text for name, text in FILES.items()}
    )


def damaged_file(dice):
    name = dice.choice(list(FILES))
    return zip_bytes(FILES | {name: mutated(FILES[name].encode(), dice)})


@pytest.mark.parametrize("damage", [damaged_zip, odd_names, damaged_file])
def test_a_damaged_pack_is_installed_in_its_own_folder_or_refused_in_plain_words(tmp_path, data_folder, damage):
    dice, path, refused = random.Random(damage.__name__), tmp_path / "pack.zip", 0
    for _ in range(ROUNDS):
        shutil.rmtree(data_folder, ignore_errors=True)
        path.write_bytes(damage(dice))
        try:
            install(plan_install(path))
        except ContentError as error:
            refused += 1
            assert list(tree(tmp_path)) == ["pack.zip"]
            for fault in error.faults:
                assert fault.file.startswith(str(path))
                assert 0 < len(fault.cause) < 500
                assert printable(str(fault)) == str(fault)
        else:
            assert all(name == "pack.zip" or name.startswith("player-data/mods/pack/") for name in tree(tmp_path))
            assert load_library().warnings == ()
    assert ROUNDS // 4 < refused < ROUNDS
