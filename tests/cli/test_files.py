from pathlib import Path

import pytest

from game.campaign.storage import CampaignFile
from game.records import save_record
from tests.campaign.helpers import founded
from tests.records.helpers import YARD, fought

SIMULATE = "simulate yard.toml --battles 1 --jobs 1 --bots random,random"
TOURNAMENT = "tournament --maps yard.toml --battles 1 --jobs 1 --bots random,recruit"
KINDS = {
    "yard.toml": "a map",
    "show.toml": "a script",
    "battle.json": "a record",
    "company.json": "a campaign",
    "owls.toml": "a squad or a mod",
    "mine.py": "a bot",
    "yard.png": "a picture",
}
TAKES = {
    "play": "yard.toml show.toml battle.json",
    "demo": "yard.toml show.toml",
    "edit": "yard.toml",
    "simulate": "yard.toml",
    "render -o out.png": "yard.toml",
    "tournament --bots random,recruit --maps": "yard.toml",
    "replay": "battle.json",
    "campaign play": "company.json",
    "list maps --mod": "yard.toml show.toml owls.toml",
    "check": "yard.toml show.toml battle.json company.json owls.toml",
}


def test_every_command_names_a_file_of_the_wrong_kind(enfilade):
    save_record(fought(), "battle.json")
    CampaignFile(Path("company.json"), founded()).save()
    Path("show.toml").write_text('kind = "demo"')
    Path("owls.toml").write_text('kind = "squad"', encoding="utf-16")
    Path("mine.py").write_text("import game")
    Path("yard.png").write_bytes(b"\x89PNG")
    for command, taken in TAKES.items():
        for file in sorted(KINDS.keys() - taken.split()):
            run = enfilade(command, file)
            assert (run.code, run.err.partition(", not ")[0]) == (2, f"{file}: this is {KINDS[file]}"), command
    assert "`enfilade campaign play` opens it" in enfilade("play company.json").err


@pytest.mark.parametrize(
    "line",
    [
        f"{SIMULATE} --json --csv out.csv",
        f"{SIMULATE} --heatmap out.png",
        "render yard.toml -o out.png",
        "generate town -o out.toml",
        "demo yard.toml --gif out.gif",
        "replay battle.json --gif out.gif",
    ],
)
def test_a_file_in_the_way_is_kept_unless_it_is_the_same(enfilade, line, monkeypatch):
    for writer in ("write_gif", "write_record_gif"):  # Drawing one takes many seconds.
        monkeypatch.setattr(f"game.ui.spectator.gif.{writer}", lambda _, path, __: path.write_bytes(b"GIF"))
    save_record(fought(), "battle.json")
    (out := Path(line.split()[-1])).write_bytes(b"my work")
    first, second = enfilade(line), enfilade(line)
    assert (first.code, second.code) == (0, 0)
    assert (f"kept as {out}.bak" in first.err, "kept" in second.err) == (True, False)
    assert [path.read_bytes() for path in Path().glob("*.bak")] == [b"my work"]


def test_the_table_may_not_replace_the_map(enfilade):
    run = enfilade(f"{SIMULATE} --csv ./yard.toml")
    assert (run.code, "this run reads that file" in run.err) == (2, True)
    assert Path("yard.toml").read_text(encoding="utf-8") == YARD


@pytest.mark.parametrize("command", [SIMULATE, TOURNAMENT])
def test_the_records_of_an_earlier_run_are_kept(enfilade, command):
    enfilade(command, "--records", "run")
    (record,) = Path("run").iterdir()
    earlier = record.read_bytes()
    assert ".bak" not in enfilade(command, "--records", "run").err
    assert "as .bak files: 1" in enfilade(command, "--records", "run", "--rules", "pool").err
    assert [path.read_bytes() for path in Path("run").glob("*.bak")] == [earlier]
