"""Whoever sets a unit burning or poisons it is credited with what comes of it."""

import pytest

from game import UseTalent
from game.model.events import REFEREE, Fell, Harmed
from game.model.orders import Move
from game.records.report.credit import Credit
from tests.arena import RULES, Arena
from tests.battle.talents.test_talent_effects import having, set_points

TOUGH = {"stamina": 100, "strength": 100}


def credited(arena, kind):
    view, credit, found = arena.battle.blank_view(None), Credit(), []
    for audience, event in arena.battle.journal:
        if audience & REFEREE:
            found.append(credit.credited(event, view))
            view.apply(event)
    return [event for event in found if isinstance(event, kind)]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("talent", ["flame-strip", "creeping-gas"])
def test_fire_and_poison_are_credited_to_their_maker_and_no_side_is_told(rules, talent):
    grid = "a....A" + " ......" * 7 + " b....B"
    arena = Arena(grid, rules, a=TOUGH, b=TOUGH, A=having(talent), B=having(talent))
    arena.turn(A=UseTalent(talent, (0, 0)), B=UseTalent(talent, (0, 8))).turn().turn()
    lasting = {(harm.target, harm.attacker) for harm in credited(arena, Harmed) if harm.cause == "hazard"}
    assert lasting == {(arena.ids["a"], arena.ids["A"]), (arena.ids["b"], arena.ids["B"])}
    told = (harm for side in (0, 1) for harm in arena.events("harm", side) if harm.cause == "hazard")
    assert {harm.attacker for harm in told} == {None}


def test_one_who_walks_into_the_flames_and_falls_later_is_the_burners_kill():
    arena = Arena("........A ......... ......... ......... a.......b", A=having("flame-strip"), a=TOUGH)
    arena.turn(A=UseTalent("flame-strip", (0, 0))).turn()
    set_points(arena, "a", 1)
    arena.turn(a=Move(((0, 3), (0, 2), (0, 1), (1, 2), (1, 3)), "run"))
    assert [(fall.unit, fall.attacker) for fall in credited(arena, Fell)] == [(arena.ids["a"], arena.ids["A"])]
