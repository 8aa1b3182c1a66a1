#include <stdio.h>

#include "tilebase.h"

int main(int argc, char **argv) {
    const uint8_t goal[9] = {1, 2, 3, 4, 5, 6, 7, 8, 0};
    const uint8_t board[9] = {1, 2, 3, 4, 0, 5, 7, 8, 6};
    tilebase_move moves[TILEBASE_MAX_MOVES];
    int count;

    tilebase_table *table;
    tilebase_status status = argc > 1 ? tilebase_open_file(argv[1], goal, 3, 3, &table)
                                      : tilebase_open_builtin(goal, 3, 3, &table);
    if (status == TILEBASE_OK)
        status = tilebase_solve(table, board, sizeof board, moves, TILEBASE_MAX_MOVES, &count);
    tilebase_close(table);
    if (status != TILEBASE_OK) {
        fprintf(stderr, "%s\n", tilebase_last_error());
        return 1;
    }

    if (count < 0) printf("unsolvable");
    for (int i = 0; i < count; i++) putchar(moves[i].direction);
    putchar('\n');
    return 0;
}
