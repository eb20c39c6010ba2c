// The first and last stages of a separation: gathering the solver's input from the world, and
// scattering its results back.
//
// Constraints are put in their strips' lists by a parallel counting sort, with a task for each
// section.
#include "world/separation/gather_scatter.h"

#include "base/tasks/parallel_for.h"
#include "world/bodies/positions.h"
#include "world/separation/constraints.h"
#include "world/separation/solver_bodies.h"

// The list for a constraint, given its two bodies' entries in ab_solver::numbers.
AB_INLINE uint32_t constraint_list_of(const ab_solver *solver, uint32_t number_a,
                                      uint32_t number_b) {
    uint32_t a = number_a % MOST_STRIPS, b = number_b % MOST_STRIPS;
    uint32_t first = a < b ? a : b;
    return a + b <= 2 * first + 1 ? first : solver->strip_count;
}

static void count_constraints_task(void *data, ab_task_range range) {
    ab_solver *solver = data;
    const uint32_t *numbers = solver->numbers.items;
    for (size_t index = range.begin; index < range.end; index++) {
        const ab_slot_section *section = &solver->sections[index];
        const ab_found_constraint *found =
            (const ab_found_constraint *)solver->found.items + section->first;
        uint32_t counts[MOST_CONSTRAINT_LISTS] = {0};
        for (size_t i = 0; i < section->count; i++) {
            abut_pair slots = slots_of_rank(found[i].kept.rank);
            if (found[i].depth > -INFINITY) {
                counts[constraint_list_of(solver, numbers[slots.a], numbers[slots.b])]++;
            }
        }
        memcpy(solver->constraint_runs[index], counts, sizeof counts);
    }
}

static void sort_section_constraints(const abut_world *world, size_t index) {
    const ab_solver *solver = &world->solver;
    const ab_slot_section section = solver->sections[index];
    const ab_found_constraint *found =
        (const ab_found_constraint *)solver->found.items + section.first;
    const uint32_t *numbers = solver->numbers.items;
    ab_constraint *constraints = solver->constraints.items;
    ab_kept_constraint *kept = world->contacts.kept_constraints.items;
    uint32_t *places = solver->places.items, next[MOST_CONSTRAINT_LISTS];
    // Only the first separation after a step is warm-started.
    bool first_call = !world->contacts.separated;
    memcpy(next, solver->constraint_runs[index], sizeof next);
    for (size_t i = 0, kept_index = section.first_kept; i < section.count; i++) {
        if (found[i].depth == -INFINITY) {
            continue;
        }
        abut_pair slots = slots_of_rank(found[i].kept.rank);
        uint32_t a = numbers[slots.a], b = numbers[slots.b],
                 place = next[constraint_list_of(solver, a, b)]++;
        prefetch(&constraints[place + RUN_PREFETCH_AHEAD]);
        constraints[place] =
            (ab_constraint){found[i].normal, found[i].depth, first_call ? found[i].kept.force : 0,
                            a >> STRIP_BITS, b >> STRIP_BITS};
        if (first_call) {
            kept[kept_index] = found[i].kept;
            places[kept_index++] = place;
        }
    }
}

static void sort_constraints_task(void *data, ab_task_range range) {
    for (size_t index = range.begin; index < range.end; index++) {
        sort_section_constraints(data, index);
    }
}

bool ab_solver_gather(abut_world *world) {
    ab_solver *solver = &world->solver;
    const abut_allocator *allocator = &world->allocator;
    if (!ab_find_constraints(world)) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < solver->section_count; i++) {
        solver->sections[i].first_kept = count;
        count += solver->sections[i].count - solver->sections[i].dropped;
    }
    if (!reserve_scratch(allocator, &solver->constraints, count + RUN_PREFETCH_AHEAD,
                         sizeof(ab_constraint)) ||
        !reserve_scratch(allocator, &solver->places, count, sizeof(uint32_t)) ||
        !reserve_scratch(allocator, &world->contacts.kept_constraints, count,
                         sizeof(ab_kept_constraint)) ||
        !ab_gather_solver_bodies(world, count)) {
        return false;
    }
    ab_parallel_for(&world->tasks, solver->section_count, 1, count_constraints_task, solver);
    solver->constraints.count =
        prefix_sum_runs(solver->constraint_runs, solver->section_count, solver->strip_count + 1);
    ab_parallel_for(&world->tasks, solver->section_count, 1, sort_constraints_task, world);
    return true;
}

static void store_constraint_forces(const abut_world *world, const ab_slot_section *section) {
    const ab_constraint *constraints = world->solver.constraints.items;
    const uint32_t *places = world->solver.places.items;
    ab_kept_constraint *kept = world->contacts.kept_constraints.items;
    for (size_t i = section->first_kept, end = i + section->count - section->dropped; i < end;
         i++) {
        prefetch(&constraints[places[i] + RUN_PREFETCH_AHEAD].force);
        kept[i].force = (float)lesser(constraints[places[i]].force, FLT_MAX);
        kept[i].idle =
            (uint8_t)((kept[i].idle + (kept[i].idle < UINT8_MAX)) * (kept[i].force == 0));
    }
}

static void scatter_sections_task(void *data, ab_task_range range) {
    const abut_world *world = data;
    for (size_t index = range.begin; index < range.end; index++) {
        ab_scatter_solver_bodies(world, index);
        if (!world->contacts.separated) {
            store_constraint_forces(world, &world->solver.sections[index]);
        }
    }
}

void ab_solver_scatter(abut_world *world) {
    ab_parallel_for(&world->tasks, world->solver.section_count, 1, scatter_sections_task, world);
    ab_mark_bodies_moved_in_tasks(world, 0, world->bodies.slot_count);
    if (!world->contacts.separated) {
        world->contacts.kept_constraints.count = world->solver.constraints.count;
    }
    world->contacts.separated = true;
}
