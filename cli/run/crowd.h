// The bodies of abut run, and the three phases of a step: move, find contacts and separate.
#ifndef CLI_RUN_CROWD_H
#define CLI_RUN_CROWD_H

#include "cli/run/arena.h"

#include <abut/abut.h>

// The number of different shapes. Bodies share them, as a game's bodies do.
enum { CROWD_SHAPES = 64 };

typedef struct body_state {
    abut_vec velocity; // The displacement in one step.
    abut_vec turn;
    const abut_shape *shape;
} body_state;

typedef struct crowd {
    const arena *where;
    abut_tasks tasks;
    abut_world *world;
    size_t count;
    abut_body *bodies;
    abut_vec *positions;
    body_state *states;
    abut_shape shapes[CROWD_SHAPES];
} crowd;

typedef struct crowd_desc {
    size_t count; // The number of bodies, or zero for as many as suit the map.
    uint64_t seed;
    uint32_t threads;
    abut_simd simd;
} crowd_desc;

// Call crowd_destroy() afterwards, even if this fails.
bool crowd_create(crowd *self, const arena *where, crowd_desc desc);
void crowd_destroy(crowd *self);

// Moves each body by its velocity, bouncing off the map.
bool crowd_move(crowd *self);
bool crowd_find_contacts(crowd *self);
bool crowd_separate(crowd *self);

abut_pose crowd_pose(const crowd *self, size_t index);

// A hash of the exact bits of every position.
uint64_t crowd_hash(const crowd *self);

#endif
