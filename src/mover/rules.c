#include "mover/rules.h"

#include "base/tolerance.h"
#include "shape/shape.h"

// 46 degrees, so that a ramp of 45 is ground however it was rounded.
#define DEFAULT_STEEPEST ((abut_vec){0.6946583704589973, 0.7193398003386512})
#define QUARTER_TURN 1.5707963267948966

static abut_status refuse(const abut_move_desc *desc, const char *why) {
    return ab_fail(desc->error, ABUT_BAD_ARGUMENT, "%s", why);
}

static abut_status check_numbers(const abut_move_desc *desc) {
    const struct {
        abut_status status;
        const char *name;
    } fields[] = {{check_vec(desc->up), "up"},
                  {check_size(desc->max_slope), "max_slope"},
                  {check_size(desc->snap), "snap"},
                  {check_size(desc->step), "step"},
                  {check_size(desc->nudge), "nudge"},
                  {check_size(desc->pixel), "pixel"},
                  {check_vec(desc->remainder), "remainder"}};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        if (fields[i].status == ABUT_NEGATIVE_SIZE) {
            return ab_fail(desc->error, ABUT_NEGATIVE_SIZE, "%s: must be 0 or more",
                           fields[i].name);
        }
        if (fields[i].status != ABUT_OK) {
            return ab_blame(desc->error, fields[i].status, fields[i].name);
        }
    }
    return ABUT_OK;
}

static bool responses_clash(const abut_move_desc *desc) {
    const uint32_t masks[] = {desc->slide, desc->stop, desc->bounce, desc->cross, desc->push};
    uint32_t named = 0, twice = 0;
    for (size_t i = 0; i < sizeof masks / sizeof *masks; i++) {
        twice |= named & masks[i];
        named |= masks[i];
    }
    return twice != 0;
}

static abut_status check_sense(const abut_move_desc *desc) {
    if (vec_is_zero(desc->up) && (desc->max_slope != 0 || desc->snap != 0 || desc->step != 0 ||
                                  desc->drop == ABUT_DROP_UNDERFOOT)) {
        return refuse(desc, "up: max_slope, snap, step and dropping through a plank need it");
    }
    if (desc->max_slope >= QUARTER_TURN) {
        return refuse(desc, "max_slope: it is in radians, and must be below a quarter turn");
    }
    if ((unsigned)desc->drop > ABUT_DROP_ALL) {
        return refuse(desc, "drop: not one of abut_drop");
    }
    if ((unsigned)desc->response > ABUT_BOUNCE) {
        return refuse(desc,
                      "response: must be slide, stop or bounce; name categories for the rest");
    }
    if (responses_clash(desc)) {
        return refuse(desc, "slide, stop, bounce, cross and push: two of them share a category");
    }
    if (desc->pixel == 0 ? !vec_is_zero(desc->remainder) : desc->pixel < 1 / AB_MAX_COORDINATE) {
        return refuse(desc, "pixel: whole pixels and their remainder need one of 1e-15 or more");
    }
    if (desc->hit_capacity > 0 && !desc->hits) {
        return refuse(desc, "hits: null, but hit_capacity is above 0");
    }
    if (desc->ignore_body_count > 0 && !desc->ignore_bodies) {
        return refuse(desc, "ignore_bodies: null, but ignore_body_count is above 0");
    }
    return ABUT_OK;
}

abut_status ab_read_rules(const abut_move_desc *desc, ab_rules *rules) {
    static const abut_move_desc defaults = {.response = ABUT_SLIDE};
    *rules = (ab_rules){desc ? desc : &defaults, false, {0, -1}, {1, 0}, DEFAULT_STEEPEST};
    if (!desc) {
        return ABUT_OK;
    }
    abut_status status = check_numbers(desc);
    status = status != ABUT_OK ? status : check_sense(desc);
    if (status != ABUT_OK || vec_is_zero(desc->up)) {
        return status;
    }
    double largest = vec_largest(desc->up);
    rules->has_up = true;
    rules->up = vec_add(vec_unit(vec(desc->up.x / largest, desc->up.y / largest)), vec(0, 0));
    rules->side = vec_tangent(rules->up);
    if (desc->max_slope != 0) {
        rules->steepest = abut_turn(desc->max_slope);
        rules->steepest.x = greater(rules->steepest.x - AB_ANGLE_NOISE, 2 * AB_ANGLE_NOISE);
    }
    return ABUT_OK;
}

abut_status ab_check_mover(const ab_rules *rules, const abut_shape *shape, const abut_pose *pose) {
    abut_status status = blame(rules, check_shape(shape), "shape");
    status = status != ABUT_OK ? status : blame(rules, check_pose(pose), "pose");
    return status != ABUT_OK || shape_has_area(shape) ? status
                                                      : blame(rules, ABUT_NO_AREA, "shape");
}
