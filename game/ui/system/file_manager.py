"""Shows a folder in the system's file manager."""

import os
import subprocess
import sys
from pathlib import Path


def open_folder(folder: Path) -> None:
    """Makes it if need be. Raises OSError."""
    folder.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":
        os.startfile(folder)
    else:
        program = "open" if sys.platform == "darwin" else "xdg-open"
        subprocess.Popen([program, os.path.abspath(folder)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
