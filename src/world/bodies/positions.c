// Setting and reading poses and positions. A bulk write is split among tasks if its slots are in
// rising order, and is otherwise made on the calling thread.
#include "world/bodies/positions.h"

#include "base/error.h"
#include "base/strided.h"
#include "base/tasks/parallel_for.h"

enum { POSITIONS_PER_TASK = 1024 };

static void replace_body_pose(abut_world *world, uint32_t slot, const abut_pose *pose) {
    ab_bodies *bodies = &world->bodies;
    // A change of facing is not swept, and nor is the turn that comes with it.
    if ((bodies->traits[slot] & TRAIT_FAST) && bodies->poses[slot].mirror != pose->mirror) {
        bodies->starts[slot].turn = pose->turn;
    }
    bodies->poses[slot] = *pose;
    bodies->flags[slot] &= (uint8_t)~BODY_RIDING;
    ab_update_body_bounds(bodies, slot, &world->shapes);
    mark_body_changed(world, slot);
}

void ab_set_body_pose(abut_world *world, uint32_t slot, const abut_pose *pose) {
    const abut_pose *kept = &world->bodies.poses[slot];
    if (vec_equal(kept->turn, pose->turn) && kept->mirror == pose->mirror) {
        move_body(world, slot, pose->at);
    } else {
        replace_body_pose(world, slot, pose);
    }
}

static abut_status check_and_set_pose(abut_world *world, abut_body body, abut_pose pose,
                                      bool teleport, abut_error *error) {
    abut_status status = ab_check_body(world, body, error);
    status = status != ABUT_OK ? status : ab_blame(error, check_pose(&pose), "pose");
    if (status == ABUT_OK && teleport) {
        mark_body_appeared(&world->bodies, body_slot(body), &pose);
        replace_body_pose(world, body_slot(body), &pose);
    } else if (status == ABUT_OK) {
        ab_set_body_pose(world, body_slot(body), &pose);
    }
    return status;
}

abut_status abut_world_set_pose(abut_world *world, abut_body body, abut_pose pose,
                                abut_error *error) {
    return check_and_set_pose(world, body, pose, false, error);
}

abut_status abut_world_teleport(abut_world *world, abut_body body, abut_pose pose,
                                abut_error *error) {
    return check_and_set_pose(world, body, pose, true, error);
}

static abut_status check_bulk_positions(const abut_world *world, const abut_body *bodies,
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

// Bodies that were added together have consecutive handles, so handles are checked this many at a
// time.
enum { HANDLE_RUN = 8 };

// Whether the next HANDLE_RUN handles are all live, and name consecutive slots of one generation.
AB_INLINE bool is_live_handle_run(const ab_bodies *columns, const abut_body *bodies) {
    uint64_t first = bodies[0], faults = ~first >> 32 & 1;
    if ((uint64_t)body_slot(first) + HANDLE_RUN > columns->slot_count) {
        return false;
    }
    const uint32_t *generations = columns->generations + body_slot(first);
    uint32_t stale = 0;
    for (size_t i = 0; i < HANDLE_RUN; i++) {
        faults |= (bodies[i] - i) ^ first;
        stale |= generations[i] ^ (uint32_t)(first >> 32);
    }
    return (faults | stale) == 0;
}

static abut_status check_body_handles(const abut_world *world, const abut_body *bodies,
                                      size_t count, abut_error *error) {
    size_t i = 0;
    while (i + HANDLE_RUN <= count && is_live_handle_run(&world->bodies, bodies + i)) {
        i += HANDLE_RUN;
    }
    for (; i < count; i++) {
        if (AB_RARELY(!body_exists(&world->bodies, bodies[i]))) {
            return ab_blame_item(error, ABUT_STALE_HANDLE, "bodies", i);
        }
    }
    return ABUT_OK;
}

// A quicker loop of move_body(), for a world that has no fast body and no still contact.
static void set_positions_simply(abut_world *world, const abut_body *bodies,
                                 const abut_vec *positions, size_t stride, size_t count) {
    const ab_bodies columns = world->bodies;
    ab_move_marker toucher = broad_begin_marking(&world->broad);
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = body_slot(bodies[i]);
        abut_vec at = vec_at(positions, i * stride);
        if (!AB_RARELY(same_vec_bits(at, columns.poses[slot].at))) {
            place_body(&columns, slot, at);
            broad_mark_next(&toucher, slot);
            columns.flags[slot] &= (uint8_t)~BODY_RIDING;
        }
    }
    broad_end_marking(&toucher);
}

