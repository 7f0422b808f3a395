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

    def __str__(self) -> str:
        return self.worded()

    def worded(self, name: str = "") -> str:
        """`name` is whose order it was."""
        # The one import from above: the manual promises bot writers English in an `IllegalOrder`.
        from game.words.refusals import refusal_text

        return refusal_text(self, name)
