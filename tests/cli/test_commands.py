import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from game.cli import app
from game.records import load_record, save_record
from tests.records.helpers import RULEBOOKS, as_data, fought

DOCS = Path(__file__).parents[2] / "docs"
GEAR = 'kind = "gear"\n[weapons.zapper]\nlike = "auto-rifle"\n'
QUICK = "simulate yard.toml --battles 2 --bots random,random --jobs 1"


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("simulat yard.toml", "simulate"),
        ("simulate crossroad", 'did you mean "crossroads"'),
        ("simulate yard.toml --bots veteren,elite", 'did you mean "veteran"'),
        ("simulate yard.toml --bots elite", "needs 2 bots"),
        ("simulate yard.toml --bots gone.py,elite", "gone.py"),
        ("simulate yard.toml --rules colum", 'did you mean "column"'),
        ("simulate yard.toml --battles 0", "--battles"),
        ("simulate yard.toml --jobs 0", "--jobs"),
        ("simulate yard.toml --seed 99999999999999999999", "--seed"),
        ("simulate yard.toml --records yard.toml", "cannot be written"),
        ("simulate yard.toml --csv .", "folder"),
        ("odds", "--weapon W or --ram"),
        ("odds --weapon knife --ram 5", "--weapon W or --ram"),
        ("odds --weapon auto-riffle", 'did you mean "auto-rifle"'),
        ("odds --weapon auto-rifle --armour skinsuit", 'did you mean "skeinsuit"'),
        ("odds --weapon auto-rifle --skill 9", "--skill"),
        ("sight yard.toml 3", "not a square"),
        ("sight yard.toml 14,0", "off the map"),
        ("sight yard.toml -1,0", "off the map"),
        ("list wepons", 'did you mean "weapons"'),
        ("list maps --mod gone", "gone"),
        ("render yard.toml -o yard.toml", ".png"),
        ("render yard.toml -o yard.toml/x.png", "cannot be written"),
        ("generate twon", 'did you mean "town"'),
        ("generate town --size big", "not a size"),
        ("generate town --size 999x999", "256"),
        ("replay gone.json", "no such file"),
        ("replay yard.toml --verify", "not a record"),
        ("check gone.toml", "no such file"),
        ("play crossroad", 'did you mean "crossroads"'),
        ("play gone.json", "no such file"),
        ("play yard.toml --hotseat --bot elite", "no seat for a bot"),
        ("play yard.toml --names A,B,C", "3 people"),
        ("demo ramming-sped", 'did you mean "ramming-speed"'),
        ("demo --loop --gif x.gif", "--loop"),
    ],
)
def test_bad_input_exits_2_with_the_cause_on_standard_error(enfilade, line, told):
    run = enfilade(line)
    assert (run.code, run.out) == (2, "")
    assert told in run.err


def test_simulate_prints_the_promised_json_and_its_records_verify(enfilade):
    found = enfilade(f"{QUICK} --swap --rules POOL --seed 4 --records kept --json").json
    assert (found["battles"], sum(found["wins"]) + found["draws"]) == (2, 2)
    assert found["events"].keys() >= {"shot", "reaction_shot", "opportunity_shot", "scatter", "melee", "ram"}
    assert found["events"]["ship_damage"] == 0
    records = [load_record(f"kept/yard-{seed}.json") for seed in (4, 5)]
    assert (found["turns"], records[0].rules) == (sum(record.turn for record in records), "pool")
    assert found["timeouts"] == sum(record.outcome.timeout for record in records)
    assert enfilade("replay kept/yard-5.json --verify").code == 0


def test_simulate_reports_in_words_and_writes_a_table_and_a_heatmap(enfilade):
    run = enfilade(f"{QUICK} --csv rows.csv --heatmap falls.png")
    assert re.search(r"random +\d +[\d.]+% +[\d.]+% to [\d.]+%", run.out)
    assert enfilade(f"{QUICK} --json").json["digest"] in run.out
    assert len(list(csv.DictReader(Path("rows.csv").read_text().splitlines()))) == 2
    assert Image.open("falls.png").format == "PNG"


def test_simulate_seats_a_veteran_on_each_of_three_sides(enfilade):
    Path("three.toml").write_text("turn_limit = 1\ngrid = '''\n" + "1....#2....#3....\n" * 6 + "'''")
    assert enfilade("simulate three.toml --battles 1 --json").json["bots"] == ["veteran"] * 3


