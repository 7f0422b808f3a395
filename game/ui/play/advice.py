"""The thresholds of the battle screen's advice, from `assets/ui/advice.toml`."""

from game.content.io.paths import asset_tables
from game.content.vocabulary import Definition, Metres, Percent, Positive


class AdviceConfig(Definition):
    likely_ship_damage: Percent
    clip_share: Percent
    good_enough: Percent
    bunching_metres: Metres
    bunch: Positive
    group_metres: Metres


ADVICE = AdviceConfig(**asset_tables("ui/advice.toml"))
