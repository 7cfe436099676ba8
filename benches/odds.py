"""Prints the seconds that icepool takes over the odds of COUNT SIDES KEPT, and their mean."""

import json
import sys
import time

import icepool


def main() -> None:
    count, sides, kept = map(int, sys.argv[1:])
    began = time.perf_counter()
    die = icepool.d(sides)
    total = count @ die if kept == count else die.highest(count, kept)
    seconds = time.perf_counter() - began
    print(json.dumps([seconds, float(total.mean())]))


if __name__ == "__main__":
    main()
