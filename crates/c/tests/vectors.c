/* Usage: vectors FOLDER ITS_TABLE_FILE... < vectors.tsv */
#include "expect.h"

enum { METRIC, GOAL, BOARD, DISTANCE, SOLUTION, BEST_MOVES, ERROR, FIELDS };

typedef struct {
    uint8_t cells[12];
    size_t rows, len;
} board_t;

static board_t parse(char *text) {
    board_t board = {.rows = 1};
    while (*text) {
        EXPECT(board.len < sizeof board.cells);
        board.cells[board.len++] = (uint8_t)strtol(text, &text, 10);
        if (*text == '/') {
            board.rows++;
            text++;
        }
    }
    return board;
}

static int spells(const tilebase_move *moves, int count, const char *expected) {
    char text[2 * TILEBASE_MAX_MOVES + 1] = "-", *end = text;
    for (int i = 0; i < count; i++) {
        *end++ = moves[i].direction;
        if (moves[i].tiles != 1) *end++ = (char)('0' + moves[i].tiles);
    }
    return strcmp(text, expected) == 0;
}

static void run(const tilebase_table *table, char **field) {
    board_t board = parse(field[BOARD]);
    tilebase_move moves[TILEBASE_MAX_MOVES];
    int expected = atoi(field[DISTANCE]), count;
    int8_t batch;
    if (strcmp(field[ERROR], "-") != 0) {
        EXPECT_FAILURE(tilebase_distance(table, board.cells, board.len, &count),
                       TILEBASE_INVALID_INPUT, field[ERROR]);
        EXPECT_FAILURE(tilebase_distances(table, board.cells, board.len, &batch, 1),
                       TILEBASE_INVALID_INPUT, field[ERROR]);
        return;
    }
    EXPECT(!tilebase_distance(table, board.cells, board.len, &count) && count == expected);
    EXPECT(!tilebase_distances(table, board.cells, board.len, &batch, 1) && batch == expected);
    EXPECT(!tilebase_solve(table, board.cells, board.len, moves, TILEBASE_MAX_MOVES, &count));
    EXPECT(count == expected && spells(moves, count, field[SOLUTION]));
    EXPECT(!tilebase_best_moves(table, board.cells, board.len, moves, TILEBASE_MAX_MOVES, &count));
    EXPECT(spells(moves, count, field[BEST_MOVES]));
}

static void search(const char *folder, board_t goal, char **field) {
    board_t board = parse(field[BOARD]);
    size_t cols = goal.len / goal.rows;
    int metric = strcmp(field[METRIC], "multi") == 0 ? TILEBASE_MULTI : TILEBASE_SINGLE;
    int expected = atoi(field[DISTANCE]), solvable;
    tilebase_solver *solver;
    tilebase_solution *found;
    EXPECT(!tilebase_open_solver(folder, goal.cells, goal.rows, cols, metric, 1, &solver));
    if (strcmp(field[ERROR], "-") != 0) {
        EXPECT_FAILURE(tilebase_search(solver, board.cells, board.len, 60, &found),
                       TILEBASE_INVALID_INPUT, field[ERROR]);
    } else {
        EXPECT(!tilebase_search(solver, board.cells, board.len, 60, &found));
        EXPECT(found->length == expected && found->lower_bound == expected);
        EXPECT(spells(found->moves, found->length, field[SOLUTION]));
        EXPECT(!tilebase_is_solvable(goal.cells, goal.rows, cols, board.cells, board.len, &solvable));
        EXPECT(solvable == (expected >= 0));
    }
    tilebase_free_solution(found);
    tilebase_close_solver(solver);
}

/* The one file that has the metric in its name and serves the goal. */
static tilebase_table *open_among(char **paths, const char *metric, board_t goal) {
    tilebase_table *table = NULL;
    for (; *paths && !table; paths++) {
        const char *name = strrchr(*paths, '/');
        if (!strstr(name ? name : *paths, metric)) continue;
        tilebase_status status =
            tilebase_open_file(*paths, goal.cells, goal.rows, goal.len / goal.rows, &table);
        EXPECT(status == (table ? TILEBASE_OK : TILEBASE_WRONG_TABLE));
    }
    EXPECT(table);
    return table;
}

int main(int argc, char **argv) {
    char line[512], *field[FIELDS];
    int passed = 0;
    EXPECT(argc > 2);
    while (fgets(line, sizeof line, stdin)) {
        if (line[0] == '#') continue;
        for (int i = 0; i < FIELDS; i++) EXPECT((field[i] = strtok(i ? NULL : line, "\t\r\n")));
        board_t goal = parse(field[GOAL]);
        tilebase_table *table = open_among(argv + 2, field[METRIC], goal);
        run(table, field);
        tilebase_close(table);
        if (goal.len == 9 && strcmp(field[METRIC], "single") == 0) {
            EXPECT(!tilebase_open_builtin(goal.cells, 3, 3, &table));
            run(table, field);
            tilebase_close(table);
        }
        search(argv[1], goal, field);
        passed++;
    }
    EXPECT(passed > 0);
    printf("vectors: %d passed, 0 failed\n", passed);
    return 0;
}
