"""`python -m game` is the `enfilade` command."""

import os
import sys

if __name__ == "__main__":
    # `-m` looks in the current folder first, where a player's `select.py` would hide the standard module.
    if sys.path[0] == os.getcwd() != os.path.dirname(os.path.dirname(__file__)):
        del sys.path[0]

    from game.cli import main

    main()
