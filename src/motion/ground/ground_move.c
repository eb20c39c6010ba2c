// The ground move: walks a body along the ground, over slopes, stairs and small drops.
//
// A loop that chooses a "foothold", the stretch of ground to follow next, and sweeps one segment
// along it. A `heading` is 1 or -1, along the settings' `side`.
//
// For `stop_at_ledge`, a copy of the move (the "scout") first runs the same loop ahead of the body,
// to find where the ground ends.
#include "motion/ground/ground_move.h"

#include "motion/contacts/one_way.h"
#include "motion/ground/step_up.h"
#include "motion/push_response.h"
#include "motion/slide_and_bounce.h"

// A move is cut short after this many segments. At a tile for each, that is some 250,000 tiles.
enum { MOST_GROUND_SEGMENTS = 1 << 18 };

// A segment on an arc is this fraction of the radius long. Its end is 3% of the radius off the arc.
#define ARC_SEGMENT_FRACTION 0.25

// A segment on the corner of a ledge is this fraction of the body's size long.
#define LEDGE_SEGMENT_FRACTION 0.125

// In the cusp between two arcs, progress of less than this fraction of the body's size counts as
// hitting a wall.
#define CUSP_FRACTION 0x1p-11

typedef enum ground_outcome { GROUND_CONTINUES, GROUND_TAKES_OFF, GROUND_ENDS } ground_outcome;

typedef struct ground_walker {
    ab_move *move;
    bool scouting; // This is the scout, which pushes nothing and never turns round.
    // With `stop_at_ledge`, the farthest position allowed along the heading. Otherwise infinite.
    double ledge_limit;
    bool has_turned;
    abut_vec turned_at; // With `has_turned`: where the body last bounced off a wall.
} ground_walker;

// The stretch of ground that the body is about to walk along.
typedef struct foothold {
    abut_vec start, normal;
    double slope; // The rise for each unit along the settings' `side`.
    double run;   // The longest segment that may follow this foothold, measured sideways.
    // The ground curves away below the segment, so the body must land again.
    bool falls_away;
    bool on_ledge;  // The contact is too steep to walk on: a ledge or a wedge.
    bool on_corner; // The contact is with a solid's corner, and not with a slanted face.
    double radius;  // The radius of the arc that the body is on, or zero on a face.
} foothold;

ab_ground ab_snap_down(const ab_move *move, abut_vec *at, double least) {
    ab_scene *scene = move->scene;
    double snap = move->snaps ? scene->settings->desc->snap : 0;
    if (snap == 0) {
        return ab_land(scene, at, least);
    }
    double sunk = greater(height_above_feet(scene, move->at, move->ground_point), 0);
    ab_ground ground = ab_land(scene, at, greater(least, snap - sunk + scene->contact_tolerance));
    if (ground.contact || sunk <= scene->contact_tolerance || least >= snap) {
        return ground;
    }
    abut_vec lowered = *at;
    ground = ab_land(scene, &lowered, snap + scene->contact_tolerance);
    if (!ground.contact) {
        return ground;
    }
    double fall = vec_dot(vec_sub(move->ground_point, ground.contact->point), scene->settings->up);
    if (fall > snap + scene->contact_tolerance &&
        !ab_box_would_step(scene, *at, move->ground_point, move->across > 0 ? -1 : 1, snap,
                           false)) {
        return (ab_ground){NULL, {0, 0}};
    }
    *at = lowered;
    return ground;
}

// Redirects the move to these parts along `side` and `up`.
AB_INLINE void redirect_on_ground(ab_move *move, double across, double rise) {
    const ab_settings *settings = move->scene->settings;
    move_redirect(move, vec_side_up(settings, across, rise));
    // On an axis that nothing has deflected, a move ends exactly at start + delta. The ground
    // decides the body's height, so count each axis that has a part along `up` as deflected.
    duo_store(&move->undeflected,
              where_not_zero(duo_load(&settings->up), duo_all(0), duo_load(&move->undeflected)));
}

// Sets the move's sideways part. An upward part is kept, and a downward part is dropped.
static void set_sideways_part(ab_move *move, double across) {
    redirect_on_ground(move, across,
                       greater(vec_dot(move->deflected, move->scene->settings->up), 0));
}

