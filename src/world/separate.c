// Pushing overlapping bodies apart.
//
// A sweep goes through the crowd's links in order and removes what is left of each overlap, so a
// push travels through a crowd and is never counted twice. The moves are then slid against the map.
// A body that a wall stopped remembers that wall, and in a second round its neighbours give way.
// No step here jumps when a contact begins or ends, which is what lets a pressed crowd settle.
#include "world/world.h"

#include "base/clock.h"
#include "base/error.h"
#include "broad/jobs.h"
#include "world/members.h"
#include "world/walls.h"

enum { SWEEPS_PER_ROUND = 4, MEMBERS_PER_SHARE = 64 };

// An overlap with this share of its depth left is resolved: the rest is rounding.
#define SETTLED_SHARE 0x1p-44

// A wall stopped a body if it took this share of the move. Less may be rounding.
#define BLOCKED_SHARE 1e-3

// Takes a member back out of a wall. Returns how much of its push along `way` that undid.
AB_INLINE double hold(ab_member *member, abut_vec wall, abut_vec way) {
    double sunk = greater(vec_dot(wall, vec_sub(member->made, member->move)), 0);
    member->move = vec_along(member->move, wall, sunk);
    return sunk * greater(0 - vec_dot(wall, way), 0);
}

// Pushes a member, but not through its walls. Returns how much of the distance they refused.
AB_INLINE double push(ab_member *member, abut_vec way, double distance) {
    member->move = vec_along(member->move, way, distance);
    double refused = hold(member, member->wall, way);
    if (member->cornered) {
        refused += hold(member, vec(member->other_wall[0], member->other_wall[1]), way);
    }
    return refused;
}

// Returns whether any overlap was left.
static bool sweep_links(const ab_crowd *crowd, size_t first, size_t end) {
    ab_member *members = crowd->members.items;
    const ab_link *links = crowd->links.items;
    bool moved = false;
    for (size_t i = first; i < end; i++) {
        ab_member *a = &members[links[i].a];
        ab_member *b = &members[links[i].b];
        abut_vec normal = links[i].normal;
        double left = links[i].depth - vec_dot(normal, vec_sub(a->move, b->move));
        bool overlaps = left > fabs(links[i].depth) * SETTLED_SHARE;
        double share_a = b->weight / (a->weight + b->weight);
        moved |= overlaps;
        if (!(a->walled | b->walled)) {
            // Whether they overlap is a coin toss, so a push of nothing is quicker than a branch.
            left = greater(left, 0);
            a->move = vec_along(a->move, normal, left * share_a);
            b->move = vec_along(b->move, normal, left * share_a - left);
        } else if (overlaps) {
            double refused = push(a, normal, left * share_a);
            refused = push(b, vec_neg(normal), left - left * share_a + refused);
            push(a, normal, refused);
        }
    }
    return moved;
}

static void sweep_share(void *data, ab_share share) {
    ab_crowd *crowd = data;
    for (ab_block *block = crowd->blocks + share.begin; block < crowd->blocks + share.end;
         block++) {
        block->moved = sweep_links(crowd, block->first, block->inner_end);
    }
}

static bool sweep(abut_world *world) {
    ab_crowd *crowd = &world->crowd;
    ab_share_out(&world->tasks, crowd->block_count, 1, sweep_share, crowd);
    bool moved = false;
    for (const ab_block *block = crowd->blocks; block < crowd->blocks + crowd->block_count;
         block++) {
        moved |= sweep_links(crowd, block->outer_first, block->end) || block->moved;
    }
    return moved;
}

static bool is_blocked(abut_vec refused, abut_vec delta) {
    return vec_dot(refused, refused) > vec_dot(delta, delta) * (BLOCKED_SHARE * BLOCKED_SHARE);
}

// The normal of the wall that stops a slide, or zero.
static abut_vec wall_ahead(const abut_world *world, uint32_t slot, abut_vec from, abut_vec delta) {
    abut_vec refused = vec_sub(ab_slide_on_walls(world, slot, from, delta), vec_add(from, delta));
    return is_blocked(refused, delta) ? vec_unit(refused) : vec(0, 0);
}

// In a corner, what was refused is a blend of two walls, and a body that slid along that would rock
// from one to the other. A slide each way finds them both.
static void note_walls(const abut_world *world, ab_member *member, abut_vec at, abut_vec refused) {
    abut_vec along = vec(-refused.y, refused.x);
    abut_vec one = wall_ahead(world, member->slot, at, along);
    abut_vec other = vec_is_zero(one) ? one : wall_ahead(world, member->slot, at, vec_neg(along));
    member->walled = true;
    member->cornered = !vec_is_zero(other);
    member->wall = member->cornered ? one : vec_unit(refused);
    member->other_wall[0] = (float)other.x;
    member->other_wall[1] = (float)other.y;
}

static void make_move(const abut_world *world, ab_member *member) {
    abut_vec delta = vec_sub(member->move, member->made);
    abut_vec wanted = vec_add(member->at, delta);
    if ((vec_is_zero(delta) && !member->in_static) || check_vec(wanted) != ABUT_OK) {
        return;
    }
    abut_vec end = ab_slide_on_walls(world, member->slot, member->at, delta);
    abut_vec refused = vec_sub(end, wanted);
    if (is_blocked(refused, delta)) {
        note_walls(world, member, end, refused);
        member->move = vec_add(member->move, refused);
    }
    member->made = member->move;
    member->at = end;
    member->in_static = false;
}

static void move_share(void *data, ab_share share) {
    const abut_world *world = data;
    ab_member *members = world->crowd.members.items;
    for (size_t i = share.begin; i < share.end; i++) {
        make_move(world, &members[i]);
    }
}

static void run_round(abut_world *world) {
    for (int i = 0; i < SWEEPS_PER_ROUND && sweep(world); i++) {
    }
    ab_share_out(&world->tasks, world->crowd.members.count, MEMBERS_PER_SHARE, move_share, world);
}

abut_status abut_world_separate(abut_world *world, abut_error *error) {
    if (!world) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, "world");
    }
    double clock = ab_clock_ms();
    abut_status status = ab_crowd_gather(world, error);
    if (status != ABUT_OK) {
        return status;
    }
    run_round(world);
    if (world->map || any_with(&world->bodies, TRAIT_STATIC)) {
        run_round(world);
    }
    ab_place_members(world);
    world->stats.separated_bodies = world->crowd.members.count;
    world->stats.separate_ms = clock_lap(&clock);
    return ABUT_OK;
}
