// Takes the earliest time of impact among the obstacles, and then reads the contacts at that
// position to find the surface that was hit. Two rare cases have no such surface: a "lip", where
// rounding has put two collinear solids slightly out of line, and a jam in a notch or a narrow gap.
#include "motion/sweep.h"

#include "motion/contacts/body_internal_edges.h"
#include "motion/contacts/one_way.h"

// The most lips that one sweep passes. This only guarantees that the loop ends.
enum { MOST_LIPS = 1 << 18 };

// The time of impact with an obstacle, or `t` if that is sooner or a one-way obstacle lets the body
// through.
AB_INLINE double sooner_obstacle_hit(const ab_scene *scene, const ab_obstacle *obstacle, duo from,
                                     duo delta, double t) {
    double next = sweep_obstacle(obstacle, from, delta);
    if (AB_RARELY(obstacle->open_count > 0 && next < t) &&
        !ab_one_way_stops(scene, obstacle, duo_vec(duo_add(from, duo_scale(delta, next))),
                          duo_vec(delta))) {
        return t;
    }
    return lesser(next, t);
}

typedef struct streamed_sweep {
    const ab_scene *scene;
    abut_vec from;
    ab_reach reach; // `reach.limit` shrinks with `t`, so that an early hit ends the search.
    double t;
} streamed_sweep;

static void sweep_streamed_obstacle(void *context, const ab_obstacle *obstacle) {
    streamed_sweep *path = context;
    path->t = sooner_obstacle_hit(path->scene, obstacle, duo_load(&path->from),
                                  duo_load(&path->reach.delta), path->t);
    path->reach.limit = lesser(path->t, 1);
}

// The time of impact for a path that the cache cannot serve.
static AB_NOINLINE double sweep_uncached(ab_scene *scene, abut_vec from, abut_vec delta) {
    streamed_sweep path = {scene, from, {delta, 1, 0}, INFINITY};
    ab_scene_stream(scene, from, &path.reach, sweep_streamed_obstacle, &path);
    return path.t;
}

// The fraction of `delta` at which the body first hits an obstacle, or infinity.
AB_INLINE double first_obstacle_hit(ab_scene *scene, duo from, duo delta) {
    duo to = duo_add(from, delta);
    if (duo_at_most(duo_abs(delta), duo_all(AB_TINY_COORDINATE)) == DUO_BOTH) {
        return INFINITY;
    }
    double t = INFINITY;
    if (AB_RARELY(!scene_covers(scene, duo_min(from, to), duo_max(from, to)))) {
        t = sweep_uncached(scene, duo_vec(from), duo_vec(delta));
    } else {
        FOR_EACH_OBSTACLE(obstacle, scene->cache) {
            t = sooner_obstacle_hit(scene, obstacle, from, delta, t);
        }
    }
    return AB_RARELY(scene->guards_body_seams)
               ? ab_sweep_body_seams(scene, duo_vec(from), duo_vec(delta), t)
               : t;
}

double ab_sweep_scene(ab_scene *scene, abut_vec from, abut_vec delta) {
    return first_obstacle_hit(scene, duo_from(from), duo_from(delta));
}

// Chooses the contact to slide along, among the firm ones that oppose `delta` by more than `noise`.
// It looks only at internal edges if `covered` is set, and otherwise only at exposed surfaces.
//
// The face that opposes the move most wins: if a slide along any face clears the others, a slide
// along that one does. A contact at a vertex counts only if there is no such face. Of those, the
// one that deflects the move less wins, and of equals the one that faces more upwards. Among
// internal edges, a solid's own face comes before its corner, which may be buried.
static const ab_move_contact *choose_blocking_contact(const ab_scene *scene,
                                                      const ab_move_contacts *contacts,
                                                      abut_vec delta, double noise, bool covered) {
    const ab_move_contact *face = NULL, *vertex = NULL;
    abut_vec upwards = vec_along(delta, scene->settings->up, noise);
    FOR_EACH_CONTACT(contact, contacts) {
        if (contact->covered != covered || !contact_is_firm(contact) ||
            !contact_blocks(contact, delta, noise) || walks_past_one_way_end(scene, contact)) {
            continue;
        }
        if (!contact->at_vertex) {
            face = !face || vec_dot(vec_sub(contact->normal, face->normal), delta) < 0 ? contact
                                                                                       : face;
        } else if (!vertex ||
                   (covered && contact->on_corner != vertex->on_corner
                        ? vertex->on_corner
                        : vec_dot(vec_sub(contact->normal, vertex->normal), upwards) > 0)) {
            vertex = contact;
        }
    }
    return face ? face : vertex;
}

// The contacts' position, put exactly on each axis-aligned face that `delta` has run into.
static abut_vec flush_position(const ab_move_contacts *contacts, abut_vec delta) {
    abut_vec at = contacts->at;
    // Go from the farthest contact to the nearest, so that the nearest has the last word.
    for (uint32_t i = contacts->count; i-- > 0;) {
        const ab_move_contact *contact = &contacts->items[i];
        if (!contact->covered && contact_is_firm(contact) && vec_on_axis(contact->normal) &&
            vec_dot(contact->normal, delta) < 0) {
            at = contact->normal.x == 0 ? vec(at.x, contact->flush.y) : vec(contact->flush.x, at.y);
        }
    }
    return at;
}

// Gives a made-up contact the source that sorts first among the visited obstacles.
static void take_first_source(void *context, const ab_obstacle *obstacle) {
    ab_move_contact *contact = context;
    if (contact->cell_count == 0 || source_before(&obstacle->source, &contact->source)) {
        contact->source = obstacle->source;
        contact->cell_count = 1;
    }
}

