// Runs the nearest-exit search of narrow/union/push_out.c, with a test that refuses some exits.
//
// An exit is refused if the middle of a piece of the body would enter a solid, as it must to come
// out on the far side of a thin one. It is also refused if the body would enter a solid that does
// not adjoin one that it is already in. Adjoining solids count as one, so neither test depends on
// seams.
//
// The solid that bars one exit bars a whole convex region of exits, its "shadow". The search goes
// on from the very edge of that shadow, found by bisection, so it misses no opening, however
// narrow.
#include "motion/depenetrate.h"

#include "motion/contacts/contacts.h"
#include "motion/scene/scene_solids.h"
#include "narrow/convex/rounded_boundary.h"
#include "narrow/convex/signed_distance.h"
#include "narrow/resting.h"
#include "narrow/union/piece_pair_set.h"
#include "narrow/union/push_out.h"

// An arc of candidate exits can leave a shadow and enter it again, so it is tested in this many
// parts.
enum { CHORDS_IN_AN_ARC = 32 };

// What barred an exit: a piece of the body, or that piece's middle, and the solid that it would
// enter.
typedef struct exit_barrier {
    ab_piece_pair pair;
    bool of_middle;
} exit_barrier;

// The state of the test of one exit, which is the displacement `push`.
typedef struct exit_check {
    const ab_posed *body;
    const ab_solids *solids;
    abut_vec push;
    double slack;
    // The middle or the solid that the current inner search is about.
    const ab_convex *subject;
    bool starts_inside, enters; // What the search has found out about a piece's middle.
    exit_barrier *barred_by;
} exit_check;

// Whether the push takes `moved` into `solid`. Any impact counts for a middle, but a whole piece
// must end deeper than the slack.
static bool exit_enters_solid(const exit_check *check, const ab_convex *moved,
                              const ab_convex *solid, bool is_middle) {
    ab_impact impact;
    return ab_find_impact(moved, check->push, solid, &impact) &&
           (is_middle || (!impact.graze &&
                          (1 - impact.t) * -vec_dot(check->push, impact.normal) > check->slack));
}

// Tests a piece's middle against one solid. It ends the search if the middle starts inside the
// solid.
static bool test_middle_against_solid(void *context, const ab_solid *solid) {
    exit_check *check = context;
    if (solid_is_one_way(solid)) {
        return true;
    }
    check->starts_inside = ab_convex_overlap_no_tolerance(check->subject, &solid->convex);
    if (!check->starts_inside && !check->enters &&
        exit_enters_solid(check, check->subject, &solid->convex, true)) {
        check->enters = check->barred_by->of_middle = true;
        ab_set_piece_pair(&check->barred_by->pair, &(ab_solid){.convex = *check->subject}, solid);
    }
    return !check->starts_inside;
}

// Whether the push keeps a piece's middle out of the solids. A middle that starts inside one is
// exempt. The middle is a tiny circle, so that it cannot slip along a seam.
static bool middle_stays_out(void *context, const ab_solid *piece) {
    exit_check check = *(const exit_check *)context;
    static const abut_vec origin = {0, 0};
    ab_convex middle = convex_in_place(&origin, 1, check.slack);
    middle.at = vec_add(piece->convex.at, mean_vertex(&piece->convex));
    check.subject = &middle;
    ab_search_near(&middle, check.solids, &(ab_reach){.delta = check.push, .limit = 1},
                   test_middle_against_solid, &check);
    return check.starts_inside || !check.enters;
}

// Ends the search, by returning false, at a solid that overlaps the piece and adjoins `subject`.
static bool is_no_adjoining_overlap(void *context, const ab_solid *piece, const ab_solid *solid) {
    const exit_check *check = context;
    return solid_is_one_way(solid) ||
           measure_penetration_depth(check->subject, &solid->convex) < -check->slack ||
           !ab_convex_overlap(&piece->convex, &solid->convex);
}

// Ends the search, by returning false, at a solid that the push newly enters and that adjoins none
// that the body is in.
static bool enters_no_separate_solid(void *context, const ab_solid *piece, const ab_solid *solid) {
    exit_check check = *(const exit_check *)context;
    check.subject = &solid->convex;
    if (solid_is_one_way(solid) || ab_convex_overlap(&piece->convex, &solid->convex) ||
        !exit_enters_solid(&check, &piece->convex, &solid->convex, false) ||
        !ab_search_pairs(check.body, check.solids, &(ab_reach){0}, is_no_adjoining_overlap,
                         &check)) {
        return true;
    }
    check.barred_by->of_middle = false;
    ab_set_piece_pair(&check.barred_by->pair, piece, solid);
    return false;
}

