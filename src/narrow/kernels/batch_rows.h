// Reading a batch's pairs into lanes of doubles, and writing their contacts back. Part of
// kernels_body.h.
#ifndef ABUT_NARROW_KERNELS_BATCH_ROWS_H
#define ABUT_NARROW_KERNELS_BATCH_ROWS_H

#include "base/simd/wide.h"
#include "narrow/kernels/batch.h"

_Static_assert(WIDE <= (int)AB_WIDEST && AB_PASS_ROWS % WIDE == 0,
               "rows are padded to whole registers");

// A side for each lane.
typedef struct wide_sides {
    const ab_pair_side *in[WIDE];
} wide_sides;

// The sides that these rows name or, with an `other` of 1, the other side of each.
LANES_INLINE wide_sides sides_in(const ab_batch *batch, const uint16_t *rows, size_t other) {
    wide_sides sides;
    for (size_t i = 0; i < WIDE; i++) {
        sides.in[i] = &batch->sides[rows[i] ^ other];
    }
    return sides;
}

// Reads the vector that lies `offset` bytes into each lane's pose, or else into its shape.
LANES_INLINE wide_vec read_vectors(const wide_sides *sides, bool of_pose, size_t offset) {
    const abut_vec *from[WIDE];
    for (size_t i = 0; i < WIDE; i++) {
        const void *start = of_pose ? (const void *)sides->in[i]->pose : sides->in[i]->shape;
        from[i] = (const void *)((const char *)start + offset);
    }
    return wide_gather(from);
}

// Reads the number that lies `offset` bytes into each lane's shape.
LANES_INLINE wide read_numbers(const wide_sides *sides, size_t offset) {
    double from[WIDE];
    for (size_t i = 0; i < WIDE; i++) {
        from[i] = *(const double *)(const void *)((const char *)sides->in[i]->shape + offset);
    }
    return wide_of(from);
}

LANES_INLINE wide_vec read_at(const wide_sides *sides) {
    return read_vectors(sides, true, offsetof(abut_pose, at));
}
LANES_INLINE wide_vec read_turn(const wide_sides *sides) {
    return read_vectors(sides, true, offsetof(abut_pose, turn));
}
LANES_INLINE wide_vec read_core_min(const wide_sides *sides) {
    return read_vectors(sides, false, offsetof(abut_shape, core.min));
}
LANES_INLINE wide_vec read_core_max(const wide_sides *sides) {
    return read_vectors(sides, false, offsetof(abut_shape, core.max));
}
LANES_INLINE wide read_radius(const wide_sides *sides) {
    return read_numbers(sides, offsetof(abut_shape, radius));
}
LANES_INLINE wide read_extent(const wide_sides *sides) {
    return read_numbers(sides, offsetof(abut_shape, extent));
}

// -1 for a pose that mirrors, and else 1.
LANES_INLINE wide read_flip(const wide_sides *sides) {
    static const double flips[] = {1, -1};
    double from[WIDE];
    for (size_t i = 0; i < WIDE; i++) {
        from[i] = flips[sides->in[i]->pose->mirror];
    }
    return wide_of(from);
}

// As ab_batch_contact.
typedef struct wide_contact {
    wide_vec normal, first, second;
    wide depth, push;
} wide_contact;

LANES_INLINE void write_rows(ab_batch_results *results, const uint16_t *rows,
                             const wide_contact *met) {
    abut_vec *to[WIDE];
    for (size_t i = 0; i < WIDE; i++) {
        to[i] = results->contacts[rows[i] / 2];
    }
    wide_scatter(to, CONTACT_NORMAL, met->normal);
    wide_scatter(to, CONTACT_DEPTHS, (wide_vec){met->depth, met->push});
    wide_scatter(to, CONTACT_FIRST_POINT, met->first);
    wide_scatter(to, CONTACT_SECOND_POINT, met->second);
}

LANES_INLINE wide wide_rounding(wide_vec at_a, wide_vec at_b, wide sizes) {
    return AB_ROUNDING_ERROR(wide_max(wide_largest(at_a), wide_largest(at_b)), sizes);
}

// Keeps the depth where `a` is above `b`, and leaves the other pairs to single calls.
LANES_INLINE wide sure_if_above(wide a, wide b, wide depth) {
    return wide_if_above(a, b, depth, wide_all(AB_BATCH_UNDECIDED));
}

#endif
