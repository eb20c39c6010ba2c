// Updates the fat bounds and filters the cached pairs, in loops that avoid branches.
#include "pair_cache.h"

#include <math.h>

// How much larger fat bounds are than tight bounds. All three peers are fastest near these values.
static const float MARGIN = 0.05F; // All round, in body sizes.
static const float LOOKAHEAD = 20; // Along the body's motion, in steps.

static box local_box(const outline *shape, abut_vec turn) {
    if (shape->corner_count == 0) {
        float radius = (float)shape->size / 2;
        return (box){-radius, -radius, radius, radius};
    }
    box all = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < shape->corner_count; i++) {
        abut_vec corner = shape->corners[i];
        float x = (float)(turn.x * corner.x - turn.y * corner.y);
        float y = (float)(turn.y * corner.x + turn.x * corner.y);
        all =
            (box){fminf(all.left, x), fminf(all.top, y), fmaxf(all.right, x), fmaxf(all.bottom, y)};
    }
    return all;
}

pair_cache pair_cache_create(const scene *data) {
    size_t count = data->body_count;
    pair_cache self = {
        .local = allocate(count, sizeof(box)),
        .tight = allocate(count, sizeof(box)),
        .fat = allocate(count, sizeof(box)),
        .escaped = allocate(count, sizeof(bool)),
        .round = allocate(count, sizeof(bool)),
        .escapees = allocate(count, sizeof(uint32_t)),
        .mover_stride = 1, // At first, every body needs its bounds.
    };
    for (size_t i = 0; i < count; i++) {
        const outline *shape = &data->outlines[data->outline_of[i]];
        self.local[i] = local_box(shape, data->turns[i]);
        self.round[i] = shape->corner_count == 0;
    }
    pair_cache_move(&self, data); // The fat bounds start as zeros, so every body escapes them.
    self.mover_stride = data->mover_stride;
    return self;
}

void pair_cache_release(pair_cache *self) {
    free(self->local);
    free(self->tight);
    free(self->fat);
    free(self->escaped);
    free(self->round);
    free(self->escapees);
    free(self->kept.items);
    free(self->still.items);
    for (size_t circles = 0; circles < 3; circles++) {
        free(self->close[circles].items);
    }
}

// The tests of bounds add up their comparisons, so that they take no branches.
static bool contains(box outer, box inner) {
    return (outer.left <= inner.left) + (outer.top <= inner.top) + (inner.right <= outer.right) +
               (inner.bottom <= outer.bottom) ==
           4;
}

static bool meet(box a, box b) {
    return (a.left <= b.right) + (b.left <= a.right) + (a.top <= b.bottom) + (b.top <= a.bottom) ==
           4;
}

static box fattened(box tight, abut_vec velocity) {
    float margin = MARGIN * (tight.right - tight.left + tight.bottom - tight.top) / 2;
    float x = LOOKAHEAD * (float)velocity.x / 2, y = LOOKAHEAD * (float)velocity.y / 2;
    float wider = fabsf(x) + margin, taller = fabsf(y) + margin;
    return (box){tight.left + x - wider, tight.top + y - taller, tight.right + x + wider,
                 tight.bottom + y + taller};
}

void pair_cache_move(pair_cache *self, const scene *data) {
    const pair_cache in = *self; // A copy, which the stores below cannot alias.
    const abut_vec *positions = data->positions;
    for (size_t i = 0; i < in.escapee_count; i++) {
        in.escaped[in.escapees[i]] = false;
    }
    size_t escapee_count = 0;
    for (size_t i = 0, count = data->body_count; i < count; i += in.mover_stride) {
        float x = (float)positions[i].x, y = (float)positions[i].y;
        box local = in.local[i];
        box tight = {local.left + x, local.top + y, local.right + x, local.bottom + y};
        bool escaped = !contains(in.fat[i], tight);
        in.tight[i] = tight;
        in.escaped[i] = escaped;
        in.escapees[escapee_count] = (uint32_t)i;
        escapee_count += escaped;
    }
    self->escapee_count = escapee_count;
    for (size_t i = 0; i < escapee_count; i++) {
        uint32_t body = in.escapees[i];
        in.fat[body] = fattened(in.tight[body], data->velocities[body]);
    }
    size_t kept_count = 0;
    for (size_t i = 0; i < in.kept.count; i++) {
        body_pair pair = in.kept.items[i];
        in.kept.items[kept_count] = pair;
        kept_count += in.escaped[pair.a] + in.escaped[pair.b] == 0;
    }
    self->kept.count = kept_count;
}

void pair_cache_narrow(pair_cache *self) {
    const pair_list kept = self->kept;
    for (size_t circles = 0; circles < 3; circles++) {
        pair_list *list = &self->close[circles];
        list->items = reserve(list->items, &list->capacity, kept.count, sizeof(body_pair));
        list->count = 0;
    }
    // The last loop spreads these over the three lists, and never overtakes its own reading.
    body_pair *meeting = self->close[0].items;
    size_t meeting_count = 0;
    for (size_t i = 0; i < kept.count; i++) {
        body_pair pair = kept.items[i];
        meeting[meeting_count] = pair;
        meeting_count += meet(self->tight[pair.a], self->tight[pair.b]);
    }
    for (size_t i = 0; i < meeting_count; i++) {
        uint32_t bodies[2] = {meeting[i].a, meeting[i].b};
        bool swap = self->round[bodies[0]];
        pair_list *list = &self->close[swap + self->round[bodies[1]]];
        list->items[list->count++] = (body_pair){bodies[swap], bodies[!swap]};
    }
}

static bool both_still(const pair_cache *self, uint32_t a, uint32_t b) {
    return a % self->mover_stride != 0 && b % self->mover_stride != 0;
}

// Moves the pairs of two still bodies out of the cache, and keeps their contacts in `still`.
static void set_aside_still_pairs(pair_cache *self, const answers *found) {
    for (size_t i = 0; i < found->count; i++) {
        answer contact = found->items[i];
        if (both_still(self, contact.a, contact.b)) {
            answers_add_if_positive(&self->still, contact.a, contact.b, contact.depth);
        }
    }
    size_t kept_count = 0;
    for (size_t i = 0; i < self->kept.count; i++) {
        body_pair pair = self->kept.items[i];
        self->kept.items[kept_count] = pair;
        kept_count += !both_still(self, pair.a, pair.b);
    }
    self->kept.count = kept_count;
    self->settled = true;
}

void pair_cache_collect(pair_cache *self, answers *found) {
    if (!self->settled) {
        set_aside_still_pairs(self, found);
        return;
    }
    for (size_t i = 0; i < self->still.count; i++) {
        answer contact = self->still.items[i];
        answers_add_if_positive(found, contact.a, contact.b, contact.depth);
    }
}
