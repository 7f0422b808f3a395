"""Kills a saving process, and mutates records and scripts, many times over and under caps on memory and time.

python -m tests.benchmarks.mishaps --kills 200 --records 3000 --scripts 2000
"""

import argparse
import resource
import signal
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from game.match import load_script, script_names
from game.match.scripts.reader import DEMOS
from game.records import Playback, RecordWriter
from tests.records.fuzzing import mutated_record, mutated_script, try_record, try_script
from tests.records.interrupted_saves import survivors_of_kills

MOST_BYTES = 2 * 1024**3
MOST_SECONDS = 10


def _too_slow(*_):
    raise TimeoutError(f"took over {MOST_SECONDS} s")


def run(what, seeds, attempt):
    """Prints each distinct fault once, and gives the number of all."""
    outcomes, faults = Counter(), Counter()
    for seed in seeds:
        signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS)
        try:
            outcomes[attempt(seed)] += 1
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            faults[frame.filename, frame.lineno] += 1
            if faults[frame.filename, frame.lineno] == 1:
                print(f"{what}, seed {seed}:", "".join(traceback.format_exception(error, limit=-4)), flush=True)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    print(f"{what}: {outcomes[True]} accepted, {outcomes[False]} refused, {faults.total()} faults", flush=True)
    return faults.total()


def early_record(name):
    """A demo up to its third turn: short, and yet with vehicles, grenades or tasks in it."""
    with load_script(name).match() as match:
        while match.busy and match.battle.turn < 3:
            match.advance()
        return Playback(record := match.record()).from_here(len(record.journal))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name, count in (("first", 0), ("kills", 200), ("records", 3000), ("scripts", 2000)):
        parser.add_argument(f"--{name}", type=int, default=count)
    given = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    signal.signal(signal.SIGVTALRM, _too_slow)
    records = [early_record(name) for name in script_names()]
    encoded = [RecordWriter().encode(record) for record in records]
    scripts = [(DEMOS / f"{name}.toml").read_text("utf-8") for name in script_names()]
    with tempfile.TemporaryDirectory() as folder:

        def damage_script(seed):
            text = scripts[seed % len(scripts)].replace("grounds/", f"{DEMOS}/grounds/")
            (path := Path(folder, "mutant.toml")).write_text(mutated_script(text, seed), "utf-8")
            return try_script(path)

        def damage_record(seed):
            return try_record(mutated_record(encoded[seed % len(encoded)], seed))

        survivors = survivors_of_kills(records, Path(folder, "save.json"), given.kills, given.first)
        whole = sum(record in records for record in survivors)
        print(f"kills: {whole} of {given.kills} left a whole save", flush=True)
        faults = run("records", range(given.first, given.first + given.records), damage_record)
        faults += run("scripts", range(given.first, given.first + given.scripts), damage_script)
    return bool(faults) or whole < given.kills


if __name__ == "__main__":
    sys.exit(main())
