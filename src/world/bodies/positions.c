// Moving bodies, one at a time and in bulk.
#include "world/world.h"

#include "base/error.h"
#include "base/strided.h"
#include "base/tasks/parallel_for.h"
#include "world/bodies/flag_scan.h"

enum { POSITIONS_PER_SHARE = 1024 };

static void replace_pose(abut_world *world, uint32_t slot, const abut_pose *pose) {
    ab_bodies *bodies = &world->bodies;
    if ((bodies->traits[slot] & TRAIT_FAST) && bodies->poses[slot].mirror != pose->mirror) {
        bodies->starts[slot].turn = pose->turn;
    }
    bodies->poses[slot] = *pose;
    bodies->flags[slot] &= (uint8_t)~BODY_RIDING;
    ab_bodies_measure(bodies, slot, &world->shapes);
    wake_body(world, slot);
}

void ab_pose_body(abut_world *world, uint32_t slot, const abut_pose *pose) {
    const abut_pose *kept = &world->bodies.poses[slot];
    if (vec_equal(kept->turn, pose->turn) && kept->mirror == pose->mirror) {
        move_body(world, slot, pose->at);
    } else {
        replace_pose(world, slot, pose);
    }
}

static abut_status set_pose(abut_world *world, abut_body body, abut_pose pose, bool teleport,
                            abut_error *error) {
    abut_status status = ab_check_body(world, body, error);
    status = status != ABUT_OK ? status : ab_blame(error, check_pose(&pose), "pose");
    if (status == ABUT_OK && teleport) {
        appear_at(&world->bodies, body_slot(body), &pose);
        replace_pose(world, body_slot(body), &pose);
    } else if (status == ABUT_OK) {
        ab_pose_body(world, body_slot(body), &pose);
    }
    return status;
}

abut_status abut_world_set_pose(abut_world *world, abut_body body, abut_pose pose,
                                abut_error *error) {
    return set_pose(world, body, pose, false, error);
}

abut_status abut_world_teleport(abut_world *world, abut_body body, abut_pose pose,
                                abut_error *error) {
    return set_pose(world, body, pose, true, error);
}

static abut_status check_bulk(const abut_world *world, const abut_body *bodies,
                              const abut_vec *positions, size_t stride, size_t count,
                              abut_error *error) {
    if (!world) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, "world");
    }
    if (count > 0 && !bodies) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, "bodies");
    }
    return ab_check_stride("positions", positions, stride, count, error);
}

// Bodies that were added together have handles that count up, and are dealt with a run at a time.
enum { RUN = 8 };

// Whether these are the good handles of RUN slots in a row.
AB_INLINE bool is_run(const ab_bodies *columns, const abut_body *bodies) {
    uint64_t first = bodies[0], faults = ~first >> 32 & 1;
    if ((uint64_t)body_slot(first) + RUN > columns->slot_count) {
        return false;
    }
    const uint32_t *generations = columns->generations + body_slot(first);
    uint32_t stale = 0;
    for (size_t i = 0; i < RUN; i++) {
        faults |= (bodies[i] - i) ^ first;
        stale |= generations[i] ^ (uint32_t)(first >> 32);
    }
    return (faults | stale) == 0;
}

static abut_status check_handles(const abut_world *world, const abut_body *bodies, size_t count,
                                 abut_error *error) {
    size_t i = 0;
    while (i + RUN <= count && is_run(&world->bodies, bodies + i)) {
        i += RUN;
    }
    for (; i < count; i++) {
        if (AB_RARELY(!body_exists(&world->bodies, bodies[i]))) {
            return ab_blame_item(error, ABUT_STALE_HANDLE, "bodies", i);
        }
    }
    return ABUT_OK;
}

