#include "world/step/fast_bodies.h"

#include "narrow/convex/turning_impact.h"
#include "narrow/resting.h"

// A point on the seam between two flush bodies overlaps neither. So a fast point or segment meets
// all that it touches: it is swept with a skin, which is a few times the tolerance of a touch, and
// this share of the two shapes' sizes so that rounding does not spoil the normal.
#define SKIN_TOLERANCES 4
#define SKIN_SHARE 0x1p-32

// Two shapes on their ways through a step.
typedef struct sweep {
    abut_pose from_a, from_b;
    ab_travel way_a, way_b;
    bool moves;    // One of them does, as the other sees it.
    bool appeared; // One of them has only just.
} sweep;

AB_INLINE sweep sweep_of(const ab_bodies *bodies, abut_pair slots, const ab_pair *pair) {
    sweep both = {.from_a = start_of(bodies, slots.a), .from_b = start_of(bodies, slots.b)};
    both.way_a = travel_between(&both.from_a, pair->pose_a);
    both.way_b = travel_between(&both.from_b, pair->pose_b);
    both.moves = !is_standstill(vec_sub(both.way_a.delta, both.way_b.delta)) ||
                 turn_matters(pair->a, &both.way_a) || turn_matters(pair->b, &both.way_b);
    both.appeared = (bodies->flags[slots.a] | bodies->flags[slots.b]) & BODY_APPEARED;
    return both;
}

static abut_hit first_hit(const abut_world *world, const sweep *both, const abut_shape *a,
                          const abut_shape *b) {
    return both->moves ? ab_cast_turning(world->kernels, a, &both->from_a, b, &both->from_b,
                                         &both->way_a, &both->way_b)
                       : make_miss();
}

// A pair that overlaps at the start of its way meets there if one of them has only just appeared.
// Otherwise that depends on whether the last step reported it.
static double time_of(const sweep *both, const abut_hit *hit) {
    return hit->inside && !both->appeared ? AB_MET_AT_THE_START : hit->t;
}

double ab_time_of_meeting(const abut_world *world, abut_pair slots, const ab_pair *pair) {
    sweep both = sweep_of(&world->bodies, slots, pair);
    abut_hit hit = first_hit(world, &both, pair->a, pair->b);
    return time_of(&both, &hit);
}

AB_INLINE bool is_fast_and_thin(const ab_bodies *bodies, uint32_t slot, const abut_shape *shape) {
    return (bodies->traits[slot] & TRAIT_FAST) && shape_is_inline(shape) && !shape_has_area(shape);
}

static double skin_of(const sweep *both, const ab_pair *pair) {
    double places = greater(greater(vec_largest(both->from_a.at), vec_largest(pair->pose_a->at)),
                            greater(vec_largest(both->from_b.at), vec_largest(pair->pose_b->at)));
    double reach = greater(bounds_magnitude(pair->a->core), bounds_magnitude(pair->b->core));
    double size_a = shape_size(pair->a), size_b = shape_size(pair->b);
    return SKIN_TOLERANCES * touch_tolerance(places + reach, size_a, size_b) +
           SKIN_SHARE * (size_a + size_b);
}

// As first_hit(), with a skin on one shape. Where the bare shapes meet too, theirs is the hit.
static AB_NOINLINE abut_hit first_touch(const abut_world *world, const sweep *both,
                                        const ab_pair *pair, bool on_a, double skin) {
    abut_shape skinned = on_a ? *pair->a : *pair->b;
    skinned.radius = skin;
    abut_hit touch = first_hit(world, both, on_a ? &skinned : pair->a, on_a ? pair->b : &skinned);
    if (!touch.hit) {
        return touch;
    }
    abut_hit hit = first_hit(world, both, pair->a, pair->b);
    return hit.hit || hit.status != ABUT_OK ? hit : touch;
}

// False if they are farther apart than `band`, or than the band of a body that asks for touches.
static bool find_touch(const ab_bodies *bodies, abut_pair slots, const ab_pair *pair, double band,
                       abut_contact *out) {
    ab_posed a = ab_pose_shape(pair->a, pair->pose_a), b = ab_pose_shape(pair->b, pair->pose_b);
    // The one that asked is the one that a move would have left short.
    band = greater(band, bodies->traits[slots.a] & TRAIT_TOUCH ? resting_band(&a) : 0);
    band = greater(band, bodies->traits[slots.b] & TRAIT_TOUCH ? resting_band(&b) : 0);
    *out = ab_resting_contact(&a, &b.solids, band);
    return out->point_count > 0;
}

bool ab_meet_without_overlap(const abut_world *world, abut_pair slots, const ab_pair *pair,
                             abut_body_contact *out, abut_status *status) {
    const ab_bodies *bodies = &world->bodies;
    uint32_t traits = bodies->traits[slots.a] | bodies->traits[slots.b];
    if ((traits & TRAIT_TOUCH) && find_touch(bodies, slots, pair, 0, &out->contact)) {
        return true;
    }
    if (!(traits & TRAIT_FAST)) {
        return false;
    }
    sweep both = sweep_of(bodies, slots, pair);
    bool thin_a = is_fast_and_thin(bodies, slots.a, pair->a);
    bool thin = thin_a || is_fast_and_thin(bodies, slots.b, pair->b);
    double skin = thin ? skin_of(&both, pair) : 0;
    abut_hit hit = thin ? first_touch(world, &both, pair, thin_a, skin)
                        : first_hit(world, &both, pair->a, pair->b);
    *status = first_failure(*status, hit.status);
    out->t = time_of(&both, &hit);
    if (thin && (hit.hit || !both.moves) && find_touch(bodies, slots, pair, skin, &out->contact)) {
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

// Bullets mostly lie in a row.
AB_INLINE uint32_t next_fast(const ab_bodies *bodies, uint32_t slot) {
    return slot < bodies->slot_count && (bodies->traits[slot] & TRAIT_FAST)
               ? slot
               : ab_bodies_next_with(bodies, slot, TRAIT_FAST);
}

// A fast body that moved stays awake, so that the next step ends what it only passed through.
void ab_restart_sweeps(abut_world *world, bool reported) {
    ab_bodies *bodies = &world->bodies;
    uint8_t kept_flags = (uint8_t) ~(reported ? BODY_APPEARED : 0);
    for (uint32_t slot = next_fast(bodies, 0); slot < bodies->slot_count;
         slot = next_fast(bodies, slot + 1)) {
        bodies->flags[slot] &= kept_flags;
        ab_start *start = &bodies->starts[slot];
        const abut_pose *now = &bodies->poses[slot];
        if (!same_place(start->turn, now->turn)) {
            *start = (ab_start){now->at, now->turn};
            ab_bodies_measure(bodies, slot, &world->shapes);
            wake_body(world, slot);
        } else if (!same_place(start->at, now->at)) {
            start->at = now->at;
            place_body(bodies, slot, now->at);
            wake_body(world, slot);
        }
    }
}
