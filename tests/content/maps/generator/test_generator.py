import tomllib
from hashlib import sha256

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from game.content.errors import ContentError
from game.content.maps import parse_map, scenario_faults
from game.content.maps.generator import KINDS, generate
from game.grid.tiles import WALKABLE, Tile
from tests.content.maps.fairness import is_point_symmetric, starts_in_sight


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=25)
@given(seed=st.integers(), long=st.integers(24, 70), short=st.integers(16, 50), tall=st.booleans())
@example(seed=0, long=24, short=16, tall=False)
@example(seed=1, long=24, short=19, tall=False)
@example(seed=0, long=256, short=16, tall=True)
def test_a_generated_map_is_sound_fair_joined_up_and_hides_its_starts(kind, seed, long, short, tall):
    size = (short, long) if tall else (long, short)
    scenario = parse_map(generate(kind, seed, *size))
    terrain, (zone,) = scenario.field.terrain, scenario.field.goals
    walkable = terrain.where(WALKABLE)
    assert (terrain.width, terrain.height) == size
    assert scenario_faults(scenario, kind) == []
    assert terrain.flood(terrain.bit(scenario.field.sides[0].starts[0]), walkable) == walkable
    assert zone.kind == "zone" and is_point_symmetric(scenario)
    assert starts_in_sight(scenario) == []
    assert scenario.field.ship == (kind == "ship")
    assert not terrain.open_to_void & terrain.where(frozenset({Tile.FLOOR}))


@pytest.mark.parametrize(
    ("kind", "digest"), [("town", "0e67a0b04c08"), ("wilderness", "9b260803ce9b"), ("ship", "2ff06c6ad34a")]
)
def test_a_seed_gives_the_same_map_in_every_process_and_python(kind, digest):
    tables = tomllib.loads(generate(kind, 7, 48, 32))
    assert sha256(tables["grid"].encode()).hexdigest()[:12] == digest


def test_the_file_shows_its_grid_a_row_to_a_line():
    lines = generate("town", 7, 48, 32).splitlines()
    first = lines.index("grid = '''") + 1
    assert [len(line) for line in lines[first : first + 33]] == [48] * 32 + [3]


@pytest.mark.parametrize("kind", KINDS)
def test_different_seeds_give_different_ground(kind):
    assert len({parse_map(generate(kind, seed, 40, 28)).field.rows for seed in range(-3, 4)}) == 7


@pytest.mark.parametrize(
    ("kind", "size", "cause"),
    [
        ("town", (23, 23), "too small.*24x16"),
        ("ship", (48, -1), "too small"),
        ("town", (257, 32), "the limit is 256"),
        ("twon", (48, 32), 'did you mean "town"'),
    ],
)
def test_an_impossible_request_is_refused_with_the_cause(kind, size, cause):
    with pytest.raises(ContentError, match=cause):
        generate(kind, 1, *size)
