// The solver's passes over its constraints: projected Gauss-Seidel on positions.
//
// Each pass runs the even strips' lists in parallel, then the odd ones, and then the list of the
// constraints that are left: see solver_state.h.
#include "world/separation/gauss_seidel.h"

#include "base/tasks/parallel_for.h"

// There are four iterations: in each pass, a list gets two in a row while it is in the cache.
enum { SOLVER_PASSES = 2 };

// The warm start's force is clamped to this many times the force that would just remove the
// overlap. So a push that has ended leaves no force behind, and the force in a jam cannot grow for
// ever.
#define MOST_WARM_START 16

typedef void (*constraint_pass)(const ab_solver *solver, ab_constraint *constraint,
                                const ab_constraint *end);

static void warm_start_constraints(const ab_solver *solver, ab_constraint *constraint,
                                   const ab_constraint *end) {
    ab_particle *particles = solver->particles.items;
    ab_solver_body *solver_bodies = solver->bodies.items;

    for (; constraint < end; constraint++) {
        ab_particle *a = &particles[constraint->a], *b = &particles[constraint->b];
        double depth = constraint->depth;
        double force = lesser(constraint->force, MOST_WARM_START * greater(depth, 0) /
                                                     (a->inverse_mass + b->inverse_mass));
        duo push = duo_scale(duo_load(&constraint->normal), force);
        constraint->force = force;
        duo_store(&a->move, duo_add(duo_load(&a->move), duo_scale(push, a->inverse_mass)));
        duo_store(&b->move, duo_sub(duo_load(&b->move), duo_scale(push, b->inverse_mass)));
        ab_solver_body *pair[] = {&solver_bodies[constraint->a], &solver_bodies[constraint->b]};
        for (size_t i = 0; i < 2; i++) {
            pair[i]->total_force += force;
            pair[i]->max_depth =
                pair[i]->max_depth > (float)depth ? pair[i]->max_depth : (float)depth;
        }
    }
}

// A particle's effective inverse mass along a unit direction. A particle that is pressed against a
// wall can only slide along the wall, so it yields less.
AB_INLINE double inverse_mass_along(const ab_solver *solver, const ab_particle *particle,
                                    abut_vec direction) {
    if (!particle->walls) {
        return particle->inverse_mass;
    }
    const ab_body_walls *walls = walls_of_particle(solver, particle);
    double slide = vec_cross(walls->blocked, direction),
           square = vec_dot(walls->blocked, walls->blocked);
    return square > 0 ? particle->inverse_mass * (slide * slide / square) : particle->inverse_mass;
}

// Corrects a constraint's force for the overlap that is left, and returns the change.
// `inverse_mass` is the sum for the two particles.
AB_INLINE double correct_constraint_force(ab_constraint *constraint, const ab_particle *a,
                                          const ab_particle *b, double inverse_mass) {
    double softness = (double)a->softness + b->softness, stiffness = 1 / (inverse_mass + softness);
    duo parted =
        duo_dot(duo_load(&constraint->normal), duo_sub(duo_load(&a->move), duo_load(&b->move)));
    double change =
        greater((constraint->depth - softness * constraint->force - duo_x(parted)) * stiffness,
                -constraint->force);
    constraint->force += change;
    return change;
}

static AB_NOINLINE void solve_constraint_near_walls(const ab_solver *solver,
                                                    ab_constraint *constraint, ab_particle *a,
                                                    ab_particle *b) {
    double inverse_mass = inverse_mass_along(solver, a, constraint->normal) +
                          inverse_mass_along(solver, b, constraint->normal);
    // For two bodies jammed between walls the sum is zero, so it is clamped to avoid a huge force.
    double change = correct_constraint_force(
        constraint, a, b, greater(inverse_mass, lesser(a->inverse_mass, b->inverse_mass)));
    push_particle(solver, a, vec_scale(constraint->normal, change * a->inverse_mass));
    push_particle(solver, b, vec_scale(constraint->normal, -change * b->inverse_mass));
}

static void iterate_constraints(const ab_solver *solver, ab_constraint *constraint,
                                const ab_constraint *end) {
    ab_particle *particles = solver->particles.items;
    for (; constraint < end; constraint++) {
        ab_particle *a = &particles[constraint->a], *b = &particles[constraint->b];
        if (AB_RARELY(a->walls | b->walls)) {
            solve_constraint_near_walls(solver, constraint, a, b);
            continue;
        }
        duo normal = duo_load(&constraint->normal);
        duo by_a = duo_scale(normal, a->inverse_mass), by_b = duo_scale(normal, b->inverse_mass);
        double change =
            correct_constraint_force(constraint, a, b, a->inverse_mass + b->inverse_mass);
        duo_store(&a->move, duo_add(duo_load(&a->move), duo_scale(by_a, change)));
        duo_store(&b->move, duo_sub(duo_load(&b->move), duo_scale(by_b, change)));
    }
}

static void iterate_constraints_twice(const ab_solver *solver, ab_constraint *constraint,
                                      const ab_constraint *end) {
    iterate_constraints(solver, constraint, end);
    iterate_constraints(solver, constraint, end);
}

typedef struct constraint_pass_job {
    const ab_solver *solver;
    constraint_pass pass;
    size_t parity; // 0 for the even strips' lists, and 1 for the odd ones.
} constraint_pass_job;

static void run_pass_on_list(const constraint_pass_job *job, size_t list) {
    const ab_solver *solver = job->solver;
    ab_constraint *constraints = solver->constraints.items;
    job->pass(solver, constraints + solver->constraint_runs[0][list],
              constraints + solver->constraint_runs[solver->section_count][list]);
}

static void run_pass_task(void *data, ab_task_range range) {
    const constraint_pass_job *job = data;
    for (size_t i = range.begin; i < range.end; i++) {
        run_pass_on_list(job, 2 * i + job->parity);
    }
}

static void run_pass_on_all_lists(const abut_world *world, constraint_pass pass) {
    const ab_solver *solver = &world->solver;
    constraint_pass_job job = {solver, pass, 0};
    if (solver->constraints.count == 0) {
        return;
    }
    for (; job.parity < 2; job.parity++) {
        ab_parallel_for(&world->tasks, (solver->strip_count + 1 - job.parity) / 2, 1, run_pass_task,
                        &job);
    }
    run_pass_on_list(&job, solver->strip_count);
}

void ab_warm_start(const abut_world *world) {
    run_pass_on_all_lists(world, warm_start_constraints);
}

void ab_solve_constraints(const abut_world *world) {
    for (int i = 0; i < SOLVER_PASSES; i++) {
        run_pass_on_all_lists(world, iterate_constraints_twice);
    }
}
