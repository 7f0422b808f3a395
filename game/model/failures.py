"""The event for an order that did not happen."""

from dataclasses import dataclass
from typing import Literal

from game.model.orders import Order
from game.model.refusals import Refusal

FailureCause = Literal[
    "down", "unable", "held", "knocked-down", "stopped", "jammed", "disarmed", "no-ammo", "target-down",
    "target-unseen", "out-of-reach", "no-shot", "refused", "had-moved", "behind", "outside-area", "target-unaware",
    "poor-odds", "friends-near", "no-step", "attacker-unseen", "empty-lane",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class OrderFailed:
    """A move that fell short, an action that did not happen, or held fire. Only the unit's team learns of it."""

    order: Order
    """With only the part that failed."""
    cause: FailureCause
    target: int | None = None
    """Whom it was to attack, and did not."""
    instead: int | None = None
    """Whom it attacked in their place."""
    reason: Refusal | str = ""
    """The rules' refusal, where that is the cause. Records before format 3 hold its sentence."""
    kind: Literal["order_failed"] = "order_failed"
