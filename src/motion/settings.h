// A move's options, checked and worked out.
#ifndef ABUT_MOTION_SETTINGS_H
#define ABUT_MOTION_SETTINGS_H

#include "base/error.h"
#include "base/tolerance.h"

#include <abut/mover.h>

typedef struct ab_settings {
    const abut_move_desc *desc; // Never null.
    bool has_up;
    abut_vec up, side; // Of unit length. With no `up` they are the screen's.
    abut_vec steepest; // The cosine and sine of the steepest ground, with room for rounding.
} ab_settings;

// What a null descriptor gives: a top-down slide.
extern const ab_settings ab_default_settings;

abut_status ab_read_settings(const abut_move_desc *desc, ab_settings *settings);

// Checks a shape that is to move, and says what is wrong through the descriptor's error.
abut_status ab_check_mover(const ab_settings *settings, const abut_shape *shape,
                           const abut_pose *pose);

AB_INLINE abut_status blame(const ab_settings *settings, abut_status status, const char *subject) {
    return status == ABUT_OK ? status : ab_blame(settings->desc->error, status, subject);
}

AB_INLINE bool faces_up(const ab_settings *settings, abut_vec normal) {
    return vec_dot(normal, settings->up) >= settings->steepest.x;
}

AB_INLINE bool is_ground(const ab_settings *settings, abut_vec normal) {
    return settings->has_up && faces_up(settings, normal);
}

AB_INLINE bool is_ceiling(const ab_settings *settings, abut_vec normal) {
    return settings->has_up && vec_dot(normal, settings->up) <= -settings->steepest.x;
}

// Whether a move goes up by more than a rounding.
AB_INLINE bool rises(const ab_settings *settings, abut_vec move) {
    return vec_dot(move, settings->up) > AB_ANGLE_NOISE * vec_largest(move);
}

// The vector with these parts along `side` and `up`.
AB_INLINE abut_vec upright(const ab_settings *settings, double across, double rise) {
    return vec_add(vec_along(vec_scale(settings->side, across), settings->up, rise), vec(0, 0));
}

// How far the steepest ground rises or falls over a distance, up to a slope of 16 in 1.
AB_INLINE double rise_of_slope(const ab_settings *settings, double across) {
    return across * lesser(settings->steepest.y / settings->steepest.x, 16);
}

// How far above its feet a round body may have a ledge's corner, and still stand on that ledge.
AB_INLINE double hang_height(const ab_settings *settings) {
    return greater(settings->desc->step, settings->desc->snap);
}

// The categories whose response is not the descriptor's `response`.
AB_INLINE uint32_t named_responses(const abut_move_desc *desc) {
    return desc->slide | desc->stop | desc->bounce | desc->push;
}

#endif
