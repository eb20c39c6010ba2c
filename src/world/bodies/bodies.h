// Bodies as columns, indexed by slot. A body keeps its slot for life, and no column holds a
// pointer, so the whole table can be copied as it is.
#ifndef ABUT_WORLD_BODIES_BODIES_H
#define ABUT_WORLD_BODIES_BODIES_H

#include "base/bits.h"
#include "base/memory.h"
#include "base/pose_path.h"
#include "base/simd/widths.h"
#include "world/bodies/shape_store.h"

#include <abut/world.h>

// A turned shape's bounds about its body's position, rounded outwards. A fast body's hold all that
// it has swung through since the last step.
typedef struct ab_footprint {
    float left, top, right, bottom;
} ab_footprint;

// What comes and goes.
enum {
    BODY_LINKED = 1,     // It had a link in the last separation: see crowd.h.
    BODY_IN_CONTACT = 2, // Only set while a crowd is gathered, as is the next.
    BODY_IN_STATIC = 4,
    BODY_MOVED = 128,      // A task has moved it, and it is yet to be woken.
    BODY_RESTS = 8,        // It may have a resting contact.
    BODY_APPEARED = 16,    // A fast body that was added or teleported since the last step.
    BODY_HAS_CARRIER = 32, // See carriers.h, as for the next.
    BODY_HAS_OFFSET = 64,
    BODY_RIDING = BODY_HAS_CARRIER | BODY_HAS_OFFSET
};

enum { AB_MOST_OFFSETS = 512 };

// Where a fast body was at the last step. A mirroring is not swept.
typedef struct ab_start {
    abut_vec at, turn;
} ab_start;

// What sets a body apart from one solid shape that meets everything.
enum {
    TRAIT_STATIC = 1,
    TRAIT_FAST = 2,
    TRAIT_TOUCH = 4,
    TRAIT_WATCH = 8,
    TRAIT_FILTERED = 16, // Several hitboxes, or one that is off, a sensor, one-way or ignores.
    TRAIT_COUNT = 5
};

// What a body's bounds tell of its shape, in the top two bits of its traits. All but the first are
// for one solid hitbox, whose bounds are too large by at most AB_FIT_SLACK of their longer side.
typedef enum ab_fit {
    FIT_LOOSE,
    FIT_TIGHT, // It touches all four sides.
    FIT_BOX,   // It fills them.
    FIT_PILL   // It is the circle or capsule that fills them most.
} ab_fit;

enum { AB_FIT_SHIFT = 6 };
#define AB_FIT_SLACK 0x1p-15

typedef struct ab_hitbox {
    uint32_t shape; // An index in the shape store.
    uint32_t category, ignore;
    uint32_t next; // The body's next hitbox, or the next free one: an index in `extras` plus 1.
    bool sensor, off;
    uint8_t faces_off;
} ab_hitbox;

// Columns that exist only once a body has needed them, and are null until then.
enum {
    COLUMN_STARTS = 1,
    COLUMN_WEIGHTS = 2,
    COLUMN_HITBOXES = 4,
    COLUMN_WATCHES = 8,
    COLUMN_PUSHES = 16
};

// Zero is empty.
typedef struct ab_bodies {
    abut_pose *poses;    // This column begins the one block that holds them all.
    abut_bounds *bounds; // Of the hitboxes that are on, swept if it is fast; else bounds_empty().
    ab_start *starts;    // Only of a fast body.
    abut_vec *pushes;    // How far the last separation moved it. Only with BODY_LINKED.
    double *weights;     // See weight_of().
    uint64_t *users;
    ab_footprint *reaches;
    ab_hitbox *hitboxes;   // The first of each body. See first_hitbox().
    uint32_t *shapes;      // That one's shape; in a free slot, the next free slot plus 1.
    uint32_t *generations; // Odd while the slot holds a body.
    uint32_t *watches;     // Only of a body that watches.
    uint32_t *carriers;    // Only with BODY_HAS_CARRIER.
    uint8_t *flags, *traits;
    uint32_t count; // Bodies.
    uint32_t slot_count, capacity;
    uint32_t columns;    // Which of the optional ones exist.
    uint32_t first_free; // A slot plus 1, or 0.
    uint32_t with_trait[TRAIT_COUNT];
    ab_array extras;           // ab_hitbox: all but the first of each body.
    uint32_t first_free_extra; // An index plus 1, or 0.
    ab_array offsets;          // ab_ride_offset, with room for one a slot, up to AB_MOST_OFFSETS.
} ab_bodies;

