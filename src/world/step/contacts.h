// The contacts that a world keeps from step to step.
//
// A contact between two bodies that stood still is not tested again: it rests at the front of the
// array. The others are found afresh, sorted, behind those. Their keys are kept in a list of
// their own, as are those of the ones that they replace, so the events are what differs between two
// sorted lists.
//
// Each body has a chain through its resting contacts, so that waking it costs about their number.
// Chains are made when first needed, may be dropped at any time, and never change a result.
#ifndef ABUT_WORLD_STEP_CONTACTS_H
#define ABUT_WORLD_STEP_CONTACTS_H

#include "world/bodies/bodies.h"

// Which contact it is.
typedef struct ab_contact_key {
    uint64_t rank; // As make_rank() gives it.
    // Those of the two bodies. Both are odd, so the lowest bit says instead whether it has a
    // sensor.
    uint64_t generations;
} ab_contact_key;

// Where the chains of a resting contact's two bodies go on. A link is twice a contact's index, plus
// 1 for its `a` or 2 for its `b`. Zero ends a chain.
typedef struct ab_rest_links {
    uint32_t next[2];
} ab_rest_links;

// What a separation leaves to the next of a link between two hitboxes: see crowd.h.
typedef struct ab_kept_link {
    uint64_t rank; // As make_rank() gives it.
    float force;
    uint8_t idle; // For how many separations the force has been zero.
} ab_kept_link;

typedef struct ab_contacts {
    ab_array all;                // abut_body_contact.
    ab_array resting;            // ab_rest_links: one for each resting contact.
    ab_array chains;             // uint32_t: the first link of each slot.
    size_t chained;              // How many resting contacts, from the first, are in chains.
    ab_array keys;               // ab_contact_key: one for each contact that does not rest.
    ab_array replaced;           // ab_contact_key.
    ab_array tiles, last_tiles;  // abut_tile_contact.
    ab_array spare, spare_tiles; // Scratch.
    ab_array links;              // ab_kept_link, sorted.
    bool separated;              // There has been a separation since the last step.
    bool disturbed;              // A body that may have a resting contact has changed.
    bool no_events;              // The last step passed the limit, so nothing began or ended.
} ab_contacts;

// The order of contacts. Slots have 26 bits, and hitboxes 6.
AB_INLINE uint64_t make_rank(abut_pair slots, abut_pair hitboxes) {
    return (uint64_t)slots.a << 38 | (uint64_t)slots.b << 12 | hitboxes.a << 6 | hitboxes.b;
}

AB_INLINE abut_pair slots_of_rank(uint64_t rank) {
    return (abut_pair){(uint32_t)(rank >> 38), (uint32_t)(rank >> 12) % ABUT_MAX_BODIES};
}

AB_INLINE abut_pair hitboxes_of_rank(uint64_t rank) {
    return (abut_pair){(uint32_t)(rank >> 6) % ABUT_MAX_HITBOXES,
                       (uint32_t)rank % ABUT_MAX_HITBOXES};
}

AB_INLINE ab_contact_key key_of_slots(abut_pair slots, abut_pair generations, abut_pair hitboxes,
                                      bool sensor) {
    return (ab_contact_key){make_rank(slots, hitboxes),
                            (uint64_t)generations.a << 32 | (generations.b & ~1U) | sensor};
}

AB_INLINE ab_contact_key make_key(abut_body a, abut_body b, uint32_t hitbox_a, uint32_t hitbox_b,
                                  bool sensor) {
    return key_of_slots((abut_pair){body_slot(a), body_slot(b)},
                        (abut_pair){(uint32_t)(a >> 32), (uint32_t)(b >> 32)},
                        (abut_pair){hitbox_a, hitbox_b}, sensor);
}

AB_INLINE ab_contact_key key_of(const abut_body_contact *contact) {
    return make_key(contact->a, contact->b, contact->hitbox_a, contact->hitbox_b, contact->sensor);
}

AB_INLINE abut_body key_body_a(ab_contact_key key) {
    return key.generations >> 32 << 32 | slots_of_rank(key.rank).a;
}

AB_INLINE abut_body key_body_b(ab_contact_key key) {
    return (key.generations | 1) << 32 | slots_of_rank(key.rank).b;
}

AB_INLINE uint8_t key_hitbox_a(ab_contact_key key) { return (uint8_t)hitboxes_of_rank(key.rank).a; }
AB_INLINE uint8_t key_hitbox_b(ab_contact_key key) { return (uint8_t)hitboxes_of_rank(key.rank).b; }
AB_INLINE bool key_has_sensor(ab_contact_key key) { return key.generations & 1; }

// A hitbox may have become a sensor in between.
AB_INLINE bool same_contact(ab_contact_key one, ab_contact_key other) {
    return one.rank == other.rank && (one.generations ^ other.generations) <= 1;
}

// The key of a tile contact has the category's bit in place of a second hitbox.
AB_INLINE ab_contact_key tile_key_of(const abut_tile_contact *contact) {
    return make_key(contact->body, 0, contact->hitbox, (uint32_t)lowest_bit(contact->category),
                    false);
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
