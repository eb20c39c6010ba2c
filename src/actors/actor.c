// Implements the hooks through which an actor's scene finds bodies. Bodies that have a pending
// position are read from the pending list, and all others from the world's broad phase.
#include "actors/actor.h"

#include "motion/depenetrate.h"

typedef struct actor_body_search {
    const ab_actor *actor;
    const ab_region *region;
    ab_solid_visitor visit;
    void *context;
} actor_body_search;

static bool visit_hitbox_if_solid(const actor_body_search *search, uint32_t slot,
                                  const ab_hitbox *hitbox, uint32_t index, const abut_pose *pose) {
    const ab_actor *actor = search->actor;
    if (slot == actor->skipped_slot || actor_passes_through(actor, slot, hitbox) ||
        !actor_interacts_with(actor, slot, hitbox)) {
        return true;
    }
    bool sees = actor->call->mover_is_always_solid && slot == actor->call->mover_slot
                    ? !hitbox->sensor && !(hitbox->category & actor->own_ignore)
                    : query_sees(&actor->query, slot, hitbox, index);
    return !sees || ab_search_hitbox(actor->query.world, slot, hitbox, index, pose, search->region,
                                     search->visit, search->context);
}

static bool visit_body_at_pose(const actor_body_search *search, uint32_t slot,
                               const abut_pose *pose) {
    const ab_bodies *bodies = &search->actor->query.world->bodies;
    uint32_t index = 0;
    for (const ab_hitbox *hitbox = FIRST_HITBOX(bodies, slot); hitbox;
         hitbox = next_hitbox(bodies, hitbox), index++) {
        if (!hitbox->off && !visit_hitbox_if_solid(search, slot, hitbox, index, pose)) {
            return false;
        }
    }
    return true;
}

// Skips the bodies that have a pending position, since visit_pending_body() handles those.
static bool visit_unmoved_body(void *context, uint32_t slot) {
    const actor_body_search *search = context;
    const ab_actor *actor = search->actor;
    return slot == actor->slot || (actor->pending && pending_find(actor->pending, slot)) ||
           visit_body_at_pose(search, slot, &actor->query.world->bodies.poses[slot]);
}

// A platform is seen at the start or the end of its substep. Any other body is seen at its pending
// position, unless its bounds are empty or miss the region.
static bool visit_pending_body(const actor_body_search *search, const ab_pending_body *entry) {
    const ab_actor *actor = search->actor;
    const ab_bodies *bodies = &actor->query.world->bodies;
    const ab_substep *substep = actor->pending->substep;
    if (is_platform_entry(actor->pending, entry)) {
        return visit_body_at_pose(search, entry->slot,
                                  substep->has_arrived ? &substep->to : &substep->from);
    }
    abut_bounds bounds = body_bounds_at(bodies, entry->slot, entry->at);
    if ((entry->rides && actor->visible == SEES_NON_RIDERS) || !(bounds.min.x <= bounds.max.x) ||
        !region_meets(search->region, bounds)) {
        return true;
    }
    abut_pose pose = bodies->poses[entry->slot];
    pose.at = entry->at;
    return visit_body_at_pose(search, entry->slot, &pose);
}

bool ab_search_body_slots(const ab_call_context *call, uint32_t ignore, const ab_region *region,
                          bool (*visit)(void *context, uint32_t slot), void *context) {
    ab_items bodies = bodies_not_ignored(call->world, ignore);
    return (call->has_exclusive_world ? ab_search_region_alone : ab_search_region)(
        &bodies, region, &(ab_item_visitor){visit, NULL, context});
}

static bool search_visible_bodies(const void *owner, const ab_region *region,
                                  ab_solid_visitor visit, void *context) {
    const ab_actor *actor = owner;
    actor_body_search search = {actor, region, visit, context};
    if (actor->visible >= SEES_ONE_BODY) {
        return actor->visible == SEES_NO_BODY ||
               visit_body_at_pose(&search, actor->only_slot, actor->only_pose);
    }
    for (uint32_t i = 0; actor->pending && i < actor->pending->count; i++) {
        const ab_pending_body *entry = &actor->pending->entries[i];
        if (entry->slot != actor->slot && !visit_pending_body(&search, entry)) {
            return false;
        }
    }
    uint32_t ignore =
        actor->call->mover_is_always_solid ? actor->own_ignore : actor->options.filter.ignore;
    return actor->visible == SEES_PENDING_BODIES ||
           ab_search_body_slots(actor->call, ignore, region, visit_unmoved_body, &search);
}

// The scene's hook for movable solids. A shallow overlap with such a solid does not push the actor
// out, but only keeps it from going deeper.
static bool tolerates_overlap_with(const void *owner, const ab_source *source) {
    const ab_actor *actor = owner;
    return has_shallow_crush(actor) ? source_is_body(source)
                                    : is_movable_body(actor->query.world, source);
}

static bool user_accepts_source(const void *owner, const ab_source *source) {
    const ab_actor *actor = owner;
    abut_found name = ab_name_query_target(&actor->query, source);
    return actor->options.accept(actor->options.context, &name);
}

