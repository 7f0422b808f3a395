"""Bots at the wheel: roadblocks and chases."""

import pytest

from game import Battle, make_bot
from game.content.maps import parse_map
from game.model.events import Crashed

ROADBLOCK = """
structure = { low-cover = %d }
grid = '''
1.......................=..................................#2
........................=..................................##
........................=..................................##
'''
sides = [{ squad.units = [{ name = "Driver", vip = true, skills = { piloting = 3 } }] }, { squad.units = [{}] }]
vehicles = [{ type = "transport", at = [1, 1], side = 1, crew = 1 }]
goals = [{ kind = "escort", side = 1, area = { from = [52, 0], to = [57, 2] } }]
"""
CHASE = f"""
grid = '''
1{"." * 118}2
{"." * 120}
{"." * 120}
{"." * 120}
{"." * 120}
'''
sides = [
    {{ squad.units = [{{ skills = {{ missiles = 8 }}, gear = ["micromissile"] }}, {{ skills = {{ piloting = 3 }} }}] }},
    {{ squad.units = [{{ vip = true, skills = {{ piloting = 3 }} }}] }},
]
vehicles = [
    {{ type = "ground-car", at = [1, 1], speed = 24, side = 1, crew = 2 }},
    {{ type = "transport", at = [12, 1], speed = 12, side = 2, crew = 1 }},
]
goals = [
    {{ kind = "destroy", side = 1, vehicle = "transport" }},
    {{ kind = "escort", side = 2, area = {{ from = [112, 0], to = [118, 4] }} }},
]
"""


def played(text, turns):
    """The truth after so many turns, and the crashes."""
    bot = make_bot("veteran", 1)
    with Battle(parse_map(text), "column", 1) as battle:
        while battle.prompt and battle.turn <= turns:
            battle.submit(bot.decide(battle.view(battle.prompt.side), battle.prompt))
        return battle.view(None), [event for _, event in battle.journal if isinstance(event, Crashed)]


@pytest.mark.parametrize(("points", "smashed"), [(15, True), (200, False)])
def test_it_smashes_only_a_barricade_that_is_likely_to_give(points, smashed):
    truth, crashes = played(ROADBLOCK % points, 5)
    (lorry,) = truth.vehicles.values()
    assert bool(crashes) == smashed and (lorry.square[0] > 24) == smashed


def test_it_keeps_up_with_a_vehicle_that_it_must_wreck_and_fires_on_the_move():
    truth, _ = played(CHASE, 4)
    car, lorry = truth.vehicles.values()
    assert len(truth.crew(car.id)) == 2 and car.motion.speed > 15
    assert lorry.square[0] > 50 and abs(lorry.square[0] - car.square[0]) <= 15
    assert lorry.hull.points < truth.catalogue.vehicles["transport"].hull
