// abut_turn() reduces its angle by whole quarter turns, in extended precision, and sums a Taylor
// series for the rest. abut_angle() reduces to the first octant, and uses a table and a series.
#include "base/trig.h"

#include "base/error.h"
#include "base/exact.h"

abut_vec abut_turn(double angle) {
    if (check_number(angle) != ABUT_OK) {
        return vec(NAN, NAN);
    }
    double quarters = round(angle / AB_QUARTER_TURN);
    ab_exact whole = ab_exact_product(quarters, AB_QUARTER_TURN);
    // The nearest double to a multiple of a right angle is taken to mean that exact multiple.
    double rest = angle == whole.rounded
                      ? 0
                      : angle - whole.rounded - whole.error - quarters * AB_QUARTER_TURN_REST;
    abut_vec turn = taylor_turn(rest);
    for (uint64_t remaining = (uint64_t)(int64_t)quarters & 3; remaining > 0; remaining--) {
        turn = vec_tangent(turn);
    }
    return turn;
}

// The arc tangent of a slope from 0 to 1. A table gives the angle of the nearest multiple of 1/8.
// The angle that remains is so small that a short Taylor series is enough.
static double arc_tangent(double slope) {
    static const double of_eighths[] = {0,
                                        0.12435499454676144,
                                        0.24497866312686414,
                                        0.35877067027057225,
                                        0.4636476090008061,
                                        0.5585993153435624,
                                        0.6435011087932844,
                                        0.7188299996216245,
                                        0.7853981633974483};
    int eighths = (int)(8 * slope + 0.5);
    double nearest = eighths / 8.0, rest = (slope - nearest) / (1 + slope * nearest);
    double square = rest * rest, fourth = square * square;
    double low = (1 / 5.0 * square - 1 / 3.0) + fourth * (1 / 9.0 * square - 1 / 7.0);
    double high = (1 / 13.0 * square - 1 / 11.0) * (fourth * fourth);
    return of_eighths[eighths] + (rest + rest * square * (low + high));
}

double abut_angle(abut_vec direction) {
    double x = fabs(direction.x), y = fabs(direction.y);
    if (!isfinite(x) || !isfinite(y)) {
        return NAN;
    }
    double angle = x > 0 ? AB_QUARTER_TURN / 2 : 0;
    if (x != y) {
        angle = y < x ? arc_tangent(y / x) : AB_QUARTER_TURN - arc_tangent(x / y);
    }
    if (direction.x < 0) {
        angle = 2 * AB_QUARTER_TURN - angle;
    }
    return direction.y < 0 ? -angle : angle;
}
