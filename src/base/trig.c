#include "base/trig.h"

#include "base/error.h"
#include "base/exact.h"

abut_vec abut_turn(double angle) {
    if (check_number(angle) != ABUT_OK) {
        return vec(NAN, NAN);
    }
    double quarters = round(angle / AB_QUARTER_TURN);
    ab_exact whole = ab_exact_product(quarters, AB_QUARTER_TURN);
    // Whoever passes the nearest double to a right angle means the right angle.
    double rest = angle == whole.rounded
                      ? 0
                      : angle - whole.rounded - whole.error - quarters * AB_QUARTER_TURN_REST;
    abut_vec turn = small_turn(rest);
    for (uint64_t left = (uint64_t)(int64_t)quarters & 3; left > 0; left--) {
        turn = vec_tangent(turn);
    }
    return turn;
}

// For a slope from 0 to 1. Halving the angle twice makes the series short.
static double arc_tangent(double slope) {
    for (int i = 0; i < 2; i++) {
        slope /= 1 + sqrt(1 + slope * slope);
    }
    double sum = 0;
    for (int n = 25; n >= 1; n -= 2) {
        sum = 1.0 / n - slope * slope * sum;
    }
    return 4 * slope * sum;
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