// Records the highest point of ground that the body rests on, and of equals the one farthest
// behind.
AB_INLINE void record_ground_point(ab_move *move, const ab_move_contacts *contacts,
                                   double heading) {
    ab_scene *scene = move->scene;
    double highest = -INFINITY;
    FOR_EACH_CONTACT(contact, contacts) {
        double height = vec_dot(contact->point, scene->settings->up);
        bool is_first =
            height > highest + scene->contact_tolerance ||
            (height >= highest - scene->contact_tolerance &&
             heading * vec_dot(vec_sub(contact->point, move->ground_point), scene->settings->side) <
                 0);
        if (is_first && faces_up(scene->settings, contact->normal) &&
            !walks_past_one_way_end(scene, contact)) {
            highest = height;
            move->ground_point = contact->point;
        }
    }
    scene->ground_height = vec_dot(move->ground_point, scene->settings->up);
}

// Chooses the ground to follow, among the walkable contacts that go on ahead. The one that rises
// most wins, because the others lead into its solid. Returns false if there is none.
AB_INLINE bool find_foothold(const ab_move *move, const ab_move_contacts *contacts, double heading,
                             foothold *best) {
    const ab_settings *settings = move->scene->settings;
    bool found = false;
    FOR_EACH_CONTACT(contact, contacts) {
        double ahead = contact->to_end[heading > 0],
               normal_up = vec_dot(contact->normal, settings->up);
        bool ends = ahead <= AB_FIRM_SLACKS * contact->slack;
        if (normal_up < settings->steepest.x || !contact_is_firm(contact) ||
            (ends && (contact->radius == 0 || contact->covered)) ||
            walks_past_one_way_end(move->scene, contact) ||
            !slides_on(response_to(move, &contact->source))) {
            continue;
        }
        double slope = -vec_dot(contact->normal, settings->side) / normal_up;
        double lead = found ? (slope - best->slope) * heading : 1;
        if (lead > 0 || (lead == 0 && best->falls_away && !ends)) {
            *best = (foothold){
                .start = vec_on_axis(contact->normal) ? contact->flush
                                                      : contact_slide_start(contact, move->at),
                .normal = contact->normal,
                .slope = slope,
                .run = normal_up * (ends ? ARC_SEGMENT_FRACTION * contact->radius : ahead),
                .falls_away = ends,
                .radius = ends ? contact->radius : 0};
            found = true;
        }
    }
    return found;
}

// The longest segment to take from the corner of a ledge. Going down, it ends no later than where
// the body would drop past the corner, so that a fast body falls into every gap that a slow one
// does.
static double ledge_run(const ab_scene *scene, const ab_move_contact *ledge, double heading) {
    const ab_settings *settings = scene->settings;
    double facing = vec_dot(ledge->normal, settings->side) * heading;
    double to_drop = ledge->curved
                         ? ledge->radius * (1 - facing)
                         : ledge->to_end[heading > 0] * vec_dot(ledge->normal, settings->up);
    double run = LEDGE_SEGMENT_FRACTION * scene->size;
    return facing > 0 && to_drop > AB_FIRM_SLACKS * ledge->slack ? lesser(run, to_drop) : run;
}

// Finds a foothold for a body with no face to follow: one that is just above a face, at a drop, on
// a ledge's corner or in a wedge. Returns false if there is no ground. If the body had to be
// lowered onto ground, `run` is zero, and the caller looks for a foothold again from there.
static AB_NOINLINE bool find_other_foothold(ab_move *move, double heading, foothold *hold) {
    ab_scene *scene = move->scene;
    const ab_settings *settings = scene->settings;
    abut_vec from = move->at;
    double hover = greater(2 * scene->contact_tolerance / settings->steepest.x,
                           settings->desc->pixel - scene->contact_tolerance);
    ab_ground ground = ab_snap_down(move, &move->at, hover);
    ground = ground.contact ? ground : ground_at(scene, from);
    move_report_path(move);
    if (!ground.contact || !slides_on(response_to(move, &ground.contact->source))) {
        return false;
    }
    move->ground_point = ground.contact->point;
    scene->ground_height = vec_dot(move->ground_point, settings->up);
    *hold =
        (foothold){.start = move->at,
                   .normal = ground.contact->normal,
                   .run = vec_equal(from, move->at) ? ledge_run(scene, ground.contact, heading) : 0,
                   .falls_away = true,
                   .on_ledge = !faces_up(settings, ground.contact->normal),
                   .on_corner = ground.contact->on_corner,
                   .radius = ground.contact->curved ? ground.contact->radius : 0};
    return true;
}

// How far the body, at the end of a segment, is above the arc or the face that the segment began
// on.
static double height_above_foothold(const ab_move *move, const foothold *hold) {
    const ab_settings *settings = move->scene->settings;
    abut_vec offset = vec_along(vec_sub(move->at, hold->start), hold->normal, hold->radius);
    double normal_up = vec_dot(hold->normal, settings->up);
    if (hold->radius == 0) {
        return normal_up > AB_ANGLE_NOISE
                   ? clamp(vec_dot(offset, hold->normal) / normal_up, 0, move->scene->size)
                   : 0;
    }
    double across = lesser(fabs(vec_dot(offset, settings->side)), hold->radius);
    return greater(
        vec_dot(offset, settings->up) - sqrt((hold->radius - across) * (hold->radius + across)), 0);
}

