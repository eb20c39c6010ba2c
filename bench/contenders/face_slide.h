// Collide-and-slide for the peers: a walker slides among the faces that a peer's index found along
// its move. The box and the faces are all axis-aligned, which makes this quicker than any peer's
// own shape cast.
#ifndef BENCH_FACE_SLIDE_H
#define BENCH_FACE_SLIDE_H

#include "cave_scene.h"
#include "float_bounds.h"

#include <math.h>

// A move covers at most 3 x 3 cells, which have 24 sides.
enum { MOST_NEAR_FACES = 32 };

typedef struct near_faces {
    box swept;
    size_t count;
    const box *items[MOST_NEAR_FACES];
} near_faces;

// Empties the list, and sets `swept` to the bounds of the whole move. A slide stays within those
// bounds, so one query of the index is enough. Faces lie on whole numbers, so rounding the bounds
// to floats misses no face.
static inline void near_faces_begin(near_faces *near, abut_vec at, abut_vec delta) {
    abut_vec to = {at.x + delta.x, at.y + delta.y};
    near->swept.left = (float)((at.x < to.x ? at.x : to.x) - WALKER_SIDE / 2);
    near->swept.top = (float)((at.y < to.y ? at.y : to.y) - WALKER_SIDE / 2);
    near->swept.right = (float)((at.x > to.x ? at.x : to.x) + WALKER_SIDE / 2);
    near->swept.bottom = (float)((at.y > to.y ? at.y : to.y) + WALKER_SIDE / 2);
    near->count = 0;
}

// Adds `face` if it meets the swept bounds. An index may report faces that do not.
static inline void near_faces_add(near_faces *near, const box *face) {
    near->items[near->count] = face;
    near->count += (face->left <= near->swept.right) + (face->right >= near->swept.left) +
                               (face->top <= near->swept.bottom) +
                               (face->bottom >= near->swept.top) ==
                           4
                       ? 1U
                       : 0U;
}

// Slides the box from `from` by `delta`, and returns where it ends.
static inline abut_vec near_faces_slide(const near_faces *near, abut_vec from, abut_vec delta) {
    double at[2] = {from.x, from.y}, step[2] = {delta.x, delta.y};
    for (bool hit = near->count > 0; hit;) {
        double first = 1, flush = 0;
        int stopped = 0;
        for (size_t i = 0; i < near->count; i++) {
            const box *face = near->items[i];
            const double low[2] = {face->left, face->top}, high[2] = {face->right, face->bottom};
            int axis = face->left == face->right ? 0 : 1, other = 1 - axis;
            double wall = low[axis] - copysign(WALKER_SIDE / 2, step[axis]);
            double t = (wall - at[axis]) / step[axis], aside = at[other] + t * step[other];
            if ((t >= 0) + (t < first) + (aside > low[other] - WALKER_SIDE / 2) +
                    (aside < high[other] + WALKER_SIDE / 2) ==
                4) {
                first = t;
                flush = wall;
                stopped = axis;
            }
        }
        hit = first < 1;
        if (hit) {
            at[1 - stopped] += first * step[1 - stopped];
            step[1 - stopped] *= 1 - first;
            at[stopped] = flush;
            step[stopped] = 0;
        }
    }
    abut_vec end = {at[0] + step[0], at[1] + step[1]};
    return end;
}

#endif
