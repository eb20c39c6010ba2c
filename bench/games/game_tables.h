// The results of the game workloads, as sheets and as JSON.
#ifndef BENCH_GAMES_GAME_TABLES_H
#define BENCH_GAMES_GAME_TABLES_H

#include "games.h"
#include "sheet.h"

// Adds the whole table, that of the README, and the quality of a graded horde.
void tabulate_games(sheet **list, const game_result *results, size_t count);

void print_json_game(const game_result *outcome);

#endif
