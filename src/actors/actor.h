// An actor is a shape or a body that is being moved or probed in a world. It connects motion/,
// which knows nothing of worlds, to the world's bodies: it owns an ab_scene, and chooses which
// bodies that scene contains.
//
// Terms that are used throughout actors/:
//   mover           The body that the public call moves. Other actors stand for the bodies that
//                   the mover pushes or carries.
//   slot            A body's index in the world's arrays.
//   primary hitbox  The one hitbox with which a body collides when it moves.
//   pair            An actor that sees one other body and nothing else.
#ifndef ABUT_ACTORS_ACTOR_H
#define ABUT_ACTORS_ACTOR_H

#include "actors/pending_positions.h"
#include "motion/scene/scene_solids.h"
#include "motion/sweep.h"
#include "world/query/query.h"
#include "world/query/shortlist.h"

#define AB_NO_SLOT UINT32_MAX

// The state that all the actors of one public call share. That includes the scene cache, so an
// actor must call scene_clear_cache() after another actor has been used.
typedef struct ab_call_context {
    ab_settings settings;
    const abut_world *world; // Null for a move through a map alone.
    const abut_map *map;     // May be null.
    // No other thread and no callback searches the world during the call.
    bool has_exclusive_world;
    uint32_t mover_slot; // AB_NO_SLOT if the call has no mover.
    // Other actors collide with the mover even if the descriptor ignores or crosses the mover's
    // category. This lets riders be set down on a walker that ignores its own kind.
    bool mover_is_always_solid;
    ab_scene_cache cache;
} ab_call_context;

// Which of the world's bodies are in an actor's scene. The last two must stay last, since one
// comparison tests for both.
typedef enum ab_visible_bodies {
    SEES_ALL_BODIES,
    SEES_NON_RIDERS,     // All but the pending bodies that have `rides` set.
    SEES_PENDING_BODIES, // Only those that have an entry in ab_actor::pending.
    SEES_ONE_BODY,       // Only ab_actor::only_slot.
    SEES_NO_BODY
} ab_visible_bodies;

// An actor holds pointers into itself, so it must not be copied.
typedef struct ab_actor {
    ab_scene scene;
    ab_call_context *call;
    abut_vec at;

    uint32_t slot;       // AB_NO_SLOT for a shape that is not in the world.
    uint32_t category;   // Of its primary hitbox. Other hitboxes may ignore this category.
    uint32_t ignore;     // The categories that it neither collides with nor reports.
    uint32_t own_ignore; // The part of `ignore` that comes from its primary hitbox.
    ab_visible_bodies visible;
    uint32_t only_slot;         // With SEES_ONE_BODY: the body that it sees,
    const abut_pose *only_pose; // and the pose in which it sees that body.
    uint32_t skipped_slot;      // A body that is left out of the scene, or AB_NO_SLOT.
    uint32_t passes_through;    // Bodies of these categories block it only if they are static.
    ab_pending *pending;        // If null, it sees every body where the world has it.

    abut_world_query options;
    ab_query query; // Used to filter and identify solids. Its query shape is not set.
} ab_actor;

// Checks the descriptor and derives the call's settings from it. The world may be null.
AB_INLINE abut_status begin_call_context(ab_call_context *call, const abut_world *world,
                                         const abut_move_desc *desc) {
    call->world = world;
    call->has_exclusive_world = call->mover_is_always_solid = false;
    call->mover_slot = AB_NO_SLOT;
    call->map = world ? world->map : NULL;
    return ab_read_settings(desc, &call->settings);
}

// Makes an actor for a shape that is not in the world. The shape and pose must be valid, and the
// call must have a world or a map.
void ab_actor_begin(ab_actor *actor, ab_call_context *call, const abut_shape *shape,
                    const abut_pose *pose);

// Makes an actor for a body of the world, at its pending position if it has one. `pending` may be
// null.
void ab_actor_begin_body(ab_actor *actor, ab_call_context *call, uint32_t slot,
                         ab_pending *pending);

// Makes an actor for the body in `slot`, placed at `at`, that sees no map and no body but `other`,
// placed at `pose`. The actor keeps the pointer `pose`.
void ab_actor_begin_pair(ab_actor *actor, ab_call_context *call, uint32_t slot, abut_vec at,
                         uint32_t other, const abut_pose *pose);

