// Bodies as columns, indexed by slot. A body keeps its slot for life, and no column holds a
// pointer, so the whole table can be copied as it is.
#ifndef ABUT_WORLD_BODIES_H
#define ABUT_WORLD_BODIES_H

#include "base/memory.h"
#include "base/simd.h"
#include "base/vec.h"

#include <abut/world.h>

// A turned shape's bounds about its body's position, rounded outwards.
typedef struct ab_footprint {
    float left, top, right, bottom;
} ab_footprint;

enum {
    BODY_PUSHED = 1,    // The last separation moved it.
    BODY_IN_CONTACT = 2 // Only set while a crowd is gathered.
};

// Zero is empty.
typedef struct ab_bodies {
    abut_pose *poses;    // This column begins the one block that holds them all.
    abut_bounds *bounds; // Always up to date; bounds_empty() in a free slot.
    double *weights;
    uint64_t *users;
    ab_footprint *reaches;
    uint32_t *shapes; // An index in the shape store; in a free slot, the next free slot plus 1.
    uint32_t *generations; // Odd while the slot holds a body.
    uint8_t *flags;
    uint32_t count; // Bodies.
    uint32_t slot_count, capacity;
    uint32_t first_free; // A slot plus 1, or 0.
} ab_bodies;

// Makes sure that one more body fits. False if memory ran out.
bool ab_bodies_reserve(ab_bodies *bodies, const abut_allocator *allocator);

// Takes the slot that ab_bodies_reserve() made room for. The caller fills it.
uint32_t ab_bodies_claim(ab_bodies *bodies);

void ab_bodies_vacate(ab_bodies *bodies, uint32_t slot);

void ab_bodies_pose(ab_bodies *bodies, uint32_t slot, const abut_shape *shape, abut_pose pose);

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

#endif
