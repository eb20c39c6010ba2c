// Random shapes of every kind. A "specimen" is one shape built twice from the same input: by the
// library, and as a ref_figure for the independent references (support/reference.h and GEOS).
#ifndef TESTS_NARROW_SPECIMEN_H
#define TESTS_NARROW_SPECIMEN_H

#include "common/random.h"
#include "support/check.h"
#include "support/reference.h"

typedef enum shape_kind {
    KIND_POINT,
    KIND_CIRCLE,
    KIND_BOX,
    KIND_ROUNDED_BOX,
    KIND_PILL,
    KIND_SEGMENT,
    KIND_CAPSULE,
    KIND_HULL,
    KIND_POLYGON,
    KIND_SLIVER,
    KIND_MANY_SIDED,
    KIND_COMPOUND,
    KIND_BLOCKS,
    KIND_STAR,
    KIND_RING,
    KIND_MESH,
    KIND_CHAIN,
    KIND_COUNT,
    CONVEX_KINDS = KIND_COMPOUND // The kinds before KIND_COMPOUND are convex.
} shape_kind;

// A source of random lengths and poses, at one scale.
typedef struct dice {
    rng *random;
    double unit; // Shapes are a few units across.
    bool whole;  // Whole units and quarter turns only, so that ties are common.
} dice;

typedef struct specimen {
    abut_shape shape;
    ref_figure figure;
    bool upright; // Every edge lies along an axis.
} specimen;

// A random length from `low` to `high` units.
double roll(const dice *from, int low, int high);
abut_vec roll_vec(const dice *from, int range);
abut_pose roll_pose(const dice *from, int range);
bool one_in(const dice *from, int count);

// The caller must release `out->shape`.
void make_specimen(const dice *from, shape_kind kind, specimen *out);

#endif
