// Moving shapes that are not bodies of a world: abut_move(), abut_map_move() and
// abut_map_move_batch().
#include "actors/move_call.h"
#include "base/bits.h"
#include "base/strided.h"

// `pending` receives the bodies that the shape pushes. It is null if there is no world.
AB_INLINE void move_shape(ab_move_call *self, const abut_shape *shape, const abut_pose *pose,
                          duo delta, ab_pending *pending) {
    ab_actor_begin(&self->actor, &self->call, shape, pose);
    self->actor.pending = pending;
    run_move(self, duo_load(&self->actor.at), delta, 0);
    self->move.status = first_failure(self->move.status, pending ? pending->status : ABUT_OK);
    finish_actor_move(self, delta, 0, true, false);
}

// One quick test passes the usual case: a valid, unturned shape that stays in range. Anything else
// takes the full checks, which say what is wrong.
AB_INLINE abut_status check_shape_move(const ab_move_call *self, const abut_shape *shape,
                                       const abut_pose *pose, abut_vec delta) {
    duo farthest = duo_add(duo_abs(duo_load(&pose->at)), duo_abs(duo_of(delta.x, delta.y)));
    if (shape && shape->form != FORM_NONE && shape_has_area(shape) &&
        duo_at_most(farthest, duo_all(AB_MAX_COORDINATE)) == DUO_BOTH &&
        duo_at_most(duo_abs(duo_load(&pose->turn)), duo_all(0)) == DUO_BOTH) {
        return ABUT_OK;
    }
    abut_status status = ab_check_mover(&self->call.settings, shape, pose);
    return status != ABUT_OK ? status : blame(&self->call.settings, check_vec(delta), "delta");
}

AB_INLINE abut_status begin_map_move(ab_move_call *self, const abut_map *map,
                                     const abut_shape *shape, const abut_pose *pose, abut_vec delta,
                                     const abut_move_desc *desc) {
    abut_status status = begin_move_call(self, NULL, desc);
    self->call.map = map;
    status = status != ABUT_OK ? status : check_shape_move(self, shape, pose, delta);
    return status != ABUT_OK || map ? status
                                    : blame(&self->call.settings, ABUT_BAD_ARGUMENT, "map");
}

abut_move_result abut_map_move(const abut_map *map, const abut_shape *shape, abut_pose pose,
                               abut_vec delta, const abut_move_desc *desc) {
    ab_move_call self;
    abut_status status = begin_map_move(&self, map, shape, &pose, delta, desc);
    if (status != ABUT_OK) {
        return ab_failed_move(status, pose.at);
    }
    move_shape(&self, shape, &pose, duo_from(delta), NULL);
    return ab_result_of_move(&self);
}

abut_move_result abut_move(const abut_world *world, const abut_shape *shape, abut_pose pose,
                           abut_vec delta, const abut_move_desc *desc) {
    ab_move_call self;
    abut_status status = begin_move_call(&self, world, desc);
    status = status != ABUT_OK ? status : check_shape_move(&self, shape, &pose, delta);
    if (status != ABUT_OK || !world) {
        return ab_failed_move(
            status != ABUT_OK ? status : blame(&self.call.settings, ABUT_BAD_ARGUMENT, "world"),
            pose.at);
    }
    ab_pending pending;
    pending_begin(&pending);
    move_shape(&self, shape, &pose, duo_from(delta), &pending);
    return ab_result_of_move(&self);
}

// The arrays of abut_map_move_batch().
typedef struct map_move_batch {
    abut_vec *positions;
    const abut_vec *deltas;
    size_t stride;
    abut_move_result *results;
} map_move_batch;

AB_INLINE abut_status move_in_batch(ab_move_call *self, const map_move_batch *batch, size_t index) {
    duo from = duo_at(batch->positions, index * batch->stride);
    duo delta = duo_at(batch->deltas, index * batch->stride);
    scene_restart(&self->actor.scene, duo_x(duo_largest(duo_abs(from))));
    run_move(self, from, delta, index);
    abut_status status = finish_actor_move(self, delta, index, batch->results, false);
    if (batch->results) {
        batch->results[index] = build_move_result(self);
    }
    if (!self->call.settings.desc->dry_run) {
        duo_put(batch->positions, index * batch->stride, duo_load(&self->move.at));
    }
    return status;
}

// Of the `count` moves from index `first` on, completes those that come near no tile, by adding the
// delta to the position. Returns a bit for each move that is still to be made.
static uint64_t move_those_far_from_tiles(const ab_move_call *self, const map_move_batch *batch,
                                          size_t first, size_t count) {
    const abut_move_desc *desc = self->call.settings.desc;
    uint64_t all_moves = UINT64_MAX >> (AB_CULLED_AT_ONCE - count);
    if (batch->results || desc->dry_run || !is_plain_in_the_open(desc, desc->was_on_ground)) {
        return all_moves;
    }
    size_t stride = batch->stride;
    abut_vec *positions = (void *)((char *)batch->positions + first * stride);
    const abut_vec *deltas = (const void *)((const char *)batch->deltas + first * stride);
    uint64_t near_tiles = ab_scene_cull(&self->actor.scene, positions, deltas, stride, count);
    for (uint64_t clear = all_moves & ~near_tiles; clear; clear &= clear - 1) {
        size_t offset = (size_t)lowest_bit_64(clear) * stride;
        duo_put(positions, offset, duo_add(duo_at(positions, offset), duo_at(deltas, offset)));
    }
    if (desc->flags) {
        memset(desc->flags + first, 0, count);
    }
    return near_tiles;
}

abut_status abut_map_move_batch(const abut_map *map, const abut_shape *shape, abut_vec *positions,
                                const abut_vec *deltas, size_t stride, size_t count,
                                abut_move_result *results, const abut_move_desc *desc) {
    ab_move_call self;
    abut_pose pose = {0};
    stride = stride ? stride : sizeof *deltas;
    abut_status status = begin_map_move(&self, map, shape, &pose, vec(0, 0), desc);
    desc = self.call.settings.desc;
    status = status != ABUT_OK
                 ? status
                 : ab_check_vectors("positions", positions, stride, count, desc->error);
    status =
        status != ABUT_OK ? status : ab_check_vectors("deltas", deltas, stride, count, desc->error);
    if (status != ABUT_OK) {
        return status;
    }
    ab_actor_begin(&self.actor, &self.call, shape, &pose);
    map_move_batch batch = {positions, deltas, stride, results};
    for (size_t first = 0; first < count; first += AB_CULLED_AT_ONCE) {
        size_t group_size = count - first < AB_CULLED_AT_ONCE ? count - first : AB_CULLED_AT_ONCE;
        for (uint64_t left = move_those_far_from_tiles(&self, &batch, first, group_size); left;
             left &= left - 1) {
            status = first_failure(
                status, move_in_batch(&self, &batch, first + (size_t)lowest_bit_64(left)));
        }
    }
    return status;
}
