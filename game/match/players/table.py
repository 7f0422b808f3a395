"""The table: a person or a bot in each seat, and the seats changing hands."""

from collections.abc import Sequence
from dataclasses import replace

from game.bots import Bot, BotError
from game.bots.base import finish
from game.content.io.names import printable
from game.match.players.host import BotHost
from game.match.players.names import DEFAULT_BOT, bot_name, bot_title, is_bot_file
from game.match.players.process import ProcessBot
from game.model.orders import Prompt
from game.records import CUSTOM_BOT, Record, Seat, Session
from game.records.record import owners_of
from game.records.schema import MAX_LABEL_LENGTH


class Table:
    def __init__(self, seats: Sequence[Seat], seed: int, host: BotHost, past: Record | None) -> None:
        self.seats = tuple(Seat(seat.name, seat.bot and bot_name(seat.bot)) for seat in seats)
        self.session = past.session.changed(forfeits=()) if past else Session()
        """The table's options and score. Replace it at will; it is saved with the battle."""
        self.bots: dict[int, Bot] = {}
        self._seed, self.host = seed, host
        self._processes: list[tuple[int, ProcessBot]] = []
        for side, seat in enumerate(self.seats):
            if seat.bot:
                self._start_bot(side, seat.bot)
        if past and [seat.bot for seat in past.seats] != [seat.bot for seat in self._recorded_seats()]:
            self.session = self.session.changed(assisted=True)

    @property
    def people(self) -> list[int]:
        """The sides that humans play."""
        return [side for side, seat in enumerate(self.seats) if not seat.bot]

    @property
    def owners(self) -> list[int]:
        """The sides that humans play, or have lent to a bot."""
        return owners_of(self.seats, self.session)

    def hand_over(self, side: int, bot: str = DEFAULT_BOT) -> None:
        """Put a bot in a seat."""
        bot = bot_name(bot)
        self._start_bot(side, bot)
        self._reseat(side, Seat(bot_title(bot), bot))

    def lend(self, side: int, bot: str = DEFAULT_BOT) -> None:
        """Let a bot play a person's side under their name, until `take_back`."""
        name = self.seats[side].name
        self.hand_over(side, bot)
        self._reseat(side, replace(self.seats[side], name=name))
        self.session = self.session.changed(lent=(*self.session.lent, side))

    def take_back(self, side: int) -> None:
        """Put the person back in a lent seat, from that side's present or next prompt."""
        self._reseat(side, Seat(self.seats[side].name))

    def wait_for_bots(self) -> dict[int, BotError]:
        """Wait until the bots that run in other processes have loaded. Gives the errors of any that cannot, by side."""
        errors: dict[int, BotError] = {}
        for side, bot in self._processes:
            try:
                finish(bot.catch_up())
            except BotError as error:
                errors[side] = error
        return errors

    def _failure_text(self, prompt: Prompt, cause: str) -> str:
        """For the bot's author."""
        bot = self.seats[prompt.side].bot
        return printable(f"The bot {bot} (side {prompt.side + 1}) failed in turn {prompt.turn}: {cause}")

    def close(self) -> None:
        for _, bot in self._processes:
            bot.stop()

    def _start_bot(self, side: int, name: str) -> None:
        self.bots[side] = bot = self.host.start(name, self._seed, side)
        if isinstance(bot, ProcessBot):
            self._processes.append((side, bot))

    def _reseat(self, side: int, seat: Seat) -> None:
        if seat.bot != self.seats[side].bot:
            self.session = self.session.changed(assisted=True)
        if not seat.bot:
            self.bots.pop(side, None)
        self.seats = (*self.seats[:side], seat, *self.seats[side + 1 :])
        self.session = self.session.changed(lent=tuple(other for other in self.session.lent if other != side))

    def _recorded_seats(self) -> tuple[Seat, ...]:
        return tuple(map(_as_recorded, self.seats))


def _as_recorded(seat: Seat) -> Seat:
    name = seat.name[:MAX_LABEL_LENGTH].encode(errors="replace").decode()
    return replace(seat, name=name, bot=CUSTOM_BOT if seat.bot and is_bot_file(seat.bot) else seat.bot)
