import os
import subprocess
import sys
from pathlib import Path

import pytest

from game import match
from game.content.io import files
from game.records import latest_save

ROOT = Path(__file__).parents[2]
QUICK = "simulate yard.toml --battles 2 --bots random,random --jobs 1"


def test_generate_keeps_each_different_file_that_it_replaces(enfilade):
    for text, backup in (("first edit", "my.toml.bak"), ("second edit", "my.toml.2.bak")):
        Path("my.toml").write_text(text)
        run = enfilade("generate ship --size 24x16 -o my.toml")
        assert (run.code, Path(backup).read_text()) == (0, text)
        assert f"kept as {backup}" in run.err
    assert enfilade("generate ship --size 24x16 -o my.toml").out == "Wrote my.toml\n"
    assert (len(list(Path().glob("my.*"))), Path("my.toml.bak").read_text()) == (3, "first edit")


@pytest.mark.parametrize("output", ["--csv out/a.csv", "--heatmap out/a.png", "--records out"])
def test_simulate_finds_a_forbidden_folder_before_it_plays(enfilade, monkeypatch, output):
    def forbidding(path, mode):
        if Path(path).parent.name == "out":
            raise PermissionError(13, "Permission denied")
        return open(path, mode)

    monkeypatch.setattr(files, "open", forbidding, raising=False)
    monkeypatch.setattr(match, "simulate", lambda *_, **__: pytest.fail("it played"))
    run = enfilade(f"{QUICK} {output}")
    assert run.code == 2 and "cannot be written: permission denied" in run.err


def test_a_bot_that_fails_in_simulate_leaves_continue_alone(enfilade):
    Path("mine.py").write_text("def decide(view, prompt):\n    raise KeyError('lost')")
    assert "kept in" in enfilade("simulate yard.toml --bots mine.py,random --jobs 1").err
    assert latest_save() is None


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_standard_output_is_one_line_and_the_files_are_still_written(enfilade):
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "game", *QUICK.split(), "--csv", "a.csv"]
        run = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, env=os.environ | {"PYTHONPATH": str(ROOT)})
    assert (run.returncode, run.stderr) == (2, b"standard output: cannot be written: no space left on device\n")
    assert len(Path("a.csv").read_text().splitlines()) == 3


def test_units_called_by_number_are_kept_and_a_doubtful_comment_is_warned_of(enfilade):
    rows = ["# name, rank", "name,squad", "#1,Owls", "#2 Gunner,Owls", "#3", "# resting, for now", "#Ace,Owls"]
    Path("squads.csv").write_text("\n".join(rows))
    squads = enfilade("list squads --json --mod squads.csv").json
    assert [squad["units"] for squad in squads if squad["name"] == "owls"] == [3]
    (warning,) = enfilade("check squads.csv").err.splitlines()
    assert 'row 7: left out as a comment; if "#Ace" is a name' in warning
