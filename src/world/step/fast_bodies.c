// Continuous collision detection for `fast` bodies, and contacts without overlap for `touch`
// bodies.
//
// A sweep is a cast of two moving shapes against each other, in which either may turn. A shape is
// thin if it has no area: a point or a segment.
#include "world/step/fast_bodies.h"

#include "narrow/cast.h"
#include "narrow/convex/turning_impact.h"
#include "narrow/resting.h"
#include "narrow/results.h"
#include "world/bodies/positions.h"

// A point on the internal edge between two flush bodies overlaps neither. So that a fast point or
// segment cannot slip through there, it is swept with a small radius, its skin. The skin is a few
// times the touch tolerance, plus a fraction of the two shapes' sizes so that rounding does not
// spoil the normal.
#define SKIN_TOLERANCES 4
#define SKIN_SIZE_FRACTION 0x1p-32

// A placeholder for the `t` of a contact whose pair overlapped at the start of its sweep.
// ab_resolve_contacts_at_start() replaces it.
#define MET_AT_THE_START (-1.0)

// The paths of a pair's two bodies during one step.
typedef struct pair_sweep {
    abut_pose from_a, from_b;
    ab_travel travel_a, travel_b;
    bool moves;    // The two move or turn relative to each other.
    bool appeared; // Either body has BODY_APPEARED.
} pair_sweep;

AB_INLINE pair_sweep sweep_of_pair(const ab_bodies *bodies, abut_pair slots, const ab_pair *pair) {
    pair_sweep both = {.from_a = sweep_start_pose(bodies, slots.a),
                       .from_b = sweep_start_pose(bodies, slots.b)};
    both.travel_a = travel_between(&both.from_a, pair->pose_a);
    both.travel_b = travel_between(&both.from_b, pair->pose_b);
    both.moves = !is_standstill(vec_sub(both.travel_a.delta, both.travel_b.delta)) ||
                 turn_matters(pair->a, &both.travel_a) || turn_matters(pair->b, &both.travel_b);
    both.appeared = (bodies->flags[slots.a] | bodies->flags[slots.b]) & BODY_APPEARED;
    return both;
}

static abut_hit first_pair_hit(const abut_world *world, const pair_sweep *both, const abut_shape *a,
                               const abut_shape *b) {
    return both->moves ? ab_cast_turning(world->kernels, a, &both->from_a, b, &both->from_b,
                                         &both->travel_a, &both->travel_b)
                       : make_miss();
}

// A pair that overlaps at the start of its sweep meets at time 0 if either body has just appeared.
// Otherwise the time depends on whether the last step reported the contact, and is set later.
static double contact_time_of_hit(const pair_sweep *both, const abut_hit *hit) {
    return hit->inside && !both->appeared ? MET_AT_THE_START : hit->t;
}

double ab_time_of_meeting(const abut_world *world, abut_pair slots, const ab_pair *pair) {
    pair_sweep both = sweep_of_pair(&world->bodies, slots, pair);
    abut_hit hit = first_pair_hit(world, &both, pair->a, pair->b);
    return contact_time_of_hit(&both, &hit);
}

AB_INLINE bool is_fast_and_thin(const ab_bodies *bodies, uint32_t slot, const abut_shape *shape) {
    return (bodies->traits[slot] & TRAIT_FAST) && shape_is_inline(shape) && !shape_has_area(shape);
}

static double skin_radius_of(const pair_sweep *both, const ab_pair *pair) {
    double magnitude =
        greater(greater(vec_largest(both->from_a.at), vec_largest(pair->pose_a->at)),
                greater(vec_largest(both->from_b.at), vec_largest(pair->pose_b->at)));
    double extent = greater(bounds_magnitude(pair->a->core), bounds_magnitude(pair->b->core));
    double size_a = shape_size(pair->a), size_b = shape_size(pair->b);
    return SKIN_TOLERANCES * touch_tolerance(magnitude + extent, size_a, size_b) +
           SKIN_SIZE_FRACTION * (size_a + size_b);
}

// first_pair_hit() with a radius of `skin` on shape a (if `on_a`) or shape b. If the shapes also
// hit without the skin, that exact hit is returned instead.
static AB_NOINLINE abut_hit first_hit_with_skin(const abut_world *world, const pair_sweep *both,
                                                const ab_pair *pair, bool on_a, double skin) {
    abut_shape skinned = on_a ? *pair->a : *pair->b;
    skinned.radius = skin;
    abut_hit touch =
        first_pair_hit(world, both, on_a ? &skinned : pair->a, on_a ? pair->b : &skinned);
    if (!touch.hit) {
        return touch;
    }
    abut_hit hit = first_pair_hit(world, both, pair->a, pair->b);
    return hit.hit || hit.status != ABUT_OK ? hit : touch;
}

