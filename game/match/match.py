"""Match: a battle with a human or a bot in each seat, played in slices so that a window never waits."""

import math
import time
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from game.battle import RULES_VERSION, Battle
from game.bots import LEVELS, BotError, Decision
from game.bots.custom import CustomBotError
from game.content.errors import ContentError, Fault
from game.content.io.names import printable
from game.content.rulebooks import RulebookName
from game.content.schema.scenario import Scenario
from game.language import mark, term, tr
from game.match.autosave import Autosave
from game.match.cues import Cue, Director
from game.match.players import DEFAULT_BOT, SAME_PROCESS, BotHost, bot_title, is_bot_file
from game.match.players.table import Table
from game.match.reasons import ReasonLog
from game.model.orders import IllegalOrder, Order, Prompt
from game.records import Record, RecordWriter, SaveError, Seat, Segment
from game.records.verification import resume_battle

_SAVE_NEXT: Iterator[None] = iter(())
"""The autosave takes a slice of its own: with a large battle's last slice, it would overrun a frame."""
_SAVE_WAIT = 0.15
"""Seconds for which an autosave plays on, to reach the next prompt."""
_LONG_THOUGHT = 3.0
"""Seconds after which a person is told which bot they are waiting for."""


class BotFailure(BotError):
    """A bot raised an error or gave an illegal order. `record` is the battle up to that prompt."""

    def __init__(self, message: str, record: Record) -> None:
        super().__init__(message)
        self.record = record

    def __reduce__(self) -> tuple[type["BotFailure"], tuple[str, Record]]:
        return BotFailure, (str(self), self.record)


class Submitted(NamedTuple):
    """A person's answer, and the length that the journal had at its prompt."""

    position: int
    prompt: Prompt
    orders: tuple[Order, ...]


