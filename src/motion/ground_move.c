// Following the ground, one face at a time. Each segment ends where its face does, so no crest
// launches the body, and the sideways part of the move is spent in full whatever the slope. A curve
// is followed in short straight segments, and the body is put back down after each.
#include "motion/move.h"
#include "motion/one_way.h"
#include "motion/step_up.h"

// A segment is about a tile long, so this is some 250,000 tiles of ground in one move.
enum { MOST_SEGMENTS = 1 << 18 };

// A segment on an arc is this share of its radius, and strays from it by 3% of that.
#define ARC_SEGMENT_SHARE 0.25

// One off the corner of a ledge is this share of the body's size.
#define LEDGE_SEGMENT_SHARE 0.125

// Between two arcs, a segment that is shorter than this share of the body counts as a hit.
#define CUSP_SHARE 0x1p-11

typedef enum outcome { WALKS_ON, FLIES, ENDS } outcome;

typedef struct walk {
    ab_move *move;
    bool scouting; // It only looks ahead for an edge, so it pushes nothing and never turns round.
    double edge;   // How far it may go with stop_at_ledge, along its heading. Else infinite.
    bool has_turned;
    abut_vec turned_at; // Where it last turned round.
} walk;

// The stretch of ground that the body is about to walk along.
typedef struct foothold {
    abut_vec start, normal;
    double slope;    // Its rise for each unit along the settings' `side`.
    double run;      // How far sideways it lasts.
    bool falls_away; // The ground leaves that line, so the body must land again.
    bool on_ledge;   // It stands on something too steep to walk on.
    bool on_corner;  // That is a corner, and not a riser.
    double radius;   // Of the arc that it is on, or zero.
} foothold;

AB_INLINE void aim_upright(ab_move *move, double across, double rise) {
    const ab_settings *settings = move->scene->settings;
    move_aim(move, upright(settings, across, rise));
    // The ground turns the move along `up`.
    duo_store(&move->straight,
              where_not_zero(duo_load(&settings->up), duo_all(0), duo_load(&move->straight)));
}

// Keeps a jump, but no fall.
static void set_across(ab_move *move, double across) {
    aim_upright(move, across, greater(vec_dot(move->deflected, move->scene->settings->up), 0));
}

// Notes the highest point that the body rests on, and of equals the one farthest behind.
AB_INLINE void note_footing(ab_move *move, const ab_touches *touches, double heading) {
    ab_scene *scene = move->scene;
    double highest = -INFINITY;
    FOR_EACH_TOUCH(touch, touches) {
        double height = vec_dot(touch->point, scene->settings->up);
        bool is_first =
            height > highest + scene->band ||
            (height >= highest - scene->band &&
             heading * vec_dot(vec_sub(touch->point, move->footing), scene->settings->side) < 0);
        if (is_first && faces_up(scene->settings, touch->normal) && !walks_past(scene, touch)) {
            highest = height;
            move->footing = touch->point;
        }
    }
    scene->support = vec_dot(move->footing, scene->settings->up);
}

// Of the ground that goes on ahead, the face that rises most, since the others lead into it.
AB_INLINE bool find_foothold(const ab_move *move, const ab_touches *touches, double heading,
                             foothold *best) {
    const ab_settings *settings = move->scene->settings;
    bool found = false;
    FOR_EACH_TOUCH(touch, touches) {
        double room = touch->room[heading > 0], lean = vec_dot(touch->normal, settings->up);
        bool ends = room <= AB_FIRM_SLACKS * touch->slack;
        if (lean < settings->steepest.x || !touch_is_firm(touch) ||
            (ends && (touch->radius == 0 || touch->covered)) || walks_past(move->scene, touch) ||
            !slides_on(response_to(move, &touch->source))) {
            continue;
        }
        double slope = -vec_dot(touch->normal, settings->side) / lean;
        double lead = found ? (slope - best->slope) * heading : 1;
        if (lead > 0 || (lead == 0 && best->falls_away && !ends)) {
            *best = (foothold){.start = vec_on_axis(touch->normal) ? touch->flush
                                                                   : touch_start(touch, move->at),
                               .normal = touch->normal,
                               .slope = slope,
                               .run = lean * (ends ? ARC_SEGMENT_SHARE * touch->radius : room),
                               .falls_away = ends,
                               .radius = ends ? touch->radius : 0};
            found = true;
        }
    }
    return found;
}