def test_what_a_bot_prints_stays_out_of_the_json(enfilade):
    Path("chatty.py").write_text("print('loaded')\ndef decide(view, prompt):\n    print('hello')\n    return []")
    run = enfilade("simulate yard.toml --battles 1 --bots chatty.py,random --json")
    assert (run.json["battles"], "hello" in run.err) == (1, True)


def test_a_failing_bot_is_named_and_the_record_so_far_is_kept(enfilade):
    Path("mine.py").write_text("def decide(view, prompt):\n    return [1 / 0] if prompt.turn == 2 else []")
    run = enfilade("simulate yard.toml --battles 1 --bots mine.py,random")
    assert (run.code, run.out) == (2, "")
    assert re.search(r"mine\.py.*turn 2.*ZeroDivisionError", run.err)
    assert load_record(re.search("kept in (.*)", run.err)[1]).turn == 2


@pytest.mark.parametrize(
    ("change", "code"), [({}, 0), ({"seed": 5}, 1), ({"seed": "5"}, 2), ({"rules_version": 99}, 3)]
)
def test_verify_answers_with_its_exit_code(enfilade, change, code):
    Path("battle.json").write_text(json.dumps(as_data(fought()) | change))
    assert enfilade("replay battle.json --verify").code == code


@pytest.mark.parametrize("rules", RULEBOOKS)
@pytest.mark.parametrize("attack", ["--weapon Auto-Rifle --armour SKEINSUIT", "--weapon frag-grenade", "--ram 20"])
def test_odds_are_a_whole_distribution_with_reasons(enfilade, rules, attack):
    found = enfilade(f"odds {attack} --rules {rules} --json").json
    assert 0 < found["hit"] < 1
    assert ("0" in found["damage"], sum(found["damage"].values())) == (True, pytest.approx(1))
    assert {tuple(modifier) for modifier in found["modifiers"]} == {("reason", "value", "unit")}


@pytest.mark.parametrize(
    ("attack", "points"),
    [
        ("maser-penetrator", {0, 8, 16, 24, 32}),
        ("ke-1500 --power 8", {0, 24, 48, 72, 96}),
        ("auto-rifle --burst 5", {0, 5, 10, 15, 20}),
        ("medium-sword --strength 72 --armour skeinsuit", {0, 5, 10, 15, 21}),
    ],
)
def test_odds_give_the_worked_examples(enfilade, attack, points):
    assert set(map(int, enfilade(f"odds --weapon {attack} --json").json["damage"])) == points


def test_odds_in_words_name_the_chance(enfilade):
    assert enfilade("odds --weapon auto-rifle --range 50 --rules pool --dexterity 60 --skill 3").out.startswith("76.1%")


def test_sight_lists_the_walls_and_the_square_itself(enfilade):
    Path("cell.toml").write_text("grid = '''\n1.#.2\n'''")
    assert enfilade("sight cell.toml 0,0 --json").json == [[0, 0], [1, 0], [2, 0]]
    assert enfilade("sight cell.toml 0,0").out.splitlines()[0] == "@.#"


@pytest.mark.parametrize(
    ("what", "name"),
    [
        ("MAPS", "crossroads"),
        ("bots", "elite"),
        ("weapons", "frag-grenade"),
        ("armour", "skeinsuit"),
        ("vehicles", "ground-car"),
        ("squads", "rangers"),
        ("demos", "ramming-speed"),
    ],
)
def test_list_gives_the_names_that_commands_take(enfilade, what, name):
    (row,) = [row for row in enfilade(f"list {what} --json").json if row["name"] == name]
    assert row.get("sides") == (2 if what == "MAPS" else None)


@pytest.mark.parametrize("line", ["--mod mine list weapons", "list weapons --mod mine"])
def test_a_mod_is_taken_before_or_after_the_command(enfilade, line):
    Path("mine").mkdir()
    Path("mine/zapper.toml").write_text(GEAR)
    assert re.search("^zapper ", enfilade(line).out, re.MULTILINE)


