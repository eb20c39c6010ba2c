// Moving a body within the library, and marking it as changed so that the next step tests it again.
#ifndef ABUT_WORLD_BODIES_POSITIONS_H
#define ABUT_WORLD_BODIES_POSITIONS_H

#include "world/bodies/bounds.h"
#include "world/world.h"

// Makes the next step find a body's contacts afresh, and the next search see its new bounds.
AB_INLINE void mark_body_changed(abut_world *world, uint32_t slot) {
    broad_mark_moved(&world->broad, slot);
    world->contacts.still_body_changed |= world->bodies.flags[slot] & BODY_HAS_STILL_CONTACT;
    world->bodies.flags[slot] &= (uint8_t)~BODY_HAS_STILL_CONTACT;
}

// Compares two vectors by their bits, which takes fewer instructions than `==`. So 0 and -0 differ.
AB_INLINE bool same_vec_bits(abut_vec a, abut_vec b) {
    uint64_t bits[4];
    memcpy(bits, &a, sizeof a);
    memcpy(bits + 2, &b, sizeof b);
    return bits[0] == bits[2] && bits[1] == bits[3];
}

// Moves a body without turning it, and forgets what it rides. A move to the same position does
// nothing.
AB_INLINE void move_body(abut_world *world, uint32_t slot, abut_vec at) {
    if (!same_vec_bits(at, world->bodies.poses[slot].at)) {
        place_body(&world->bodies, slot, at);
        extend_bounds_to_start(&world->bodies, slot);
        mark_body_changed(world, slot);
        world->bodies.flags[slot] &= (uint8_t)~BODY_RIDING;
    }
}

// Moves, turns and mirrors a body. The pose must have been checked. A fast body is swept to it.
void ab_set_body_pose(abut_world *world, uint32_t slot, const abut_pose *pose);

// Notes that a body is put at a pose without travelling there. The body rides nothing, and if it is
// fast, its sweep starts from that pose.
AB_INLINE void mark_body_appeared(ab_bodies *bodies, uint32_t slot, const abut_pose *pose) {
    bodies->flags[slot] &= (uint8_t) ~(BODY_APPEARED | BODY_RIDING);
    if (bodies->traits[slot] & TRAIT_FAST) {
        bodies->starts[slot] = (ab_sweep_start){pose->at, pose->turn};
        bodies->flags[slot] |= BODY_APPEARED;
    }
}

// The part of move_body() that writes only to the body's own slot, and so is safe in a task.
// ab_mark_bodies_moved_in_tasks() must follow.
AB_INLINE void move_body_in_task(const ab_bodies *bodies, uint32_t slot, abut_vec at) {
    if (!same_vec_bits(at, bodies->poses[slot].at)) {
        place_body(bodies, slot, at);
        extend_bounds_to_start(bodies, slot);
        bodies->flags[slot] |= BODY_MOVED_IN_TASK;
    }
}

// Finishes each move_body_in_task() in the slots from `first` up to `end`, on the calling thread.
void ab_mark_bodies_moved_in_tasks(abut_world *world, uint32_t first, uint32_t end);

#endif
