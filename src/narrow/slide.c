#include "narrow/slide.h"

// A path that only skims a curve is soon clear of it, though it hardly closes in on the tangent.
// Counting it as at least this steep keeps the stop within 1/1000 of the body's size.
#define LEAST_SINE_AT_A_CURVE 0x1p-13

static bool is_square_on(const ab_posed *body) {
    return body->shape->form == FORM_BOX && body->shape->radius == 0 &&
           pose_keeps_axes(&body->pose);
}

// Flush against an axis-aligned face. Before any other, a gap back along the path, which is known
// to be free. A body that is about that near already stays put, so pressing on moves nothing.
static abut_vec stopping_place(const ab_posed *body, abut_vec delta, ab_strike *strike) {
    abut_vec normal = strike->impact.normal;
    double gap = stop_gap(body) + rounding_error(vec_largest(delta) * strike->impact.t, 0);
    double closing = -vec_dot(delta, normal);
    // The mouth of a gap that is too narrow by a rounding has no face across the path.
    if (strike->impact.graze && closing <= AB_ANGLE_NOISE * vec_largest(delta)) {
        closing = vec_length(delta);
    } else if (strike->impact.curved) {
        // A tight curve falls away so fast that a stop as far back would be out of touch.
        double sine = greater(LEAST_SINE_AT_A_CURVE, sqrt(lesser(2 * gap / strike->radius, 1)));
        closing = greater(closing, sine * vec_length(delta));
    } else if (vec_on_axis(normal)) {
        // Only a box is owed the last of the gap. Anything else would creep after it.
        if (!is_square_on(body) && strike->impact.t * closing <= 2 * gap) {
            strike->impact.t = 0;
            return body->pose.at;
        }
        abut_vec at = vec_along(body->pose.at, delta, strike->impact.t);
        abut_vec flush = normal.x != 0 ? vec(strike->flush.x, at.y) : vec(at.x, strike->flush.y);
        return vec_largest(vec_sub(flush, at)) <= gap ? flush : at;
    }
    strike->impact.t = strike->impact.t * closing > 2 * gap ? strike->impact.t - gap / closing : 0;
    return vec_along(body->pose.at, delta, strike->impact.t);
}

// Returns false, and leaves the body where it is, if it does not fit where the sweep ends.
static bool try_advance(ab_posed *body, abut_vec delta, const ab_solids *solids, bool past_grazes,
                        ab_strike *strike) {
    *strike = ab_solids_sweep(body, delta, solids, past_grazes);
    strike->impact.t = strike->hit ? strike->impact.t : 1;
    abut_vec from = body->pose.at;
    abut_vec to = strike->hit ? stopping_place(body, delta, strike) : vec_add(from, delta);
    if (strike->status != ABUT_OK || vec_equal(to, from)) {
        return true;
    }
    // Rounding the new position can put it inside by a hair.
    ab_posed there = posed_at(body, to);
    abut_vec nudge = {0};
    if (strike->met_any && !ab_settle(&there, solids, 16 * stop_gap(&there), &nudge)) {
        return false;
    }
    // A body that cannot be flush is as near as it can get, and must not creep when pressed.
    if (vec_is_zero(nudge)) {
        *body = there;
    } else if (!strike->hit || vec_largest(vec_sub(to, from)) > stop_gap(body)) {
        *body = posed_at(body, vec_add(to, nudge));
    }
    return true;
}

static abut_vec rounded_to(abut_vec v, double unit) {
    return vec(floor(v.x / unit + 0.5) * unit, floor(v.y / unit + 0.5) * unit);
}

// Stops ever farther short of a place where the body does not fit, until it does. It goes by round
// numbers, since in a slanted gap of its own width no others fit.
static void stop_short(ab_posed *body, abut_vec delta, const ab_solids *solids, ab_strike *strike) {
    double back = greater(stop_gap(body) / vec_length(delta), DBL_EPSILON * strike->impact.t);
    double unit = ldexp(1, ilogb(stop_gap(body)) - 1);
    // A body that is about that near already must not creep when pressed.
    while (2 * back < strike->impact.t) {
        abut_vec travel = rounded_to(vec_scale(delta, strike->impact.t - back), unit);
        ab_posed there = posed_at(body, vec_add(body->pose.at, travel));
        abut_verdict verdict = ab_solids_overlap(&there, solids);
        if (verdict.status == ABUT_OK && !verdict.hit) {
            *body = there;
            strike->impact.t -= back;
            return;
        }
        back *= 1.25;
    }
    strike->impact.t = 0;
}

// A gap that is too narrow by a rounding is only grazed on the way in, but cannot be stopped in.
// Then its mouth stops the body.
ab_strike ab_advance(ab_posed *body, abut_vec delta, const ab_solids *solids) {
    ab_strike strike = {.impact.t = 1};
    if (!is_standstill(delta) && !try_advance(body, delta, solids, true, &strike) &&
        !try_advance(body, delta, solids, false, &strike)) {
        stop_short(body, delta, solids, &strike);
    }
    return strike;
}

static ab_strike try_slide(ab_posed body, abut_vec move, abut_vec normal, const ab_solids *solids) {
    return ab_advance(&body, lean_out(along_surface(move, normal), normal), solids);
}

