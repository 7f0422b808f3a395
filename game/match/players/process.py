"""Bot processes: a .py bot in a process of its own, which is sent only its side's view and can be stopped."""

import atexit
import math
import multiprocessing
import os
import pickle
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from weakref import finalize

from pydantic import TypeAdapter, ValidationError

from game.bots.base import Bot, Decision, TimeSliced
from game.bots.custom import CustomBotError, load_bot
from game.match.processes import safe_import_path, start_worker
from game.model.orders import Order, Prompt
from game.model.view import View

_POLL_SECONDS = 0.001
_MIN_LOAD_SECONDS = 5
_MAX_REPLY_BYTES = 1 << 22
_MAX_CAUSE_LENGTH = 2000


@dataclass(frozen=True)
class _Reply:
    """Sent as JSON, since unpickling would run the bot's code in the referee's process."""

    orders: tuple[Order, ...] = ()
    failure: str | None = None


@cache
def _reply_shape() -> TypeAdapter[_Reply]:
    return TypeAdapter(_Reply)


class ProcessBot(Bot):
    """Loading and thinking go on in the other process, so no slice of this bot's work waits for long."""

    def __init__(self, path: Path, seed: int, seconds: float = math.inf) -> None:
        self._path, self._seed, self._seconds = path, seed, seconds
        # A forked process would hold a copy of the whole battle.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        process = context.Process(target=_serve, args=(far_end, path, seed))
        with safe_import_path():
            process.start()
        far_end.close()
        self.stop = finalize(self, _kill, process)
        atexit.register(self.stop)  # Otherwise Python would wait for a bot that nobody has stopped.
        self._owed = [math.inf, max(seconds, _MIN_LOAD_SECONDS)]
        """The time allowed for each reply that is due. The first two say that it has started, and has loaded."""
        self._sent: dict[str, object] = {}

    def catch_up(self) -> TimeSliced[None]:
        """Waits until it has loaded, and has answered any prompt that was abandoned. Raises BotError."""
        while self._owed:
            yield from self._receive(None)

    def deliberate(self, view: View, prompt: Prompt, fixed: Sequence[Order] = ()) -> TimeSliced[Decision]:
        try:
            yield from self.catch_up()
        except CustomBotError as error:
            raise CustomBotError(str(self._path), prompt.turn, f"it could not be loaded: {error.cause}") from None
        # The map and gear are sent once, which also keeps the other process's caches of them warm.
        parts = vars(view).items()
        news = {key: part for key, part in parts if isinstance(part, dict) or self._sent.get(key, self) is not part}
        self._sent |= news
        with suppress(OSError):  # A process that has ended is reported on reading.
            self._pipe.send_bytes(pickle.dumps((news, prompt, tuple(fixed))))
        self._owed.append(self._seconds)
        return Decision((yield from self._receive(prompt.turn)), {})

    def _receive(self, turn: int | None) -> TimeSliced[tuple[Order, ...]]:
        deadline = time.monotonic() + self._owed[0]
        try:
            while not self._pipe.poll(_POLL_SECONDS):
                if time.monotonic() > deadline:
                    raise TimeoutError
                yield
            reply = _reply_shape().validate_json(self._pipe.recv_bytes(_MAX_REPLY_BYTES))
        except TimeoutError:
            reply = _Reply(failure=f"it ran out of time ({self._owed[0]:g} s)")
        except (EOFError, OSError, ValidationError):
            reply = _Reply(failure="its process ended without an answer")
        del self._owed[0]
        if reply.failure is not None:
            self.stop()
            raise CustomBotError(str(self._path), turn, reply.failure)
        return reply.orders


def _kill(process: BaseProcess) -> None:
    process.kill()
    process.join()
    process.close()


def _serve(pipe: Connection, path: Path, seed: int) -> None:
    def answer(reply: _Reply) -> None:
        pipe.send_bytes(_reply_shape().dump_json(reply))

    start_worker()
    with suppress(OSError):
        os.dup2(2, 1)  # Standard output belongs to the command's own report.
    import_module("game.bots.api")  # Before the bot's clock starts.
    view = object.__new__(View)
    with suppress(EOFError, OSError):
        answer(_Reply())
        try:
            bot = load_bot(path, seed)
            answer(_Reply())
            while True:
                news, prompt, fixed = pickle.loads(pipe.recv_bytes())
                vars(view).update(news)
                answer(_Reply(tuple(bot.decide(view, prompt, fixed))))
        except CustomBotError as error:
            answer(_Reply(failure=error.cause[:_MAX_CAUSE_LENGTH]))
