// Runs the stages of a move in order: gather, depenetrate, find the ground, alternate ground and
// air moves, snap down, round to pixels, and check that the body ends free.
#include "motion/move.h"

#include "motion/depenetrate.h"
#include "motion/ground/find_ground.h"
#include "motion/ground/ground_move.h"
#include "motion/slide_and_bounce.h"
#include "motion/whole_pixels.h"

// The most that ground of the default `max_slope` rises for each unit across: tan(46 degrees),
// rounded up.
#define DEFAULT_GROUND_SLOPE 1.04

// If a move ends nearer the origin than it has been by this many body sizes, the tolerances so far
// are too loose for its end, and are set again.
enum { LOOSE_TOLERANCE_IN_SIZES = 1024 };

// Gathers the obstacles that the move is likely to reach, with room to follow slopes and to round
// to pixels. A step-up, snap or bounce that goes farther gathers again.
AB_INLINE bool gather_for_move(ab_scene *scene, duo from, duo delta) {
    const ab_settings *settings = scene->settings;
    duo to = duo_add(from, delta), margin = duo_all(2 * settings->desc->pixel);
    if (settings->has_up) {
        duo rise = duo_scale(duo_dot(delta, duo_load(&settings->side)), DEFAULT_GROUND_SLOPE);
        margin = duo_add(margin, duo_abs(duo_mul(duo_load(&settings->up), rise)));
        if (AB_RARELY(scene->map && scene->size > FINE_CELLS_IN_A_SHAPE * scene->map->grain)) {
            // Among cells so small, nearly every move steps up or snaps down.
            double drop =
                lesser(settings->desc->snap, scene->size / 2) + 4 * scene->contact_tolerance;
            margin = duo_max(margin, duo_abs(duo_scale(duo_load(&settings->up), drop)));
        }
    }
    return ab_scene_gather(scene, duo_sub(duo_min(from, to), margin),
                           duo_add(duo_max(from, to), margin));
}

// Pushes the body out of the solids. Returns false if it is stuck or the push-out failed.
static AB_NOINLINE bool depenetrate_move(ab_move *move) {
    abut_verdict stuck = ab_depenetrate(move->scene, &move->at);
    move->status = stuck.status;
    return stuck.status == ABUT_OK && !stuck.hit;
}

// Makes the scene leave out the one-way solids whose top is in line with this contact.
static AB_NOINLINE void drop_through_plank(ab_scene *scene, const ab_move_contact *plank) {
    scene->drops_plank = true;
    scene->plank_normal = plank->normal;
    scene->plank_offset = vec_dot(plank->point, plank->normal);
    scene_clear_cache(scene);
}

// Finds the ground at the start of a move, after `was_on_ground` and `drop` have had their effect.
// Returns whether the move begins as a ground move. A downward part, `fall`, is reported as a hit
// on that ground.
AB_INLINE bool begin_on_ground(ab_move *move, double fall) {
    ab_scene *scene = move->scene;
    const abut_move_desc *desc = scene->settings->desc;
    ab_ground ground = ground_under(scene, move->at);
    if (!ground.contact && move->was_on_ground) {
        ground = ab_land(scene, &move->at, desc->snap + scene->contact_tolerance);
        move_report_path(move);
    }
    if (ground.contact && desc->drop == ABUT_DROP_UNDERFOOT) {
        drop_through_plank(scene, ground.contact);
        ground = ground_under(scene, move->at);
    }
    if (!ground.contact || !slides_on(response_to(move, &ground.contact->source))) {
        return false;
    }
    move->ground_point = ground.contact->point;
    if (fall > 0) {
        move_report_hit(move, ground.contact, ABUT_SLIDE);
    }
    return true;
}

AB_INLINE void set_move_displacement(ab_move *move, abut_vec delta) {
    duo both = duo_from(delta);
    duo_store(&move->deflected, both);
    duo_store(&move->intent, both);
    duo_store(&move->undeflected, both);
    duo_store(&move->goal, duo_add(duo_load(&move->at), both));
}

