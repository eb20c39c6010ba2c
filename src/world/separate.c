// Pushing overlapping bodies apart, by projected Gauss-Seidel on their positions.
//
// Each link holds a force, which moves its two bodies by their give and is never below zero. A
// sweep goes through the links and corrects each force by what is left of its overlap. A few sweeps
// cannot carry a push across a deep crowd, so three more things keep one calm:
//
// - A link starts with the force that it ended with last frame (a warm start).
// - A body that is squeezed is soft: its links keep an overlap in proportion to their forces, as in
//   XPBD. Rigid links with a warm start boil.
// - A body that is squeezed also gets a share of last frame's push again, which acts as inertia.
// Its
//   neighbours then need not resist all of its walk, so the pressure in a crowd grows only as the
//   square root of its depth.
//
// A body with one link is not squeezed, so a lone pair is parted exactly.
#include "world/world.h"

#include "base/clock.h"
#include "base/error.h"
#include "broad/jobs.h"
#include "world/walls.h"

// Each list of links is swept twice in a row, while it is in the cache.
enum { ROUNDS = 2 };

// A body's pressure is the part of its pushes that cancels out, as a share of its size. At this
// pressure it gets half of last frame's push again, and it never gets more than MOST_INERTIA.
#define HALF_INERTIA_PRESSURE 0.05
#define MOST_INERTIA 0.95

// A soft link keeps an overlap of this share of what its force moves its bodies by. A body is fully
// soft from SOFT_PRESSURE on.
#define SOFTNESS 0.25
#define SOFT_PRESSURE 0.005

// A link starts with a force of at most this many times what would just part it. So a shove that is
// over has no echo, and the force in a jam does not grow for ever.
#define MOST_WARM_START 16

// Walls are gathered this share of a body's size beyond where it is likely to be pushed.
#define WALL_MARGIN 0.125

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

