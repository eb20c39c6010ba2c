// What a world is made of.
#ifndef ABUT_WORLD_WORLD_H
#define ABUT_WORLD_WORLD_H

#include "broad/broad.h"
#include "narrow/pair.h"
#include "world/bodies/riding_state.h"
#include "world/separation/solver.h"
#include "world/separation/static_index.h"
#include "world/step/contacts.h"
#include "world/step/filters.h"

struct abut_world {
    abut_allocator allocator;
    abut_tasks tasks;
    const ab_kernels *kernels;
    abut_map *map;
    ab_bodies bodies;
    ab_shape_store shapes;
    abut_broad broad; // A body is touched there from any change until the next step.
    ab_contacts contacts;
    ab_filters filters;
    ab_crowd crowd;
    ab_statics statics;
    abut_stats stats;
};

abut_status ab_check_body(const abut_world *world, abut_body body, abut_error *error);

// Retires the last contacts, and adds those of these pairs of hitboxes. False, with nothing
// changed, if memory ran out.
bool ab_collide_pairs(abut_world *world, const ab_array *pairs);

// Fills `into` with the tile contacts of every watching body. False if memory ran out.
bool ab_watch_tiles(const abut_world *world, ab_array *into);

AB_INLINE const abut_shape *shape_of(const abut_world *world, const ab_hitbox *hitbox) {
    return stored_shape(&world->shapes, hitbox->shape);
}

// Starts to fetch a body's pose and the head of its first shape.
AB_INLINE void prefetch_body(const abut_world *world, uint32_t slot) {
    prefetch(&world->bodies.poses[slot]);
    prefetch(&world->bodies.poses[slot].mirror);
    prefetch(stored_shape(&world->shapes, world->bodies.shapes[slot]));
}

// Has the next step look at a body's contacts again.
AB_INLINE void wake_body(abut_world *world, uint32_t slot) {
    broad_touch(&world->broad, slot);
    world->contacts.disturbed |= world->bodies.flags[slot] & BODY_RESTS;
    world->bodies.flags[slot] &= (uint8_t)~BODY_RESTS;
}

// By bits, which takes fewer instructions than by value.
AB_INLINE bool same_place(abut_vec a, abut_vec b) {
    uint64_t bits[4];
    memcpy(bits, &a, sizeof a);
    memcpy(bits + 2, &b, sizeof b);
    return bits[0] == bits[2] && bits[1] == bits[3];
}

AB_INLINE void move_body(abut_world *world, uint32_t slot, abut_vec at) {
    if (!same_place(at, world->bodies.poses[slot].at)) {
        place_body(&world->bodies, slot, at);
        sweep_bounds(&world->bodies, slot);
        wake_body(world, slot);
        world->bodies.flags[slot] &= (uint8_t)~BODY_RIDING;
    }
}

// For a good pose. A fast body is swept there, unless appear_at() says otherwise.
void ab_pose_body(abut_world *world, uint32_t slot, const abut_pose *pose);

// Has a body come from nowhere: it has no carrier, and a fast one's sweep starts afresh.
AB_INLINE void appear_at(ab_bodies *bodies, uint32_t slot, const abut_pose *pose) {
    bodies->flags[slot] &= (uint8_t) ~(BODY_APPEARED | BODY_RIDING);
    if (bodies->traits[slot] & TRAIT_FAST) {
        bodies->starts[slot] = (ab_start){pose->at, pose->turn};
        bodies->flags[slot] |= BODY_APPEARED;
    }
}

#endif
