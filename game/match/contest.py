"""A match in a contest between bots: one that fails forfeits, and nobody takes its place."""

from collections.abc import Iterator, Sequence

from game.bots import BotError
from game.bots.custom import CustomBotError
from game.content.io.names import printable
from game.content.rulebooks import RulebookName
from game.content.schema.scenario import Scenario
from game.match.match import Match
from game.match.players import BotHost
from game.model.orders import Prompt
from game.records import Record, Seat
from game.records.session import MAX_CAUSE_LENGTH, Forfeit


class ContestMatch(Match):
    def __init__(
        self, scenario: Scenario, seats: Sequence[Seat], rules: RulebookName | None, seed: int, host: BotHost
    ) -> None:
        super().__init__(scenario, seats, rules, seed, deploy=True, host=host)
        self.faults: dict[str | None, str] = {}
        """For each bot that has forfeited, the message for its author."""
        self._loading: Iterator[None] | None = self._load()

    @property
    def stopped(self) -> bool:
        return bool(self.session.forfeits) and self._loading is None

    def advance(self) -> None:
        if self._loading is None:
            super().advance()
        elif next(self._loading, True):
            self._loading = None

    def _load(self) -> Iterator[None]:
        """All load before any plays, so that two which cannot both forfeit."""
        for side, bot in self._processes:
            try:
                yield from bot.catch_up()
            except BotError as error:
                self._forfeit(side, None, error.cause if isinstance(error, CustomBotError) else str(error), str(error))

    def _fail(self, prompt: Prompt, cause: str) -> None:
        self._forfeit(prompt.side, prompt.turn, cause, self._failure_text(prompt, cause))

    def _forfeit(self, side: int, turn: int | None, cause: str, message: str) -> None:
        self.faults[self.seats[side].bot] = message
        forfeit = Forfeit(side=side, turn=turn, cause=printable(cause)[:MAX_CAUSE_LENGTH])
        self.session = self.session.changed(forfeits=(*self.session.forfeits, forfeit))


def winning_side(record: Record) -> int | None:
    """A side of the team that won, in play or by the others' forfeit."""
    if not record.session.forfeits:
        return record.outcome.winner if record.outcome else None
    out = {forfeit.side for forfeit in record.session.forfeits}
    left = [team for team in record.scenario.field.teams if not out & set(team)]
    return left[0][0] if len(left) == 1 else None
