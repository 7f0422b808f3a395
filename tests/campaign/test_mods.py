import re
from pathlib import Path

import pytest

from game.campaign.company.growth import growth_choices
from game.campaign.founding import new_campaign
from game.campaign.simulation import Setup, simulate_campaigns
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
        ("[wounds]\nhospital = 1", "mod.toml: line 3, wounds.hospital: wounds now mend only with time: delete this"),
        (
            '[acts.the-claim.finale]\nmap = "x"',
            r"acts.the-claim.finale: a finale now belongs to a faction: give its map",
        ),
        ("[roles.rifleman]\nperks = []", 'mod.toml: line 2, roles.rifleman: the role "rifleman" is now "gunner"'),
        ('[company]\nfounders = ["lancer"]', 'line 3, company.founders: the role "lancer" is now "leader"'),
    ],
)
def test_a_fault_in_a_mod_is_placed(tmp_path, text, fault):
    with pytest.raises(ContentError, match=fault):
        load_tables(modded(tmp_path, text))


def test_the_manuals_mod_changes_and_adds(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "authors" / "campaigns.md").read_text(encoding="utf-8")
    tables, _ = load_tables(modded(tmp_path, re.search(r'kind = "campaign"\n(.*?)```', page, re.DOTALL)[1]))
    assert (tables.wounds.rest, tables.wounds.beds, tables.perks["sapper"].gear) == (5, 1, ("td-19",))


def test_the_released_manuals_mod_still_loads_and_its_perk_is_offered():
    campaign = new_campaign(load_library([Path(__file__).with_name("samples") / "released-mod.toml"]), 3)
    assert {"raider", "sniper"} < campaign.tables.factions["cinder-pack"].units.keys()
    person = campaign.company.roster[0]
    person.level, person.experience, person.perks = 1, 20, list(campaign.tables.roles[person.role].perks[2:])
    assert "sapper" in growth_choices(campaign, person)


def test_a_written_mission_with_no_room_for_the_team_is_a_fault(tmp_path):
    side = '[[sides]]\nsquad.units = [{ name = "A" }]\n'
    (tmp_path / "cell.toml").write_text(f'name = "Cell"\ngrid = """\n1...2\n.....\n"""\n{side * 2}')
    (tmp_path / "mod.toml").write_text(
        'kind = "campaign"\n[missions.cell]\ntitle = "Cell"\nfaction = "the-coil"\nsize = 7'
    )
    fault = next(trial_faults(load_library([tmp_path])))
    assert "mod.toml: line 2, missions.cell: this gives no playable battle" in str(fault)


def test_a_simulation_of_a_modded_campaign_is_repeatable(tmp_path):
    acts = (f"[acts.{act}]\ncontracts = 0\nshowdown_size = 1\n" for act in founded().tables.acts)
    library = modded(tmp_path, "".join(acts) + "[Difficulties.Normal]\nhope = 3\nstrength = 400")
    first, second = (simulate_campaigns(library, 1, Setup("recruit", "normal", "column")).as_json() for _ in range(2))
    assert first == second
    assert (first["runs"], first["won"], first["battles"]) == (1, 0, 1)
    assert first["by_threat"] == [{"threat": 5, "title": "Extreme", "battles": 1, "won": 0}]
