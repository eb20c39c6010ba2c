// Contact invalidation: removing the still contacts of bodies that have changed.
//
// If few bodies have changed, their chains lead to their still contacts. Otherwise all still
// contacts are scanned. Both routes remove the same contacts in the same order.
#include "world/step/contact_invalidation.h"

#include "base/heap.h"

// If more than one in this many still contacts are invalid, scanning them all is as quick as
// following chains.
enum { STILL_SCAN_DIVISOR = 16 };

// `side` is 0 for the contact's body a, and 1 for its body b.
AB_INLINE uint32_t chain_link_to(size_t index, uint32_t side) {
    return (uint32_t)(2 * index + side + 1);
}

AB_INLINE uint32_t *next_chain_link(const ab_contacts *contacts, uint32_t link) {
    return &((ab_chain_links *)contacts->still.items)[(link - 1) / 2].next[(link - 1) % 2];
}

AB_INLINE uint32_t *chain_head_of(const ab_contacts *contacts, size_t index, uint32_t side) {
    const abut_body_contact *contact = (const abut_body_contact *)contacts->all.items + index;
    return (uint32_t *)contacts->chains.items + body_slot(side ? contact->b : contact->a);
}

// Adds the still contacts that are not yet in chains.
static void complete_chains(ab_contacts *contacts, size_t slot_count) {
    size_t known = contacts->chained > 0 ? contacts->chains.count : 0;
    memset((uint32_t *)contacts->chains.items + known, 0, (slot_count - known) * sizeof(uint32_t));
    contacts->chains.count = slot_count;
    for (size_t i = contacts->chained; i < contacts->still.count; i++) {
        for (uint32_t side = 0; side < 2; side++) {
            uint32_t *first = chain_head_of(contacts, i, side);
            *next_chain_link(contacts, chain_link_to(i, side)) = *first;
            *first = chain_link_to(i, side);
        }
    }
    contacts->chained = contacts->still.count;
}

// Follows the changed bodies' chains, and lists the index of each contact in them once. Returns
// false if a scan would be as quick, or the broad phase has no complete list of those bodies.
static bool list_invalid_contacts(abut_world *world, uint32_t *indices, size_t *count) {
    ab_contacts *contacts = &world->contacts;
    const abut_broad *broad = &world->broad;
    size_t most = contacts->still.count / STILL_SCAN_DIVISOR;
    if (most == 0 || !broad_lists_moved(broad)) {
        return false;
    }
    complete_chains(contacts, world->bodies.slot_count);
    const abut_body_contact *all = contacts->all.items;
    const uint32_t *chains = contacts->chains.items;
    for (uint32_t i = 0; i < broad->moved_count; i++) {
        for (uint32_t link = chains[broad->forest.moved[i]]; link;
             link = *next_chain_link(contacts, link)) {
            uint32_t index = (link - 1) / 2;
            if (*count == most) {
                return false;
            }
            // If both bodies have changed, the contact is listed from the chain of its body a.
            if (link == chain_link_to(index, 0) ||
                !broad_has_moved(broad, body_slot(all[index].a))) {
                indices[(*count)++] = index;
            }
        }
    }
    return true;
}

// Finds the link to a contact in the chain of one of its bodies, and replaces it with `link`.
// Returns how many links it followed.
static size_t redirect_chain_link(const ab_contacts *contacts, size_t index, uint32_t side,
                                  uint32_t link) {
    uint32_t *at = chain_head_of(contacts, index, side);
    size_t links_followed = 0;
    for (; *at != chain_link_to(index, side); links_followed++) {
        at = next_chain_link(contacts, *at);
    }
    *at = link;
    return links_followed;
}

// Removes a contact from both of its chains, and relinks the last still contact as if it had moved
// to `index`. Returns how many links it followed.
static size_t unchain_contact(ab_contacts *contacts, size_t index) {
    ab_chain_links *links = contacts->still.items;
    size_t last = --contacts->chained, links_followed = 0;
    for (uint32_t side = 0; side < 2; side++) {
        links_followed += redirect_chain_link(contacts, index, side, links[index].next[side]);
    }
    for (uint32_t side = 0; side < 2 && index != last; side++) {
        links_followed += redirect_chain_link(contacts, last, side, chain_link_to(index, side));
    }
    links[index] = links[last];
    return links_followed;
}

static ab_contact_key remove_still_contact(ab_contacts *contacts, size_t index) {
    abut_body_contact *all = contacts->all.items;
    ab_contact_key key = key_of_contact(&all[index]);
    all[index] = all[--contacts->still.count];
    return key;
}

static bool higher_index_first(const void *a, const void *b) {
    return *(const uint32_t *)a > *(const uint32_t *)b;
}

ab_contact_key *ab_invalidate_still_contacts(abut_world *world, ab_contact_key *end) {
    ab_contacts *contacts = &world->contacts;
    ab_contact_key *first = end;
    if (!contacts->still_body_changed) {
        return first;
    }
    contacts->still_body_changed = false;
    // The indices borrow the start of `last_keys`. They are so few that the keys, which are written
    // backwards from `end`, never reach them.
    uint32_t *indices = contacts->last_keys.items;
    size_t count = 0;
    if (list_invalid_contacts(world, indices, &count)) {
        heap_sort(indices, count, sizeof *indices, higher_index_first);
        for (size_t i = 0, links_followed = 0; i < count; i++) {
            // A body such as a floor can have a very long chain. Once more links have been followed
            // than there are still contacts, it is cheaper to drop all chains.
            contacts->chained = links_followed > contacts->still.count ? 0 : contacts->chained;
            links_followed += contacts->chained > 0 ? unchain_contact(contacts, indices[i]) : 0;
            *--first = remove_still_contact(contacts, indices[i]);
        }
    } else {
        const abut_body_contact *all = contacts->all.items;
        contacts->chained = 0;
        for (size_t i = contacts->still.count; i-- > 0;) {
            if (!both_unchanged(&world->broad, slots_of_contact(&all[i]))) {
                *--first = remove_still_contact(contacts, i);
            }
        }
    }
    heap_sort(first, (size_t)(end - first), sizeof *first, leading_rank_before);
    return first;
}
