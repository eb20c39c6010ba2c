// Collide and slide, and bounces.
//
// A loop of sweeps. After each hit it tries a push or corner correction, and otherwise stops,
// bounces, lands or slides.
#include "motion/slide_and_bounce.h"

#include "motion/corner_correction.h"
#include "motion/ground/find_ground.h"
#include "motion/push_response.h"

// A body counts as past a rounded corner that bulges beyond it by at most this many slacks.
enum { PASSED_BULGE_IN_SLACKS = 4 };

typedef enum air_outcome { AIR_CONTINUES, AIR_LANDS, AIR_ENDS } air_outcome;

// The surface that the body last slid on or bounced off, and where the body was.
typedef struct previous_air_hit {
    abut_vec normal; // Zero before the first hit.
    abut_vec at;
} previous_air_hit;

bool ab_bounce(ab_move *move, abut_vec normal) {
    const ab_settings *settings = move->scene->settings;
    const abut_move_desc *desc = settings->desc;
    abut_vec tangent = vec_tangent(normal);
    double closing = -vec_dot(move->deflected, normal), along = vec_dot(move->deflected, tangent);
    double restitution = closing < desc->bounce_threshold ? 0 : 1 - desc->bounce_loss;
    // Coulomb friction is in proportion to the normal impulse, so it is the same at any frame rate.
    double impulse = (1 + restitution) * closing,
           friction = desc->bounce_friction * greater(impulse, 0);
    abut_vec bounced = vec_along(move->deflected, normal, impulse);
    move_redirect(move, fabs(along) <= friction
                            ? vec_scale(normal, restitution * closing)
                            : vec_along(bounced, tangent, along > 0 ? -friction : friction));
    move->across = vec_dot(move->deflected, settings->side);
    move->snaps &= !moves_upwards(settings, move->deflected);
    return restitution > 0;
}

// Tries to shift the body past the corner that it has hit. With an `up`, only a surface that faces
// downwards counts. Returns whether the body was shifted.
static AB_NOINLINE bool try_corner_correction(ab_move *move, const ab_move_contact *contact) {
    const ab_settings *settings = move->scene->settings;
    abut_vec rest = move_remaining(move), from = move->at;
    if (is_standstill(rest) ||
        (settings->has_up && vec_dot(contact->normal, settings->up) >= -AB_ANGLE_NOISE)) {
        return false;
    }
    abut_vec ahead = settings->has_up  ? settings->up
                     : contact->curved ? vec_unit(rest)
                                       : vec_neg(contact->normal);
    if (!ab_nudge_past(move->scene, &move->at, ahead, rest, move->nudge_left)) {
        return false;
    }
    abut_vec shift = vec_sub(move->at, from);
    move->nudge_left -= vec_length(shift);
    move->goal = vec_add(move->goal, shift);
    // If the move leads back against the shift, a box slides along the side of the corner. A round
    // body is made to do the same. Otherwise it would drift back under the corner, and be shifted
    // off it by ever smaller amounts without end.
    if (vec_dot(move->deflected, shift) < 0 && vec_dot(contact->normal, shift) > 0) {
        move_deflect(move, vec_scale(ahead, vec_dot(move->deflected, ahead)));
    }
    move_report_path(move);
    return true;
}

// Adjusts a platformer's move before it slides along a wall or a ceiling, so that the slide does
// not turn running into climbing, or stop a fall.
AB_INLINE void limit_platformer_slide(ab_move *move, abut_vec normal) {
    const ab_settings *settings = move->scene->settings;
    double normal_up = vec_dot(normal, settings->up), normal_side = vec_dot(normal, settings->side);
    double rise = vec_dot(move->deflected, settings->up);
    double across = vec_dot(move->deflected, settings->side);
    if (normal_up > AB_ANGLE_NOISE) {
        move->steep_fall = greater(move->steep_fall, -rise);
    }
    if (normal_up > AB_ANGLE_NOISE && across * normal_side < 0) {
        // The body presses into a steep slope. Replace the sideways part, so that pressing neither
        // lifts the body nor slows its fall.
        move_redirect(move,
                      vec_side_up(settings, rise > 0 ? -rise * normal_up / normal_side : 0, rise));
    } else if (rise < 0 && vec_dot(move->intent, settings->up) < 0) {
        // A falling body may slide down this surface even against its sideways input. So drop the
        // sideways part of the intent, or the slide would count as going against it and be stopped.
        move->intent = vec_side_up(settings, 0, rise);
    } else if (rise > 0 && settings->desc->stop_at_ceiling && is_ceiling(settings, normal)) {
        move_redirect(move, vec_side_up(settings, across, 0));
    }
}

// Projects the move onto a surface. `other` is the normal of the previous hit if that was at the
// same position, or else zero. The move ends in a crease, where the projection leads back into the
// other surface or against the move's intent. It also ends if the body has jammed between two
// facing surfaces that are parallel to it.
//
//      \  |  /
//       \ v /      a crease: a slide along either side leads into the other
//        \o/
AB_INLINE air_outcome slide_along_surface(ab_move *move, abut_vec normal, abut_vec other) {
    double noise = AB_ANGLE_NOISE * vec_largest(move->deflected);
    double outwards = vec_dot(move->deflected, normal);
    abut_vec slid = outwards > noise ? move->deflected : along_surface(move->deflected, normal);
    bool jammed = vec_dot(normal, other) < 0 && fabs(outwards) <= noise &&
                  fabs(vec_dot(slid, other)) <= noise;
    bool ends = jammed || vec_dot(slid, other) < -noise ||
                vec_dot(slid, move->intent) <=
                    vec_largest(slid) * rounding_error(0, vec_largest(move->intent));
    move_deflect(move, ends ? vec(0, 0) : slid);
    return ends ? AIR_ENDS : AIR_CONTINUES;
}

