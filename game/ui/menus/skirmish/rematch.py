"""The next battle of a series: a rematch with ends changed, and the running score in words."""

from collections.abc import Iterable
from typing import NamedTuple

from game.content.maps import with_squads
from game.content.schema.scenario import Battlefield, Scenario
from game.language import proper, tr
from game.match import Seat
from game.match.score import score_after, standings
from game.records import Record, Session
from game.ui.menus import new_battle
from game.ui.menus.skirmish.skirmish_config import distinct_names, with_handicaps
from game.ui.scene import SceneManager


class Rematch(NamedTuple):
    scenario: Scenario
    seats: list[Seat]
    session: Session


def score_text(session: Session, names: Iterable[str]) -> str:
    drawn = [tr("drawn: {count}", count=session.draws)] if session.draws else []
    return "  ·  ".join([*(f"{proper(name)}: {wins}" for name, wins in standings(session, names)), *drawn])


def has_roles(scenario: Scenario) -> bool:
    """Whether the map gives its sides different parts to play, so that a squad belongs to its end."""
    placed = any(map(scenario.hides_squad, range(len(scenario.squads))))
    sided = any(goal.side is not None for goal in scenario.goals.values())
    return placed or sided or bool(scenario.triggers or scenario.units)


def _old_sides(field: Battlefield) -> list[int]:
    """For each side, the one whose player comes to it. Teams of equal size move together."""
    teams, count = field.teams, len(field.sides)
    if len(set(map(len, teams))) > 1:
        return [(side - 1) % count for side in range(count)]
    came = {new: old for index, team in enumerate(teams) for new, old in zip(team, teams[index - 1], strict=True)}
    return [came[side] for side in range(count)]


def with_ends_changed(record: Record) -> Rematch:
    """Players take their handicaps along, and their squads too unless the map has roles. Raises ContentError."""
    scenario, session, old = record.scenario, score_after(record), _old_sides(record.scenario.field)
    squads = list(scenario.squads)
    for side, size in enumerate(session.squad_sizes):
        squads[side] = squads[side].model_copy(update={"units": squads[side].units[:size]})
    if not has_roles(scenario):
        squads, sides = [squads[side] for side in old], scenario.field.sides
        names = distinct_names([squad.title for squad in squads])
        moved = [
            side.model_copy(update={"name": names[at], "team": sides[old[at]].team}) for at, side in enumerate(sides)
        ]
        scenario = scenario.model_copy(update={"field": scenario.field.model_copy(update={"sides": tuple(moved)})})
    handicaps = [session.handicaps[side] for side in old] if session.handicaps else []
    scenario, session = with_handicaps(with_squads(scenario, squads), session, handicaps)
    seats = new_battle.seats_again(record)
    return Rematch(scenario, [seats[side] for side in old], session)


def change_ends(app: SceneManager, record: Record) -> None:
    with new_battle.show_errors(app, tr("The battle cannot start")):
        scenario, seats, session = with_ends_changed(record)
        new_battle.start(app, scenario, seats, record.rules, new_battle.random_seed(), session)
