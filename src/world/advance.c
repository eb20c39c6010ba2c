// abut_world_advance(), a whole frame in one call. It moves the static bodies, slides the other
// bodies along the walls (the map and the static bodies), steps, and separates.
#include "world/world.h"

#include "base/error.h"
#include "base/strided.h"
#include "base/tasks/parallel_for.h"
#include "broad/region_search.h"
#include "world/bodies/positions.h"
#include "world/separation/walls.h"

#include <stdatomic.h>

enum { SLIDES_PER_TASK = 256, END_POSITIONS_PER_TASK = 1024 };

typedef struct advance_job {
    const abut_world *world;
    const abut_body *bodies;
    const abut_vec *deltas;
    size_t stride;
    atomic_bool bad; // A handle is stale, or a move is not finite or ends out of range.
} advance_job;

AB_INLINE bool body_is_static(const ab_bodies *bodies, abut_body body) {
    return bodies->traits[body_slot(body)] & TRAIT_STATIC;
}

// Works out where up to AB_CULLED_AT_ONCE bodies end, and writes that to the solver's `slide_ends`.
// Only a body whose path is near a wall is slid. A static body has moved already, so it ends where
// it is. Returns false if a handle or a move is bad.
static bool slide_body_batch(const advance_job *job, size_t first, size_t count) {
    const ab_bodies *bodies = &job->world->bodies;
    abut_vec *ends = (abut_vec *)job->world->solver.slide_ends.items + first;
    abut_bounds boxes[AB_CULLED_AT_ONCE];
    for (size_t i = 0; i < count; i++) {
        abut_body body = job->bodies[first + i];
        if (AB_RARELY(!body_exists(bodies, body))) {
            return false;
        }
        abut_vec delta = body_is_static(bodies, body)
                             ? vec(0, 0)
                             : vec_at(job->deltas, (first + i) * job->stride);
        abut_vec at = bodies->poses[body_slot(body)].at;
        ends[i] = vec_add(at, delta);
        if (AB_RARELY(check_vec(delta) != ABUT_OK || check_vec(ends[i]) != ABUT_OK)) {
            return false;
        }
        boxes[i] = bounds_swept(bounds_join(bodies->bounds[body_slot(body)], bounds_at(at)), delta);
    }
    uint64_t near = ab_near_walls(job->world, boxes, count);
    for (uint64_t left = near; left; left &= left - 1) {
        prefetch_body(job->world, body_slot(job->bodies[first + (size_t)lowest_bit_64(left)]));
    }
    for (; near; near &= near - 1) {
        size_t i = (size_t)lowest_bit_64(near);
        uint32_t slot = body_slot(job->bodies[first + i]);
        if (!body_is_static(bodies, job->bodies[first + i])) {
            ends[i] = ab_slide_on_walls(job->world, slot, bodies->poses[slot].at,
                                        vec_at(job->deltas, (first + i) * job->stride));
        }
    }
    return true;
}

static void slide_bodies_task(void *data, ab_task_range range) {
    advance_job *job = data;
    for (size_t first = range.begin; first < range.end; first += AB_CULLED_AT_ONCE) {
        size_t left = range.end - first;
        if (!slide_body_batch(job, first, left < AB_CULLED_AT_ONCE ? left : AB_CULLED_AT_ONCE)) {
            atomic_store(&job->bad, true);
            return;
        }
    }
}

// Fails, with a message that gives the index, at the first stale handle or bad delta.
static abut_status check_advance_moves(const advance_job *job, size_t count, abut_error *error) {
    const ab_bodies *bodies = &job->world->bodies;
    abut_status status = ABUT_OK;
    for (size_t i = 0; i < count && status == ABUT_OK; i++) {
        if (!body_exists(bodies, job->bodies[i])) {
            return ab_blame_item(error, ABUT_STALE_HANDLE, "bodies", i);
        }
        abut_vec delta = vec_at(job->deltas, i * job->stride);
        abut_vec end = vec_add(bodies->poses[body_slot(job->bodies[i])].at, delta);
        status = first_failure(check_vec(delta), check_vec(end));
        status = status == ABUT_OK ? status : ab_blame_item(error, status, "deltas", i);
    }
    return status;
}

static bool append_slot(void *context, uint32_t slot) {
    ab_array *slots = context;
    ((uint32_t *)slots->items)[slots->count++] = slot;
    return true;
}

