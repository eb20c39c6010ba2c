// The table of bodies, as a structure of arrays: each column is an array that is indexed by slot.
//
// A body keeps its slot for life. Its handle is the slot in the low 32 bits, and the slot's
// generation in the high 32. The generation goes up when a body is added or removed, which makes
// old handles stale. No column holds a pointer, so a snapshot copies the columns as they are.
#ifndef ABUT_WORLD_BODIES_BODIES_H
#define ABUT_WORLD_BODIES_BODIES_H

#include "base/bits.h"
#include "base/memory.h"
#include "base/pose_path.h"
#include "world/bodies/hitbox.h"
#include "world/bodies/shape_store.h"

#include <abut/world.h>

// The bounds of a body's turned hitboxes relative to its position, rounded outwards. Those of a
// fast body cover every angle that it has turned through since the last step.
typedef struct ab_relative_bounds {
    float left, top, right, bottom;
} ab_relative_bounds;

// The bits of ab_bodies::flags: the state of a body that changes from frame to frame.
enum {
    BODY_CONSTRAINED = 1,       // The body had a constraint in the last separation.
    BODY_NEWLY_CONSTRAINED = 2, // During a separation only: the body has a new constraint.
    BODY_IN_STATIC = 4,         // During a separation only: the body overlaps a static body.
    BODY_MOVED_IN_TASK = 128,   // The body awaits ab_mark_bodies_moved_in_tasks().
    BODY_HAS_STILL_CONTACT = 8, // The body may have a still contact: see step/contacts.h.
    BODY_APPEARED = 16,         // A fast body was added, set or teleported since the last step.
    BODY_HAS_CARRIER = 32,      // The body's entry in `carriers` is valid: see riding_state.h.
    BODY_HAS_OFFSET = 64,       // The body has an entry in `offsets`.
    BODY_RIDING = BODY_HAS_CARRIER | BODY_HAS_OFFSET
};

// How far a rider is from where its carrier alone would have put it. The cause is one platform's
// move in this frame. Either that platform pushed the rider ahead, so the rider's own carrier has
// less far to take it. Or that platform carried the rider and an obstacle held it back, so the
// rider may catch up if the obstacle moves away.
typedef struct ab_ride_offset {
    abut_vec displacement; // To the rider, from where its carrier would have put it.
    uint32_t slot;         // The rider's.
    uint32_t by;           // The slot of the platform whose move caused the offset.
    bool held_back;
} ab_ride_offset;

enum { AB_MOST_RIDE_OFFSETS = 512 };

// The position and turn of a fast body at the last step, where its sweep starts. The mirror flag is
// left out, because a change of facing is not swept.
typedef struct ab_sweep_start {
    abut_vec at, turn;
} ab_sweep_start;

// The low bits of ab_bodies::traits: the options in use on a body. The first four stand for
// `is_static`, `fast`, `touch` and `watch` of abut_body_desc.
enum {
    TRAIT_STATIC = 1,
    TRAIT_FAST = 2,
    TRAIT_TOUCH = 4,
    TRAIT_WATCH = 8,
    // The body has several hitboxes, or its one hitbox is off, a sensor or one-way, or ignores some
    // category.
    TRAIT_FILTERED = 16,
    TRAIT_COUNT = 5
};

// How closely a body's shape fits its bounds, kept in the top two bits of its traits. Any value but
// FIT_LOOSE means that the body has one solid hitbox and is not fast, and that its bounds are too
// large by at most AB_FIT_SLACK times their longer side.
typedef enum ab_bounds_fit {
    FIT_LOOSE,  // The bounds only contain the body.
    FIT_TIGHT,  // The shape reaches all four sides of the bounds.
    FIT_BOX,    // The shape is a box that fills the bounds.
    FIT_CAPSULE // The shape is the largest circle or axis-aligned capsule in the bounds.
} ab_bounds_fit;

enum { AB_FIT_SHIFT = 6 };
#define AB_FIT_SLACK 0x1p-15

// The bits of ab_bodies::columns. Each names an optional column, which is null until some body
// needs it.
enum {
    COLUMN_STARTS = 1,
    COLUMN_WEIGHTS = 2,
    COLUMN_HITBOXES = 4,
    COLUMN_WATCHES = 8,
    COLUMN_PUSHES = 16
};

