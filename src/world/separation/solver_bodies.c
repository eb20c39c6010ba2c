// Copying the world's bodies into the solver, and their new positions back.
//
// The strips' borders are quantiles of a sample of the bodies' positions. Bodies are put in their
// strips by a parallel counting sort, with a task for each section.
#include "world/separation/solver_bodies.h"

#include "base/heap.h"
#include "base/tasks/parallel_for.h"
#include "world/bodies/flag_scan.h"
#include "world/bodies/positions.h"
#include "world/separation/walls.h"

// If there are several strips, they hold at least LEAST_STRIP_CONSTRAINTS constraints on average.
enum { LEAST_STRIP_CONSTRAINTS = 768, SAMPLES_PER_STRIP = 8 };

enum {
    JOINING_FLAGS = BODY_NEWLY_CONSTRAINED | BODY_IN_STATIC,
    SOLVER_BODY_FLAGS = BODY_CONSTRAINED | JOINING_FLAGS
};

typedef struct strip_sort_job {
    abut_world *world;
    bool by_x;                   // The strips are vertical, and the borders are x coordinates.
    double borders[MOST_STRIPS]; // Where each strip but the first begins.
} strip_sort_job;

static void flag_joining_bodies(const abut_world *world) {
    const ab_solver *solver = &world->solver;
    for (size_t index = 0; index < solver->section_count; index++) {
        const ab_slot_section *section = &solver->sections[index];
        const uint32_t *joining = (const uint32_t *)solver->joining.items + 2 * section->first;
        for (size_t i = 0; i < section->joining_count; i++) {
            world->bodies.flags[joining[i] & ~JOINS_BY_STATIC] |=
                joining[i] & JOINS_BY_STATIC ? BODY_IN_STATIC : BODY_NEWLY_CONSTRAINED;
        }
    }
}

static bool strip_sample_before(const void *a, const void *b) {
    return *(const double *)a < *(const double *)b;
}

// Gives each strip an equal part of a sample of the bodies. Strips are horizontal, since a map
// stores its cells by rows, unless the sample is more than twice as wide as it is tall.
static void choose_strip_borders(strip_sort_job *job) {
    const ab_bodies *bodies = &job->world->bodies;
    size_t strips = job->world->solver.strip_count, wanted = strips * SAMPLES_PER_STRIP, count = 0;
    double xs[MOST_STRIPS * SAMPLES_PER_STRIP], ys[MOST_STRIPS * SAMPLES_PER_STRIP];
    abut_bounds all = bounds_empty();
    for (uint64_t i = 0; i < wanted; i++) {
        size_t slot = (size_t)(bodies->slot_count * i / wanted);
        size_t end = (size_t)(bodies->slot_count * (i + 1) / wanted);
        while (slot < end && !(bodies->flags[slot] & SOLVER_BODY_FLAGS)) {
            slot++;
        }
        if (slot < end) {
            abut_vec at = bodies->poses[slot].at;
            all = bounds_join(all, bounds_at(at));
            xs[count] = at.x;
            ys[count++] = at.y;
        }
    }
    job->by_x = all.max.x - all.min.x > 2 * (all.max.y - all.min.y);
    double *sample = job->by_x ? xs : ys;
    heap_sort(sample, count, sizeof *sample, strip_sample_before);
    for (size_t i = 1; i < strips && count > 0; i++) {
        job->borders[i] = sample[count * i / strips];
    }
}

// Finds each body's strip by binary search. All the searches advance together, so the processor
// need not wait for one comparison before it starts the next.
static void find_strips(const strip_sort_job *job, const uint32_t *slots, size_t count,
                        uint32_t *restrict strips) {
    const abut_pose *poses = job->world->bodies.poses;
    double places[AB_FLAGGED_BATCH];
    for (size_t i = 0; i < count; i++) {
        places[i] = job->by_x ? poses[slots[i]].at.x : poses[slots[i]].at.y;
        strips[i] = 0;
    }
    for (uint32_t stride = job->world->solver.strip_count / 2; stride > 0; stride /= 2) {
        const double *borders = job->borders + stride;
        for (size_t i = 0; i < count; i++) {
            strips[i] += stride * (places[i] >= borders[strips[i]]);
        }
    }
}

