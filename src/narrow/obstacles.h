// The pairs of pieces that a push-out has run into so far, each kept once.
#ifndef ABUT_NARROW_OBSTACLES_H
#define ABUT_NARROW_OBSTACLES_H

#include "base/memory.h"
#include "narrow/solids.h"

typedef struct ab_obstacle {
    ab_convex a, b; // Read b with obstacle_b(), since its vertices may be the copy below.
    ab_source source_a, source_b;
    abut_vec vertices[ABUT_INLINE_VERTICES];
} ab_obstacle;

enum { STACK_OBSTACLES = 32 };

// It points into itself: do not copy it.
typedef struct ab_obstacles {
    const abut_allocator *allocator;
    ab_array all;
    ab_array slots; // A hash set of indices, each plus one.
    ab_obstacle buffer[STACK_OBSTACLES];
    uint32_t slot_buffer[2 * STACK_OBSTACLES];
} ab_obstacles;

void ab_obstacle_set(ab_obstacle *obstacle, const ab_solid *a, const ab_solid *b);

AB_INLINE ab_convex obstacle_b(const ab_obstacle *obstacle) {
    ab_convex b = obstacle->b;
    b.vertices = b.count <= ABUT_INLINE_VERTICES ? obstacle->vertices : b.vertices;
    return b;
}

AB_INLINE const ab_obstacle *obstacle_at(const ab_obstacles *obstacles, size_t index) {
    return (const ab_obstacle *)obstacles->all.items + index;
}

void ab_obstacles_begin(ab_obstacles *obstacles, const abut_allocator *allocator);
void ab_obstacles_end(ab_obstacles *obstacles);

// Adds an obstacle unless it is there already. Returns false if memory ran out.
bool ab_obstacles_add(ab_obstacles *obstacles, const ab_obstacle *obstacle);

#endif
