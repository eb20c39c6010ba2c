// The seeded data that every contender is given. Sizes are about 1, as Box2D prefers.
#ifndef BENCH_SCENE_H
#define BENCH_SCENE_H

#include "cavern.h"

enum { MAX_CORNERS = 8 };

// A convex polygon whose corners run from +x towards +y. With two corners it is a capsule, and
// with none a circle.
typedef struct outline {
    double size;   // The diameter of the circle about its origin that holds it.
    double radius; // Of a capsule.
    size_t corner_count;
    abut_vec corners[MAX_CORNERS];
} outline;

typedef struct scene {
    size_t outline_count;
    outline *outlines;

    // One entry a body.
    size_t body_count;
    uint32_t *outline_of;
    abut_vec *turns, *positions;
    abut_vec *velocities; // A step's move. Null if the bodies stand still.
    abut_vec *casts;      // One a pair, or null.
    abut_vec *last_turns; // Likewise: how the body that is cast ends up turned.

    double side;         // Moving bodies stay in a square from the origin to here.
    size_t mover_stride; // Bodies 0, this, twice this and so on move. The others stand still.

    size_t ray_count;
    ray *rays; // Among the bodies, or null.

    cavern cave;
} scene;

// Pairs of polygons, about half of which overlap. Pair i is bodies 2i and 2i + 1.
scene scene_of_close_pairs(size_t pair_count);

// The same for circles, upright capsules and boxes, none of them turned.
scene scene_of_simple_pairs(size_t pair_count);

// Pairs of polygons that start apart. About half of the casts hit.
scene scene_of_casts(size_t pair_count);

// The same, where the polygon that is cast also turns by up to half a radian either way.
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

// The same with sizes from 1 to 1000. Each doubling of size has half as many bodies.
scene scene_of_mixed_crowd(size_t body_count);

// A crowd in which one body in a hundred moves.
scene scene_of_still_crowd(size_t body_count);

// A cave with rays, and no bodies.
scene scene_of_cave(size_t ray_count);

// That cave, with boxes that walk about in it.
scene scene_of_walkers(size_t walker_count);

// Moves the bodies by one step.
void scene_advance(scene *data);

// A crowd that moves on its own, but shares all else with `lender`. End it with scene_return().
scene scene_borrow(const scene *lender);
void scene_return(scene *data);

void scene_release(scene *data);

#endif
