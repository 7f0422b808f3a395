"""Damaged files are accepted or clearly refused. Set ENFILADE_MUTATIONS for a longer run."""

import os
import random
import re
from pathlib import Path

import pytest

from game.content.io.names import printable
from game.content.io.paths import ASSETS
from game.content.library import check_file, load_library

ROUNDS = int(os.environ.get("ENFILADE_MUTATIONS", "40"))
SAMPLES = {
    "squad.toml": (Path(__file__).parent.parent / "samples" / "squad-1.toml").read_bytes(),
    "weapons.csv": b'name,like,rate,pool.damage,effect.turns,hands,heavy\nzap,club,2,"1d+1",3,2,yes\nknife,,1\n',
    "squads.csv": b'squad,name,gear,skills.beam,vehicles\nOwls,Moth,"2 x knife, bow",3,transport\n,Fox\n',
    **{
        name: next(ASSETS.glob(f"*/{name}")).read_bytes()
        for name in (
            "melee.toml",
            "defences.toml",
            "vehicles.toml",
            "battlefield.toml",
            "pool.toml",
            "resolution-table.csv",
        )
    },
}
ODD_VALUES = [
    *rb'0 -1 1.5 nan inf true "" "x" "(3)" [] [[]] [1,"a"] {} {a={}} [{}] 1979-05-27 "knife"'.split(),
    *rb'"\u001b[2J" "\u0000"'.split(),
    *(b"9" * 30, b"0x" + b"f" * 5000, b'"' + b"w" * 5000 + b'"', '"² x ß"'.encode()),
]
ODD_WORDS = b'like name title kind units gear column pool effect grid squad vehicles weapons skills "" blue'.split()


def swapped(data: bytes, pattern: bytes, choices: list[bytes], dice: random.Random) -> bytes:
    found = list(re.finditer(pattern, data))
    if not found:
        return data
    start, end = dice.choice(found).span()
    return data[:start] + dice.choice(choices) + data[end:]


def mutated(data: bytes, dice: random.Random) -> bytes:
    lines = data.split(b"\n")
    match dice.randrange(8):
        case 0:
            return swapped(data, rb"(?s).", [bytes([dice.randrange(256)]), b""], dice)
        case 1:
            return data[: dice.randrange(len(data) + 1)]
        case 2:
            return swapped(data, rb".*\n", [b"", dice.choice(lines) + b"\n"], dice)
        case 3 | 4:
            return swapped(data, rb"(?m)(?<![^\n\[.,])[a-z][\w-]*", ODD_WORDS, dice)
        case _:
            return swapped(data, rb"(?<== )[^\n#]+|(?<=,)[^,\n]*", ODD_VALUES, dice)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_is_accepted_or_refused_in_plain_short_words(tmp_path, name):
    dice, library, path = random.Random(name), load_library(), tmp_path / name
    path.write_bytes(SAMPLES[name])
    assert check_file(path, library) == []
    refused = 0
    for _ in range(ROUNDS):
        data = SAMPLES[name]
        for _ in range(dice.randint(1, 3)):
            data = mutated(data, dice)
        path.write_bytes(data)
        faults = check_file(path, library)
        refused += bool(faults)
        for fault in faults:
            assert fault.file == str(path)
            assert 0 < len(fault.cause) < 500
            assert printable(str(fault)) == str(fault)
    assert refused > ROUNDS // 2
