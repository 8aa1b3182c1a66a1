"""Three times the misplaced tiles, for the goal 0 1 2/3 4 5/6 7 8."""

import sys

for line in sys.stdin:
    tiles = [int(tile) for tile in line.replace("/", " ").split()]
    print(3 * sum(tile not in (0, cell) for cell, tile in enumerate(tiles)))
