"""Pending orders: given but not committed, or not yet played out, when a battle was left. Saved beside its record."""

from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from game.content.errors import ContentError
from game.content.io.files import read_bytes, write_atomically
from game.content.io.paths import data_folder
from game.content.io.validation import validate_json
from game.content.vocabulary import Definition
from game.match import Match
from game.model.orders import Order
from game.tactics.legality.orders import refusal

_MAX_BYTES = 1 << 20


class _PendingOrders(Definition):
    moment: str
    orders: tuple[Order, ...]


def _paths(match: Match) -> tuple[Path, Path]:
    """The prompt's own file, so that no other battle overwrites it, and the single file of older versions."""
    return (
        data_folder() / "unfinished-orders" / f"{_prompt_key(match)[:16]}.json",
        data_folder() / "unfinished-orders.json",
    )


def _prompt_key(match: Match) -> str:
    battle = match.battle
    position, prompt, _ = match.unfinished or (len(battle.journal), match.waiting, ())
    facts = battle.scenario.field.name, battle.rules, battle.seed, position, prompt
    return sha256(ascii(facts).encode()).hexdigest()


def save_pending_orders(match: Match, orders: Sequence[Order]) -> None:
    """Ignores a failed write: the save then fails too, and the player is told of that."""
    orders = match.unfinished.orders if match.unfinished else orders
    with suppress(OSError):
        if orders:
            pending = _PendingOrders(moment=_prompt_key(match), orders=(*orders,))
            write_atomically(_paths(match)[0], pending.model_dump_json().encode())
        else:
            for path in _paths(match):
                if _read(path, match):
                    path.unlink()


def load_pending_orders(match: Match) -> Sequence[Order]:
    """The orders saved at the waiting prompt, if there are any."""
    own, older = _paths(match)
    return _read(own, match) or _read(older, match)


def _read(path: Path, match: Match) -> Sequence[Order]:
    """Nothing if the file is another battle's, or is broken."""
    try:
        kept = validate_json(_PendingOrders, read_bytes(path, _MAX_BYTES), "")
    except ContentError:
        return ()
    prompt = match.waiting
    if not prompt or kept.moment != _prompt_key(match) or refusal(match.battle.view(prompt.side), prompt, kept.orders):
        return ()
    return kept.orders
