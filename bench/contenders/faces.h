// A cave as the peers hold it: its exposed faces, merged into long segments.
#ifndef BENCH_FACES_H
#define BENCH_FACES_H

#include "box.h"
#include "cavern.h"

// Each face is a box of no width or no height.
typedef struct faces {
    box *items;
    size_t count, capacity;
} faces;

// The caller frees `items`.
faces faces_of(const cavern *cave);

// The share of the ray before it meets the face, or `nearest` if that is less. Knowing that faces
// are upright or level makes this quicker than any peer's own test of a segment.
static inline float face_hit(const box *face, const ray *path, float nearest) {
    double x = face->left - path->from.x, y = face->top - path->from.y;
    bool upright = face->left == face->right;
    double t = (upright ? x : y) / (upright ? path->delta.x : path->delta.y);
    double along = upright ? t * path->delta.y - y : t * path->delta.x - x;
    double length = (face->right - face->left) + (face->bottom - face->top);
    return (t >= 0) + (t < nearest) + (along >= 0) + (along <= length) == 4 ? (float)t : nearest;
}

#endif
