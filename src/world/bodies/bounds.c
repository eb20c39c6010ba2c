// Keeping a body's axis-aligned bounds up to date.
//
// The relative bounds are the union of the hitboxes' bounds at the start and end of the body's
// turn, padded for the arc between the two and for rounding.
#include "world/bodies/bounds.h"

#include "shape/shape.h"

// Relative bounds are padded by this fraction of their largest coordinate. That covers rounding
// them to floats, and a turn that is AB_TURN_SLACK off unit length.
#define RELATIVE_BOUNDS_SLACK 0x1p-18

// The bounds of a shape while it turns by `angle` between two poses. Each point follows an arc,
// which bulges beyond its chord by at most the sagitta.
static abut_bounds bounds_through_turn(const abut_shape *shape, const abut_pose *from,
                                       const abut_pose *to, double angle) {
    abut_bounds bounds = ab_shape_bounds(shape, to);
    return angle == 0 ? bounds
                      : bounds_grown(bounds_join(bounds, ab_shape_bounds(shape, from)),
                                     sagitta_of(lever_of(shape->core), angle));
}

static ab_bounds_fit classify_bounds_fit(const ab_bodies *bodies, uint32_t slot,
                                         const ab_shape_store *shapes, abut_bounds relative) {
    const ab_hitbox *only = FIRST_HITBOX(bodies, slot);
    // The last test rules out a small shape far from the body's origin, whose padding would be more
    // than AB_FIT_SLACK allows.
    if ((bodies->traits[slot] & TRAIT_FAST) || only->next || only->sensor ||
        !makes_contacts(only) ||
        2 * RELATIVE_BOUNDS_SLACK * bounds_magnitude(relative) >
            AB_FIT_SLACK * bounds_size(relative)) {
        return FIT_LOOSE;
    }
    const abut_shape *shape = stored_shape(shapes, only->shape);
    if (shape->form != FORM_BOX || (shape->count > 1 && !pose_keeps_axes(&bodies->poses[slot]))) {
        return FIT_TIGHT;
    }
    return shape->radius == 0 ? FIT_BOX : shape->count <= 2 ? FIT_CAPSULE : FIT_TIGHT;
}

void ab_update_body_bounds(ab_bodies *bodies, uint32_t slot, const ab_shape_store *shapes) {
    abut_pose from = sweep_start_pose(bodies, slot), to = bodies->poses[slot];
    from.at = to.at = vec(0, 0);
    double angle = angle_between(pose_turn(&from), pose_turn(&to));
    abut_bounds relative = bounds_empty();
    for (const ab_hitbox *hitbox = FIRST_HITBOX(bodies, slot); hitbox;
         hitbox = next_hitbox(bodies, hitbox)) {
        if (!hitbox->off) {
            abut_bounds own =
                bounds_through_turn(stored_shape(shapes, hitbox->shape), &from, &to, angle);
            relative = bounds_join(
                relative,
                bounds_grown(own, bounds_magnitude(own) * RELATIVE_BOUNDS_SLACK + FLT_MIN));
        }
    }
    bodies->relative_bounds[slot] = (ab_relative_bounds){
        (float)relative.min.x, (float)relative.min.y, (float)relative.max.x, (float)relative.max.y};
    bodies->traits[slot] =
        (uint8_t)(bodies->traits[slot] % (1U << AB_FIT_SHIFT) |
                  classify_bounds_fit(bodies, slot, shapes, relative) << AB_FIT_SHIFT);
    place_body(bodies, slot, bodies->poses[slot].at);
    extend_bounds_to_start(bodies, slot);
}
