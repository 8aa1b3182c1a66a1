/* Usage: scramble ROWS COLS METRIC [NEAREST FURTHEST]
   Prints the CSV of `tilebase scramble --goal last --seed 7 --count 3`, without its header and
   its goals. */
#include "expect.h"

enum { COUNT = 3, SEED = 7 };

int main(int argc, char **argv) {
    EXPECT(argc == 4 || argc == 6);
    size_t rows = (size_t)atoi(argv[1]), cols = (size_t)atoi(argv[2]), cells = rows * cols;
    int metric = strcmp(argv[3], "multi") == 0 ? TILEBASE_MULTI : TILEBASE_SINGLE;
    /* The arrays are exactly as long as they must be, so a memory checker sees any overrun. */
    uint8_t goal[256], *boards = malloc(COUNT * cells);
    int *distances = malloc(COUNT * sizeof *distances);
    tilebase_solver *solver;
    for (size_t cell = 0; cell < cells; cell++) goal[cell] = (uint8_t)((cell + 1) % cells);
    EXPECT(!tilebase_open_solver(NULL, goal, rows, cols, metric, 0, &solver));
    if (argc == 4)
        EXPECT(!tilebase_random_boards(solver, SEED, boards, COUNT * cells));
    else
        EXPECT(!tilebase_scramble(solver, atoi(argv[4]), atoi(argv[5]), SEED, 60, boards,
                                  COUNT * cells, distances));
    for (size_t row = 0; row < COUNT; row++) {
        for (size_t cell = 0; cell < cells; cell++)
            printf("%s%d", !cell ? "" : cell % cols ? " " : "/", boards[row * cells + cell]);
        if (argc == 6) printf(",%d", distances[row]);
        putchar('\n');
    }
    tilebase_close_solver(solver);
    free(boards);
    free(distances);
    return 0;
}
