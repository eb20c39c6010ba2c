#include "mover/glide.h"

// After this many surfaces, the platform takes the body along.
enum { MOST_GLIDES = 64 };

typedef struct berth_search {
    const ab_source *source;
    abut_vec aside;
    double distance;
} berth_search;

static bool measure_berth(void *context, const ab_solid *a, const ab_solid *b) {
    berth_search *search = context;
    if (source_equal(&b->source, search->source)) {
        search->distance =
            greater(search->distance, convex_farthest(&b->convex, search->aside) +
                                          convex_farthest(&a->convex, vec_neg(search->aside)));
    }
    return true;
}

// The share of `turned` after which `way` leads past what was struck.
static double share_to_pass(ab_mover *mover, const ab_strike *strike, abut_vec way,
                            abut_vec turned) {
    abut_vec aside = vec_tangent(vec_unit(way));
    berth_search search = {&strike->source, vec_dot(aside, turned) < 0 ? vec_neg(aside) : aside, 0};
    ab_search_pairs(&mover->body, &mover->solids, &(ab_reach){.margin = mover_band(mover)},
                    measure_berth, &search);
    double needed = search.distance + stop_gap(&mover->body),
           gained = vec_dot(turned, search.aside);
    return gained > needed ? needed / gained : 1;
}

// Ground lifts a body, and does not push it sideways.
static abut_vec turned_by(const ab_rules *rules, abut_vec way, abut_vec normal) {
    if (!is_ground(rules, normal)) {
        return along_surface(way, normal);
    }
    double across = vec_dot(way, rules->side);
    return upright(rules, across,
                   -across * vec_dot(rules->side, normal) / vec_dot(rules->up, normal));
}

ab_strike ab_glide(ab_mover *mover, abut_vec way) {
    ab_strike last = {0};
    for (int i = 0; i < MOST_GLIDES; i++) {
        ab_strike strike = ab_mover_advance(mover, &mover->body, way);
        if (!strike.hit) {
            break;
        }
        last = strike;
        way = vec_scale(way, 1 - strike.impact.t);
        abut_vec turned = turned_by(mover->rules, way, strike.impact.normal);
        if (is_standstill(way) || is_standstill(turned)) {
            break;
        }
        double share = share_to_pass(mover, &strike, way, turned);
        abut_vec step = lean_out(vec_scale(turned, share), strike.impact.normal);
        double made = share * ab_mover_advance(mover, &mover->body, step).impact.t;
        if (made == 0) {
            break;
        }
        way = vec_scale(way, 1 - made);
    }
    return last;
}
