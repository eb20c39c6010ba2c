// Freeing a body that starts in a solid, without taking it through anything.
//
// A way out is barred if the middle of a piece of the body would go into a solid, as it must to
// come out on the far side of a thin one, or if the body would enter a solid that does not adjoin
// one that it is in. Solids that adjoin are one, so neither test depends on the seams.
//
// Whatever bars one way out casts a convex shadow of barred ones. The search goes on from the very
// edge of that shadow, so it misses no opening, however narrow.
#include "motion/depenetrate.h"

#include "motion/contacts.h"
#include "narrow/convex/rounded_boundary.h"
#include "narrow/convex/signed_distance.h"
#include "narrow/resting.h"
#include "narrow/union/piece_pair_set.h"

// An arc can leave a shadow and come back into it, so it is followed in short chords.
enum { CHORDS_IN_AN_ARC = 32 };

// A piece of the body, or its middle, and the solid that it may not go into.
typedef struct barrier {
    ab_piece_pair pair;
    bool of_middle;
} barrier;

typedef struct way_out {
    const ab_posed *body;
    const ab_solids *solids;
    abut_vec push;
    double slack;
    const ab_convex *subject; // What the visitor in progress asks about.
    bool starts_inside, enters;
    barrier *barred_by;
} way_out;

static bool goes_into(const way_out *way, const ab_convex *moved, const ab_convex *solid,
                      bool is_middle) {
    ab_impact impact;
    return ab_find_impact(moved, way->push, solid, &impact) &&
           (is_middle ||
            (!impact.graze && (1 - impact.t) * -vec_dot(way->push, impact.normal) > way->slack));
}

static bool follow_middle(void *context, const ab_solid *solid) {
    way_out *way = context;
    if (solid_is_one_way(solid)) {
        return true;
    }
    way->starts_inside = ab_convex_overlap_at_all(way->subject, &solid->convex);
    if (!way->starts_inside && !way->enters && goes_into(way, way->subject, &solid->convex, true)) {
        way->enters = way->barred_by->of_middle = true;
        ab_piece_pair_set(&way->barred_by->pair, &(ab_solid){.convex = *way->subject}, solid);
    }
    return !way->starts_inside;
}

// The middle has a radius, so that it cannot slip along a seam.
static bool middle_stays_out(void *context, const ab_solid *piece) {
    way_out way = *(const way_out *)context;
    static const abut_vec origin = {0, 0};
    ab_convex middle = convex_in_place(&origin, 1, way.slack);
    middle.at = vec_add(piece->convex.at, mean_vertex(&piece->convex));
    way.subject = &middle;
    ab_search_near(&middle, way.solids, &(ab_reach){.delta = way.push, .limit = 1}, follow_middle,
                   &way);
    return way.starts_inside || !way.enters;
}

static bool holds_nothing_adjoining(void *context, const ab_solid *piece, const ab_solid *solid) {
    const way_out *way = context;
    return solid_is_one_way(solid) || depth_in(way->subject, &solid->convex) < -way->slack ||
           !ab_convex_overlap(&piece->convex, &solid->convex);
}

static bool enters_no_other(void *context, const ab_solid *piece, const ab_solid *solid) {
    way_out way = *(const way_out *)context;
    way.subject = &solid->convex;
    if (solid_is_one_way(solid) || ab_convex_overlap(&piece->convex, &solid->convex) ||
        !goes_into(&way, &piece->convex, &solid->convex, false) ||
        !ab_search_pairs(way.body, way.solids, &(ab_reach){0}, holds_nothing_adjoining, &way)) {
        return true;
    }
    way.barred_by->of_middle = false;
    ab_piece_pair_set(&way.barred_by->pair, piece, solid);
    return false;
}

static bool is_in_shadow(way_out way, const ab_curve *curve, double at) {
    ab_convex solid = piece_pair_b(&way.barred_by->pair);
    way.push = curve_point(curve, at);
    return vec_largest(way.push) > way.slack &&
           goes_into(&way, &way.barred_by->pair.a, &solid, way.barred_by->of_middle);
}

// The first step is taken blindly, so that a walk always gets on.
static void leave_shadow(const way_out *way, ab_walk *walk) {
    double least = way->slack / curve_pace(walk->curve);
    double stride = walk->curve->radius > 0 ? 1.0 / CHORDS_IN_AN_ARC : INFINITY;
    double dark = clamp(walk->goal, walk->at - least, walk->at + least), lit = dark;
    while (is_in_shadow(*way, walk->curve, lit)) {
        if (lit == walk->goal) {
            return;
        }
        dark = lit;
        lit = clamp(walk->goal, lit - stride, lit + stride);
    }
    for (int i = 0; i < DBL_MANT_DIG && dark != lit; i++) {
        double between = (dark + lit) / 2;
        *(is_in_shadow(*way, walk->curve, between) ? &dark : &lit) = between;
    }
    walk->at = lit;
}

static bool is_clean_exit(const ab_posed *body, const ab_solids *solids, abut_vec push,
                          ab_walk *walk) {
    barrier found;
    way_out way = {.body = body,
                   .solids = solids,
                   .push = push,
                   .slack = resting_band(body) / 4,
                   .barred_by = &found};
    const ab_solids *own = &body->solids;
    bool clean = vec_largest(push) <= way.slack ||
                 (own->search(own, &(ab_region){own->bounds, &(ab_reach){.limit = 0}},
                              middle_stays_out, &way) &&
                  ab_search_pairs(body, solids, &(ab_reach){.delta = push, .limit = 1},
                                  enters_no_other, &way));
    if (!clean && walk) {
        leave_shadow(&way, walk);
    }
    return clean;
}

static abut_verdict push_out(ab_scene *scene, abut_vec *at, bool fixed_only) {
    ab_scene_solids view = ab_solids_of_scene(scene);
    view.fixed_only = fixed_only;
    ab_posed body = scene_posed(scene, *at);
    ab_source source;
    abut_contact contact = ab_solids_push_out_if(&body, &view.solids, scene->size, is_clean_exit,
                                                 &scene->cache->pairs, &source);
    scene_forget(scene);
    if (contact.hit && !contact.buried) {
        *at = vec_add(*at, contact.push);
    }
    return (abut_verdict){contact.status, contact.buried};
}

abut_verdict ab_push_out(ab_scene *scene, abut_vec *at) { return push_out(scene, at, false); }

static void soften_bodies(ab_scene *scene, abut_vec at, double depth) {
    scene->soft_at = at;
    scene->soft_depth = depth;
    scene_forget(scene);
}

abut_verdict ab_depenetrate(ab_scene *scene, abut_vec *at) {
    if (!scene->hooks->is_movable) {
        return ab_push_out(scene, at);
    }
    soften_bodies(scene, *at, shallow_depth(scene));
    if (!touches_at(scene, *at)->overlaps) {
        return (abut_verdict){.hit = false};
    }
    abut_verdict stuck = ab_push_out(scene, at);
    stuck = stuck.hit ? push_out(scene, at, true) : stuck;
    soften_bodies(scene, *at, INFINITY);
    return stuck;
}
