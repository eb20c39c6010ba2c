// The bodies of a run, and the three phases of a step.
#ifndef CLI_RUN_CROWD_H
#define CLI_RUN_CROWD_H

#include "cli/run/arena.h"

#include <abut/abut.h>

// Bodies share their shapes, as a game's do.
enum { CROWD_SHAPES = 64 };

typedef struct crowd_member {
    abut_vec velocity; // A step.
    abut_vec turn;
    const abut_shape *shape;
} crowd_member;

typedef struct crowd {
    const arena *where;
    abut_tasks tasks;
    abut_world *world;
    size_t count;
    abut_body *bodies;
    abut_vec *positions;
    crowd_member *members;
    abut_shape shapes[CROWD_SHAPES];
} crowd;

typedef struct crowd_desc {
    size_t count; // Zero: as many as suit the map.
    uint64_t seed;
    uint32_t threads;
    abut_simd simd;
} crowd_desc;

// Leaves something for crowd_destroy(), also on failure.
bool crowd_create(crowd *self, const arena *where, crowd_desc desc);
void crowd_destroy(crowd *self);

// Moves each body by its velocity, bouncing off the map.
bool crowd_sweep(crowd *self);
bool crowd_find_contacts(crowd *self);
bool crowd_separate(crowd *self);

abut_pose crowd_pose(const crowd *self, size_t index);

// Of the bits of every position.
uint64_t crowd_hash(const crowd *self);

#endif
