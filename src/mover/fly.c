// A move from above, and the parts of a platformer's move that are off the ground.
#include "mover/ground.h"
#include "mover/journey.h"
#include "mover/shove.h"
#include "mover/sidestep.h"

// Ground that a body keeps landing on without getting along it is slid on like anything else.
enum { MOST_IDLE_LANDINGS = 3 };

// A round body that presses sideways on a corner is nudged off it by ever less, without end.
enum { MOST_NUDGES = 64 };

bool ab_journey_push(ab_journey *journey, const ab_strike *strike, abut_vec rest) {
    ab_mover *mover = journey->mover;
    bool again = strike->source.owner == journey->last_pushed;
    journey->last_pushed = strike->source.owner;
    if (again || is_ground(mover->rules, strike->impact.normal) ||
        !ab_shove_struck(mover, strike, rest, (ab_shove_scope){mover->rules->desc->push, false})) {
        return false;
    }
    journey_hit(journey, strike, ABUT_PUSH);
    return true;
}

static bool try_nudge(ab_journey *journey, const ab_strike *strike) {
    ab_mover *mover = journey->mover;
    const ab_rules *rules = mover->rules;
    abut_vec rest = journey_rest(journey), normal = strike->impact.normal;
    if (journey->nudge_left <= 0 || is_standstill(rest) ||
        (rules->has_up && vec_dot(normal, rules->up) >= -AB_ANGLE_NOISE)) {
        return false;
    }
    abut_vec ahead = strike->impact.curved ? vec_unit(rest) : vec_neg(normal);
    abut_vec from = mover->body.pose.at;
    if (!ab_nudge_past(mover, strike, rules->has_up ? rules->up : ahead, rest,
                       journey->nudge_left)) {
        return false;
    }
    abut_vec shift = vec_sub(mover->body.pose.at, from);
    journey->nudge_left =
        ++journey->nudges < MOST_NUDGES ? journey->nudge_left - vec_length(shift) : 0;
    journey->slider.goal = vec_add(journey->slider.goal, shift);
    journey_mark(journey);
    return true;
}

// A wall that leans back must not turn a push against it into height, nor hold a fall up.
static void refuse_climb(ab_journey *journey, abut_vec normal) {
    const ab_rules *rules = journey->mover->rules;
    ab_slider *slider = &journey->slider;
    double lean = vec_dot(normal, rules->up), facing = vec_dot(normal, rules->side);
    double rise = vec_dot(slider->deflected, rules->up);
    if (lean > AB_ANGLE_NOISE && vec_dot(slider->deflected, rules->side) * facing < 0) {
        slider->wish = upright(rules, rise > 0 ? -rise * lean / facing : 0, rise);
        slider_turn(slider, slider->wish);
    } else if (rise < 0 && vec_dot(slider->wish, rules->up) < 0) {
        // Nor may a push that an earlier wall has already taken away.
        slider->wish = upright(rules, 0, rise);
    }
}

static ab_reaction meet_under_gravity(ab_journey *journey, const ab_strike *strike) {
    const ab_mover *mover = journey->mover;
    const ab_rules *rules = mover->rules;
    bool rising = vec_dot(journey->slider.deflected, rules->up) > 0;
    if (!ab_stands_on(mover, &mover->body, strike, rising ? 0 : perch_height(rules))) {
        refuse_climb(journey, strike->impact.normal);
        return AB_SLIDE;
    }
    journey->idle = strike->impact.t > 0 ? 0 : journey->idle + 1;
    journey->landed = !rising || journey->idle <= MOST_IDLE_LANDINGS;
    journey->landing = *strike;
    return journey->landed ? AB_PAUSE : AB_SLIDE;
}

static ab_reaction meet(void *context, const ab_strike *strike) {
    ab_journey *journey = context;
    const ab_rules *rules = journey->mover->rules;
    journey_mark(journey);
    abut_response response = ab_response_to(journey->mover, &strike->source);
    if (response == ABUT_PUSH && ab_journey_push(journey, strike, journey_rest(journey))) {
        return AB_GO_ON;
    }
    if (response == ABUT_SLIDE && try_nudge(journey, strike)) {
        return AB_GO_ON;
    }
    journey_hit(journey, strike, response == ABUT_PUSH ? ABUT_SLIDE : response);
    if (response == ABUT_STOP) {
        return AB_STOP;
    }
    if (response == ABUT_BOUNCE) {
        abut_vec bounced = mirrored_in(journey->slider.deflected, strike->impact.normal);
        journey->across = vec_dot(bounced, rules->side);
        journey->sticks &= vec_dot(bounced, rules->up) <= 0;
        return AB_BOUNCE;
    }
    return rules->has_up ? meet_under_gravity(journey, strike) : AB_SLIDE;
}

void ab_fly(ab_journey *journey) {
    ab_mover *mover = journey->mover;
    journey->landed = journey->supported = false;
    ab_slide(&mover->body, &journey->slider, &mover->solids, meet, journey);
    mover->status = first_failure(mover->status, journey->slider.status);
    journey_mark(journey);
}
