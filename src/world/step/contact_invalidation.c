#include "world/step/contact_invalidation.h"

#include "base/heap.h"

// If more than one in this many resting contacts wake, looking at them all is as quick.
enum { SCAN_SHARE = 16 };

AB_INLINE uint32_t link_to(size_t index, uint32_t side) { return (uint32_t)(2 * index + side + 1); }

AB_INLINE uint32_t *after_link(const ab_contacts *contacts, uint32_t link) {
    return &((ab_rest_links *)contacts->resting.items)[(link - 1) / 2].next[(link - 1) % 2];
}

AB_INLINE uint32_t *chain_of(const ab_contacts *contacts, size_t index, uint32_t side) {
    const abut_body_contact *contact = (const abut_body_contact *)contacts->all.items + index;
    return (uint32_t *)contacts->chains.items + body_slot(side ? contact->b : contact->a);
}

static void complete_chains(ab_contacts *contacts, size_t slot_count) {
    size_t known = contacts->chained > 0 ? contacts->chains.count : 0;
    memset((uint32_t *)contacts->chains.items + known, 0, (slot_count - known) * sizeof(uint32_t));
    contacts->chains.count = slot_count;
    for (size_t i = contacts->chained; i < contacts->resting.count; i++) {
        for (uint32_t side = 0; side < 2; side++) {
            uint32_t *first = chain_of(contacts, i, side);
            *after_link(contacts, link_to(i, side)) = *first;
            *first = link_to(i, side);
        }
    }
    contacts->chained = contacts->resting.count;
}

// Lists the indices of the contacts that wake, once each. False if a scan would be as quick.
static bool list_waking(abut_world *world, uint32_t *indices, size_t *count) {
    ab_contacts *contacts = &world->contacts;
    const abut_broad *broad = &world->broad;
    size_t most = contacts->resting.count / SCAN_SHARE;
    if (most == 0 || !broad_lists_touched(broad)) {
        return false;
    }
    complete_chains(contacts, world->bodies.slot_count);
    const abut_body_contact *all = contacts->all.items;
    const uint32_t *chains = contacts->chains.items;
    for (uint32_t i = 0; i < broad->touched_count; i++) {
        for (uint32_t link = chains[broad->tiers.touched[i]]; link;
             link = *after_link(contacts, link)) {
            uint32_t index = (link - 1) / 2;
            if (*count == most) {
                return false;
            }
            if (link == link_to(index, 0) || !broad_is_touched(broad, body_slot(all[index].a))) {
                indices[(*count)++] = index;
            }
        }
    }
    return true;
}

// Makes what leads to one side of a contact lead to `link` instead. Returns the steps that it took.
static size_t redirect(const ab_contacts *contacts, size_t index, uint32_t side, uint32_t link) {
    uint32_t *at = chain_of(contacts, index, side);
    size_t steps = 0;
    for (; *at != link_to(index, side); steps++) {
        at = after_link(contacts, *at);
    }
    *at = link;
    return steps;
}

// Takes a contact out of its chains, and gives its place in them to the last. Returns the steps.
static size_t unchain(ab_contacts *contacts, size_t index) {
    ab_rest_links *links = contacts->resting.items;
    size_t last = --contacts->chained, steps = 0;
    for (uint32_t side = 0; side < 2; side++) {
        steps += redirect(contacts, index, side, links[index].next[side]);
    }
    for (uint32_t side = 0; side < 2 && index != last; side++) {
        steps += redirect(contacts, last, side, link_to(index, side));
    }
    links[index] = links[last];
    return steps;
}

static ab_contact_key take_out(ab_contacts *contacts, size_t index) {
    abut_body_contact *all = contacts->all.items;
    ab_contact_key key = key_of(&all[index]);
    all[index] = all[--contacts->resting.count];
    return key;
}

static bool key_before(const void *a, const void *b) {
    return ((const ab_contact_key *)a)->rank < ((const ab_contact_key *)b)->rank;
}

static bool index_after(const void *a, const void *b) {
    return *(const uint32_t *)a > *(const uint32_t *)b;
}

ab_contact_key *ab_wake_resting(abut_world *world, ab_contact_key *end) {
    ab_contacts *contacts = &world->contacts;
    ab_contact_key *first = end;
    if (!contacts->disturbed) {
        return first;
    }
    contacts->disturbed = false;
    uint32_t *indices = contacts->replaced.items; // So few that the keys never reach them.
    size_t count = 0;
    if (list_waking(world, indices, &count)) {
        heap_sort(indices, count, sizeof *indices, index_after);
        for (size_t i = 0, steps = 0; i < count; i++) {
            // The chain of a floor can be so long that it is cheaper to make them all again.
            contacts->chained = steps > contacts->resting.count ? 0 : contacts->chained;
            steps += contacts->chained > 0 ? unchain(contacts, indices[i]) : 0;
            *--first = take_out(contacts, indices[i]);
        }
    } else {
        const abut_body_contact *all = contacts->all.items;
        contacts->chained = 0;
        for (size_t i = contacts->resting.count; i-- > 0;) {
            if (!is_unchanged(&world->broad, slots_of(&all[i]))) {
                *--first = take_out(contacts, i);
            }
        }
    }
    heap_sort(first, (size_t)(end - first), sizeof *first, key_before);
    return first;
}
