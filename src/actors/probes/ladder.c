// The ladder probe. A ladder is a column of tiles or hitboxes, each convex piece of which is called
// a rung. The probe finds the nearest rung that the body overlaps, and climbs from rung to rung to
// find the top.
#include "actors/actor.h"
#include "narrow/convex/signed_distance.h"

// The search for a ladder's top gives up after this many rungs.
enum { MAX_LADDER_RUNGS = 1 << 16 };

// `middle` is a coordinate along the settings' `side`, and `top` is one along `up`.
typedef struct ladder_rung {
    bool found;
    double middle, top;
    abut_found name;
} ladder_rung;

typedef struct rung_search {
    const ab_actor *actor;
    ab_query query;
    uint32_t categories;
    double tolerance;              // The actor's contact tolerance.
    double middle;                 // Of the query shape, along `side`.
    const ab_query_target *target; // The tile or hitbox that is being visited.
    ladder_rung best;
} rung_search;

// The rung that is nearest sideways wins. Ties go to the lower `middle`, then the higher top, then
// the order of found_before(), so the result does not depend on the order of the search.
static bool is_better_rung(const rung_search *search, const ladder_rung *next) {
    const ladder_rung *best = &search->best;
    double distance = fabs(next->middle - search->middle),
           best_distance = fabs(best->middle - search->middle);
    if (!best->found || distance != best_distance) {
        return !best->found || distance < best_distance;
    }
    if (next->middle != best->middle) {
        return next->middle < best->middle;
    }
    return next->top != best->top ? next->top > best->top : found_before(&next->name, &best->name);
}

static bool consider_rung(void *context, const ab_solid *a, const ab_solid *b) {
    rung_search *search = context;
    const ab_settings *settings = search->actor->scene.settings;
    if (ab_convex_overlap(&a->convex, &b->convex)) {
        double right = convex_farthest(&b->convex, settings->side);
        double left = -convex_farthest(&b->convex, vec_neg(settings->side));
        ladder_rung next = {true, (left + right) / 2, convex_farthest(&b->convex, settings->up),
                            with_part(search->target->name, b->source.part)};
        search->best = is_better_rung(search, &next) ? next : search->best;
    }
    return true;
}

static void consider_rungs_of_target(void *context, const ab_query_target *target) {
    rung_search *search = context;
    const abut_found *name = &target->name;
    if ((name->category & search->categories) &&
        (!name->body || body_slot(name->body) != search->actor->slot)) {
        search->target = target;
        ab_search_pairs(&search->query.posed, target->solids, &(ab_reach){0}, consider_rung,
                        search);
    }
}

static ladder_rung find_rung(rung_search *search, ab_posed query_shape, double middle) {
    search->query.posed = query_shape;
    search->middle = middle;
    search->best.found = false;
    ab_query_visit_targets(&search->query, &(ab_reach){0}, consider_rungs_of_target, search);
    return search->best;
}

// Places a tiny circle just above the highest rung so far, until that finds no higher rung.
static double top_of_ladder(rung_search *search, ladder_rung from) {
    abut_shape dot = abut_circle(search->tolerance);
    double top = from.top;
    for (int i = 0; i < MAX_LADDER_RUNGS; i++) {
        abut_pose above = {.at = vec_side_up(search->actor->scene.settings, from.middle,
                                             top + 2 * search->tolerance)};
        ladder_rung next = find_rung(search, ab_pose_shape(&dot, &above), from.middle);
        if (!next.found || next.top <= top) {
            break;
        }
        top = next.top;
    }
    return top;
}

abut_probe_result abut_probe_ladder(const abut_world *world, abut_prober from, uint32_t categories,
                                    const abut_move_desc *desc) {
    ab_call_context call;
    const ab_settings *settings = &call.settings;
    ab_actor actor;
    abut_status status = ab_actor_check_and_begin(&actor, &call, desc, world, &from);
    status = status != ABUT_OK ? status : require_up(settings);
    if (status != ABUT_OK) {
        return (abut_probe_result){.status = status};
    }
    actor.options.filter = (abut_filter){settings->desc->ignore, categories};
    rung_search search = {.actor = &actor,
                          .query = {.world = world, .options = &actor.options, .map = world->map},
                          .categories = categories,
                          .tolerance = actor.scene.contact_tolerance};
    abut_vec at = actor.at;
    ab_posed body = scene_posed(&actor.scene, at);
    abut_interval span = abut_shape_project(body.shape, body.pose, settings->side);
    double middle = (span.min + span.max) / 2;
    // A body that stands on top of a ladder only touches it, so the second try lowers it a little.
    abut_vec sink = vec_side_up(settings, 0, -greater(2 * search.tolerance, settings->desc->pixel));
    ladder_rung nearest = find_rung(&search, body, middle);
    if (!nearest.found) {
        nearest = find_rung(&search, posed_at(&body, vec_add(at, sink)), middle);
    }
    if (!nearest.found) {
        return (abut_probe_result){.status = ABUT_OK};
    }
    abut_vec top = vec_side_up(settings, nearest.middle, top_of_ladder(&search, nearest));
    return (abut_probe_result){.hit = true,
                               .distance = fabs(nearest.middle - middle),
                               .height = height_above_feet(&actor.scene, at, top),
                               .point = top,
                               .position = vec_along(at, settings->side, nearest.middle - middle),
                               .normal = settings->up,
                               .found = nearest.name};
}