// Whether the barrier that was found also bars the exit at `at` on a curve of candidate exits.
static bool is_exit_in_shadow(exit_check check, const ab_curve *curve, double at) {
    ab_convex solid = piece_pair_b(&check.barred_by->pair);
    check.push = curve_point(curve, at);
    return vec_largest(check.push) > check.slack &&
           exit_enters_solid(&check, &check.barred_by->pair.a, &solid, check.barred_by->of_middle);
}

// Moves the progress along its curve to the first exit that the barrier does not bar. The progress
// stays if the barrier bars them all, up to its goal. Otherwise it moves by at least the slack, so
// that the search always makes progress.
static void leave_shadow(const exit_check *check, ab_curve_progress *progress) {
    double least = check->slack / curve_speed(progress->curve);
    double stride = progress->curve->radius > 0 ? 1.0 / CHORDS_IN_AN_ARC : INFINITY;
    double barred = clamp(progress->goal, progress->at - least, progress->at + least),
           clear = barred;
    while (is_exit_in_shadow(*check, progress->curve, clear)) {
        if (clear == progress->goal) {
            return;
        }
        barred = clear;
        clear = clamp(progress->goal, clear - stride, clear + stride);
    }
    for (int i = 0; i < DBL_MANT_DIG && barred != clear; i++) {
        double between = (barred + clear) / 2;
        *(is_exit_in_shadow(*check, progress->curve, between) ? &barred : &clear) = between;
    }
    progress->at = clear;
}

// The ab_push_filter of a move: whether `push` takes the body through nothing.
static bool is_clean_exit(const ab_posed *body, const ab_solids *solids, abut_vec push,
                          ab_curve_progress *progress) {
    exit_barrier found;
    exit_check check = {.body = body,
                        .solids = solids,
                        .push = push,
                        .slack = contact_tolerance_of(body) / 4,
                        .barred_by = &found};
    const ab_solids *own = &body->solids;
    bool clean = vec_largest(push) <= check.slack ||
                 (own->search(own, &(ab_region){own->bounds, &(ab_reach){.limit = 0}},
                              middle_stays_out, &check) &&
                  ab_search_pairs(body, solids, &(ab_reach){.delta = push, .limit = 1},
                                  enters_no_separate_solid, &check));
    if (!clean && progress) {
        leave_shadow(&check, progress);
    }
    return clean;
}

static abut_verdict push_out_of_scene(ab_scene *scene, abut_vec *at, bool fixed_only) {
    ab_scene_solids view = ab_solids_of_scene(scene);
    view.fixed_only = fixed_only;
    view.joins_cells = true;
    ab_posed body = scene_posed(scene, *at);
    ab_source source;
    abut_contact contact = ab_solids_push_out_if(&body, &view.solids, scene->size, is_clean_exit,
                                                 &scene->cache->pairs, &source);
    scene_clear_cache(scene);
    if (contact.hit && !contact.buried) {
        *at = vec_add(*at, contact.push);
    }
    return (abut_verdict){contact.status, contact.buried};
}

abut_verdict ab_push_out(ab_scene *scene, abut_vec *at) {
    return push_out_of_scene(scene, at, false);
}

// Allows the overlaps of up to `depth` that the body at `at` has with movable bodies.
static void allow_movable_overlaps(ab_scene *scene, abut_vec at, double depth) {
    scene->soft_at = at;
    scene->soft_depth = depth;
    scene_clear_cache(scene);
}

abut_verdict ab_depenetrate(ab_scene *scene, abut_vec *at) {
    if (!scene->hooks->is_movable) {
        return ab_push_out(scene, at);
    }
    allow_movable_overlaps(scene, *at, shallow_depth(scene));
    if (!contacts_at(scene, *at)->overlaps) {
        return (abut_verdict){.hit = false};
    }
    abut_verdict stuck = ab_push_out(scene, at);
    stuck = stuck.hit ? push_out_of_scene(scene, at, true) : stuck;
    allow_movable_overlaps(scene, *at, INFINITY);
    return stuck;
}
