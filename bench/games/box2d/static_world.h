// A scene's map as Box2D holds it: the exposed faces, merged into long segments.
#ifndef BENCH_GAMES_BOX2D_STATIC_WORLD_H
#define BENCH_GAMES_BOX2D_STATIC_WORLD_H

#include "games/players.h"

#include <box2d/box2d.h>

static inline b2Vec2 to_box2d(abut_vec v) { return (b2Vec2){(float)v.x, (float)v.y}; }
static inline abut_vec from_box2d(b2Vec2 v) { return (abut_vec){v.x, v.y}; }

// Box2D has no one-way shapes. So a plank's category is the bit of its row, and a move's mask picks
// the rows below its feet. Every other wall has bit 0, which is free because row 0 is the map's
// border.
typedef struct wall {
    b2Segment segment;
    uint64_t category;
} wall;

typedef struct walls {
    wall *items; // The caller frees them.
    size_t count, capacity;
} walls;

walls walls_of(const tile_map *map);

// Creates a world with no gravity. Its static tree holds the walls and any crates, and is rebuilt
// for the fastest queries.
b2WorldId static_world_of(const game_scene *data);

#endif
