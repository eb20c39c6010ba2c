// A move's options, checked and worked out.
#ifndef ABUT_MOVER_RULES_H
#define ABUT_MOVER_RULES_H

#include "base/error.h"

#include <abut/mover.h>

typedef struct ab_rules {
    const abut_move_desc *desc; // Never null.
    bool has_up;
    abut_vec up, side; // Of unit length. With no `up` they are the screen's.
    abut_vec steepest; // The cosine and sine of the steepest ground, with room for rounding.
} ab_rules;

abut_status ab_read_rules(const abut_move_desc *desc, ab_rules *rules);

// Checks a shape that is to move, and says what is wrong through the rules' error.
abut_status ab_check_mover(const ab_rules *rules, const abut_shape *shape, const abut_pose *pose);

AB_INLINE abut_status blame(const ab_rules *rules, abut_status status, const char *subject) {
    return status == ABUT_OK ? status : ab_blame(rules->desc->error, status, subject);
}

AB_INLINE abut_status require_up(const ab_rules *rules) {
    return rules->has_up
               ? ABUT_OK
               : ab_fail(rules->desc->error, ABUT_BAD_ARGUMENT, "up: this probe needs it");
}

AB_INLINE bool faces_up(const ab_rules *rules, abut_vec normal) {
    return vec_dot(normal, rules->up) >= rules->steepest.x;
}

AB_INLINE bool is_ground(const ab_rules *rules, abut_vec normal) {
    return rules->has_up && faces_up(rules, normal);
}

AB_INLINE bool is_ceiling(const ab_rules *rules, abut_vec normal) {
    return is_ground(rules, vec_neg(normal));
}

// The vector with these parts along `side` and `up`.
AB_INLINE abut_vec upright(const ab_rules *rules, double across, double rise) {
    return vec_add(vec_along(vec_scale(rules->side, across), rules->up, rise), vec(0, 0));
}

#endif
