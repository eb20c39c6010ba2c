// The contacts that a world keeps from step to step.
//
// A contact between two bodies that stood still is not tested again: it rests at the front of the
// array. The others are found afresh, sorted, behind those. The keys of the ones that they replace
// are kept, sorted too, so the events are what differs between two sorted lists.
//
// Each body has a chain through its resting contacts, so that waking it costs about their number.
// Chains are made when first needed, may be dropped at any time, and never change a result.
#ifndef ABUT_WORLD_CONTACTS_H
#define ABUT_WORLD_CONTACTS_H

#include "world/bodies.h"

typedef struct ab_contact_key {
    abut_body a, b;
    uint8_t hitbox_a, hitbox_b;
    bool sensor;
} ab_contact_key;

// Where the chains of a resting contact's two bodies go on. A link is twice a contact's index, plus
// 1 for its `a` or 2 for its `b`. Zero ends a chain.
typedef struct ab_rest_links {
    uint32_t next[2];
} ab_rest_links;

// What a separation leaves to the next of a link between two hitboxes: see crowd.h.
typedef struct ab_kept_link {
    uint64_t rank; // As key_rank() gives it.
    float force;
    uint8_t idle; // For how many separations the force has been zero.
} ab_kept_link;

typedef struct ab_contacts {
    ab_array all;                // abut_body_contact.
    ab_array resting;            // ab_rest_links: one for each resting contact.
    ab_array chains;             // uint32_t: the first link of each slot.
    size_t chained;              // How many resting contacts, from the first, are in chains.
    ab_array replaced;           // ab_contact_key.
    ab_array tiles, last_tiles;  // abut_tile_contact.
    ab_array spare, spare_tiles; // Scratch.
    ab_array links;              // ab_kept_link, sorted.
    bool separated;              // There has been a separation since the last step.
    bool disturbed;              // A body that may have a resting contact has changed.
} ab_contacts;

AB_INLINE ab_contact_key key_of(const abut_body_contact *contact) {
    return (ab_contact_key){contact->a, contact->b, contact->hitbox_a, contact->hitbox_b,
                            contact->sensor};
}

// The order of contacts. Slots have 26 bits, and hitboxes 6.
AB_INLINE uint64_t key_rank(const ab_contact_key *key) {
    return (uint64_t)body_slot(key->a) << 38 | (uint64_t)body_slot(key->b) << 12 |
           (uint32_t)key->hitbox_a << 6 | key->hitbox_b;
}

AB_INLINE abut_pair slots_of_rank(uint64_t rank) {
    return (abut_pair){(uint32_t)(rank >> 38), (uint32_t)(rank >> 12) % ABUT_MAX_BODIES};
}

AB_INLINE abut_pair hitboxes_of_rank(uint64_t rank) {
    return (abut_pair){(uint32_t)(rank >> 6) % ABUT_MAX_HITBOXES,
                       (uint32_t)rank % ABUT_MAX_HITBOXES};
}

// How many contacts will rest through the coming step.
size_t ab_contacts_staying(const abut_world *world);

// Makes room to retire the last contacts and add `more`. False if memory ran out.
bool ab_contacts_reserve(abut_world *world, size_t more);

// Lets the contacts of unchanged bodies rest, and takes the others out as keys.
void ab_contacts_retire(abut_world *world);

// The `t` of a new contact that a fast body's way began in, until the next call settles it.
#define AB_MET_AT_THE_START (-1.0)

// If the last step had such a contact it is old news, and is dropped if they are apart now. If not,
// the other body has moved onto the start of the way since, and they meet there.
void ab_contacts_settle_starts(ab_contacts *contacts);

void ab_contacts_free(ab_contacts *contacts, const abut_allocator *allocator);

#endif