class Match(Table):
    """A battle and its players. Solo, hotseat and demo differ only in seats. Raises ContentError or BotError."""

    def __init__(
        self,
        scenario: Scenario,
        seats: Sequence[Seat],
        rules: RulebookName | None = None,
        seed: int = 0,
        *,
        past: Record | None = None,
        deploy: bool = False,
        host: BotHost = SAME_PROCESS,
    ) -> None:
        if len(seats) != len(scenario.field.sides):
            cause = f"the map has {len(scenario.field.sides)} sides, and {len(seats)} players were given"
            raise ContentError(Fault(scenario.field.name, "", cause))
        super().__init__(seats, seed, host, past)
        self.battle = resume_battle(past) if past else Battle(scenario, rules, seed, deploy=deploy)
        self.watched = list(past.watched) if past else [0] * len(seats)
        """For each side, how many entries of the journal its player has been shown."""
        self.notices: list[str] = []
        """Things to tell the players. It only grows."""
        self.failures: list[BotFailure] = []
        self.director: Director | None = None
        self.title = self.description = ""
        """A script's, for its title card."""
        self.last_turn: int | None = None
        """Bots play no further than this turn."""
        self.reasons = ReasonLog()
        self.saver = Autosave()
        self.standalone = True
        """False for a campaign's battle, which has no saves of its own and cannot be restarted."""
        self._segments = past.segments if past else (Segment(RULES_VERSION, 0),)
        if past and past.segments[-1].rules_version != RULES_VERSION:
            self._segments += (Segment(RULES_VERSION, len(past.journal)),)
        self._thinking: Generator[None, None, Decision] | None = None
        self._resolving: Iterator[None] | None = None
        self._submitted: Submitted | None = None
        self._overdue = math.inf
        self._closed = False

    @classmethod
    def resume(cls, record: Record, seats: Sequence[Seat] | None = None, host: BotHost = SAME_PROCESS) -> Self:
        """Go on from a record, with its own seats unless others are given. It never loads a bot that a record names."""
        lost = [seat for seat in record.seats if seats is None and seat.bot not in (None, *LEVELS)]
        own = [Seat(bot_title(DEFAULT_BOT), DEFAULT_BOT) if seat in lost else seat for seat in record.seats]
        match = cls(record.scenario, own if seats is None else seats, record.rules, record.seed, past=record, host=host)
        if seats is not None:
            match.session = match.session.changed(lent=())
        notice = mark("A record cannot hold the bot {name}, so a {level} plays on.")
        match.notices += [tr(notice, name=seat.name, level=term(DEFAULT_BOT)) for seat in lost]
        if record.segments[-1].rules_version != RULES_VERSION and not match.over:
            match.notices.append(tr("This battle began under another version of the rules. It goes on under today's."))
        return match

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            try:
                if self.autosaving:
                    self.record()  # Nobody keeps the unfinished orders here, so they are played out.
                    self.autosave()
            finally:
                self._thinking = self._resolving = None
                self.battle.close()
                super().close()

    @property
    def autosaving(self) -> bool:
        """Whether to save at each turn's first prompt for a person, at the end, and on closing."""
        return self.saver.writer is not None

    @autosaving.setter
    def autosaving(self, wanted: bool) -> None:
        if not wanted:
            self.saver.writer = None
        elif self.saver.writer is None:
            # Making a writer and encoding the past are slow, and better felt as the battle opens than in mid-turn.
            self.saver.writer = RecordWriter()
            self.saver.prepare(self.battle.journal)

    @property
    def over(self) -> bool:
        return self._resolving is None and self.battle.outcome is not None

    @property
    def stopped(self) -> bool:
        """Whether it has passed `last_turn` with the battle undecided."""
        return self.last_turn is not None and self._resolving is None and self.battle.turn > self.last_turn

    @property
    def waiting(self) -> Prompt | None:
        """The prompt that a person must answer now."""
        prompt = None if self._resolving else self.battle.prompt
        return prompt if prompt and prompt.side not in self.bots and not self._concedes(prompt) else None

    @property
    def busy(self) -> bool:
        """Whether `advance` has anything to do."""
        thinking = self.battle.prompt is not None and self.waiting is None and not self.stopped
        return self._resolving is not None or thinking

    @property
    def cues(self) -> list[Cue]:
        """A demo's captions and camera moves so far, in the journal's order."""
        if self.director is None:
            return []
        self.director.follow(self.battle.journal)
        return self.director.cues

    def advance(self) -> None:
        """Do one small slice of resolving or of a bot's thinking."""
        if self._resolving:
            self._resolve()
        elif (prompt := self.battle.prompt) and self._concedes(prompt):
            self._thinking = None
            self._resolving = self.battle.resolve([Order(prompt.units[0], concede=True)])
        elif prompt and prompt.side in self.bots and not self.stopped:
            self._think(prompt)

    def play_out(self) -> None:
        """Advance until a person is asked or the battle ends. Raises BotFailure as soon as a bot fails."""
        known = len(self.failures)
        while self.busy:
            self.advance()
            if len(self.failures) > known:
                raise self.failures[-1]

    def submit(self, orders: Sequence[Order]) -> None:
        """Answer `waiting`; `advance` then plays the orders. Raises IllegalOrder, and then nothing has changed."""
        if (prompt := self.waiting) is None:
            raise IllegalOrder(tr("It is not your turn."))
        self._resolving = self.battle.resolve(orders)
        self._submitted = Submitted(len(self.battle.journal), prompt, self.battle.answers[-1])

    def can_concede(self, side: int) -> bool:
        if not self.battle.turn or self.battle.outcome or side in self.session.conceding:
            return False
        return any(unit.side == side and unit.up for unit in self.battle.view(side).units.values())

    def concede(self, side: int) -> None:
        """Give the battle up, as that side's answer to its present or next prompt. Raises IllegalOrder."""
        if not self.can_concede(side):
            raise IllegalOrder(tr("That side is not in the fight."))
        self.session = self.session.changed(conceding=(*self.session.conceding, side))

    def _concedes(self, prompt: Prompt) -> bool:
        return prompt.side in self.session.conceding and not prompt.deploying

    @property
    def unfinished(self) -> Submitted | None:
        """A person's orders that are still being played."""
        return self._submitted if self._resolving else None

    def suggest(self, fixed: Sequence[Order] = ()) -> Generator[None, None, Decision]:
        """What a bot would answer to `waiting`, from that person's view and round their legal `fixed` orders."""
        if (prompt := self.waiting) is None:
            raise IllegalOrder(tr("It is not your turn."))
        adviser = SAME_PROCESS.start(DEFAULT_BOT, self.battle.seed, prompt.side)
        return adviser.respond(self.battle.view(prompt.side), prompt, fixed)

    @property
    def can_undo(self) -> bool:
        return self.waiting is not None and self.battle.can_undo

    def undo(self) -> None:
        """Take back the waiting person's last move. Raises IllegalOrder if it rolled dice or revealed anything."""
        if not self.can_undo:
            raise IllegalOrder(tr("There is no move that can be undone."))
        self.battle.undo()
        end = len(self.battle.journal)
        self.watched = [min(seen, end) for seen in self.watched]
        self.reasons.forget_from(end)
        if self._segments[-1].start > end:
            self._segments = (*(part for part in self._segments if part.start < end), Segment(RULES_VERSION, end))

    def take_over(self, side: int, name: str = "You") -> None:
        """Put a person in a bot's seat, from that side's present or next prompt."""
        self._reseat(side, Seat(name))
        self.director = self.last_turn = None  # A demo's captions may tell what the fog hides.
        self.mark_watched(side)

    def mark_watched(self, side: int, position: int | None = None) -> None:
        """Note that a side's player has been shown the journal up to a position, by default all of it."""
        end = len(self.battle.journal)
        self.watched[side] = max(self.watched[side], end if position is None else min(position, end))

    def record(self) -> Record:
        """The battle up to its latest prompt. Orders that are being played are first played to the next one."""
        while self._resolving:
            self._resolve()
        return self._record_so_far()

    def _record_so_far(self) -> Record:
        battle = self.battle
        seats = self._recorded_seats()
        past = tuple(battle.journal), tuple(battle.answers), self._segments, tuple(self.watched), RULES_VERSION
        return Record(battle.scenario, battle.rules, battle.seed, seats, *past, self.session).until(len(battle.journal))

    def autosave(self) -> None:
        """Save now. A failure leaves the last save as it was, and a notice."""
        try:
            self.write_autosave()
        except SaveError as error:
            self.notices.append(str(error))

    def write_autosave(self) -> Path:
        """Save now, and say where. Raises SaveError.

        A long turn is not waited for: the save then ends at the prompt before it, whose answer is `unfinished`.
        """
        deadline = time.perf_counter() + _SAVE_WAIT
        while self._resolving and time.perf_counter() < deadline:
            self._resolve()
        return self.saver.save(self._record_so_far(), self.battle.turn)

    def _reseat(self, side: int, seat: Seat) -> None:
        super()._reseat(side, seat)
        if (prompt := self.battle.prompt) and prompt.side == side:
            self._thinking = None

    def _resolve(self) -> None:
        # Put back only after a good slice, so that a crash leaves a match that can still give its record.
        slices, self._resolving = self._resolving, None
        for _ in slices or ():
            self._resolving = slices
            self.saver.prepare(self.battle.journal)
            return
        self._submitted = None
        if slices is _SAVE_NEXT:
            self.autosave()
        elif self.autosaving and (self.over or (self.waiting and self.saver.due(self.battle.turn))):
            self._resolving = _SAVE_NEXT

    def _think(self, prompt: Prompt) -> None:
        try:
            if self._thinking is None:
                self._thinking = self.bots[prompt.side].respond(self.battle.view(prompt.side), prompt)
                self._overdue = time.monotonic() + _LONG_THOUGHT
            self._name_slow_bot(self.seats[prompt.side])
            next(self._thinking)
        except StopIteration as finished:
            self._thinking = None
            self._submit_decision(finished.value, prompt)
        except BotError as error:
            self._thinking = None
            self._fail(prompt, error.cause if isinstance(error, CustomBotError) else str(error))

    def _name_slow_bot(self, seat: Seat) -> None:
        if time.monotonic() > self._overdue and self.people and is_bot_file(seat.bot or ""):
            self._overdue = math.inf
            self.notices.append(tr("{name} is still thinking.", name=seat.name))

    def _submit_decision(self, decision: Decision, prompt: Prompt) -> None:
        position = len(self.battle.journal)
        try:
            self._resolving = self.battle.resolve(decision.orders)
        except IllegalOrder as error:
            self._fail(prompt, f"illegal order: {error}")
        else:
            self.reasons.add(position, prompt, decision.reasons, decision.plan)

    def _fail(self, prompt: Prompt, cause: str) -> None:
        """The battle goes on: the usual bot replaces a player's own, and one of the game's passes."""
        bot = self.seats[prompt.side].bot or ""
        self.failures.append(BotFailure(self._failure_text(prompt, cause), self.record()))
        facts = {"bot": printable(bot), "side": prompt.side + 1, "turn": prompt.turn, "cause": printable(cause)}
        notice = tr("The bot {bot} (side {side}) failed in turn {turn}: {cause}", **facts)
        if is_bot_file(bot):
            self.notices.append(f"{notice.rstrip('.')}. " + tr("A {level} takes its place.", level=term(DEFAULT_BOT)))
            self.hand_over(prompt.side)
        else:
            self.notices.append(notice)
            self._resolving = self.battle.resolve(())
