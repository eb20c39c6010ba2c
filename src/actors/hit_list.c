// Finds crossings by sweeping the actor's shape along each segment of the path, against every tile
// and hitbox (a "target") that the move passes through. A crossing that spans several segments is
// listed once, and its time of leaving is updated.
#include "actors/hit_list.h"

#include "narrow/convex/signed_distance.h"

void ab_hit_list_add(ab_hit_list *list, const ab_move_contact *touch, abut_response response) {
    if (list->count == list->capacity) {
        list->dropped++;
        return;
    }
    list->hits[list->count++] = (abut_move_hit){.t = list->time,
                                                .t_leave = list->time,
                                                .position = list->at,
                                                .normal = touch->normal,
                                                .point = touch->point,
                                                .found = identify_touch(list->actor, touch),
                                                .response = response};
}

typedef struct path_segment {
    ab_hit_list *list;
    ab_query query;
    abut_vec end;
    double duration;
    uint32_t first_hit; // The index in the list at which this segment's hits begin.
} path_segment;

// How one segment passes through one target. `enter` and `leave` are fractions of the segment, and
// `normal`, `point` and `part` describe the entry.
typedef struct segment_crossing {
    const path_segment *segment;
    bool met, began_inside, ended_inside;
    double enter, leave;
    abut_vec normal, point;
    uint32_t part;
} segment_crossing;

// Sweeps the actor's convex piece `a` against the target's piece `b`. The crossing keeps the
// earliest entry and the latest exit of all such pairs.
static bool add_piece_pair_to_crossing(void *context, const ab_solid *a, const ab_solid *b) {
    segment_crossing *crossing = context;
    abut_vec delta = crossing->segment->query.travel.delta;
    ab_convex moved = a->convex;
    moved.at = crossing->segment->end;
    bool began_inside = ab_convex_overlap(&a->convex, &b->convex);
    bool ended_inside = ab_convex_overlap(&moved, &b->convex);
    ab_impact impact = {.t = began_inside ? 0 : 1};
    bool enters = !began_inside && !is_standstill(delta) &&
                  ab_find_impact(&a->convex, delta, &b->convex, &impact);
    if (!began_inside && !enters && !ended_inside) {
        return true;
    }
    if (!crossing->met || impact.t < crossing->enter ||
        (impact.t == crossing->enter && b->source.part < crossing->part)) {
        crossing->enter = impact.t;
        crossing->normal = impact.normal;
        crossing->point = impact_point(&impact, a->convex.at, a->convex.radius, delta);
        crossing->part = b->source.part;
    }
    double leave = ended_inside || is_standstill(delta)
                       ? 1
                       : clamp(ab_exit_time(&a->convex, delta, &b->convex), impact.t, 1);
    crossing->leave = greater(crossing->leave, leave);
    crossing->met = true;
    crossing->began_inside |= began_inside;
    crossing->ended_inside |= ended_inside;
    return true;
}

static bool crossing_before(const abut_move_hit *a, const abut_move_hit *b) {
    return a->t != b->t ? a->t < b->t : found_before(&a->found, &b->found);
}

// Inserts a crossing among this segment's hits, in time order. If the buffer is full, the latest
// hit is dropped, so the result does not depend on the order in which targets are found.
static void insert_crossing(const path_segment *segment, const abut_move_hit *hit) {
    ab_hit_list *list = segment->list;
    uint32_t at = list->count;
    while (at > segment->first_hit && crossing_before(hit, &list->hits[at - 1])) {
        at--;
    }
    if (list->count == list->capacity) {
        list->dropped++;
    } else {
        list->count++;
    }
    if (at < list->count) {
        memmove(list->hits + at + 1, list->hits + at, (list->count - at - 1) * sizeof *hit);
        list->hits[at] = *hit;
    }
}

