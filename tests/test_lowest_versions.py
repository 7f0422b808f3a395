"""What older releases of the libraries get wrong. CI runs this with the lowest that pyproject.toml allows, too."""

import pytest
from openskill.models import BradleyTerryFull

from game.content.maps import load_map, map_names
from game.match import Match, bot_seats
from game.records import RecordWriter, read_record


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", map_names())
def test_every_shipped_map_and_mission_saves_and_reopens(name):
    scenario = load_map(name)
    with Match(scenario, bot_seats(["random"] * len(scenario.field.sides)), seed=1) as match:
        assert read_record(RecordWriter().encode(match.record()), name) == match.record()


def test_a_draw_between_equals_moves_neither_rating():
    model = BradleyTerryFull()
    (first,), (second,) = model.rate([[model.rating()], [model.rating()]], ranks=[1, 1])
    assert first.mu == second.mu == model.rating().mu
