"""A demo script that has been read and checked."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.content.house_rules import with_house_rules
from game.content.io.names import quoted
from game.content.rulebooks import RulebookName
from game.content.schema.scenario import Scenario
from game.match.match import Match
from game.match.players import SAME_PROCESS, BotHost, bot_lineup, bot_seats
from game.match.scripts.captions import CueTrigger, ScriptDirector
from game.match.scripts.names import NameIndex
from game.match.scripts.player import ScheduledStep, ScriptedPlayer
from game.records import Seat


@dataclass(frozen=True)
class Script:
    name: str
    title: str
    description: str
    scenario: Scenario
    rules: RulebookName
    seed: int
    bots: tuple[str, ...]
    cast: NameIndex
    lines: tuple[ScheduledStep, ...]
    claims: tuple[CueTrigger, ...]
    last_turn: int | None = None
    player: int = 0
    """The side that a person takes, unless they choose another."""

    def match(
        self,
        bots: Sequence[str] = (),
        rules: RulebookName | None = None,
        seed: int | None = None,
        house: Sequence[str] = (),
        host: BotHost = SAME_PROCESS,
    ) -> Match:
        """A new match of it, with the script's own bots, rulebook and seed unless others are given."""
        match = self.match_for(bot_seats(bot_lineup(bots or self.bots, self.scenario)), rules, seed, house, host)
        match.last_turn = self.last_turn
        return match

    def match_for(
        self,
        seats: Sequence[Seat],
        rules: RulebookName | None,
        seed: int | None,
        house: Sequence[str] = (),
        host: BotHost = SAME_PROCESS,
    ) -> Match:
        """A match with these seats. A person's side is not scripted, and captions tell only of what people learn."""
        scenario = with_house_rules(self.scenario, house)
        match = Match(scenario, seats, rules or self.rules, self.seed if seed is None else seed, host=host)
        match.session = match.session.changed(assisted=True)
        # Why an enemy's order fell back would tell a person what the fog hides.
        notify = (lambda _: None) if match.people else match.notices.append
        for side, bot in match.bots.items():
            if lines := [line for line in self.lines if self.cast.unit(line.unit).side == side]:
                match.bots[side] = ScriptedPlayer(lines, self.cast, bot, notify)
        match.director = ScriptDirector(self.claims, self.cast, match.people)
        match.title, match.description = self.title, self.description
        return match

    def dry_run(self) -> list[str]:
        """Play it without a window, and tell of each order that fell back and each caption that was never shown."""
        with self.match() as match:
            captioner = match.director = ScriptDirector(self.claims, self.cast)
            last_turn = max((line.turn for line in self.lines), default=0)
            # The turn after the last line is where lines that were passed over come to light.
            while match.busy and (captioner.owed or match.battle.turn <= last_turn + 1):
                match.advance()
                captioner.follow(match.battle.journal)
            unshown = [claim.cue.text for claim in captioner.owed]
            late = [line.turn for line in self.lines if self.last_turn and line.turn > self.last_turn]
            notices = [f"The orders from turn {min(late)} on come after last_turn."] if late else []
            return (
                match.notices + notices + [f"What the caption {quoted(text)} shows never happens." for text in unshown]
            )
