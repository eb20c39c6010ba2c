// Collide and slide: a move from above, and the parts of a platformer's move that are in the air.
#include "motion/ground.h"
#include "motion/move.h"
#include "motion/step_up.h"

// A body is all but past a corner that bulges by no more than this many slacks.
enum { LEAST_BULGE = 4 };

typedef enum outcome { GOES_ON, LANDS, ENDS } outcome;

// The surface that the body last slid on or bounced off.
typedef struct last_hit {
    abut_vec normal; // Zero if there is none.
    abut_vec at;
} last_hit;

bool ab_bounce(ab_move *move, abut_vec normal) {
    const ab_settings *settings = move->scene->settings;
    const abut_move_desc *desc = settings->desc;
    abut_vec tangent = vec_tangent(normal);
    double closing = -vec_dot(move->deflected, normal), along = vec_dot(move->deflected, tangent);
    double restitution = closing < desc->bounce_threshold ? 0 : 1 - desc->bounce_loss;
    // Coulomb friction: it takes a share of the impulse, so it is the same at any frame rate.
    double impulse = (1 + restitution) * closing,
           grip = desc->bounce_friction * greater(impulse, 0);
    abut_vec bounced = vec_along(move->deflected, normal, impulse);
    move_aim(move, fabs(along) <= grip ? vec_scale(normal, restitution * closing)
                                       : vec_along(bounced, tangent, along > 0 ? -grip : grip));
    move->across = vec_dot(move->deflected, settings->side);
    move->snaps &= !rises(settings, move->deflected);
    return restitution > 0;
}

static AB_NOINLINE bool try_nudge(ab_move *move, const ab_touch *touch) {
    const ab_settings *settings = move->scene->settings;
    abut_vec rest = move_rest(move), from = move->at;
    if (is_standstill(rest) ||
        (settings->has_up && vec_dot(touch->normal, settings->up) >= -AB_ANGLE_NOISE)) {
        return false;
    }
    abut_vec ahead = settings->has_up ? settings->up
                     : touch->curved  ? vec_unit(rest)
                                      : vec_neg(touch->normal);
    if (!ab_nudge_past(move->scene, &move->at, ahead, rest, move->nudge_left)) {
        return false;
    }
    abut_vec shift = vec_sub(move->at, from);
    move->nudge_left -= vec_length(shift);
    move->goal = vec_add(move->goal, shift);
    // A box now slides up the side of the corner. A round body must too, or it would drift back
    // under the corner and be nudged off it by ever less, without end.
    if (vec_dot(move->deflected, shift) < 0 && vec_dot(touch->normal, shift) > 0) {
        move_turn(move, vec_scale(ahead, vec_dot(move->deflected, ahead)));
    }
    move_pass(move);
    return true;
}

// Takes out of a move what a wall or a ceiling must not turn into speed along itself.
AB_INLINE void limit_slide(ab_move *move, abut_vec normal) {
    const ab_settings *settings = move->scene->settings;
    double lean = vec_dot(normal, settings->up), facing = vec_dot(normal, settings->side);
    double rise = vec_dot(move->deflected, settings->up);
    double across = vec_dot(move->deflected, settings->side);
    if (lean > AB_ANGLE_NOISE) {
        move->steep_fall = greater(move->steep_fall, -rise);
    }
    if (lean > AB_ANGLE_NOISE && across * facing < 0) {
        // Pressing on a wall that leans back neither climbs it nor holds a fall up.
        move_aim(move, upright(settings, rise > 0 ? -rise * lean / facing : 0, rise));
    } else if (rise < 0 && vec_dot(move->wish, settings->up) < 0) {
        // A fall goes on down a wall, whichever way the body was pressing.
        move->wish = upright(settings, 0, rise);
    } else if (rise > 0 && settings->desc->stop_at_ceiling && is_ceiling(settings, normal)) {
        move_aim(move, upright(settings, across, 0));
    }
}

// Projects the move onto a surface. In a crease, that leads back into the last one, or against the
// wish, and the move ends.
AB_INLINE outcome slide_along(ab_move *move, abut_vec normal, abut_vec other) {
    double noise = AB_ANGLE_NOISE * vec_largest(move->deflected);
    double facing = vec_dot(move->deflected, normal);
    abut_vec slid = facing > noise ? move->deflected : along_surface(move->deflected, normal);
    bool jammed =
        vec_dot(normal, other) < 0 && fabs(facing) <= noise && fabs(vec_dot(slid, other)) <= noise;
    bool ends =
        jammed || vec_dot(slid, other) < -noise ||
        vec_dot(slid, move->wish) <= vec_largest(slid) * rounding_error(0, vec_largest(move->wish));
    move_turn(move, ends ? vec(0, 0) : slid);
    return ends ? ENDS : GOES_ON;
}

