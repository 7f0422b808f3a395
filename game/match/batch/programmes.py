"""A tournament for an audience: its battles one at a time, played as they are watched or read from their records."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path

from game.content.errors import ContentError, Fault
from game.content.io.file_kinds import file_kind
from game.match.batch.standings import TournamentBattle, TournamentResults
from game.match.batch.tournament import Schedule
from game.match.contest import ContestMatch, winning_side
from game.match.tally import Row
from game.match.titles import compares_bots
from game.records import Record, SaveError, load_record
from game.records.writing import save_encoded


class Programme(ABC):
    def __init__(self, total: int) -> None:
        self.total = total
        self.played: list[TournamentBattle] = []
        self.notices: list[str] = []
        """Files that could not be read or written. It only grows."""
        self.current: ContestMatch | Record | None = None
        """The battle to show; None after the last."""

    @property
    @abstractmethod
    def results(self) -> TournamentResults: ...

    @abstractmethod
    def advance(self) -> None:
        """Counts the current battle, which must have been played out, and goes on to the next."""

    def rows(self) -> list[Row]:
        return [
            Row(self._name(row.bot), row.wins, row.draws, row.losses, row.forfeits, row.rating)
            for row in self.results.standings
        ]

    def _name(self, bot: str) -> str:
        return bot


class LiveProgramme(Programme):
    """It plays the very battles that `play_tournament` would."""

    current: ContestMatch | None

    def __init__(self, schedule: Schedule) -> None:
        super().__init__(schedule.total)
        self._schedule = schedule
        self.current = schedule.match(0)

    @property
    def results(self) -> TournamentResults:
        return self._schedule.results(self.played, len(self.played) < self.total)

    def advance(self) -> None:
        self._count()
        if len(self.played) < self.total:
            self.current = self._schedule.match(len(self.played))

    def close(self) -> None:
        """A battle that has been decided counts, even if its end was not watched."""
        if self.current and self.current.busy:
            self.current.close()
            self.current = None
        self._count()

    def _count(self) -> None:
        match, self.current = self.current, None
        if match is None:
            return
        with match:
            finished = self._schedule.conclude(len(self.played), match)
        self.played.append(finished.result)
        if finished.record:
            path, data = finished.record
            try:
                save_encoded(data, path, backup=True)
            except SaveError as error:
                self.notices.append(str(error))

    def _name(self, bot: str) -> str:
        return self._schedule.names[bot]


class RecordedProgramme(Programme):
    """The records in a folder, in the order of their names. Raises ContentError if none is of a contest."""

    current: Record | None

    def __init__(self, folder: Path) -> None:
        files = [path for path in sorted(folder.glob("*.json")) if file_kind(path) == "record"]
        super().__init__(len(files))
        self._records = self._read(files)
        self.current = next(self._records, None)
        if self.current is None:
            cause = "it holds no records of a tournament; `enfilade tournament --records` writes them"
            raise ContentError(Fault(str(folder), "", "\n".join([cause, *self.notices[:3]])))

    @property
    def results(self) -> TournamentResults:
        bots = dict.fromkeys(bot for battle in self.played for bot in battle.bots)
        return TournamentResults(tuple(bots), (), None, 0, tuple(self.played))

    def advance(self) -> None:
        if record := self.current:
            field, winner = record.scenario.field, winning_side(record)
            first, second = (record.seats[team[0]].name for team in field.teams)
            name = None if winner is None else first if winner in field.teams[0] else second
            forfeit = "; ".join(each.cause for each in record.session.forfeits) if record.session.forfeits else None
            self.played.append(
                TournamentBattle(len(self.played), field.name, record.seed, (first, second), name, forfeit)
            )
        self.current = next(self._records, None)

    def _read(self, files: list[Path]) -> Iterator[Record]:
        for path in files:
            try:
                yield _contest_record(path)
            except ContentError as error:
                self.total -= 1
                self.notices.append(str(error))


def _contest_record(path: Path) -> Record:
    record = load_record(path)
    field = record.scenario.field
    if len(field.teams) != 2 or not compares_bots(field, record.seats, record.session):
        raise ContentError(Fault(str(path), "", "it is not a battle between two different bots"))
    if not (record.outcome or record.session.forfeits):
        raise ContentError(Fault(str(path), "", "this battle has no result"))
    return record
