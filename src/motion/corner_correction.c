// Tries each side in turn, and shifts the body to the support point of whatever blocks it
// (blockers.h) until nothing does.
#include "motion/corner_correction.h"

#include "motion/blockers.h"
#include "motion/sweep.h"

// The body may be shifted against the move's sideways part while that part is at most this fraction
// of its forward part. So a joystick held a little to one side still finds a doorway on the other.
#define NUDGE_AGAINST_FRACTION 0.25

// Shifts the body along `aside` past one solid after another, until nothing blocks `ahead`. Returns
// the distance, or infinity if no shift is needed or none within `reach` will do.
static double shift_past_blockers(ab_scene *scene, abut_vec *at, abut_vec ahead, abut_vec aside,
                                  double reach) {
    double total = 0;
    abut_vec point, position;
    while (ab_blockers_support(scene, *at, ahead, aside, &point, &position)) {
        double distance = vec_dot(vec_sub(position, *at), aside);
        total += distance;
        abut_vec from = *at;
        if (total > reach + scene->contact_tolerance || distance <= 0 ||
            advance_body(scene, at, vec_scale(aside, distance)).contact || vec_equal(from, *at)) {
            return INFINITY;
        }
    }
    return total > 0 ? total : INFINITY;
}

bool ab_nudge_past(ab_scene *scene, abut_vec *at, abut_vec ahead, abut_vec rest, double reach) {
    double onwards = vec_dot(rest, ahead), least = INFINITY;
    abut_vec aside = vec_tangent(ahead), from = *at;
    aside = vec_dot(aside, rest) < 0 ? vec_neg(aside) : aside;
    for (int i = 0; i < 2 && onwards > 4 * scene->contact_tolerance; i++, aside = vec_neg(aside)) {
        if (vec_dot(aside, rest) < -NUDGE_AGAINST_FRACTION * onwards) {
            break;
        }
        abut_vec shifted = from;
        double distance = shift_past_blockers(scene, &shifted, ahead, aside, reach);
        if (distance < least - scene->contact_tolerance) {
            least = distance;
            *at = shifted;
        }
    }
    return least < INFINITY;
}
