// The contacts of many pairs at once, with the bits that "single calls" of ab_collide() give.
//
// A batch is sorted by the route that each pair takes. A kernel then works through one route's
// pairs with a pair in each lane of a `wide` (base/simd/wide.h), so that no branch depends on a
// pair's shapes or on its outcome. A close call, or a pair that suits no route, is marked
// undecided, and the caller makes a single call for it.
#ifndef ABUT_NARROW_KERNELS_BATCH_H
#define ABUT_NARROW_KERNELS_BATCH_H

#include "narrow/kernels/kernels.h"
#include "narrow/results.h"

// The most pairs in a batch.
enum { AB_BATCH = 256 };

// One shape of a pair, with its pose. The pose is not read if either shape's kind is SHAPE_OTHER.
typedef struct ab_pair_side {
    const abut_shape *shape;
    const abut_pose *pose;
} ab_pair_side;

// Pair i has its `a` at index 2i of `sides`, and its `b` at 2i + 1.
typedef struct ab_batch {
    ab_pair_side sides[2 * AB_BATCH];
    uint32_t count; // Of pairs.
} ab_batch;

// A contact's numbers, as four vectors in one cache line. The vector at CONTACT_DEPTHS has the
// penetration depth in x, and the length of the push in y.
enum { CONTACT_NORMAL, CONTACT_DEPTHS, CONTACT_FIRST_POINT, CONTACT_SECOND_POINT, CONTACT_VECTORS };
typedef abut_vec ab_batch_contact[CONTACT_VECTORS];

// These stand in place of a depth when a pair is apart, or is left to a single call.
#define AB_BATCH_APART 0.0
#define AB_BATCH_UNDECIDED (-1.0)

// Both arrays are indexed by pair.
typedef struct ab_batch_results {
    _Alignas(AB_CACHE_LINE) ab_batch_contact contacts[AB_BATCH];
    uint8_t point_counts[AB_BATCH];
} ab_batch_results;

// The kernels for shapes with faces take this many pairs through each of their passes, and
// meanwhile prefetch the shapes of as many more.
enum { AB_PASS_ROWS = 16 };

// The most doubles that a register holds, in any lane width.
enum { AB_WIDEST = 4 };

typedef enum ab_route {
    ROUTE_CIRCLES,
    ROUTE_BOXES,        // Axis-aligned cores, of which one may be a circle's.
    ROUTE_CIRCLE_FACES, // A circle, and a shape with faces.
    ROUTE_FACES,        // Two shapes with faces.
    ROUTE_SINGLY,       // No kernel: the pair is left undecided.
    ROUTE_COUNT
} ab_route;

// The pairs that take one route. A "row" names a pair by an index into ab_batch::sides: that of its
// `a` or, in ROUTE_CIRCLE_FACES, of the shape that has the faces. The last row is repeated, so that
// a kernel may read past the end.
typedef struct ab_route_rows {
    uint16_t rows[AB_BATCH + AB_PASS_ROWS + AB_WIDEST];
    uint32_t count;
    ab_route route;
} ab_route_rows;

// Gives each pair a contact, AB_BATCH_APART or AB_BATCH_UNDECIDED.
void ab_collide_batch(const ab_kernels *kernels, const ab_batch *batch, ab_batch_results *results);

AB_INLINE double batch_depth(const ab_batch_results *results, size_t pair) {
    return results->contacts[pair][CONTACT_DEPTHS].x;
}

// Whether the depth is AB_BATCH_APART. No depth is NaN, and this form takes fewer instructions than
// `==`, which must allow for NaN.
AB_INLINE bool batch_finds_apart(const ab_batch_results *results, size_t pair) {
    return !(fabs(batch_depth(results, pair)) > AB_BATCH_APART);
}

// Copies a pair's contact out of the results. It is valid only if the pair's depth is above zero.
AB_INLINE void take_batch_contact(const ab_batch_results *results, size_t pair, abut_contact *out) {
    const abut_vec *made = results->contacts[pair];
    uint8_t point_count = results->point_counts[pair];
    duo normal = duo_load(&made[CONTACT_NORMAL]);
    *out = make_contact(
        point_count, normal, made[CONTACT_DEPTHS].x, duo_scale(normal, made[CONTACT_DEPTHS].y),
        duo_load(&made[CONTACT_FIRST_POINT]), duo_load(&made[CONTACT_SECOND_POINT]));
}

// Prefetches all of a shape but its first cache line, which sorting the batch has already read.
AB_INLINE void prefetch_vertices(const abut_shape *shape) {
    for (size_t at = AB_CACHE_LINE; at < sizeof *shape; at += AB_CACHE_LINE) {
        prefetch((const char *)shape + at);
    }
}

#endif
