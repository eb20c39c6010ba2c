// Saving and restoring are the same copy, in opposite directions. All memory is allocated before
// anything is overwritten, so a failure changes nothing.
#include "world/snapshot/snapshot.h"

#include "base/copy.h"
#include "base/error.h"
#include "tiles/storage/map_copy.h"
#include "world/bodies/categories.h"

// The parts that a world and a snapshot both have, as the target and the source of a copy.
typedef struct state_target {
    const abut_allocator *allocator;
    ab_bodies *bodies;
    ab_shape_store *shapes;
    ab_contacts *contacts;
    abut_map *map;
} state_target;

typedef struct state_source {
    const ab_bodies *bodies;
    const ab_shape_store *shapes;
    const ab_contacts *contacts;
    const abut_map *map;
} state_source;

#define EACH_CONTACT_LIST(DO)                                                                      \
    DO(still, ab_chain_links)                                                                      \
    DO(kept_constraints, ab_kept_constraint)                                                       \
    DO(keys, ab_contact_key)                                                                       \
    DO(last_keys, ab_contact_key)                                                                  \
    DO(last_tiles, abut_tile_contact)                                                              \
    DO(tiles, abut_tile_contact)                                                                   \
    DO(all, abut_body_contact)

static bool reserve_contacts_copy(ab_contacts *to, const abut_allocator *allocator,
                                  const ab_contacts *from) {
    bool fits = true;
#define RESERVE_CONTACT_LIST(list, type)                                                           \
    fits = fits && ab_array_reserve(allocator, &to->list, from->list.count, sizeof(type));
    EACH_CONTACT_LIST(RESERVE_CONTACT_LIST)
#undef RESERVE_CONTACT_LIST
    return fits;
}

static void copy_contact_lists(ab_contacts *to, const ab_contacts *from) {
#define COPY_CONTACT_LIST(list, type) array_copy(&to->list, &from->list, sizeof(type));
    EACH_CONTACT_LIST(COPY_CONTACT_LIST)
#undef COPY_CONTACT_LIST
    to->still_body_changed = from->still_body_changed;
    to->separated = from->separated;
    to->no_events = from->no_events;
    to->chained = 0;
}

// ab_bodies_prepare_copy() must have been called. Returns false, with nothing changed, if memory
// ran out.
static bool copy_world_state(const state_target *to, const state_source *from) {
    bool with_map = to->map && from->map;
    ab_array fresh = {0};
    if (!ab_shapes_prepare_copy(to->shapes, to->allocator, from->shapes) ||
        !reserve_contacts_copy(to->contacts, to->allocator, from->contacts) ||
        (with_map && !ab_map_prepare_copy(to->map, from->map, &fresh))) {
        return false;
    }
    ab_bodies_copy(to->bodies, from->bodies);
    ab_shapes_copy(to->shapes, from->shapes);
    copy_contact_lists(to->contacts, from->contacts);
    if (with_map) {
        ab_map_copy(to->map, from->map, &fresh);
    }
    return true;
}

abut_snapshot *abut_snapshot_create(const abut_snapshot_desc *desc, abut_error *error) {
    abut_allocator allocator = desc ? desc->allocator : (abut_allocator){0};
    if (ab_check_allocator(&allocator, error) != ABUT_OK) {
        return NULL;
    }
    abut_snapshot *snapshot = ab_allocate(&allocator, 1, sizeof *snapshot);
    if (!snapshot) {
        ab_blame(error, ABUT_OUT_OF_MEMORY, "snapshot");
        return NULL;
    }
    *snapshot = (abut_snapshot){.allocator = allocator};
    return snapshot;
}

void ab_snapshot_free(abut_snapshot *snapshot) {
    const abut_allocator *allocator = &snapshot->allocator;
    ab_bodies_free(&snapshot->bodies, allocator);
    ab_shapes_free(&snapshot->shapes, allocator);
    ab_contacts_free(&snapshot->contacts, allocator);
    ab_array_free(allocator, &snapshot->changed, sizeof(bool));
    abut_map_destroy(snapshot->map);
}

void abut_snapshot_destroy(abut_snapshot *snapshot) {
    if (snapshot) {
        abut_allocator allocator = snapshot->allocator;
        ab_snapshot_free(snapshot);
        ab_release(&allocator, snapshot, 1, sizeof *snapshot);
    }
}

abut_status abut_world_save(const abut_world *world, abut_snapshot *snapshot, abut_error *error) {
    if (!world || !snapshot) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, world ? "snapshot" : "world");
    }
    const abut_allocator *allocator = &snapshot->allocator;
    uint32_t count = world->bodies.slot_count;
    abut_map *map = world->map ? snapshot->map : NULL;
    if (world->map && !map) {
        map = abut_map_create(&(abut_map_desc){.allocator = *allocator}, NULL);
    }
    state_target to = {allocator, &snapshot->bodies, &snapshot->shapes, &snapshot->contacts, map};
    state_source from = {&world->bodies, &world->shapes, &world->contacts, world->map};
    if ((world->map && !map) || !ab_bodies_prepare_copy(to.bodies, allocator, from.bodies) ||
        !ab_array_reserve(allocator, &snapshot->changed, count, sizeof(bool)) ||
        !copy_world_state(&to, &from)) {
        abut_map_destroy(map != snapshot->map ? map : NULL);
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "saving a world");
    }
    abut_map_destroy(map != snapshot->map ? snapshot->map : NULL);
    snapshot->map = map;
    snapshot->changed.count = count;
    bool *changed = snapshot_changed_slots(snapshot);
    for (uint32_t slot = 0; slot < count; slot++) {
        changed[slot] = broad_has_moved(&world->broad, slot);
    }
    return ABUT_OK;
}

abut_status abut_world_restore(abut_world *world, const abut_snapshot *snapshot,
                               abut_error *error) {
    if (!world || !snapshot) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, world ? "snapshot" : "world");
    }
    state_target to = {&world->allocator, &world->bodies, &world->shapes, &world->contacts,
                       world->map};
    state_source from = {&snapshot->bodies, &snapshot->shapes, &snapshot->contacts, snapshot->map};
    if (!ab_bodies_prepare_copy(to.bodies, to.allocator, from.bodies) ||
        !ab_broad_reserve(&world->broad, world->bodies.capacity) ||
        !ab_reserve_categories_of(world, from.bodies) || !copy_world_state(&to, &from)) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "restoring a world");
    }
    ab_broad_reset(&world->broad);
    ab_reset_body_categories(world);
    world->statics.stale = true;
    const bool *changed = snapshot_changed_slots(snapshot);
    for (uint32_t slot = 0; slot < snapshot->bodies.slot_count; slot++) {
        if (changed[slot]) {
            broad_mark_moved(&world->broad, slot);
        }
    }
    return ABUT_OK;
}
