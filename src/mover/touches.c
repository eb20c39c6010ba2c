#include "mover/touches.h"

#include "mover/ground.h"
#include "narrow/gap.h"

// Far enough to cross the gap that a stop leaves, even at a slant.
enum { CAST_IN_BANDS = 4 };

typedef struct touch_search {
    ab_mover *mover;
    abut_vec delta;
    double band;
    bool doubtful;
    ab_touches *touches;
    ab_touch perches[2];
} touch_search;

// Near a seam a round body is within the band of the next corner too, so a face comes first.
static bool is_better(const ab_touch *touch, const ab_touch *than) {
    if (!than->found || touch->curved != than->curved) {
        return !than->found || than->curved;
    }
    const double keys[][2] = {{touch->score, than->score},
                              {touch->length, than->length},
                              {touch->normal.x, than->normal.x},
                              {touch->normal.y, than->normal.y}};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] > keys[i][1];
        }
    }
    return source_before(&touch->source, &than->source);
}

static void keep(ab_touch *best, ab_touch touch, abut_vec towards) {
    touch.score = vec_dot(touch.normal, towards);
    if (is_better(&touch, best)) {
        *best = touch;
    }
}

static size_t side_of_body(const ab_rules *rules, abut_vec normal) {
    return vec_dot(normal, rules->side) > 0 ? 0 : 1;
}

static void keep_wall(const touch_search *search, ab_touch touch) {
    const ab_rules *rules = search->mover->rules;
    keep(&search->touches->wall, touch, vec_neg(search->delta));
    if (!faces_up(rules, touch.normal) && !faces_up(rules, vec_neg(touch.normal))) {
        size_t side = side_of_body(rules, touch.normal);
        keep(&search->touches->sides[side], touch, side ? vec_neg(rules->side) : rules->side);
    }
}

static void sort_touch(touch_search *search, ab_touch touch) {
    const ab_mover *mover = search->mover;
    const ab_rules *rules = mover->rules;
    touch.contact_normal = touch.normal;
    if (is_ground(rules, touch.normal)) {
        keep(&search->touches->ground, touch, rules->up);
    } else if (is_ceiling(rules, touch.normal)) {
        keep(&search->touches->ceiling, touch, vec_neg(rules->up));
    } else if (vec_is_zero(ab_perch_normal(mover, &mover->body, touch.normal, touch.point,
                                           perch_height(rules)))) {
        keep_wall(search, touch);
    } else {
        keep(&search->perches[side_of_body(rules, touch.normal)], touch, rules->up);
    }
}

// Whether the pair meets along an edge of its rim, at least `margin` from the ends of that edge.
static bool meet_on_a_face(const ab_convex *a, const ab_convex *b, double band, double margin,
                           abut_vec *normal) {
    ab_rim rim;
    rim_begin(&rim, a, b);
    while (rim_next(&rim)) {
        abut_vec direction = vec_unit(rim.current.edge), outward = vec_outward(direction);
        if (fabs(vec_dot(rim.current.from, outward) + a->radius + b->radius) <= band &&
            vec_dot(rim.current.from, direction) < -margin &&
            vec_dot(rim.current.to, direction) > margin) {
            *normal = outward;
            return true;
        }
    }
    return false;
}

// Where sharp corners meet, only the solids around can tell whether a face is there. Two boxes that
// meet so never hold each other up.
static bool touch_pair(void *context, const ab_solid *a, const ab_solid *b) {
    touch_search *search = context;
    ab_gap gap;
    double apart = 0;
    if (!ab_rests_on(a, b, search->band, &gap, &apart)) {
        return true;
    }
    bool round = a->convex.radius + b->convex.radius > 0, boxes = a->convex.box && b->convex.box;
    double margin = boxes ? pair_rounding(&a->convex, &b->convex) : search->band;
    ab_touch touch = {.found = true,
                      .one_way = solid_is_one_way(b),
                      .normal = gap.normal,
                      .point = gap_point_on_a(&gap, &a->convex),
                      .length = vec_largest(vec_sub(gap.on_a[1], gap.on_a[0])),
                      .source = b->source};
    touch.curved =
        !meet_on_a_face(&a->convex, &b->convex, search->band, round ? 0 : margin, &touch.normal);
    if (touch.curved && (!round || touch.one_way)) {
        search->doubtful |= round || !boxes;
    } else if (solid_stops(b, touch.normal)) {
        sort_touch(search, touch);
    }
    return true;
}

static void cast_around(touch_search *search, double reach, bool own_way_only) {
    ab_mover *mover = search->mover;
    const ab_rules *rules = mover->rules;
    const abut_vec ways[] = {vec_neg(rules->up), rules->up, vec_neg(rules->side), rules->side};
    for (size_t i = 0; i < 4 && mover->status == ABUT_OK; i++) {
        ab_strike strike =
            ab_solids_sweep(&mover->body, vec_scale(ways[i], reach), &mover->solids, true);
        mover->status = strike.status;
        abut_vec normal = strike.impact.normal;
        bool level = is_ground(rules, normal) || is_ceiling(rules, normal);
        if (strike.hit && !(own_way_only && level && i >= 2)) {
            sort_touch(search, (ab_touch){.found = true,
                                          .curved = strike.impact.curved,
                                          .one_way = strike.one_way,
                                          .normal = normal,
                                          .point = strike.point,
                                          .source = strike.source});
        }
    }
}

void ab_find_touches(ab_mover *mover, abut_vec delta, double pixel, ab_touches *touches) {
    *touches = (ab_touches){0};
    touch_search search = {
        .mover = mover, .delta = delta, .band = mover_band(mover), .touches = touches};
    ab_search_pairs(&mover->body, &mover->solids, &(ab_reach){.margin = search.band}, touch_pair,
                    &search);
    if (search.doubtful || pixel > 0) {
        cast_around(&search, greater(CAST_IN_BANDS * search.band, pixel), pixel > 0);
    }
    // To a body that has ground under it, a perch is a ledge in its way.
    bool grounded = touches->ground.found;
    for (size_t side = 0; side < 2; side++) {
        ab_touch perch = search.perches[side];
        if (perch.found && grounded) {
            keep_wall(&search, perch);
        } else if (perch.found) {
            perch.normal = ab_perch_normal(mover, &mover->body, perch.normal, perch.point,
                                           perch_height(mover->rules));
            keep(&touches->ground, perch, mover->rules->up);
        }
    }
}
