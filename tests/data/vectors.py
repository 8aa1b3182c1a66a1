"""Print vectors.tsv, from a plain breadth-first search that shares no code with tilebase."""

import random
from collections.abc import Iterator

Cells = tuple[int, ...]

STEPS = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}

# Every class of 3x3 goal, both orientations, and goals whose tiles are out of order.
GOALS = [
    ("single", "0 1 2/3 4 5/6 7 8"),
    ("single", "1 2 3/4 5 6/7 8 0"),
    ("single", "1 2 3/8 0 4/7 6 5"),
    ("single", "5 8 1/2 7 0/4 3 6"),
    ("single", "1 2/3 0"),
    ("single", "1 2 3/4 5 0"),
    ("single", "4 1/0 5/2 3"),
    ("single", "7 2 0 4/1 6 3 5"),
    ("multi", "1 2 3/4 5 6/7 8 0"),
    ("multi", "1 2/0 3/4 5/6 7"),
]

BAD_BOARDS = {
    "3 1 2/4 5 5/6 8 0": "tile 5 appears twice and 7 is missing",
    "3 1 2/4 0 5/6 8 0": "the blank appears twice and 7 is missing",
    "3 1 2/4 7 5/6 9 0": "tile 9 is out of range",
    "3 1 2/4 7 5/6 136 0": "tile 136 is out of range",
}


def slides(board: Cells, cols: int, metric: str) -> Iterator[tuple[str, Cells]]:
    """Yield each move and where it leads: alphabetically, the shorter slide first."""
    for letter, (down, right) in STEPS.items():
        cells = list(board)
        row, col = divmod(board.index(0), cols)
        for tiles in range(1, 2 if metric == "single" else len(board)):
            blank = row * cols + col
            row, col = row + down, col + right
            if not (0 <= row < len(board) // cols and 0 <= col < cols):
                break
            cells[blank], cells[row * cols + col] = cells[row * cols + col], 0
            yield letter + (str(tiles) if tiles > 1 else ""), tuple(cells)


def vectors(metric: str, goal_text: str) -> Iterator[list[str]]:
    """Yield the goal, a furthest board, and seeded random boards, solvable or not."""
    goal = tuple(map(int, goal_text.replace("/", " ").split()))
    cols = len(goal_text.split("/")[0].split())
    depth, queue = {goal: 0}, [goal]
    for board in queue:
        for _, after in slides(board, cols, metric):
            if after not in depth:
                depth[after] = depth[board] + 1
                queue.append(after)

    def downhill(board: Cells) -> list[tuple[str, Cells]]:
        nearer = depth.get(board, -1) - 1
        moves = slides(board, cols, metric)
        return [(move, after) for move, after in moves if depth.get(after) == nearer]

    # Only `random()` is promised to repeat across Python releases.
    draw = random.Random(goal_text).random
    shuffled = [tuple(sorted(goal, key=lambda _: draw())) for _ in range(14)]
    for board in dict.fromkeys([goal, queue[1], queue[-1], *shuffled]):
        solution, position = "", board
        while best := downhill(position):
            move, position = best[0]
            solution += move
        rows = (board[at : at + cols] for at in range(0, len(board), cols))
        yield [
            metric,
            goal_text,
            "/".join(" ".join(map(str, row)) for row in rows),
            str(depth.get(board, -1)),
            solution or "-",
            "".join(move for move, _ in downhill(board)) or "-",
            "-",
        ]


if __name__ == "__main__":
    print(
        "# Run by the Rust, Python and C tests. Written by vectors.py; - is an empty field."
    )
    print("# metric\tgoal\tboard\tdistance\tsolution\tbest_moves\terror")
    for metric, goal in GOALS:
        for fields in vectors(metric, goal):
            print(*fields, sep="\t")
    for board, error in BAD_BOARDS.items():
        print(*GOALS[0], board, "-", "-", "-", error, sep="\t")