// Makes room for this many slots, with these optional columns as well as those that it has.
// False if memory ran out.
bool ab_bodies_grow(ab_bodies *bodies, const abut_allocator *allocator, uint32_t capacity,
                    uint32_t columns);

// Makes sure that one more body fits. False if memory ran out.
bool ab_bodies_reserve(ab_bodies *bodies, const abut_allocator *allocator);

// Makes room for ab_bodies_copy(). False if memory ran out.
bool ab_bodies_prepare_copy(ab_bodies *to, const abut_allocator *allocator, const ab_bodies *from);

void ab_bodies_copy(ab_bodies *to, const ab_bodies *from);

// What a body may have that takes an optional column.
typedef struct ab_body_options {
    ab_hitbox first;
    bool fast;
    ab_start start;
    double weight;
    uint32_t watch;
} ab_body_options;

// Adds the columns that these options need. False if memory ran out.
bool ab_bodies_allow(ab_bodies *bodies, const abut_allocator *allocator,
                     const ab_body_options *options);

// They must have been allowed.
void ab_bodies_set_options(ab_bodies *bodies, uint32_t slot, const ab_body_options *options);

// Takes the slot that ab_bodies_reserve() made room for. The caller fills it.
uint32_t ab_bodies_claim(ab_bodies *bodies);

void ab_bodies_vacate(ab_bodies *bodies, uint32_t slot);

void ab_bodies_set_traits(ab_bodies *bodies, uint32_t slot, uint32_t traits);

// The first slot from `slot` on that has one of these traits, or `slot_count`.
uint32_t ab_bodies_next_with(const ab_bodies *bodies, uint32_t slot, uint32_t traits);

// Works out a body's footprint, fit and bounds, after a change to its turn or its hitboxes.
void ab_bodies_measure(ab_bodies *bodies, uint32_t slot, const ab_shape_store *shapes);

void ab_bodies_free(ab_bodies *bodies, const abut_allocator *allocator);

AB_INLINE uint32_t body_slot(abut_body body) { return (uint32_t)body; }

AB_INLINE bool slot_is_used(const ab_bodies *bodies, uint32_t slot) {
    return bodies->generations[slot] & 1;
}

AB_INLINE abut_body body_in(const ab_bodies *bodies, uint32_t slot) {
    return (uint64_t)bodies->generations[slot] << 32 | slot;
}

AB_INLINE bool body_exists(const ab_bodies *bodies, abut_body body) {
    uint32_t slot = body_slot(body);
    uint32_t generation = (uint32_t)(body >> 32);
    return slot < bodies->slot_count && bodies->generations[slot] == generation && (generation & 1);
}

AB_INLINE bool any_with(const ab_bodies *bodies, uint32_t traits) {
    uint32_t count = 0;
    for (; traits; traits &= traits - 1) {
        count |= bodies->with_trait[lowest_bit(traits)];
    }
    return count > 0;
}

AB_INLINE ab_fit fit_of(const ab_bodies *bodies, uint32_t slot) {
    return (ab_fit)(bodies->traits[slot] >> AB_FIT_SHIFT);
}

AB_INLINE double weight_of(const ab_bodies *bodies, uint32_t slot) {
    return bodies->weights ? bodies->weights[slot] : 1;
}

AB_INLINE uint32_t watch_of(const ab_bodies *bodies, uint32_t slot) {
    return bodies->traits[slot] & TRAIT_WATCH ? bodies->watches[slot] : 0;
}

AB_INLINE ab_hitbox plain_hitbox(uint32_t shape) {
    return (ab_hitbox){.shape = shape, .category = 1};
}

AB_INLINE bool is_filtered(const ab_hitbox *first) {
    return first->next || first->ignore || first->sensor || first->off || first->faces_off;
}

AB_INLINE bool is_plain(const ab_hitbox *first) {
    return first->category == 1 && !is_filtered(first);
}

AB_INLINE ab_hitbox first_hitbox(const ab_bodies *bodies, uint32_t slot) {
    return bodies->hitboxes ? bodies->hitboxes[slot] : plain_hitbox(bodies->shapes[slot]);
}

// One that is not plain needs COLUMN_HITBOXES.
AB_INLINE void set_first_hitbox(ab_bodies *bodies, uint32_t slot, ab_hitbox first) {
    bodies->shapes[slot] = first.shape;
    if (bodies->hitboxes) {
        bodies->hitboxes[slot] = first;
    }
}

