// From pairs of bodies to the pairs of their hitboxes that may meet.
#ifndef ABUT_WORLD_MATCH_H
#define ABUT_WORLD_MATCH_H

#include "world/bodies.h"

typedef struct ab_match {
    abut_pair pair; // As it was given.
    uint32_t shape_a, shape_b;
    uint8_t hitbox_a, hitbox_b;
    uint8_t traits; // Of either body.
    bool sensor;
} ab_match;

// A world without these has one match for each pair, and needs no list of them.
enum { MATCHED_TRAITS = TRAIT_STATIC | TRAIT_FAST | TRAIT_TOUCH | TRAIT_FILTERED };

// Appends the matches of the bodies in two slots. False if memory ran out.
AB_INLINE bool add_matches(const ab_bodies *bodies, abut_pair pair, abut_pair slots, bool sensors,
                           const abut_allocator *allocator, ab_array *matches) {
    if (bodies->traits[slots.a] & bodies->traits[slots.b] & TRAIT_STATIC) {
        return true;
    }
    uint8_t traits = bodies->traits[slots.a] | bodies->traits[slots.b], index_a = 0;
    for (const ab_hitbox *a = FIRST_HITBOX(bodies, slots.a); a;
         a = next_hitbox(bodies, a), index_a++) {
        uint8_t index_b = 0;
        for (const ab_hitbox *b = FIRST_HITBOX(bodies, slots.b); b;
             b = next_hitbox(bodies, b), index_b++) {
            bool sensor = a->sensor || b->sensor;
            if (!hitboxes_meet(a, b) || !makes_contacts(a) || !makes_contacts(b) ||
                (sensor && !sensors)) {
                continue;
            }
            ab_match *match = ab_array_push(allocator, matches, sizeof *match);
            if (!match) {
                return false;
            }
            *match = (ab_match){pair, a->shape, b->shape, index_a, index_b, traits, sensor};
        }
    }
    return true;
}

#endif
