// A game's scene in Abut's world, for timing Abut and for recording moves.
#ifndef BENCH_GAMES_ABUT_WORLD_H
#define BENCH_GAMES_ABUT_WORLD_H

#include "contenders/abut.h"
#include "games/players.h"

// Categories. Tiles and the scene's bodies keep the default, which is SCENERY.
enum { SCENERY = 1, ACTOR = 2 };

typedef struct game_world {
    abut_map *map;
    abut_world *world;
    abut_shape shape;   // The shape that the scene moves, casts or queries with.
    abut_shape *shapes; // The shapes of `bodies`. Each body's user value is its index.
    abut_body *bodies;
    abut_body *actors; // Characters or bullets, if they are bodies. They pass through each other.
    abut_move_desc move;
} game_world;

// Returns null for a level with no cells.
abut_map *map_of_level(const tile_map *map);

// These create and free a game_world, in the form of a game_impl's `prepare` and `release`.
void *game_world_create(const game_scene *data);
void game_world_release(void *state);

// Adds `count` actors like `desc`, with the scene's shape, at the starts of the first `count`
// calls. Their user values follow those of the scene's bodies.
void game_world_add_actors(game_world *self, const game_scene *data, size_t count,
                           abut_body_desc desc);

// Teleports the first `count` actors back to where they were added.
void game_world_rewind(game_world *self, const game_scene *data, size_t count);

void game_world_step(game_world *self);

#endif
