// Events are worked out as they are read, so a game that reads none pays nothing.
#include "world/world.h"

// The lists that abut_event::cursor points into.
enum { LAST_BODIES, BODIES, LAST_TILES, TILES };

typedef struct listed_contact {
    bool exists;
    uint64_t rank;
    ab_contact_key key;
    uint32_t category;
    uint64_t user;
    size_t index;
} listed_contact;

static listed_contact read_list(const ab_contacts *contacts, size_t list, size_t at) {
    const ab_array *const arrays[] = {&contacts->replaced, &contacts->all, &contacts->last_tiles,
                                      &contacts->tiles};
    listed_contact found = {.index = list == BODIES ? contacts->resting.count + at : at};
    found.exists = found.index < arrays[list]->count;
    if (!found.exists) {
        return found;
    }
    if (list >= LAST_TILES) {
        const abut_tile_contact *tile = (const abut_tile_contact *)arrays[list]->items + at;
        found.key = (ab_contact_key){.a = tile->body, .hitbox_a = tile->hitbox};
        found.category = tile->category;
        found.user = list == TILES ? tile->tile.user : 0; // A snapshot keeps no old ones.
        found.rank = key_rank(&found.key) | (uint32_t)lowest_bit(tile->category);
        return found;
    }
    found.key = list == BODIES
                    ? key_of((const abut_body_contact *)arrays[list]->items + found.index)
                    : ((const ab_contact_key *)arrays[list]->items)[at];
    found.rank = key_rank(&found.key);
    return found;
}

static uint32_t category_now(const ab_bodies *bodies, abut_body body, uint32_t index) {
    if (!body_exists(bodies, body)) {
        return 0;
    }
    const ab_hitbox *hitbox = hitbox_after(bodies, FIRST_HITBOX(bodies, body_slot(body)), index);
    return hitbox ? hitbox->category : 0;
}

// Steps through a list of the last contacts and the list after it. A new body in an old slot has
// its old one's rank, and then the old contact ends first.
static bool next_difference(const abut_world *world, size_t list, abut_event *event) {
    const ab_contacts *contacts = &world->contacts;
    size_t *cursor = event->cursor + list;
    for (;; cursor[0]++, cursor[1]++) {
        listed_contact old = read_list(contacts, list, cursor[0]),
                       now = read_list(contacts, list + 1, cursor[1]);
        if (!old.exists && !now.exists) {
            return false;
        }
        if (old.exists && now.exists && old.rank == now.rank && old.key.a == now.key.a &&
            old.key.b == now.key.b) {
            continue;
        }
        event->begin = !old.exists || (now.exists && now.rank < old.rank);
        const listed_contact *changed = event->begin ? &now : &old;
        event->sensor = changed->key.sensor;
        event->hitbox_a = changed->key.hitbox_a;
        event->hitbox_b = changed->key.hitbox_b;
        event->a = changed->key.a;
        event->b = changed->key.b;
        event->category_a = category_now(&world->bodies, event->a, event->hitbox_a);
        event->category_b =
            event->b ? category_now(&world->bodies, event->b, event->hitbox_b) : changed->category;
        event->user_a = abut_world_user(world, event->a);
        event->user_b = event->b ? abut_world_user(world, event->b) : changed->user;
        event->index = event->begin ? now.index : 0;
        cursor[event->begin]++;
        return true;
    }
}

bool abut_world_next_event(const abut_world *world, abut_event *event) {
    return world && event &&
           (next_difference(world, LAST_BODIES, event) ||
            next_difference(world, LAST_TILES, event));
}