// Reports a hit, and then stops, bounces, lands or slides.
AB_INLINE air_outcome respond_in_air(ab_move *move, const ab_move_contact *contact, abut_vec normal,
                                     abut_response response, const previous_air_hit *last) {
    ab_scene *scene = move->scene;
    const ab_settings *settings = scene->settings;
    abut_vec other = vec_equal(move->at, last->at) ? last->normal : vec(0, 0);
    move_report_hit(move, contact, response);
    if (response == ABUT_STOP) {
        move_deflect(move, vec(0, 0));
        return AIR_ENDS;
    }
    if (response == ABUT_BOUNCE) {
        // A body that touches two facing walls at once has no room to bounce, so it slides.
        bool hemmed_in =
            vec_dot(normal, last->normal) <= -1 + AB_ANGLE_NOISE &&
            fabs(vec_dot(vec_sub(move->at, last->at), normal)) <= scene->contact_tolerance / 4;
        abut_vec intent = move->intent;
        if (!hemmed_in && ab_bounce(move, normal)) {
            return AIR_CONTINUES;
        }
        // Undo the bounce's change of intent, so that the body comes to rest in a valley.
        move->intent = intent;
        return slide_along_surface(move, normal, other);
    }
    if (settings->has_up) {
        // The body lands, unless it last landed at this same spot. Then the ground move could not
        // use this ground, so the body slides along it.
        if (vec_largest(vec_sub(move->at, move->landed_at)) > scene->contact_tolerance &&
            (is_ground(settings, normal) ||
             (!moves_upwards(settings, move->deflected) && contact_is_ledge(scene, contact)))) {
            move->landed_at = move->at;
            move->ground_point = contact->point;
            return AIR_LANDS;
        }
        limit_platformer_slide(move, normal);
    }
    return slide_along_surface(move, normal, other);
}

// How much farther an arc reaches, along the axis nearest to the contact's normal, than it does at
// the contact.
AB_INLINE double arc_bulge(const ab_move_contact *arc) {
    return arc->radius * (1 - vec_largest(arc->normal));
}

// Gets a round body into a gap that it only just fits. Slides there would lead from one corner to
// the other, and less far in each time. So a body that is almost past a corner is moved out beside
// it, to where the normal lies on an axis. Returns the normal to slide by.
//
//          .--.
//     ___ (    ) ___
//        | `--' |
static AB_NOINLINE abut_vec move_beside_corner(ab_move *move, ab_move_contact *corner) {
    abut_vec normal = corner->normal, at = move->at;
    abut_vec axis = fabs(normal.x) > fabs(normal.y) ? vec(copysign(1, normal.x), 0)
                                                    : vec(0, copysign(1, normal.y));
    if (vec_dot(move->deflected, vec_sub(normal, axis)) < 0 &&
        !advance_body(move->scene, &at, vec_scale(axis, arc_bulge(corner) - corner->distance))
             .contact) {
        move->at = corner->flush = at;
        corner->distance = 0;
        // A one-way solid keeps its normal, because its end must not be reported as a wall.
        corner->normal = corner->one_way ? normal : axis;
        move_report_path(move);
        return axis;
    }
    return normal;
}

// Pushes what was hit out of the way, or shifts the body past it, and returns whether that worked.
// Either overwrites the cached contacts.
static AB_NOINLINE bool push_or_correct_corner(ab_move *move, const ab_move_contact *contact,
                                               abut_response response) {
    return response == ABUT_PUSH ? ab_try_push(move, contact, move_remaining(move))
                                 : response == ABUT_SLIDE && try_corner_correction(move, contact);
}

bool ab_air_move(ab_move *move) {
    previous_air_hit last = {.normal = {0, 0}};
    abut_vec at = move->at;
    move->on_ground = false;
    for (; move->deflections < AB_MAX_MOVE_HITS; move->deflections++) {
        ab_sweep_hit hit = advance_unless_pressed(move->scene, &at, move_remaining(move));
        if (!hit.contact) {
            move_arrive(move, at);
            move_report_path(move);
            return false;
        }
        at = move->at = hit.t > 0 ? at : move->at;
        move->time_left *= 1 - hit.t;
        move_report_path(move);
        ab_move_contact copy;
        abut_response response = response_to(move, &hit.contact->source);
        if (AB_RARELY(response == ABUT_PUSH || move->nudge_left > 0)) {
            copy = *hit.contact;
            hit.contact = &copy;
            if (push_or_correct_corner(move, &copy, response)) {
                at = move->at;
                continue;
            }
        }
        abut_vec normal = hit.contact->normal;
        if (AB_RARELY(hit.contact->curved &&
                      arc_bulge(hit.contact) <= PASSED_BULGE_IN_SLACKS * hit.contact->slack &&
                      slides_on(response))) {
            copy = *hit.contact;
            hit.contact = &copy;
            normal = move_beside_corner(move, &copy);
            at = move->at;
        }
        air_outcome next = respond_in_air(move, hit.contact, normal,
                                          slides_on(response) ? ABUT_SLIDE : response, &last);
        if (next != AIR_CONTINUES) {
            // Count a landing that made no progress, so that air and ground moves cannot alternate
            // for ever.
            move->deflections += hit.t == 0;
            return next == AIR_LANDS;
        }
        last = (previous_air_hit){normal, at};
        duo_store(&at, duo_from(contact_slide_start(hit.contact, at)));
    }
    move->cut_short = true;
    return false;
}
