// Property testing for the narrow phase. A "scene" is two random posed shapes and a displacement,
// made from a seed, and a "property" is a function that checks claims about one scene.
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
    real gap;    // The signed distance between the shapes, by the reference.
    bool whole;  // Coordinates are multiples of 1/256, and turns are quarter turns.
    bool convex; // Both shapes are convex.
    // A part with no area may lie on an internal edge, which is an overlap that `gap` does not
    // show.
    bool may_be_on_seam;
    double size;      // The size of the larger shape.
    double noise;     // The rounding error. Within this distance, a yes or a no is accepted.
    double tolerance; // The promised accuracy: 1e-5 of the size, and 4 ulps of the coordinates.
} scene;

// The first four arguments of a query.
#define PAIR_OF(s) &(s)->a.shape, (s)->pose_a, &(s)->b.shape, (s)->pose_b
#define SWAPPED(s) &(s)->b.shape, (s)->pose_b, &(s)->a.shape, (s)->pose_a

// A property returns null, or the text of the first CLAIM that does not hold.
typedef const char *(*scene_property)(const scene *s);

#define CLAIM(condition)                                                                           \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            return #condition;                                                                     \
        }                                                                                          \
    } while (0)

// Checks case_count(quick) scenes, with seeds from `seed` on, in which both shapes' kinds are below
// `kinds`. If ABUT_TEST_SEED is in the environment, the seeds start from that instead.
void check_scenes(scene_property property, shape_kind kinds, uint64_t seed, size_t quick);

// Measures a world point from a's position, as the figures are measured.
static inline ref_vec in_scene(const scene *s, abut_vec point) {
    return ref_sub(ref_of(point), ref_of(s->pose_a.at));
}

static inline bool is_unit(abut_vec v) { return fabs(v.x * v.x + v.y * v.y - 1) < 1e-12; }

#endif
