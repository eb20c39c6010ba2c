// A move from its start to its result.
#include "mover/journey.h"

#include "mover/ground.h"
#include "mover/pixels.h"
#include "mover/touches.h"

static bool walks_on(const ab_mover *mover, const ab_touch *ground) {
    abut_response response = ground->found ? ab_response_to(mover, &ground->source) : ABUT_STOP;
    return response == ABUT_SLIDE || response == ABUT_PUSH;
}

static void drop_through_plank(ab_mover *mover, abut_vec normal) {
    mover->plank_normal = normal;
    mover->plank_level = abut_shape_project(mover->body.shape, mover->body.pose, normal).min;
}

// Returns whether the body begins its move by walking.
static bool begin_on_ground(ab_journey *journey, double fall) {
    ab_mover *mover = journey->mover;
    const abut_move_desc *desc = mover->rules->desc;
    // On a slope, a whole pixel is up to one above the ground.
    if (desc->pixel > 0) {
        ab_land(mover, &mover->body, desc->pixel);
        journey_mark(journey);
    }
    ab_touches touches;
    ab_find_touches(mover, vec(0, 0), 0, &touches);
    if (desc->drop == ABUT_DROP_UNDERFOOT && touches.ground.found) {
        drop_through_plank(mover, touches.ground.contact_normal);
        ab_find_touches(mover, vec(0, 0), 0, &touches);
    }
    const ab_touch *ground = &touches.ground;
    if (!walks_on(mover, ground)) {
        return false;
    }
    if (fall > 0) {
        ab_trail_hit(&journey->trail, &ground->source, ground->normal, ground->point, ABUT_SLIDE);
    }
    return true;
}

static void travel_under_gravity(ab_journey *journey) {
    ab_mover *mover = journey->mover;
    const ab_rules *rules = mover->rules;
    abut_vec delta = journey->slider.deflected;
    double fall = -vec_dot(delta, rules->up), noise = AB_ANGLE_NOISE * vec_largest(delta);
    journey->across = vec_dot(delta, rules->side);
    // With a slanted `up`, a move straight down has a sideways part of a rounding.
    journey->across = fabs(journey->across) > noise ? journey->across : 0;
    bool walking = fall >= -noise && begin_on_ground(journey, fall);
    journey->sticks = walking;
    do {
        if (!walking || ab_walk_on(journey)) {
            ab_fly(journey);
            walking = journey->landed;
        } else {
            walking = false;
        }
    } while (walking && mover->status == ABUT_OK);
    journey->slider.left = 0;
    double snap = rules->desc->snap - journey->sunk;
    if (journey->sticks && !journey->supported && snap > 0) {
        ab_land(mover, &mover->body, snap + mover_band(mover));
    }
    journey_mark(journey);
}

static void end_on_pixel(ab_journey *journey, abut_vec start, abut_vec delta, abut_vec whole,
                         abut_move_result *result) {
    ab_mover *mover = journey->mover;
    const abut_move_desc *desc = mover->rules->desc;
    abut_vec exact = mover->body.pose.at, deflected = result->deflected;
    if (!ab_round_to_pixel(mover, desc->pixel)) {
        mover->body = posed_at(&mover->body, start);
        deflected = vec(0, 0);
    }
    ab_trail_to(&journey->trail, mover->body.pose.at, 1);
    abut_vec fraction = vec_sub(vec_add(delta, desc->remainder), whole);
    result->deflected = ab_deflected_alike(delta, whole, deflected);
    result->remainder = ab_owed_fraction(fraction, whole, deflected);
    // What rounding took from a slide is still owed, or a slow one would never get anywhere.
    if (!vec_is_zero(deflected) &&
        vec_largest(vec_sub(exact, mover->body.pose.at)) > mover_band(mover)) {
        result->remainder = vec_add(result->remainder, vec_sub(exact, mover->body.pose.at));
    }
}

