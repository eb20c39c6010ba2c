// Finds the rarer kinds of ground, and lands a body on ground below it. The usual case is inline,
// in the header. A wedge is found from two opposing contacts, and confirmed by a short sweep
// downwards.
#include "motion/ground/find_ground.h"

// A body is wedged only if it cannot fall by this fraction of its size.
#define WEDGE_TEST_FRACTION 0.125

// Whether a steep face goes on downhill from the body, so that the body could slide down it.
static bool face_leads_down(const ab_settings *settings, const ab_move_contact *contact) {
    return !contact->at_vertex || contact->to_end[vec_dot(contact->normal, settings->side) > 0] >
                                      AB_FIRM_SLACKS * contact->slack;
}

// Looks for a surface on each side of the body, such that the two converge below it and stop its
// fall. Returns the flatter of the two, or null if the body is not wedged.
static const ab_move_contact *find_wedge_contact(ab_scene *scene,
                                                 const ab_move_contacts *contacts) {
    const ab_settings *settings = scene->settings;
    const ab_move_contact *sides[2] = {NULL, NULL};
    FOR_EACH_CONTACT(contact, contacts) {
        const ab_move_contact **side = &sides[vec_dot(contact->normal, settings->side) < 0];
        if (!contact->covered && face_leads_down(settings, contact) &&
            (!*side || contact_faces_more(contact, *side, settings->up))) {
            *side = contact;
        }
    }
    if (!sides[0] || !sides[1] || vec_cross(sides[1]->normal, sides[0]->normal) <= AB_ANGLE_NOISE ||
        ab_sweep_scene(scene, contacts->at,
                       vec_side_up(settings, 0, -WEDGE_TEST_FRACTION * scene->size)) > 1) {
        return NULL;
    }
    return contact_faces_more(sides[1], sides[0], settings->up) ? sides[1] : sides[0];
}

// Whether the body is at a vertex between two walkable faces, such as a crest or a seam in a ramp.
// Adjoining walls can cover both faces, but the vertex still holds the body up.
static bool is_hidden_crest(const ab_settings *settings, const ab_move_contact *contact) {
    return contact->at_vertex && faces_up(settings, contact->normal) &&
           faces_up(settings, contact->next_normal);
}

ab_ground ab_find_steep_ground(ab_scene *scene, const ab_move_contacts *contacts) {
    abut_vec up = scene->settings->up;
    const ab_move_contact *best = NULL;
    FOR_EACH_CONTACT(contact, contacts) {
        if ((!best || contact_faces_more(contact, best, up)) &&
            (is_hidden_crest(scene->settings, contact) || contact_is_ledge(scene, contact))) {
            best = contact;
        }
    }
    return (ab_ground){best ? best : find_wedge_contact(scene, contacts), up};
}

ab_ground ab_land(ab_scene *scene, abut_vec *at, double height) {
    abut_vec lowered = *at;
    if (height <= 0 ||
        !advance_body(scene, &lowered, vec_side_up(scene->settings, 0, -height)).contact) {
        return (ab_ground){NULL, {0, 0}};
    }
    ab_ground ground = ground_at(scene, lowered);
    *at = ground.contact ? lowered : *at;
    return ground;
}

ab_ground ab_ground_within_pixel(ab_scene *scene, abut_vec at) {
    const ab_settings *settings = scene->settings;
    double reach = settings->desc->pixel - scene->contact_tolerance;
    abut_vec below = at;
    if (reach <= 0 || !advance_body(scene, &below, vec_side_up(settings, 0, -reach)).contact) {
        return (ab_ground){NULL, {0, 0}};
    }
    ab_ground ground = ground_at(scene, below);
    for (int heading = -1; !ground.contact && heading <= 1; heading += 2) {
        abut_vec beside = at;
        if (advance_body(scene, &beside, vec_side_up(settings, heading * reach, 0)).contact) {
            ground = ground_at(scene, beside);
        }
    }
    return ground;
}
