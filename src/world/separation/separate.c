// Pushing overlapping bodies apart.
//
// A few sweeps over the links (sweeps.c) part a small group, but cannot carry a push across a deep
// crowd. Three more things keep one calm:
//
// - A link starts with the force that it ended with last frame (a warm start).
// - A body that is squeezed is soft: its links keep an overlap in proportion to their forces, as in
//   XPBD. Rigid links with a warm start boil.
// - Such a body also gets a share of last frame's push again, which acts as inertia. Its neighbours
//   then need not resist all of its walk, so the pressure in a crowd grows only as the square root
//   of its depth.
//
// A body with one link is not squeezed, so a lone pair is parted exactly.
#include "world/world.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/tasks/parallel_for.h"
#include "world/separation/gauss_seidel.h"
#include "world/separation/walls.h"

// A body's pressure is the part of its pushes that cancels out, as a share of its size. At this
// pressure it gets half of last frame's push again, and it never gets more than MOST_INERTIA.
#define HALF_INERTIA_PRESSURE 0.05
#define MOST_INERTIA 0.95

// A push of more than this share of a body's size is a blow and not a walk, and counts as only
// that.
#define MOST_CARRIED 0.25

// A soft link keeps an overlap of this share of what its force moves its bodies by. A body is fully
// soft from SOFT_PRESSURE on.
#define SOFTNESS 0.25
#define SOFT_PRESSURE 0.005

// Bodies that are jammed in a straight row push only along it. So one that is squeezed this deep,
// as a share of its size, gets a tiny push of its own, and a row of round ones buckles. Flat faces
// do not, so from the second depth on that push grows until it is out of the row.
#define BUCKLING_DEPTH 0x1p-5
#define BUCKLING_PUSH 0x1p-20
#define POPPING_DEPTH 0.3
#define POPPING_SHARE 0.25

// A link takes round faces as flat, and so would shoot a pinched body far along the wedge between
// two. So a body moves by at most this many times its deepest overlap, plus this share of its size.
#define MOST_DEPTHS 1.5
#define MOST_SIZES 0.5

// Walls are gathered this share of a body's size beyond where it is likely to be pushed.
#define WALL_MARGIN 0.125

// Gives a member its softness and inertia, by how much of its warm start cancels out.
AB_INLINE void feel_pressure(const ab_member *member, ab_particle *particle) {
    double squeeze =
        member->load * (1 - AB_TURN_SLACK) * particle->give - vec_length(particle->move);
    double pressure = greater(squeeze, 0) / (member->size + DBL_MIN);
    double inertia =
        lesser(1 - HALF_INERTIA_PRESSURE / (HALF_INERTIA_PRESSURE + pressure), MOST_INERTIA);
    particle->softness =
        (float)(SOFTNESS * particle->give * lesser(pressure * (1 / SOFT_PRESSURE), 1));
    double longest = MOST_CARRIED * member->size, length = vec_largest(member->push);
    inertia *= AB_RARELY(length > longest) ? longest / length : 1;
    particle->move = vec_along(particle->move, member->push, inertia);
}

// The push leads away from the member's nearest wall, which would only refuse it.
static void break_jam(const ab_crowd *crowd, const ab_member *member, ab_particle *particle) {
    double too_deep = greater(member->deepest - POPPING_DEPTH * member->size, 0);
    abut_vec push = vec_scale(own_direction(member->slot),
                              BUCKLING_PUSH * member->size + POPPING_SHARE * too_deep);
    const ab_fence *fence = particle->walls ? &walls_of(crowd, particle)->fence : NULL;
    bool blocked = fence && fence->count > 0 && vec_dot(push, fence->planes[0].normal) < 0;
    push_among_walls(crowd, particle, blocked ? vec_neg(push) : push);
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
    for (uint32_t i = 0; i < count; i++) {
        if (members[i].deepest > BUCKLING_DEPTH * members[i].size && particles[i].softness > 0) {
            break_jam(crowd, &members[i], &particles[i]);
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
    const ab_member_walls *walls = particle->walls ? walls_of(&world->crowd, particle) : NULL;
    abut_vec from = walls ? walls->from : member->at;
    abut_vec move = walls ? fence_clamp(&walls->fence, walls->pushed) : particle->move;
    double most = MOST_DEPTHS * greater(member->deepest, 0) + MOST_SIZES * member->size;
    if (AB_RARELY(vec_dot(move, move) > most * most)) {
        move = vec_scale(move, most / vec_length(move));
    }
    // A move of a mere rounding would keep a body awake for ever.
    move = vec_largest(move) > rounding_error(0, member->size) ? move : vec(0, 0);
    bool sure = walls ? fence_allows(&walls->fence, move) : vec_largest(move) <= member->reach;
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
    if (!ab_statics_update(&world->statics, &world->bodies, &world->broad) ||
        !ab_crowd_gather(world)) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "separation");
    }
    ab_warm_start(world);
    ab_share_out(&world->tasks, world->crowd.block_count, 1, prepare_share, world);
    ab_sweep_links(world);
    ab_share_out(&world->tasks, world->crowd.block_count, 1, finish_share, world);
    ab_crowd_scatter(world);
    world->stats.separated_bodies = world->crowd.members.count;
    world->stats.separate_ms = clock_lap(&clock);
    return ABUT_OK;
}
