"""Starts the `fewest` command, which is a program in the package. It stands apart so that it need not import NumPy."""

import os
import sys


def main() -> None:
    folder = os.path.join(os.path.dirname(__file__), "fewest", "bin")
    # The program finds the wheel's libraries from its own folder. This tells the loader where that is without /proc.
    os.execve(os.path.join(folder, "fewest"), ["fewest", *sys.argv[1:]], {**os.environ, "LD_ORIGIN_PATH": folder})
