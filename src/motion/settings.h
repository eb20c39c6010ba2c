// A move's settings: its descriptor once that has been checked, with the directions and the slope
// limit that follow from it.
#ifndef ABUT_MOTION_SETTINGS_H
#define ABUT_MOTION_SETTINGS_H

#include "base/error.h"
#include "base/tolerance.h"

#include <abut/mover.h>

typedef struct ab_settings {
    const abut_move_desc *desc; // Never null.
    bool has_up;
    // Unit vectors. `side` points right when `up` is at the top. With no `up` they are -y and +x.
    abut_vec up, side;
    // The cosine and sine of the steepest ground's angle, with a margin for rounding.
    abut_vec steepest;
} ab_settings;

// The settings for a null descriptor: a top-down move that slides.
extern const ab_settings ab_default_settings;

// Checks a descriptor, which may be null, and fills `settings`. A failure is written to the
// descriptor's error.
abut_status ab_read_settings(const abut_move_desc *desc, ab_settings *settings);

// Checks that a shape and its pose are valid, and that the shape has area. A failure is written to
// the descriptor's error.
abut_status ab_check_mover(const ab_settings *settings, const abut_shape *shape,
                           const abut_pose *pose);

// Returns `status`. If that is a failure, the descriptor's error names `subject` as the cause.
AB_INLINE abut_status blame(const ab_settings *settings, abut_status status, const char *subject) {
    return status == ABUT_OK ? status : ab_blame(settings->desc->error, status, subject);
}

// Whether a surface is flat enough to walk on. Unlike is_ground(), this does not check for an `up`.
AB_INLINE bool faces_up(const ab_settings *settings, abut_vec normal) {
    return vec_dot(normal, settings->up) >= settings->steepest.x;
}

AB_INLINE bool is_ground(const ab_settings *settings, abut_vec normal) {
    return settings->has_up && faces_up(settings, normal);
}

AB_INLINE bool is_ceiling(const ab_settings *settings, abut_vec normal) {
    return settings->has_up && vec_dot(normal, settings->up) <= -settings->steepest.x;
}

// Whether a displacement goes up by more than rounding.
AB_INLINE bool moves_upwards(const ab_settings *settings, abut_vec move) {
    return vec_dot(move, settings->up) > AB_ANGLE_NOISE * vec_largest(move);
}

// The vector with these parts along `side` and `up`. Adding zero keeps negative zeros out of
// results.
AB_INLINE abut_vec vec_side_up(const ab_settings *settings, double across, double rise) {
    return vec_add(vec_along(vec_scale(settings->side, across), settings->up, rise), vec(0, 0));
}

// How far the steepest ground rises over the sideways distance `across`. The slope is capped at 16,
// since it grows without limit as `max_slope` nears the vertical.
AB_INLINE double rise_of_slope(const ab_settings *settings, double across) {
    return across * lesser(settings->steepest.y / settings->steepest.x, 16);
}

// How far above its feet a round body may touch a ledge's corner and still stand on that ledge.
AB_INLINE double hang_height(const ab_settings *settings) {
    return greater(settings->desc->step, settings->desc->snap);
}

// The categories that the descriptor names in `slide`, `stop`, `bounce` or `push`. All other solids
// get its default `response`.
AB_INLINE uint32_t named_responses(const abut_move_desc *desc) {
    return desc->slide | desc->stop | desc->bounce | desc->push;
}

#endif
