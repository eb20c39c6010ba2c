#include "mover/ground.h"

#include "narrow/gap.h"

// A corner's top is felt for this far in from it, clear of the gap that a stop leaves.
enum { FEELER_IN_BANDS = 16, STEEPEST_FEELER = 64 };

// A round corner is walked in legs of a quarter of its radius, which stray from it by 3% of that.
#define CURVED_LEG_SHARE 0.25

double ab_height_above_feet(const ab_rules *rules, const ab_posed *body, abut_vec point) {
    abut_pose turned = body->pose;
    turned.at = vec(0, 0);
    return vec_dot(vec_sub(point, body->pose.at), rules->up) -
           abut_shape_project(body->shape, turned, rules->up).min;
}

abut_vec ab_perch_normal(const ab_mover *mover, const ab_posed *body, abut_vec normal,
                         abut_vec point, double height) {
    const ab_rules *rules = mover->rules;
    double band = mover_band(mover);
    if (height == 0 || vec_dot(normal, rules->up) <= AB_ANGLE_NOISE ||
        ab_height_above_feet(rules, body, point) > height + band) {
        return vec(0, 0);
    }
    double inwards = FEELER_IN_BANDS * band;
    double above = inwards * (1 + lesser(rules->steepest.y / rules->steepest.x, STEEPEST_FEELER));
    inwards *= vec_dot(normal, rules->side) > 0 ? -1 : 1;
    abut_pose start = {.at = vec_add(point, upright(rules, inwards, above))};
    ab_posed feeler = ab_pose_shape(&ab_origin, &start);
    if (ab_solids_overlap(&feeler, &mover->solids).hit) {
        return vec(0, 0);
    }
    ab_strike top = ab_solids_sweep(&feeler, upright(rules, 0, -2 * above), &mover->solids, false);
    return top.hit && is_ground(rules, top.impact.normal) ? top.impact.normal : vec(0, 0);
}

bool ab_stands_on(const ab_mover *mover, const ab_posed *body, const ab_strike *strike,
                  double height) {
    abut_vec normal = strike->impact.normal;
    return is_ground(mover->rules, normal) ||
           !vec_is_zero(ab_perch_normal(mover, body, normal, strike->point, height));
}

ab_strike ab_land(ab_mover *mover, ab_posed *body, double height) {
    ab_posed lowered = *body;
    ab_strike strike = ab_mover_advance(mover, &lowered, upright(mover->rules, 0, -height));
    strike.hit = strike.hit && ab_stands_on(mover, &lowered, &strike, perch_height(mover->rules));
    if (strike.hit) {
        *body = lowered;
    }
    return strike;
}

// Of several footholds the one that was struck comes first, then true ground, then a straight one,
// and then the one that rises most, since the others lead into it.
typedef struct ranked {
    ab_foothold hold;
    int rank;
    double slope;
} ranked;

enum { RANK_STRAIGHT = 1, RANK_GROUND = 2, RANK_STRUCK = 4 };

typedef struct foothold_search {
    const ab_mover *mover;
    const ab_strike *struck;
    abut_vec ahead;
    double band;
    ranked best;
} foothold_search;

static bool ranks_before(const ranked *a, const ranked *b) {
    const double keys[][2] = {{a->rank, b->rank},
                              {a->slope, b->slope},
                              {a->hold.run, b->hold.run},
                              {b->hold.apart, a->hold.apart},
                              {a->hold.corner.x, b->hold.corner.x},
                              {a->hold.corner.y, b->hold.corner.y},
                              {a->hold.edge.x, b->hold.edge.x},
                              {a->hold.edge.y, b->hold.edge.y}};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] > keys[i][1];
        }
    }
    return false;
}

