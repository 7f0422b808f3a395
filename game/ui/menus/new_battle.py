"""Starts, restarts and resumes battles from the menus."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from game.bots import LEVELS, BotError
from game.content.errors import ContentError
from game.content.house_rules import with_house_rules
from game.content.maps import load_map
from game.content.rulebooks import RulebookName
from game.content.schema.scenario import Battlefield, Scenario
from game.language import proper, tr, trn
from game.match import Match, Seat
from game.match.players import DEMO_HOST, OWN_PROCESS, bot_seats
from game.match.score import score_after
from game.records import Record, Session, load_record
from game.records.record import own_seats
from game.ui.menus.config import MENU_CONFIG
from game.ui.scene import SceneManager

SEEDS = range(1_000_000)


def random_seed() -> int:
    return random.choice(SEEDS)


def briefing(field: Battlefield) -> str:
    return f"{tr(field.briefing.strip())}\n{_goals_line(field)}".strip()


def _goals_line(field: Battlefield) -> str:
    goals = [
        tr("Goal: {goal}.", goal=tr(goal.title))
        if goal.side is None
        else tr("Goal for {side}: {goal}.", side=proper(field.sides[goal.side].name), goal=tr(goal.title))
        for goal in field.goals
    ]
    limit = trn("At most {count} turn.", "At most {count} turns.", field.turn_limit)
    return " ".join([*(goals or [tr("Goal: be the last side standing.")]), limit])


@contextmanager
def show_errors(app: SceneManager, title: str) -> Iterator[None]:
    """Catches a ContentError or BotError, and shows it in a dialog."""
    try:
        yield
    except (ContentError, BotError) as error:
        app.tell(title, str(error))


def start(
    app: SceneManager,
    scenario: Scenario,
    seats: Sequence[Seat],
    rules: RulebookName | None,
    seed: int,
    session: Session | None = None,
) -> None:
    host = DEMO_HOST if all(seat.bot for seat in seats) else OWN_PROCESS
    match = Match(scenario, seats, rules, seed, deploy=True, host=host)
    match.session = session or match.session
    _open(app, match)


def _open(app: SceneManager, match: Match) -> None:
    """Opens the battle screen, or the demo screen if all players are bots."""
    if match.owners:
        app.play(match)
    else:
        app.watch(iter([match]))


def quick_battle(app: SceneManager) -> None:
    with show_errors(app, tr("The battle cannot start")):
        scenario = with_house_rules(load_map(MENU_CONFIG.quick.map, app.library), MENU_CONFIG.quick.house)
        enemies = bot_seats([MENU_CONFIG.quick.bot] * (len(scenario.field.sides) - 1))
        start(app, scenario, [Seat("You"), *enemies], None, random_seed())
        app.toast(_goals_line(scenario.field))


def seats_again(record: Record) -> list[Seat]:
    """A record's players for another battle. The usual bot replaces one that a record cannot hold."""
    usual = bot_seats([MENU_CONFIG.quick.bot])[0]
    return [seat if seat.bot in (None, *LEVELS) else usual for seat in own_seats(record.seats, record.session)]


def play_again(app: SceneManager, record: Record) -> None:
    """The same forces and players, with new dice."""
    with show_errors(app, tr("The battle cannot start")):
        start(app, record.scenario, seats_again(record), record.rules, random_seed(), score_after(record))


def restart(app: SceneManager, match: Match) -> None:
    """The battle being played, from its beginning and with new dice."""
    battle, seats = match.battle, own_seats(match.seats, match.session)
    with show_errors(app, tr("The battle cannot start")):
        start(app, battle.scenario, seats, battle.rules, random_seed(), match.session.for_new_battle())


def resume_save(app: SceneManager, save: Path) -> None:
    with show_errors(app, tr("The save cannot be opened")):
        _open(app, Match.resume(load_record(save)))
