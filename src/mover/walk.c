// Following the ground, one face at a time. Each leg ends where its face does, so no crest launches
// the body, and the sideways part of the move is spent in full whatever the slope.
#include "mover/ground.h"
#include "mover/journey.h"
#include "mover/sidestep.h"

// A leg is about a tile long, so this is some 250,000 tiles of ground in one move.
enum { MOST_LEGS = 1 << 18 };

// Each idle leg leans farther out of the ground, from a rounding up to this many.
enum { MOST_IDLE_LEGS = 6, LEAN_GROWTH_IN_BITS = 5 };

// After this many, the fault is not one of rounding, and the body tries another way.
enum { DOUBTFUL_IDLE_LEGS = 3 };

// These take a leg of a few bands to 1/256 of the body's size.
enum { MOST_LEG_DOUBLINGS = 12 };

typedef enum outcome { WALKS_ON, FLIES, ENDS } outcome;

// What a slide off a wall added to the sideways part is not kept.
static void begin_walk(ab_journey *journey) {
    const ab_rules *rules = journey->mover->rules;
    ab_slider *slider = &journey->slider;
    double across = clamp(vec_dot(slider->deflected, rules->side), lesser(journey->across, 0),
                          greater(journey->across, 0));
    slider->wish = upright(rules, across, greater(vec_dot(slider->deflected, rules->up), 0));
    slider_turn(slider, slider->wish);
    slider->straight =
        vec(rules->up.x == 0 ? slider->straight.x : 0, rules->up.y == 0 ? slider->straight.y : 0);
    journey->supported = true;
}

static void set_across(ab_journey *journey, double across) {
    const ab_rules *rules = journey->mover->rules;
    ab_slider *slider = &journey->slider;
    journey->across = across;
    slider->wish = upright(rules, across, vec_dot(slider->deflected, rules->up));
    slider_turn(slider, slider->wish);
}

static void land(ab_journey *journey, double height) {
    journey->supported = ab_land(journey->mover, &journey->mover->body, height).hit;
    journey_mark(journey);
}

static ab_foothold next_foothold(ab_journey *journey, double heading) {
    ab_mover *mover = journey->mover;
    ab_foothold hold = ab_find_foothold(mover, heading, journey->landed ? &journey->landing : NULL);
    // In a corner, the next face of what it stands on may lead into the ground that it keeps
    // hitting.
    if (journey->landed && journey->idle >= DOUBTFUL_IDLE_LEGS &&
        vec_dot(hold.normal, journey->landing.impact.normal) < 1 - AB_ANGLE_NOISE) {
        hold = ab_foothold_on(mover, heading, &journey->landing);
    }
    // At a shallow angle a body stops well short of the face that it struck, so its legs must grow.
    if (journey->landed && hold.curved && !hold.on_corner) {
        hold.run = ldexp(hold.run, (int)lesser(journey->slider.hits, MOST_LEG_DOUBLINGS));
    }
    double snap = mover->rules->desc->snap - journey->sunk;
    if (!hold.found && journey->sticks && snap > 0) {
        land(journey, snap + mover_band(mover));
        hold = journey->supported ? ab_find_foothold(mover, heading, NULL) : hold;
    } else if (hold.apart > 3 * stop_gap(&mover->body)) {
        // Over many moves, rounding would carry it out of touch.
        land(journey, 4 * mover_band(mover));
    }
    journey->landed = false;
    return hold;
}

static bool try_step(ab_journey *journey, const ab_strike *wall, double across) {
    ab_mover *mover = journey->mover;
    const ab_rules *rules = mover->rules;
    if (rules->desc->step == 0 || vec_dot(journey->slider.deflected, rules->up) > 0) {
        return false;
    }
    double most = ab_half_width(rules, &mover->body), stride = clamp(across, -most, most);
    ab_climb climb = ab_try_climb(mover, &mover->body, wall, rules->desc->step, stride);
    if (!climb.possible) {
        return false;
    }
    mover->body = climb.raised;
    journey_mark(journey);
    journey->slider.left *= 1 - climb.share * stride / across;
    mover->body = posed_at(&climb.raised, climb.crossed);
    journey_mark(journey);
    mover->body = climb.landed;
    journey_mark(journey);
    return true;
}

static outcome meet_ground(ab_journey *journey, const ab_strike *strike, const ab_foothold *hold) {
    bool again =
        journey->idle > 1 && vec_equal(strike->impact.normal, journey->landing.impact.normal);
    if (!again && vec_dot(strike->impact.normal, hold->normal) < 1 - AB_ANGLE_NOISE) {
        journey_hit(journey, strike, ABUT_SLIDE);
    }
    journey->landed = true;
    journey->landing = *strike;
    if (journey->idle > MOST_IDLE_LEGS) {
        set_across(journey, 0);
    }
    return WALKS_ON;
}

static outcome meet_wall(ab_journey *journey, const ab_strike *strike, abut_response response) {
    const ab_rules *rules = journey->mover->rules;
    double across = vec_dot(journey_rest(journey), rules->side);
    // What is left is within the gap that any stop leaves.
    if (fabs(across) <= stop_gap(&journey->mover->body)) {
        return ENDS;
    }
    bool gives_way = response == ABUT_PUSH || response == ABUT_SLIDE;
    if ((response == ABUT_PUSH && ab_journey_push(journey, strike, upright(rules, across, 0))) ||
        (gives_way && journey->idle <= MOST_IDLE_LEGS && try_step(journey, strike, across))) {
        return WALKS_ON;
    }
    journey_hit(journey, strike, gives_way ? ABUT_SLIDE : response);
    if (response == ABUT_STOP) {
        slider_turn(&journey->slider, vec(0, 0));
    }
    bool turns_back = response == ABUT_BOUNCE && journey->idle < 2;
    set_across(journey, turns_back ? -vec_dot(journey->slider.deflected, rules->side) : 0);
    journey->slider.cut_short = ++journey->slider.hits >= AB_MAX_MOVE_HITS;
    return WALKS_ON;
}

