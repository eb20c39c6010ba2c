// The seeded data of a workload, which every contender is given. Sizes are about 1, as Box2D
// prefers.
#ifndef BENCH_SCENE_H
#define BENCH_SCENE_H

#include "cave_scene.h"

enum { MAX_CORNERS = 8 };

// A convex polygon whose corners run from +x towards +y. With two corners it is a capsule, and
// with none a circle.
typedef struct outline {
    double size;   // The diameter of the circle about its origin that holds it.
    double radius; // The radius, if the outline is a capsule.
    size_t corner_count;
    abut_vec corners[MAX_CORNERS];
} outline;

typedef struct scene {
    size_t outline_count;
    outline *outlines;

    // These arrays have one item for each body.
    size_t body_count;
    uint32_t *outline_of;
    abut_vec *turns, *positions;
    abut_vec *velocities; // The displacement in one step. Null if the bodies stand still.
    abut_vec *casts;      // For each pair, the displacement of the body that is cast. May be null.
    abut_vec *last_turns; // For each pair, the final turn of the body that is cast. May be null.

    double side; // Moving bodies stay in a square of this side, with a corner at the origin.
    size_t mover_stride; // Only the bodies whose index is a multiple of this move.

    size_t ray_count;
    ray *rays; // Rays to cast among the bodies, or null.

    cave_scene cave;
} scene;

// Pairs of polygons, about half of which overlap. Pair i is bodies 2i and 2i + 1.
scene scene_of_close_pairs(size_t pair_count);

// Close pairs of circles, upright capsules and boxes, none of them turned.
scene scene_of_simple_pairs(size_t pair_count);

// Pairs of polygons that start apart. About half of the casts hit.
scene scene_of_casts(size_t pair_count);

// Like scene_of_casts(), but the polygon that is cast also turns, by up to half a radian either
// way.
scene scene_of_turning_casts(size_t pair_count);

// Whether the circles around bodies `a` and `a + 1` meet: a cheap first test for the peers.
static inline bool circles_meet(const scene *data, size_t a) {
    double x = data->positions[a].x - data->positions[a + 1].x;
    double y = data->positions[a].y - data->positions[a + 1].y;
    double sizes =
        data->outlines[data->outline_of[a]].size + data->outlines[data->outline_of[a + 1]].size;
    return 4 * (x * x + y * y) < sizes * sizes;
}

// Circles and polygons that cover a fifth of a square. Each has its own outline.
scene scene_of_crowd(size_t body_count);

// A crowd with sizes from 1 to 1000. Each doubling of size has half as many bodies.
scene scene_of_mixed_crowd(size_t body_count);

// A crowd in which one body in a hundred moves.
scene scene_of_still_crowd(size_t body_count);

// A cave with rays, and no bodies.
scene scene_of_cave(size_t ray_count);

// A cave with walkers, and no rays or bodies.
scene scene_of_walkers(size_t walker_count);

// Moves the bodies by one step.
void scene_advance(scene *data);

// Returns a copy of a crowd that has its own positions and velocities, and shares everything else
// with `lender`. Free it with scene_return().
scene scene_borrow(const scene *lender);
void scene_return(scene *data);

void scene_release(scene *data);

#endif