// Moves the static body in the slot `wall` to `end`. Nothing stops a static body: it pushes aside
// each body in its path that is not static.
static void move_static_body(abut_world *world, uint32_t wall, abut_vec end) {
    const ab_bodies *bodies = &world->bodies;
    abut_vec delta = vec_sub(end, bodies->poses[wall].at);
    ab_array *near = &world->solver.near_moving_wall;
    near->count = 0;
    ab_region swept = {bounds_swept(bodies->bounds[wall], delta), &(ab_reach){.limit = 0}};
    ab_search_region_alone(&(ab_items){&world->broad, bodies->bounds, bodies->slot_count, 0},
                           &swept, &(ab_item_visitor){append_slot, NULL, near});
    for (size_t i = 0; i < near->count; i++) {
        uint32_t slot = ((const uint32_t *)near->items)[i];
        if (!(bodies->traits[slot] & TRAIT_STATIC)) {
            move_body(world, slot, ab_push_by_wall(world, slot, wall, delta));
        }
    }
    move_body(world, wall, end);
    ab_statics_update_body(&world->statics, bodies, wall);
}

// The first index from `i` on whose body is static and whose delta is not zero, or else `count`.
static size_t next_moving_static(const advance_job *job, size_t i, size_t count) {
    const ab_bodies *bodies = &job->world->bodies;
    while (i < count &&
           !(body_exists(bodies, job->bodies[i]) && body_is_static(bodies, job->bodies[i]) &&
             !vec_is_zero(vec_at(job->deltas, i * job->stride)))) {
        i++;
    }
    return i;
}

// If any static body is to move, all the moves are checked first, so that a bad one changes
// nothing.
static abut_status move_static_bodies(abut_world *world, const advance_job *job, size_t count,
                                      abut_error *error) {
    size_t i =
        any_body_has(&world->bodies, TRAIT_STATIC) ? next_moving_static(job, 0, count) : count;
    abut_status status = i < count ? check_advance_moves(job, count, error) : ABUT_OK;
    if (i == count || status != ABUT_OK) {
        return status;
    }
    if (!ab_array_reserve_exactly(&world->allocator, &world->solver.near_moving_wall,
                                  world->bodies.capacity, sizeof(uint32_t))) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "advancing a world");
    }
    // All ends are worked out before any body moves. So a static body that is listed twice moves by
    // its last delta alone, as a body that slides does.
    abut_vec *ends = world->solver.slide_ends.items;
    const abut_pose *poses = world->bodies.poses;
    for (size_t k = i; k < count; k = next_moving_static(job, k + 1, count)) {
        ends[k] =
            vec_add(poses[body_slot(job->bodies[k])].at, vec_at(job->deltas, k * job->stride));
    }
    for (; i < count; i = next_moving_static(job, i + 1, count)) {
        move_static_body(world, body_slot(job->bodies[i]), ends[i]);
    }
    return ABUT_OK;
}

static abut_status move_listed_bodies(abut_world *world, const abut_body *bodies,
                                      const abut_vec *deltas, size_t stride, size_t count,
                                      abut_error *error) {
    ab_array *ends = &world->solver.slide_ends;
    if (!reserve_scratch(&world->allocator, ends, count, sizeof(abut_vec)) ||
        !ab_statics_update(&world->statics, &world->bodies, &world->broad)) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "advancing a world");
    }
    advance_job job = {world, bodies, deltas, stride, false};
    abut_status status = move_static_bodies(world, &job, count, error);
    if (status != ABUT_OK) {
        return status;
    }
    ab_parallel_for(&world->tasks, count, SLIDES_PER_TASK, slide_bodies_task, &job);
    return atomic_load(&job.bad)
               ? check_advance_moves(&job, count, error)
               : abut_world_set_positions(world, bodies, ends->items, 0, count, error);
}

typedef struct end_positions_job {
    const abut_pose *poses;
    const abut_body *bodies;
    abut_vec *positions;
    size_t stride;
} end_positions_job;

static void write_end_positions_task(void *data, ab_task_range range) {
    const end_positions_job job = *(const end_positions_job *)data;
    for (size_t i = range.begin; i < range.end; i++) {
        duo_put(job.positions, i * job.stride, duo_load(&job.poses[body_slot(job.bodies[i])].at));
    }
}

abut_status abut_world_advance(abut_world *world, const abut_body *bodies, abut_vec *positions,
                               const abut_vec *deltas, size_t stride, size_t count,
                               abut_error *error) {
    if (!world || (count > 0 && !bodies)) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, world ? "bodies" : "world");
    }
    stride = stride ? stride : sizeof *deltas;
    abut_status status = ab_check_stride("positions", positions, stride, count, error);
    status = status != ABUT_OK ? status : ab_check_stride("deltas", deltas, stride, count, error);
    status = status != ABUT_OK ? status
                               : move_listed_bodies(world, bodies, deltas, stride, count, error);
    if (status != ABUT_OK) {
        return status;
    }
    status = abut_world_step(world, error);
    status = status != ABUT_OK ? status : abut_world_separate(world, error);
    ab_parallel_for(&world->tasks, count, END_POSITIONS_PER_TASK, write_end_positions_task,
                    &(end_positions_job){world->bodies.poses, bodies, positions, stride});
    return status;
}
