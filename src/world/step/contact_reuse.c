// Carrying contacts over from the last step.
//
// The retired keys come from two sorted lists, which are merged: the last step's fresh contacts,
// and the still contacts whose bodies have changed.
#include "world/step/contact_reuse.h"

#include "world/step/contact_invalidation.h"

// For n contacts, the arrays get room for n / 16 + 64 more. That is at least four times the square
// root of n, by which the count in a steady crowd varies.
enum { SPARE_CONTACTS_DIVISOR = 16, LEAST_SPARE_CONTACTS = 64 };

AB_INLINE bool all_bodies_changed(const abut_world *world) {
    return world->broad.moved_count == world->bodies.slot_count;
}

size_t ab_count_still_contacts(const abut_world *world) {
    const ab_contacts *contacts = &world->contacts;
    if (all_bodies_changed(world)) {
        return 0;
    }
    const abut_body_contact *all = contacts->all.items;
    const ab_contact_key *keys = contacts->keys.items;
    size_t count = contacts->still_body_changed ? 0 : contacts->still.count;
    for (size_t i = count; i < contacts->still.count; i++) {
        count += both_unchanged(&world->broad, slots_of_contact(&all[i]));
    }
    for (size_t i = 0; i < contacts->keys.count; i++) {
        count += both_unchanged(&world->broad, slots_of_rank(keys[i].rank));
    }
    return count;
}

bool ab_contacts_reserve(abut_world *world, size_t more) {
    ab_contacts *contacts = &world->contacts;
    const abut_allocator *allocator = &world->allocator;
    // `all` is reallocated last, and only if it must be. So after a failure, the pointer that
    // abut_world_contacts() gave the game is still valid.
    size_t needed = contacts->all.count + more;
    needed = needed > contacts->all.capacity ? ab_count_still_contacts(world) + more : needed;
    size_t most = needed > contacts->all.capacity
                      ? needed + needed / SPARE_CONTACTS_DIVISOR + LEAST_SPARE_CONTACTS
                      : contacts->all.capacity;
    size_t slots = most > 0 ? world->bodies.capacity : 0;
    return ab_array_reserve_exactly(allocator, &contacts->chains, slots, sizeof(uint32_t)) &&
           ab_array_reserve_exactly(allocator, &contacts->still, most, sizeof(ab_chain_links)) &&
           ab_array_reserve_exactly(allocator, &contacts->keys, most, sizeof(ab_contact_key)) &&
           ab_array_reserve_exactly(allocator, &contacts->last_keys, most,
                                    sizeof(ab_contact_key)) &&
           ab_array_reserve_exactly(allocator, &contacts->all, most, sizeof(abut_body_contact));
}

// Makes each fresh contact between unchanged bodies a still contact. Merges the keys of the other
// fresh contacts with those of the invalidated still contacts, into `last_keys`.
static void split_still_from_retired(abut_world *world) {
    ab_contacts *contacts = &world->contacts;
    abut_body_contact *all = contacts->all.items, *fresh = all + contacts->still.count;
    const ab_contact_key *keys = contacts->keys.items;
    ab_contact_key *first = contacts->last_keys.items, *next = first;
    ab_contact_key *end = first + contacts->all.count;
    const ab_contact_key *invalidated = ab_invalidate_still_contacts(world, end);
    for (size_t i = 0, count = contacts->keys.count; i < count; i++) {
        ab_contact_key key = keys[i];
        abut_pair slots = slots_of_rank(key.rank);
        if (both_unchanged(&world->broad, slots)) {
            world->bodies.flags[slots.a] |= BODY_HAS_STILL_CONTACT;
            world->bodies.flags[slots.b] |= BODY_HAS_STILL_CONTACT;
            all[contacts->still.count++] = fresh[i];
            continue;
        }
        while (invalidated < end && invalidated->rank < key.rank) {
            *next++ = *invalidated++;
        }
        *next++ = key;
    }
    while (invalidated < end) {
        *next++ = *invalidated++;
    }
    contacts->last_keys.count = (size_t)(next - first);
}

void ab_contacts_retire(abut_world *world) {
    ab_contacts *contacts = &world->contacts;
    if (contacts->all.count == 0 || (contacts->still.count == 0 && all_bodies_changed(world))) {
        swap_arrays(&contacts->keys, &contacts->last_keys);
    } else {
        split_still_from_retired(world);
    }
    contacts->keys.count = 0;
    contacts->all.count = contacts->still.count;
}
