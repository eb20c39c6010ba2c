// Saving and restoring. Both are one copy, for which all room is made before anything changes.
#include "world/snapshot/snapshot.h"

#include "base/copy.h"
#include "tiles/storage/map_copy.h"
#include "world/bodies/categories.h"

// The parts that a world and a snapshot both have.
typedef struct target {
    const abut_allocator *allocator;
    ab_bodies *bodies;
    ab_shape_store *shapes;
    ab_contacts *contacts;
    abut_map *map;
} target;

typedef struct source {
    const ab_bodies *bodies;
    const ab_shape_store *shapes;
    const ab_contacts *contacts;
    const abut_map *map;
} source;

#define EACH_CONTACT_LIST(DO)                                                                      \
    DO(resting, ab_rest_links)                                                                     \
    DO(links, ab_kept_link)                                                                        \
    DO(keys, ab_contact_key)                                                                       \
    DO(replaced, ab_contact_key)                                                                   \
    DO(last_tiles, abut_tile_contact)                                                              \
    DO(tiles, abut_tile_contact)                                                                   \
    DO(all, abut_body_contact)

static bool reserve_contacts(ab_contacts *to, const abut_allocator *allocator,
                             const ab_contacts *from) {
    bool fits = true;
#define RESERVE(list, type)                                                                        \
    fits = fits && ab_array_reserve(allocator, &to->list, from->list.count, sizeof(type));
    EACH_CONTACT_LIST(RESERVE)
#undef RESERVE
    return fits;
}

static void copy_contacts(ab_contacts *to, const ab_contacts *from) {
#define COPY(list, type) array_copy(&to->list, &from->list, sizeof(type));
    EACH_CONTACT_LIST(COPY)
#undef COPY
    to->disturbed = from->disturbed;
    to->separated = from->separated;
    to->no_events = from->no_events;
    to->chained = 0;
}

// The bodies' room must have been made. False, with nothing changed, if memory ran out.
static bool copy_state(const target *to, const source *from) {
    bool with_map = to->map && from->map;
    ab_array fresh = {0};
    if (!ab_shapes_prepare_copy(to->shapes, to->allocator, from->shapes) ||
        !reserve_contacts(to->contacts, to->allocator, from->contacts) ||
        (with_map && !ab_map_prepare_copy(to->map, from->map, &fresh))) {
        return false;
    }
    ab_bodies_copy(to->bodies, from->bodies);
    ab_shapes_copy(to->shapes, from->shapes);
    copy_contacts(to->contacts, from->contacts);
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
    ab_array_free(allocator, &snapshot->touched, sizeof(bool));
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
    target to = {allocator, &snapshot->bodies, &snapshot->shapes, &snapshot->contacts, map};
    source from = {&world->bodies, &world->shapes, &world->contacts, world->map};
    if ((world->map && !map) || !ab_bodies_prepare_copy(to.bodies, allocator, from.bodies) ||
        !ab_array_reserve(allocator, &snapshot->touched, count, sizeof(bool)) ||
        !copy_state(&to, &from)) {
        abut_map_destroy(map != snapshot->map ? map : NULL);
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "saving a world");
    }
    abut_map_destroy(map != snapshot->map ? snapshot->map : NULL);
    snapshot->map = map;
    snapshot->touched.count = count;
    bool *touched = snapshot_touched(snapshot);
    for (uint32_t slot = 0; slot < count; slot++) {
        touched[slot] = broad_is_touched(&world->broad, slot);
    }
    return ABUT_OK;
}

abut_status abut_world_restore(abut_world *world, const abut_snapshot *snapshot,
                               abut_error *error) {
    if (!world || !snapshot) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, world ? "snapshot" : "world");
    }
    target to = {&world->allocator, &world->bodies, &world->shapes, &world->contacts, world->map};
    source from = {&snapshot->bodies, &snapshot->shapes, &snapshot->contacts, snapshot->map};
    if (!ab_bodies_prepare_copy(to.bodies, to.allocator, from.bodies) ||
        !ab_broad_reserve(&world->broad, world->bodies.capacity) ||
        !ab_allow_categories_of(world, from.bodies) || !copy_state(&to, &from)) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "restoring a world");
    }
    ab_broad_reset(&world->broad);
    ab_reset_categories(world);
    world->statics.stale = true;
    const bool *touched = snapshot_touched(snapshot);
    for (uint32_t slot = 0; slot < snapshot->bodies.slot_count; slot++) {
        if (touched[slot]) {
            broad_touch(&world->broad, slot);
        }
    }
    return ABUT_OK;
}
