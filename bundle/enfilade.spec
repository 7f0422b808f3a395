"""PyInstaller's recipe for a self-contained folder, `dist/enfilade`."""

from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

ROOT = Path(SPECPATH).parent
# Screens, public names and old module paths are imported by name, which PyInstaller cannot follow.
MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in (ROOT / "game").rglob("*.py")
]

analysis = Analysis(
    [str(ROOT / "bundle" / "launcher.py")],
    pathex=[str(ROOT)],
    hiddenimports=[*MODULES, "pygame_gui"],
    datas=[
        *((str(ROOT / folder), f"game/_data/{folder}") for folder in ("assets", "maps")),
        (str(ROOT / "LICENSE"), "."),
        *collect_data_files("pygame_gui"),
        *copy_metadata("enfilade", recursive=True),  # For --version, and the libraries' licences.
    ],
    excludes=["tkinter", "mypy", "pytest", "hypothesis"],
)
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="enfilade")
COLLECT(program, analysis.binaries, analysis.datas, name="enfilade")
