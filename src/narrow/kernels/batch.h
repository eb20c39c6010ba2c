// The contacts of many pairs at once, with the bits that single calls give.
//
// A batch is sorted by the route that each pair takes. The kernels then work through a route with
// one pair to each lane of doubles, so that no branch hangs on a pair's shapes or its outcome. A
// close call, or a pair with no such route, is left to a single call.
#ifndef ABUT_NARROW_KERNELS_BATCH_H
#define ABUT_NARROW_KERNELS_BATCH_H

#include "narrow/kernels/kernels.h"

enum { AB_BATCH = 256 };

// One of the two sides of a pair. The pose is not read if either shape is SHAPE_OTHER.
typedef struct ab_pair_side {
    const abut_shape *shape;
    const abut_pose *pose;
} ab_pair_side;

// Pair i has its `a` at index 2i, and its `b` after that.
typedef struct ab_batch {
    ab_pair_side sides[2 * AB_BATCH];
    uint32_t count; // Of pairs.
} ab_batch;

// A contact's numbers, as four vectors in one cache line. The second holds the depth, and the
// length of the push.
enum { CONTACT_NORMAL, CONTACT_DEPTHS, CONTACT_FIRST_POINT, CONTACT_SECOND_POINT, CONTACT_VECTORS };
typedef abut_vec ab_batch_contact[CONTACT_VECTORS];

// In place of a depth: the pair is apart, or it is left to a single call.
#define AB_BATCH_APART 0.0
#define AB_BATCH_UNDECIDED (-1.0)

// One of each for each pair.
typedef struct ab_batch_results {
    _Alignas(AB_CACHE_LINE) ab_batch_contact contacts[AB_BATCH];
    uint8_t point_counts[AB_BATCH];
} ab_batch_results;

// A kernel takes this many pairs through each of its passes. Meanwhile it fetches the shapes of as
// many more.
enum { AB_PASS_ROWS = 16 };

// The most doubles that a register holds, in any lane width.
enum { AB_WIDEST = 4 };

typedef enum ab_route {
    ROUTE_CIRCLES,
    ROUTE_BOXES,        // Axis-aligned cores, of which one may be a circle's.
    ROUTE_CIRCLE_FACES, // A circle, and a shape with faces.
    ROUTE_FACES,        // Two shapes with faces.
    ROUTE_SINGLY,
    ROUTE_COUNT
} ab_route;

// The pairs that take one route. A row is the index of a pair's `a` or, with ROUTE_CIRCLE_FACES, of
// the side that has the faces. The last row is repeated, so that a kernel may read past the end.
typedef struct ab_route_rows {
    uint16_t rows[AB_BATCH + AB_PASS_ROWS + AB_WIDEST];
    uint32_t count;
    ab_route route;
} ab_route_rows;

void ab_collide_batch(const ab_kernels *kernels, const ab_batch *batch, ab_batch_results *results);

AB_INLINE double batch_depth(const ab_batch_results *results, size_t pair) {
    return results->contacts[pair][CONTACT_DEPTHS].x;
}

// It tests for zero, in fewer instructions than `==` takes. No depth is NaN.
AB_INLINE bool batch_finds_apart(const ab_batch_results *results, size_t pair) {
    return !(fabs(batch_depth(results, pair)) > AB_BATCH_APART);
}

// The contact means something only if the pair's depth is above zero.
AB_INLINE void take_batch_contact(const ab_batch_results *results, size_t pair, abut_contact *out) {
    const abut_vec *made = results->contacts[pair];
    uint8_t point_count = results->point_counts[pair];
    duo normal = duo_load(&made[CONTACT_NORMAL]);
    *out = make_contact(
        point_count, normal, made[CONTACT_DEPTHS].x, duo_scale(normal, made[CONTACT_DEPTHS].y),
        duo_load(&made[CONTACT_FIRST_POINT]), duo_load(&made[CONTACT_SECOND_POINT]));
}

// All but its first cache line, which was read to sort it.
AB_INLINE void prefetch_corners(const abut_shape *shape) {
    for (size_t at = AB_CACHE_LINE; at < sizeof *shape; at += AB_CACHE_LINE) {
        prefetch((const char *)shape + at);
    }
}

#endif
