import re
from pathlib import Path

import pytest

import game
from game.battle.ecs.scheduler import PROCESSORS
from tests.arena import Arena

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_anchor_leads_to_a_heading(page):
    links = re.findall(r"\]\(([^)#:]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
    assert [(file, anchor) for file, anchor in links if anchor not in anchors(page.parent / (file or page.name))] == []


def test_the_folder_map_matches_the_tree():
    def packages(folder):
        return {path.parent.name for path in folder.glob("*/__init__.py")}

    section = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8").split("## Folders")[1].split("\n## ")[0]
    rows = re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", section, re.MULTILINE)
    listed = {name: set(re.findall(r"`(\w+)", inside)) for name, inside in rows}
    assert listed == {name: packages(ROOT / "game" / name) for name in packages(ROOT / "game")}


def test_the_index_lists_every_page():
    index = ROOT / "docs" / "README.md"
    linked = {index.parent / link for link in re.findall(r"\]\(([^)#]+)", index.read_text(encoding="utf-8"))}
    assert linked | {index} == set(PAGES[1:])


def test_ci_runs_the_readmes_test_commands():
    readme = PAGES[0].read_text(encoding="utf-8")
    commands = next(block for block in re.findall(r"```sh\n(.*?)```", readme, re.DOTALL) if "pytest" in block)
    assert f"\n{commands}" in (ROOT / ".ci" / "run").read_text(encoding="utf-8")


def test_the_readme_joins_no_commands_in_a_way_that_windows_powershell_lacks():
    assert not re.search(r"&&|\|\|", PAGES[0].read_text(encoding="utf-8"))


def test_the_architecture_pages_example_plays_a_battle(capsys):
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert capsys.readouterr().out.startswith("Outcome(")


def test_the_architecture_pages_mechanic_plays_keeps_its_secret_and_is_saved(tmp_path):
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    stock, example = list(PROCESSORS), {}
    try:
        exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[1], example)
        arena = Arena("a" + "." * 30 + "A")
        battle = arena.turn(a=arena.path("a", (9, 0), "run")).battle
        fatigue = example["Fatigue"]
        assert [battle.view(side).units[1].get(fatigue) for side in (0, 1)] == [fatigue(1), None]
        arena.reload(tmp_path).turn(a=arena.path("a", (18, 0), "run"))
        assert (arena["a"].position.prone, arena["a"].get(fatigue)) == (True, None)
    finally:
        PROCESSORS[:] = stock


def test_every_public_name_can_be_imported():
    assert all(callable(getattr(game, name)) for name in game.__all__)
    assert not hasattr(game, "nothing_of_the_kind")