// `room` starts as zero.
AB_INLINE const ab_hitbox *point_to_first(const ab_bodies *bodies, uint32_t slot, ab_hitbox *room) {
    if (bodies->hitboxes) {
        return &bodies->hitboxes[slot];
    }
    // Field by field: a copy of what was just written piecemeal stalls the processor.
    room->shape = bodies->shapes[slot];
    room->category = 1;
    return room;
}

// A pointer to a body's first hitbox, which is good until the end of the caller's block.
#define FIRST_HITBOX(bodies, slot) point_to_first(bodies, slot, &(ab_hitbox){0})

// Null after the last.
AB_INLINE ab_hitbox *next_hitbox(const ab_bodies *bodies, const ab_hitbox *hitbox) {
    return hitbox->next ? (ab_hitbox *)bodies->extras.items + (hitbox->next - 1) : NULL;
}

// The hitbox that is `index` places after this one, or null if there is none.
AB_INLINE const ab_hitbox *hitbox_after(const ab_bodies *bodies, const ab_hitbox *hitbox,
                                        uint32_t index) {
    for (; hitbox && index > 0; index--) {
        hitbox = next_hitbox(bodies, hitbox);
    }
    return hitbox;
}

AB_INLINE uint32_t hitbox_count(const ab_bodies *bodies, uint32_t slot) {
    uint32_t count = 0;
    for (const ab_hitbox *hitbox = FIRST_HITBOX(bodies, slot); hitbox;
         hitbox = next_hitbox(bodies, hitbox)) {
        count++;
    }
    return count;
}

// It must exist.
AB_INLINE ab_hitbox hitbox_in_body(const ab_bodies *bodies, uint32_t slot, uint32_t index) {
    ab_hitbox hitbox = first_hitbox(bodies, slot);
    for (; index > 0; index--) {
        hitbox = ((const ab_hitbox *)bodies->extras.items)[hitbox.next - 1];
    }
    return hitbox;
}

AB_INLINE bool makes_contacts(const ab_hitbox *hitbox) {
    return !hitbox->off && !hitbox->faces_off;
}

AB_INLINE bool is_solid_hitbox(const ab_hitbox *hitbox) {
    return makes_contacts(hitbox) && !hitbox->sensor;
}

AB_INLINE bool hitboxes_meet(const ab_hitbox *a, const ab_hitbox *b) {
    return !a->off && !b->off && !((a->category & b->ignore) | (b->category & a->ignore));
}

// Where a body comes from in this step.
AB_INLINE abut_pose start_of(const ab_bodies *bodies, uint32_t slot) {
    const abut_pose *now = &bodies->poses[slot];
    return bodies->traits[slot] & TRAIT_FAST
               ? (abut_pose){bodies->starts[slot].at, bodies->starts[slot].turn, now->mirror}
               : *now;
}

// Four ulps of a position, for the rounding in whatever compares two bodies.
#define AB_POSITION_SLACK 0x1p-50

AB_INLINE void place_body(const ab_bodies *bodies, uint32_t slot, abut_vec at) {
#if AB_HAS_X86
    __m128 reach = _mm_loadu_ps(&bodies->reaches[slot].left);
    __m128d both = _mm_loadu_pd(&at.x), size = _mm_andnot_pd(_mm_set1_pd(-0.0), both);
    __m128d slack = _mm_max_pd(size, _mm_shuffle_pd(size, size, 1)) * AB_POSITION_SLACK;
    abut_bounds *bounds = &bodies->bounds[slot];
    _mm_storeu_pd(&bodies->poses[slot].at.x, both);
    _mm_storeu_pd(&bounds->min.x, both + (_mm_cvtps_pd(reach) - slack));
    _mm_storeu_pd(&bounds->max.x, both + (_mm_cvtps_pd(_mm_movehl_ps(reach, reach)) + slack));
#else
    ab_footprint reach = bodies->reaches[slot];
    double slack = vec_largest(at) * AB_POSITION_SLACK;
    bodies->poses[slot].at = at;
    bodies->bounds[slot] =
        (abut_bounds){{at.x + (reach.left - slack), at.y + (reach.top - slack)},
                      {at.x + (reach.right + slack), at.y + (reach.bottom + slack)}};
#endif
}

// After place_body(), stretches a fast body's bounds back to its start.
AB_INLINE void sweep_bounds(const ab_bodies *bodies, uint32_t slot) {
    if (bodies->traits[slot] & TRAIT_FAST) {
        abut_vec at = bodies->poses[slot].at;
        abut_bounds now = bodies->bounds[slot];
        place_body(bodies, slot, bodies->starts[slot].at);
        bodies->poses[slot].at = at;
        bodies->bounds[slot] = bounds_join(now, bodies->bounds[slot]);
    }
}

#endif
