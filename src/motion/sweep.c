#include "motion/sweep.h"

#include "motion/internal_edges.h"
#include "motion/one_way.h"

enum { MOST_LIPS = 1 << 18 };

// As sweep_obstacle(), but only if that is sooner than `t`.
AB_INLINE double sooner(const ab_scene *scene, const ab_obstacle *obstacle, duo from, duo delta,
                        double t) {
    double next = sweep_obstacle(obstacle, from, delta);
    if (AB_RARELY(obstacle->open_count > 0 && next < t) &&
        !ab_one_way_stops(scene, obstacle, duo_vec(duo_add(from, duo_scale(delta, next))),
                          duo_vec(delta))) {
        return t;
    }
    return lesser(next, t);
}

typedef struct long_sweep {
    const ab_scene *scene;
    abut_vec from;
    ab_reach reach; // Its limit follows `t`, so that a near hit ends the search.
    double t;
} long_sweep;

static void sweep_streamed(void *context, const ab_obstacle *obstacle) {
    long_sweep *path = context;
    path->t =
        sooner(path->scene, obstacle, duo_load(&path->from), duo_load(&path->reach.delta), path->t);
    path->reach.limit = lesser(path->t, 1);
}

static AB_NOINLINE double sweep_far(ab_scene *scene, abut_vec from, abut_vec delta) {
    long_sweep path = {scene, from, {delta, 1, 0}, INFINITY};
    ab_scene_stream(scene, from, &path.reach, sweep_streamed, &path);
    return path.t;
}

AB_INLINE double sweep(ab_scene *scene, duo from, duo delta) {
    duo to = duo_add(from, delta);
    if (duo_at_most(duo_abs(delta), duo_all(AB_TINY_COORDINATE)) == DUO_BOTH) {
        return INFINITY;
    }
    double t = INFINITY;
    if (AB_RARELY(!scene_covers(scene, duo_min(from, to), duo_max(from, to)))) {
        t = sweep_far(scene, duo_vec(from), duo_vec(delta));
    } else {
        FOR_EACH_OBSTACLE(obstacle, scene->cache) { t = sooner(scene, obstacle, from, delta, t); }
    }
    return AB_RARELY(scene->has_open_seams)
               ? ab_sweep_seams(scene, duo_vec(from), duo_vec(delta), t)
               : t;
}

double ab_sweep_scene(ab_scene *scene, abut_vec from, abut_vec delta) {
    return sweep(scene, duo_from(from), duo_from(delta));
}

// The touch to slide along. Of several faces it is the one that opposes the move most, since a
// slide along that clears the others if any does. A corner counts only if there is no face: then it
// is the side that turns the move less, or else is more of a floor. Among `covered` touches, a
// solid's own face comes before its corner, which may be buried. What opposes by no more than
// `noise` is passed over.
static const ab_touch *blocking_touch(const ab_scene *scene, const ab_touches *touches,
                                      abut_vec delta, double noise, bool covered) {
    const ab_touch *face = NULL, *corner = NULL;
    abut_vec upwards = vec_along(delta, scene->settings->up, noise);
    FOR_EACH_TOUCH(touch, touches) {
        if (touch->covered != covered || !touch_is_firm(touch) ||
            !touch_blocks(touch, delta, noise) || walks_past(scene, touch)) {
            continue;
        }
        if (!touch->at_vertex) {
            face = !face || vec_dot(vec_sub(touch->normal, face->normal), delta) < 0 ? touch : face;
        } else if (!corner ||
                   (covered && touch->on_corner != corner->on_corner
                        ? corner->on_corner
                        : vec_dot(vec_sub(touch->normal, corner->normal), upwards) > 0)) {
            corner = touch;
        }
    }
    return face ? face : corner;
}

// Puts a position exactly on the faces along the axes that it has run into.
static abut_vec made_flush(const ab_touches *touches, abut_vec delta) {
    abut_vec at = touches->at;
    // The nearest comes last, and wins.
    for (uint32_t i = touches->count; i-- > 0;) {
        const ab_touch *touch = &touches->items[i];
        if (!touch->covered && touch_is_firm(touch) && vec_on_axis(touch->normal) &&
            vec_dot(touch->normal, delta) < 0) {
            at = touch->normal.x == 0 ? vec(at.x, touch->flush.y) : vec(touch->flush.x, at.y);
        }
    }
    return at;
}

static void name_after_first(void *context, const ab_obstacle *obstacle) {
    ab_touch *touch = context;
    if (touch->cell_count == 0 || source_before(&obstacle->source, &touch->source)) {
        touch->source = obstacle->source;
        touch->cell_count = 1;
    }
}