// Finds the contact of two shapes that are within `tolerance` of each other, or within the contact
// tolerance of a `touch` body in the pair. Returns false if they are farther apart.
static bool find_touching_contact(const ab_bodies *bodies, abut_pair slots, const ab_pair *pair,
                                  double tolerance, abut_contact *out) {
    ab_posed a = ab_pose_shape(pair->a, pair->pose_a), b = ab_pose_shape(pair->b, pair->pose_b);
    // The tolerance is that of the `touch` body, since a move of that body may stop so far short.
    tolerance =
        greater(tolerance, bodies->traits[slots.a] & TRAIT_TOUCH ? contact_tolerance_of(&a) : 0);
    tolerance =
        greater(tolerance, bodies->traits[slots.b] & TRAIT_TOUCH ? contact_tolerance_of(&b) : 0);
    *out = ab_resting_contact(&a, &b.solids, tolerance);
    return out->point_count > 0;
}

bool ab_meet_without_overlap(const abut_world *world, abut_pair slots, const ab_pair *pair,
                             abut_body_contact *out, abut_status *status) {
    const ab_bodies *bodies = &world->bodies;
    uint32_t traits = bodies->traits[slots.a] | bodies->traits[slots.b];
    if ((traits & TRAIT_TOUCH) && find_touching_contact(bodies, slots, pair, 0, &out->contact)) {
        return true;
    }
    if (!(traits & TRAIT_FAST)) {
        return false;
    }
    pair_sweep both = sweep_of_pair(bodies, slots, pair);
    bool thin_a = is_fast_and_thin(bodies, slots.a, pair->a);
    bool thin = thin_a || is_fast_and_thin(bodies, slots.b, pair->b);
    double skin = thin ? skin_radius_of(&both, pair) : 0;
    abut_hit hit = thin ? first_hit_with_skin(world, &both, pair, thin_a, skin)
                        : first_pair_hit(world, &both, pair->a, pair->b);
    *status = first_failure(*status, hit.status);
    out->t = contact_time_of_hit(&both, &hit);
    if (thin && (hit.hit || !both.moves) &&
        find_touching_contact(bodies, slots, pair, skin, &out->contact)) {
        return true;
    }
    out->contact = (abut_contact){.point_count = 1,
                                  .normal = hit.normal,
                                  .points = {hit.point},
                                  .part_a = hit.part_a,
                                  .part_b = hit.part_b};
    out->swept = hit.hit;
    return hit.hit;
}

void ab_resolve_contacts_at_start(ab_contacts *contacts) {
    if (contacts->keys.count == 0) {
        return;
    }
    abut_body_contact *fresh = fresh_contacts(contacts);
    ab_contact_key *keys = contacts->keys.items;
    const ab_contact_key *last = contacts->last_keys.items;
    size_t kept = 0, at = 0;
    for (size_t i = 0; i < contacts->keys.count; i++) {
        if (fresh[i].t == MET_AT_THE_START) {
            while (at < contacts->last_keys.count && last[at].rank < keys[i].rank) {
                at++;
            }
            bool old = at < contacts->last_keys.count && same_contact(last[at], keys[i]);
            fresh[i].t = old ? 1 : 0;
            if (old && fresh[i].swept) {
                continue;
            }
        }
        if (kept++ != i) {
            fresh[kept - 1] = fresh[i];
            keys[kept - 1] = keys[i];
        }
    }
    contacts->keys.count = kept;
    contacts->all.count = contacts->still.count + kept;
}

// A fast body that has moved is marked as changed again, so that the next step ends the contacts
// with whatever it only passed through.
void ab_restart_sweeps(abut_world *world, bool reported) {
    ab_bodies *bodies = &world->bodies;
    uint8_t kept_flags = (uint8_t) ~(reported ? BODY_APPEARED : 0);
    for (uint32_t slot = next_slot_with(bodies, 0, TRAIT_FAST); slot < bodies->slot_count;
         slot = next_slot_with(bodies, slot + 1, TRAIT_FAST)) {
        bodies->flags[slot] &= kept_flags;
        ab_sweep_start *start = &bodies->starts[slot];
        const abut_pose *now = &bodies->poses[slot];
        if (!same_vec_bits(start->turn, now->turn)) {
            *start = (ab_sweep_start){now->at, now->turn};
            ab_update_body_bounds(bodies, slot, &world->shapes);
            mark_body_changed(world, slot);
        } else if (!same_vec_bits(start->at, now->at)) {
            start->at = now->at;
            place_body(bodies, slot, now->at);
            mark_body_changed(world, slot);
        }
    }
}
