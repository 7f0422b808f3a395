import subprocess
import sys

import pytest
from filelock import FileLock

from game.content.io.locks import InUse, Lock, lock_path

HOLD = """
import sys
from game.content.io.locks import Lock
lock = Lock(sys.argv[1])
print("held", flush=True)
sys.stdin.read()
"""


def test_another_process_is_told_until_the_holder_is_killed(tmp_path):
    path = tmp_path / "yard.toml"
    with subprocess.Popen([sys.executable, "-c", HOLD, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        assert other.stdout.readline().strip() == b"held"
        with pytest.raises(InUse, match=r"yard\.toml: it is open in another Enfilade window"):
            Lock(tmp_path / "maps" / ".." / "yard.toml")
        Lock(tmp_path / "other.toml").release()
        other.kill()
    Lock(path, wait=5).release()


def test_a_process_holds_a_file_until_its_last_lock_is_released(tmp_path):
    path = tmp_path / "yard.toml"
    rival = FileLock(lock_path(path), timeout=0)
    with Lock(path):
        second = Lock(path)
        second.release(), second.release()
        with pytest.raises(TimeoutError):
            rival.acquire()
    with rival:
        assert rival.is_locked


def test_a_data_folder_that_cannot_be_written_stops_nothing(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("ENFILADE_DATA", str(tmp_path / "file"))
    with Lock(tmp_path / "yard.toml"):
        assert not lock_path(tmp_path / "yard.toml").exists()
