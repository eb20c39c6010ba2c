#include "actors/actor.h"

#include "motion/depenetrate.h"

typedef struct body_search {
    const ab_actor *actor;
    const ab_region *region;
    ab_solid_visitor visit;
    void *context;
} body_search;

static bool visit_hitbox(const body_search *search, uint32_t slot, const ab_hitbox *hitbox,
                         uint32_t index, const abut_pose *pose) {
    const ab_actor *actor = search->actor;
    if (slot == actor->skip || actor_passes(actor, slot, hitbox) ||
        !actor_heeds(actor, slot, hitbox)) {
        return true;
    }
    bool sees = actor->stage->shows_mover && slot == actor->stage->mover
                    ? !hitbox->sensor && !(hitbox->category & actor->own_ignore)
                    : query_sees(&actor->query, slot, hitbox, index);
    return !sees || ab_search_hitbox(actor->query.world, slot, hitbox, index, pose, search->region,
                                     search->visit, search->context);
}

static bool visit_body(const body_search *search, uint32_t slot, const abut_pose *pose) {
    const ab_bodies *bodies = &search->actor->query.world->bodies;
    uint32_t index = 0;
    for (const ab_hitbox *hitbox = FIRST_HITBOX(bodies, slot); hitbox;
         hitbox = next_hitbox(bodies, hitbox), index++) {
        if (!hitbox->off && !visit_hitbox(search, slot, hitbox, index, pose)) {
            return false;
        }
    }
    return true;
}

static bool visit_unmoved(void *context, uint32_t slot) {
    const body_search *search = context;
    const ab_actor *actor = search->actor;
    return slot == actor->slot || (actor->pending && pending_find(actor->pending, slot)) ||
           visit_body(search, slot, &actor->query.world->bodies.poses[slot]);
}

static bool visit_entry(const body_search *search, const ab_moved_body *entry) {
    const ab_actor *actor = search->actor;
    const ab_bodies *bodies = &actor->query.world->bodies;
    const ab_substep *substep = actor->pending->substep;
    if (is_platform(actor->pending, entry)) {
        return visit_body(search, entry->slot,
                          substep->has_arrived ? &substep->to : &substep->from);
    }
    abut_bounds bounds = body_bounds_at(bodies, entry->slot, entry->at);
    if ((entry->rides && actor->sight == SEES_NO_RIDER) || !(bounds.min.x <= bounds.max.x) ||
        !region_meets(search->region, bounds)) {
        return true;
    }
    abut_pose pose = bodies->poses[entry->slot];
    pose.at = entry->at;
    return visit_body(search, entry->slot, &pose);
}

bool ab_search_slots(const ab_stage *stage, uint32_t ignore, const ab_region *region,
                     bool (*visit)(void *context, uint32_t slot), void *context) {
    ab_items bodies = bodies_but(stage->world, ignore);
    return (stage->has_the_world ? ab_lookup_alone : ab_lookup)(
        &bodies, region, &(ab_item_visitor){visit, NULL, context});
}

static bool search_bodies(const void *owner, const ab_region *region, ab_solid_visitor visit,
                          void *context) {
    const ab_actor *actor = owner;
    body_search search = {actor, region, visit, context};
    if (actor->sight >= SEES_ONE) {
        return actor->sight == SEES_NO_BODY || visit_body(&search, actor->only, actor->only_pose);
    }
    for (uint32_t i = 0; actor->pending && i < actor->pending->count; i++) {
        const ab_moved_body *entry = &actor->pending->entries[i];
        if (entry->slot != actor->slot && !visit_entry(&search, entry)) {
            return false;
        }
    }
    uint32_t ignore = actor->stage->shows_mover ? actor->own_ignore : actor->options.filter.ignore;
    return actor->sight == SEES_ENTRIES ||
           ab_search_slots(actor->stage, ignore, region, visit_unmoved, &search);
}

static bool can_move(const void *owner, const ab_source *source) {
    const ab_actor *actor = owner;
    return is_pinched(actor) ? source_is_body(source) : is_movable(actor->query.world, source);
}

static bool accepts(const void *owner, const ab_source *source) {
    const ab_actor *actor = owner;
    abut_found name = ab_query_name(&actor->query, source);
    return actor->options.accept(actor->options.context, &name);
}

