import json
from typing import NamedTuple

import pytest

from game.cli import main
from tests.records.helpers import YARD


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def enfilade(capsys, tmp_path, monkeypatch):
    """Runs a command line in a folder that holds `yard.toml`."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "yard.toml").write_text(YARD, encoding="utf-8")

    def run(line, *more):
        with pytest.raises(SystemExit) as ended:
            main([*line.split(), *map(str, more)])
        return Run(ended.value.code, *capsys.readouterr())

    return run