// For a world in which nothing is fast and no contact rests.
static void place_all(abut_world *world, const abut_body *bodies, const abut_vec *positions,
                      size_t stride, size_t count) {
    const ab_bodies columns = world->bodies;
    ab_toucher toucher = broad_begin_touching(&world->broad);
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = body_slot(bodies[i]);
        abut_vec at = vec_at(positions, i * stride);
        if (!AB_RARELY(same_place(at, columns.poses[slot].at))) {
            place_body(&columns, slot, at);
            broad_touch_next(&toucher, slot);
            columns.flags[slot] &= (uint8_t)~BODY_RIDING;
        }
    }
    broad_end_touching(&toucher);
}

typedef struct move_job {
    const abut_world *world;
    const abut_body *bodies;
    const abut_vec *positions;
    size_t stride;
    atomic_bool unfit;
} move_job;

// Rising slots show that no body comes twice, and keep each task to its own part of the columns.
static void check_share(void *data, ab_share share) {
    move_job *job = data;
    const abut_body *bodies = job->bodies;
    const char *first = (const char *)job->positions + share.begin * job->stride;
    size_t i = share.begin;
    while (i < share.end && body_exists(&job->world->bodies, bodies[i]) &&
           (i == 0 || body_slot(bodies[i - 1]) < body_slot(bodies[i]))) {
        i++;
    }
    if (i < share.end || !ab_all_near((const void *)first, job->stride, share.end - share.begin)) {
        atomic_store(&job->unfit, true);
    }
}

static void move_share(void *data, ab_share share) {
    const move_job *job = data;
    const ab_bodies columns = job->world->bodies;
    const abut_body *bodies = job->bodies;
    const abut_vec *positions = job->positions;
    for (size_t i = share.begin, stride = job->stride; i < share.end; i++) {
        move_in_task(&columns, body_slot(bodies[i]), vec_at(positions, i * stride));
    }
}

// False, with nothing changed, if the move is better made or refused on the calling thread.
static bool move_in_tasks(abut_world *world, const abut_body *bodies, const abut_vec *positions,
                          size_t stride, size_t count) {
    if (world->tasks.threads < 2 || count / POSITIONS_PER_SHARE < 2) {
        return false;
    }
    move_job job = {world, bodies, positions, stride, false};
    ab_share_out(&world->tasks, count, POSITIONS_PER_SHARE, check_share, &job);
    if (atomic_load(&job.unfit)) {
        return false;
    }
    ab_share_out(&world->tasks, count, POSITIONS_PER_SHARE, move_share, &job);
    ab_wake_moved(world, body_slot(bodies[0]), body_slot(bodies[count - 1]) + 1);
    return true;
}

abut_status abut_world_set_positions(abut_world *world, const abut_body *bodies,
                                     const abut_vec *positions, size_t stride, size_t count,
                                     abut_error *error) {
    stride = stride ? stride : sizeof *positions;
    abut_status status = check_bulk(world, bodies, positions, stride, count, error);
    if (status != ABUT_OK || move_in_tasks(world, bodies, positions, stride, count)) {
        return status;
    }
    status = check_handles(world, bodies, count, error);
    status =
        status != ABUT_OK ? status : ab_check_vectors("positions", positions, stride, count, error);
    if (status != ABUT_OK) {
        return status;
    }
    if (world->contacts.resting.count > 0 || any_with(&world->bodies, TRAIT_FAST)) {
        for (size_t i = 0; i < count; i++) {
            move_body(world, body_slot(bodies[i]), vec_at(positions, i * stride));
        }
        return ABUT_OK;
    }
    place_all(world, bodies, positions, stride, count);
    return ABUT_OK;
}

abut_status abut_world_get_positions(const abut_world *world, const abut_body *bodies,
                                     abut_vec *positions, size_t stride, size_t count,
                                     abut_error *error) {
    stride = stride ? stride : sizeof *positions;
    abut_status status = check_bulk(world, bodies, positions, stride, count, error);
    status = status != ABUT_OK ? status : check_handles(world, bodies, count, error);
    for (size_t i = 0; i < count && status == ABUT_OK; i++) {
        memcpy((char *)positions + i * stride, &world->bodies.poses[body_slot(bodies[i])].at,
               sizeof *positions);
    }
    return status;
}
