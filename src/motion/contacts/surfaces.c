// Classifies each contact by the angle between its normal and `up`, and keeps the best of each
// kind.
#include "motion/contacts/surfaces.h"

#include "motion/ground/find_ground.h"

// Records a contact as the surface of its kind if it faces more along `towards` than the one so
// far, or faces equally and is the longer contact.
AB_INLINE void keep_best_surface(const ab_scene *scene, ab_surfaces *surfaces, int kind,
                                 const ab_move_contact *contact, abut_vec towards) {
    ab_surface *best = &surfaces->of[kind];
    double facing = vec_dot(contact->normal, towards);
    if (!(surfaces->found >> kind & 1) ||
        (facing != best->facing ? facing > best->facing : contact->length > best->length)) {
        *best =
            (ab_surface){contact->normal, contact_source(scene, contact), facing, contact->length};
        surfaces->found |= 1U << kind;
    }
}

// Whether a corner-to-corner contact blocks a walk along the ground that the body is on. Such a
// contact is normally no wall, but a corner overhead does stop a box that walks up a ramp.
static AB_NOINLINE bool corner_blocks_walk(const ab_scene *scene, const ab_move_contact *corner) {
    FOR_EACH_CONTACT(ground, &scene->cache->contacts) {
        double longer_side = ground->to_end[1] - ground->to_end[0];
        abut_vec along = vec_tangent(ground->normal);
        if (!corner->covered && is_ground(scene->settings, ground->normal) &&
            ((contact_blocks(corner, along, AB_ANGLE_NOISE) &&
              (!ground->at_vertex || longer_side > 0)) ||
             (contact_blocks(corner, vec_neg(along), AB_ANGLE_NOISE) &&
              (!ground->at_vertex || longer_side < 0)))) {
            return true;
        }
    }
    return false;
}

// Records a contact as a ceiling or a wall. It skips ground, the glancing end of a one-way solid,
// and contacts that block nothing.
AB_INLINE void classify_contact(const ab_scene *scene, const ab_move_contact *contact,
                                abut_vec delta, ab_surfaces *surfaces) {
    const ab_settings *settings = scene->settings;
    if (is_ground(settings, contact->normal) ||
        !(contact_resists_pressing(contact) || corner_blocks_walk(scene, contact)) ||
        contact->glancing) {
        return;
    }
    if (is_ceiling(settings, contact->normal)) {
        keep_best_surface(scene, surfaces, AB_CEILING, contact, vec_neg(settings->up));
        return;
    }
    keep_best_surface(scene, surfaces, AB_WALL, contact, vec_neg(delta));
    if (fabs(vec_dot(contact->normal, settings->up)) < settings->steepest.x) {
        bool on_left = vec_dot(contact->normal, settings->side) > 0;
        keep_best_surface(scene, surfaces, on_left ? AB_LEFT_WALL : AB_RIGHT_WALL, contact,
                          on_left ? settings->side : vec_neg(settings->side));
    }
}

// Whether a contact is the ledge corner that the body stands on, which is not reported as a wall.
// The two sides of a wedge are reported as walls.
AB_INLINE bool is_ledge_underfoot(ab_scene *scene, const ab_surfaces *surfaces,
                                  const ab_move_contact *contact) {
    return (surfaces->found >> AB_GROUND & 1) &&
           surfaces->of[AB_GROUND].facing < scene->settings->steepest.x &&
           contact_is_ledge(scene, contact);
}

// Adds the surfaces that are less than a pixel away, by a sweep down, up, left and right. A sloped
// ceiling that only a sideways sweep finds does not count.
static AB_NOINLINE void classify_within_pixel(ab_scene *scene, abut_vec at, abut_vec delta,
                                              ab_surfaces *surfaces) {
    const ab_settings *settings = scene->settings;
    const abut_vec directions[] = {vec_neg(settings->up), settings->up, vec_neg(settings->side),
                                   settings->side};
    for (size_t i = 0; i < sizeof directions / sizeof *directions; i++) {
        abut_vec moved = at;
        const ab_move_contact *contact =
            advance_body(scene, &moved,
                         vec_scale(directions[i], settings->desc->pixel - scene->contact_tolerance))
                .contact;
        if (contact && (i < 2 || !is_ceiling(settings, contact->normal)) &&
            !is_ledge_underfoot(scene, surfaces, contact)) {
            classify_contact(scene, contact, delta, surfaces);
        }
    }
}

void ab_find_surfaces(ab_scene *scene, abut_vec at, abut_vec delta, ab_surfaces *surfaces) {
    const ab_settings *settings = scene->settings;
    surfaces->found = 0;
    ab_ground ground = settings->has_up ? ground_under(scene, at) : (ab_ground){NULL, {0, 0}};
    if (ground.contact) {
        keep_best_surface(scene, surfaces, AB_GROUND, ground.contact, settings->up);
        surfaces->of[AB_GROUND].normal = ground.normal;
    }
    const ab_move_contacts *contacts = contacts_at(scene, at);
    FOR_EACH_CONTACT(contact, contacts) {
        if (!is_ledge_underfoot(scene, surfaces, contact)) {
            classify_contact(scene, contact, delta, surfaces);
        }
    }
    if (AB_RARELY(settings->desc->pixel > scene->contact_tolerance)) {
        classify_within_pixel(scene, at, delta, surfaces);
    }
}
