// Finds the ground that the body stands on. That is a face no steeper than `max_slope`, or else the
// corner of a ledge (ledges.h), or else a wedge: two steep faces that hold the body between them.
//
//      \  .-.  /
//       \(   )/      a wedge
//        \`-'/
//         \ /
#ifndef ABUT_MOTION_GROUND_FIND_GROUND_H
#define ABUT_MOTION_GROUND_FIND_GROUND_H

#include "motion/ground/ledges.h"
#include "motion/sweep.h"

typedef struct ab_ground {
    // The contact with the ground. The pointer is valid until the contacts are next looked up.
    const ab_move_contact *contact; // Null if there is no ground.
    abut_vec normal;                // The contact's normal, or `up` on a ledge or in a wedge.
} ab_ground;

// Finds ground for a body with no exposed face flat enough to walk on: a ledge, a crest whose faces
// are hidden by walls, or a wedge.
ab_ground ab_find_steep_ground(ab_scene *scene, const ab_move_contacts *contacts);

// Whether `contact` faces more along `towards` than `than` does. contact_precedence() breaks a tie.
AB_INLINE bool contact_faces_more(const ab_move_contact *contact, const ab_move_contact *than,
                                  abut_vec towards) {
    double lead = vec_dot(vec_sub(contact->normal, than->normal), towards);
    return lead != 0 ? lead > 0 : contact_precedence(contact, than) > 0;
}

// The ground that the body touches at `at`: the flattest, if there are several.
AB_INLINE ab_ground ground_at(ab_scene *scene, abut_vec at) {
    const ab_settings *settings = scene->settings;
    const ab_move_contacts *contacts = contacts_at(scene, at);
    const ab_move_contact *best = NULL;
    bool may_have_steep_ground = false;
    FOR_EACH_CONTACT(contact, contacts) {
        if (!faces_up(settings, contact->normal)) {
            may_have_steep_ground |= vec_dot(contact->normal, settings->up) > AB_ANGLE_NOISE;
        } else if (contact_blocks_fall(settings, contact) &&
                   (!best || contact_faces_more(contact, best, settings->up))) {
            best = contact;
        } else {
            may_have_steep_ground |= contact->covered;
        }
    }
    if (best) {
        return (ab_ground){best, best->normal};
    }
    return may_have_steep_ground ? ab_find_steep_ground(scene, contacts)
                                 : (ab_ground){NULL, {0, 0}};
}

// Lowers the body by up to `height` and returns the ground that it lands on. If it would not land
// on ground, `at` is left as it is and the result has a null contact.
ab_ground ab_land(ab_scene *scene, abut_vec *at, double height);

// Finds ground that is less than a pixel below a body on whole pixels. If something steep is there
// instead, ground that is less than a pixel to one side counts.
ab_ground ab_ground_within_pixel(ab_scene *scene, abut_vec at);

// As ground_at(), except that a body on whole pixels also stands on ground within a pixel.
AB_INLINE ab_ground ground_under(ab_scene *scene, abut_vec at) {
    ab_ground ground = ground_at(scene, at);
    return ground.contact || scene->settings->desc->pixel == 0 ? ground
                                                               : ab_ground_within_pixel(scene, at);
}

#endif
