#include "world/world.h"

#include "base/error.h"
#include "broad/jobs.h"
#include "shape/shape.h"

// Bodies are linked across gaps of up to this share of the smaller one's size. Without such links
// a push would open one overlap as it closed another, and a pressed crowd would shake.
#define NEAR_SHARE 0.125

// The margin makes more pairs than the step found, but not this many times its limit.
enum { NEAR_LIMIT_FACTOR = 4, LINKS_PER_SHARE = 256 };

enum { MEMBER_FLAGS = BODY_PUSHED | BODY_IN_CONTACT | BODY_IN_STATIC };

// Flags the bodies that overlap solid ones, and returns how many are to be members.
static size_t flag_members(const abut_world *world) {
    const ab_bodies *bodies = &world->bodies;
    const abut_body_contact *contacts = world->contacts.all.items;
    for (size_t i = 0; i < world->contacts.all.count; i++) {
        const abut_body_contact *contact = &contacts[i];
        if (contact->contact.hit && !contact->sensor && body_exists(bodies, contact->a) &&
            body_exists(bodies, contact->b)) {
            uint32_t a = body_slot(contact->a), b = body_slot(contact->b);
            bool with_static = (bodies->traits[a] | bodies->traits[b]) & TRAIT_STATIC;
            bodies->flags[a] |= with_static ? BODY_IN_STATIC : BODY_IN_CONTACT;
            bodies->flags[b] |= with_static ? BODY_IN_STATIC : BODY_IN_CONTACT;
        }
    }
    for (uint32_t slot = ab_bodies_next_with(bodies, 0, TRAIT_STATIC); slot < bodies->slot_count;
         slot = ab_bodies_next_with(bodies, slot + 1, TRAIT_STATIC)) {
        bodies->flags[slot] &= (uint8_t)~MEMBER_FLAGS;
    }
    size_t count = 0;
    for (uint32_t slot = 0; slot < bodies->slot_count; slot++) {
        count += (bodies->flags[slot] & MEMBER_FLAGS) != 0;
    }
    return count;
}

// A body that was just pushed free stays a member, or it would rattle in and out of the crowd.
static bool enrol_members(abut_world *world) {
    const ab_bodies bodies = world->bodies;
    ab_crowd *crowd = &world->crowd;
    size_t count = flag_members(world);
    bool fits = reserve_scratch(&world->allocator, &crowd->members, count, sizeof(ab_member)) &&
                reserve_scratch(&world->allocator, &crowd->bounds, count, sizeof(abut_bounds));
    ab_member *members = crowd->members.items;
    abut_bounds *bounds = crowd->bounds.items;
    crowd->members.count = 0;
    for (uint32_t slot = 0; fits && crowd->members.count < count; slot++) {
        members[crowd->members.count].slot = slot;
        crowd->members.count += (bodies.flags[slot] & MEMBER_FLAGS) != 0;
    }
    for (size_t i = 0; i < crowd->members.count; i++) {
        uint32_t slot = members[i].slot;
        members[i] = (ab_member){.at = bodies.poses[slot].at,
                                 .weight = bodies.weights[slot],
                                 .slot = slot,
                                 .in_static = bodies.flags[slot] & BODY_IN_STATIC};
        bounds[i] = bounds_grown(bodies.bounds[slot],
                                 greater(bounds_size(bodies.bounds[slot]), 0) * NEAR_SHARE);
    }
    for (uint32_t slot = 0; slot < bodies.slot_count; slot++) {
        bodies.flags[slot] &= (uint8_t) ~(BODY_IN_CONTACT | BODY_IN_STATIC);
    }
    return fits;
}

// A gap is measured as the overlap of a swollen shape. Only an inline shape can be swollen.
// The depth is NaN if memory ran out.
static ab_link measure_link(const abut_world *world, const ab_match *match) {
    const ab_member *members = world->crowd.members.items;
    abut_pair pair = match->pair;
    uint32_t a = members[pair.a].slot;
    uint32_t b = members[pair.b].slot;
    abut_shape shapes[] = {*stored_shape(&world->shapes, match->shape_a),
                           *stored_shape(&world->shapes, match->shape_b)};
    abut_shape *swollen = &shapes[shape_is_inline(&shapes[0]) ? 0 : 1];
    double margin = 0;
    if (shape_is_inline(swollen) && shape_is_convex(&shapes[0]) && shape_is_convex(&shapes[1])) {
        margin = lesser(shape_size(&shapes[0]), shape_size(&shapes[1])) * NEAR_SHARE;
        swollen->radius += margin;
    }
    abut_contact contact;
    ab_collide(world->kernels, &shapes[0], &world->bodies.poses[a], &shapes[1],
               &world->bodies.poses[b], &contact);
    double depth = contact.hit ? vec_dot(contact.push, contact.normal) - margin : -INFINITY;
    return (ab_link){contact.normal, contact.status == ABUT_OK ? depth : NAN, pair.a, pair.b};
}

static void measure_share(void *data, ab_share share) {
    const abut_world *world = data;
    const ab_match *matches = world->crowd.matches.items;
    ab_link *links = world->crowd.links.items;
    for (size_t i = share.begin; i < share.end; i++) {
        links[i] = measure_link(world, &matches[i]);
    }
}

static abut_status match_members(abut_world *world, size_t limit) {
    ab_crowd *crowd = &world->crowd;
    const ab_member *members = crowd->members.items;
    const abut_pair *pairs = crowd->broad.pairs.items;
    crowd->matches.count = 0;
    if (!reserve_scratch(&world->allocator, &crowd->matches, crowd->broad.pairs.count,
                         sizeof(ab_match))) {
        return ABUT_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < crowd->broad.pairs.count && crowd->matches.count <= limit; i++) {
        abut_pair slots = {members[pairs[i].a].slot, members[pairs[i].b].slot};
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
    if (enrol_members(world)) {
        status = ab_broad_find(&crowd->broad, crowd->bounds.items, (uint32_t)crowd->members.count,
                               limit);
    }
    status = status != ABUT_OK ? status : match_members(world, limit);
    if (status == ABUT_OVER_LIMIT) {
        return ab_fail(error, status,
                       "more than %u pairs of bodies nearly meet: raise max_contacts",
                       (unsigned)limit);
    }
    size_t count = crowd->matches.count;
    if (status != ABUT_OK ||
        !reserve_scratch(&world->allocator, &crowd->links, count, sizeof(ab_link))) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "separation");
    }
    ab_share_out(&world->tasks, count, LINKS_PER_SHARE, measure_share, world);
    ab_link *links = crowd->links.items;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (isnan(links[i].depth)) {
            return ab_blame(error, ABUT_OUT_OF_MEMORY, "separation");
        }
        links[kept] = links[i];
        kept += links[i].depth > -INFINITY;
    }
    crowd->links.count = kept;
    return ABUT_OK;
}

void ab_crowd_free(ab_crowd *crowd, const abut_allocator *allocator) {
    ab_array_free(allocator, &crowd->members, sizeof(ab_member));
    ab_array_free(allocator, &crowd->bounds, sizeof(abut_bounds));
    ab_array_free(allocator, &crowd->matches, sizeof(ab_match));
    ab_array_free(allocator, &crowd->links, sizeof(ab_link));
    ab_broad_free(&crowd->broad);
}
