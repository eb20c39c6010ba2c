// Begin and end events. They are the differences between the sorted contact keys of two steps,
// found by a merge as the game reads them. So a game that reads no events pays nothing.
#include "world/world.h"

// The four sorted lists. abut_event::cursor holds a position in each, in this order.
enum { LAST_BODY_KEYS, BODY_KEYS, LAST_TILE_KEYS, TILE_KEYS };

// The key that is read past the end of a list. It sorts after every real key.
static const ab_contact_key key_past_the_end = {UINT64_MAX, 0};

AB_INLINE const abut_tile_contact *tile_contact_in_list(const ab_contacts *contacts, size_t list,
                                                        size_t at) {
    return (const abut_tile_contact *)(list == TILE_KEYS ? contacts->tiles : contacts->last_tiles)
               .items +
           at;
}

AB_INLINE ab_contact_key key_in_list(const ab_contacts *contacts, size_t list, size_t at) {
    const ab_array *const arrays[] = {&contacts->last_keys, &contacts->keys, &contacts->last_tiles,
                                      &contacts->tiles};
    if (at >= arrays[list]->count) {
        return key_past_the_end;
    }
    return list >= LAST_TILE_KEYS ? key_of_tile_contact(tile_contact_in_list(contacts, list, at))
                                  : ((const ab_contact_key *)arrays[list]->items)[at];
}

static uint32_t present_category(const ab_bodies *bodies, abut_body body, uint32_t index) {
    if (!body_exists(bodies, body)) {
        return 0;
    }
    const ab_hitbox *hitbox = hitbox_after(bodies, FIRST_HITBOX(bodies, body_slot(body)), index);
    return hitbox ? hitbox->category : 0;
}

static void describe_event(const abut_world *world, size_t list, size_t at, abut_event *event) {
    ab_contact_key key = key_in_list(&world->contacts, list, at);
    event->sensor = key_has_sensor(key);
    event->a = key_body_a(key);
    event->hitbox_a = key_hitbox_a(key);
    event->category_a = present_category(&world->bodies, event->a, event->hitbox_a);
    event->user_a = abut_world_user(world, event->a);
    if (list >= LAST_TILE_KEYS) {
        const abut_tile_contact *tile = tile_contact_in_list(&world->contacts, list, at);
        event->b = event->hitbox_b = 0;
        event->category_b = tile->category;
        // An end event has no tile, because a snapshot stores only the keys of old tile contacts.
        event->user_b = event->begin ? tile->tile.user : 0;
        event->index = event->begin ? at : 0;
        return;
    }
    event->b = key_body_b(key);
    event->hitbox_b = key_hitbox_b(key);
    event->category_b = present_category(&world->bodies, event->b, event->hitbox_b);
    event->user_b = abut_world_user(world, event->b);
    event->index = event->begin ? world->contacts.still.count + at : 0;
}

// Finds the next key that is in only one of the lists `list` (the step before) and `list + 1` (the
// last step), and describes it in `event`. Returns false after the last. If a new body has taken an
// old body's slot, their contacts can have equal ranks: the old contact then ends first.
AB_INLINE bool next_key_difference(const abut_world *world, size_t list, abut_event *event) {
    size_t *cursor = event->cursor + list;
    for (size_t before = cursor[0], after = cursor[1];; before++, after++) {
        ab_contact_key old = key_in_list(&world->contacts, list, before);
        ab_contact_key now = key_in_list(&world->contacts, list + 1, after);
        if (same_contact(old, now) && old.rank != key_past_the_end.rank) {
            continue;
        }
        cursor[0] = before;
        cursor[1] = after;
        if (same_contact(old, now)) {
            return false;
        }
        event->begin = now.rank < old.rank;
        describe_event(world, list + event->begin, cursor[event->begin]++, event);
        return true;
    }
}

bool abut_world_next_event(const abut_world *world, abut_event *event) {
    return world && event && !world->contacts.no_events &&
           (next_key_difference(world, LAST_BODY_KEYS, event) ||
            next_key_difference(world, LAST_TILE_KEYS, event));
}
