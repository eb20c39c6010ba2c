// A world beside a plain copy of all that was put in it. The copy answers by looping over every
// pair with the two-shape calls.
#ifndef ABUT_TESTS_WORLD_MODEL_MODEL_H
#define ABUT_TESTS_WORLD_MODEL_MODEL_H

#include "common/counting_allocator.h"
#include "common/random.h"
#include "support/check.h"

enum {
    MOST_BODIES = 40,
    MOST_HITBOXES = 3,
    SHAPE_COUNT = 12,
    CONVEX_SHAPES = 10, // They come first.
    TILE_IDS = 6,
    SIDE = 10, // In cells.
    CELL = 8,
    MOST_CONTACTS = 2048,
    ONE_WAY = 16 // A category that all one-way hitboxes have, and nothing else.
};

typedef struct model_body {
    abut_body handle;
    abut_body_desc desc;
    abut_hitbox hitboxes[MOST_HITBOXES];
    abut_pose start; // Where it was at the last step, or has appeared since.
    bool appeared;
} model_body;

typedef struct model_tile {
    abut_shape shape; // From the cell's top-left corner.
    uint32_t category;
    bool passable;
} model_tile;

// Sorted by body and hitbox.
typedef struct model_contacts {
    abut_body_contact bodies[MOST_CONTACTS];
    abut_tile_contact tiles[MOST_CONTACTS];
    size_t body_count, tile_count;
} model_contacts;

// How often the cases that matter came up.
typedef struct model_tally {
    size_t overlaps, touches, sweeps, resting, sensors, tile_touches, tile_sweeps, begins, ends;
    size_t listed, dropped, hits, seams, plank_hits, failures, allocations;
} model_tally;

typedef struct model {
    rng random;
    abut_world *world;
    abut_map *map; // May be null.
    allocation_count memory;
    bool plain, convex; // Keep to bodies without options, and to convex shapes.
    abut_shape shapes[SHAPE_COUNT];
    model_tile tiles[TILE_IDS];
    uint32_t cells[SIDE][SIDE];
    model_body bodies[MOST_BODIES]; // In the order of abut_world_next().
    size_t body_count;
    model_contacts last, now;
    uint64_t hash; // Of every answer.
    model_tally *tally;
} model;

// The seed also picks what sort of scene it is. Allocation `fail_at` after the world's own fails.
model *model_create(uint64_t seed, abut_broad_kind broad, size_t fail_at, model_tally *tally);
void model_destroy(model *m);

// Makes one random change to both the world and the copy.
void model_change(model *m);

// Steps both, and compares their contacts and events.
void model_step(model *m);

// Asks both one random question of each kind.
void model_ask(model *m);

// Whether a call succeeded. If it ran out of memory, checks that the world is as it was.
bool model_went_through(model *m, abut_status status);

void check_results(model *m);

abut_pose random_pose(model *m);
const abut_shape *random_shape(model *m);

static inline bool one_in(model *m, int odds) { return random_int(&m->random, 1, odds) == 1; }

// Each of four bits, one time in four.
static inline uint32_t random_categories(model *m) {
    uint32_t some = (uint32_t)random_int(&m->random, 0, 15);
    return some & (uint32_t)random_int(&m->random, 0, 15);
}

static inline uint32_t category_of(const abut_hitbox *hitbox) {
    return hitbox->category ? hitbox->category : 1;
}

static inline abut_pose cell_pose(int x, int y) { return abut_at(x * CELL, y * CELL); }

static inline void record(model *m, double value) {
    union {
        double value;
        uint64_t bits;
    } both = {value};
    m->hash = random_bits(&(rng){m->hash ^ both.bits});
}

#endif
