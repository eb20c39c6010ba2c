// What a world is made of.
#ifndef ABUT_WORLD_WORLD_H
#define ABUT_WORLD_WORLD_H

#include "broad/broad.h"
#include "narrow/pair.h"
#include "world/bodies.h"
#include "world/crowd.h"
#include "world/shapes.h"

struct abut_world {
    abut_allocator allocator;
    abut_tasks tasks;
    const ab_kernels *kernels;
    abut_map *map;
    ab_bodies bodies;
    ab_shape_store shapes;
    abut_broad broad;
    ab_array contacts, spare_contacts; // abut_body_contact.
    ab_crowd crowd;
};

AB_INLINE const abut_shape *shape_in(const abut_world *world, uint32_t slot) {
    return stored_shape(&world->shapes, world->bodies.shapes[slot]);
}

#endif
