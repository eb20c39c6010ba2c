// A shape or a body that moves among a world's bodies: its scene, and which of them it sees.
#ifndef ABUT_ACTORS_ACTOR_H
#define ABUT_ACTORS_ACTOR_H

#include "actors/pending_positions.h"
#include "motion/sweep.h"
#include "world/query/query.h"

#define AB_NO_SLOT UINT32_MAX

// What all the actors of one call share.
typedef struct ab_stage {
    ab_settings settings;
    const abut_world *world; // Either of these two may be null.
    const abut_map *map;
    bool has_the_world; // Nothing else searches it during the call: no thread, and no callback.
    uint32_t mover;     // The slot of the body that the call moves, or AB_NO_SLOT.
    bool shows_mover;   // Others meet it, even if the descriptor ignores or crosses its own kind.
    ab_scene_cache cache;
} ab_stage;

// Which of the world's bodies an actor looks for.
typedef enum ab_sight {
    SEES_ALL,
    SEES_NO_RIDER,
    SEES_ENTRIES, // Those of its list of pending bodies.
    SEES_ONE,     // ab_actor::only.
    SEES_NO_BODY
} ab_sight;

// It points into itself, so it is never copied.
typedef struct ab_actor {
    ab_scene scene;
    ab_stage *stage;
    abut_vec at;

    uint32_t slot;       // Its own, or AB_NO_SLOT for a shape that is not in the world.
    uint32_t category;   // What other hitboxes may ignore it by.
    uint32_t ignore;     // The categories that it neither meets nor reports.
    uint32_t own_ignore; // Those of them that its hitbox names.
    ab_sight sight;
    uint32_t only;
    const abut_pose *only_pose;
    uint32_t skip;       // A body that it does not see.
    uint32_t yielding;   // It passes through bodies of these categories, unless they are static.
    ab_pending *pending; // Null if nothing else moves.

    abut_world_query options;
    ab_query query; // Without an asker.
} ab_actor;

// Reads the descriptor. The world may be null.
AB_INLINE abut_status stage_begin(ab_stage *stage, const abut_world *world,
                                  const abut_move_desc *desc) {
    stage->world = world;
    stage->has_the_world = stage->shows_mover = false;
    stage->mover = AB_NO_SLOT;
    stage->map = world ? world->map : NULL;
    return ab_read_settings(desc, &stage->settings);
}

// For a good shape and pose, and a stage with a world or a map.
void ab_actor_begin(ab_actor *actor, ab_stage *stage, const abut_shape *shape,
                    const abut_pose *pose);

// For a body of the world, at its pending position. `pending` may be null.
void ab_actor_begin_body(ab_actor *actor, ab_stage *stage, uint32_t slot, ab_pending *pending);

// For a body at `at` that sees only another, under a pose, and no map.
void ab_actor_begin_pair(ab_actor *actor, ab_stage *stage, uint32_t slot, abut_vec at,
                         uint32_t other, const abut_pose *pose);

// Pushes the actor out of whatever it starts in, as a move would. It is `hit` if it is stuck.
abut_verdict ab_free_actor(ab_actor *actor);

// Visits the slots whose bounds in the world meet a region. It may leave out those of ignored
// categories.
bool ab_search_slots(const ab_stage *stage, uint32_t ignore, const ab_region *region,
                     bool (*visit)(void *context, uint32_t slot), void *context);

// Whether a body is one that the mover may carry or push.
bool ab_can_shift(const ab_actor *mover, uint32_t slot);

// Checks all that it is given, and begins the stage and whichever of those two is asked for.
abut_status ab_begin_prober(ab_actor *actor, ab_stage *stage, const abut_move_desc *desc,
                            const abut_world *world, const abut_prober *from);

// Says why a body cannot move.
abut_status ab_explain_immobile(const ab_stage *stage, abut_body body);

// The index of a body's first hitbox that is on and no sensor, or else 0.
uint32_t ab_first_solid_hitbox(const abut_world *world, uint32_t slot);

// The index of a body's primary collider: the hitbox that it moves with.
AB_INLINE uint32_t collider_of(const abut_world *world, uint32_t slot) {
    return world->bodies.traits[slot] & TRAIT_FILTERED ? ab_first_solid_hitbox(world, slot) : 0;
}

// Checks that a body exists and can move.
AB_INLINE abut_status check_moving_body(const ab_stage *stage, abut_body body) {
    const abut_world *world = stage->world;
    if (AB_RARELY(!world || !body_exists(&world->bodies, body))) {
        return ab_explain_immobile(stage, body);
    }
    uint32_t slot = body_slot(body);
    ab_hitbox collider = hitbox_in_body(&world->bodies, slot, collider_of(world, slot));
    return shape_has_area(shape_of(world, &collider)) ? ABUT_OK : ab_explain_immobile(stage, body);
}

// Whether a hitbox is another body's, and does not ignore the actor.
AB_INLINE bool actor_heeds(const ab_actor *actor, uint32_t slot, const ab_hitbox *hitbox) {
    return slot != actor->slot && !(hitbox->ignore & actor->category);
}

AB_INLINE bool actor_passes(const ab_actor *actor, uint32_t slot, const ab_hitbox *hitbox) {
    return (hitbox->category & actor->yielding) &&
           !(actor->query.world->bodies.traits[slot] & TRAIT_STATIC);
}

AB_INLINE bool is_movable(const abut_world *world, const ab_source *source) {
    return source_is_body(source) &&
           !(world->bodies.traits[body_slot(source->owner)] & TRAIT_STATIC);
}

AB_INLINE bool is_pinched(const ab_actor *actor) {
    return actor->slot != AB_NO_SLOT &&
           carrier_of(&actor->query.world->bodies, actor->slot) == CARRIER_PINCHED;
}

AB_INLINE abut_found actor_name(const ab_actor *actor, const ab_source *source) {
    abut_found name;
    name_source(&actor->query, source, &name);
    return name;
}

AB_INLINE abut_found name_touch(const ab_actor *actor, const ab_touch *touch) {
    ab_source source = source_of(&actor->scene, touch);
    return actor_name(actor, &source);
}

AB_INLINE abut_status require_up(const ab_settings *settings) {
    return settings->has_up
               ? ABUT_OK
               : ab_fail(settings->desc->error, ABUT_BAD_ARGUMENT, "up: this probe needs it");
}

#endif