// Counts a section's solver bodies in each strip, and writes each one's strip to `numbers`.
static void count_section_bodies(const strip_sort_job *job, size_t section) {
    const ab_bodies *bodies = &job->world->bodies;
    ab_solver *solver = &job->world->solver;
    uint32_t *numbers = solver->numbers.items, counts[MOST_CONSTRAINT_LISTS] = {0};
    uint32_t next = first_slot_of_section(solver, bodies, section);
    for (uint32_t end = first_slot_of_section(solver, bodies, section + 1); next < end;) {
        uint32_t slots[AB_FLAGGED_BATCH], strips[AB_FLAGGED_BATCH];
        size_t count = ab_list_flagged(bodies, SOLVER_BODY_FLAGS, &next, end, slots);
        find_strips(job, slots, count, strips);
        for (size_t i = 0; i < count; i++) {
            numbers[slots[i]] = strips[i];
            counts[strips[i]]++;
        }
    }
    memcpy(solver->body_runs[section], counts, sizeof counts);
}

static void count_solver_bodies_task(void *data, ab_task_range range) {
    for (size_t section = range.begin; section < range.end; section++) {
        count_section_bodies(data, section);
    }
}

// Only solid hitboxes count, so that a wide sensor does not make a body larger to the solver.
static AB_NOINLINE double largest_solid_hitbox_size(const abut_world *world, uint32_t slot) {
    double size = 0;
    for (const ab_hitbox *hitbox = FIRST_HITBOX(&world->bodies, slot); hitbox;
         hitbox = next_hitbox(&world->bodies, hitbox)) {
        size = is_solid_hitbox(hitbox) ? greater(size, shape_size(shape_of(world, hitbox))) : size;
    }
    return size;
}

AB_INLINE void init_solver_body(const abut_world *world, const ab_bodies *bodies, uint32_t slot,
                                size_t index) {
    ab_relative_bounds relative = bodies->relative_bounds[slot];
    uint32_t flags = bodies->flags[slot];
    double size = bodies->traits[slot] & TRAIT_FILTERED
                      ? largest_solid_hitbox_size(world, slot)
                      : greater(relative.right - relative.left, relative.bottom - relative.top);
    double extent =
        greater(greater(-relative.left, relative.right), greater(-relative.top, relative.bottom));
    ((ab_solver_body *)world->solver.bodies.items)[index] =
        (ab_solver_body){.at = bodies->poses[slot].at,
                         .push = flags & BODY_CONSTRAINED ? bodies->pushes[slot] : vec(0, 0),
                         .max_depth = -INFINITY,
                         .size = (float)size,
                         .extent = (float)greater(extent, 0),
                         .slot = slot,
                         .in_static = flags & BODY_IN_STATIC};
    ((ab_particle *)world->solver.particles.items)[index] =
        (ab_particle){.inverse_mass = 1 / weight_of(bodies, slot)};
    prefetch((ab_solver_body *)world->solver.bodies.items + index + RUN_PREFETCH_AHEAD);
    prefetch((ab_particle *)world->solver.particles.items + index + RUN_PREFETCH_AHEAD);
}

static void sort_section_bodies(const abut_world *world, size_t section) {
    const ab_bodies bodies = world->bodies;
    const ab_solver *solver = &world->solver;
    uint32_t *numbers = solver->numbers.items, places[MOST_CONSTRAINT_LISTS];
    memcpy(places, solver->body_runs[section], sizeof places);
    uint32_t next = first_slot_of_section(solver, &bodies, section);
    for (uint32_t end = first_slot_of_section(solver, &bodies, section + 1); next < end;) {
        uint32_t slots[AB_FLAGGED_BATCH];
        size_t count = ab_list_flagged(&world->bodies, SOLVER_BODY_FLAGS, &next, end, slots);
        for (size_t i = 0; i < count; i++) {
            uint32_t index = places[numbers[slots[i]]]++;
            numbers[slots[i]] |= index << STRIP_BITS;
            init_solver_body(world, &bodies, slots[i], index);
        }
    }
}

