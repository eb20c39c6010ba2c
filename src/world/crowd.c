#include "world/world.h"

#include "base/error.h"
#include "broad/jobs.h"
#include "shape/shape.h"
#include "world/members.h"

// The margin makes more pairs than the step found, but not this many times its limit.
enum { NEAR_LIMIT_FACTOR = 4 };

enum { LINKS_AHEAD = 6 };

// Bodies on one spot would all take the same way out, and end in a line. So each pair is measured
// as if it were a little apart, in a direction of its own.
static abut_vec tie_breaker(uint32_t a, uint32_t b, double margin) {
    uint32_t bits = (a * 0x9E3779B1U ^ b) * 0x85EBCA6BU;
    return vec_scale(vec((bits >> 24) - 127.5, (bits >> 16 & 255) - 127.5), margin * 0x1p-16);
}

// A gap is measured as the overlap of a swollen shape. Only an inline shape can be swollen.
// The depth is NaN if memory ran out.
static ab_link measure_link(const abut_world *world, const ab_match *match) {
    const uint32_t *slots = world->crowd.slots.items;
    abut_pair pair = match->pair;
    uint32_t a = slots[pair.a], b = slots[pair.b];
    const abut_shape *shapes[] = {stored_shape(&world->shapes, match->shape_a),
                                  stored_shape(&world->shapes, match->shape_b)};
    size_t side = shape_is_inline(shapes[0]) ? 0 : 1;
    abut_shape swollen = *shapes[side];
    double margin = 0;
    if (shape_is_inline(&swollen) && shape_is_convex(shapes[0]) && shape_is_convex(shapes[1])) {
        margin = lesser(shape_size(shapes[0]), shape_size(shapes[1])) * AB_NEAR_SHARE;
        swollen.radius += margin;
        shapes[side] = &swollen;
    }
    abut_contact contact;
    const abut_pose *pose_a = &world->bodies.poses[a], *pose_b = &world->bodies.poses[b];
    abut_pose aside;
    if (same_place(pose_a->at, pose_b->at)) {
        aside = *pose_b;
        aside.at = vec_add(aside.at, tie_breaker(a, b, margin));
        pose_b = &aside;
    }
    ab_collide(world->kernels, shapes[0], pose_a, shapes[1], pose_b, &contact);
    if (pose_b == &aside) {
        margin += vec_dot(vec_sub(aside.at, pose_a->at), contact.normal);
    }
    double depth = contact.hit ? vec_dot(contact.push, contact.normal) - margin : -INFINITY;
    return (ab_link){contact.normal, contact.status == ABUT_OK ? depth : NAN, pair.a, pair.b};
}

static size_t match_count(const abut_world *world) {
    return any_with(&world->bodies, TRAIT_FILTERED) ? world->crowd.matches.count
                                                    : world->crowd.broad.pairs.count;
}

// Without filters, each pair is one match, and there is no list of them.
AB_INLINE ab_match crowd_match(const abut_world *world, size_t index) {
    const ab_crowd *crowd = &world->crowd;
    if (any_with(&world->bodies, TRAIT_FILTERED)) {
        return ((const ab_match *)crowd->matches.items)[index];
    }
    abut_pair pair = ((const abut_pair *)crowd->broad.pairs.items)[index];
    const uint32_t *slots = crowd->slots.items, *shapes = world->bodies.shapes;
    return (ab_match){pair, shapes[slots[pair.a]], shapes[slots[pair.b]], .sensor = false};
}

