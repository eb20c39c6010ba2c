// abut_world_separate(): pushing overlapping bodies apart, by position-based dynamics.
//
// A few Gauss-Seidel iterations (gauss_seidel.h) separate a small group, but cannot carry a push
// across a deep crowd. Three more measures keep a crowd from jittering:
//
// - Warm start: a constraint starts with the force that it ended with in the last frame.
// - Softness: the constraints of a squeezed body keep an overlap in proportion to their forces, as
//   in XPBD. Rigid constraints with a warm start are unstable.
// - Inertia: a squeezed body gets a fraction of the last frame's push again. Its neighbours then
//   need not resist all of its own movement, so the pressure in a crowd grows only as the square
//   root of the crowd's depth.
//
// A body is squeezed if its pushes partly cancel out. A body with one constraint is never squeezed,
// so a lone pair is separated exactly.
#include "world/world.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/tasks/parallel_for.h"
#include "world/separation/gather_scatter.h"
#include "world/separation/gauss_seidel.h"
#include "world/separation/walls.h"

// A body's pressure is the part of its pushes that cancels out, as a fraction of its size. At
// HALF_INERTIA_PRESSURE a body gets half of the last frame's push again. That fraction rises with
// the pressure, up to MOST_INERTIA.
#define HALF_INERTIA_PRESSURE 0.05
#define MOST_INERTIA 0.95

// The last frame's push is clamped to this fraction of the body's size before it is repeated. A
// longer push comes from an impact, and not from steady pressure.
#define MOST_REPEATED_PUSH 0.25

// A fully soft constraint keeps an overlap of this fraction of the distance that its force moves
// its bodies. Softness rises with pressure, and is full from SOFT_PRESSURE on.
#define SQUEEZED_SOFTNESS 0.25
#define SOFT_PRESSURE 0.005

// Bodies that are jammed in a straight row push only along the row. So a squeezed body whose
// overlap is deeper than BUCKLING_DEPTH gets a tiny pseudo-random push, which makes a row of round
// bodies buckle. A row of flat faces does not buckle, so POPPING_FRACTION of any depth beyond
// POPPING_DEPTH is added to that push. The depths and BUCKLING_PUSH are fractions of its size.
#define BUCKLING_DEPTH 0x1p-5
#define BUCKLING_PUSH 0x1p-20
#define POPPING_DEPTH 0.3
#define POPPING_FRACTION 0.25

// A constraint treats round surfaces as flat, so a body that is wedged between two others could be
// shot far along the wedge. Its move is therefore clamped to MOST_MOVE_IN_DEPTHS times its deepest
// overlap, plus MOST_MOVE_IN_SIZES times its size.
#define MOST_MOVE_IN_DEPTHS 1.5
#define MOST_MOVE_IN_SIZES 0.5

// Walls are gathered out to where a body is likely to be pushed, plus this fraction of its size.
#define WALL_SEARCH_MARGIN 0.125

// Measures a body's pressure after the warm start. From that it sets the body's softness, and
// repeats part of the last frame's push.
AB_INLINE void apply_softness_and_inertia(const ab_solver_body *body, ab_particle *particle) {
    double squeeze = body->total_force * (1 - AB_TURN_SLACK) * particle->inverse_mass -
                     vec_length(particle->move);
    double pressure = greater(squeeze, 0) / (body->size + DBL_MIN);
    double inertia =
        lesser(1 - HALF_INERTIA_PRESSURE / (HALF_INERTIA_PRESSURE + pressure), MOST_INERTIA);
    particle->softness = (float)(SQUEEZED_SOFTNESS * particle->inverse_mass *
                                 lesser(pressure * (1 / SOFT_PRESSURE), 1));
    double longest = MOST_REPEATED_PUSH * body->size, length = vec_largest(body->push);
    inertia *= AB_RARELY(length > longest) ? longest / length : 1;
    particle->move = vec_along(particle->move, body->push, inertia);
}

// Gives a jammed body its pseudo-random push. A push into the body's nearest wall would be blocked,
// so such a push is reversed.
static void push_out_of_jam(const ab_solver *solver, const ab_solver_body *body,
                            ab_particle *particle) {
    double too_deep = greater(body->max_depth - POPPING_DEPTH * body->size, 0);
    abut_vec push = vec_scale(jitter_of_slot(body->slot),
                              BUCKLING_PUSH * body->size + POPPING_FRACTION * too_deep);
    const ab_free_region *region =
        particle->walls ? &walls_of_particle(solver, particle)->region : NULL;
    bool blocked = region && region->count > 0 && vec_dot(push, region->planes[0].normal) < 0;
    push_particle(solver, particle, blocked ? vec_neg(push) : push);
}

// Finds a body's free region, after freeing the body if it is in a wall. Returns false if no wall
// is near enough to matter.
static bool gather_body_walls(const abut_world *world, const ab_solver_body *body,
                              ab_body_walls *walls) {
    walls->from = body->at;
    if (!ab_find_body_free_region(world, body->slot, walls->from, body->wall_reach,
                                  &walls->region)) {
        walls->from = ab_slide_on_walls(world, body->slot, body->at, vec(0, 0));
        if (!ab_find_body_free_region(world, body->slot, walls->from, body->wall_reach,
                                      &walls->region)) {
            // The body is stuck in a wall. A negative reach means that no move is known to be free.
            free_region_begin(&walls->region, -1);
        }
    }
    walls->freeing = vec_sub(walls->from, body->at);
    walls->wanted = vec(0, 0);
    return walls->region.count > 0 || walls->region.reach < body->wall_reach ||
           !vec_is_zero(walls->freeing);
}

