"""The folder of campaigns. The main menu reads it before the rules are loaded, so this imports none."""

import os
from contextlib import suppress
from pathlib import Path

from game.content.io.paths import data_folder


def campaigns_folder() -> Path:
    return data_folder() / "campaigns"


def list_campaigns() -> list[Path]:
    """Newest first."""
    try:
        return sorted(campaigns_folder().glob("*.json"), key=os.path.getmtime, reverse=True)
    except OSError:
        return []


def latest_campaign(after: float) -> Path | None:
    """The newest, if it was written after that timestamp."""
    with suppress(OSError):
        return next((path for path in list_campaigns()[:1] if path.stat().st_mtime > after), None)
    return None
