"""Runs every command of a built bundle, and checks its notices: `python bundle/smoke.py [dist/enfilade]`."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

BOT = "def decide(view, prompt):\n    return []\n"
RECORD = "records/town-0.json"
COMMANDS = (
    "--version",
    "list maps",
    "odds --weapon auto-rifle",
    "generate town --size 24x24 -o town.toml",
    "sight town.toml 3,3",
    "render town.toml -o town.png",
    "simulate town.toml --battles 2 --jobs 2 --bots recruit,recruit --records records --csv a.csv --heatmap a.png",
    f"check town.toml {RECORD}",
    f"replay {RECORD} --verify",
    f"replay {RECORD} --highlights --gif replay.gif",
    "tournament --bots bot.py,recruit --maps town.toml --battles 2 --jobs 2 --records contest",
    "pack town.toml -o town.zip",
    "install town.zip",
    "campaign simulate --runs 1 --bot random",
)
WINDOWS = (
    "",
    "play town.toml",
    "demo town.toml",
    f"replay {RECORD}",
    "replay contest",
    "edit town.toml",
    "campaign play",
    "tournament --watch --bots bot.py,recruit --maps town.toml",
)
NOTICES = ("NOTICES.txt", "*/licences/cpython/LICENSE.txt", "*/licences/pygame-ce/LGPL.txt", "*/licences/sdl2.txt")
_WAITS = (3, 10, 30)


def command_fault(program: Path, line: str) -> str:
    done = subprocess.run([program, *line.split()], capture_output=True, text=True, timeout=600)
    if done.returncode or "First forfeit" in done.stdout:
        return f"exit code {done.returncode}\n{done.stdout}{done.stderr}"
    return ""


def window_fault(program: Path, line: str) -> str:
    """SDL turns SIGTERM into a click on Close, so exit code 0 shows that the window ran. Windows can only kill it."""
    for seconds in _WAITS[-2:] if os.name == "nt" else _WAITS:
        with subprocess.Popen([program, *line.split()], stderr=subprocess.PIPE, text=True) as window:
            try:
                return f"it closed by itself\n{window.communicate(timeout=seconds)[1]}"
            except subprocess.TimeoutExpired:
                window.terminate()
            try:
                errors = window.communicate(timeout=60)[1]
            except subprocess.TimeoutExpired:
                window.kill()
                return "it would not close"
        if not errors and (window.returncode == 0 or os.name == "nt"):
            return ""
        if window.returncode >= 0:  # Otherwise it was still starting.
            break
    return f"exit code {window.returncode}\n{errors}"


def results(folder: Path) -> Iterator[tuple[str, str]]:
    """Each check, and its fault if it has one."""
    for pattern in NOTICES:
        yield pattern, "" if any(folder.glob(pattern)) else "it is missing"
    yield "no readline", ", ".join(path.name for path in folder.rglob("*readline*"))
    for lines, fault in ((COMMANDS, command_fault), (WINDOWS, window_fault)):
        for line in lines:
            yield f"enfilade {line}", fault(folder / "enfilade", line)


def main() -> int:
    folder, start = Path(sys.argv[1] if sys.argv[1:] else "dist/enfilade").resolve(), Path.cwd()
    failed = False
    with TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ.update(ENFILADE_DATA=str(Path(scratch, "data")), SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        Path("bot.py").write_text(BOT, encoding="utf-8")
        for check, fault in results(folder):
            print(f"FAILED {check}: {fault}" if fault else f"ok     {check}", flush=True)
            failed |= bool(fault)
        os.chdir(start)  # Windows will not delete the current folder.
    return failed


if __name__ == "__main__":
    sys.exit(main())