// An exposed contact with the same normal as an internal edge that blocks `delta`, or null.
static const ab_move_contact *exposed_parallel_contact(const ab_move_contacts *contacts,
                                                       abut_vec delta) {
    FOR_EACH_CONTACT(side, contacts) {
        FOR_EACH_CONTACT(exposed, contacts) {
            if (side->covered && !exposed->covered && contact_is_firm(side) &&
                contact_blocks(side, delta, 0) && vec_equal(exposed->normal, side->normal)) {
                return exposed;
            }
        }
    }
    return NULL;
}

// The contact to report for a body that is stopped although no exposed face opposes it. In the tip
// of a notch, whose sides cover each other, that is one of the sides. A body that has jammed
// between two faces parallel to its path gets a made-up wall, which faces straight against `delta`.
static const ab_move_contact *contact_of_jam(ab_scene *scene, abut_vec at, abut_vec delta) {
    ab_move_contacts *contacts = &scene->cache->contacts;
    const ab_move_contact *side =
        choose_blocking_contact(scene, contacts_at(scene, at), delta, 0, true);
    if (side) {
        const ab_move_contact *exposed = exposed_parallel_contact(contacts, delta);
        return exposed ? exposed : side;
    }
    ab_move_contact wall = {.normal = vec_neg(vec_unit(delta)), .flush = at, .point = at};
    if (contacts->count > 0) {
        wall.source = contact_source(scene, contacts->items);
    } else {
        ab_scene_stream(scene, at, NULL, take_first_source, &wall);
    }
    // The made-up wall overwrites the cached list, which is therefore marked as stale.
    contacts->items[0] = wall;
    contacts->at.x = INFINITY;
    return contacts->items;
}

const ab_move_contact *ab_contact_to_slide_on(const ab_scene *scene,
                                              const ab_move_contacts *contacts, abut_vec delta) {
    const ab_move_contact *contact =
        choose_blocking_contact(scene, contacts, delta, AB_ANGLE_NOISE * vec_largest(delta), false);
    return contact ? contact : choose_blocking_contact(scene, contacts, delta, 0, false);
}

// Sweeps once, and moves `at` to the hit. The time is infinite if nothing was hit. A finite time
// with a null contact means that the body stopped at a lip or has jammed.
AB_INLINE ab_sweep_hit advance_once(ab_scene *scene, abut_vec *at, duo displacement) {
    duo from = duo_load(at);
    double t = first_obstacle_hit(scene, from, displacement);
    duo_store(at, duo_add(from, duo_scale(displacement, lesser(t, 1))));
    if (AB_RARELY(vec_largest(*at) > scene->magnitude)) {
        scene_set_magnitude(scene, vec_largest(*at));
    }
    if (t == INFINITY) {
        return (ab_sweep_hit){INFINITY, NULL};
    }
    abut_vec delta = duo_vec(displacement);
    const ab_move_contacts *contacts = contacts_at(scene, *at);
    if (t > 0) {
        duo_store(at, duo_from(flush_position(contacts, delta)));
    }
    if (contacts->count == 1 && !contacts->items->one_way && contact_is_firm(contacts->items) &&
        contact_blocks(contacts->items, delta, 0)) {
        return (ab_sweep_hit){t, contacts->items};
    }
    return (ab_sweep_hit){t, ab_contact_to_slide_on(scene, contacts, delta)};
}

// The nearby position from which the body clears a lip: beside a vertex that its path only clips,
// or else on the surface that it has sunk into.
static abut_vec position_clear_of_lip(const ab_move_contacts *contacts, abut_vec delta) {
    FOR_EACH_CONTACT(contact, contacts) {
        if (contact->at_vertex && !contact->covered && contact_is_firm(contact) &&
            vec_dot(contact->normal, delta) < 0) {
            double aside =
                contact->to_end[0] < contact->to_end[1] ? -contact->to_end[0] : contact->to_end[1];
            if (fabs(aside) > contact->slack) {
                return vec_along(contacts->at, vec_tangent(contact->normal), aside);
            }
        }
    }
    return contacts->count > 0 ? contact_slide_start(contacts->items, contacts->at) : contacts->at;
}

// Two solids that should be collinear can be out of line by a little more than the slack. The body
// then stops at a lip that is too low to give a contact. This lifts the body over each such lip and
// sweeps on, from time `t`, until the path ends, a real surface stops it, or it makes no progress.
//
//      ---> o ______________
//     _______|                 the height of the lip is a few roundings
static AB_NOINLINE ab_sweep_hit pass_lips(ab_scene *scene, abut_vec *at, duo delta, double t) {
    for (uint32_t lips = 0;; lips++) {
        abut_vec lifted = position_clear_of_lip(contacts_at(scene, *at), duo_vec(delta));
        ab_sweep_hit hit = advance_once(scene, &lifted, duo_scale(delta, 1 - t));
        double reached = t + (1 - t) * hit.t;
        *at = hit.t > 0 ? lifted : *at;
        if (hit.t == INFINITY) {
            return (ab_sweep_hit){1, NULL};
        }
        if (hit.contact || reached == t || lips == MOST_LIPS) {
            return (ab_sweep_hit){
                reached, hit.contact ? hit.contact : contact_of_jam(scene, *at, duo_vec(delta))};
        }
        t = reached;
    }
}

ab_sweep_hit ab_advance_body(ab_scene *scene, abut_vec *at, duo delta) {
    ab_sweep_hit hit = advance_once(scene, at, delta);
    if (hit.t == INFINITY) {
        return (ab_sweep_hit){1, NULL};
    }
    return hit.contact ? hit : pass_lips(scene, at, delta, hit.t);
}
