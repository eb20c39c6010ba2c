// A contact's key, which identifies it from step to step: its two bodies and their two hitboxes.
// Keys are sorted by their rank, one integer that packs the two slots and the two hitbox indices.
#ifndef ABUT_WORLD_STEP_CONTACT_KEY_H
#define ABUT_WORLD_STEP_CONTACT_KEY_H

#include "world/bodies/bodies.h"
#include "world/bodies/hitbox_ids.h"

typedef struct ab_contact_key {
    uint64_t rank; // From make_rank(). It must stay the first field, for leading_rank().
    // The generation of body a in the high half, and of body b in the low half. A live generation
    // is always odd, so bit 0 is free to say whether either hitbox is a sensor.
    uint64_t generations;
} ab_contact_key;

AB_INLINE abut_pair slots_of_contact(const abut_body_contact *contact) {
    return (abut_pair){body_slot(contact->a), body_slot(contact->b)};
}

AB_INLINE ab_contact_key key_of_slots(abut_pair slots, abut_pair generations, abut_pair hitboxes,
                                      bool sensor) {
    return (ab_contact_key){make_rank(slots, hitboxes),
                            (uint64_t)generations.a << 32 | (generations.b & ~1U) | sensor};
}

AB_INLINE ab_contact_key make_contact_key(abut_body a, abut_body b, uint32_t hitbox_a,
                                          uint32_t hitbox_b, bool sensor) {
    return key_of_slots((abut_pair){body_slot(a), body_slot(b)},
                        (abut_pair){(uint32_t)(a >> 32), (uint32_t)(b >> 32)},
                        (abut_pair){hitbox_a, hitbox_b}, sensor);
}

AB_INLINE ab_contact_key key_of_contact(const abut_body_contact *contact) {
    return make_contact_key(contact->a, contact->b, contact->hitbox_a, contact->hitbox_b,
                            contact->sensor);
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

// Whether two keys name the same contact. The sensor bit is not compared, because a hitbox may
// become a sensor while its contact goes on.
AB_INLINE bool same_contact(ab_contact_key one, ab_contact_key other) {
    return one.rank == other.rank && (one.generations ^ other.generations) <= 1;
}

// The key of a tile contact has the number of its category's bit in place of the second hitbox.
AB_INLINE ab_contact_key key_of_tile_contact(const abut_tile_contact *contact) {
    return make_contact_key(contact->body, 0, contact->hitbox,
                            (uint32_t)lowest_bit(contact->category), false);
}

#endif
