#include "mover/mover.h"

typedef struct obstacle_search {
    const ab_mover *mover;
    const ab_region *region;
    ab_solid_visitor visit;
    void *context;
} obstacle_search;

static bool is_dropped_through(const ab_mover *mover, const ab_solid *solid) {
    if (!solid_is_one_way(solid) || mover->drops_all || vec_is_zero(mover->plank_normal)) {
        return solid_is_one_way(solid) && mover->drops_all;
    }
    double top = convex_farthest(&solid->convex, mover->plank_normal);
    return fabs(top - mover->plank_level) <= 2 * mover_band(mover);
}

static bool relay_kept(void *context, const ab_solid *solid) {
    const obstacle_search *search = context;
    return is_dropped_through(search->mover, solid) || search->visit(search->context, solid);
}

static bool visit_hitbox(const obstacle_search *search, uint32_t slot, const ab_hitbox *hitbox,
                         uint32_t index, abut_vec at) {
    const ab_mover *mover = search->mover;
    return slot == mover->skip || mover_passes(mover, slot, hitbox) ||
           !mover_heeds(mover, slot, hitbox) ||
           !ab_query_sees(&mover->query, slot, hitbox, index) ||
           ab_search_hitbox(mover->query.world, slot, hitbox, index, at, search->region,
                            search->visit, search->context);
}

static bool visit_unmoved(void *context, uint32_t slot, const ab_hitbox *hitbox, uint32_t index) {
    const obstacle_search *search = context;
    const ab_mover *mover = search->mover;
    return (mover->ledger && ledger_find(mover->ledger, slot)) ||
           visit_hitbox(search, slot, hitbox, index, mover->query.world->bodies.poses[slot].at);
}

static bool visit_body(const obstacle_search *search, uint32_t slot, abut_vec at) {
    const ab_bodies *bodies = &search->mover->query.world->bodies;
    uint32_t index = 0;
    for (const ab_hitbox *hitbox = FIRST_HITBOX(bodies, slot); hitbox;
         hitbox = next_hitbox(bodies, hitbox), index++) {
        if (!hitbox->off && !visit_hitbox(search, slot, hitbox, index, at)) {
            return false;
        }
    }
    return true;
}

static bool search_bodies(obstacle_search *search) {
    const ab_mover *mover = search->mover;
    for (uint32_t i = 0; mover->ledger && i < mover->ledger->count; i++) {
        const ab_moved_body *entry = &mover->ledger->entries[i];
        const ab_bodies *bodies = &mover->query.world->bodies;
        abut_bounds bounds = bounds_moved(bounds_padded(bodies->bounds[entry->slot]),
                                          vec_sub(entry->at, bodies->poses[entry->slot].at));
        if (entry->slot != mover->slot && bounds.min.x <= bounds.max.x &&
            region_meets(search->region, bounds_padded(bounds)) &&
            !visit_body(search, entry->slot, entry->at)) {
            return false;
        }
    }
    return ab_search_hitboxes(mover->query.world, search->region, visit_unmoved, search);
}

static bool search_obstacles(const ab_solids *solids, const ab_region *region,
                             ab_solid_visitor visit, void *context) {
    const ab_mover *mover = (const ab_mover *)solids;
    obstacle_search outer = {mover, region, visit, context}, search = outer;
    if (mover->drops_all || !vec_is_zero(mover->plank_normal)) {
        search.visit = relay_kept;
        search.context = &outer;
    }
    if (mover->only != AB_NO_SLOT) {
        return visit_body(&search, mover->only, mover->query.world->bodies.poses[mover->only].at);
    }
    return mover->tiles->search(mover->tiles, region, search.visit, search.context) &&
           (mover->options.skip_bodies || search_bodies(&search));
}

static void begin_ignoring(ab_mover *mover, const ab_rules *rules, const abut_world *world,
                           const abut_map *map, const ab_posed *body, uint32_t ignore) {
    const abut_move_desc *desc = rules->desc;
    mover->rules = rules;
    mover->body = *body;
    mover->status = ABUT_OK;
    mover->slot = mover->only = mover->skip = AB_NO_SLOT;
    mover->category = mover->yielding = 0;
    mover->ledger = NULL;
    mover->drops_all = false;
    mover->plank_normal = vec(0, 0);
    mover->ignore = ignore | desc->ignore;
    mover->options =
        (abut_world_query){.filter.ignore = mover->ignore | desc->cross,
                           .ignore_bodies = desc->ignore_bodies,
                           .ignore_body_count = desc->ignore_body_count,
                           .accept = desc->accept,
                           .context = desc->context,
                           .skip_bodies = desc->skip_bodies || !world || world->bodies.count == 0};
    mover->query = (ab_query){.world = world, .options = &mover->options, .map = map};
    mover->tiles = ab_query_solids(&mover->query, SCOPE_TILES, &mover->seen);
    mover->solids = *mover->tiles;
    mover->solids.search = search_obstacles;
}

