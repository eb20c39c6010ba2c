// Rounds a position by trying the pixels around it in order of distance, each with a sweep.
#include "motion/whole_pixels.h"

#include "motion/ground/find_ground.h"

// The search tries the adjacent pixels first. The tip of a wedge may hold none that is free, so it
// then looks up to PIXEL_SEARCH_REACH pixels away.
enum { PIXEL_SEARCH_REACH = 4, PIXEL_SEARCH_WIDTH = 2 * PIXEL_SEARCH_REACH + 1 };

// A distance this close to a whole number of pixels counts as whole. So ten moves of a tenth make a
// pixel, although their sum falls short by rounding.
#define PIXEL_FRACTION_NOISE 0x1p-30

// The weight of the distance from `home` in a pixel's cost. It is above rounding, but so small that
// it only settles ties.
#define PIXEL_HOME_WEIGHT 0x1p-20

static double round_pixel_count(double pixels) { return floor(pixels + 0.5); }

// ab_whole_pixels() on one axis. `off` is how far the body starts from a whole pixel.
static double whole_pixels_on_axis(double at, double wanted, double pixel) {
    double off = at - round_pixel_count(at / pixel) * pixel;
    double pixels =
        (wanted + (fabs(off) > touch_tolerance(fabs(at), pixel, pixel) ? off : 0)) / pixel;
    return trunc(pixels + copysign(PIXEL_FRACTION_NOISE, pixels)) * pixel - off;
}

abut_vec ab_whole_pixels(abut_vec at, abut_vec wanted, double pixel) {
    return vec(whole_pixels_on_axis(at.x, wanted.x, pixel),
               whole_pixels_on_axis(at.y, wanted.y, pixel));
}

// The pixel that is `columns` and `rows` from the one nearest to `at`.
static abut_vec pixel_near(abut_vec at, double pixel, int columns, int rows) {
    return vec((round_pixel_count(at.x / pixel) + columns) * pixel + 0,
               (round_pixel_count(at.y / pixel) + rows) * pixel + 0);
}

abut_vec ab_nearest_pixel(abut_vec at, double pixel) { return pixel_near(at, pixel, 0, 0); }

// The cost of rounding from `at` to `place`: the squared distance. With an `up`, sideways distance
// counts double, so that a body on a slope keeps its place and rises to the pixel above.
static double pixel_cost(const ab_settings *settings, abut_vec place, abut_vec at, abut_vec home) {
    abut_vec shift = vec_sub(place, at), away = vec_sub(place, home);
    double across = vec_dot(shift, settings->side) * (settings->has_up ? 2 : 1);
    double rise = vec_dot(shift, settings->up);
    return across * across + rise * rise +
           PIXEL_HOME_WEIGHT * settings->desc->pixel * (fabs(away.x) + fabs(away.y));
}

typedef struct pixel_home {
    abut_vec at;
    bool
        is_start; // The move began here, so the body may go back round a corner that is in the way.
} pixel_home;

// Tries the pixels up to `reach` away, the cheapest first. The body moves to the first that it can
// reach in a straight line, or came from, and with `on_ground`, stand on.
static bool try_pixels(ab_scene *scene, abut_vec *at, pixel_home home, int reach, bool on_ground) {
    double pixel = scene->settings->desc->pixel, costs[PIXEL_SEARCH_WIDTH * PIXEL_SEARCH_WIDTH];
    int side = 2 * reach + 1, count = side * side;
    for (int i = 0; i < count; i++) {
        costs[i] =
            pixel_cost(scene->settings, pixel_near(*at, pixel, i % side - reach, i / side - reach),
                       *at, home.at);
    }
    for (int tried = 0; tried < count; tried++) {
        int best = 0;
        for (int i = 1; i < count; i++) {
            best = costs[i] < costs[best] ? i : best;
        }
        costs[best] = INFINITY;
        abut_vec place = pixel_near(*at, pixel, best % side - reach, best / side - reach),
                 reached = *at;
        if (((home.is_start && vec_equal(place, home.at)) ||
             !advance_body(scene, &reached, vec_sub(place, *at)).contact) &&
            !contacts_at(scene, place)->overlaps &&
            (!on_ground || ground_under(scene, place).contact)) {
            *at = place;
            return true;
        }
    }
    return false;
}

static bool round_towards_home(ab_scene *scene, abut_vec *at, pixel_home home) {
    abut_vec nearest = pixel_near(*at, scene->settings->desc->pixel, 0, 0);
    if (vec_largest(vec_sub(nearest, *at)) <= scene->contact_tolerance &&
        !contacts_at(scene, nearest)->overlaps) {
        *at = nearest;
        return true;
    }
    return (scene->settings->has_up && ground_at(scene, *at).contact &&
            try_pixels(scene, at, home, 1, true)) ||
           try_pixels(scene, at, home, 1, false) ||
           try_pixels(scene, at, home, PIXEL_SEARCH_REACH, false);
}

bool ab_round_to_pixel(ab_scene *scene, abut_vec *at, abut_vec home) {
    return round_towards_home(scene, at, (pixel_home){home, false});
}

ab_pixel_move ab_begin_on_pixels(const ab_move *move, abut_vec delta) {
    const abut_move_desc *desc = move->scene->settings->desc;
    return (ab_pixel_move){move->at, delta,
                           ab_whole_pixels(move->at, vec_add(delta, desc->remainder), desc->pixel)};
}

// Scales `part` by the factor by which the slides and bounces turned `whole` into `deflected`. All
// three are on one axis.
static double deflect_in_proportion(double part, double whole, double deflected, double noise) {
    return fabs(whole) > noise ? part * (deflected / whole) + 0 : part;
}

// The remainder on one axis. It is `fraction`, unless the move was stopped on that axis, which
// drops the fraction, or was reversed by a bounce, which reverses it.
static double remainder_on_axis(double fraction, double whole, double deflected, double noise) {
    return fabs(deflected) <= noise || deflected * whole < 0
               ? deflect_in_proportion(fraction, whole, deflected, noise)
               : fraction;
}

void ab_end_on_pixels(ab_move *move, const ab_pixel_move *rounded) {
    ab_scene *scene = move->scene;
    abut_vec exact = move->at, deflected = move->deflected, whole = rounded->whole,
             delta = rounded->delta;
    if (!round_towards_home(scene, &move->at, (pixel_home){rounded->start, true})) {
        move->at = rounded->start;
        deflected = vec(0, 0);
    }
    double noise = scene->contact_tolerance;
    abut_vec fraction = vec_sub(vec_add(delta, scene->settings->desc->remainder), whole);
    move->deflected = vec(deflect_in_proportion(delta.x, whole.x, deflected.x, noise),
                          deflect_in_proportion(delta.y, whole.y, deflected.y, noise));
    move->remainder = vec(remainder_on_axis(fraction.x, whole.x, deflected.x, noise),
                          remainder_on_axis(fraction.y, whole.y, deflected.y, noise));
    // What rounding took from a slide is added to the remainder, or a slow slide would never
    // advance. It is capped at a pixel, because more would come back as a visible jerk.
    if (vec_largest(deflected) > noise && vec_largest(vec_sub(exact, move->at)) > noise) {
        double pixel = scene->settings->desc->pixel;
        abut_vec taken = vec_sub(exact, move->at);
        move->remainder = vec_add(
            move->remainder, vec(clamp(taken.x, -pixel, pixel), clamp(taken.y, -pixel, pixel)));
    }
}