// A zeroed struct is an empty table.
typedef struct ab_bodies {
    abut_pose *poses; // Also the start of the one allocation that holds all the columns.
    // The bounds of the hitboxes that are on, or bounds_empty() if there are none. A fast body's
    // bounds cover its whole sweep.
    abut_bounds *bounds;
    ab_sweep_start *starts; // Valid only with TRAIT_FAST.
    // How far the first separation after a step moved the body. Valid only with BODY_CONSTRAINED.
    abut_vec *pushes;
    double *weights; // Null while every weight is 1: read it through weight_of().
    uint64_t *users;
    ab_relative_bounds *relative_bounds;
    // Each body's first hitbox. Null while all are plain: read it through first_hitbox().
    ab_hitbox *hitboxes;
    // The first hitbox's index in the shape store. In a free slot, the next free slot plus 1.
    uint32_t *shapes;
    uint32_t *generations; // Odd while the slot holds a body.
    uint32_t *watches;     // abut_body_desc::watch. Valid only with TRAIT_WATCH.
    uint32_t *carriers;    // What the body stands on. Valid only with BODY_HAS_CARRIER.
    uint8_t *flags, *traits;
    uint32_t count;      // How many slots hold a body.
    uint32_t slot_count; // How many slots have been used so far, free ones included.
    uint32_t capacity;
    uint32_t columns;                   // The COLUMN_ bits of the optional columns that exist.
    uint32_t first_free;                // The head of the list of free slots: a slot plus 1, or 0.
    uint32_t trait_counts[TRAIT_COUNT]; // How many bodies have each trait.
    ab_array extra_hitboxes;            // ab_hitbox: all but the first of each body.
    uint32_t first_free_extra;          // The first free extra hitbox: an index plus 1, or 0.
    // ab_ride_offset. There is always room for one for each slot, up to AB_MOST_RIDE_OFFSETS.
    ab_array offsets;
} ab_bodies;

// Grows the table to at least `capacity` slots, and adds the optional `columns` to those that it
// has. The columns may move. Returns false if memory ran out.
bool ab_bodies_grow(ab_bodies *bodies, const abut_allocator *allocator, uint32_t capacity,
                    uint32_t columns);

// Makes room for one more body. Returns false if memory ran out.
bool ab_bodies_reserve_slot(ab_bodies *bodies, const abut_allocator *allocator);

// Allocates what ab_bodies_copy() needs, so that the copy cannot fail. Returns false if memory ran
// out.
bool ab_bodies_prepare_copy(ab_bodies *to, const abut_allocator *allocator, const ab_bodies *from);

void ab_bodies_copy(ab_bodies *to, const ab_bodies *from);

// The values of a body that are stored in optional columns.
typedef struct ab_body_options {
    ab_hitbox first;
    bool fast;
    ab_sweep_start start;
    double weight;
    uint32_t watch;
} ab_body_options;

// Adds the optional columns that these options need. Returns false if memory ran out.
bool ab_bodies_reserve_columns(ab_bodies *bodies, const abut_allocator *allocator,
                               const ab_body_options *options);

// Stores a body's options. ab_bodies_reserve_columns() must have been called with them.
void ab_bodies_set_options(ab_bodies *bodies, uint32_t slot, const ab_body_options *options);

// Takes a slot for a new body, after ab_bodies_reserve_slot(). The caller fills in its columns.
uint32_t ab_bodies_claim_slot(ab_bodies *bodies);

void ab_bodies_release_slot(ab_bodies *bodies, uint32_t slot);

void ab_bodies_set_traits(ab_bodies *bodies, uint32_t slot, uint32_t traits);

// The first slot from `slot` on whose body has any of these traits, or else `slot_count`.
uint32_t ab_bodies_next_with(const ab_bodies *bodies, uint32_t slot, uint32_t traits);

void ab_bodies_free(ab_bodies *bodies, const abut_allocator *allocator);

AB_INLINE uint32_t body_slot(abut_body body) { return (uint32_t)body; }

AB_INLINE bool slot_is_used(const ab_bodies *bodies, uint32_t slot) {
    return bodies->generations[slot] & 1;
}

// The handle of the body in a slot.
AB_INLINE abut_body body_handle_in(const ab_bodies *bodies, uint32_t slot) {
    return (uint64_t)bodies->generations[slot] << 32 | slot;
}