static void offer(foothold_search *search, const ab_solid *a, const ab_solid *b, ab_foothold hold,
                  abut_vec point) {
    const ab_mover *mover = search->mover;
    const ab_rules *rules = mover->rules;
    bool ground = is_ground(rules, hold.normal);
    if (!solid_stops(b, hold.normal) ||
        (!ground && vec_is_zero(ab_perch_normal(mover, &mover->body, hold.normal, point,
                                                perch_height(rules))))) {
        return;
    }
    double slope = vec_dot(hold.edge, rules->up) / vec_dot(hold.edge, search->ahead);
    hold.on_corner = hold.curved || !ground;
    hold.corner = point;
    if (!ground && slope < 0) {
        double room = perch_height(rules) - ab_height_above_feet(rules, &mover->body, point);
        if (room <= search->band) {
            return;
        }
        hold.run = lesser(hold.run, room / -slope);
    }
    const ab_strike *strike = search->struck;
    bool struck =
        strike && a->source.part == strike->part_a && source_equal(&b->source, &strike->source);
    ranked next = {hold,
                   (hold.curved ? 0 : RANK_STRAIGHT) | (ground ? RANK_GROUND : 0) |
                       (struck ? RANK_STRUCK : 0),
                   slope};
    if (!search->best.hold.found || ranks_before(&next, &search->best)) {
        search->best = next;
    }
}

// The body's position slides along the rim of the pair, so the edge of the rim that it is on says
// which way the ground runs, and where it ends.
static bool find_on_rim(void *context, const ab_solid *a, const ab_solid *b) {
    foothold_search *search = context;
    const ab_rules *rules = search->mover->rules;
    ab_gap gap;
    double apart = 0, radius = a->convex.radius + b->convex.radius;
    if (!ab_rests_on(a, b, search->band, &gap, &apart)) {
        return true;
    }
    abut_vec point = gap_point_on_a(&gap, &a->convex);
    bool forwards = vec_dot(search->ahead, rules->side) > 0;
    ab_rim rim;
    rim_begin(&rim, &a->convex, &b->convex);
    while (rim_next(&rim)) {
        const ab_rim_edge *edge = &rim.current;
        if (vec_dot(edge->edge, rules->side) <= AB_ANGLE_NOISE * vec_largest(edge->edge)) {
            continue;
        }
        abut_vec direction = vec_unit(edge->edge), normal = vec_outward(direction);
        abut_vec first = forwards ? edge->from : edge->to, last = forwards ? edge->to : edge->from;
        direction = forwards ? direction : vec_neg(direction);
        if (fabs(vec_dot(first, normal) + radius) <= search->band &&
            vec_dot(first, direction) <= search->band && vec_dot(last, direction) > search->band) {
            double run = vec_dot(vec_along(last, normal, radius), search->ahead);
            ab_foothold hold = {.found = true,
                                .edge = forwards ? edge->edge : vec_neg(edge->edge),
                                .normal = normal,
                                .run = run,
                                .apart = apart};
            if (run > 0) {
                offer(search, a, b, hold, point);
            }
        }
    }
    double leg = CURVED_LEG_SHARE * radius;
    if (leg > search->band && vec_dot(gap.normal, rules->up) > AB_ANGLE_NOISE) {
        abut_vec tangent = vec_scale(vec_tangent(gap.normal), forwards ? 1 : -1);
        offer(search, a, b,
              (ab_foothold){.found = true,
                            .curved = true,
                            .edge = tangent,
                            .normal = gap.normal,
                            .run = leg * vec_dot(tangent, search->ahead),
                            .apart = apart},
              point);
    }
    return true;
}

ab_foothold ab_foothold_on(const ab_mover *mover, double heading, const ab_strike *struck) {
    abut_vec normal = struck->impact.normal;
    return (ab_foothold){.found = true,
                         .curved = true,
                         .edge = vec_scale(vec_tangent(normal), heading),
                         .normal = normal,
                         .run = 4 * mover_band(mover)};
}

ab_foothold ab_find_foothold(const ab_mover *mover, double heading, const ab_strike *struck) {
    foothold_search search = {.mover = mover,
                              .struck = struck,
                              .ahead = vec_scale(mover->rules->side, heading),
                              .band = mover_band(mover)};
    ab_search_pairs(&mover->body, &mover->solids, &(ab_reach){.margin = search.band}, find_on_rim,
                    &search);
    if (!struck || (search.best.rank & RANK_STRUCK)) {
        return search.best.hold;
    }
    // It struck the very end of a face, which a short leg clears.
    return ab_foothold_on(mover, heading, struck);
}
