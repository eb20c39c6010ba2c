#include "mover/trail.h"

#include "narrow/gap.h"

void ab_trail_hit(ab_trail *trail, const ab_source *source, abut_vec normal, abut_vec point,
                  abut_response response) {
    if (trail->count == trail->capacity) {
        trail->dropped++;
        return;
    }
    trail->hits[trail->count++] = (abut_move_hit){.t = trail->time,
                                                  .t_leave = trail->time,
                                                  .position = trail->at,
                                                  .normal = normal,
                                                  .point = point,
                                                  .found = mover_name(trail->mover, source),
                                                  .response = response};
}

typedef struct leg {
    ab_trail *trail;
    ab_query query;
    abut_vec end;
    double duration;
    uint32_t first_hit; // Those from here on are this leg's.
} leg;

// One thing along one leg, in shares of that leg.
typedef struct passage {
    const leg *along;
    bool met, began_inside, ended_inside;
    double enter, leave;
    abut_vec normal, point;
    uint32_t part;
} passage;

static bool pass_pair(void *context, const ab_solid *a, const ab_solid *b) {
    passage *way = context;
    abut_vec delta = way->along->query.delta;
    ab_convex moved = a->convex;
    moved.at = way->along->end;
    bool began_inside = ab_convex_overlap(&a->convex, &b->convex);
    bool ended_inside = ab_convex_overlap(&moved, &b->convex);
    ab_impact impact = {.t = began_inside ? 0 : 1};
    bool enters = !began_inside && !is_standstill(delta) &&
                  ab_find_impact(&a->convex, delta, &b->convex, &impact) && !impact.graze;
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
static void insert(const leg *along, const abut_move_hit *hit) {
    ab_trail *trail = along->trail;
    uint32_t at = trail->count;
    while (at > along->first_hit && crosses_before(hit, &trail->hits[at - 1])) {
        at--;
    }
    if (trail->count == trail->capacity) {
        trail->dropped++;
    } else {
        trail->count++;
    }
    if (at < trail->count) {
        memmove(trail->hits + at + 1, trail->hits + at, (trail->count - at - 1) * sizeof *hit);
        trail->hits[at] = *hit;
    }
}

static abut_move_hit *open_crossing(const leg *along, const abut_found *name) {
    for (uint32_t i = along->first_hit; i-- > 0;) {
        abut_move_hit *hit = &along->trail->hits[i];
        if (hit->ended_inside && !found_before(&hit->found, name) &&
            !found_before(name, &hit->found)) {
            return hit;
        }
    }
    return NULL;
}

static bool is_crossed(const ab_mover *mover, const abut_found *name) {
    if (!name->body) {
        return name->category & mover->rules->desc->cross;
    }
    uint32_t slot = body_slot(name->body);
    ab_hitbox hitbox = hitbox_in_body(&mover->query.world->bodies, slot, name->hitbox);
    return (name->sensor || mover_passes(mover, slot, &hitbox) ||
            (name->category & mover->rules->desc->cross)) &&
           mover_heeds(mover, slot, &hitbox);
}

static void cross_thing(void *context, const ab_thing *thing) {
    const leg *along = context;
    const ab_trail *trail = along->trail;
    passage way = {.along = along};
    if (is_crossed(trail->mover, &thing->name)) {
        ab_search_pairs(&along->query.asker, thing->solids, &(ab_reach){along->query.delta, 1, 0},
                        pass_pair, &way);
    }
    if (!way.met) {
        return;
    }
    double leave = way.ended_inside ? 1 : lesser(trail->time + way.leave * along->duration, 1);
    if (way.began_inside && trail->begun) {
        abut_move_hit *hit = open_crossing(along, &thing->name);
        if (hit) {
            hit->t_leave = leave;
            hit->ended_inside = way.ended_inside;
        }
        return;
    }
    insert(along, &(abut_move_hit){.t = lesser(trail->time + way.enter * along->duration, 1),
                                   .t_leave = leave,
                                   .position = vec_along(trail->at, along->query.delta, way.enter),
                                   .normal = way.began_inside ? vec(0, 0) : way.normal,
                                   .point = way.began_inside ? trail->at : way.point,
                                   .found = with_part(thing->name, way.part),
                                   .response = ABUT_CROSS,
                                   .began_inside = way.began_inside,
                                   .ended_inside = way.ended_inside});
}

static void cross_leg(ab_trail *trail, abut_vec at, double time) {
    const ab_mover *mover = trail->mover;
    const abut_move_desc *desc = mover->rules->desc;
    abut_world_query options = mover->options;
    leg along = {trail, mover->query, at, time - trail->time, trail->count};
    along.query.options = &options;
    along.query.asker = posed_at(&mover->body, trail->at);
    along.query.delta = vec_sub(at, trail->at);
    ab_reach reach = {along.query.delta, 1, 0};
    options.filter = (abut_filter){mover->ignore, UINT32_MAX};
    ab_query_hitboxes(&along.query, &reach, cross_thing, &along);
    if (desc->cross) {
        options.filter.sense = desc->cross;
        options.skip_bodies = true;
        ab_query_things(&along.query, &reach, cross_thing, &along);
    }
}

void ab_trail_to(ab_trail *trail, abut_vec at, double time) {
    const ab_mover *mover = trail->mover;
    time = greater(time, trail->time);
    if (trail->hits && (mover->rules->desc->cross || !mover->options.skip_bodies) &&
        (!trail->begun || !vec_equal(at, trail->at))) {
        cross_leg(trail, at, time);
    }
    trail->begun = true;
    trail->at = at;
    trail->time = time;
}
