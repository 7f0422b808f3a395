"""Choice: the plans worth comparing on a board, the enemy's likely replies, and the best plan against them."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations
from math import fsum
from typing import NamedTuple

from game.bots.judge import Standing, win_chance
from game.bots.utility.analysis.planning.model import Board, Deployment, Force, play_forward
from game.bots.utility.profile import Planning
from game.content.vocabulary import PlanKind

_LAST_SCORES = 2
"""With no more than these to go, to take the enemy's ground is to deny its score."""
_UPSETS = 0.3
_SPARE_TURNS = 3


class Candidate(NamedTuple):
    kind: PlanKind
    deployment: Deployment
    site: int
    """The one that the plan is named after."""


class Freedom(NamedTuple):
    """What the board does not show of the squad's choices."""

    runners: tuple[int, ...]
    """The forces that may be sent off alone."""
    usual: tuple[int, ...]
    """The site of each force's own job, if the goals give it one."""
    engaged: bool
    """An enemy is in sight."""
    flank_edge: float


@lru_cache(maxsize=256)
def best_plan(
    board: Board, freedom: Freedom, figures: Planning, taste: tuple[tuple[PlanKind, float], ...]
) -> Candidate:
    """`taste` adds to the chance of winning that it expects of each kind."""
    liking, replies = dict(taste), list(dict.fromkeys(_replies(board)))[: figures.replies]
    found = list(dict.fromkeys(_candidates(board, freedom, figures)))

    def worth(candidate: Candidate) -> float:
        plan = candidate.deployment._replace(toll=figures.marching * freedom.engaged)
        chances = [_judged(play_forward(board, plan, reply, figures)) for reply in replies]
        chance = fsum(chances) / len(chances)
        # Where the battle is all but decided, plans differ little, and so must tastes.
        return chance + liking.get(candidate.kind, 0) * 4 * chance * (1 - chance)

    return max(found, key=worth) if found[1:] else found[0]


def _judged(standing: Standing) -> float:
    """The judge knows only battles that go on. Of those that the model ends, it ranks the few that would not."""
    chance, won, lost = win_chance(standing), standing.progress == 1, standing.enemy_progress == 1
    return chance if won == lost else _UPSETS * chance + (1 - _UPSETS) * won


def _middle_first(board: Board) -> list[int]:
    return sorted(range(len(board.holders)), key=lambda site: sum(board.gaps[site]))


def _nearest(forces: tuple[Force, ...], among: list[int], site: int, main: int) -> list[int]:
    """Soonest there first; of equals, the one that the main site would miss least."""
    return sorted(among, key=lambda i: (forces[i].arrivals[site], -forces[i].arrivals[main], forces[i].strength))


def _replies(board: Board) -> Iterator[Deployment]:
    """Each enemy goes to its nearest site; or one goes to each site that they lack, and the rest to their main one."""
    order = _middle_first(board)
    nearest = [force.nearest for force in board.theirs]
    main = max(order, key=nearest.count)
    yield Deployment(tuple(nearest), main)
    sites, free = [main] * len(nearest), list(range(len(nearest)))
    for site in order:
        if site != main and board.holders[site] >= 0 and free:
            runner = _nearest(board.theirs, free, site, main)[0]
            sites[runner] = site
            free.remove(runner)
    yield Deployment(tuple(sites), main)


def _candidates(board: Board, freedom: Freedom, figures: Planning) -> Iterator[Candidate]:
    """Of two as good, the earlier is taken."""
    order, count = _middle_first(board), len(board.ours)
    if len(set(freedom.usual)) > 1:
        yield Candidate("split", Deployment(freedom.usual, order[0]), order[0])
    for main in order:
        together = Deployment((main,) * count, main)
        yield Candidate(_kind(board, main, "hold" if board.holders[main] > 0 else "mass"), together, main)
    if not freedom.usual:
        yield from _detachments(board, freedom, order)
    if freedom.engaged and count > 1 and _has_time(board):
        yield from _manoeuvres(board, freedom, figures, order)


def _has_time(board: Board) -> bool:
    """For a plan that puts off the work. The model cannot see that the next turn's plan may put it off again."""
    ours, theirs = board.clocks
    if theirs is None or theirs.hold > board.holders.count(-1):
        return True
    work = ours.needed - ours.score if ours and not theirs.hold else 0
    return theirs.needed - theirs.score - work > _SPARE_TURNS


def _kind(board: Board, site: int, otherwise: PlanKind) -> PlanKind:
    clock = board.clocks[1]
    losing = clock and 0 < clock.hold <= board.holders.count(-1) and clock.needed - clock.score <= _LAST_SCORES
    return "deny" if losing and board.holders[site] < 0 else otherwise


def _detachments(board: Board, freedom: Freedom, order: list[int]) -> Iterator[Candidate]:
    """One or two to another site, or one to each that is not ours."""
    count = len(board.ours)
    for main, wing in permutations(order, 2):
        runners = _nearest(board.ours, list(freedom.runners), wing, main)
        kind = _kind(board, wing, "raid" if board.holders[wing] < 0 else "split")
        for size in range(1, min(2, count // 2, len(runners)) + 1):
            sites = tuple(wing if force in runners[:size] else main for force in range(count))
            yield Candidate(kind, Deployment(sites, main), wing)
    for main in order:
        wings, free, posts = [s for s in order if s != main and board.holders[s] <= 0], list(freedom.runners), {}
        if 1 < len(wings) <= len(free) and len(wings) < count:
            for wing in wings:
                free.remove(runner := _nearest(board.ours, free, wing, main)[0])
                posts[runner] = wing
            yield Candidate("split", Deployment(tuple(posts.get(f, main) for f in range(count)), main), wings[0])


def _manoeuvres(board: Board, freedom: Freedom, figures: Planning, order: list[int]) -> Iterator[Candidate]:
    """Ways to fight for the site that the squad is nearest to."""
    main = min(order, key=lambda site: sum(force.arrivals[site] for force in board.ours))
    arrivals = sorted(force.arrivals[main] for force in board.ours)
    together = Deployment((main,) * len(board.ours), main)
    if arrivals[0] < arrivals[len(arrivals) // 2]:
        yield Candidate("fall-back", together._replace(earliest=arrivals[len(arrivals) // 2]), main)
    if board.holders[main] <= 0 and any(force.arrivals[main] == 1 for force in board.theirs):
        yield Candidate("flank", together._replace(edge=freedom.flank_edge, outside=1), main)
        if not freedom.usual:
            yield Candidate("hold", together._replace(edge=figures.cover_edge, outside=2), main)
