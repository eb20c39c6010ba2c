// Moving bodies of a world: abut_move_body() and abut_move_bodies(). The body, and all that it
// pushes or carries, gets a pending position. These are written to the world if the move succeeds.
#include "actors/move_call.h"
#include "actors/platforms/find_riders.h"
#include "actors/stack_on_walker.h"
#include "base/strided.h"

AB_INLINE void begin_body_move(ab_move_call *self, uint32_t slot, ab_pending *pending) {
    pending_begin_with(pending, self->call.world, slot);
    ab_actor_begin_body(&self->actor, &self->call, slot, NULL);
    self->actor.pending = pending;
}

// Makes the move from its start, with the bodies that rest on the walker lifted out of its way: see
// stack_on_walker.h. If that leaves the walker under a body that does not ride it, the move is made
// once more with only the riders lifted. `overhead` is one more body to lift, or AB_NO_SLOT.
static AB_NOINLINE void move_with_stack_lifted(ab_move_call *self, duo delta, size_t index,
                                               uint32_t overhead) {
    ab_actor *actor = &self->actor;
    ab_pending *pending = actor->pending;
    self->call.mover_is_always_solid = true;
    for (bool riders_only = false, done = false; !done; riders_only = true) {
        begin_body_move(self, actor->slot, pending);
        ab_lift_stack(actor, duo_vec(delta), overhead, riders_only);
        run_move(self, duo_load(&actor->at), delta, index);
        pending->entries->at = self->move.at;
        done = ab_set_stack_down(actor);
    }
    self->call.mover_is_always_solid = false;
}

// A body that rests on a walker would keep it from climbing a ramp or a step. Few walkers have one,
// so the search for it is made only after a walk has been blocked.
static AB_NOINLINE void retry_if_body_overhead(ab_move_call *self, duo delta, size_t index) {
    ab_actor *actor = &self->actor;
    uint32_t overhead = ab_body_overhead(actor, self->move.at);
    if (overhead != AB_NO_SLOT) {
        move_with_stack_lifted(self, delta, index, overhead);
    }
}

// Writes the pending positions to the world, and records the mover's ground as its carrier. Moving
// a body makes the world forget its carrier. That is restored for riders, but not for pushed
// bodies, which may have left theirs.
AB_INLINE void commit_body_move(const ab_move_call *self, ab_pending *pending, abut_world *world) {
    uint32_t carrier = self->surfaces.found & ABUT_ON_GROUND
                           ? carrier_from_ground(&self->surfaces.of[AB_GROUND].source)
                           : CARRIER_NONE;
    carrier = self->call.settings.has_up && !self->move.stuck ? carrier : CARRIER_UNKNOWN;
    // A crushed body that began the move in an overlap stays marked as crushed.
    if (AB_RARELY(self->actor.scene.soft_depth > 0) && has_shallow_crush(&self->actor)) {
        carrier = CARRIER_SHALLOW_CRUSH;
    }
    move_body(world, self->actor.slot, self->move.at);
    set_carrier(&world->bodies, self->actor.slot, carrier);
    FOR_EACH_OTHER_ENTRY(entry, pending) {
        move_body(world, entry->slot, entry->at);
        if (entry->rides) {
            set_carrier(&world->bodies, entry->slot, entry->carrier);
        }
    }
}

AB_INLINE abut_status move_in_world(ab_move_call *self, abut_world *world, uint32_t slot, duo delta,
                                    size_t index, bool has_result) {
    const abut_move_desc *desc = self->call.settings.desc;
    const ab_move *move = &self->move;
    ab_pending pending;
    self->call.has_exclusive_world = !desc->dry_run && !desc->accept;
    self->call.mover_slot = slot;
    begin_body_move(self, slot, &pending);
    if (AB_RARELY(desc->carry_riders && !desc->skip_bodies)) {
        move_with_stack_lifted(self, delta, index, AB_NO_SLOT);
    } else {
        run_move(self, duo_load(&self->actor.at), delta, index);
        if (AB_RARELY(move->met_wall && !self->actor.options.skip_bodies)) {
            retry_if_body_overhead(self, delta, index);
        }
    }
    pending.entries[0].at = move->at;
    bool in_range = pending_is_in_range(&pending);
    self->move.status =
        in_range ? first_failure(self->move.status, pending.status) : ABUT_OUT_OF_RANGE;
    abut_status status =
        finish_actor_move(self, delta, index, has_result, self->call.settings.has_up);
    if (status == ABUT_OK && !desc->dry_run) {
        commit_body_move(self, &pending, world);
    }
    self->actor.pending = NULL;
    return in_range ? status : blame(&self->call.settings, status, "delta");
}

abut_move_result abut_move_body(abut_world *world, abut_body body, abut_vec delta,
                                const abut_move_desc *desc) {
    ab_move_call self;
    abut_status status = begin_move_call(&self, world, desc);
    status = status != ABUT_OK ? status : check_moving_body(&self.call, body);
    status = status != ABUT_OK ? status : blame(&self.call.settings, check_vec(delta), "delta");
    if (status != ABUT_OK) {
        bool exists = world && body_exists(&world->bodies, body);
        return ab_failed_move(status, exists ? world->bodies.poses[body_slot(body)].at : vec(0, 0));
    }
    move_in_world(&self, world, body_slot(body), duo_from(delta), 0, true);
    return ab_result_of_move(&self);
}

abut_status abut_move_bodies(abut_world *world, const abut_body *bodies, const abut_vec *deltas,
                             size_t stride, size_t count, abut_move_result *results,
                             const abut_move_desc *desc) {
    ab_move_call self;
    stride = stride ? stride : sizeof *deltas;
    abut_status status = begin_move_call(&self, world, desc);
    abut_error *error = self.call.settings.desc->error;
    status = status != ABUT_OK ? status : ab_check_vectors("deltas", deltas, stride, count, error);
    if (status == ABUT_OK && (!world || (count > 0 && !bodies))) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, world ? "bodies" : "world");
    }
    for (size_t i = 0; i < count && status == ABUT_OK; i++) {
        status = check_moving_body(&self.call, bodies[i]);
        status = status == ABUT_OK ? status : ab_blame_item(error, status, "bodies", i);
    }
    if (status != ABUT_OK) {
        return status;
    }
    for (size_t i = 0; i < count; i++) {
        status =
            first_failure(status, move_in_world(&self, world, body_slot(bodies[i]),
                                                duo_from(vec_at(deltas, i * stride)), i, results));
        if (results) {
            results[i] = ab_result_of_move(&self);
        }
    }
    return status;
}
