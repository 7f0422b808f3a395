"""The entry point of the self-contained build."""

from multiprocessing import freeze_support

if __name__ == "__main__":
    freeze_support()  # The workers of `simulate --jobs` start as this same program.

    from game.cli import main

    main()
