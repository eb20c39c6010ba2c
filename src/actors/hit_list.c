#include "actors/hit_list.h"

#include "narrow/convex/signed_distance.h"

void ab_hit_list_add(ab_hit_list *list, const ab_touch *touch, abut_response response) {
    if (list->count == list->capacity) {
        list->dropped++;
        return;
    }
    list->hits[list->count++] = (abut_move_hit){.t = list->time,
                                                .t_leave = list->time,
                                                .position = list->at,
                                                .normal = touch->normal,
                                                .point = touch->point,
                                                .found = name_touch(list->actor, touch),
                                                .response = response};
}

typedef struct segment {
    ab_hit_list *list;
    ab_query query;
    abut_vec end;
    double duration;
    uint32_t first_hit; // Those from here on are this segment's.
} segment;

// One thing along one segment, in shares of that segment.
typedef struct passage {
    const segment *along;
    bool met, began_inside, ended_inside;
    double enter, leave;
    abut_vec normal, point;
    uint32_t part;
} passage;

static bool pass_pair(void *context, const ab_solid *a, const ab_solid *b) {
    passage *way = context;
    abut_vec delta = way->along->query.travel.delta;
    ab_convex moved = a->convex;
    moved.at = way->along->end;
    bool began_inside = ab_convex_overlap(&a->convex, &b->convex);
    bool ended_inside = ab_convex_overlap(&moved, &b->convex);
    ab_impact impact = {.t = began_inside ? 0 : 1};
    bool enters = !began_inside && !is_standstill(delta) &&
                  ab_find_impact(&a->convex, delta, &b->convex, &impact);
    if (!began_inside && !enters && !ended_inside) {
        return true;
    }
    if (!way->met || impact.t < way->enter ||
        (impact.t == way->enter && b->source.part < way->part)) {
        way->enter = impact.t;
        way->normal = impact.normal;
        way->point = impact_point(&impact, a->convex.at, a->convex.radius, delta);
        way->part = b->source.part;
    }
    double leave = ended_inside || is_standstill(delta)
                       ? 1
                       : clamp(ab_exit_time(&a->convex, delta, &b->convex), impact.t, 1);
    way->leave = greater(way->leave, leave);
    way->met = true;
    way->began_inside |= began_inside;
    way->ended_inside |= ended_inside;
    return true;
}

static bool crosses_before(const abut_move_hit *a, const abut_move_hit *b) {
    return a->t != b->t ? a->t < b->t : found_before(&a->found, &b->found);
}

// What does not fit is the latest, in whatever order the things were found.
static void insert(const segment *along, const abut_move_hit *hit) {
    ab_hit_list *list = along->list;
    uint32_t at = list->count;
    while (at > along->first_hit && crosses_before(hit, &list->hits[at - 1])) {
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

static abut_move_hit *open_crossing(const segment *along, const abut_found *name) {
    for (uint32_t i = along->first_hit; i-- > 0;) {
        abut_move_hit *hit = &along->list->hits[i];
        if (hit->ended_inside && !found_before(&hit->found, name) &&
            !found_before(name, &hit->found)) {
            return hit;
        }
    }
    return NULL;
}

static bool is_crossed(const ab_actor *actor, const abut_found *name) {
    if (!name->body) {
        return name->category & actor->scene.settings->desc->cross;
    }
    uint32_t slot = body_slot(name->body);
    ab_hitbox hitbox = hitbox_in_body(&actor->query.world->bodies, slot, name->hitbox);
    return (name->sensor || actor_passes(actor, slot, &hitbox) ||
            (name->category & actor->scene.settings->desc->cross)) &&
           actor_heeds(actor, slot, &hitbox);
}

static void cross_thing(void *context, const ab_thing *thing) {
    const segment *along = context;
    const ab_hit_list *list = along->list;
    passage way = {.along = along};
    if (is_crossed(list->actor, &thing->name)) {
        ab_search_pairs(&along->query.asker, thing->solids,
                        &(ab_reach){along->query.travel.delta, 1, 0}, pass_pair, &way);
    }
    if (!way.met) {
        return;
    }
    double leave = way.ended_inside ? 1 : lesser(list->time + way.leave * along->duration, 1);
    if (way.began_inside && list->begun) {
        abut_move_hit *hit = open_crossing(along, &thing->name);
        if (hit) {
            hit->t_leave = leave;
            hit->ended_inside = way.ended_inside;
        }
        return;
    }
    insert(along,
           &(abut_move_hit){.t = lesser(list->time + way.enter * along->duration, 1),
                            .t_leave = leave,
                            .position = vec_along(list->at, along->query.travel.delta, way.enter),
                            .normal = way.began_inside ? vec(0, 0) : way.normal,
                            .point = way.began_inside ? list->at : way.point,
                            .found = with_part(thing->name, way.part),
                            .response = ABUT_CROSS,
                            .began_inside = way.began_inside,
                            .ended_inside = way.ended_inside});
}

static void cross_segment(ab_hit_list *list, abut_vec at, double time) {
    const ab_actor *actor = list->actor;
    const abut_move_desc *desc = actor->scene.settings->desc;
    abut_world_query options = actor->options;
    segment along = {list,
                     {actor->query.world,
                      &options,
                      actor->query.map,
                      scene_posed(&actor->scene, list->at),
                      {vec_sub(at, list->at), 0}},
                     at,
                     time - list->time,
                     list->count};
    ab_reach reach = {along.query.travel.delta, 1, 0};
    options.filter = (abut_filter){actor->ignore, UINT32_MAX};
    ab_query_hitboxes(&along.query, &reach, cross_thing, &along);
    if (desc->cross) {
        options.filter.sense = desc->cross;
        options.skip_bodies = true;
        ab_query_things(&along.query, &reach, cross_thing, &along);
    }
}

void ab_hit_list_to(ab_hit_list *list, abut_vec at, double time) {
    const ab_actor *actor = list->actor;
    time = greater(time, list->time);
    if ((actor->scene.settings->desc->cross || !actor->options.skip_bodies) &&
        (!list->begun || !vec_equal(at, list->at))) {
        cross_segment(list, at, time);
    }
    list->begun = true;
    list->at = at;
    list->time = time;
}