// A segment on a ledge ends at the latest where the body would drop past it, so that a fast body
// misses no gap that a slow one falls into.
static double ledge_run(const ab_scene *scene, const ab_touch *ledge, double heading) {
    const ab_settings *settings = scene->settings;
    double facing = vec_dot(ledge->normal, settings->side) * heading;
    double left = ledge->curved ? ledge->radius * (1 - facing)
                                : ledge->room[heading > 0] * vec_dot(ledge->normal, settings->up);
    double run = LEDGE_SEGMENT_SHARE * scene->size;
    return facing > 0 && left > AB_FIRM_SLACKS * ledge->slack ? lesser(run, left) : run;
}

// With no face to follow, the body is just above one, at a drop, on a ledge's corner or in a wedge.
// Returns false if it has lost the ground. A `run` of zero means that it has moved down to some.
static AB_NOINLINE bool find_other_foothold(ab_move *move, double heading, foothold *hold) {
    ab_scene *scene = move->scene;
    const ab_settings *settings = scene->settings;
    abut_vec from = move->at;
    double hover =
        greater(2 * scene->band / settings->steepest.x, settings->desc->pixel - scene->band);
    ab_ground ground = ab_land(scene, &move->at, greater(hover, ab_snap_left(move)));
    ground = ground.touch ? ground : ground_at(scene, from);
    move_pass(move);
    if (!ground.touch || !slides_on(response_to(move, &ground.touch->source))) {
        return false;
    }
    move->footing = ground.touch->point;
    scene->support = vec_dot(move->footing, settings->up);
    *hold =
        (foothold){.start = move->at,
                   .normal = ground.touch->normal,
                   .run = vec_equal(from, move->at) ? ledge_run(scene, ground.touch, heading) : 0,
                   .falls_away = true,
                   .on_ledge = !faces_up(settings, ground.touch->normal),
                   .on_corner = ground.touch->on_corner,
                   .radius = ground.touch->curved ? ground.touch->radius : 0};
    return true;
}

// How far the arc or the face that a segment began on has fallen away under its end.
static double sag_under(const ab_move *move, const foothold *hold) {
    const ab_settings *settings = move->scene->settings;
    abut_vec offset = vec_along(vec_sub(move->at, hold->start), hold->normal, hold->radius);
    double lean = vec_dot(hold->normal, settings->up);
    if (hold->radius == 0) {
        return lean > AB_ANGLE_NOISE
                   ? clamp(vec_dot(offset, hold->normal) / lean, 0, move->scene->size)
                   : 0;
    }
    double across = lesser(fabs(vec_dot(offset, settings->side)), hold->radius);
    return greater(
        vec_dot(offset, settings->up) - sqrt((hold->radius - across) * (hold->radius + across)), 0);
}

// Puts the body back down on what has fallen away under a segment, or within `snap` of that.
static AB_NOINLINE bool land_after(ab_move *move, const foothold *hold, double heading) {
    ab_scene *scene = move->scene;
    const ab_settings *settings = scene->settings;
    abut_vec at = move->at;
    double drop = greater(sag_under(move, hold) + 2 * scene->band, ab_snap_left(move));
    const ab_touch *ground = ab_land(scene, &at, drop).touch;
    double hang = hang_height(settings);
    bool has_landed = ground;
    if (hold->on_ledge && (!ground || (vec_dot(vec_sub(move->footing, ground->point),
                                               settings->up) > hang + scene->band))) {
        // Sliding off a corner is a drop like any other, unless a box would step down from it. A
        // round body then has farther to go than the box, by up to its own size.
        has_landed = (has_landed || ab_land(scene, &at, drop + hang + scene->size).touch) &&
                     ab_box_would_step(scene, move->at, move->footing, -heading, hang, has_landed);
    }
    if (!has_landed) {
        return false;
    }
    move->at = at;
    move_pass(move);
    return true;
}

static bool step_up(ab_move *move, const foothold *hold, double across, double stride) {
    ab_scene *scene = move->scene;
    const ab_settings *settings = scene->settings;
    // A body that hangs on a corner stands on that ledge already, so `snap` takes it back up too.
    double height =
        hold->on_ledge && hold->on_corner ? hang_height(settings) : settings->desc->step;
    abut_interval span = scene_span(scene, settings->side);
    stride = clamp(stride, (span.min - span.max) / 2, (span.max - span.min) / 2);
    ab_step step = ab_try_step(scene, move->at, height, stride);
    if (!step.possible) {
        return false;
    }
    move->footing = step.top.touch->point;
    move->at = step.raised;
    move_pass(move);
    move->left *= 1 - step.share * stride / across;
    move->at = step.crossed;
    move_pass(move);
    move->at = step.landed;
    move_pass(move);
    return true;
}

