from typer.main import get_command

from bundle.smoke import COMMANDS, WINDOWS
from game.cli import app


def test_the_smoke_script_runs_every_command():
    names = set()
    for name, command in get_command(app).commands.items():
        names |= {f"{name} {inner}" for inner in getattr(command, "commands", ())} or {name}
    assert {name for name in names if not any(line.startswith(name) for line in COMMANDS + WINDOWS)} == set()
