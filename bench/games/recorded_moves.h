// The scenes of moves. Characters play a game through Abut once, and each move that they ask for is
// recorded, so that every contender can be timed on the same positions and deltas.
#ifndef BENCH_GAMES_RECORDED_MOVES_H
#define BENCH_GAMES_RECORDED_MOVES_H

#include "game_scene.h"

// `count` is the number of moves to record.
game_scene game_scene_of_moves(unsigned traits, size_t count);

#endif
