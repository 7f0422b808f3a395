import pytest

from game.campaign.simulation import simulate_campaigns
from game.campaign.tables import load_tables
from game.content.errors import ContentError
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


def test_a_simulation_of_a_modded_campaign_is_repeatable(tmp_path):
    acts = (f"[acts.{act}]\ncontracts = 0\nfinale.size = 1\n" for act in founded().tables.acts)
    library = modded(tmp_path, "".join(acts) + "[Difficulties.Normal]\nhope = 2\nstrength = 400")
    first, second = (simulate_campaigns(library, 1, "recruit", "normal", "column").as_json() for _ in range(2))
    assert first == second
    assert (first["runs"], first["won"], first["battles"]) == (1, 0, 1)
    assert first["by_threat"] == [{"threat": 5, "title": "Extreme", "battles": 1, "won": 0}]
