"""Talent previews: what a use would do, where it may be aimed, and what known marks threaten."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from game.content.schema.talents import Talent
from game.grid.geometry import Square
from game.model.snapshots import Unit
from game.model.talents import BreakCause, UseTalent, WindingUp
from game.model.view import View
from game.tactics.combat.attacks import Attack
from game.tactics.legality.actions import action_refusal
from game.tactics.line_of_sight import field_of_view
from game.tactics.readiness import talents_of
from game.tactics.talents.casts import Cast, cast_of, cast_on
from game.tactics.talents.effect import EffectPreview
from game.tactics.talents.effects import foresee_cast
from game.tactics.talents.marks import KnownMark, break_cause, known_marks, landing_cast, landing_fault, lanes_over


class TalentPreview(NamedTuple):
    """For a wind-up, what it would do if everyone stayed; for a lane, the shot at each one who is in it now."""

    talent: Talent
    squares: tuple[Square, ...]
    caught: tuple[Unit, ...]
    effects: tuple[EffectPreview, ...]
    """In the order of play."""
    lands: int
    """The turn in which it takes effect. A lane lasts to the end of that turn."""
    fails: BreakCause | None = None
    """For a known mark: why it would come to nothing, as things stand."""

    def harm_to(self, id: int) -> Fraction:
        """The mean points that a unit takes."""
        return sum((each.harm.exact_mean for each in self.effects if each.harm and each.unit.id == id), Fraction())


def talent_preview(view: View, unit: Unit, action: UseTalent) -> TalentPreview:
    """`unit` is as it will stand. It also shows a talent that sets itself off, given as `UseTalent(name)`."""
    ahead = _with(view, unit)
    cast = cast_of(ahead, unit, action)
    return _preview(ahead, cast, view.turn + cast.talent.marks)


def talent_aims(view: View, unit: Unit, talent: str = "") -> list[UseTalent]:
    """Every legal use of one talent, or of all. `unit` is as it will stand. The allowance is not checked."""
    ahead = _with(view, unit)
    ready = (each.talent for each in talents_of(view, unit) if each.ready and each.talent.ordered)
    wishes = (wish for each in ready if talent in ("", each.name) for wish in _wishes(ahead, unit, each))
    return [wish for wish in wishes if action_refusal(ahead, unit, wish) is None]


def mark_preview(view: View, known: KnownMark) -> TalentPreview:
    """What a mark from `known_marks` would do if it landed now."""
    ahead = view.copy()
    cast, winding = landing_cast(ahead, known), known.user.get(WindingUp) if known.user else None
    fails = break_cause(ahead, known.user, winding) if known.user and winding else None
    if fails := fails or (landing_fault(ahead, known) if known.talent.timing == "wind-up" else None):
        return TalentPreview(known.talent, cast.squares, (), (), known.mark.turn, fails)
    return _preview(ahead, cast, known.mark.turn)


def wind_up_danger(view: View, unit: Unit) -> list[TalentPreview]:
    """The known wind-ups, of any side, that would catch the unit. It is as it would stand when they land."""
    if not known_marks(view):
        return []
    ahead = _with(view, unit)
    previews = (mark_preview(ahead, known) for known in known_marks(ahead) if known.talent.timing == "wind-up")
    return [
        preview
        for preview in previews
        if any(other.id == unit.id for other in preview.caught) or preview.harm_to(unit.id)
    ]


def lane_shots(ahead: View, mover: Unit) -> list[Attack]:
    """Those that a step draws from known lanes. Their ammunition is taken off on `ahead`, which the caller owns."""
    casts = [
        cast_on(ahead, talent, user.side, user.id, mover.square, (), mover.id)
        for user, talent in lanes_over(ahead, mover)
    ]
    return [each.attack for cast in casts for each in _preview(ahead, cast, ahead.turn).effects if each.attack]


def _with(view: View, unit: Unit) -> View:
    ahead = view.copy()
    ahead.units[unit.id] = unit
    return ahead


def _preview(ahead: View, cast: Cast, lands: int) -> TalentPreview:
    caught = tuple(ahead.units[id] for id in cast.caught)
    return TalentPreview(cast.talent, cast.squares, caught, tuple(foresee_cast(ahead, cast)), lands)


def _wishes(view: View, unit: Unit, talent: Talent) -> Iterator[UseTalent]:
    if talent.aim == "self":
        yield UseTalent(talent.name)
    elif talent.aim == "square":
        region = view.terrain.disc(unit.square, talent.range)
        region &= view.terrain.everywhere if talent.blind else field_of_view(view, unit)
        yield from (UseTalent(talent.name, square) for square in view.terrain.squares(region))
    else:
        for id in sorted(view.units):
            yield UseTalent(talent.name, enemy=id) if talent.aim == "enemy" else UseTalent(talent.name, friend=id)