// Lowers the body after a segment, onto the ground that has curved away under it, or onto other
// ground within `snap`. Returns false if the body does not land.
static AB_NOINLINE bool land_after_segment(ab_move *move, const foothold *hold, double heading) {
    ab_scene *scene = move->scene;
    const ab_settings *settings = scene->settings;
    abut_vec at = move->at;
    double drop = height_above_foothold(move, hold) + 2 * scene->contact_tolerance;
    const ab_move_contact *ground = ab_snap_down(move, &at, drop).contact;
    double hang = hang_height(settings);
    bool has_landed = ground;
    if (hold->on_ledge && (!ground || (vec_dot(vec_sub(move->ground_point, ground->point),
                                               settings->up) > hang + scene->contact_tolerance))) {
        // The body has come off a corner, with no ground near enough below. It stays on ground only
        // if a box could step down from that corner. A round body has farther to drop than the box
        // would, by up to its own size.
        has_landed =
            (has_landed || ab_land(scene, &at, greater(drop, hang) + hang + scene->size).contact) &&
            ab_box_would_step(scene, move->at, move->ground_point, -heading, hang, has_landed);
    }
    if (!has_landed) {
        return false;
    }
    move->at = at;
    move_report_path(move);
    return true;
}

// Tries to step up the wall ahead and move on by `stride`, limited to half the body's width.
// `across` is all of the sideways distance that remains.
static bool step_up_wall(ab_move *move, const foothold *hold, double across, double stride) {
    ab_scene *scene = move->scene;
    const ab_settings *settings = scene->settings;
    // A body that hangs on a corner already counts as standing on that ledge. So it may climb back
    // up by `snap` as well as by `step`.
    double height =
        hold->on_ledge && hold->on_corner ? hang_height(settings) : settings->desc->step;
    abut_interval span = scene_span(scene, settings->side);
    stride = clamp(stride, (span.min - span.max) / 2, (span.max - span.min) / 2);
    ab_step_up step = ab_try_step_up(scene, move->at, height, stride);
    if (!step.possible) {
        return false;
    }
    move->ground_point = step.top.contact->point;
    move->at = step.raised;
    move_report_path(move);
    move->time_left *= 1 - step.fraction * stride / across;
    move->at = step.crossed;
    move_report_path(move);
    move->at = step.landed;
    move_report_path(move);
    return true;
}

// A bounce sends out a new scout, which runs the ground move again. A scout never bounces, so this
// recursion is only one call deep.
static double find_ledge_limit(const ab_move *move);

// Responds to a wall: pushes it, steps up it, turns round, or ends the sideways part of the move.
// `wall` is a copy, because a push or step-up overwrites the cached contacts.
static AB_NOINLINE ground_outcome respond_to_wall(ground_walker *walker, ab_move_contact wall,
                                                  abut_response response, const foothold *hold,
                                                  double stride) {
    ab_move *move = walker->move;
    ab_scene *scene = move->scene;
    const ab_settings *settings = scene->settings;
    double across = vec_dot(move_remaining(move), settings->side);
    if (fabs(across) <= wall.slack) {
        return GROUND_ENDS;
    }
    bool may_step =
        (settings->desc->step > 0 || vec_dot(wall.normal, settings->up) > AB_ANGLE_NOISE) &&
        vec_dot(move->deflected, settings->up) <= AB_ANGLE_NOISE * fabs(move->across);
    stride = fabs(stride) < fabs(across) ? stride : across;
    if (response == ABUT_PUSH && walker->scouting && scene->skips_movable_above == INFINITY) {
        // The real move will push this body along, so the scout ignores movable bodies that rise
        // above the ground, and looks beyond.
        scene->skips_movable_above = scene->ground_height + scene->contact_tolerance;
        scene_clear_cache(scene);
        return GROUND_CONTINUES;
    }
    if ((response == ABUT_PUSH && !walker->scouting &&
         ab_try_push(move, &wall, vec_side_up(settings, stride, 0))) ||
        (slides_on(response) && may_step && step_up_wall(move, hold, across, stride))) {
        return GROUND_CONTINUES;
    }
    move_report_hit(move, &wall, slides_on(response) ? ABUT_SLIDE : response);
    move->met_wall = true;
    move->cut_short = ++move->deflections >= AB_MAX_MOVE_HITS;
    // A body that has not moved since its last bounce is between two walls, and stops.
    bool has_room = !walker->has_turned || vec_largest(vec_sub(move->at, walker->turned_at)) >
                                               move->scene->contact_tolerance;
    if (response == ABUT_BOUNCE && has_room && !walker->scouting) {
        ab_bounce(move, vec_scale(settings->side, across > 0 ? -1 : 1));
        walker->has_turned = true;
        walker->turned_at = move->at;
        walker->ledge_limit = find_ledge_limit(move);
        return GROUND_CONTINUES;
    }
    if (response == ABUT_STOP) {
        move_deflect(move, vec(0, 0));
    }
    move->across = 0;
    set_sideways_part(move, 0);
    return GROUND_CONTINUES;
}