static void sort_solver_bodies_task(void *data, ab_task_range range) {
    for (size_t section = range.begin; section < range.end; section++) {
        sort_section_bodies(data, section);
    }
}

static bool reserve_solver_bodies(abut_world *world, size_t count) {
    ab_solver *solver = &world->solver;
    const abut_allocator *allocator = &world->allocator;
    return reserve_scratch(allocator, &solver->bodies, count + RUN_PREFETCH_AHEAD,
                           sizeof(ab_solver_body)) &&
           reserve_scratch(allocator, &solver->particles, count + RUN_PREFETCH_AHEAD,
                           sizeof(ab_particle)) &&
           reserve_scratch(allocator, &solver->walls, world_has_walls(world) ? count : 0,
                           sizeof(ab_body_walls)) &&
           (count == 0 || ab_bodies_grow(&world->bodies, allocator, 0, COLUMN_PUSHES));
}

bool ab_gather_solver_bodies(abut_world *world, size_t constraint_count) {
    ab_solver *solver = &world->solver;
    if (!ab_array_reserve_exactly(&world->allocator, &solver->numbers, world->bodies.capacity,
                                  sizeof(uint32_t))) {
        return false;
    }
    flag_joining_bodies(world);
    solver->strip_count =
        power_of_two_parts(constraint_count, LEAST_STRIP_CONSTRAINTS, MOST_STRIPS);
    strip_sort_job job = {.world = world};
    if (solver->strip_count > 1) {
        choose_strip_borders(&job);
    }
    ab_parallel_for(&world->tasks, solver->section_count, 1, count_solver_bodies_task, &job);
    uint32_t count = prefix_sum_runs(solver->body_runs, solver->section_count, solver->strip_count);
    solver->bodies.count = 0;
    if (!reserve_solver_bodies(world, count)) {
        for (uint32_t slot = 0; slot < world->bodies.slot_count; slot++) {
            world->bodies.flags[slot] &= (uint8_t)~JOINING_FLAGS;
        }
        return false;
    }
    solver->bodies.count = count;
    ab_parallel_for(&world->tasks, solver->section_count, 1, sort_solver_bodies_task, world);
    return true;
}

AB_INLINE void scatter_solver_body(const ab_bodies *bodies, const ab_solver_body *body,
                                   bool first_call) {
    uint32_t slot = body->slot, flags = bodies->flags[slot] & ~(uint32_t)JOINING_FLAGS;
    if (first_call) {
        bodies->pushes[slot] = body->push;
        flags =
            (flags & ~(uint32_t)BODY_CONSTRAINED) | (has_constraints(body) ? BODY_CONSTRAINED : 0);
    }
    bodies->flags[slot] = (uint8_t)flags;
    move_body_in_task(bodies, slot, body->at);
}

void ab_scatter_solver_bodies(const abut_world *world, size_t section) {
    const ab_bodies bodies = world->bodies;
    const ab_solver *solver = &world->solver;
    const uint32_t *numbers = solver->numbers.items;
    const ab_solver_body *solver_bodies = solver->bodies.items;
    bool first_call = !world->contacts.separated;
    uint32_t next = first_slot_of_section(solver, &bodies, section);
    for (uint32_t end = first_slot_of_section(solver, &bodies, section + 1); next < end;) {
        uint32_t slots[AB_FLAGGED_BATCH];
        size_t count = ab_list_flagged(&world->bodies, SOLVER_BODY_FLAGS, &next, end, slots);
        for (size_t i = 0; i < count; i++) {
            const ab_solver_body *body = &solver_bodies[numbers[slots[i]] >> STRIP_BITS];
            prefetch(body + RUN_PREFETCH_AHEAD);
            scatter_solver_body(&bodies, body, first_call);
        }
    }
}
