#include "world/world.h"

#include "world/wake.h"

// A steady crowd's count of pairs wavers by about its square root. At any count, this spare room
// is at least four times that.
enum { SPARE_SHARE = 16, LEAST_SPARE = 64 };

AB_INLINE bool all_changed(const abut_world *world) {
    return world->broad.touched_count == world->bodies.slot_count;
}

size_t ab_contacts_staying(const abut_world *world) {
    const abut_body_contact *all = world->contacts.all.items;
    size_t count = world->contacts.disturbed ? 0 : world->contacts.resting.count;
    for (size_t i = count; !all_changed(world) && i < world->contacts.all.count; i++) {
        count += is_unchanged(&world->broad, slots_of(&all[i]));
    }
    return count;
}

bool ab_contacts_reserve(abut_world *world, size_t more) {
    ab_contacts *contacts = &world->contacts;
    const abut_allocator *allocator = &world->allocator;
    // The array moves last, and only if it must, so that a failure leaves the caller's pointer
    // good.
    size_t needed = contacts->all.count + more;
    needed = needed > contacts->all.capacity ? ab_contacts_staying(world) + more : needed;
    size_t most = needed > contacts->all.capacity ? needed + needed / SPARE_SHARE + LEAST_SPARE
                                                  : contacts->all.capacity;
    size_t slots = most > 0 ? world->bodies.capacity : 0;
    return ab_array_reserve_exactly(allocator, &contacts->chains, slots, sizeof(uint32_t)) &&
           ab_array_reserve_exactly(allocator, &contacts->resting, most, sizeof(ab_rest_links)) &&
           ab_array_reserve_exactly(allocator, &contacts->replaced, most, sizeof(ab_contact_key)) &&
           ab_array_reserve_exactly(allocator, &contacts->all, most, sizeof(abut_body_contact));
}

void ab_contacts_retire(abut_world *world) {
    ab_contacts *contacts = &world->contacts;
    size_t first_active = contacts->resting.count, count = contacts->all.count;
    contacts->replaced.count = 0;
    if (count == 0) {
        return;
    }
    abut_body_contact *all = contacts->all.items;
    ab_contact_key *keys = contacts->replaced.items, *next = keys, *end = keys + count;
    const ab_contact_key *woken = ab_wake_resting(world, end);
    bool some_unchanged = !all_changed(world);
    for (size_t i = first_active; i < count; i++) {
        abut_pair slots = slots_of(&all[i]);
        if (some_unchanged && is_unchanged(&world->broad, slots)) {
            world->bodies.flags[slots.a] |= BODY_RESTS;
            world->bodies.flags[slots.b] |= BODY_RESTS;
            all[contacts->resting.count++] = all[i];
            continue;
        }
        ab_contact_key key = key_of(&all[i]);
        while (woken < end && key_before(woken, &key)) {
            *next++ = *woken++;
        }
        *next++ = key;
    }
    while (woken < end) {
        *next++ = *woken++;
    }
    contacts->replaced.count = (size_t)(next - keys);
    contacts->all.count = contacts->resting.count;
}

void ab_contacts_settle_starts(ab_contacts *contacts) {
    abut_body_contact *all = contacts->all.items;
    const ab_contact_key *last = contacts->replaced.items;
    size_t kept = contacts->resting.count, at = 0;
    for (size_t i = kept; i < contacts->all.count; i++) {
        if (all[i].t == AB_MET_AT_THE_START) {
            ab_contact_key key = key_of(&all[i]);
            while (at < contacts->replaced.count && key_before(&last[at], &key)) {
                at++;
            }
            bool old = at < contacts->replaced.count && !key_before(&key, &last[at]) &&
                       last[at].a == key.a && last[at].b == key.b;
            all[i].t = old ? 1 : 0;
            if (old && all[i].swept) {
                continue;
            }
        }
        if (kept++ != i) {
            all[kept - 1] = all[i];
        }
    }
    contacts->all.count = kept;
}

void ab_contacts_free(ab_contacts *contacts, const abut_allocator *allocator) {
    ab_array_free(allocator, &contacts->all, sizeof(abut_body_contact));
    ab_array_free(allocator, &contacts->spare, sizeof(abut_body_contact));
    ab_array_free(allocator, &contacts->resting, sizeof(ab_rest_links));
    ab_array_free(allocator, &contacts->chains, sizeof(uint32_t));
    ab_array_free(allocator, &contacts->links, sizeof(ab_kept_link));
    ab_array_free(allocator, &contacts->replaced, sizeof(ab_contact_key));
    ab_array_free(allocator, &contacts->tiles, sizeof(abut_tile_contact));
    ab_array_free(allocator, &contacts->last_tiles, sizeof(abut_tile_contact));
    ab_array_free(allocator, &contacts->spare_tiles, sizeof(abut_tile_contact));
}

const abut_body_contact *abut_world_contacts(const abut_world *world, size_t *count) {
    if (count) {
        *count = world ? world->contacts.all.count : 0;
    }
    return world ? world->contacts.all.items : NULL;
}

const abut_tile_contact *abut_world_tile_contacts(const abut_world *world, size_t *count) {
    if (count) {
        *count = world ? world->contacts.tiles.count : 0;
    }
    return world ? world->contacts.tiles.items : NULL;
}
