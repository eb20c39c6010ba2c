// Checking input and reporting failures.
#ifndef ABUT_BASE_ERROR_H
#define ABUT_BASE_ERROR_H

#include "base/vec.h"

// Whole numbers are still exact here, and the fourth power of a length is far from overflow.
#define AB_MAX_COORDINATE 1e15

// Fills `error`, if there is one, and returns `status`.
abut_status ab_fail(abut_error *error, abut_status status, const char *format, ...) AB_PRINTF(3, 4);

// Fails with "<subject>: <the status in words>", unless the status is ABUT_OK.
abut_status ab_blame(abut_error *error, abut_status status, const char *subject);

// The same for one item of an array.
abut_status ab_blame_item(abut_error *error, abut_status status, const char *array, size_t index);

AB_INLINE abut_status check_number(double x) {
    if (fabs(x) <= AB_MAX_COORDINATE) {
        return ABUT_OK;
    }
    return isfinite(x) ? ABUT_OUT_OF_RANGE : ABUT_NOT_FINITE;
}

AB_INLINE abut_status check_size(double x) {
    abut_status status = check_number(x);
    return status == ABUT_OK && x < 0 ? ABUT_NEGATIVE_SIZE : status;
}

AB_INLINE abut_status first_failure(abut_status a, abut_status b) { return a != ABUT_OK ? a : b; }

AB_INLINE abut_status check_vec(abut_vec v) {
    return first_failure(check_number(v.x), check_number(v.y));
}

// Loose enough for a cosine and sine that were worked out in floats.
#define AB_TURN_SLACK 1e-6

AB_INLINE abut_status check_pose(const abut_pose *pose) {
    abut_status status = first_failure(check_vec(pose->at), check_vec(pose->turn));
    if (status != ABUT_OK || vec_is_zero(pose->turn)) {
        return status;
    }
    return fabs(vec_dot(pose->turn, pose->turn) - 1) <= AB_TURN_SLACK ? ABUT_OK : ABUT_BAD_TURN;
}

#endif