// Corner to corner, either face may lead. If the way along the chosen one is shut at once, as by a
// gap that is too narrow by a rounding, and the way along what shuts it is open, that one is hit.
static void prefer_open_face(const ab_posed *body, abut_vec move, const ab_solids *solids,
                             ab_strike *strike) {
    ab_strike next = try_slide(*body, move, strike->impact.normal, solids);
    if (next.status == ABUT_OK && next.hit && next.impact.t == 0 &&
        vec_dot(move, next.impact.normal) < -AB_ANGLE_NOISE * vec_largest(move) &&
        try_slide(*body, move, next.impact.normal, solids).impact.t > 0) {
        next.impact.t = strike->impact.t;
        *strike = next;
    }
}

// Hits in a row that neither move the body nor turn it. A few come from faces that are in line but
// for rounding. More mean that it is jammed in a gap that is too narrow by a rounding.
enum { MOST_IDLE_HITS = 3 };

// The surface that a body last slid on or bounced off.
typedef struct last_hit {
    abut_vec normal; // Zero if there is none.
    int idle_hits;
} last_hit;

// Returns false if the move ends here.
static bool deflect(const ab_posed *body, ab_slider *slider, abut_vec step, const ab_impact *impact,
                    ab_reaction reaction, last_hit *last) {
    abut_vec normal = impact->normal, before = last->normal;
    bool held_by_both = !vec_is_zero(before) && impact->t == 0;
    double noise = AB_ANGLE_NOISE * vec_largest(slider->deflected);
    bool idle = held_by_both && vec_dot(slider->deflected, normal) >= -noise;
    *last = (last_hit){normal, idle ? last->idle_hits + 1 : 0};
    bool jammed = last->idle_hits >= MOST_IDLE_HITS;
    // Between two walls that it touches at once, a body has no room to bounce. A gap that rounding
    // has left in an exact fit is no room either.
    bool hemmed_in = vec_dot(normal, before) <= -1 + AB_ANGLE_NOISE &&
                     impact->t * -vec_dot(step, normal) <= stop_gap(body);
    if (reaction == AB_BOUNCE && !hemmed_in && !jammed) {
        slider->wish = mirrored_in(slider->deflected, normal);
        slider_turn(slider, slider->wish);
        return true;
    }
    abut_vec slid = along_surface(slider->deflected, normal);
    // In a corner the slide leads back into the last wall, or against the wish.
    bool ends = reaction == AB_STOP || jammed ||
                vec_dot(slid, slider->wish) <=
                    vec_largest(slid) * rounding_error(0, vec_largest(slider->wish)) ||
                (held_by_both && vec_dot(slid, before) < -noise);
    slider_turn(slider, ends ? vec(0, 0) : slid);
    return !ends;
}

// The tiles of one wall can be a rounding out of line. A box that has slid along it into a corner
// takes up that slack at once, or it would creep when pushed again.
static void press_home(ab_posed *body, abut_vec wall, const ab_solids *solids) {
    if (vec_is_zero(wall) || !vec_on_axis(wall) || !is_square_on(body)) {
        return;
    }
    ab_posed pressed = *body;
    ab_strike strike = ab_advance(&pressed, vec_scale(wall, -stop_gap(body)), solids);
    if (strike.status == ABUT_OK && strike.hit) {
        *body = pressed;
    }
}

void ab_slide(ab_posed *body, ab_slider *slider, const ab_solids *solids, ab_hit_listener listen,
              void *context) {
    last_hit last = {0};
    for (; slider->hits < AB_MAX_MOVE_HITS; slider->hits++) {
        abut_vec step = lean_out(slider_rest(slider, body->pose.at), last.normal);
        ab_strike strike = ab_advance(body, step, solids);
        slider->status = strike.status;
        if (!strike.hit || strike.status != ABUT_OK) {
            slider->left = 0;
            return;
        }
        if (strike.impact.corner) {
            prefer_open_face(body, step, solids, &strike);
        }
        slider->left *= 1 - strike.impact.t;
        ab_reaction reaction = listen ? listen(context, &strike) : AB_SLIDE;
        if (reaction == AB_PAUSE) {
            slider->hits += strike.impact.t == 0;
            return;
        }
        abut_vec wall = last.normal;
        if (reaction != AB_GO_ON && !deflect(body, slider, step, &strike.impact, reaction, &last)) {
            if (reaction == AB_SLIDE && strike.impact.t > 0 && vec_dot(step, wall) == 0) {
                press_home(body, wall, solids);
            }
            return;
        }
    }
    slider->cut_short = true;
}

abut_vec ab_free_and_slide(ab_posed *body, abut_vec delta, const ab_solids *solids) {
    abut_vec start = body->pose.at;
    abut_verdict stuck = ab_free_body(body, solids);
    if (stuck.status != ABUT_OK || stuck.hit) {
        return start;
    }
    ab_slider slider = slider_begin(body->pose.at, delta);
    ab_slide(body, &slider, solids, NULL, NULL);
    return slider.status == ABUT_OK ? body->pose.at : start;
}
