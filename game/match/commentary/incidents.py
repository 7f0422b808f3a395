"""Incidents: the facts that commentary and highlights choose from."""

from dataclasses import dataclass, field

from game.content.io.paths import asset_tables

CONFIG = asset_tables("ui/commentary.toml")
LIMITS: dict[str, float] = CONFIG["limits"]
Facts = dict[str, str | int]
"""What fills a line's places. `side` names the side of the unit that it is about."""


@dataclass(frozen=True, slots=True)
class Incident:
    kind: str
    """A table in `assets/ui/commentary.toml`."""
    turn: int
    start: int
    end: int
    """It takes up the journal from `start` to just before `end`, where its facts hold."""
    facts: Facts = field(default_factory=dict)
    falls: int = 0

    @property
    def weight(self) -> float:
        return float(CONFIG[self.kind]["weight"] + self.falls * LIMITS["fall_weight"])

    @property
    def until(self) -> list[str]:
        """The kinds of change after which it may no longer be true."""
        return list(CONFIG[self.kind].get("until", ()))

    def overlaps(self, other: "Incident") -> bool:
        return self.start < other.end and other.start < self.end
