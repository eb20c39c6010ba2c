// The world's struct, which gathers the state of each of its parts:
//
//   bodies/       The table of bodies, their hitboxes and shapes, and the calls that change them
//   step/         Finding contacts and events
//   separation/   Pushing overlapping bodies apart
//   query/        Rays, casts, areas and the nearest body
//   snapshot/     Saving, restoring and hashing
//
// Each part keeps its state in a header that does not include world.h.
#ifndef ABUT_WORLD_WORLD_H
#define ABUT_WORLD_WORLD_H

#include "broad/broad.h"
#include "narrow/kernels/kernels.h"
#include "world/bodies/bodies.h"
#include "world/separation/solver_state.h"
#include "world/separation/static_index.h"
#include "world/step/contacts.h"
#include "world/step/filter_state.h"

struct abut_world {
    abut_allocator allocator;
    abut_tasks tasks;
    const ab_kernels *kernels;
    abut_map *map;
    ab_bodies bodies;
    ab_shape_store shapes;
    // Its items are the bodies' slots. A body is marked as moved in the broad phase from any change
    // to the body until the next step that succeeds.
    abut_broad broad;
    ab_contacts contacts;
    ab_filters filters;
    ab_solver solver;
    ab_static_index statics;
    abut_stats stats;
};

// Fails if the world is null or the handle is stale.
abut_status ab_check_body(const abut_world *world, abut_body body, abut_error *error);

AB_INLINE const abut_shape *shape_of(const abut_world *world, const ab_hitbox *hitbox) {
    return stored_shape(&world->shapes, hitbox->shape);
}

// Prefetches a body's pose, and the first cache line of its first hitbox's shape.
AB_INLINE void prefetch_body(const abut_world *world, uint32_t slot) {
    prefetch(&world->bodies.poses[slot]);
    prefetch(&world->bodies.poses[slot].mirror);
    prefetch(stored_shape(&world->shapes, world->bodies.shapes[slot]));
}

#endif
