"""Every claim of the commentary, against the dice that were really rolled and the journal read another way."""

import math
from dataclasses import replace
from functools import cache
from itertools import pairwise, takewhile
from string import Formatter

import pytest

from game.battle.world import World
from game.content.maps import load_map
from game.grid.geometry import STEPS
from game.match import Match, bot_seats
from game.match.commentary.commentator import Commentator, decisive
from game.match.commentary.finder import IncidentFinder
from game.match.commentary.incidents import CONFIG, Incident
from game.model.events import REFEREE, Report
from game.records import Playback

BATTLES = [("crossroads", "column", 3), ("crossroads", "percentile", 1), ("crossroads", "pool", 2)]


@cache
def played(name, rules, seed):
    """The record, its incidents, and the chance that each roll really had."""
    chances, attempt = {}, World.attempt

    def noting(world, faces):
        verdict, roll = attempt(world, faces)
        chances[id(roll)] = roll, faces.chance
        return verdict, roll

    scenario = load_map(name)
    seats = bot_seats(["recruit"] * len(scenario.field.sides))
    with pytest.MonkeyPatch.context() as patch, Match(scenario, seats, rules, seed) as match:
        patch.setattr(World, "attempt", noting)
        match.play_out()
        record = match.record()
    finder = IncidentFinder(record.blank_view(None), [side.name for side in record.scenario.field.sides])
    for position, entry in enumerate(record.journal):
        finder.read(position, entry)
    return record, finder.found, chances


def named(view, name):
    return next(unit for unit in view.units.values() if unit.sheet.name == name)


def fighters(view, team, own=True):
    units = [unit for unit in view.units.values() if unit.up and not unit.has("captive")]
    return sum((view.map.team_name(unit.side) == team) == own for unit in units)


def check(incident, playback, chances):
    kind, facts = incident.kind, incident.facts
    # The facts that a report causes come just after it.
    later = enumerate(playback.record.journal[incident.end :], incident.end)
    settled = next((at for at, (bits, event) in later if bits & REFEREE and isinstance(event, Report)), playback.end)
    before, after = playback.view(incident.start), playback.view(min(settled, incident.end + 8))
    events = [event for bits, event in playback.record.journal[incident.start : incident.end] if bits & REFEREE]
    first, harms = events[0], [event for event in events if event.kind == "harm" and event.taken]
    attacker, target = (named(before, facts[key]) if key in facts else None for key in ("attacker", "target"))
    if "chance" in facts:
        assert facts["chance"] == math.floor(100 * chances[id(first.roll)][1])
    if "damage" in facts:
        assert (first.attacker, first.target) == (attacker.id, target.id)
        assert facts["damage"] == sum(harm.taken for harm in harms if harm.target == target.id)
        assert first.hit == (kind not in ("easy_miss", "ram_missed"))
    if kind.endswith("fall") or kind in ("last_one", "wipe_out", "numbers_turn"):
        fall = next(event for event in events if event.kind == "fell" and event.unit == target.id)
        assert target.up
        assert not after.units[target.id].up
        assert attacker is None or (fall.attacker == attacker.id and before.hostile(attacker.side, target.side))
    if "left" in facts:
        assert (
            facts["left"] == fighters(after, facts["team"]) == {"last_one": 1, "wipe_out": 0}.get(kind, facts["left"])
        )
    if kind == "first_fall":
        assert not any(e.kind == "fell" and e.fate != "escaped" for e in playback.events(0, incident.start))
    if kind.startswith("flank"):
        ahead, (x, y) = STEPS[target.position.facing], target.square
        assert ahead[0] * (attacker.square[0] - x) + ahead[1] * (attacker.square[1] - y) < 0
    if kind.startswith("overwatch"):
        assert first.cause in ("reaction", "opportunity")
    if "friend" in kind:
        assert not before.hostile(attacker.side, target.side)
        assert any((harm.attacker, harm.target) == (attacker.id, target.id) for harm in harms)
    if kind.startswith("stray"):
        path = next(event.path for event in events if event.kind == "scatter")
        assert facts["metres"] == math.ceil(2 * math.dist(path[0], path[-1])) > 0
    if kind == "big_blast":
        rest = takewhile(
            lambda event: event.kind not in ("blast", "phase"), playback.events(incident.end, playback.end)
        )
        assert not any(event.kind == "harm" and event.cause == "blast" for event in rest)
        hurt = [before.units[id] for id in {harm.target for harm in harms} if id in before.units]
        assert facts["count"] == sum(unit.up and before.hostile(attacker.side, unit.side) for unit in hurt) > 1
    if kind == "numbers_turn":
        assert (facts["more"], facts["fewer"]) == (
            fighters(after, facts["team"]),
            fighters(after, facts["team"], False),
        )
    if kind in ("first_lead", "lead_change", "one_short"):
        leader = first.scores.index(max(first.scores))
        assert (facts["more"], facts["fewer"]) == tuple(sorted(first.scores, reverse=True)[:2])
        assert facts["team"] == before.map.team_name(leader)
        earlier = [event.scores for event in playback.events(0, incident.start) if event.kind == first.kind]
        trailed = any(scores[leader] < max(scores) for scores in earlier)
        assert kind == "one_short" or trailed == (kind == "lead_change")


