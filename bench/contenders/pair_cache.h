// A pair cache with fat bounds, which is the fastest known way to drive a peer's spatial index.
// Each body has fat bounds, stretched along its motion, and the pairs whose fat bounds meet are
// kept from step to step. Only an escapee, a body that has left its fat bounds, is updated in the
// index. A step is:
//
//   1. pair_cache_move();
//   2. put each escapee's new fat bounds into the index;
//   3. query the index with each of those bounds, and pass what it finds to pair_cache_add();
//   4. pair_cache_narrow(), and collide the pairs in `close`.
//
// Only the bodies that move are looked at, and two bodies that stand still are collided just once.
#ifndef BENCH_CONTENDERS_PAIR_CACHE_H
#define BENCH_CONTENDERS_PAIR_CACHE_H

#include "answers.h"
#include "float_bounds.h"
#include "scene.h"

typedef struct body_pair {
    uint32_t a, b;
} body_pair;

typedef struct pair_list {
    body_pair *items;
    size_t count, capacity;
} pair_list;

typedef struct pair_cache {
    box *local, *tight, *fat; // One for each body. `local` is relative to the body's position.
    bool *escaped, *round;
    uint32_t *escapees;
    size_t escapee_count;
    uint32_t querying; // The escapee whose bounds the index is being queried with.
    pair_list kept;
    // The kept pairs whose tight bounds meet, in three lists: with no circle, one or two. In a
    // mixed pair the polygon comes first.
    pair_list close[3];
    size_t mover_stride;
    bool settled; // The pairs of still bodies have left `kept`, and their contacts are in `still`.
    answers still;
} pair_cache;

// Every body starts as an escapee, with its fat bounds set.
pair_cache pair_cache_create(const scene *data);
void pair_cache_release(pair_cache *self);

// Lists the escapees, gives them new fat bounds, and forgets their pairs.
void pair_cache_move(pair_cache *self, const scene *data);

static inline void pair_cache_add(pair_cache *self, uint32_t other) {
    pair_list *kept = &self->kept;
    kept->items =
        (body_pair *)reserve(kept->items, &kept->capacity, kept->count + 1, sizeof(body_pair));
    kept->items[kept->count].a = self->querying;
    kept->items[kept->count].b = other;
    // Two escapees find each other, so only the lower-numbered keeps the pair. That also leaves out
    // a body that finds itself.
    kept->count += (size_t)(!self->escaped[other] | (other > self->querying));
}

// Fills `close` from the kept pairs.
void pair_cache_narrow(pair_cache *self);

// Completes a step's answers with the contacts of still pairs, which the first step found.
void pair_cache_collect(pair_cache *self, answers *found);

#endif
