// The results of the game workloads, as tables and as JSON.
#ifndef BENCH_GAMES_GAME_TABLES_H
#define BENCH_GAMES_GAME_TABLES_H

#include "games.h"
#include "result_table.h"

// Adds the full table, the README's table, and a table of quality for a graded horde.
void tabulate_games(result_table **list, const game_result *results, size_t count);

void print_json_game(const game_result *outcome);

#endif
