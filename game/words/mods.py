"""The words for what a mod or a pack holds."""

from collections.abc import Iterable, Sequence

from game.language import mark, tr
from game.language.formats import first_few

_KINDS = {
    "maps": mark("Maps: {names}"),
    "blocks": mark("Blocks for the generator: {names}"),
    "demos": mark("Demos: {names}"),
    "squads": mark("Squads: {names}"),
    "weapons": mark("Weapons: {names}"),
    "explosives": mark("Explosives: {names}"),
    "armour": mark("Armour: {names}"),
    "tools": mark("Tools: {names}"),
    "pieces": mark("Music: {names}"),
    "hazards": mark("Hazards: {names}"),
    "species": mark("Species: {names}"),
    "vehicles": mark("Vehicles: {names}"),
    "talents": mark("Talents: {names}"),
    "specialists": mark("Specialists: {names}"),
    "rules": mark("Rule tables, for every battle: {names}"),
    "campaign": mark("Campaign tables: {names}"),
    "translations": mark("Translations: {names}"),
}
_OTHER = mark("Other entries: {names}")
_MOST_NAMED = 12
Parts = Iterable[tuple[str, str]]


def part_lines(parts: Parts) -> list[str]:
    """A line for each kind."""
    names: dict[str, list[str]] = {}
    for kind, name in parts:
        names.setdefault(_KINDS.get(kind, _OTHER), []).append(name)
    return [tr(line, names=first_few(names[line], _MOST_NAMED)) for line in (*_KINDS.values(), _OTHER) if line in names]


def pack_lines(parts: Parts, replaces: Parts = (), hidden: Parts = (), left_out: Sequence[str] = ()) -> list[str]:
    lines = part_lines(parts)
    for heading, some in ((tr("It replaces these:"), replaces), (tr("Your own are used in place of these:"), hidden)):
        lines += ["", heading, *listed] if (listed := part_lines(some)) else []
    if left_out:
        lines += ["", tr("Left out, as a pack holds only data: {names}", names=first_few(left_out, _MOST_NAMED))]
    return lines