// Prepares up to AB_CULLED_AT_ONCE solver bodies for the iterations: their softness, inertia and
// walls, and the pushes that break jams. `next_walls` is the first unused index in
// ab_solver::walls, and its new value is returned.
static uint32_t prepare_solver_batch(const abut_world *world, uint32_t first, uint32_t count,
                                     uint32_t next_walls) {
    const ab_solver *solver = &world->solver;
    ab_solver_body *solver_bodies = (ab_solver_body *)solver->bodies.items + first;
    ab_particle *particles = (ab_particle *)solver->particles.items + first;
    abut_bounds boxes[AB_CULLED_AT_ONCE];
    for (uint32_t i = 0; i < count; i++) {
        ab_solver_body *body = &solver_bodies[i];
        apply_softness_and_inertia(body, &particles[i]);
        body->wall_reach = (float)(WALL_SEARCH_MARGIN * body->size + greater(body->max_depth, 0) +
                                   vec_largest(particles[i].move));
        boxes[i] = bounds_grown(bounds_at(body->at), (double)body->extent + body->wall_reach);
    }
    uint64_t near = ab_near_walls(world, boxes, count);
    for (uint64_t left = near; left; left &= left - 1) {
        prefetch_body(world, solver_bodies[lowest_bit_64(left)].slot);
    }
    for (; near; near &= near - 1) {
        int i = lowest_bit_64(near);
        ab_body_walls *walls = (ab_body_walls *)solver->walls.items + next_walls;
        if ((has_constraints(&solver_bodies[i]) || solver_bodies[i].in_static) &&
            gather_body_walls(world, &solver_bodies[i], walls)) {
            particles[i].walls = ++next_walls;
            // The move that freed the body counts towards the move that its constraints ask for.
            push_particle(solver, &particles[i], vec_sub(particles[i].move, walls->freeing));
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (solver_bodies[i].max_depth > BUCKLING_DEPTH * solver_bodies[i].size &&
            particles[i].softness > 0) {
            push_out_of_jam(solver, &solver_bodies[i], &particles[i]);
        }
    }
    return next_walls;
}

static void prepare_strips_task(void *data, ab_task_range range) {
    const abut_world *world = data;
    const ab_solver *solver = &world->solver;
    for (size_t strip = range.begin; strip < range.end; strip++) {
        uint32_t first = solver->body_runs[0][strip], next_walls = first;
        for (uint32_t end = solver->body_runs[solver->section_count][strip]; first < end;) {
            uint32_t count = end - first < AB_CULLED_AT_ONCE ? end - first : AB_CULLED_AT_ONCE;
            next_walls = prepare_solver_batch(world, first, count, next_walls);
            first += count;
        }
    }
}

// Where a solver body ends. A move that is known to meet no wall is taken as it is, and any other
// is slid along the walls. A move that would leave the range of coordinates is not made.
AB_INLINE abut_vec solved_position(const abut_world *world, const ab_solver_body *body,
                                   const ab_particle *particle) {
    const ab_body_walls *walls =
        particle->walls ? walls_of_particle(&world->solver, particle) : NULL;
    abut_vec from = walls ? walls->from : body->at;
    abut_vec move = walls ? free_region_clamp(&walls->region, walls->wanted) : particle->move;
    double most =
        MOST_MOVE_IN_DEPTHS * greater(body->max_depth, 0) + MOST_MOVE_IN_SIZES * body->size;
    if (AB_RARELY(vec_dot(move, move) > most * most)) {
        move = vec_scale(move, most / vec_length(move));
    }
    // A move as small as rounding is dropped, or the body would count as changed in every step.
    move = vec_largest(move) > rounding_error(0, body->size) ? move : vec(0, 0);
    bool sure =
        walls ? free_region_allows(&walls->region, move) : vec_largest(move) <= body->wall_reach;
    abut_vec end = vec_add(from, move);
    if (AB_RARELY(!(vec_largest(end) <= AB_MAX_COORDINATE))) {
        return from;
    }
    return sure ? end : ab_slide_on_walls(world, body->slot, from, move);
}

static void finish_strips_task(void *data, ab_task_range range) {
    const abut_world *world = data;
    const ab_solver *solver = &world->solver;
    ab_solver_body *solver_bodies = solver->bodies.items;
    const ab_particle *particles = solver->particles.items;
    size_t end = solver->body_runs[solver->section_count][range.end - 1];
    for (size_t i = solver->body_runs[0][range.begin]; i < end; i++) {
        abut_vec at = solved_position(world, &solver_bodies[i], &particles[i]);
        solver_bodies[i].push = vec_sub(at, solver_bodies[i].at);
        solver_bodies[i].at = at;
    }
}

abut_status abut_world_separate(abut_world *world, abut_error *error) {
    if (!world) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, "world");
    }
    double clock = ab_clock_ms();
    if (!ab_statics_update(&world->statics, &world->bodies, &world->broad) ||
        !ab_solver_gather(world)) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "separation");
    }
    ab_warm_start(world);
    ab_parallel_for(&world->tasks, world->solver.strip_count, 1, prepare_strips_task, world);
    ab_solve_constraints(world);
    ab_parallel_for(&world->tasks, world->solver.strip_count, 1, finish_strips_task, world);
    ab_solver_scatter(world);
    world->stats.separated_bodies = world->solver.bodies.count;
    world->stats.separate_ms = clock_lap(&clock);
    return ABUT_OK;
}
