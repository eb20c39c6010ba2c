// Ledge contacts, which let a round or pointed body take stairs as a box does.
//
// Such a body meets the corner of a ledge with a normal that is too steep for ground, at a place
// where a box would stand on the ledge's top. That contact counts as ground if the corner is near
// enough to the body's feet, or if a box of the same width could have stepped up there.
//
//          .--.
//         (    )____      The circle touches only the corner, and stands on the ledge.
//     _____`--'|
//
// A "riser" is the wall below a ledge's corner. A `heading` is 1 or -1, along the settings' `side`.
#ifndef ABUT_MOTION_GROUND_LEDGES_H
#define ABUT_MOTION_GROUND_LEDGES_H

#include "motion/scene/scene.h"

// A contact can hold a body up only if the upward part of its normal is above this. With less, a
// round body would be resting on a rounding error.
#define AB_LEAST_NORMAL_UP 0x1p-10

// Whether a contact that is too steep for ground is with a ledge that the body may stand on. Call
// contact_is_ledge(), which makes the cheap tests first.
bool ab_is_ledge(ab_scene *scene, const ab_move_contact *contact);

// Whether a contact would stop the body from falling.
AB_INLINE bool contact_blocks_fall(const ab_settings *settings, const ab_move_contact *contact) {
    return !contact->covered && contact_blocks(contact, vec_neg(settings->up), AB_ANGLE_NOISE);
}

// Whether a steep contact holds the body up, and is with a ledge that the body may stand on.
AB_INLINE bool contact_is_ledge(ab_scene *scene, const ab_move_contact *contact) {
    // An arc can be within the contact tolerance although a fall would miss it. So the arc must
    // bulge sideways under the body by more than its distance.
    double facing = fabs(vec_dot(contact->normal, scene->settings->side));
    return vec_dot(contact->normal, scene->settings->up) > AB_LEAST_NORMAL_UP &&
           (!contact->curved ||
            contact->radius * (1 - facing) > contact->distance + contact->slack) &&
           contact_blocks_fall(scene->settings, contact) && ab_is_ledge(scene, contact);
}

// Finds the top of the wall that blocks the body along `heading`: the point at which the wall gets
// flat enough to walk on. Returns false if there is no wall.
bool ab_find_ledge(ab_scene *scene, abut_vec at, double heading, abut_vec *ledge);

// Whether a box as wide as the body, with its front at `ledge`, would have ground at most `height`
// below that point. Such a box could step up, so the body may too. Each stair is thus measured from
// the one before, and the far side of a crack from the near side. Returns `if_cramped` if the box
// has no room there.
//
//        [=======]_____ ledge
//            :    |             The box's sole is swept down by `height`.
//      ______v____|
bool ab_box_would_step(ab_scene *scene, abut_vec at, abut_vec ledge, double heading, double height,
                       bool if_cramped);

#endif