// `at` is used in place of the pose's position.
AB_INLINE void begin_actor(ab_actor *actor, ab_call_context *call, const abut_shape *shape,
                           const abut_pose *pose, const abut_vec *at, uint32_t own_ignore) {
    static const ab_scene_hooks with_bodies = {search_visible_bodies, tolerates_overlap_with,
                                               user_accepts_source};
    static const ab_scene_hooks map_alone = {.accepts = user_accepts_source};
    const abut_move_desc *desc = call->settings.desc;
    const abut_world *world = call->world;
    actor->call = call;
    actor->at = *at;
    actor->slot = actor->skipped_slot = AB_NO_SLOT;
    actor->visible = SEES_ALL_BODIES;
    actor->own_ignore = own_ignore;
    actor->category = actor->passes_through = 0;
    actor->pending = NULL;
    actor->ignore = own_ignore | desc->ignore;
    // The options are set field by field, because clearing the struct takes as long as a short
    // move.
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
    actor->query.map = call->map;
    ab_scene *scene = &actor->scene;
    scene->settings = &call->settings;
    scene->map = call->map;
    scene->ignore = actor->ignore | desc->cross;
    scene->hooks = actor->options.skip_bodies ? &map_alone : &with_bodies;
    scene->owner = actor;
    scene->allocator = allocator_of(world, call->map);
    scene->cache = &call->cache;
    scene_begin(scene, shape, pose, *at);
}

void ab_actor_begin(ab_actor *actor, ab_call_context *call, const abut_shape *shape,
                    const abut_pose *pose) {
    begin_actor(actor, call, shape, pose, &pose->at, 0);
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

void ab_actor_begin_body(ab_actor *actor, ab_call_context *call, uint32_t slot,
                         ab_pending *pending) {
    const abut_world *world = call->world;
    ab_hitbox primary = hitbox_in_body(&world->bodies, slot, primary_hitbox_index(world, slot));
    const ab_pending_body *entry = pending ? pending_find(pending, slot) : NULL;
    const abut_pose *pose = &world->bodies.poses[slot];
    begin_actor(actor, call, shape_of(world, &primary), pose, entry ? &entry->at : &pose->at,
                primary.ignore);
    actor->slot = slot;
    actor->category = primary.category;
    // A body that is only a sensor is stopped by nothing but the map and static bodies.
    actor->passes_through = primary.sensor ? UINT32_MAX : 0;
    actor->pending = pending;
}

void ab_actor_begin_pair(ab_actor *actor, ab_call_context *call, uint32_t slot, abut_vec at,
                         uint32_t other, const abut_pose *pose) {
    ab_actor_begin_body(actor, call, slot, NULL);
    actor->at = at;
    actor->visible = SEES_ONE_BODY;
    actor->only_slot = other;
    actor->only_pose = pose;
    actor->scene.map = NULL;
    scene_set_magnitude(&actor->scene, vec_largest(at));
}

abut_verdict ab_depenetrate_actor(ab_actor *actor) {
    return contacts_at(&actor->scene, actor->at)->overlaps
               ? ab_depenetrate(&actor->scene, &actor->at)
               : (abut_verdict){.hit = false};
}

bool ab_can_displace(const ab_actor *mover, uint32_t slot) {
    const abut_world *world = mover->query.world;
    if (world->bodies.traits[slot] & TRAIT_STATIC) {
        return false;
    }
    uint32_t index = primary_hitbox_index(world, slot);
    ab_hitbox primary = hitbox_in_body(&world->bodies, slot, index);
    return !primary.off && shape_has_area(shape_of(world, &primary)) &&
           query_sees(&mover->query, slot, &primary, index);
}

abut_status ab_report_immobile(const ab_call_context *call, abut_body body) {
    abut_status status = ab_check_body(call->world, body, call->settings.desc->error);
    return status != ABUT_OK ? status : blame(&call->settings, ABUT_NO_AREA, "body");
}

abut_status ab_actor_check_and_begin(ab_actor *actor, ab_call_context *call,
                                     const abut_move_desc *desc, const abut_world *world,
                                     const abut_prober *from) {
    const ab_settings *settings = &call->settings;
    abut_status status = begin_call_context(call, world, desc);
    if (status != ABUT_OK || !world) {
        return status != ABUT_OK ? status : blame(settings, ABUT_BAD_ARGUMENT, "world");
    }
    if (from->body && from->shape) {
        return ab_fail(settings->desc->error, ABUT_BAD_ARGUMENT,
                       "from: give a body or a shape, not both");
    }
    status = from->shape ? ab_check_mover(settings, from->shape, &from->pose)
                         : check_moving_body(call, from->body);
    if (status == ABUT_OK && from->shape) {
        ab_actor_begin(actor, call, from->shape, &from->pose);
    } else if (status == ABUT_OK) {
        ab_actor_begin_body(actor, call, body_slot(from->body), NULL);
    }
    return status;
}
