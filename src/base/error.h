// Checking the numbers and poses that a user passes in, and reporting failures in an abut_error.
#ifndef ABUT_BASE_ERROR_H
#define ABUT_BASE_ERROR_H

#include "base/vec.h"

// The largest coordinate or size that is accepted. A double still holds whole numbers of this size
// exactly, and the fourth power of such a length is far from overflow.
#define AB_MAX_COORDINATE 1e15

// Writes the status and a printf-style message to `error`, unless `error` is null. Returns
// `status`.
abut_status ab_fail(abut_error *error, abut_status status, const char *format, ...) AB_PRINTF(3, 4);

// Returns `status`. If `status` is a failure, also writes the message "<subject>: <status text>".
abut_status ab_blame(abut_error *error, abut_status status, const char *subject);

// Returns `status`, which must be a failure, and writes "<array>[<index>]: <status text>".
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

// How far the squared length of a pose's `turn` may be from 1. The value is loose enough for a
// cosine and sine that were computed in floats.
#define AB_TURN_SLACK 1e-6

AB_INLINE abut_status check_pose(const abut_pose *pose) {
    abut_status status = first_failure(check_vec(pose->at), check_vec(pose->turn));
    if (status != ABUT_OK || vec_is_zero(pose->turn)) {
        return status;
    }
    return fabs(vec_dot(pose->turn, pose->turn) - 1) <= AB_TURN_SLACK ? ABUT_OK : ABUT_BAD_TURN;
}

#endif