// A platformer's move: ground moves and air moves take turns until the time is used up, and then
// the body snaps down to ground if it may.
AB_INLINE void move_under_gravity(ab_move *move, bool walking) {
    const ab_settings *settings = move->scene->settings;
    double across = vec_dot(move->deflected, settings->side);
    // With a slanted `up`, rounding gives a move straight down a sideways part. Drop that.
    move->across = fabs(across) > AB_ANGLE_NOISE * vec_largest(move->deflected) ? across : 0;
    move->snaps = walking;
    move->landed_at = vec(INFINITY, 0);
    bool in_air = !walking || ab_ground_move(move, false);
    while (in_air && ab_air_move(move)) {
        in_air = ab_ground_move(move, true);
    }
    move->time_left = 0;
    if (move->snaps && !move->on_ground) {
        ab_snap_down(move, &move->at, 0);
    }
    // On a steep slope, report the whole fall. A game carries only the downward part of `deflected`
    // to the next frame. If each frame's slide reduced that part again, the body would creep down
    // the slope, and more slowly at a higher frame rate.
    double fall = -vec_dot(move->deflected, settings->up);
    if (fall > 0 && fall < move->steep_fall) {
        move->deflected =
            vec_side_up(settings, vec_dot(move->deflected, settings->side), -move->steep_fall);
    }
}

// Moves a body that is outside all solids.
AB_INLINE void move_free_body(ab_move *move, abut_vec delta) {
    const ab_settings *settings = move->scene->settings;
    const abut_move_desc *desc = settings->desc;
    double fall = -vec_dot(delta, settings->up), noise = AB_ANGLE_NOISE * vec_largest(delta);
    bool walking = settings->has_up && fall >= -noise && begin_on_ground(move, fall);
    ab_pixel_move rounded;
    if (AB_RARELY(desc->pixel > 0)) {
        double across = vec_dot(delta, settings->side);
        delta = walking ? vec_side_up(settings, fabs(across) > noise ? across : 0, 0) : delta;
        rounded = ab_begin_on_pixels(move, delta);
        delta = rounded.whole;
    }
    set_move_displacement(move, delta);
    if (settings->has_up) {
        move_under_gravity(move, walking);
    } else {
        ab_air_move(move);
    }
    if (AB_RARELY(desc->pixel > 0)) {
        ab_end_on_pixels(move, &rounded);
    }
}

static AB_NOINLINE void move_among_obstacles(ab_move *move, duo delta) {
    ab_scene *scene = move->scene;
    move->snaps = move->on_ground = false;
    move->deflections = move->segments = 0;
    move->time_left = 1;
    move->deflected = vec(0, 0);
    move->steep_fall = 0;
    move->nudge_left = scene->settings->desc->nudge;
    move->last_pushed = 0;
    move->stuck = contacts_at(scene, move->at)->overlaps && !depenetrate_move(move);
    move_report_path(move);
    if (AB_RARELY(move->stuck)) {
        return;
    }
    abut_vec start = move->at;
    move_free_body(move, duo_vec(delta));
    // Rounding can add up over a long slide or many moves, and leave the body in a solid. It is
    // then pushed out as at the start, and if that fails the move is undone.
    if (AB_RARELY(scene->magnitude >
                  vec_largest(move->at) + LOOSE_TOLERANCE_IN_SIZES * scene->size)) {
        scene_set_magnitude(scene, vec_largest(move->at));
        scene_clear_cache(scene);
    }
    if (AB_RARELY(overlaps_at(scene, move->at)) && !depenetrate_move(move)) {
        move->at = start;
        move->deflected = move->remainder = vec(0, 0);
        move->cut_short = true;
        move->at_ledge = false;
    }
    move->time_left = 0;
    move_report_path(move);
}

void ab_make_move(ab_move *move, duo delta) {
    ab_scene *scene = move->scene;
    const abut_move_desc *desc = scene->settings->desc;
    move->status = ABUT_OK;
    move->stuck = move->cut_short = move->at_ledge = move->met_wall = false;
    move->hit_count = 0;
    move->remainder = vec(0, 0);
    scene->drops_all = desc->drop == ABUT_DROP_ALL;
    move->in_the_open = gather_for_move(scene, duo_load(&move->at), delta) &&
                        scene->cache->count == 0 && is_plain_in_the_open(desc, move->was_on_ground);
    if (move->in_the_open) {
        duo_store(&move->at, duo_add(duo_load(&move->at), delta));
        duo_store(&move->deflected, delta);
    } else {
        move_among_obstacles(move, delta);
    }
}

abut_vec ab_slide(ab_scene *scene, abut_vec from, abut_vec delta) {
    ab_move move;
    move.scene = scene;
    move.listing = move.was_on_ground = false;
    duo_store(&move.at, duo_from(from));
    ab_make_move(&move, duo_from(delta));
    return move.status == ABUT_OK ? move.at : from;
}