def test_check_passes_each_kind_of_file_and_lets_them_use_each_other(enfilade):
    Path("gear.toml").write_text(GEAR)
    Path("squad.toml").write_text('kind = "squad"\n[[units]]\nname = "Al"\ngear = ["zapper"]')
    Path("show.toml").write_text('kind = "Demo"\nmap = "yard.toml"\nbots = ["random", "random"]')
    save_record(fought(), "battle.json")
    run = enfilade("check squad.toml gear.toml yard.toml show.toml battle.json")
    assert (run.code, run.out.count(": ok\n"), run.err) == (0, 5, "")


def test_check_lists_the_faults_of_all_files_and_inside_mods(enfilade):
    Path("mine/maps").mkdir(parents=True)
    Path("mine/maps/ragged.toml").write_text("grid = '''\n1...\n....\n..2\n'''")
    Path("squad.toml").write_text('kind = "squad"\n[[units]]\nname = "Al"\ngear = ["auto-riffle"]\nspecies = "humn"')
    Path("show.toml").write_text('kind = "demo"\nmap = "yard.toml"\norders = [{ turn = 1, unit = "Al", wait = true }]')
    Path("cut.json").write_text('{"format_version": 1,')
    run = enfilade("check mine squad.toml yard.toml show.toml cut.json")
    assert (run.code, run.out) == (2, "yard.toml: ok\n")
    files = [Path(line.split(":")[0]).name for line in run.err.splitlines()]
    assert list(dict.fromkeys(files)) == ["ragged.toml", "squad.toml", "show.toml", "cut.json"]
    assert files.count("squad.toml") == 2


def test_text_from_a_file_cannot_steer_the_terminal(enfilade):
    Path("yard.toml").write_text(Path("yard.toml").read_text("utf-8").replace('"Yard"', r'"\u001b[2J[red]"'), "utf-8")
    run = enfilade(QUICK)
    assert "[2J[red]" in run.out + run.err
    assert "\x1b" not in run.out + run.err


def test_render_adds_each_kind_of_note_only_when_asked(enfilade):
    Path("post.toml").write_text(
        'grid = "1.....2"\nunits = [{ name = "Ann", side = 1, at = [2, 0] }]\n'
        'mines = [{ type = "mine", side = 2, at = [4, 0] }]'
    )
    pictures = set()
    for flag in ("", "--coordinates", "--names", "--mines"):
        assert enfilade(f"render post.toml -o post.png {flag}").code == 0
        pictures.add(Path("post.png").read_bytes())
    assert len(pictures) == 4


def test_a_generated_map_passes_check_and_can_be_drawn(enfilade):
    assert enfilade("generate Ship --seed 3 --size 30x20 -o new/ship.toml").code == 0
    assert enfilade("generate ship --seed 3 --size 30X20").out == Path("new/ship.toml").read_text("utf-8")
    assert enfilade("check new/ship.toml").code == enfilade("render new/ship.toml -o ship.png").code == 0
    assert Image.open("ship.png").width > Image.open("ship.png").height


def test_python_m_game_prints_only_json_and_loads_no_window():
    line = [sys.executable, "-X", "importtime", "-m", "game", "sight", "crossroads", "0,0", "--json"]
    run = subprocess.run(line, capture_output=True, text=True)
    assert [0, 0] in json.loads(run.stdout)
    assert not re.search(r"\b(pygame|esper)\b", run.stderr)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_the_game_names_the_commands_that_need_none():
    blind = {key: value for key, value in os.environ.items() if not re.search("DISPLAY|SDL_VIDEO|XDG_RUNTIME", key)}
    run = subprocess.run([sys.executable, "-m", "game"], env=blind, capture_output=True, text=True, timeout=120)
    assert (run.returncode, run.stdout) == (2, "")
    assert "display" in run.stderr
    assert "simulate" in run.stderr


def test_the_manual_names_every_command_and_option(enfilade):
    page = (DOCS / "commands.md").read_text(encoding="utf-8")
    for command in app.registered_commands:
        name = command.name or command.callback.__name__
        assert f"`{name} " in page
        assert set(re.findall(r"--[a-z]+", enfilade(f"{name} --help").out)) <= set(re.findall(r"--[a-z]+", page))


@pytest.mark.parametrize("page", ["commands.md", "authors/records.md"])
def test_the_manuals_python_runs(page, enfilade, capsys):
    code = re.search(r"```python\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)[1]
    exec(code.replace("battles=200", "battles=2"), {"__name__": "__main__"})
    assert capsys.readouterr().out
