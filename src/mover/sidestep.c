#include "mover/sidestep.h"

#include "mover/ground.h"
#include "narrow/gap.h"

// Enough for a wall made of rows of single pixels.
enum { MOST_SHIFTS = 1024 };

// A stick that is held a little to one side still finds a doorway on the other.
#define NUDGE_AGAINST_SHARE 0.25

typedef struct shift {
    abut_vec aside; // Of unit length.
    abut_vec brow;  // The normal at which the surface is passed, going aside along it.
    abut_vec ahead; // The move that must then be open.
    double most;
} shift;

typedef struct brow_search {
    const ab_strike *strike;
    const shift *wanted;
    double band, distance;
} brow_search;

static bool measure_to_brow(void *context, const ab_solid *a, const ab_solid *b) {
    brow_search *search = context;
    ab_gap gap;
    double apart = 0;
    if (source_equal(&b->source, &search->strike->source) &&
        ab_rests_on(a, b, search->band, &gap, &apart)) {
        abut_vec brow = search->wanted->brow;
        abut_vec corner =
            rim_corner(convex_support(&a->convex, vec_neg(brow)), convex_support(&b->convex, brow),
                       vec_sub(b->convex.at, a->convex.at));
        search->distance = greater(search->distance, vec_dot(corner, search->wanted->aside) +
                                                         a->convex.radius + b->convex.radius);
    }
    return true;
}

// Shifts a body past one solid after another, until the way ahead is open or is ground. Returns how
// far it went, or 0 if that cannot be done.
static double shift_past(ab_mover *mover, ab_posed *body, ab_strike strike, const shift *wanted) {
    double band = mover_band(mover), total = 0;
    for (int i = 0; i < MOST_SHIFTS; i++) {
        brow_search search = {&strike, wanted, band, 0};
        ab_search_pairs(body, &mover->solids, &(ab_reach){.margin = band}, measure_to_brow,
                        &search);
        double distance = search.distance > posed_rounding(body, 0) ? search.distance : band;
        total += distance;
        if (total > wanted->most + band) {
            return 0;
        }
        ab_strike aside = ab_mover_advance(mover, body, vec_scale(wanted->aside, distance));
        if (aside.hit && (1 - aside.impact.t) * distance > band) {
            return 0;
        }
        ab_posed trial = *body;
        strike = ab_mover_advance(mover, &trial, wanted->ahead);
        if (!strike.hit || strike.impact.t * vec_length(wanted->ahead) > 2 * band ||
            vec_dot(strike.impact.normal, wanted->aside) >= vec_dot(wanted->brow, wanted->aside)) {
            return total;
        }
    }
    return 0;
}

double ab_half_width(const ab_rules *rules, const ab_posed *body) {
    abut_pose turned = body->pose;
    turned.at = vec(0, 0);
    abut_interval span = abut_shape_project(body->shape, turned, rules->side);
    return (span.max - span.min) / 2;
}

ab_climb ab_try_climb(ab_mover *mover, const ab_posed *body, const ab_strike *wall, double height,
                      double across) {
    const ab_rules *rules = mover->rules;
    double back = across > 0 ? -rules->steepest.y : rules->steepest.y;
    shift up = {rules->up, upright(rules, back, rules->steepest.x), upright(rules, across, 0),
                height};
    ab_climb climb = {.raised = *body};
    double lift = shift_past(mover, &climb.raised, *wall, &up);
    if (lift == 0) {
        return climb;
    }
    climb.landed = climb.raised;
    climb.top = ab_mover_advance(mover, &climb.landed, up.ahead);
    climb.share = climb.top.impact.t;
    climb.crossed = climb.landed.pose.at;
    climb.cramped = climb.top.hit && !is_ground(rules, climb.top.impact.normal);
    if (!climb.top.hit || climb.cramped) {
        climb.top = ab_land(mover, &climb.landed, lift + mover_band(mover));
    }
    // Landing where it began is no climb.
    double gain = vec_dot(vec_sub(climb.landed.pose.at, body->pose.at), rules->up);
    climb.possible = climb.top.hit && (gain > 0 || climb.share > 0);
    return climb;
}

bool ab_nudge_past(ab_mover *mover, const ab_strike *strike, abut_vec ahead, abut_vec rest,
                   double reach) {
    double onwards = vec_dot(rest, ahead), least = INFINITY;
    abut_vec aside = vec_tangent(ahead);
    aside = vec_dot(aside, rest) < 0 ? vec_neg(aside) : aside;
    ab_posed best = mover->body;
    for (int i = 0; i < 2 && onwards > 4 * mover_band(mover); i++, aside = vec_neg(aside)) {
        if (vec_dot(aside, rest) < -NUDGE_AGAINST_SHARE * onwards) {
            break;
        }
        ab_posed trial = mover->body;
        shift round = {aside, aside, vec_scale(ahead, onwards), reach};
        double distance = shift_past(mover, &trial, *strike, &round);
        if (distance > 0 && distance < least) {
            least = distance;
            best = trial;
        }
    }
    mover->body = best;
    return least < INFINITY;
}