void ab_mover_begin(ab_mover *mover, const ab_rules *rules, const abut_world *world,
                    const abut_map *map, const abut_shape *shape, const abut_pose *pose) {
    ab_posed body = ab_pose_shape(shape, pose);
    begin_ignoring(mover, rules, world, map, &body, 0);
}

uint32_t ab_trunk_of(const abut_world *world, uint32_t slot) {
    uint32_t index = 0;
    for (const ab_hitbox *hitbox = FIRST_HITBOX(&world->bodies, slot); hitbox;
         hitbox = next_hitbox(&world->bodies, hitbox), index++) {
        if (!hitbox->off && !hitbox->sensor) {
            return index;
        }
    }
    return 0;
}

void ab_mover_begin_body(ab_mover *mover, const ab_rules *rules, const abut_world *world,
                         uint32_t slot, ab_ledger *ledger) {
    ab_hitbox trunk = hitbox_in_body(&world->bodies, slot, ab_trunk_of(world, slot));
    const ab_moved_body *entry = ledger ? ledger_find(ledger, slot) : NULL;
    abut_pose pose = world->bodies.poses[slot];
    pose.at = entry ? entry->at : pose.at;
    ab_posed body = ab_pose_shape(shape_of(world, &trunk), &pose);
    begin_ignoring(mover, rules, world, world->map, &body, trunk.ignore);
    mover->slot = slot;
    mover->category = trunk.category;
    mover->yielding = trunk.sensor ? UINT32_MAX : 0;
    mover->ledger = ledger;
}

abut_status ab_check_moving_body(const ab_rules *rules, const abut_world *world, abut_body body) {
    abut_status status = ab_check_body(world, body, rules->desc->error);
    if (status != ABUT_OK) {
        return status;
    }
    uint32_t slot = body_slot(body);
    ab_hitbox trunk = hitbox_in_body(&world->bodies, slot, ab_trunk_of(world, slot));
    return blame(rules, shape_has_area(shape_of(world, &trunk)) ? ABUT_OK : ABUT_NO_AREA, "body");
}

ab_strike ab_mover_advance(ab_mover *mover, ab_posed *body, abut_vec delta) {
    ab_strike strike = {.impact.t = 1};
    if (mover->status == ABUT_OK) {
        strike = ab_advance(body, delta, &mover->solids);
        mover->status = strike.status;
    }
    strike.hit &= mover->status == ABUT_OK;
    return strike;
}

bool ab_mover_free(ab_mover *mover) {
    abut_verdict stuck = ab_free_body(&mover->body, &mover->solids);
    mover->status = first_failure(mover->status, stuck.status);
    return mover->status == ABUT_OK && !stuck.hit;
}

abut_response ab_response_to(const ab_mover *mover, const ab_source *source) {
    const abut_move_desc *desc = mover->rules->desc;
    if (!(desc->slide | desc->stop | desc->bounce | desc->push)) {
        return desc->response;
    }
    uint32_t category = ab_query_name(&mover->query, source).category;
    if (category & desc->push) {
        bool gives_way =
            source_is_body(source) &&
            !(mover->query.world->bodies.traits[body_slot(source->owner)] & TRAIT_STATIC);
        return gives_way ? ABUT_PUSH : ABUT_SLIDE;
    }
    if (category & (desc->stop | desc->bounce)) {
        return category & desc->stop ? ABUT_STOP : ABUT_BOUNCE;
    }
    return category & desc->slide ? ABUT_SLIDE : desc->response;
}

abut_status ab_begin_prober(ab_mover *mover, ab_rules *rules, const abut_move_desc *desc,
                            const abut_world *world, const abut_prober *from) {
    abut_status status = ab_read_rules(desc, rules);
    if (status != ABUT_OK || !world) {
        return status != ABUT_OK ? status : blame(rules, ABUT_BAD_ARGUMENT, "world");
    }
    if (from->body && from->shape) {
        return ab_fail(rules->desc->error, ABUT_BAD_ARGUMENT,
                       "from: give a body or a shape, not both");
    }
    status = from->shape ? ab_check_mover(rules, from->shape, &from->pose)
                         : ab_check_moving_body(rules, world, from->body);
    if (status == ABUT_OK && from->shape) {
        ab_mover_begin(mover, rules, world, world->map, from->shape, &from->pose);
    } else if (status == ABUT_OK) {
        ab_mover_begin_body(mover, rules, world, body_slot(from->body), NULL);
    }
    return status;
}