// In a crowd most bodies have moved, so eight slots in a row are marked at once where possible.
void ab_mark_bodies_moved_in_tasks(abut_world *world, uint32_t first, uint32_t end) {
    enum { CLEARED_FLAGS = BODY_MOVED_IN_TASK | BODY_HAS_STILL_CONTACT | BODY_RIDING };
    uint8_t *flags = world->bodies.flags;
    uint64_t seen = 0;
    ab_move_marker toucher = broad_begin_marking(&world->broad);
    for (uint32_t slot = first; slot < end;) {
        uint64_t eight = 0;
        uint32_t next = end - slot < sizeof eight ? end : slot + (uint32_t)sizeof eight;
        bool whole = next - slot == sizeof eight;
        if (whole) {
            memcpy(&eight, flags + slot, sizeof eight);
        }
        uint64_t moved = eight & in_each_byte(BODY_MOVED_IN_TASK);
        if (moved == in_each_byte(BODY_MOVED_IN_TASK) && broad_mark_eight(&toucher, slot)) {
            seen |= eight;
            eight &= ~in_each_byte(CLEARED_FLAGS);
            memcpy(flags + slot, &eight, sizeof eight);
        } else if (moved || !whole) {
            for (; slot < next; slot++) {
                if (flags[slot] & BODY_MOVED_IN_TASK) {
                    seen |= flags[slot];
                    flags[slot] &= (uint8_t)~CLEARED_FLAGS;
                    broad_mark_next(&toucher, slot);
                }
            }
        }
        slot = next;
    }
    broad_end_marking(&toucher);
    world->contacts.still_body_changed |= (seen & in_each_byte(BODY_HAS_STILL_CONTACT)) != 0;
}

typedef struct set_positions_job {
    const abut_world *world;
    const abut_body *bodies;
    const abut_vec *positions;
    size_t stride;
    atomic_bool unsuited; // A handle or a position is bad, or the slots do not rise.
} set_positions_job;

// Checks the handles and positions, and that the slots rise. Rising slots prove that no body is
// listed twice, so no two tasks write to the same slot.
static void check_positions_task(void *data, ab_task_range range) {
    set_positions_job *job = data;
    const abut_body *bodies = job->bodies;
    const char *first = (const char *)job->positions + range.begin * job->stride;
    size_t i = range.begin;
    while (i < range.end && body_exists(&job->world->bodies, bodies[i]) &&
           (i == 0 || body_slot(bodies[i - 1]) < body_slot(bodies[i]))) {
        i++;
    }
    if (i < range.end ||
        !ab_surely_in_range((const void *)first, job->stride, range.end - range.begin)) {
        atomic_store(&job->unsuited, true);
    }
}

static void set_positions_task(void *data, ab_task_range range) {
    const set_positions_job *job = data;
    const ab_bodies columns = job->world->bodies;
    const abut_body *bodies = job->bodies;
    const abut_vec *positions = job->positions;
    for (size_t i = range.begin, stride = job->stride; i < range.end; i++) {
        move_body_in_task(&columns, body_slot(bodies[i]), vec_at(positions, i * stride));
    }
}

// Returns false, with nothing changed, if the calling thread should do the work instead: there are
// too few threads or bodies, the slots do not rise, or a bad argument needs its message.
static bool set_positions_in_tasks(abut_world *world, const abut_body *bodies,
                                   const abut_vec *positions, size_t stride, size_t count) {
    if (world->tasks.threads < 2 || count / POSITIONS_PER_TASK < 2) {
        return false;
    }
    set_positions_job job = {world, bodies, positions, stride, false};
    ab_parallel_for(&world->tasks, count, POSITIONS_PER_TASK, check_positions_task, &job);
    if (atomic_load(&job.unsuited)) {
        return false;
    }
    ab_parallel_for(&world->tasks, count, POSITIONS_PER_TASK, set_positions_task, &job);
    ab_mark_bodies_moved_in_tasks(world, body_slot(bodies[0]), body_slot(bodies[count - 1]) + 1);
    return true;
}

abut_status abut_world_set_positions(abut_world *world, const abut_body *bodies,
                                     const abut_vec *positions, size_t stride, size_t count,
                                     abut_error *error) {
    stride = stride ? stride : sizeof *positions;
    abut_status status = check_bulk_positions(world, bodies, positions, stride, count, error);
    if (status != ABUT_OK || set_positions_in_tasks(world, bodies, positions, stride, count)) {
        return status;
    }
    status = check_body_handles(world, bodies, count, error);
    status =
        status != ABUT_OK ? status : ab_check_vectors("positions", positions, stride, count, error);
    if (status != ABUT_OK) {
        return status;
    }
    if (world->contacts.still.count > 0 || any_body_has(&world->bodies, TRAIT_FAST)) {
        for (size_t i = 0; i < count; i++) {
            move_body(world, body_slot(bodies[i]), vec_at(positions, i * stride));
        }
        return ABUT_OK;
    }
    set_positions_simply(world, bodies, positions, stride, count);
    return ABUT_OK;
}

abut_status abut_world_get_positions(const abut_world *world, const abut_body *bodies,
                                     abut_vec *positions, size_t stride, size_t count,
                                     abut_error *error) {
    stride = stride ? stride : sizeof *positions;
    abut_status status = check_bulk_positions(world, bodies, positions, stride, count, error);
    status = status != ABUT_OK ? status : check_body_handles(world, bodies, count, error);
    for (size_t i = 0; i < count && status == ABUT_OK; i++) {
        memcpy((char *)positions + i * stride, &world->bodies.poses[body_slot(bodies[i])].at,
               sizeof *positions);
    }
    return status;
}
