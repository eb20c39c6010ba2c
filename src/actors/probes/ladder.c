// Finding a ladder, and following its rungs to the top.
#include "actors/actor.h"
#include "narrow/convex/signed_distance.h"

// A ladder may be this many tiles or hitboxes high.
enum { MOST_RUNGS = 1 << 16 };

// One piece of a ladder, measured along `side` and `up`.
typedef struct rung {
    bool found;
    double middle, top;
    abut_found name;
} rung;

typedef struct rung_search {
    const ab_actor *actor;
    ab_query query;
    uint32_t categories;
    double band;
    double middle; // Of what asks.
    const ab_thing *thing;
    rung best;
} rung_search;

static bool is_better(const rung_search *search, const rung *next) {
    const rung *best = &search->best;
    double off = fabs(next->middle - search->middle),
           best_off = fabs(best->middle - search->middle);
    if (!best->found || off != best_off) {
        return !best->found || off < best_off;
    }
    if (next->middle != best->middle) {
        return next->middle < best->middle;
    }
    return next->top != best->top ? next->top > best->top : found_before(&next->name, &best->name);
}

static bool weigh_pair(void *context, const ab_solid *a, const ab_solid *b) {
    rung_search *search = context;
    const ab_settings *settings = search->actor->scene.settings;
    if (ab_convex_overlap(&a->convex, &b->convex)) {
        double right = convex_farthest(&b->convex, settings->side);
        double left = -convex_farthest(&b->convex, vec_neg(settings->side));
        rung next = {true, (left + right) / 2, convex_farthest(&b->convex, settings->up),
                     with_part(search->thing->name, b->source.part)};
        search->best = is_better(search, &next) ? next : search->best;
    }
    return true;
}

static void weigh_thing(void *context, const ab_thing *thing) {
    rung_search *search = context;
    const abut_found *name = &thing->name;
    if ((name->category & search->categories) &&
        (!name->body || body_slot(name->body) != search->actor->slot)) {
        search->thing = thing;
        ab_search_pairs(&search->query.asker, thing->solids, &(ab_reach){0}, weigh_pair, search);
    }
}

static rung find_rung(rung_search *search, ab_posed asker, double middle) {
    search->query.asker = asker;
    search->middle = middle;
    search->best.found = false;
    ab_query_things(&search->query, &(ab_reach){0}, weigh_thing, search);
    return search->best;
}

static double top_of_ladder(rung_search *search, rung from) {
    abut_shape dot = abut_circle(search->band);
    double top = from.top;
    for (int i = 0; i < MOST_RUNGS; i++) {
        abut_pose above = {
            .at = upright(search->actor->scene.settings, from.middle, top + 2 * search->band)};
        rung next = find_rung(search, ab_pose_shape(&dot, &above), from.middle);
        if (!next.found || next.top <= top) {
            break;
        }
        top = next.top;
    }
    return top;
}

abut_probe_result abut_probe_ladder(const abut_world *world, abut_prober from, uint32_t categories,
                                    const abut_move_desc *desc) {
    ab_stage stage;
    const ab_settings *settings = &stage.settings;
    ab_actor actor;
    abut_status status = ab_begin_prober(&actor, &stage, desc, world, &from);
    status = status != ABUT_OK ? status : require_up(settings);
    if (status != ABUT_OK) {
        return (abut_probe_result){.status = status};
    }
    actor.options.filter = (abut_filter){settings->desc->ignore, categories};
    rung_search search = {.actor = &actor,
                          .query = {.world = world, .options = &actor.options, .map = world->map},
                          .categories = categories,
                          .band = actor.scene.band};
    abut_vec at = actor.at;
    ab_posed body = scene_posed(&actor.scene, at);
    abut_interval span = abut_shape_project(body.shape, body.pose, settings->side);
    double middle = (span.min + span.max) / 2;
    // Lowered a little, a body that stands on a ladder's top overlaps it.
    abut_vec sink = upright(settings, 0, -greater(2 * search.band, settings->desc->pixel));
    rung nearest = find_rung(&search, body, middle);
    if (!nearest.found) {
        nearest = find_rung(&search, posed_at(&body, vec_add(at, sink)), middle);
    }
    if (!nearest.found) {
        return (abut_probe_result){.status = ABUT_OK};
    }
    abut_vec top = upright(settings, nearest.middle, top_of_ladder(&search, nearest));
    return (abut_probe_result){.hit = true,
                               .distance = fabs(nearest.middle - middle),
                               .height = height_above_feet(&actor.scene, at, top),
                               .point = top,
                               .position = vec_along(at, settings->side, nearest.middle - middle),
                               .normal = settings->up,
                               .found = nearest.name};
}
