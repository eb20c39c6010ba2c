// The seeded data of a game workload, which every contender is given.
#ifndef BENCH_GAMES_GAME_SCENE_H
#define BENCH_GAMES_GAME_SCENE_H

#include "cave_scene.h"
#include "level.h"

enum { CHARACTERS = 64 };

#define LARGEST_RADIUS 0.5 // No body has a larger radius.
#define LEDGE_HEIGHT 0.3   // A platformer's `snap` and `step`.
#define HORDE_STEP 0.05    // How far a free body of a horde goes in a frame.

// Bits that set a scene apart from the others of its kind.
typedef enum trait {
    SIDE_VIEW = 1, // Moves are a platformer's, with gravity, and not top-down.
    CRATES = 2,    // Moves are among crates, which are square bodies.
    ROUND = 4, // A character is a capsule or a circle, not a box. A bullet or an area is a circle.
    PACKED = 8 // A horde's bodies press on each other.
} trait;

// A box, grown all round by a radius. That covers points, circles, capsules and boxes.
typedef struct rounded_box {
    abut_vec half;
    double radius;
} rounded_box;

typedef struct game_scene {
    unsigned traits;
    tile_map map;

    size_t body_count;
    abut_vec *positions;
    double *radii; // For a crate, half of its side.

    // The calls to time. Moves come frame by frame, one for each of the characters.
    rounded_box shape; // The shape that is moved, cast or used as an area.
    size_t call_count;
    ray *calls;
} game_scene;

// `count` is the number of the horde's bodies, or of the queries.
game_scene game_scene_of_horde(unsigned traits, size_t count);
game_scene game_scene_of_bullets(unsigned traits, size_t count);
game_scene game_scene_of_areas(unsigned traits, size_t count);
game_scene game_scene_of_long_casts(unsigned traits, size_t count);

// Creates an empty scene, with room for the bodies and the calls.
game_scene game_scene_create(unsigned traits, tile_map map, size_t most_bodies, size_t call_count);
void game_scene_add_body(game_scene *data, abut_vec at, double radius);
void game_scene_release(game_scene *data);

// The move that a body of a horde wishes to make, towards the middle of the map.
abut_vec horde_step(const game_scene *data, abut_vec at);

// Returns a vector of this length, in a random direction.
abut_vec random_heading(struct rng *random, double length);

// Returns a random place where the scene's shape is clear of the walls and the bodies.
abut_vec random_free_place(const game_scene *data, struct rng *random);

#endif
