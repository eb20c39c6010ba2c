// The seeded data that every contender is given. Sizes are about 1, as Box2D prefers.
#ifndef BENCH_SCENE_H
#define BENCH_SCENE_H

#include <abut/base.h>

enum { MAX_CORNERS = 8 };

// A convex polygon whose corners run from +x towards +y or, with no corners, a circle.
typedef struct outline {
    double size; // The diameter of the circle through its corners.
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

    double side; // Moving bodies stay in a square from the origin to here.
} scene;

// Pairs of polygons, about half of which overlap. Pair i is bodies 2i and 2i + 1.
scene scene_of_close_pairs(size_t pair_count);

// Circles and polygons that cover a fifth of a square. Each has its own outline.
scene scene_of_crowd(size_t body_count);

// Moves every body by one step.
void scene_advance(scene *data);

void scene_release(scene *data);

#endif
