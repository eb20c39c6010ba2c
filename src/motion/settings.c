// Checks a move's descriptor. One quick test accepts the usual descriptors, and the rest are
// checked field by field so that the error can name the field.
#include "motion/settings.h"

#include "base/hints.h"
#include "base/trig.h"
#include "shape/shape.h"

#include <string.h>

static const abut_move_desc default_move_desc = {.response = ABUT_SLIDE};

// By default the steepest ground is 46 degrees, so that a ramp of 45 is ground however it rounds.
const ab_settings ab_default_settings = {
    &default_move_desc, false, {0, -1}, {1, 0}, {0.6946583704589973, 0.7193398003386512}};

static AB_NOINLINE abut_status refuse_move_desc(const abut_move_desc *desc, const char *why) {
    return ab_fail(desc->error, ABUT_BAD_ARGUMENT, "%s", why);
}

AB_INLINE uint64_t option_bits(double x) {
    uint64_t bits = 0;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

// The quick test: a valid `up`, `snap` and `step`, and zero in every other option that could be
// wrong. A NaN fails it. `up` is the largest coordinate of the descriptor's `up`.
AB_INLINE bool is_usual_move_desc(const abut_move_desc *desc, double up) {
    uint64_t others = option_bits(desc->max_slope) | option_bits(desc->nudge) |
                      option_bits(desc->pixel) | option_bits(desc->remainder.x) |
                      option_bits(desc->remainder.y) | option_bits(desc->bounce_loss) |
                      option_bits(desc->bounce_friction) | option_bits(desc->bounce_threshold) |
                      desc->drop | desc->response | named_responses(desc) | desc->hit_capacity |
                      desc->ignore_body_count;
    return others == 0 && up > 0 && lesser(desc->snap, desc->step) >= 0 &&
           fabs(desc->up.x) + fabs(desc->up.y) + desc->snap + desc->step <= AB_MAX_COORDINATE;
}

static abut_status check_move_numbers(const abut_move_desc *desc) {
    static const struct {
        const char *name;
        size_t offset;
    } sizes[] = {{"max_slope", offsetof(abut_move_desc, max_slope)},
                 {"snap", offsetof(abut_move_desc, snap)},
                 {"step", offsetof(abut_move_desc, step)},
                 {"nudge", offsetof(abut_move_desc, nudge)},
                 {"pixel", offsetof(abut_move_desc, pixel)},
                 {"bounce_loss", offsetof(abut_move_desc, bounce_loss)},
                 {"bounce_friction", offsetof(abut_move_desc, bounce_friction)},
                 {"bounce_threshold", offsetof(abut_move_desc, bounce_threshold)}};
    if (check_vec(desc->up) != ABUT_OK) {
        return ab_blame(desc->error, check_vec(desc->up), "up");
    }
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        double size = 0;
        memcpy(&size, (const char *)desc + sizes[i].offset, sizeof size);
        abut_status status = check_size(size);
        if (status != ABUT_OK) {
            return status == ABUT_NEGATIVE_SIZE
                       ? ab_fail(desc->error, status, "%s: must be 0 or more", sizes[i].name)
                       : ab_blame(desc->error, status, sizes[i].name);
        }
    }
    abut_status status = check_vec(desc->remainder);
    return status == ABUT_OK ? status : ab_blame(desc->error, status, "remainder");
}

// Whether two responses name the same category. A sum of masks exceeds their union exactly when two
// of them share a bit.
AB_INLINE bool responses_clash(const abut_move_desc *desc) {
    return (uint64_t)desc->slide + desc->stop + desc->bounce + desc->cross + desc->push !=
           (named_responses(desc) | desc->cross);
}

// Checks the options against their ranges and against each other.
AB_INLINE abut_status check_move_options(const abut_move_desc *desc, bool has_up) {
    if (!has_up &&
        (desc->max_slope + desc->snap + desc->step > 0 || desc->drop == ABUT_DROP_UNDERFOOT)) {
        return refuse_move_desc(desc,
                                "up: max_slope, snap, step and dropping through a plank need it");
    }
    if (!has_up && (desc->was_on_ground || desc->stop_at_ledge || desc->stop_at_ceiling)) {
        return refuse_move_desc(desc,
                                "up: was_on_ground, stop_at_ledge and stop_at_ceiling need it");
    }
    if (!has_up && desc->carry_riders) {
        return refuse_move_desc(desc, "up: carry_riders needs it");
    }
    if (desc->max_slope >= AB_QUARTER_TURN) {
        return refuse_move_desc(desc,
                                "max_slope: it is in radians, and must be below a quarter turn");
    }
    if (desc->bounce_loss > 1) {
        return refuse_move_desc(desc, "bounce_loss: must be from 0 to 1");
    }
    if ((unsigned)desc->drop > ABUT_DROP_ALL) {
        return refuse_move_desc(desc, "drop: not one of abut_drop");
    }
    if ((unsigned)desc->response > ABUT_BOUNCE) {
        return refuse_move_desc(
            desc, "response: must be slide, stop or bounce; name categories for the rest");
    }
    if (responses_clash(desc)) {
        return refuse_move_desc(
            desc, "slide, stop, bounce, cross and push: two of them share a category");
    }
    if (desc->pixel > 0 ? desc->pixel < 1 / AB_MAX_COORDINATE : vec_largest(desc->remainder) > 0) {
        return refuse_move_desc(
            desc, "pixel: whole pixels and their remainder need one of 1e-15 or more");
    }
    if (desc->hit_capacity > 0 && !desc->hits) {
        return refuse_move_desc(desc, "hits: null, but hit_capacity is above 0");
    }
    if (desc->ignore_body_count > 0 && !desc->ignore_bodies) {
        return refuse_move_desc(desc, "ignore_bodies: null, but ignore_body_count is above 0");
    }
    return ABUT_OK;
}

static AB_NOINLINE abut_status check_move_desc_fully(const abut_move_desc *desc, bool has_up) {
    abut_status status = check_move_numbers(desc);
    return status != ABUT_OK ? status : check_move_options(desc, has_up);
}

abut_status ab_read_settings(const abut_move_desc *desc, ab_settings *settings) {
    *settings = ab_default_settings;
    if (!desc) {
        return ABUT_OK;
    }
    settings->desc = desc;
    double largest = vec_largest(desc->up);
    abut_status status =
        is_usual_move_desc(desc, largest) ? ABUT_OK : check_move_desc_fully(desc, largest > 0);
    if (status != ABUT_OK || largest == 0) {
        return status;
    }
    settings->has_up = true;
    if (AB_RARELY(desc->up.x != 0 || desc->up.y > 0)) {
        settings->up = vec_unit(vec(desc->up.x / largest, desc->up.y / largest));
        settings->up = vec_add(settings->up, vec(0, 0));
        settings->side = vec_tangent(settings->up);
    }
    if (desc->max_slope > 0) {
        settings->steepest = abut_turn(desc->max_slope);
        settings->steepest.x = greater(settings->steepest.x - AB_ANGLE_NOISE, 2 * AB_ANGLE_NOISE);
    }
    return ABUT_OK;
}

abut_status ab_check_mover(const ab_settings *settings, const abut_shape *shape,
                           const abut_pose *pose) {
    abut_status status = blame(settings, check_shape(shape), "shape");
    status = status != ABUT_OK ? status : blame(settings, check_pose(pose), "pose");
    return status != ABUT_OK || shape_has_area(shape) ? status
                                                      : blame(settings, ABUT_NO_AREA, "shape");
}