AB_INLINE bool body_exists(const ab_bodies *bodies, abut_body body) {
    uint32_t slot = body_slot(body);
    uint32_t generation = (uint32_t)(body >> 32);
    return slot < bodies->slot_count && bodies->generations[slot] == generation && (generation & 1);
}

AB_INLINE bool any_body_has(const ab_bodies *bodies, uint32_t traits) {
    uint32_t count = 0;
    for (; traits; traits &= traits - 1) {
        count |= bodies->trait_counts[lowest_bit(traits)];
    }
    return count > 0;
}

// ab_bodies_next_with(), but with no call if `slot` itself has the trait. Bodies of one kind, such
// as bullets, mostly have consecutive slots.
AB_INLINE uint32_t next_slot_with(const ab_bodies *bodies, uint32_t slot, uint32_t traits) {
    return slot < bodies->slot_count && (bodies->traits[slot] & traits)
               ? slot
               : ab_bodies_next_with(bodies, slot, traits);
}

AB_INLINE ab_bounds_fit bounds_fit_of(const ab_bodies *bodies, uint32_t slot) {
    return (ab_bounds_fit)(bodies->traits[slot] >> AB_FIT_SHIFT);
}

AB_INLINE double weight_of(const ab_bodies *bodies, uint32_t slot) {
    return bodies->weights ? bodies->weights[slot] : 1;
}

AB_INLINE uint32_t watch_of(const ab_bodies *bodies, uint32_t slot) {
    return bodies->traits[slot] & TRAIT_WATCH ? bodies->watches[slot] : 0;
}

AB_INLINE ab_hitbox first_hitbox(const ab_bodies *bodies, uint32_t slot) {
    return bodies->hitboxes ? bodies->hitboxes[slot] : plain_hitbox(bodies->shapes[slot]);
}

// A hitbox that fails is_plain_hitbox() can be stored only if the table has COLUMN_HITBOXES.
AB_INLINE void set_first_hitbox(ab_bodies *bodies, uint32_t slot, ab_hitbox first) {
    bodies->shapes[slot] = first.shape;
    if (bodies->hitboxes) {
        bodies->hitboxes[slot] = first;
    }
}

// Points to a body's first hitbox. If the table has no column of hitboxes, the hitbox is built in
// `room`, which must be zeroed.
AB_INLINE const ab_hitbox *point_to_first_hitbox(const ab_bodies *bodies, uint32_t slot,
                                                 ab_hitbox *room) {
    if (bodies->hitboxes) {
        return &bodies->hitboxes[slot];
    }
    // The fields are set in place. Copying a struct that was just written field by field would
    // defeat the processor's store forwarding, and stall.
    room->shape = bodies->shapes[slot];
    room->category = 1;
    return room;
}

// A pointer to a body's first hitbox. It is valid until the end of the caller's block.
#define FIRST_HITBOX(bodies, slot) point_to_first_hitbox(bodies, slot, &(ab_hitbox){0})

// The next hitbox of the same body, or null after the last.
AB_INLINE ab_hitbox *next_hitbox(const ab_bodies *bodies, const ab_hitbox *hitbox) {
    return hitbox->next ? (ab_hitbox *)bodies->extra_hitboxes.items + (hitbox->next - 1) : NULL;
}

// The hitbox that is `index` places after `hitbox` in its body's list, or null if there is none.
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

// A copy of a body's hitbox. The body must have a hitbox with this index.
AB_INLINE ab_hitbox hitbox_in_body(const ab_bodies *bodies, uint32_t slot, uint32_t index) {
    ab_hitbox hitbox = first_hitbox(bodies, slot);
    for (; index > 0; index--) {
        hitbox = ((const ab_hitbox *)bodies->extra_hitboxes.items)[hitbox.next - 1];
    }
    return hitbox;
}

// The pose where a body's sweep starts in this step. A body that is not fast starts where it is.
AB_INLINE abut_pose sweep_start_pose(const ab_bodies *bodies, uint32_t slot) {
    const abut_pose *now = &bodies->poses[slot];
    return bodies->traits[slot] & TRAIT_FAST
               ? (abut_pose){bodies->starts[slot].at, bodies->starts[slot].turn, now->mirror}
               : *now;
}

#endif
