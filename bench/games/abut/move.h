// A character's move in Abut, for timing it and for recording moves.
#ifndef BENCH_GAMES_ABUT_MOVE_H
#define BENCH_GAMES_ABUT_MOVE_H

#include "world.h"

// Creates a game_world for a scene of moves. The characters are bodies only if there are crates.
void *game_world_with_characters(const game_scene *data);

// Makes move number `call` of the scene.
abut_move_result game_world_move(game_world *self, const game_scene *data, size_t call);

#endif
