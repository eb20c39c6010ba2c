#include "world/world.h"

#include "world/step/contact_invalidation.h"

// A steady crowd's count of pairs wavers by about its square root. At any count, this spare room
// is at least four times that.
enum { SPARE_SHARE = 16, LEAST_SPARE = 64 };

AB_INLINE bool all_changed(const abut_world *world) {
    return world->broad.touched_count == world->bodies.slot_count;
}

size_t ab_contacts_staying(const abut_world *world) {
    const ab_contacts *contacts = &world->contacts;
    if (all_changed(world)) {
        return 0;
    }
    const abut_body_contact *all = contacts->all.items;
    const ab_contact_key *keys = contacts->keys.items;
    size_t count = contacts->disturbed ? 0 : contacts->resting.count;
    for (size_t i = count; i < contacts->resting.count; i++) {
        count += is_unchanged(&world->broad, slots_of(&all[i]));
    }
    for (size_t i = 0; i < contacts->keys.count; i++) {
        count += is_unchanged(&world->broad, slots_of_rank(keys[i].rank));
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
           ab_array_reserve_exactly(allocator, &contacts->keys, most, sizeof(ab_contact_key)) &&
           ab_array_reserve_exactly(allocator, &contacts->replaced, most, sizeof(ab_contact_key)) &&
           ab_array_reserve_exactly(allocator, &contacts->all, most, sizeof(abut_body_contact));
}

// Lets the contacts of unchanged bodies rest, and merges the others' keys with those that wake.
static void sort_out(abut_world *world) {
    ab_contacts *contacts = &world->contacts;
    abut_body_contact *all = contacts->all.items, *active = all + contacts->resting.count;
    const ab_contact_key *keys = contacts->keys.items;
    ab_contact_key *first = contacts->replaced.items, *next = first;
    ab_contact_key *end = first + contacts->all.count;
    const ab_contact_key *woken = ab_wake_resting(world, end);
    for (size_t i = 0, count = contacts->keys.count; i < count; i++) {
        ab_contact_key key = keys[i];
        abut_pair slots = slots_of_rank(key.rank);
        if (is_unchanged(&world->broad, slots)) {
            world->bodies.flags[slots.a] |= BODY_RESTS;
            world->bodies.flags[slots.b] |= BODY_RESTS;
            all[contacts->resting.count++] = active[i];
            continue;
        }
        while (woken < end && woken->rank < key.rank) {
            *next++ = *woken++;
        }
        *next++ = key;
    }
    while (woken < end) {
        *next++ = *woken++;
    }
    contacts->replaced.count = (size_t)(next - first);
}

void ab_contacts_retire(abut_world *world) {
    ab_contacts *contacts = &world->contacts;
    if (contacts->all.count == 0 || (contacts->resting.count == 0 && all_changed(world))) {
        swap_arrays(&contacts->keys, &contacts->replaced);
    } else {
        sort_out(world);
    }
    contacts->keys.count = 0;
    contacts->all.count = contacts->resting.count;
}

void ab_contacts_settle_starts(ab_contacts *contacts) {
    if (contacts->keys.count == 0) {
        return;
    }
    abut_body_contact *active = (abut_body_contact *)contacts->all.items + contacts->resting.count;
    ab_contact_key *keys = contacts->keys.items;
    const ab_contact_key *last = contacts->replaced.items;
    size_t kept = 0, at = 0;
    for (size_t i = 0; i < contacts->keys.count; i++) {
        if (active[i].t == AB_MET_AT_THE_START) {
            while (at < contacts->replaced.count && last[at].rank < keys[i].rank) {
                at++;
            }
            bool old = at < contacts->replaced.count && same_contact(last[at], keys[i]);
            active[i].t = old ? 1 : 0;
            if (old && active[i].swept) {
                continue;
            }
        }
        if (kept++ != i) {
            active[kept - 1] = active[i];
            keys[kept - 1] = keys[i];
        }
    }
    contacts->keys.count = kept;
    contacts->all.count = contacts->resting.count + kept;
}

void ab_contacts_free(ab_contacts *contacts, const abut_allocator *allocator) {
    ab_array_free(allocator, &contacts->all, sizeof(abut_body_contact));
    ab_array_free(allocator, &contacts->spare, sizeof(abut_body_contact));
    ab_array_free(allocator, &contacts->resting, sizeof(ab_rest_links));
    ab_array_free(allocator, &contacts->chains, sizeof(uint32_t));
    ab_array_free(allocator, &contacts->links, sizeof(ab_kept_link));
    ab_array_free(allocator, &contacts->keys, sizeof(ab_contact_key));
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