// The hit for a target that an earlier segment ended inside. Null if that hit was dropped.
static abut_move_hit *find_unfinished_crossing(const path_segment *segment,
                                               const abut_found *name) {
    for (uint32_t i = segment->first_hit; i-- > 0;) {
        abut_move_hit *hit = &segment->list->hits[i];
        if (hit->ended_inside && !found_before(&hit->found, name) &&
            !found_before(name, &hit->found)) {
            return hit;
        }
    }
    return NULL;
}

// Whether the move passes through a target and reports it, rather than colliding or ignoring it.
static bool is_crossed(const ab_actor *actor, const abut_found *name) {
    if (!name->body) {
        return name->category & actor->scene.settings->desc->cross;
    }
    uint32_t slot = body_slot(name->body);
    ab_hitbox hitbox = hitbox_in_body(&actor->query.world->bodies, slot, name->hitbox);
    return (name->sensor || actor_passes_through(actor, slot, &hitbox) ||
            (name->category & actor->scene.settings->desc->cross)) &&
           actor_interacts_with(actor, slot, &hitbox);
}

static void list_crossing_of_target(void *context, const ab_query_target *target) {
    const path_segment *segment = context;
    const ab_hit_list *list = segment->list;
    segment_crossing crossing = {.segment = segment};
    if (is_crossed(list->actor, &target->name)) {
        ab_search_pairs(&segment->query.posed, target->solids,
                        &(ab_reach){segment->query.travel.delta, 1, 0}, add_piece_pair_to_crossing,
                        &crossing);
    }
    if (!crossing.met) {
        return;
    }
    double leave =
        crossing.ended_inside ? 1 : lesser(list->time + crossing.leave * segment->duration, 1);
    // The actor entered this target on an earlier segment, which has listed it already.
    if (crossing.began_inside && list->begun) {
        abut_move_hit *hit = find_unfinished_crossing(segment, &target->name);
        if (hit) {
            hit->t_leave = leave;
            hit->ended_inside = crossing.ended_inside;
        }
        return;
    }
    insert_crossing(
        segment, &(abut_move_hit){
                     .t = lesser(list->time + crossing.enter * segment->duration, 1),
                     .t_leave = leave,
                     .position = vec_along(list->at, segment->query.travel.delta, crossing.enter),
                     .normal = crossing.began_inside ? vec(0, 0) : crossing.normal,
                     .point = crossing.began_inside ? list->at : crossing.point,
                     .found = with_part(target->name, crossing.part),
                     .response = ABUT_CROSS,
                     .began_inside = crossing.began_inside,
                     .ended_inside = crossing.ended_inside});
}

static void list_crossings_on_segment(ab_hit_list *list, abut_vec at, double time) {
    const ab_actor *actor = list->actor;
    const abut_move_desc *desc = actor->scene.settings->desc;
    abut_world_query options = actor->options;
    path_segment segment = {list,
                            {actor->query.world,
                             &options,
                             actor->query.map,
                             scene_posed(&actor->scene, list->at),
                             {vec_sub(at, list->at), 0}},
                            at,
                            time - list->time,
                            list->count};
    ab_reach reach = {segment.query.travel.delta, 1, 0};
    options.filter = (abut_filter){actor->ignore, UINT32_MAX};
    ab_query_visit_hitboxes(&segment.query, &reach, list_crossing_of_target, &segment);
    // Any hitbox may be a sensor, but tiles are crossed only if `cross` names their category.
    if (desc->cross) {
        options.filter.sense = desc->cross;
        options.skip_bodies = true;
        ab_query_visit_targets(&segment.query, &reach, list_crossing_of_target, &segment);
    }
}

void ab_hit_list_extend_path(ab_hit_list *list, abut_vec at, double time) {
    const ab_actor *actor = list->actor;
    time = greater(time, list->time);
    if ((actor->scene.settings->desc->cross || !actor->options.skip_bodies) &&
        (!list->begun || !vec_equal(at, list->at))) {
        list_crossings_on_segment(list, at, time);
    }
    list->begun = true;
    list->at = at;
    list->time = time;
}
