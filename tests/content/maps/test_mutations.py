"""Damaged maps are accepted or clearly refused. Set ENFILADE_MUTATIONS for a longer run."""

import os
import re
from pathlib import Path
from random import Random

import pytest

from game.battle import Battle
from game.content.io.paths import ASSETS, MAPS
from game.content.maps import check_map, load_map

HERE = Path(__file__).parent
EXPORTS = HERE / "tiled" / "exports"
SAMPLES = [
    HERE / "sample.toml",
    HERE / "mission.toml",
    MAPS / "convoy.toml",
    *(EXPORTS / name for name in ("zstd.tmx", "xml-embedded.tmx", "csv.tmj", "zlib-embedded.tmj")),
    *EXPORTS.glob("infinite-*"),
]
ODD_VALUES = [
    *("0", "-1", "1", "2", "3", "4", "5", "255", "256", "1e308", "nan", "inf", "0.5", "9" * 30, "4294967295"),
    *("true", "null", '""', '"x"', "[]", "[[]]", "{}", "[1, 2]", '"\\u0000"', '"\\ud800"', '"zone"', '"start"', "é"),
]
TOKEN = re.compile(r'-?\d+|"[^"\n]*"|\[[^\[\]\n]*\]|\w+')


def mutated(text, chance):
    for _ in range(chance.choice((1, 1, 1, 2, 4))):
        tokens, lines = list(TOKEN.finditer(text)), text.split("\n")
        token, at = chance.choice(tokens), chance.randrange(len(text))
        odd = chance.choice(ODD_VALUES)
        line = chance.randrange(len(lines))
        text = chance.choice(
            [
                text[: token.start()] + odd + text[token.end() :],
                text[: token.start()] + f'"{odd}"' + text[token.end() :],
                text[: token.start()] + chance.choice(tokens).group() + text[token.end() :],
                text[:at] + chance.choice("#.1234~L_H \n\"'<&\x00") + text[at + 1 :],
                "\n".join(lines[:line] + lines[line + 1 :]) or text,
                "\n".join([*lines[:line], chance.choice(lines), *lines[line:]]),
            ]
        )
        if not TOKEN.search(text):
            break
    return text


@pytest.mark.parametrize("sample", sorted(SAMPLES), ids=lambda path: path.name)
def test_a_damaged_map_is_refused_with_a_cause_or_can_start_a_battle(sample, tmp_path):
    text = re.sub(r"(\.\.\\?/)+assets\\?/", f"{ASSETS.as_posix()}/", sample.read_text(encoding="utf-8"))
    chance, path, refused = Random(sample.name), tmp_path / sample.name, 0
    rounds = int(os.environ.get("ENFILADE_MUTATIONS", 60))
    for _ in range(rounds):
        path.write_text(mutated(text, chance), encoding="utf-8")
        if faults := check_map(path):
            refused += 1
            assert all(fault.file and fault.cause and str(fault).isprintable() for fault in faults)
        else:
            with Battle(load_map(path)) as battle:
                assert battle.prompt or battle.outcome
    assert 0 < refused < rounds
