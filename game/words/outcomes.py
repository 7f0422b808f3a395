"""The words for how a battle ended."""

from game.content.schema.scenario import Battlefield
from game.language import mark, tr
from game.language.names import mid_sentence
from game.model.events import Outcome, OutcomeCause
from game.words.figures import team_title

REASONS: dict[OutcomeCause, str] = {
    "met": "{goal}",
    "met_together": mark("Goals met together: the points standing decide"),
    "foiled": mark("Foiled: {goal}"),
    "last_standing": mark("Last side standing"),
    "nobody_left": mark("Nobody is left standing"),
    "withdrawn": mark("The losing side withdrew"),
    "conceded": mark("The losing side conceded"),
    "limit_ahead": mark("Turn limit, and ahead in: {goal}"),
    "limit_foiled": mark("Turn limit, and foiled: {goal}"),
    "limit_optional": mark("Turn limit: the optional goals decide"),
    "limit_points": mark("Turn limit: the points standing decide"),
}


def outcome_title(field: Battlefield, outcome: Outcome) -> str:
    return tr("A draw") if outcome.winner is None else tr("Victory for {team}", team=team_title(field, outcome.winner))


def outcome_reason(outcome: Outcome) -> str:
    return tr(REASONS[outcome.cause], goal=tr(outcome.title)) if outcome.cause else tr(outcome.reason)


def reason_text(field: Battlefield, outcome: Outcome) -> str:
    """The reason with the winner named, since a goal's bare title reads like an order."""
    reason = outcome_reason(outcome)
    if outcome.winner is None:
        return reason
    sentence = mark("{team} met the goal: {reason}") if outcome.goal_met else mark("{team} won: {reason}")
    # An author's title may begin with a name.
    reason = reason if outcome.cause == "met" else mid_sentence(reason)
    return tr(sentence, team=team_title(field, outcome.winner), reason=reason)
