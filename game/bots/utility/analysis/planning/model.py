"""The model: forces, places and the score clock as a few numbers, played forward with expected values."""

from collections.abc import Sequence
from typing import NamedTuple

from game.bots.judge import Standing
from game.bots.utility.profile import Planning

_TINY = 1e-9


class Force(NamedTuple):
    strength: float
    """In troopers."""
    arrivals: tuple[int, ...]
    """For each site, the turn at whose end it could be there. This turn is 1."""
    nearest: int = 0
    """The site that it is at, or nearest to."""


class Clock(NamedTuple):
    """A team scores in each turn in which it holds `hold` sites. With 0, time alone wins for it."""

    hold: int
    score: int
    needed: int


class Board(NamedTuple):
    ours: tuple[Force, ...]
    theirs: tuple[Force, ...]
    holders: tuple[int, ...]
    """For each site: 1 if it is ours, -1 if the enemy's, else 0."""
    gaps: tuple[tuple[int, ...], ...]
    """The turns from each site to each."""
    lasting: bool
    """A site stays with its holder when that has gone."""
    clocks: tuple[Clock | None, Clock | None]
    """Ours and the enemy's. None for a team that can win only by fighting."""


class Deployment(NamedTuple):
    """What one team does."""

    sites: tuple[int, ...]
    """Where each of its forces goes."""
    main: int
    """Where they go next, from a site that nobody contests."""
    earliest: int = 1
    """Nobody reaches the main site before this turn."""
    edge: float = 1.0
    """How much better it fights there."""
    outside: int = 0
    """For these turns it fights for the main site without standing on it."""
    toll: float = 0.0
    """The share of its strength that a force loses in each turn on its way to any but its nearest site."""


class _Team:
    def __init__(self, board: Board, sign: int, deployment: Deployment, turns: int) -> None:
        forces, self.clock = (board.ours, board.clocks[0]) if sign > 0 else (board.theirs, board.clocks[1])
        self.board, self.deployment = board, deployment
        self.strength = 0.0
        self.score = float(self.clock.score if self.clock else 0)
        self.held = [float(holder == sign) for holder in board.holders]
        self.there = [0.0] * len(board.holders)
        self.coming = [[0.0] * (turns + 2) for _ in board.holders]
        sent: list[list[float]] = [[] for _ in board.holders]
        for force, site in zip(forces, deployment.sites, strict=True):
            turn = max(force.arrivals[site], deployment.earliest if site == deployment.main else 1)
            strength = force.strength * max(0.0, 1 - deployment.toll * turn * (site != force.nearest))
            self.coming[site][min(turn, turns + 1)] += strength
            self.strength += strength
            sent[site].append(strength)
        self.heads = [len(each) / (sum(each) + _TINY) if each else 1.0 for each in sent]
        """At each site, for each trooper's worth of strength."""

    def edge(self, site: int, defence: float) -> float:
        return (1 + defence * self.held[site]) * (self.deployment.edge if site == self.deployment.main else 1)

    def standing_on(self, site: int, turn: int) -> float:
        """In heads, since the wounded count too. Where a tie leaves a site with its holder, that is half a head."""
        if not self.there[site] or (site == self.deployment.main and turn <= self.deployment.outside):
            return 0.0
        return self.there[site] * self.heads[site] + self.board.lasting * self.held[site] / 2

    def lose(self, site: int, strength: float) -> None:
        lost = min(strength, self.there[site])
        self.there[site] -= lost
        self.strength -= lost

    def move_on(self, site: int, turn: int) -> None:
        """From a site that is won: to the main one, or from there with one trooper to a site that is still needed."""
        main, gaps, moving = self.deployment.main, self.board.gaps[site], self.there[site]
        if site == main:
            wanted = [s for s, held in enumerate(self.held) if held < 0.5 and not any(self.coming[s][turn + 1 :])]
            if not wanted or not self.clock or len(self.held) - len(wanted) >= self.clock.hold:
                return
            main, moving = min(wanted, key=gaps.__getitem__), min(1.0, moving)
        self.there[site] -= moving
        self.coming[main][min(turn + gaps[main], len(self.coming[main]) - 1)] += moving

    @property
    def scoring(self) -> float:
        return _at_least(self.clock.hold, self.held) if self.clock else 0.0

    @property
    def progress(self) -> float:
        return min(1.0, self.score / self.clock.needed) if self.clock else 0.0


def _at_least(count: int, chances: Sequence[float]) -> float:
    """The chance that so many of these independent things happen."""
    reached = [1.0] + [0.0] * count
    for chance in chances:
        for number in range(count, 0, -1):
            reached[number] += (reached[number - 1] - reached[number]) * chance
    return reached[count]


def play_forward(board: Board, plan: Deployment, reply: Deployment, figures: Planning) -> Standing:
    """How things should stand in a few turns. Forces at one site wear each other down by Lanchester's square law."""
    us, them = _Team(board, 1, plan, figures.turns), _Team(board, -1, reply, figures.turns)
    for turn in range(1, figures.turns + 1):
        for site in range(len(board.holders)):
            _contest(us, them, site, turn, figures)
        us.score += us.scoring
        them.score += them.scoring
        if us.progress == 1 or them.progress == 1:
            break
    lead = (us.strength - them.strength) / (us.strength + them.strength + _TINY)
    return Standing(lead, us.progress, them.progress, us.scoring - them.scoring)


def _contest(us: _Team, them: _Team, site: int, turn: int, figures: Planning) -> None:
    us.there[site] += us.coming[site][turn]
    them.there[site] += them.coming[site][turn]
    ours, theirs = us.there[site], them.there[site]
    if ours and theirs:
        edge = us.edge(site, figures.defence) / them.edge(site, figures.defence)
        us.lose(site, figures.attrition * theirs / edge)
        them.lose(site, figures.attrition * ours * edge)
    ours, theirs = us.standing_on(site, turn), them.standing_on(site, turn)
    if ours or theirs:
        # The greater number holds a site, so a small lead in heads is a large one in chances.
        ours, theirs = ours * ours * ours, theirs * theirs * theirs
        us.held[site] = ours / (ours + theirs + _TINY)
        them.held[site] = theirs / (ours + theirs + _TINY)
    elif not us.board.lasting:
        us.held[site] = them.held[site] = 0.0
    if us.board.lasting and len(us.held) > 1:
        for team, other in ((us, them), (them, us)):
            if team.standing_on(site, turn) and not other.there[site]:
                team.move_on(site, turn)
