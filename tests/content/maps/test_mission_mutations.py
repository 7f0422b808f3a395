"""Missions with wrong sides, teams, patrols, goals and triggers are clearly refused, or play without a fault.

Set ENFILADE_MUTATIONS for a longer run.
"""

import os
import tomllib
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest
import tomlkit

from game.battle import Battle
from game.content.maps import check_map, find_map, load_map
from tests.arena import RULES
from tests.benchmarks.soak import fight
from tests.content.maps.test_missions import MISSIONS
from tests.records.fuzzing import mutate, slots_of

SAMPLE = Path(__file__).with_name("mission.toml")
ROUNDS = int(os.environ.get("ENFILADE_MUTATIONS", 12))
ODD = (True, -1, 0, 1, 3, 5, 10**6, 1.5, "", "Clerk", "free", "\x1b[2J", [], [1, 1], [[0, 0]], [99, 0], {}, [{}])
LISTS = ("sides", "units", "tasks", "items", "exits", "goals", "goals", "triggers", "triggers", "triggers")


def mutated(tables, chance):
    """Mostly with keys and values from elsewhere in the file, which get past the first checks."""
    tables = deepcopy(tables)
    for _ in range(chance.choice((1, 1, 2))):
        slots = list(slots_of(tables[chance.choice([key for key in LISTS if tables.get(key)])]))
        holder, key = chance.choice(slots)
        if chance.random() < 0.7:
            mutate(holder, key, slots, chance, ODD)
        elif isinstance(holder, list):
            holder.insert(chance.randrange(len(holder)), deepcopy(holder[key]))
        else:
            kin = [other for other, _ in slots if isinstance(other, dict) and other.keys() & holder.keys()]
            chance.choice(kin)[key] = deepcopy(holder[key])
    return tables


def accepted_mutants(source, path, rounds):
    """Each one's number and scenario. The file of the one that fails is left at `path`."""
    tables = tomllib.loads(source.read_text(encoding="utf-8"))
    for number in range(rounds):
        path.write_text(tomlkit.dumps(mutated(tables, Random(f"{source.stem} {number}"))), encoding="utf-8")
        faults = check_map(path)
        assert all(fault.file and fault.cause and str(fault).isprintable() for fault in faults)
        if not faults:
            yield number, load_map(path)


def play(number, scenario):
    field = scenario.field.model_copy(update={"turn_limit": min(scenario.field.turn_limit, 5)})
    bots = Random(number).choices(("random", "veteran"), k=len(scenario.squads))
    return fight(number, scenario.model_copy(update={"field": field}), RULES[number % len(RULES)], bots)


def test_a_damaged_mission_is_refused_with_a_cause_or_plays_saves_and_replays(tmp_path):
    records = [play(*mutant) for mutant in accepted_mutants(SAMPLE, tmp_path / "mutant.toml", ROUNDS)]
    assert 0 < len(records) < ROUNDS
    assert {"trigger", "arrival", "alarm"} <= {event.kind for record in records for _, event in record.journal}


@pytest.mark.parametrize("name", MISSIONS)
def test_a_damaged_shipped_mission_is_refused_with_a_cause_or_can_start_a_battle(name, tmp_path):
    for _, scenario in accepted_mutants(find_map(name), tmp_path / "mutant.toml", ROUNDS // 6):
        with Battle(scenario, deploy=True) as battle:
            assert battle.prompt or battle.outcome