// How many matches start from a member before this one.
static size_t matches_before(const abut_world *world, size_t member) {
    size_t low = 0, high = match_count(world);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (crowd_match(world, middle).pair.a < member) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

AB_INLINE void prefetch_member(const abut_world *world, uint32_t member) {
    uint32_t slot = ((const uint32_t *)world->crowd.slots.items)[member];
    prefetch(&world->bodies.poses[slot]);
    prefetch(&world->bodies.poses[slot].mirror);
}

static void link_block(abut_world *world, size_t index) {
    ab_crowd *crowd = &world->crowd;
    size_t last_member = crowd->runs[crowd->section_count][index];
    ab_block block = {.first = matches_before(world, crowd->runs[0][index]),
                      .end = matches_before(world, last_member)};
    block.inner_end = block.first;
    block.outer_first = block.end;
    ab_link *links = crowd->links.items;
    for (size_t i = block.first; i < block.end; i++) {
        if (i + LINKS_AHEAD < block.end) {
            ab_match coming = crowd_match(world, i + LINKS_AHEAD);
            prefetch_member(world, coming.pair.a);
            prefetch_member(world, coming.pair.b);
            prefetch(stored_shape(&world->shapes, coming.shape_a));
            prefetch(stored_shape(&world->shapes, coming.shape_b));
        }
        ab_match match = crowd_match(world, i);
        ab_link link = measure_link(world, &match);
        block.failed |= isnan(link.depth) != 0;
        if (link.depth > -INFINITY) {
            links[link.b < last_member ? block.inner_end++ : --block.outer_first] = link;
        }
    }
    crowd->blocks[index] = block;
}

static void link_share(void *data, ab_share share) {
    for (size_t i = share.begin; i < share.end; i++) {
        link_block(data, i);
    }
}

static abut_status match_members(abut_world *world, size_t limit) {
    ab_crowd *crowd = &world->crowd;
    const uint32_t *members = crowd->slots.items;
    const abut_pair *pairs = crowd->broad.pairs.items;
    crowd->matches.count = 0;
    if (!reserve_scratch(&world->allocator, &crowd->matches, crowd->broad.pairs.count,
                         sizeof(ab_match))) {
        return ABUT_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < crowd->broad.pairs.count && crowd->matches.count <= limit; i++) {
        abut_pair slots = {members[pairs[i].a], members[pairs[i].b]};
        if (!add_matches(&world->bodies, pairs[i], slots, false, &world->allocator,
                         &crowd->matches)) {
            return ABUT_OUT_OF_MEMORY;
        }
    }
    return crowd->matches.count > limit ? ABUT_OVER_LIMIT : ABUT_OK;
}

abut_status ab_crowd_gather(abut_world *world, abut_error *error) {
    ab_crowd *crowd = &world->crowd;
    size_t limit = ab_broad_limit(&world->broad, world->bodies.count);
    limit = limit < AB_MOST_PAIRS / NEAR_LIMIT_FACTOR ? limit * NEAR_LIMIT_FACTOR : AB_MOST_PAIRS;
    abut_status status = ABUT_OUT_OF_MEMORY;
    if (ab_enrol_members(world)) {
        status = ab_broad_find(&crowd->broad, crowd->bounds.items, (uint32_t)crowd->members.count,
                               limit);
    }
    if (status == ABUT_OK && any_with(&world->bodies, TRAIT_FILTERED)) {
        status = match_members(world, limit);
    }
    if (status == ABUT_OVER_LIMIT) {
        return ab_fail(error, status,
                       "more than %u pairs of bodies nearly meet: raise max_contacts",
                       (unsigned)limit);
    }
    size_t count = match_count(world);
    if (status != ABUT_OK ||
        !reserve_scratch(&world->allocator, &crowd->links, count, sizeof(ab_link))) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "separation");
    }
    ab_share_out(&world->tasks, crowd->block_count, 1, link_share, world);
    for (size_t i = 0; i < crowd->block_count; i++) {
        if (crowd->blocks[i].failed) {
            return ab_blame(error, ABUT_OUT_OF_MEMORY, "separation");
        }
    }
    return ABUT_OK;
}

void ab_crowd_free(ab_crowd *crowd, const abut_allocator *allocator) {
    ab_array_free(allocator, &crowd->members, sizeof(ab_member));
    ab_array_free(allocator, &crowd->slots, sizeof(uint32_t));
    ab_array_free(allocator, &crowd->bounds, sizeof(abut_bounds));
    ab_array_free(allocator, &crowd->matches, sizeof(ab_match));
    ab_array_free(allocator, &crowd->links, sizeof(ab_link));
    ab_broad_free(&crowd->broad);
}
