// Projected Gauss-Seidel on positions. Each link holds a force, which moves its two particles by
// their give and is never below zero. A sweep goes through the links, and corrects each force by
// what is left of its overlap.
#include "world/separation/gauss_seidel.h"

#include "base/tasks/parallel_for.h"

// There are four sweeps. In each round a list of links gets two in a row, while it is in the cache.
enum { ROUNDS = 2 };

// A link starts with a force of at most this many times what would just part it. So a shove that is
// over has no echo, and the force in a jam does not grow for ever.
#define MOST_WARM_START 16

typedef void (*link_pass)(const ab_crowd *crowd, ab_link *link, const ab_link *end);

static void warm_start(const ab_crowd *crowd, ab_link *link, const ab_link *end) {
    ab_particle *particles = crowd->particles.items;
    ab_member *members = crowd->members.items;

    for (; link < end; link++) {
        ab_particle *a = &particles[link->a], *b = &particles[link->b];
        double depth = link->depth;
        double force =
            lesser(link->force, MOST_WARM_START * greater(depth, 0) / (a->give + b->give));
        duo push = duo_scale(duo_load(&link->normal), force);
        link->force = force;
        duo_store(&a->move, duo_add(duo_load(&a->move), duo_scale(push, a->give)));
        duo_store(&b->move, duo_sub(duo_load(&b->move), duo_scale(push, b->give)));
        ab_member *ends[] = {&members[link->a], &members[link->b]};
        for (size_t i = 0; i < 2; i++) {
            ends[i]->load += force;
            ends[i]->deepest = ends[i]->deepest > (float)depth ? ends[i]->deepest : (float)depth;
        }
    }
}

// How far a unit of force moves a particle along itself. A wall that it is held against takes some.
AB_INLINE double give_along(const ab_crowd *crowd, const ab_particle *particle, abut_vec way) {
    if (!particle->walls) {
        return particle->give;
    }
    const ab_member_walls *walls = walls_of(crowd, particle);
    double slide = vec_cross(walls->refused, way), square = vec_dot(walls->refused, walls->refused);
    return square > 0 ? particle->give * (slide * slide / square) : particle->give;
}

// Corrects a link's force for the overlap that is left, and returns the change.
AB_INLINE double correct(ab_link *link, const ab_particle *a, const ab_particle *b, double give) {
    double softness = (double)a->softness + b->softness, stiffness = 1 / (give + softness);
    duo parted = duo_dot(duo_load(&link->normal), duo_sub(duo_load(&a->move), duo_load(&b->move)));
    double change =
        greater((link->depth - softness * link->force - duo_x(parted)) * stiffness, -link->force);
    link->force += change;
    return change;
}

static AB_NOINLINE void solve_by_walls(const ab_crowd *crowd, ab_link *link, ab_particle *a,
                                       ab_particle *b) {
    double give = give_along(crowd, a, link->normal) + give_along(crowd, b, link->normal);
    // Two bodies that are jammed between walls have no give at all.
    double change = correct(link, a, b, greater(give, lesser(a->give, b->give)));
    push_among_walls(crowd, a, vec_scale(link->normal, change * a->give));
    push_among_walls(crowd, b, vec_scale(link->normal, -change * b->give));
}

static void sweep(const ab_crowd *crowd, ab_link *link, const ab_link *end) {
    ab_particle *particles = crowd->particles.items;
    for (; link < end; link++) {
        ab_particle *a = &particles[link->a], *b = &particles[link->b];
        if (AB_RARELY(a->walls | b->walls)) {
            solve_by_walls(crowd, link, a, b);
            continue;
        }
        duo normal = duo_load(&link->normal);
        duo by_a = duo_scale(normal, a->give), by_b = duo_scale(normal, b->give);
        double change = correct(link, a, b, a->give + b->give);
        duo_store(&a->move, duo_add(duo_load(&a->move), duo_scale(by_a, change)));
        duo_store(&b->move, duo_sub(duo_load(&b->move), duo_scale(by_b, change)));
    }
}

static void sweep_twice(const ab_crowd *crowd, ab_link *link, const ab_link *end) {
    sweep(crowd, link, end);
    sweep(crowd, link, end);
}

typedef struct pass_job {
    const ab_crowd *crowd;
    link_pass pass;
    size_t parity; // Of the blocks whose turn it is.
} pass_job;

static void pass_list(const pass_job *job, size_t list) {
    const ab_crowd *crowd = job->crowd;
    ab_link *links = crowd->links.items;
    job->pass(crowd, links + crowd->link_runs[0][list],
              links + crowd->link_runs[crowd->section_count][list]);
}

static void pass_share(void *data, ab_share share) {
    const pass_job *job = data;
    for (size_t i = share.begin; i < share.end; i++) {
        pass_list(job, 2 * i + job->parity);
    }
}

static void pass_links(const abut_world *world, link_pass pass) {
    const ab_crowd *crowd = &world->crowd;
    pass_job job = {crowd, pass, 0};
    if (crowd->links.count == 0) {
        return;
    }
    for (; job.parity < 2; job.parity++) {
        ab_share_out(&world->tasks, (crowd->block_count + 1 - job.parity) / 2, 1, pass_share, &job);
    }
    pass_list(&job, crowd->block_count);
}

void ab_warm_start(const abut_world *world) { pass_links(world, warm_start); }

void ab_sweep_links(const abut_world *world) {
    for (int i = 0; i < ROUNDS; i++) {
        pass_links(world, sweep_twice);
    }
}
