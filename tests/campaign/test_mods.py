import re
from pathlib import Path

import pytest

from game.campaign.simulation import simulate_campaigns
from game.campaign.tables import load_tables
from game.campaign.trial import trial_faults
from game.content.errors import ContentError
from game.content.library import load_library
from tests.campaign.helpers import founded, modded


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('[roles.medic]\ngear = ["auto-rifel"]', 'mod.toml: line 3, roles.medic.gear: unknown gear "auto-rifel"; did'),
        ("[wounds]\nrest = 0", "mod.toml: line 3, wounds.rest: must be at least 1"),
        ('[contracts.seize]\ngoal = "zoen"', 'mod.toml: line 3, contracts.seize.goal: unknown goal "zoen"'),
    ],
)
def test_a_fault_in_a_mod_is_placed(tmp_path, text, fault):
    with pytest.raises(ContentError, match=fault):
        load_tables(modded(tmp_path, text))


def test_the_manuals_mod_changes_and_adds(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "campaign.md").read_text(encoding="utf-8")
    tables, _ = load_tables(modded(tmp_path, re.search(r'kind = "campaign"\n(.*?)```', page, re.DOTALL)[1]))
    assert (tables.wounds.rest, tables.wounds.medtank, tables.perks["sapper"].gear) == (5, 10, ("td-19",))
    assert {"raider", "sniper"} < tables.factions["cinder-pack"].units.keys()


def test_a_written_mission_with_no_room_for_the_team_is_a_fault(tmp_path):
    side = '[[sides]]\nsquad.units = [{ name = "A" }]\n'
    (tmp_path / "cell.toml").write_text(f'name = "Cell"\ngrid = """\n1...2\n.....\n"""\n{side * 2}')
    (tmp_path / "mod.toml").write_text('kind = "campaign"\n[acts.dry-season.finale]\nmap = "cell"')
    fault = next(trial_faults(load_library([tmp_path])))
    assert "mod.toml: line 3, acts.dry-season.finale.map: this gives no playable battle" in str(fault)


def test_a_simulation_of_a_modded_campaign_is_repeatable(tmp_path):
    acts = (f"[acts.{act}]\ncontracts = 0\nfinale.size = 1\n" for act in founded().tables.acts)
    library = modded(tmp_path, "".join(acts) + "[Difficulties.Normal]\nhope = 2\nstrength = 400")
    first, second = (simulate_campaigns(library, 1, "recruit", "normal", "column").as_json() for _ in range(2))
    assert first == second
    assert (first["runs"], first["won"], first["battles"]) == (1, 0, 1)
    assert first["by_threat"] == [{"threat": 5, "title": "Extreme", "battles": 1, "won": 0}]
