"""Why the rules refuse an order: a kind and its values, which `game.words.refusals` words."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Refusal:
    kind: str
    values: tuple[tuple[str, int | str], ...] = ()
    """What fills the places of its sentence, by name: figures, and names as their authors wrote them."""

    @staticmethod
    def of(kind: str, /, **values: int | str) -> "Refusal":
        return Refusal(kind, tuple(values.items()))