static double find_edge(const ab_move *move);

static AB_NOINLINE outcome meet_wall(walk *walker, ab_touch wall, abut_response response,
                                     const foothold *hold, double stride) {
    ab_move *move = walker->move;
    ab_scene *scene = move->scene;
    const ab_settings *settings = scene->settings;
    double across = vec_dot(move_rest(move), settings->side);
    if (fabs(across) <= wall.slack) {
        return ENDS;
    }
    bool may_step =
        (settings->desc->step > 0 || vec_dot(wall.normal, settings->up) > AB_ANGLE_NOISE) &&
        vec_dot(move->deflected, settings->up) <= AB_ANGLE_NOISE * fabs(move->across);
    stride = fabs(stride) < fabs(across) ? stride : across;
    if (response == ABUT_PUSH && walker->scouting && scene->passes_above == INFINITY) {
        // The body will push this ahead of it, so the scout looks beyond.
        scene->passes_above = scene->support + scene->band;
        scene_forget(scene);
        return WALKS_ON;
    }
    if ((response == ABUT_PUSH && !walker->scouting &&
         ab_try_push(move, &wall, upright(settings, stride, 0))) ||
        (slides_on(response) && may_step && step_up(move, hold, across, stride))) {
        return WALKS_ON;
    }
    move_hit(move, &wall, slides_on(response) ? ABUT_SLIDE : response);
    move->met_wall = true;
    move->cut_short = ++move->turns >= AB_MAX_MOVE_HITS;
    bool has_room = !walker->has_turned ||
                    vec_largest(vec_sub(move->at, walker->turned_at)) > move->scene->band;
    if (response == ABUT_BOUNCE && has_room && !walker->scouting) {
        ab_bounce(move, vec_scale(settings->side, across > 0 ? -1 : 1));
        walker->has_turned = true;
        walker->turned_at = move->at;
        walker->edge = find_edge(move);
        return WALKS_ON;
    }
    if (response == ABUT_STOP) {
        move_turn(move, vec(0, 0));
    }
    move->across = 0;
    set_across(move, 0);
    return WALKS_ON;
}

AB_INLINE outcome meet(walk *walker, ab_sweep_hit hit, const foothold *hold, double stride) {
    ab_move *move = walker->move;
    abut_response response = response_to(move, &hit.touch->source);
    if (!faces_up(move->scene->settings, hit.touch->normal) || response == ABUT_STOP) {
        return meet_wall(walker, *hit.touch, response, hold, stride);
    }
    if (response == ABUT_BOUNCE) {
        return FLIES;
    }
    // Ground that the body is on already would have been its foothold, if it led anywhere.
    if (hit.t == 0) {
        return meet_wall(walker, *hit.touch, response, hold, stride);
    }
    if (vec_dot(hit.touch->normal, hold->normal) < 1 - AB_ANGLE_NOISE) {
        move_hit(move, hit.touch, ABUT_SLIDE);
    }
    return WALKS_ON;
}

// Above a curve, the body may brush something that it is clear of once it has landed, so it walks
// on. In the cusp between two arcs that would never end, and a short enough segment counts as a
// hit.
static AB_NOINLINE outcome end_curved_segment(walk *walker, ab_sweep_hit hit, const foothold *hold,
                                              double stride, double most, bool jumping) {
    ab_move *move = walker->move;
    bool in_cusp = hit.touch && hold->on_ledge &&
                   !faces_up(move->scene->settings, hit.touch->normal) &&
                   hit.t * fabs(stride) < CUSP_SHARE * move->scene->size;
    ab_touch wall = in_cusp ? *hit.touch : (ab_touch){.gap = 0};
    move->supported = !jumping && land_after(move, hold, stride > 0 ? 1 : -1);
    if (!move->supported) {
        return FLIES;
    }
    in_cusp &= vec_largest(vec_sub(move->at, hold->start)) < CUSP_SHARE * move->scene->size;
    return in_cusp ? meet_wall(walker, wall, response_to(move, &wall.source), hold, most)
                   : WALKS_ON;
}

