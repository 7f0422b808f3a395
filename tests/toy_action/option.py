from game.tactics.actions.whistle import Whistle

from game.bots.utility.actions.registry import proposes
from game.bots.utility.analysis.situation import ActionOption, at_any_pace


@proposes
def whistle_options(survey):
    yield ActionOption(Whistle((3, 0)), "Whistling", at_any_pace(1000), survey.stands.region)
