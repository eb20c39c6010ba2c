// Model-based testing. The model is a plain copy of all that was put in a world. It works out the
// expected contacts, events and query results by brute force, with the calls on two shapes.
#ifndef ABUT_TESTS_WORLD_MODEL_MODEL_H
#define ABUT_TESTS_WORLD_MODEL_MODEL_H

#include "common/counting_allocator.h"
#include "common/random.h"
#include "support/check.h"

enum {
    MOST_BODIES = 40,
    MOST_HITBOXES = 3,
    SHAPE_COUNT = 12,
    CONVEX_SHAPES = 10, // The convex shapes come first in model::shapes.
    TILE_IDS = 6,
    SIDE = 10, // The width and height of the map, in cells.
    CELL = 8,
    MOST_CONTACTS = 2048,
    ONE_WAY = 16 // A category that all one-way hitboxes have, and nothing else.
};

typedef struct model_body {
    abut_body handle;
    abut_body_desc desc;
    abut_hitbox hitboxes[MOST_HITBOXES];
    abut_pose start; // The body's pose at the last step, or where it has appeared since.
    bool appeared;
} model_body;

typedef struct model_tile {
    abut_shape shape; // From the cell's top-left corner.
    uint32_t category;
    bool passable;
} model_tile;

// The contacts that the model expects of one step, sorted by body and hitbox.
typedef struct model_contacts {
    abut_body_contact bodies[MOST_CONTACTS];
    abut_tile_contact tiles[MOST_CONTACTS];
    size_t body_count, tile_count;
} model_contacts;

// Counts of the cases that came up, so that a test can check that it covered each kind.
typedef struct model_tally {
    size_t overlaps, touches, sweeps, still, sensors, tile_touches, tile_sweeps, begins, ends;
    size_t listed, dropped, hits, seams, plank_hits, failures, allocations;
} model_tally;

typedef struct model {
    rng random;
    abut_world *world;
    abut_map *map; // May be null.
    allocation_count memory;
    bool plain, convex; // Use only bodies without options, and only convex shapes.
    abut_shape shapes[SHAPE_COUNT];
    model_tile tiles[TILE_IDS];
    uint32_t cells[SIDE][SIDE];
    model_body bodies[MOST_BODIES]; // In the order of abut_world_next().
    size_t body_count;
    model_contacts last, now;
    uint64_t hash; // A hash of every answer that the world has given.
    model_tally *tally;
} model;

// The seed also picks the kind of scene. Unless `fail_at` is 0, that allocation fails, counting
// from the first one after the world is created.
model *model_create(uint64_t seed, abut_broad_kind broad, size_t fail_at, model_tally *tally);
void model_destroy(model *m);

// Makes one random change to both the world and the model.
void model_change(model *m);

// Steps the world and the model, and compares their contacts and events.
void model_step(model *m);

// Runs one random query of each kind on the world and the model, and compares the results.
void model_query(model *m);

// Whether a call succeeded. If it ran out of memory, this checks that the world is unchanged.
bool model_call_succeeded(model *m, abut_status status);

// Compares the world's contacts and events with those that the model expects.
void check_results(model *m);

abut_pose random_pose(model *m);
const abut_shape *random_shape(model *m);

static inline bool one_in(model *m, int odds) { return random_int(&m->random, 1, odds) == 1; }

// A random set of the lowest four categories, each with a chance of one in four.
static inline uint32_t random_categories(model *m) {
    uint32_t some = (uint32_t)random_int(&m->random, 0, 15);
    return some & (uint32_t)random_int(&m->random, 0, 15);
}

static inline uint32_t category_of(const abut_hitbox *hitbox) {
    return hitbox->category ? hitbox->category : 1;
}

static inline abut_pose cell_pose(int x, int y) { return abut_at(x * CELL, y * CELL); }

static inline void record_answer(model *m, double value) {
    union {
        double value;
        uint64_t bits;
    } both = {value};
    m->hash = random_bits(&(rng){m->hash ^ both.bits});
}

#endif