AB_INLINE outcome respond(ab_move *move, const ab_touch *touch, abut_vec normal,
                          abut_response response, const last_hit *last) {
    ab_scene *scene = move->scene;
    const ab_settings *settings = scene->settings;
    abut_vec other = vec_equal(move->at, last->at) ? last->normal : vec(0, 0);
    move_hit(move, touch, response);
    if (response == ABUT_STOP) {
        move_turn(move, vec(0, 0));
        return ENDS;
    }
    if (response == ABUT_BOUNCE) {
        // Between two walls that it touches at once, a body has no room to bounce.
        bool hemmed_in = vec_dot(normal, last->normal) <= -1 + AB_ANGLE_NOISE &&
                         fabs(vec_dot(vec_sub(move->at, last->at), normal)) <= scene->band / 4;
        abut_vec wish = move->wish;
        if (!hemmed_in && ab_bounce(move, normal)) {
            return GOES_ON;
        }
        move->wish = wish; // So that it comes to rest in a valley, as any slide does.
        return slide_along(move, normal, other);
    }
    if (settings->has_up) {
        // Ground that the body has just failed to walk on is slid along like anything else.
        if (vec_largest(vec_sub(move->at, move->landed_at)) > scene->band &&
            (is_ground(settings, normal) ||
             (!rises(settings, move->deflected) && touch_is_ledge(scene, touch)))) {
            move->landed_at = move->at;
            move->footing = touch->point;
            return LANDS;
        }
        limit_slide(move, normal);
    }
    return slide_along(move, normal, other);
}

// How much farther an arc reaches along the nearest axis than it does at a touch.
AB_INLINE double bulge_of(const ab_touch *arc) {
    return arc->radius * (1 - vec_largest(arc->normal));
}

// In a gap that just fits a round body, slides lead from one corner to the other and ever less far
// in. So a body that is all but past a corner is put beside it, where its normal lies on an axis.
// Returns the normal to slide by.
static AB_NOINLINE abut_vec pass_corner(ab_move *move, ab_touch *corner) {
    abut_vec normal = corner->normal, at = move->at;
    abut_vec axis = fabs(normal.x) > fabs(normal.y) ? vec(copysign(1, normal.x), 0)
                                                    : vec(0, copysign(1, normal.y));
    if (vec_dot(move->deflected, vec_sub(normal, axis)) < 0 &&
        !advance(move->scene, &at, vec_scale(axis, bulge_of(corner) - corner->gap)).touch) {
        move->at = corner->flush = at;
        corner->gap = 0;
        corner->normal = corner->one_way ? normal : axis; // No plank is a wall.
        move_pass(move);
        return axis;
    }
    return normal;
}

// Pushes what was hit out of the way, or shifts the body past it. Both overwrite the touches.
static AB_NOINLINE bool clear_the_way(ab_move *move, const ab_touch *touch,
                                      abut_response response) {
    return response == ABUT_PUSH ? ab_try_push(move, touch, move_rest(move))
                                 : response == ABUT_SLIDE && try_nudge(move, touch);
}

bool ab_air_move(ab_move *move) {
    last_hit last = {.normal = {0, 0}};
    abut_vec at = move->at;
    move->supported = false;
    for (; move->turns < AB_MAX_MOVE_HITS; move->turns++) {
        ab_sweep_hit hit = press_or_advance(move->scene, &at, move_rest(move));
        if (!hit.touch) {
            move_arrive(move, at);
            move_pass(move);
            return false;
        }
        at = move->at = hit.t > 0 ? at : move->at;
        move->left *= 1 - hit.t;
        move_pass(move);
        ab_touch copy;
        abut_response response = response_to(move, &hit.touch->source);
        if (AB_RARELY(response == ABUT_PUSH || move->nudge_left > 0)) {
            copy = *hit.touch;
            hit.touch = &copy;
            if (clear_the_way(move, &copy, response)) {
                at = move->at;
                continue;
            }
        }
        abut_vec normal = hit.touch->normal;
        if (AB_RARELY(hit.touch->curved && bulge_of(hit.touch) <= LEAST_BULGE * hit.touch->slack &&
                      slides_on(response))) {
            copy = *hit.touch;
            hit.touch = &copy;
            normal = pass_corner(move, &copy);
            at = move->at;
        }
        outcome next =
            respond(move, hit.touch, normal, slides_on(response) ? ABUT_SLIDE : response, &last);
        if (next != GOES_ON) {
            move->turns += hit.t == 0;
            return next == LANDS;
        }
        last = (last_hit){normal, at};
        duo_store(&at, duo_from(touch_start(hit.touch, at)));
    }
    move->cut_short = true;
    return false;
}
