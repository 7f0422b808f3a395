"""Custom bots: a player's own Python file with a function `decide(view, prompt)`."""

import random
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from types import ModuleType

from pydantic import TypeAdapter, ValidationError

from game.bots.base import Bot, BotError, Decision, TimeSliced, rng_for, unordered
from game.bots.local_imports import LocalImports
from game.content.errors import ContentError
from game.content.io.files import read_text
from game.content.io.names import printable, quoted
from game.content.io.paths import data_folder
from game.model.orders import IllegalOrder, Order, Prompt
from game.model.view import View
from game.tactics.legality.orders import check_orders


class CustomBotError(BotError):
    """Its message names the bot and the turn. `cause` is the rest."""

    def __init__(self, bot: str, turn: int | None, cause: str) -> None:
        super().__init__(bot, turn, cause)
        self.cause = printable(cause)
        self._when = f"The bot {printable(bot)} " + (
            "could not be loaded" if turn is None else f"failed in turn {turn}"
        )

    def __str__(self) -> str:
        return f"{self._when}: {self.cause}"


class CustomBot(Bot):
    def __init__(
        self, path: Path, decide: Callable[[View, Prompt], object], seed: int, imports: LocalImports | None = None
    ) -> None:
        self._path, self._decide, self._seed = path, decide, seed
        self._imports = imports or LocalImports(path)

    def deliberate(self, view: View, prompt: Prompt, fixed: Sequence[Order] = ()) -> TimeSliced[Decision]:
        yield
        free = tuple(unordered(prompt, fixed))
        if not free:
            return Decision(tuple(fixed), {})
        asked = Prompt(prompt.side, free, prompt.allowance, prompt.by_unit, prompt.turn)
        with _players_code(self._path, prompt.turn, rng_for(self._seed, prompt).random()), self._imports.active():
            answer = self._decide(view.copy(), asked)
            # A generator runs the player's code only now. One order too many is enough to refuse an endless one.
            if isinstance(answer, Iterable) and not isinstance(answer, str | bytes | dict):
                answer = [order for _, order in zip(range(len(free) + 1), answer, strict=False)]
        try:
            orders = (*fixed, *_orders_in(answer))
            check_orders(view, prompt, orders)
        except IllegalOrder as refused:
            raise CustomBotError(str(self._path), prompt.turn, f"illegal order: {refused}") from None
        return Decision(orders, {})


def load_bot(path: Path | str, seed: int = 0) -> Bot:
    """Runs the file, so it must be one that the player has named. Raises BotError."""
    path = Path(path)
    try:
        source = read_text(path)
    except ContentError as error:
        raise CustomBotError(str(path), None, error.faults[0].cause) from None
    module = ModuleType("enfilade_custom_bot")
    module.__file__ = str(path)
    # Dataclasses look their module up by name.
    sys.modules[module.__name__] = module
    imports = LocalImports(path)
    with _players_code(path, None, seed), imports.active():
        exec(compile(source, str(path), "exec"), vars(module))
    decide = vars(module).get("decide")
    if not callable(decide):
        raise CustomBotError(str(path), None, "it has no function decide(view, prompt)")
    return CustomBot(path, decide, seed, imports)


def installed_bots() -> list[Path]:
    """The files in the data folder's `bots` that name a `decide`, which their helpers need not. None is run."""
    found = []
    for path in sorted((data_folder() / "bots").glob("[!._]*.[pP][yY]")):
        with suppress(ContentError):
            if re.search(r"\bdecide\b", read_text(path)):
                found.append(path)
    return found


@contextmanager
def _players_code(path: Path, turn: int | None, seed: float) -> Iterator[None]:
    """Seeds the `random` module, so that a bot which uses it plays the same battle again, and reports failures."""
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        place = f"line {lines[-1]}: " if lines else ""
        beside = [frame for frame in frames if Path(frame.filename).parent == path.absolute().parent]
        if beside and (name := Path(beside[-1].filename).name) != path.name:
            place += f"{name}, line {beside[-1].lineno}: "
        what = "it tried to exit" if isinstance(error, SystemExit) else f"{type(error).__name__}: {error}"
        raise CustomBotError(str(path), turn, place + what.removesuffix(": ")) from None
    finally:
        random.setstate(state)


def _orders_in(answer: object) -> tuple[Order, ...]:
    """The answer rebuilt from checked parts, so that nothing malformed reaches the rules or a record."""
    listed = [answer] if isinstance(answer, Order) else answer
    if not isinstance(listed, list):
        raise IllegalOrder(f"decide must return a list of Orders, not {quoted(answer)}.")
    for order in listed:
        if not isinstance(order, Order):
            raise IllegalOrder(f"{quoted(order)} is not an Order.")
    try:
        return tuple(_order_shape().validate_python(_plain(order)) for order in listed)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise IllegalOrder(f"its {place} is {quoted(fault['input'])}: {fault['msg']}.") from None


@cache
def _order_shape() -> TypeAdapter[Order]:
    return TypeAdapter(Order)


def _plain(value: object, depth: int = 2) -> object:
    """An order and its move and action as tables, since pydantic trusts a dataclass that is already built."""
    if depth and is_dataclass(value) and not isinstance(value, type):
        return {field.name: _plain(getattr(value, field.name), depth - 1) for field in fields(value)}
    return value