AB_INLINE void begin_ignoring(ab_actor *actor, ab_stage *stage, const abut_shape *shape,
                              const abut_pose *pose, const abut_vec *at, uint32_t ignore) {
    static const ab_scene_hooks with_bodies = {search_bodies, can_move, accepts};
    static const ab_scene_hooks map_alone = {.accepts = accepts};
    const abut_move_desc *desc = stage->settings.desc;
    const abut_world *world = stage->world;
    actor->stage = stage;
    actor->at = *at;
    actor->slot = actor->skip = AB_NO_SLOT;
    actor->sight = SEES_ALL;
    actor->own_ignore = ignore;
    actor->category = actor->yielding = 0;
    actor->pending = NULL;
    actor->ignore = ignore | desc->ignore;
    // Field by field, since clearing it whole takes as long as a short move.
    abut_world_query *options = &actor->options;
    options->filter = (abut_filter){.ignore = actor->ignore | desc->cross};
    options->ignore_bodies = desc->ignore_bodies;
    options->ignore_body_count = desc->ignore_body_count;
    options->accept = desc->accept;
    options->context = desc->context;
    options->skip_map = false;
    options->skip_bodies = desc->skip_bodies || !world || world->bodies.count == 0;
    actor->query.world = world;
    actor->query.options = &actor->options;
    actor->query.map = stage->map;
    ab_scene *scene = &actor->scene;
    scene->settings = &stage->settings;
    scene->map = stage->map;
    scene->ignore = actor->ignore | desc->cross;
    scene->hooks = actor->options.skip_bodies ? &map_alone : &with_bodies;
    scene->owner = actor;
    scene->allocator = allocator_of(world, stage->map);
    scene->cache = &stage->cache;
    scene_begin(scene, shape, pose, *at);
}

void ab_actor_begin(ab_actor *actor, ab_stage *stage, const abut_shape *shape,
                    const abut_pose *pose) {
    begin_ignoring(actor, stage, shape, pose, &pose->at, 0);
}

uint32_t ab_first_solid_hitbox(const abut_world *world, uint32_t slot) {
    uint32_t index = 0;
    for (const ab_hitbox *hitbox = FIRST_HITBOX(&world->bodies, slot); hitbox;
         hitbox = next_hitbox(&world->bodies, hitbox), index++) {
        if (!hitbox->off && !hitbox->sensor) {
            return index;
        }
    }
    return 0;
}

void ab_actor_begin_body(ab_actor *actor, ab_stage *stage, uint32_t slot, ab_pending *pending) {
    const abut_world *world = stage->world;
    ab_hitbox collider = hitbox_in_body(&world->bodies, slot, collider_of(world, slot));
    const ab_moved_body *entry = pending ? pending_find(pending, slot) : NULL;
    const abut_pose *pose = &world->bodies.poses[slot];
    begin_ignoring(actor, stage, shape_of(world, &collider), pose, entry ? &entry->at : &pose->at,
                   collider.ignore);
    actor->slot = slot;
    actor->category = collider.category;
    actor->yielding = collider.sensor ? UINT32_MAX : 0;
    actor->pending = pending;
}

void ab_actor_begin_pair(ab_actor *actor, ab_stage *stage, uint32_t slot, abut_vec at,
                         uint32_t other, const abut_pose *pose) {
    ab_actor_begin_body(actor, stage, slot, NULL);
    actor->at = at;
    actor->sight = SEES_ONE;
    actor->only = other;
    actor->only_pose = pose;
    actor->scene.map = NULL;
    scene_set_magnitude(&actor->scene, vec_largest(at));
}

abut_verdict ab_free_actor(ab_actor *actor) {
    return touches_at(&actor->scene, actor->at)->overlaps
               ? ab_depenetrate(&actor->scene, &actor->at)
               : (abut_verdict){.hit = false};
}

bool ab_can_shift(const ab_actor *mover, uint32_t slot) {
    const abut_world *world = mover->query.world;
    if (world->bodies.traits[slot] & TRAIT_STATIC) {
        return false;
    }
    uint32_t index = collider_of(world, slot);
    ab_hitbox collider = hitbox_in_body(&world->bodies, slot, index);
    return !collider.off && shape_has_area(shape_of(world, &collider)) &&
           query_sees(&mover->query, slot, &collider, index);
}

abut_status ab_explain_immobile(const ab_stage *stage, abut_body body) {
    abut_status status = ab_check_body(stage->world, body, stage->settings.desc->error);
    return status != ABUT_OK ? status : blame(&stage->settings, ABUT_NO_AREA, "body");
}

abut_status ab_begin_prober(ab_actor *actor, ab_stage *stage, const abut_move_desc *desc,
                            const abut_world *world, const abut_prober *from) {
    const ab_settings *settings = &stage->settings;
    abut_status status = stage_begin(stage, world, desc);
    if (status != ABUT_OK || !world) {
        return status != ABUT_OK ? status : blame(settings, ABUT_BAD_ARGUMENT, "world");
    }
    if (from->body && from->shape) {
        return ab_fail(settings->desc->error, ABUT_BAD_ARGUMENT,
                       "from: give a body or a shape, not both");
    }
    status = from->shape ? ab_check_mover(settings, from->shape, &from->pose)
                         : check_moving_body(stage, from->body);
    if (status == ABUT_OK && from->shape) {
        ab_actor_begin(actor, stage, from->shape, &from->pose);
    } else if (status == ABUT_OK) {
        ab_actor_begin_body(actor, stage, body_slot(from->body), NULL);
    }
    return status;
}
