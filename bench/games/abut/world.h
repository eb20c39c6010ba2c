// A stage in Abut's world, for its routes and for recording moves.
#ifndef BENCH_GAMES_ABUT_WORLD_H
#define BENCH_GAMES_ABUT_WORLD_H

#include "contenders/abut.h"
#include "games/route.h"

// Tiles and the stage's bodies keep the default category.
enum { SCENERY = 1, ACTOR = 2 };

typedef struct game_world {
    abut_map *map;
    abut_world *world;
    abut_shape shape;   // The stage's.
    abut_shape *shapes; // Of the stage's bodies. Each body's user value is its number.
    abut_body *bodies;
    abut_body *actors; // Characters or bullets, if they are bodies. They pass through each other.
    abut_move_desc move;
} game_world;

// Null for a level with no cells.
abut_map *map_of_level(const tile_map *map);

// These two take and give a game_world, as a route's `prepare` and `release`.
void *game_world_create(const stage *data);
void game_world_release(void *state);

// Adds a body like `desc`, with the stage's shape, where each of the first `count` calls starts.
// Their user values follow those of the stage's bodies.
void game_world_add_actors(game_world *self, const stage *data, size_t count, abut_body_desc desc);

// Puts them back there.
void game_world_rewind(game_world *self, const stage *data, size_t count);

void game_world_step(game_world *self);

// A game_world for a stage of moves, and one of those moves.
void *game_world_with_characters(const stage *data);
abut_move_result game_world_move(game_world *self, const stage *data, size_t call);

#endif
