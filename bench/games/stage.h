// The seeded data of a game workload, which every contender is given.
#ifndef BENCH_GAMES_STAGE_H
#define BENCH_GAMES_STAGE_H

#include "cavern.h"
#include "level.h"

enum { CHARACTERS = 64 };

#define LARGEST_RADIUS 0.5 // Of any body.
#define LEDGE_HEIGHT 0.3   // A platformer's `snap` and `step`.
#define HORDE_STEP 0.05    // How far a free body of a horde goes in a frame.

// What sets one stage apart from the others of its kind, as bits.
typedef enum trait {
    SIDE_VIEW = 1, // Moves: with gravity, and not from above.
    CRATES = 2,    // Moves: among bodies, which are squares.
    ROUND = 4,     // Moves: of a capsule or a circle, not a box. Bullets and areas: circles.
    PACKED = 8     // Hordes: the bodies press on each other.
} trait;

// A box, grown all round by a radius. That covers points, circles, capsules and boxes.
typedef struct rounded_box {
    abut_vec half;
    double radius;
} rounded_box;

typedef struct stage {
    unsigned traits;
    tile_map map;

    size_t body_count;
    abut_vec *positions;
    double *radii; // Of a crate: half its side.

    // The calls to time. Moves come frame by frame, one for each of the characters.
    rounded_box shape; // What is moved, cast or looked under.
    size_t call_count;
    ray *calls;
} stage;

// `count` is that of the moves, of the horde's bodies, or of the queries.
stage stage_of_moves(unsigned traits, size_t count);
stage stage_of_horde(unsigned traits, size_t count);
stage stage_of_bullets(unsigned traits, size_t count);
stage stage_of_areas(unsigned traits, size_t count);
stage stage_of_long_casts(unsigned traits, size_t count);

// What those start from: room for the bodies and the calls, and no body yet.
stage stage_create(unsigned traits, tile_map map, size_t most_bodies, size_t call_count);
void stage_add_body(stage *data, abut_vec at, double radius);
void stage_release(stage *data);

// The move that a body of a horde wishes to make, towards the middle of the map.
abut_vec horde_step(const stage *data, abut_vec at);

// Of this length, in any direction.
abut_vec random_heading(struct rng *random, double length);

// A place where the stage's shape is clear of the walls and the bodies.
abut_vec random_free_place(const stage *data, struct rng *random);

#endif