// Walks up to `most` of the way `across`, as far as the foothold lasts.
AB_INLINE outcome walk_segment(walk *walker, const foothold *hold, double across, double most,
                               bool jumping) {
    ab_move *move = walker->move;
    double stride = clamp(most, -hold->run, hold->run);
    abut_vec segment = upright(move->scene->settings, stride, stride * hold->slope),
             at = hold->start;
    if (AB_RARELY(hold->slope != 0 && vec_on_axis(hold->normal))) {
        segment = along_surface(segment, hold->normal); // Exactly, even under a slanted `up`.
    }
    ab_sweep_hit hit = advance(move->scene, &at, segment);
    if (!hit.touch && stride == across) {
        move_arrive(move, at);
    } else if (hit.t > 0) {
        move->at = at;
        move->left *= 1 - hit.t * stride / across;
    }
    move_pass(move);
    move->supported = hit.touch || fabs(stride) < hold->run - move->scene->band;
    if (hold->falls_away && hit.t > 0) {
        return end_curved_segment(walker, hit, hold, stride, most, jumping);
    }
    return hit.touch ? meet(walker, hit, hold, most) : WALKS_ON;
}

AB_INLINE outcome walk_on(walk *walker) {
    ab_move *move = walker->move;
    ab_scene *scene = move->scene;
    const ab_settings *settings = scene->settings;
    if (move->left <= 0) {
        return ENDS;
    }
    abut_vec rest = move_rest(move);
    double across = vec_dot(rest, settings->side), heading = across > 0 ? 1 : -1;
    double jump = vec_dot(move->deflected, settings->up) * move->left;
    jump = jump > AB_ANGLE_NOISE * vec_largest(rest) ? jump : 0;
    if (fabs(across) <= AB_ANGLE_NOISE * jump || !(across * move->across > 0)) {
        return jump > 0 ? FLIES : ENDS;
    }
    double to_edge = walker->edge - heading * vec_dot(move->at, settings->side);
    if (AB_RARELY(to_edge <= scene->band)) {
        move->at_ledge = true;
        set_across(move, 0);
        return ENDS;
    }
    const ab_touches *touches = touches_at(scene, move->at);
    note_footing(move, touches, heading);
    foothold hold = {.run = 0};
    // A scout does not stride over a gap of just its width, which a slow body would fall into.
    bool follows = (!walker->scouting || ground_at(scene, move->at).touch) &&
                   find_foothold(move, touches, heading, &hold);
    if (!follows && (jump > 0 || !find_other_foothold(move, heading, &hold))) {
        return FLIES;
    }
    // A jump stays on a slope only while that rises faster than it does.
    if (jump > 0 && across * hold.slope <= jump) {
        return FLIES;
    }
    double most = fabs(across) > to_edge + scene->band ? heading * to_edge : across;
    return hold.run > 0 ? walk_segment(walker, &hold, across, most, jump > 0) : WALKS_ON;
}

static outcome walk_to_the_end(walk *walker) {
    ab_move *move = walker->move;
    outcome next = WALKS_ON;
    while (next == WALKS_ON) {
        move->cut_short |= ++move->segments > MOST_SEGMENTS;
        next = move->cut_short ? ENDS : walk_on(walker);
    }
    move->scene->support = INFINITY;
    return next;
}

// With stop_at_ledge, a copy of the body walks on ahead, by its own width and more. If it loses the
// ground, the body may go until its front is over the last point that the copy stood on.
static AB_NOINLINE double scout_edge(const ab_move *move) {
    ab_scene *scene = move->scene;
    const ab_settings *settings = scene->settings;
    double across = vec_dot(move_rest(move), settings->side), heading = across > 0 ? 1 : -1;
    abut_interval span = scene_span(scene, vec_scale(settings->side, heading));
    ab_move scout = *move;
    scout.listing = false;
    scout.left = 1;
    scout.straight = vec(0, 0);
    scout.across = across + heading * 2 * (span.max - span.min);
    scout.deflected = upright(settings, scout.across, 0);
    outcome end = walk_to_the_end(&(walk){.move = &scout, .scouting = true, .edge = INFINITY});
    if (scene->passes_above < INFINITY) {
        scene->passes_above = INFINITY;
        scene_forget(scene);
    }
    return end == FLIES ? heading * vec_dot(scout.footing, settings->side) - span.max : INFINITY;
}

static double find_edge(const ab_move *move) {
    bool looks = move->scene->settings->desc->stop_at_ledge && move->snaps && move->across != 0;
    return looks ? scout_edge(move) : INFINITY;
}

bool ab_ground_move(ab_move *move, bool has_landed) {
    const ab_settings *settings = move->scene->settings;
    if (has_landed) {
        // What a slide off a wall added to the sideways part is not kept.
        set_across(move, clamp(vec_dot(move->deflected, settings->side), lesser(move->across, 0),
                               greater(move->across, 0)));
    } else {
        aim_upright(move, move->across, 0);
    }
    move->supported = true;
    walk walker = {.move = move, .edge = find_edge(move)};
    return walk_to_the_end(&walker) == FLIES;
}
