// Reading a batch's pairs into lanes of doubles, and writing their contacts back. Part of
// kernels_body.h.
#ifndef ABUT_NARROW_KERNELS_ROWS_H
#define ABUT_NARROW_KERNELS_ROWS_H

#include "base/lanes_wide.h"
#include "narrow/batch.h"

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

// Defines a function that reads one vector, or one number, from the `side` of each lane.
#define READ_VECTORS(name, vector)                                                                 \
    LANES_INLINE wide_vec name(const wide_sides *sides) {                                          \
        const abut_vec *from[WIDE];                                                                \
        for (size_t i = 0; i < WIDE; i++) {                                                        \
            const ab_pair_side *side = sides->in[i];                                               \
            from[i] = &(vector);                                                                   \
        }                                                                                          \
        return wide_gather(from);                                                                  \
    }
#define READ_NUMBERS(name, number)                                                                 \
    LANES_INLINE wide name(const wide_sides *sides) {                                              \
        double from[WIDE];                                                                         \
        for (size_t i = 0; i < WIDE; i++) {                                                        \
            const ab_pair_side *side = sides->in[i];                                               \
            from[i] = (number);                                                                    \
        }                                                                                          \
        return wide_of(from);                                                                      \
    }

static const double mirror_flips[] = {1, -1};

READ_VECTORS(read_at, side->pose->at)
READ_VECTORS(read_turn, side->pose->turn)
READ_VECTORS(read_core_min, side->shape->core.min)
READ_VECTORS(read_core_max, side->shape->core.max)
READ_NUMBERS(read_flip, mirror_flips[side->pose->mirror])
READ_NUMBERS(read_radius, side->shape->radius)
READ_NUMBERS(read_extent, side->shape->extent)

#undef READ_VECTORS
#undef READ_NUMBERS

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