static outcome meet(ab_journey *journey, const ab_strike *strike, const ab_foothold *hold) {
    const ab_mover *mover = journey->mover;
    const ab_rules *rules = mover->rules;
    abut_response response = ab_response_to(mover, &strike->source);
    abut_vec normal = strike->impact.normal;
    if (response == ABUT_BOUNCE && is_ground(rules, normal)) {
        journey_hit(journey, strike, response);
        journey->slider.wish = mirrored_in(journey->slider.deflected, normal);
        slider_turn(&journey->slider, journey->slider.wish);
        journey->across = vec_dot(journey->slider.wish, rules->side);
        journey->sticks = false;
        return FLIES;
    }
    // A perch that is too steep to get on along is stepped up, as a wall is.
    bool stands = response == ABUT_SLIDE && journey->idle < DOUBTFUL_IDLE_LEGS
                      ? ab_stands_on(mover, &mover->body, strike, rules->desc->step)
                      : response != ABUT_STOP && is_ground(rules, normal);
    return stands ? meet_ground(journey, strike, hold) : meet_wall(journey, strike, response);
}

// Lands the body on a curve that has fallen away by up to `sag`, and notes how low it hangs.
static void end_leg(ab_journey *journey, const ab_foothold *hold, double sag) {
    const ab_mover *mover = journey->mover;
    const ab_rules *rules = mover->rules;
    if (sag > 0 && hold->on_corner && !is_ground(rules, hold->normal)) {
        double sunk = ab_height_above_feet(rules, &mover->body, hold->corner);
        sag = clamp(perch_height(rules) - sunk, 0, sag);
    }
    if (sag > 0) {
        land(journey, sag + mover_band(mover));
    }
    journey->sunk = hold->on_corner ? ab_height_above_feet(rules, &mover->body, hold->corner) : 0;
}

static outcome walk_leg(ab_journey *journey) {
    ab_mover *mover = journey->mover;
    const ab_rules *rules = mover->rules;
    abut_vec rest = journey_rest(journey);
    double across = vec_dot(rest, rules->side);
    double jump = vec_dot(journey->slider.deflected, rules->up) * journey->slider.left;
    jump = jump > AB_ANGLE_NOISE * vec_largest(rest) ? jump : 0;
    if (journey->slider.left == 0 || fabs(across) <= AB_ANGLE_NOISE * jump ||
        !(across * journey->across > 0)) {
        return jump > 0 ? FLIES : ENDS;
    }
    ab_foothold hold = next_foothold(journey, across > 0 ? 1 : -1);
    double climb = vec_dot(hold.edge, rules->up), width = vec_dot(hold.edge, rules->side);
    if (!hold.found || (jump > 0 && across * climb / width <= jump)) {
        return FLIES;
    }
    double stride = clamp(across, -hold.run, hold.run);
    abut_vec leg = upright(rules, stride, stride * climb / width), from = mover->body.pose.at;
    double lean = journey->idle > 0 ? ldexp(0x1p-52, LEAN_GROWTH_IN_BITS * journey->idle) : 0;
    // Ground along an axis is followed exactly, even under a slanted `up`.
    leg = vec_on_axis(hold.normal) && journey->idle < DOUBTFUL_IDLE_LEGS
              ? along_surface(leg, hold.normal)
              : vec_along(leg, rules->up, lean * vec_largest(leg));
    ab_strike strike = ab_mover_advance(mover, &mover->body, leg);
    journey->slider.left *= 1 - strike.impact.t * stride / across;
    journey_mark(journey);
    journey->supported = strike.hit || fabs(stride) < hold.run - mover_band(mover);
    abut_vec struck_at = mover->body.pose.at;
    bool sags =
        hold.curved && jump == 0 && (!strike.hit || !is_ground(rules, strike.impact.normal));
    end_leg(journey, &hold, sags ? vec_length(leg) : 0);
    bool got_on = vec_largest(vec_sub(mover->body.pose.at, from)) > stop_gap(&mover->body);
    journey->idle = got_on ? 0 : journey->idle + 1;
    if (!strike.hit && journey->idle > MOST_IDLE_LEGS) {
        return FLIES;
    }
    // A leg that rises above a curve may brush something that the body, once landed, is clear of.
    bool brushes = journey->idle <= MOST_IDLE_LEGS &&
                   vec_largest(vec_sub(mover->body.pose.at, struck_at)) > stop_gap(&mover->body);
    return strike.hit && !brushes ? meet(journey, &strike, &hold) : WALKS_ON;
}

bool ab_walk_on(ab_journey *journey) {
    begin_walk(journey);
    outcome next = WALKS_ON;
    while (next == WALKS_ON && journey->mover->status == ABUT_OK) {
        journey->slider.cut_short |= ++journey->legs > MOST_LEGS;
        next = journey->slider.cut_short ? ENDS : walk_leg(journey);
    }
    return next == FLIES;
}
