"""PyInstaller's recipe for a self-contained folder, `dist/enfilade`."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import files
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

ROOT = Path(SPECPATH).parent
# Screens and public names are imported by name, which PyInstaller cannot follow.
MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in (ROOT / "game").rglob("*.py")
]
# openskill's compiled modules load this one, whose name changes with each release.
COMPILED = [file.name.split(".")[0] for file in files("openskill") if "__mypyc" in file.name and len(file.parts) == 1]
PYTHON_LICENCE = Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib"), "LICENSE.txt")
PYGAME_LICENCE = next(file.locate() for file in files("pygame-ce") if file.name == "LGPL.txt")


def system_licences(binaries):
    """The notices of the libraries that came from Debian's packages."""
    if not shutil.which("dpkg-query"):
        return []
    libraries = [f"*/{Path(source).name}" for _, source, _ in binaries if source.startswith(("/lib", "/usr/lib"))]
    owners = subprocess.run(["dpkg-query", "--search", *libraries], capture_output=True, text=True).stdout
    notices = {name: Path("/usr/share/doc", name, "copyright") for name in re.findall(r"^([^:\s]+):", owners, re.M)}
    return [(f"licences/system/{name}.txt", str(path), "DATA") for name, path in notices.items() if path.exists()]


analysis = Analysis(
    [str(ROOT / "bundle" / "launcher.py")],
    pathex=[str(ROOT)],
    hiddenimports=[*MODULES, *COMPILED],
    datas=[
        *((str(ROOT / folder), f"game/_data/{folder}") for folder in ("assets", "maps")),
        (str(ROOT / "LICENSE"), "."),
        (str(ROOT / "bundle" / "licences"), "licences"),
        (str(PYTHON_LICENCE), "licences/cpython"),
        (str(PYGAME_LICENCE), "licences/pygame-ce"),
        *copy_metadata("enfilade", recursive=True),  # For --version, and the libraries' licences.
    ],
    # GNU readline is under the GPL, and nothing here reads a line.
    excludes=["readline", "tkinter", "mypy", "pytest", "hypothesis"],
)
# Babel's data for a thousand locales is 30 MB. A mod's language that is not among these writes numbers and lists as English does.
LOCALES = "root en en_001 en_GB en_US cs da de es fi fr hu it ja ko nl no pl pt ru sv tr uk zh".split()
analysis.datas = [
    entry for entry in analysis.datas if "locale-data" not in Path(entry[0]).parts or Path(entry[0]).stem in LOCALES
]
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="enfilade")
COLLECT(program, analysis.binaries, analysis.datas, system_licences(analysis.binaries), name="enfilade")
shutil.copy(ROOT / "bundle" / "NOTICES.txt", Path(DISTPATH, "enfilade"))
