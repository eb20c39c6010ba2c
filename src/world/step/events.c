// Events are worked out as they are read, so a game that reads none pays nothing.
#include "world/world.h"

// The lists that abut_event::cursor points into.
enum { LAST_BODIES, BODIES, LAST_TILES, TILES };

// It comes after all real keys.
static const ab_contact_key no_key = {UINT64_MAX, 0};

AB_INLINE const abut_tile_contact *tile_in(const ab_contacts *contacts, size_t list, size_t at) {
    return (const abut_tile_contact *)(list == TILES ? contacts->tiles : contacts->last_tiles)
               .items +
           at;
}

AB_INLINE ab_contact_key read_list(const ab_contacts *contacts, size_t list, size_t at) {
    const ab_array *const arrays[] = {&contacts->replaced, &contacts->keys, &contacts->last_tiles,
                                      &contacts->tiles};
    if (at >= arrays[list]->count) {
        return no_key;
    }
    return list >= LAST_TILES ? tile_key_of(tile_in(contacts, list, at))
                              : ((const ab_contact_key *)arrays[list]->items)[at];
}

static uint32_t category_now(const ab_bodies *bodies, abut_body body, uint32_t index) {
    if (!body_exists(bodies, body)) {
        return 0;
    }
    const ab_hitbox *hitbox = hitbox_after(bodies, FIRST_HITBOX(bodies, body_slot(body)), index);
    return hitbox ? hitbox->category : 0;
}

static void describe(const abut_world *world, size_t list, size_t at, abut_event *event) {
    ab_contact_key key = read_list(&world->contacts, list, at);
    event->sensor = key_has_sensor(key);
    event->a = key_body_a(key);
    event->hitbox_a = key_hitbox_a(key);
    event->category_a = category_now(&world->bodies, event->a, event->hitbox_a);
    event->user_a = abut_world_user(world, event->a);
    if (list >= LAST_TILES) {
        const abut_tile_contact *tile = tile_in(&world->contacts, list, at);
        event->b = event->hitbox_b = 0;
        event->category_b = tile->category;
        event->user_b = event->begin ? tile->tile.user : 0; // A snapshot keeps no old ones.
        event->index = event->begin ? at : 0;
        return;
    }
    event->b = key_body_b(key);
    event->hitbox_b = key_hitbox_b(key);
    event->category_b = category_now(&world->bodies, event->b, event->hitbox_b);
    event->user_b = abut_world_user(world, event->b);
    event->index = event->begin ? world->contacts.resting.count + at : 0;
}

// Steps through a list of the last contacts and the list after it. A new body in an old slot has
// its old one's rank, and then the old contact ends first.
AB_INLINE bool next_difference(const abut_world *world, size_t list, abut_event *event) {
    size_t *cursor = event->cursor + list;
    for (size_t before = cursor[0], after = cursor[1];; before++, after++) {
        ab_contact_key old = read_list(&world->contacts, list, before);
        ab_contact_key now = read_list(&world->contacts, list + 1, after);
        if (same_contact(old, now) && old.rank != no_key.rank) {
            continue;
        }
        cursor[0] = before;
        cursor[1] = after;
        if (same_contact(old, now)) {
            return false;
        }
        event->begin = now.rank < old.rank;
        describe(world, list + event->begin, cursor[event->begin]++, event);
        return true;
    }
}

bool abut_world_next_event(const abut_world *world, abut_event *event) {
    return world && event && !world->contacts.no_events &&
           (next_difference(world, LAST_BODIES, event) ||
            next_difference(world, LAST_TILES, event));
}