// Responds to whatever ended a segment early. Ground that starts to rise needs no response, because
// the next segment follows it.
AB_INLINE ground_outcome respond_on_ground(ground_walker *walker, ab_sweep_hit hit,
                                           const foothold *hold, double stride) {
    ab_move *move = walker->move;
    abut_response response = response_to(move, &hit.contact->source);
    if (!faces_up(move->scene->settings, hit.contact->normal) || response == ABUT_STOP) {
        return respond_to_wall(walker, *hit.contact, response, hold, stride);
    }
    if (response == ABUT_BOUNCE) {
        return GROUND_TAKES_OFF;
    }
    // The body already touched this ground and did not choose it as a foothold. So it leads
    // nowhere, and acts as a wall.
    if (hit.t == 0) {
        return respond_to_wall(walker, *hit.contact, response, hold, stride);
    }
    if (vec_dot(hit.contact->normal, hold->normal) < 1 - AB_ANGLE_NOISE) {
        move_report_hit(move, hit.contact, ABUT_SLIDE);
    }
    return GROUND_CONTINUES;
}

// Lands the body after a segment whose ground curves away. A hit during such a segment is ignored,
// because the body may be clear of that surface once it has landed. But in the cusp between two
// arcs the segments would shrink without end, so a hit after almost no progress counts as a wall.
static AB_NOINLINE ground_outcome end_curved_segment(ground_walker *walker, ab_sweep_hit hit,
                                                     const foothold *hold, double stride,
                                                     double most, bool jumping) {
    ab_move *move = walker->move;
    bool in_cusp = hit.contact && hold->on_ledge &&
                   !faces_up(move->scene->settings, hit.contact->normal) &&
                   hit.t * fabs(stride) < CUSP_FRACTION * move->scene->size;
    ab_move_contact wall = in_cusp ? *hit.contact : (ab_move_contact){.distance = 0};
    move->on_ground = !jumping && land_after_segment(move, hold, stride > 0 ? 1 : -1);
    if (!move->on_ground) {
        return GROUND_TAKES_OFF;
    }
    in_cusp &= vec_largest(vec_sub(move->at, hold->start)) < CUSP_FRACTION * move->scene->size;
    return in_cusp ? respond_to_wall(walker, wall, response_to(move, &wall.source), hold, most)
                   : GROUND_CONTINUES;
}

// Sweeps one segment along a foothold. It goes sideways by `most`, or by the foothold's `run` if
// that is less. `across` is all of the sideways distance that remains.
AB_INLINE ground_outcome walk_segment(ground_walker *walker, const foothold *hold, double across,
                                      double most, bool jumping) {
    ab_move *move = walker->move;
    double stride = clamp(most, -hold->run, hold->run);
    abut_vec segment = vec_side_up(move->scene->settings, stride, stride * hold->slope),
             at = hold->start;
    if (AB_RARELY(hold->slope != 0 && vec_on_axis(hold->normal))) {
        // Keep the segment exactly on an axis-aligned face, even if `up` is slanted.
        segment = along_surface(segment, hold->normal);
    }
    ab_sweep_hit hit = advance_body(move->scene, &at, segment);
    if (!hit.contact && stride == across) {
        move_arrive(move, at);
    } else if (hit.t > 0) {
        move->at = at;
        move->time_left *= 1 - hit.t * stride / across;
    }
    move_report_path(move);
    move->on_ground = hit.contact || fabs(stride) < hold->run - move->scene->contact_tolerance;
    if (hold->falls_away && hit.t > 0) {
        return end_curved_segment(walker, hit, hold, stride, most, jumping);
    }
    return hit.contact ? respond_on_ground(walker, hit, hold, most) : GROUND_CONTINUES;
}