// Rounding would shift a body that stands on a slope, by landing it or by turning its fall aside.
static bool rests_on_pixel(ab_journey *journey, abut_vec delta) {
    ab_mover *mover = journey->mover;
    const ab_rules *rules = mover->rules;
    const abut_move_desc *desc = rules->desc;
    double fall = -vec_dot(delta, rules->up);
    if (!rules->has_up || desc->pixel == 0 || desc->drop == ABUT_DROP_UNDERFOOT ||
        fabs(vec_dot(delta, rules->side)) > AB_ANGLE_NOISE * fall ||
        !vec_is_zero(ab_whole_pixels(mover->body.pose.at, desc->remainder, desc->pixel))) {
        return false;
    }
    ab_touches touches;
    ab_find_touches(mover, delta, desc->pixel, &touches);
    const ab_touch *ground = &touches.ground;
    if (fall == 0 || !walks_on(mover, ground)) {
        return fall == 0;
    }
    ab_trail_hit(&journey->trail, &ground->source, ground->normal, ground->point, ABUT_SLIDE);
    return true;
}

static abut_surface surface_of(const ab_mover *mover, const ab_touch *touch) {
    return (abut_surface){touch->normal, mover_name(mover, &touch->source)};
}

static abut_vec without_fall(const ab_rules *rules, abut_vec move) {
    return vec_dot(move, rules->up) < 0 ? upright(rules, vec_dot(move, rules->side), 0) : move;
}

static void report_touches(ab_mover *mover, abut_vec delta, abut_move_result *result) {
    ab_touches touches;
    ab_find_touches(mover, delta, mover->rules->desc->pixel, &touches);
    const struct {
        const ab_touch *touch;
        bool *flag;
        abut_surface *surface;
    } kinds[] = {{&touches.ground, &result->on_ground, &result->ground},
                 {&touches.ceiling, &result->on_ceiling, &result->ceiling},
                 {&touches.wall, &result->on_wall, &result->wall},
                 {&touches.sides[0], &result->on_left_wall, &result->left_wall},
                 {&touches.sides[1], &result->on_right_wall, &result->right_wall}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (kinds[i].touch->found) {
            *kinds[i].flag = true;
            *kinds[i].surface = surface_of(mover, kinds[i].touch);
        }
    }
    if (walks_on(mover, &touches.ground)) {
        const ab_rules *rules = mover->rules;
        result->deflected = without_fall(rules, result->deflected);
        result->remainder = without_fall(rules, result->remainder);
    }
}

void ab_make_move(ab_mover *mover, abut_vec delta, abut_move_hit *hits, size_t hit_capacity,
                  abut_move_result *result) {
    const abut_move_desc *desc = mover->rules->desc;
    abut_vec start = mover->body.pose.at;
    ab_journey journey = {.mover = mover,
                          .slider.left = 1,
                          .trail = {mover, hits, hit_capacity, .at = start},
                          .nudge_left = desc->nudge};
    *result = (abut_move_result){.status = ABUT_OK};
    mover->drops_all = desc->drop == ABUT_DROP_ALL;
    result->stuck = !ab_mover_free(mover);
    journey_mark(&journey);
    if (!result->stuck && rests_on_pixel(&journey, delta)) {
        ab_trail_to(&journey.trail, mover->body.pose.at, 1);
        result->remainder = desc->remainder;
        report_touches(mover, delta, result);
    } else if (!result->stuck) {
        abut_vec freed = mover->body.pose.at, whole = delta;
        if (desc->pixel > 0) {
            whole = ab_whole_pixels(freed, vec_add(delta, desc->remainder), desc->pixel);
        }
        journey.slider = slider_begin(freed, whole);
        if (mover->rules->has_up) {
            travel_under_gravity(&journey);
        } else {
            ab_fly(&journey);
        }
        result->cut_short = journey.slider.cut_short;
        result->deflected = journey.slider.deflected;
        if (desc->pixel > 0) {
            end_on_pixel(&journey, freed, delta, whole, result);
        }
        report_touches(mover, delta, result);
    }
    result->position = mover->body.pose.at;
    result->hit_count = journey.trail.count;
    result->hits_dropped = journey.trail.dropped;
    if (mover->status != ABUT_OK) {
        *result = (abut_move_result){.status = blame(mover->rules, mover->status, "move"),
                                     .position = start};
    }
}
