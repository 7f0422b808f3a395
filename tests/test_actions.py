"""Every kind of action is complete, and four files are all that a new one needs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from game.battle.actions import HANDLERS
from game.match.scripts.schema import ACTIONS as SCRIPT_KEYS
from game.model.action import ID_ROLES, fields_of
from game.tactics.action_rules import checks
from game.tactics.actions import ACTIONS
from game.ui.play.tools import TOOLS

ROOT = Path(__file__).parents[1]
RECIPE = {
    "definition": "tactics/actions",
    "handler": "battle/actions",
    "tool": "ui/play/tools",
    "option": "bots/utility/actions",
}


@pytest.mark.parametrize("kind", ACTIONS)
def test_every_action_is_complete(kind):
    shape = ACTIONS[kind]
    roles = {part.name: part.role for part in fields_of(shape)}
    assert all(roles.values())
    assert not shape.aims_at or roles[shape.aims_at].holds in ("square", *ID_ROLES)
    assert shape in checks and shape in HANDLERS
    assert any(shape in tool.kinds for tool in TOOLS)
    # A script's `pick_up` takes whatever lies there.
    assert kind.replace("-", "_") in (*SCRIPT_KEYS, "take")


def test_four_files_add_an_action(tmp_path):
    shutil.copytree(ROOT / "game", tmp_path / "game")
    shutil.copytree(ROOT / "assets", tmp_path / "assets")
    for name, folder in RECIPE.items():
        shutil.copy(ROOT / "tests" / "toy_action" / f"{name}.py", tmp_path / "game" / folder / "whistle.py")
    paths = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, ROOT)))}
    trial = [sys.executable, str(ROOT / "tests" / "toy_action" / "trial.py")]
    done = subprocess.run(trial, cwd=tmp_path, env=paths, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
