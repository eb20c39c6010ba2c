// The fastest way found to drive a peer's spatial index. Each body has a loose box, stretched along
// its motion, and the pairs whose loose boxes meet are kept from step to step. Only a body that
// escapes its loose box touches the index. A step is:
//
//   1. kept_pairs_move();
//   2. put each escapee's new loose box into the index;
//   3. query the index with each of those, and pass what it finds to kept_pairs_offer();
//   4. kept_pairs_narrow(), and collide the pairs in `close`.
//
// Only the bodies that move are looked at, and two that stand still are collided just once.
#ifndef BENCH_KEPT_PAIRS_H
#define BENCH_KEPT_PAIRS_H

#include "answers.h"
#include "box.h"
#include "scene.h"

typedef struct body_pair {
    uint32_t a, b;
} body_pair;

typedef struct pair_list {
    body_pair *items;
    size_t count, capacity;
} pair_list;

typedef struct kept_pairs {
    box *local, *tight, *loose; // One a body. `local` is about the body's position.
    bool *escaped, *round;
    uint32_t *escapees;
    size_t escapee_count;
    uint32_t asking; // The escapee whose box is being queried.
    pair_list kept;
    // Kept pairs whose tight boxes meet, by how many of the two are circles. A polygon comes first.
    pair_list close[3];
    size_t mover_stride;
    bool settled; // Pairs of still bodies have left `kept`, and their contacts are in `still`.
    answers still;
} kept_pairs;

// Every body starts as an escapee, with its loose box set.
kept_pairs kept_pairs_create(const scene *data);
void kept_pairs_release(kept_pairs *self);

// Lists the escapees, gives them new loose boxes and forgets their pairs.
void kept_pairs_move(kept_pairs *self, const scene *data);

static inline void kept_pairs_offer(kept_pairs *self, uint32_t other) {
    pair_list *kept = &self->kept;
    kept->items =
        (body_pair *)reserve(kept->items, &kept->capacity, kept->count + 1, sizeof(body_pair));
    kept->items[kept->count].a = self->asking;
    kept->items[kept->count].b = other;
    // Two escapees find each other, and a body finds itself.
    kept->count += (size_t)(!self->escaped[other] | (other > self->asking));
}

// Fills `close`.
void kept_pairs_narrow(kept_pairs *self);

// Completes a step's answers with the contacts of still pairs, which the first step found.
void kept_pairs_collect(kept_pairs *self, answers *found);

#endif
