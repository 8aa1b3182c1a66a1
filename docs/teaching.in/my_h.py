"""Manhattan distance plus two for every reversed pair in a line, for the goal 1 2 3/4 5 6/7 8 0."""

import sys
from itertools import combinations


def h(tiles):
    places = [
        (divmod(cell, 3), divmod(tile - 1, 3))
        for cell, tile in enumerate(tiles)
        if tile
    ]
    total = sum(abs(at[0] - home[0]) + abs(at[1] - home[1]) for at, home in places)
    for (a, a_home), (b, b_home) in combinations(places, 2):
        in_line = any(
            a[axis] == b[axis] == a_home[axis] == b_home[axis] for axis in (0, 1)
        )
        if in_line and a_home > b_home:
            total += 2
    return total


for line in sys.stdin:
    print(h([int(tile) for tile in line.replace("/", " ").split()]))