// Pushes the actor out of any solids that it overlaps, as the start of a move does. The verdict is
// `hit` if the actor is stuck.
abut_verdict ab_depenetrate_actor(ab_actor *actor);

// Visits the bodies whose bounds in the world meet a region, in any order. Bodies of the `ignore`
// categories may be left out. The search stops and returns false if `visit` returns false.
bool ab_search_body_slots(const ab_call_context *call, uint32_t ignore, const ab_region *region,
                          bool (*visit)(void *context, uint32_t slot), void *context);

// Whether the mover may carry or push a body. The body must not be static, and its primary hitbox
// must be on, have area and pass the mover's filters.
bool ab_can_displace(const ab_actor *mover, uint32_t slot);

// Validates a public call's arguments, then begins the call's context and an actor for the body or
// the shape in `from`.
abut_status ab_actor_check_and_begin(ab_actor *actor, ab_call_context *call,
                                     const abut_move_desc *desc, const abut_world *world,
                                     const abut_prober *from);

// Reports why check_moving_body() has failed: a bad world or handle, or a shape with no area.
abut_status ab_report_immobile(const ab_call_context *call, abut_body body);

// The index of a body's first hitbox that is on and is not a sensor, or 0 if it has none.
uint32_t ab_first_solid_hitbox(const abut_world *world, uint32_t slot);

// Only a body with TRAIT_FILTERED can have a primary hitbox other than its first.
AB_INLINE uint32_t primary_hitbox_index(const abut_world *world, uint32_t slot) {
    return world->bodies.traits[slot] & TRAIT_FILTERED ? ab_first_solid_hitbox(world, slot) : 0;
}

// Checks that a body exists and that its primary hitbox has area.
AB_INLINE abut_status check_moving_body(const ab_call_context *call, abut_body body) {
    const abut_world *world = call->world;
    if (AB_RARELY(!world || !body_exists(&world->bodies, body))) {
        return ab_report_immobile(call, body);
    }
    uint32_t slot = body_slot(body);
    ab_hitbox primary = hitbox_in_body(&world->bodies, slot, primary_hitbox_index(world, slot));
    return shape_has_area(shape_of(world, &primary)) ? ABUT_OK : ab_report_immobile(call, body);
}

// Whether a hitbox belongs to another body and does not ignore the actor's category.
AB_INLINE bool actor_interacts_with(const ab_actor *actor, uint32_t slot, const ab_hitbox *hitbox) {
    return slot != actor->slot && !(hitbox->ignore & actor->category);
}

AB_INLINE bool actor_passes_through(const ab_actor *actor, uint32_t slot, const ab_hitbox *hitbox) {
    return (hitbox->category & actor->passes_through) &&
           !(actor->query.world->bodies.traits[slot] & TRAIT_STATIC);
}

AB_INLINE bool is_movable_body(const abut_world *world, const ab_source *source) {
    return source_is_body(source) &&
           !(world->bodies.traits[body_slot(source->owner)] & TRAIT_STATIC);
}

// Whether a platform has crushed the actor's body by a small depth. The actor then tolerates a
// shallow overlap with static bodies too, instead of being pushed out of the platform.
AB_INLINE bool has_shallow_crush(const ab_actor *actor) {
    return actor->slot != AB_NO_SLOT &&
           carrier_of(&actor->query.world->bodies, actor->slot) == CARRIER_SHALLOW_CRUSH;
}

// The public description of the tile or hitbox that a solid belongs to.
AB_INLINE abut_found identify_source(const ab_actor *actor, const ab_source *source) {
    abut_found name;
    name_source(&actor->query, source, &name);
    return name;
}

AB_INLINE abut_found identify_touch(const ab_actor *actor, const ab_move_contact *touch) {
    ab_source source = contact_source(&actor->scene, touch);
    return identify_source(actor, &source);
}

AB_INLINE abut_status require_up(const ab_settings *settings) {
    return settings->has_up
               ? ABUT_OK
               : ab_fail(settings->desc->error, ABUT_BAD_ARGUMENT, "up: this probe needs it");
}

#endif