// An open surface that lies in line with a covered one that blocks the move. Null if there is none.
static const ab_touch *open_twin(const ab_touches *touches, abut_vec delta) {
    FOR_EACH_TOUCH(side, touches) {
        FOR_EACH_TOUCH(open, touches) {
            if (side->covered && !open->covered && touch_is_firm(side) &&
                touch_blocks(side, delta, 0) && vec_equal(open->normal, side->normal)) {
                return open;
            }
        }
    }
    return NULL;
}

// For a body that is stopped though no open face opposes it. It is in the tip of a notch, whose
// sides cover each other, or else has jammed between two faces that run its way.
static const ab_touch *jam(ab_scene *scene, abut_vec at, abut_vec delta) {
    ab_touches *touches = &scene->cache->touches;
    const ab_touch *side = blocking_touch(scene, touches_at(scene, at), delta, 0, true);
    if (side) {
        const ab_touch *open = open_twin(touches, delta);
        return open ? open : side;
    }
    ab_touch wall = {.normal = vec_neg(vec_unit(delta)), .flush = at, .point = at};
    if (touches->count > 0) {
        wall.source = source_of(scene, touches->items);
    } else {
        ab_scene_stream(scene, at, NULL, name_after_first, &wall);
    }
    touches->items[0] = wall;
    touches->at.x = INFINITY;
    return touches->items;
}

const ab_touch *ab_touch_to_slide_on(const ab_scene *scene, const ab_touches *touches,
                                     abut_vec delta) {
    const ab_touch *touch =
        blocking_touch(scene, touches, delta, AB_ANGLE_NOISE * vec_largest(delta), false);
    return touch ? touch : blocking_touch(scene, touches, delta, 0, false);
}

AB_INLINE ab_sweep_hit advance_once(ab_scene *scene, abut_vec *at, duo way) {
    duo from = duo_load(at);
    double t = sweep(scene, from, way);
    duo_store(at, duo_add(from, duo_scale(way, lesser(t, 1))));
    if (AB_RARELY(vec_largest(*at) > scene->magnitude)) {
        scene_set_magnitude(scene, vec_largest(*at));
    }
    if (t == INFINITY) {
        return (ab_sweep_hit){INFINITY, NULL};
    }
    abut_vec delta = duo_vec(way);
    const ab_touches *touches = touches_at(scene, *at);
    if (t > 0) {
        duo_store(at, duo_from(made_flush(touches, delta)));
    }
    if (touches->count == 1 && !touches->items->one_way && touch_is_firm(touches->items) &&
        touch_blocks(touches->items, delta, 0)) {
        return (ab_sweep_hit){t, touches->items};
    }
    return (ab_sweep_hit){t, ab_touch_to_slide_on(scene, touches, delta)};
}

// Where the body clears a lip: beside a corner that its path only clips, or on top of what it has
// sunk into.
static abut_vec clear_of_lip(const ab_touches *touches, abut_vec delta) {
    FOR_EACH_TOUCH(touch, touches) {
        if (touch->at_vertex && !touch->covered && touch_is_firm(touch) &&
            vec_dot(touch->normal, delta) < 0) {
            double aside = touch->room[0] < touch->room[1] ? -touch->room[0] : touch->room[1];
            if (fabs(aside) > touch->slack) {
                return vec_along(touches->at, vec_tangent(touch->normal), aside);
            }
        }
    }
    return touches->count > 0 ? touch_start(touches->items, touches->at) : touches->at;
}

// Two solids in line can be out of it by a little more than the slack. The body then meets a lip
// that is too low to have a face, and goes on from where it clears that.
static AB_NOINLINE ab_sweep_hit pass_lips(ab_scene *scene, abut_vec *at, duo delta, double t) {
    for (uint32_t lips = 0;; lips++) {
        abut_vec lifted = clear_of_lip(touches_at(scene, *at), duo_vec(delta));
        ab_sweep_hit hit = advance_once(scene, &lifted, duo_scale(delta, 1 - t));
        double reached = t + (1 - t) * hit.t;
        *at = hit.t > 0 ? lifted : *at;
        if (hit.t == INFINITY) {
            return (ab_sweep_hit){1, NULL};
        }
        if (hit.touch || reached == t || lips == MOST_LIPS) {
            return (ab_sweep_hit){reached, hit.touch ? hit.touch : jam(scene, *at, duo_vec(delta))};
        }
        t = reached;
    }
}

ab_sweep_hit ab_advance(ab_scene *scene, abut_vec *at, duo delta) {
    ab_sweep_hit hit = advance_once(scene, at, delta);
    if (hit.t == INFINITY) {
        return (ab_sweep_hit){1, NULL};
    }
    return hit.touch ? hit : pass_lips(scene, at, delta, hit.t);
}
