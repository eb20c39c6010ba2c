// The rules for one-way solids, such as a plank that a body jumps through from below and lands on.
//
// A one-way solid holds a body that is not yet inside it and that meets it from an "open" side: the
// top, for a plank. For a box on a plank, that is the whole rule. A round or pointed body also
// meets the plank's corners at a slant, which needs two more:
//
//        .-.                         .-.
//       (   )======          =======(=+=)=======
//     ___`-'_________                `-'
//     The end of a plank       The seam of two planks is no floor
//     is no wall.              to a body that is partway through.
#ifndef ABUT_MOTION_CONTACTS_ONE_WAY_H
#define ABUT_MOTION_CONTACTS_ONE_WAY_H

#include "motion/scene/scene.h"

// Whether a contact with a one-way obstacle can hold the body at `at`: the contact is on an open
// side, and the body is not partway through the solid. This also sets the contact's `glancing`.
bool ab_one_way_holds(const ab_scene *scene, const ab_obstacle *obstacle, abut_vec at,
                      ab_move_contact *contact);

// Whether a one-way obstacle stops a body that has reached it at `at`, moving along `delta`.
bool ab_one_way_stops(const ab_scene *scene, const ab_obstacle *obstacle, abut_vec at,
                      abut_vec delta);

// Whether a body on ground ignores a contact because it is with the end of a one-way solid that is
// higher than that ground. A round body then walks through the end of a plank, as a box does.
AB_INLINE bool walks_past_one_way_end(const ab_scene *scene, const ab_move_contact *contact) {
    abut_vec up = scene->settings->up;
    return contact->one_way && (contact->on_corner || contact->glancing) &&
           vec_dot(contact->normal, up) > AB_ANGLE_NOISE &&
           vec_dot(contact->point, up) > scene->ground_height + scene->contact_tolerance;
}

#endif
