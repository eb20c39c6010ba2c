#include "motion/whole_pixels.h"

#include "motion/ground.h"

// The search takes in the pixels around first. The tip of a wedge may hold none, so it then looks
// this many back.
enum { FARTHEST = 4, WIDEST = 2 * FARTHEST + 1 };

// Ten moves of a tenth make a pixel, though their sum is a rounding short of it.
#define FRACTION_NOISE 0x1p-30

// The weight of the distance from home. It is above rounding, and only settles ties.
#define HOME_WEIGHT 0x1p-20

static double nearest_whole(double pixels) { return floor(pixels + 0.5); }

static double whole_part(double at, double wanted, double pixel) {
    double off = at - nearest_whole(at / pixel) * pixel;
    double pixels =
        (wanted + (fabs(off) > touch_tolerance(fabs(at), pixel, pixel) ? off : 0)) / pixel;
    return trunc(pixels + copysign(FRACTION_NOISE, pixels)) * pixel - off;
}

abut_vec ab_whole_pixels(abut_vec at, abut_vec wanted, double pixel) {
    return vec(whole_part(at.x, wanted.x, pixel), whole_part(at.y, wanted.y, pixel));
}

static abut_vec pixel_near(abut_vec at, double pixel, int columns, int rows) {
    return vec((nearest_whole(at.x / pixel) + columns) * pixel + 0,
               (nearest_whole(at.y / pixel) + rows) * pixel + 0);
}

abut_vec ab_nearest_pixel(abut_vec at, double pixel) { return pixel_near(at, pixel, 0, 0); }

// On a slope a body keeps its place sideways, and rises to the pixel above.
static double cost_of(const ab_settings *settings, abut_vec place, abut_vec at, abut_vec home) {
    abut_vec way = vec_sub(place, at), away = vec_sub(place, home);
    double across = vec_dot(way, settings->side) * (settings->has_up ? 2 : 1);
    double rise = vec_dot(way, settings->up);
    return across * across + rise * rise +
           HOME_WEIGHT * settings->desc->pixel * (fabs(away.x) + fabs(away.y));
}

// Tries the pixels up to `reach` away, the cheapest first.
static bool try_pixels(ab_scene *scene, abut_vec *at, abut_vec home, int reach, bool on_ground) {
    double pixel = scene->settings->desc->pixel, costs[WIDEST * WIDEST];
    int side = 2 * reach + 1, count = side * side;
    for (int i = 0; i < count; i++) {
        costs[i] = cost_of(scene->settings,
                           pixel_near(*at, pixel, i % side - reach, i / side - reach), *at, home);
    }
    for (int tried = 0; tried < count; tried++) {
        int best = 0;
        for (int i = 1; i < count; i++) {
            best = costs[i] < costs[best] ? i : best;
        }
        costs[best] = INFINITY;
        abut_vec place = pixel_near(*at, pixel, best % side - reach, best / side - reach),
                 reached = *at;
        if (!advance(scene, &reached, vec_sub(place, *at)).touch &&
            !touches_at(scene, place)->overlaps &&
            (!on_ground || ground_under(scene, place).touch)) {
            *at = place;
            return true;
        }
    }
    return false;
}

bool ab_round_to_pixel(ab_scene *scene, abut_vec *at, abut_vec home) {
    abut_vec nearest = pixel_near(*at, scene->settings->desc->pixel, 0, 0);
    if (vec_largest(vec_sub(nearest, *at)) <= scene->band &&
        !touches_at(scene, nearest)->overlaps) {
        *at = nearest;
        return true;
    }
    return (scene->settings->has_up && ground_at(scene, *at).touch &&
            try_pixels(scene, at, home, 1, true)) ||
           try_pixels(scene, at, home, 1, false) || try_pixels(scene, at, home, FARTHEST, false);
}

ab_pixel_move ab_begin_on_pixels(const ab_move *move, abut_vec delta) {
    const abut_move_desc *desc = move->scene->settings->desc;
    return (ab_pixel_move){move->at, delta,
                           ab_whole_pixels(move->at, vec_add(delta, desc->remainder), desc->pixel)};
}

// `part`, after the slides and bounces that turned `whole` into `deflected`.
static double deflected_alike(double part, double whole, double deflected, double noise) {
    return fabs(whole) > noise ? part * (deflected / whole) + 0 : part;
}

// None of a fraction is owed on an axis where the move was stopped, and it turns with a bounce.
static double owed(double fraction, double whole, double deflected, double noise) {
    return fabs(deflected) <= noise || deflected * whole < 0
               ? deflected_alike(fraction, whole, deflected, noise)
               : fraction;
}

void ab_end_on_pixels(ab_move *move, const ab_pixel_move *rounded) {
    ab_scene *scene = move->scene;
    abut_vec exact = move->at, deflected = move->deflected, whole = rounded->whole,
             delta = rounded->delta;
    if (!ab_round_to_pixel(scene, &move->at, rounded->start)) {
        move->at = rounded->start;
        deflected = vec(0, 0);
    }
    double noise = scene->band;
    abut_vec fraction = vec_sub(vec_add(delta, scene->settings->desc->remainder), whole);
    move->deflected = vec(deflected_alike(delta.x, whole.x, deflected.x, noise),
                          deflected_alike(delta.y, whole.y, deflected.y, noise));
    move->remainder = vec(owed(fraction.x, whole.x, deflected.x, noise),
                          owed(fraction.y, whole.y, deflected.y, noise));
    // What rounding took from a slide is still owed, or a slow one would never get anywhere. More
    // than a pixel of that would come back as a lurch.
    if (vec_largest(deflected) > noise && vec_largest(vec_sub(exact, move->at)) > noise) {
        double pixel = scene->settings->desc->pixel;
        abut_vec taken = vec_sub(exact, move->at);
        move->remainder = vec_add(
            move->remainder, vec(clamp(taken.x, -pixel, pixel), clamp(taken.y, -pixel, pixel)));
    }
}
