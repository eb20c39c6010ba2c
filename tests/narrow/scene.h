// Two random shapes and a move, and running a property over many such scenes.
#ifndef TESTS_NARROW_SCENE_H
#define TESTS_NARROW_SCENE_H

#include "narrow/specimen.h"

typedef struct scene {
    uint64_t seed;
    shape_kind kind_a, kind_b;
    specimen a, b; // The figures are posed, and measured from a's position.
    abut_pose pose_a, pose_b;
    abut_vec delta;
    ref_difference difference;
    real gap;
    bool whole;       // On multiples of 1/256, with quarter turns only.
    bool convex;      // Both shapes are.
    bool seamy;       // A part without area may lie in a seam, which no pair of parts shows.
    double size;      // Of the larger shape.
    double noise;     // What rounding alone can blur: a yes or no is only open within this.
    double tolerance; // The promised accuracy: 1e-5 of the size, and 4 ulps of the coordinates.
} scene;

// The first four arguments of a query.
#define PAIR_OF(s) &(s)->a.shape, (s)->pose_a, &(s)->b.shape, (s)->pose_b
#define SWAPPED(s) &(s)->b.shape, (s)->pose_b, &(s)->a.shape, (s)->pose_a

// A property gives null, or the claim that does not hold.
typedef const char *(*scene_property)(const scene *s);

#define CLAIM(condition)                                                                           \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            return #condition;                                                                     \
        }                                                                                          \
    } while (0)

// Checks case_count(quick) scenes in which a's and b's kinds are below `kinds`, from `seed` on.
// With ABUT_TEST_SEED in the environment it starts from that seed instead.
void check_scenes(scene_property property, shape_kind kinds, uint64_t seed, size_t quick);

// A point of the world as the figures measure it.
static inline ref_vec in_scene(const scene *s, abut_vec point) {
    return ref_sub(ref_of(point), ref_of(s->pose_a.at));
}

static inline bool is_unit(abut_vec v) { return fabs(v.x * v.x + v.y * v.y - 1) < 1e-12; }

#endif
