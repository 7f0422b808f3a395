"""Configuration of the campaign's screens, from `assets/ui/campaign.toml`."""

from game.content.io.paths import asset_tables
from game.content.vocabulary import Definition

Palette = dict[str, str]


class CampaignConfig(Definition):
    bot: str
    threat_colours: tuple[str, ...]
    faction_colours: tuple[str, ...]
    acts: tuple[Palette, ...]
    endings: dict[str, Palette]


CAMPAIGN_CONFIG = CampaignConfig(**asset_tables("ui/campaign.toml"))
