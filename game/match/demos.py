"""Attract mode: an endless playlist of demos."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, cycle

from game.content.errors import ContentError
from game.content.house_rules import with_house_rules
from game.content.library import Library
from game.content.maps import load_map, map_names, require_playable
from game.content.rulebooks import RULEBOOK_NAMES, RulebookName
from game.match.match import Match
from game.match.players import bot_lineup, bot_seats
from game.match.scripts.reader import load_script, script_names


def demo_matches(
    library: Library | None = None,
    seed: int = 0,
    rules: RulebookName | None = None,
    spoilers: bool = True,
    house: Sequence[str] = (),
) -> Iterator[Match]:
    """Every script, then bots on every map, and round again. `seed` picks where to begin, and the bots' dice.

    The caller closes each match. What a mod has broken is passed over; if that is everything, the programme ends.
    Without `spoilers`, so are the missions whose hidden units a demo would give away.
    """
    seeds, books = count(seed), cycle([rules] if rules else RULEBOOK_NAMES)
    playing = True
    while playing:
        playing = False
        for name in _rotated(script_names(library), seed):
            with suppress(ContentError):
                script = load_script(name, library)
                if rules in (None, script.rules):
                    playing = True
                    yield script.match(house=house)
        for name in _rotated(map_names(library), seed):
            with suppress(ContentError):
                require_playable(scenario := with_house_rules(load_map(name, library), house))
                if not spoilers and any(map(scenario.hides_squad, range(len(scenario.squads)))):
                    continue
                playing = True
                yield Match(scenario, bot_seats(bot_lineup((), scenario)), next(books), next(seeds), deploy=True)


def _rotated(names: list[str], by: int) -> list[str]:
    first = by % len(names) if names else 0
    return names[first:] + names[:first]
