// A cave as the peers hold it: its exposed faces, merged into long segments.
#ifndef BENCH_CONTENDERS_CAVE_FACES_H
#define BENCH_CONTENDERS_CAVE_FACES_H

#include "cave_scene.h"
#include "float_bounds.h"

// Each face is a box of no width or no height.
typedef struct faces {
    box *items;
    size_t count, capacity;
} faces;

// The caller frees `items`.
faces faces_of(const cave_scene *cave);

// Returns the fraction of the ray at which it meets the face, or `nearest` if that is less. Faces
// are vertical or horizontal, which makes this quicker than any peer's own segment test.
static inline float face_hit(const box *face, const ray *path, float nearest) {
    double x = face->left - path->from.x, y = face->top - path->from.y;
    bool upright = face->left == face->right;
    double t = (upright ? x : y) / (upright ? path->delta.x : path->delta.y);
    double along = upright ? t * path->delta.y - y : t * path->delta.x - x;
    double length = (face->right - face->left) + (face->bottom - face->top);
    return (t >= 0) + (t < nearest) + (along >= 0) + (along <= length) == 4 ? (float)t : nearest;
}

#endif
