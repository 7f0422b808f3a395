"""The player's own bots in the menus: the list to choose from, and the warning that they are code."""

from collections.abc import Sequence

from game.bots.custom import installed_bots
from game.language import mark, tr
from game.match import Seat
from game.match.players import is_bot_file
from game.ui.scene import SceneManager
from game.ui.widgets.controls import Callback

WARNING = mark(
    "A bot file is code: a Python program that runs with all your rights, and can read, change or send your files. "
    "Run it only if you trust whoever wrote it."
)


def choices() -> dict[str, str]:
    """Each bot's path, with its label."""
    return {str(path): path.name for path in installed_bots()}


def after_warning(app: SceneManager, seats: Sequence[Seat], start: Callback) -> None:
    """Calls `start`, but first asks if that would run a bot file."""
    if names := dict.fromkeys(seat.name for seat in seats if seat.bot and is_bot_file(seat.bot)):
        app.confirm(tr("Run {bots}?", bots=", ".join(names)), tr(WARNING), tr("Run the code"), start, danger=True)
    else:
        start()