@pytest.mark.parametrize("battle", BATTLES, ids=str)
def test_all_that_could_be_said_of_a_battle_is_true(battle):
    record, incidents, chances = played(*battle)
    playback = Playback(record)
    assert len({incident.kind for incident in incidents}) > 4
    assert any("chance" in incident.facts for incident in incidents)
    for incident in incidents:
        check(incident, playback, chances)
        for line in CONFIG[incident.kind]["lines"]:
            assert {name for _, name, *_ in Formatter().parse(line) if name} <= incident.facts.keys()


@pytest.mark.parametrize("battle", BATTLES, ids=str)
def test_remarks_are_sparse_and_varied(battle):
    record, incidents, _ = played(*battle)
    commentator = Commentator(record.seed)
    turns = [commentator.on_turn([each for each in incidents if each.turn == t]) for t in range(1, record.turn + 1)]
    remarks = [remark for turn in turns for remark in turn]
    assert max(map(len, turns)) <= 2
    assert 3 <= len(remarks) < len(incidents)
    assert len({remark.text for remark in remarks}) == len(remarks)
    assert all(one.incident.end <= other.incident.start for one, other in pairwise(remarks))


def test_a_scripts_captions_take_their_events_and_their_share_of_the_turn():
    alarm, breach = Incident("alarm", 1, 10, 12, {"team": "Guards"}), Incident("breach", 1, 20, 21)

    def told(*captioned):
        return [remark.incident for remark in Commentator(0).on_turn([alarm, breach], captioned)]

    assert (told(), told(11), told(5), told(5, 6)) == ([alarm, breach], [breach], [alarm], [])


def test_a_name_with_braces_stays_text():
    (remark,) = Commentator(0).on_turn([Incident("escaped", 1, 0, 1, {"unit": "{unit.__class__}"})])
    assert remark.text == "{unit.__class__} gets away."


def test_highlights_keep_the_decisive_moment_however_short():
    _, incidents, _ = played(*BATTLES[0])
    assert [remark.incident for remark in Commentator(0).highlights(incidents, 0)] == [decisive(incidents)]


def test_only_one_unit_is_the_first_to_fall_even_if_it_is_brought_round():
    record, incidents, _ = played(*BATTLES[0])
    last = [each for each in incidents if each.kind in ("first_fall", "fall")][-1]
    finder = IncidentFinder(record.blank_view(None), [side.name for side in record.scenario.field.sides])
    for position, entry in enumerate(record.journal):
        if position == last.start:
            finder.view.units = {
                id: replace(unit, health=replace(unit.health, fate="up")) for id, unit in finder.view.units.items()
            }
        finder.read(position, entry)
    assert last.start not in [each.start for each in finder.found if each.kind == "first_fall"]
