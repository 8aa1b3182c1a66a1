#include <stdio.h>

#include "tilebase.h"

int main(void) {
    uint8_t goal[25], board[25];
    for (int cell = 0; cell < 25; cell++) goal[cell] = (uint8_t)((cell + 1) % 25);

    tilebase_solver *solver;
    tilebase_solution *solution = NULL;
    /* No folder for tables, and one thread. */
    tilebase_status status = tilebase_open_solver(NULL, goal, 5, 5, TILEBASE_SINGLE, 1, &solver);
    /* One board, 30 moves from the goal, from the seed 7, within 10 seconds. */
    if (status == TILEBASE_OK)
        status = tilebase_scramble(solver, 30, 30, 7, 10.0, board, sizeof board, NULL);
    if (status == TILEBASE_OK)
        status = tilebase_search(solver, board, sizeof board, 10.0, &solution);

    /* A search that runs out of time still gives a solution. */
    if (solution)
        printf("%d moves; at least %d\n", solution->length, solution->lower_bound);
    else
        fprintf(stderr, "%s\n", tilebase_last_error());
    tilebase_free_solution(solution);
    tilebase_close_solver(solver);
    return status != TILEBASE_OK;
}