// One pass of the loop: finds a foothold and walks a segment, unless the move is over, has reached
// its ledge, or leaves the ground.
AB_INLINE ground_outcome walk_next_segment(ground_walker *walker) {
    ab_move *move = walker->move;
    ab_scene *scene = move->scene;
    const ab_settings *settings = scene->settings;
    if (move->time_left <= 0) {
        return GROUND_ENDS;
    }
    abut_vec rest = move_remaining(move);
    double across = vec_dot(rest, settings->side), heading = across > 0 ? 1 : -1;
    double jump = vec_dot(move->deflected, settings->up) * move->time_left;
    jump = jump > AB_ANGLE_NOISE * vec_largest(rest) ? jump : 0;
    if (fabs(across) <= AB_ANGLE_NOISE * jump || !(across * move->across > 0)) {
        return jump > 0 ? GROUND_TAKES_OFF : GROUND_ENDS;
    }
    double to_limit = walker->ledge_limit - heading * vec_dot(move->at, settings->side);
    if (AB_RARELY(to_limit <= scene->contact_tolerance)) {
        move->at_ledge = true;
        set_sideways_part(move, 0);
        return GROUND_ENDS;
    }
    const ab_move_contacts *contacts = contacts_at(scene, move->at);
    record_ground_point(move, contacts, heading);
    foothold hold = {.run = 0};
    // The scout must have ground under it before each segment. Otherwise it would cross a gap of
    // exactly its own width, which a slow body falls into.
    bool follows = (!walker->scouting || ground_at(scene, move->at).contact) &&
                   find_foothold(move, contacts, heading, &hold);
    if (!follows && (jump > 0 || !find_other_foothold(move, heading, &hold))) {
        return GROUND_TAKES_OFF;
    }
    // A jumping body stays on a slope only while the slope rises faster than the jump.
    if (jump > 0 && across * hold.slope <= jump) {
        return GROUND_TAKES_OFF;
    }
    double most = fabs(across) > to_limit + scene->contact_tolerance ? heading * to_limit : across;
    return hold.run > 0 ? walk_segment(walker, &hold, across, most, jump > 0) : GROUND_CONTINUES;
}

static ground_outcome walk_all_segments(ground_walker *walker) {
    ab_move *move = walker->move;
    ground_outcome next = GROUND_CONTINUES;
    while (next == GROUND_CONTINUES) {
        move->cut_short |= ++move->segments > MOST_GROUND_SEGMENTS;
        next = move->cut_short ? GROUND_ENDS : walk_next_segment(walker);
    }
    move->scene->ground_height = INFINITY;
    return next;
}

// Finds how far the body may go with `stop_at_ledge`. The scout walks the rest of the move and two
// body widths more. If it loses the ground, the body may go until its front is over the last point
// that the scout stood on. Returns that position along the heading, or infinity if there is no
// ledge.
static AB_NOINLINE double scout_for_ledge(const ab_move *move) {
    ab_scene *scene = move->scene;
    const ab_settings *settings = scene->settings;
    double across = vec_dot(move_remaining(move), settings->side), heading = across > 0 ? 1 : -1;
    abut_interval span = scene_span(scene, vec_scale(settings->side, heading));
    ab_move scout = *move;
    scout.listing = false;
    scout.time_left = 1;
    scout.undeflected = vec(0, 0);
    scout.across = across + heading * 2 * (span.max - span.min);
    scout.deflected = vec_side_up(settings, scout.across, 0);
    ground_outcome end = walk_all_segments(
        &(ground_walker){.move = &scout, .scouting = true, .ledge_limit = INFINITY});
    if (scene->skips_movable_above < INFINITY) {
        scene->skips_movable_above = INFINITY;
        scene_clear_cache(scene);
    }
    return end == GROUND_TAKES_OFF
               ? heading * vec_dot(scout.ground_point, settings->side) - span.max
               : INFINITY;
}

static double find_ledge_limit(const ab_move *move) {
    bool needs_scout =
        move->scene->settings->desc->stop_at_ledge && move->snaps && move->across != 0;
    return needs_scout ? scout_for_ledge(move) : INFINITY;
}

bool ab_ground_move(ab_move *move, bool has_landed) {
    const ab_settings *settings = move->scene->settings;
    if (has_landed) {
        // Sliding down a wall may have added to the sideways part. Limit that part to what was
        // requested.
        set_sideways_part(move, clamp(vec_dot(move->deflected, settings->side),
                                      lesser(move->across, 0), greater(move->across, 0)));
    } else {
        redirect_on_ground(move, move->across, 0);
    }
    move->on_ground = true;
    ground_walker walker = {.move = move, .ledge_limit = find_ledge_limit(move)};
    return walk_all_segments(&walker) == GROUND_TAKES_OFF;
}
