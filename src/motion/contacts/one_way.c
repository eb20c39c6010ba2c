// Compares a contact's normal with the solid's open directions. At a corner, and for a concave
// body, it also searches the solids for one that the body is partway through.
#include "motion/contacts/one_way.h"

#include "motion/scene/scene_solids.h"
#include "narrow/convex/signed_distance.h"
#include "narrow/union/overlap.h"

// The obstacle's open direction that is nearest to `normal`.
static abut_vec nearest_open_side(const ab_obstacle *obstacle, abut_vec normal) {
    abut_vec best = obstacle->open[0];
    for (uint32_t i = 1; i < obstacle->open_count; i++) {
        best = vec_dot(vec_sub(obstacle->open[i], best), normal) > 0 ? obstacle->open[i] : best;
    }
    return best;
}

typedef struct partway_search {
    const ab_move_contact *contact;
    double tolerance;
} partway_search;

// Whether `point` is within `tolerance` of a face of the solid that stops bodies.
static bool lies_on_open_face(const ab_solid *solid, abut_vec point, double tolerance) {
    const ab_convex *convex = &solid->convex;
    for (uint32_t i = 0; convex->count > 1 && i < convex->count; i++) {
        abut_vec edge = convex_edge(convex, i), direction = vec_unit(edge);
        abut_vec offset = vec_sub(vec_sub(point, convex->at), convex_vertex(convex, i));
        double along = vec_dot(offset, direction);
        if (solid_stops(solid, vec_outward(direction)) &&
            fabs(vec_dot(offset, vec_outward(direction)) - convex->radius) <= tolerance &&
            along >= -tolerance && along <= vec_length(edge) + tolerance) {
            return true;
        }
    }
    return false;
}

// Ends the search, by returning false, at a piece of the body that is inside a solid which bears
// the contact's surface.
static bool piece_is_outside_surface(void *context, const ab_solid *of_body,
                                     const ab_solid *solid) {
    const partway_search *search = context;
    const ab_move_contact *contact = search->contact;
    bool has_surface = source_equal(&solid->source, &contact->source) ||
                       (contact->on_corner && solid_is_one_way(solid) &&
                        lies_on_open_face(solid, contact->point, search->tolerance));
    return !has_surface || measure_penetration_depth(&of_body->convex, &solid->convex) <=
                               2 * search->tolerance + contact->slack;
}

// Whether the body is partway through the surface of a contact. Either another of the body's pieces
// is inside the same solid, or the contact is at a seam and the body is inside the one-way solid
// that continues the surface.
static AB_NOINLINE bool is_partway_through_surface(const ab_scene *scene, abut_vec at,
                                                   const ab_move_contact *contact) {
    ab_scene_solids view = ab_solids_of_scene(scene);
    ab_posed body = scene_posed(scene, at);
    return !ab_search_pairs(&body, &view.solids, &(ab_reach){0}, piece_is_outside_surface,
                            &(partway_search){contact, scene->contact_tolerance});
}

bool ab_one_way_holds(const ab_scene *scene, const ab_obstacle *obstacle, abut_vec at,
                      ab_move_contact *contact) {
    // `openness` must exceed AB_ANGLE_NOISE, so that a side which rounding has tilted off the
    // vertical does not count as a floor.
    double openness = vec_dot(nearest_open_side(obstacle, contact->normal), contact->normal);
    contact->glancing =
        (contact->on_corner || contact->curved) && openness < scene->settings->steepest.x;
    return openness > AB_ANGLE_NOISE &&
           contact->distance >= -(scene->contact_tolerance + contact->slack) &&
           !((contact->on_corner || !shape_is_convex(scene->shape)) &&
             is_partway_through_surface(scene, at, contact));
}

// Whether the end of a one-way solid stops a body in spite of a glancing contact. It does if the
// body moves within 45 degrees of straight against the open side. If the open side is ground, it
// also stops a body that would stand on the corner of an ordinary solid: one that is walking, or
// one that is not rising and has the corner within hang_height() of its feet.
static bool one_way_end_catches(const ab_scene *scene, const ab_obstacle *obstacle,
                                const ab_move_contact *end, abut_vec delta) {
    abut_vec open = nearest_open_side(obstacle, end->normal);
    const ab_settings *settings = scene->settings;
    return -vec_dot(delta, open) >= fabs(vec_cross(delta, open)) * (1 - AB_ANGLE_NOISE) ||
           (is_ground(settings, open) && ((scene->ground_height < INFINITY &&
                                           vec_dot(end->normal, settings->up) > AB_ANGLE_NOISE) ||
                                          (!moves_upwards(settings, delta) &&
                                           height_above_feet(scene, end->flush, end->point) <=
                                               hang_height(settings) + scene->contact_tolerance)));
}

// Whether the body would overlap another solid as soon as it moved onto a face, along the unit
// vector `onto`.
static AB_NOINLINE bool face_leads_into_solid(const ab_scene *scene, const ab_move_contact *face,
                                              abut_vec onto) {
    ab_scene_solids view = ab_solids_of_scene(scene);
    ab_posed body =
        scene_posed(scene, vec_along(vec_along(face->flush, face->normal, scene->contact_tolerance),
                                     onto, 16 * scene->contact_tolerance));
    return ab_solids_overlap(&body, &view.solids).hit;
}

// Whether a body at a vertex of a one-way obstacle enters through the vertex's other face, and so
// is not stopped. That other face must be one that cannot hold the body. Then the body enters if
// its path does not lead onto the open face, or if another solid leaves no room there.
static bool enters_by_closed_face(const ab_scene *scene, const ab_obstacle *obstacle, abut_vec at,
                                  const ab_move_contact *contact, ab_move_contact *next,
                                  abut_vec delta) {
    abut_vec onto =
        vec_scale(vec_tangent(contact->normal), contact->to_end[1] > contact->to_end[0] ? 1 : -1);
    return contact->at_vertex &&
           (vec_dot(nearest_open_side(obstacle, contact->next_normal), contact->next_normal) <=
                AB_ANGLE_NOISE ||
            (next && !ab_one_way_holds(scene, obstacle, at, next))) &&
           (vec_dot(onto, delta) <= AB_ANGLE_NOISE * vec_largest(delta) ||
            face_leads_into_solid(scene, contact, onto));
}

bool ab_one_way_stops(const ab_scene *scene, const ab_obstacle *obstacle, abut_vec at,
                      abut_vec delta) {
    ab_move_contact contacts[2];
    uint32_t count =
        obstacle_contacts(obstacle, duo_from(at), contact_reach(scene, obstacle), contacts);
    for (ab_move_contact *contact = contacts; contact < contacts + count; contact++) {
        ab_move_contact *next = count == 2 ? &contacts[contact == contacts] : NULL;
        if (vec_dot(contact->normal, delta) < 0 && ab_one_way_holds(scene, obstacle, at, contact) &&
            !walks_past_one_way_end(scene, contact) &&
            !enters_by_closed_face(scene, obstacle, at, contact, next, delta) &&
            (!contact->glancing || one_way_end_catches(scene, obstacle, contact, delta))) {
            return true;
        }
    }
    return false;
}