AB_INLINE ab_member_walls *walls_of(const ab_crowd *crowd, const ab_particle *particle) {
    return (ab_member_walls *)crowd->walls.items + (particle->walls - 1);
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

AB_INLINE void push_among_walls(const ab_crowd *crowd, ab_particle *particle, abut_vec push) {
    if (!particle->walls) {
        particle->move = vec_add(particle->move, push);
        return;
    }
    ab_member_walls *walls = walls_of(crowd, particle);
    walls->pushed = vec_add(walls->pushed, push);
    abut_vec allowed = fence_clamp(&walls->fence, walls->pushed);
    walls->refused = vec_sub(walls->pushed, allowed);
    particle->move = vec_add(walls->start, allowed);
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

// Gives a member its softness and inertia, by how much of its warm start cancels out.
AB_INLINE void feel_pressure(const ab_member *member, ab_particle *particle) {
    double squeeze =
        member->load * (1 - AB_TURN_SLACK) * particle->give - vec_length(particle->move);
    double pressure = greater(squeeze, 0) / (member->size + DBL_MIN);
    double inertia =
        lesser(1 - HALF_INERTIA_PRESSURE / (HALF_INERTIA_PRESSURE + pressure), MOST_INERTIA);
    particle->softness =
        (float)(SOFTNESS * particle->give * lesser(pressure * (1 / SOFT_PRESSURE), 1));
    particle->move = vec_along(particle->move, member->push, inertia);
}

// Returns whether any wall is in reach.
static bool gather_walls(const abut_world *world, const ab_member *member, ab_member_walls *walls) {
    walls->from = member->at;
    if (!ab_fence_body(world, member->slot, walls->from, member->reach, &walls->fence)) {
        walls->from = ab_slide_on_walls(world, member->slot, member->at, vec(0, 0));
        if (!ab_fence_body(world, member->slot, walls->from, member->reach, &walls->fence)) {
            fence_begin(&walls->fence, -1);
        }
    }
    walls->start = vec_sub(walls->from, member->at);
    walls->pushed = vec(0, 0);
    return walls->fence.count > 0 || walls->fence.reach < member->reach ||
           !vec_is_zero(walls->start);
}

// Returns the index of the next free walls.
static uint32_t prepare_batch(const abut_world *world, uint32_t first, uint32_t count,
                              uint32_t next_walls) {
    const ab_crowd *crowd = &world->crowd;
    ab_member *members = (ab_member *)crowd->members.items + first;
    ab_particle *particles = (ab_particle *)crowd->particles.items + first;
    abut_bounds boxes[AB_CULLED_AT_ONCE];
    for (uint32_t i = 0; i < count; i++) {
        ab_member *member = &members[i];
        feel_pressure(member, &particles[i]);
        member->reach = (float)(WALL_MARGIN * member->size + greater(member->deepest, 0) +
                                vec_largest(particles[i].move));
        boxes[i] = bounds_grown(bounds_at(member->at), (double)member->extent + member->reach);
    }
    uint64_t near = ab_near_walls(world, boxes, count);
    for (uint64_t left = near; left; left &= left - 1) {
        prefetch_body(world, members[lowest_bit_64(left)].slot);
    }
    for (; near; near &= near - 1) {
        int i = lowest_bit_64(near);
        ab_member_walls *walls = (ab_member_walls *)crowd->walls.items + next_walls;
        if ((has_links(&members[i]) || members[i].in_static) &&
            gather_walls(world, &members[i], walls)) {
            particles[i].walls = ++next_walls;
            // The way out of a wall counts towards what the links ask.
            push_among_walls(crowd, &particles[i], vec_sub(particles[i].move, walls->start));
        }
    }
    return next_walls;
}

static void prepare_share(void *data, ab_share share) {
    const abut_world *world = data;
    const ab_crowd *crowd = &world->crowd;
    for (size_t block = share.begin; block < share.end; block++) {
        uint32_t first = crowd->member_runs[0][block], next_walls = first;
        for (uint32_t end = crowd->member_runs[crowd->section_count][block]; first < end;) {
            uint32_t count = end - first < AB_CULLED_AT_ONCE ? end - first : AB_CULLED_AT_ONCE;
            next_walls = prepare_batch(world, first, count, next_walls);
            first += count;
        }
    }
}

// Where a member's move ends. Only one that the walls gathered for it cannot vouch for is slid.
AB_INLINE abut_vec end_of_move(const abut_world *world, const ab_member *member,
                               const ab_particle *particle) {
    abut_vec from = member->at, move = particle->move;
    bool sure = vec_largest(move) <= member->reach;
    if (particle->walls) {
        const ab_member_walls *walls = walls_of(&world->crowd, particle);
        from = walls->from;
        move = fence_clamp(&walls->fence, walls->pushed);
        sure = fence_allows(&walls->fence, move);
    }
    // A move of a mere rounding would keep a body awake for ever.
    move = vec_largest(move) > rounding_error(0, member->size) ? move : vec(0, 0);
    abut_vec end = vec_add(from, move);
    if (AB_RARELY(!(vec_largest(end) <= AB_MAX_COORDINATE))) {
        return from;
    }
    return sure ? end : ab_slide_on_walls(world, member->slot, from, move);
}

static void finish_share(void *data, ab_share share) {
    const abut_world *world = data;
    const ab_crowd *crowd = &world->crowd;
    ab_member *members = crowd->members.items;
    const ab_particle *particles = crowd->particles.items;
    size_t end = crowd->member_runs[crowd->section_count][share.end - 1];
    for (size_t i = crowd->member_runs[0][share.begin]; i < end; i++) {
        abut_vec at = end_of_move(world, &members[i], &particles[i]);
        members[i].push = vec_sub(at, members[i].at);
        members[i].at = at;
    }
}

abut_status abut_world_separate(abut_world *world, abut_error *error) {
    if (!world) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, "world");
    }
    double clock = ab_clock_ms();
    if (!ab_statics_update(&world->statics, &world->bodies) || !ab_crowd_gather(world)) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "separation");
    }
    pass_links(world, warm_start);
    ab_share_out(&world->tasks, world->crowd.block_count, 1, prepare_share, world);
    for (int i = 0; i < ROUNDS; i++) {
        pass_links(world, sweep_twice);
    }
    ab_share_out(&world->tasks, world->crowd.block_count, 1, finish_share, world);
    ab_crowd_scatter(world);
    world->stats.separated_bodies = world->crowd.members.count;
    world->stats.separate_ms = clock_lap(&clock);
    return ABUT_OK;
}
