#include "motion/move.h"

#include "motion/depenetrate.h"
#include "motion/ground.h"
#include "motion/whole_pixels.h"

// A walk rises or falls by at most this for each unit across, on ground of the default steepness.
#define USUAL_SLOPE 1.04

// Past this many of the body's sizes, the rounding of a move's start may be more than its end
// allows.
enum { FAR_IN_SIZES = 1024 };

// Gathers for all that the move is likely to reach. A step, a snap or a bounce gathers again.
AB_INLINE bool gather_around(ab_scene *scene, duo from, duo delta) {
    const ab_settings *settings = scene->settings;
    duo to = duo_add(from, delta), margin = duo_all(2 * settings->desc->pixel);
    if (settings->has_up) {
        duo rise = duo_scale(duo_dot(delta, duo_load(&settings->side)), USUAL_SLOPE);
        margin = duo_add(margin, duo_abs(duo_mul(duo_load(&settings->up), rise)));
    }
    return ab_scene_gather(scene, duo_sub(duo_min(from, to), margin),
                           duo_add(duo_max(from, to), margin));
}

// False if the body is stuck, or on a failure.
static AB_NOINLINE bool get_free(ab_move *move) {
    abut_verdict stuck = ab_depenetrate(move->scene, &move->at);
    move->status = stuck.status;
    return stuck.status == ABUT_OK && !stuck.hit;
}

static AB_NOINLINE void drop_through(ab_scene *scene, const ab_touch *plank) {
    scene->drops_plank = true;
    scene->plank_normal = plank->normal;
    scene->plank_level = vec_dot(plank->point, plank->normal);
    scene_forget(scene);
}

// Returns whether the body begins its move by walking.
AB_INLINE bool begin_on_ground(ab_move *move, double fall) {
    ab_scene *scene = move->scene;
    const abut_move_desc *desc = scene->settings->desc;
    ab_ground ground = ground_under(scene, move->at);
    if (!ground.touch && move->was_on_ground) {
        ground = ab_land(scene, &move->at, desc->snap + scene->band);
        move_pass(move);
    }
    if (ground.touch && desc->drop == ABUT_DROP_UNDERFOOT) {
        drop_through(scene, ground.touch);
        ground = ground_under(scene, move->at);
    }
    if (!ground.touch || !slides_on(response_to(move, &ground.touch->source))) {
        return false;
    }
    move->footing = ground.touch->point;
    if (fall > 0) {
        move_hit(move, ground.touch, ABUT_SLIDE);
    }
    return true;
}

AB_INLINE void set_out(ab_move *move, abut_vec delta) {
    duo both = duo_from(delta);
    duo_store(&move->deflected, both);
    duo_store(&move->wish, both);
    duo_store(&move->straight, both);
    duo_store(&move->goal, duo_add(duo_load(&move->at), both));
}

double ab_snap_left(const ab_move *move) {
    double snap = move->scene->settings->desc->snap;
    if (!move->snaps || snap == 0) {
        return 0;
    }
    double sunk = height_above_feet(move->scene, move->at, move->footing);
    return snap - greater(sunk, 0) + move->scene->band;
}

// Walks and flies by turns.
AB_INLINE void move_under_gravity(ab_move *move, bool walking) {
    const ab_settings *settings = move->scene->settings;
    double across = vec_dot(move->deflected, settings->side);
    // With a slanted `up`, a move straight down has a sideways part of a rounding.
    move->across = fabs(across) > AB_ANGLE_NOISE * vec_largest(move->deflected) ? across : 0;
    move->snaps = walking;
    move->landed_at = vec(INFINITY, 0);
    bool flies = !walking || ab_ground_move(move, false);
    while (flies && ab_air_move(move)) {
        flies = ab_ground_move(move, true);
    }
    move->left = 0;
    if (move->snaps && !move->supported) {
        ab_land(move->scene, &move->at, ab_snap_left(move));
    }
    // A game keeps only the fall of `deflected` from one frame to the next. If each frame's slide
    // took its share of that again, the body would creep, and more slowly the higher the frame
    // rate.
    double fall = -vec_dot(move->deflected, settings->up);
    if (fall > 0 && fall < move->steep_fall) {
        move->deflected =
            upright(settings, vec_dot(move->deflected, settings->side), -move->steep_fall);
    }
}

AB_INLINE void travel(ab_move *move, abut_vec delta) {
    const ab_settings *settings = move->scene->settings;
    const abut_move_desc *desc = settings->desc;
    double fall = -vec_dot(delta, settings->up), noise = AB_ANGLE_NOISE * vec_largest(delta);
    bool walking = settings->has_up && fall >= -noise && begin_on_ground(move, fall);
    ab_pixel_move rounded;
    if (AB_RARELY(desc->pixel > 0)) {
        double across = vec_dot(delta, settings->side);
        delta = walking ? upright(settings, fabs(across) > noise ? across : 0, 0) : delta;
        rounded = ab_begin_on_pixels(move, delta);
        delta = rounded.whole;
    }
    set_out(move, delta);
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
    move->snaps = move->supported = false;
    move->turns = move->segments = 0;
    move->left = 1;
    move->deflected = vec(0, 0);
    move->steep_fall = 0;
    move->nudge_left = scene->settings->desc->nudge;
    move->last_pushed = 0;
    move->stuck = touches_at(scene, move->at)->overlaps && !get_free(move);
    move_pass(move);
    if (AB_RARELY(move->stuck)) {
        return;
    }
    abut_vec start = move->at;
    travel(move, duo_vec(delta));
    // Rounding can add up, along a long slide or over many moves. What is left of it here is
    // pushed out like any other overlap.
    if (AB_RARELY(scene->magnitude > vec_largest(move->at) + FAR_IN_SIZES * scene->size)) {
        scene_set_magnitude(scene, vec_largest(move->at));
        scene_forget(scene);
    }
    if (AB_RARELY(overlaps_at(scene, move->at)) && !get_free(move)) {
        move->at = start;
        move->deflected = move->remainder = vec(0, 0);
        move->cut_short = true;
        move->at_ledge = false;
    }
    move->left = 0;
    move_pass(move);
}

void ab_make_move(ab_move *move, duo delta) {
    ab_scene *scene = move->scene;
    const abut_move_desc *desc = scene->settings->desc;
    move->status = ABUT_OK;
    move->stuck = move->cut_short = move->at_ledge = move->met_wall = false;
    move->hit_count = 0;
    move->remainder = vec(0, 0);
    scene->drops_all = desc->drop == ABUT_DROP_ALL;
    move->in_the_open = gather_around(scene, duo_load(&move->at), delta) &&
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

bool ab_try_push(ab_move *move, const ab_touch *touch, abut_vec rest) {
    bool again = touch->source.owner == move->last_pushed;
    move->last_pushed = touch->source.owner;
    if (again || is_ground(move->scene->settings, touch->normal) ||
        !move->hooks->push(move->owner, touch, move->at, rest)) {
        return false;
    }
    move_hit(move, touch, ABUT_PUSH);
    return true;
}
