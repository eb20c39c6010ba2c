// The contacts that a world keeps from step to step.
//
// A contact between two bodies that have not changed since the last step is a still contact. It is
// not tested again. The other contacts are fresh: the step has just found them.
//
//       all:    | still contacts, in any order | fresh contacts, sorted by rank |
//       keys:                                  | their keys                     |
//
// A step retires each older contact that it cannot keep as still, and leaves its key in
// `last_keys`. So the events are the differences between two sorted lists, `last_keys` and `keys`.
//
// Each body has a chain, a linked list through its still contacts, so that they can be found
// quickly when the body changes. Chains are built when first needed, may be dropped at any time,
// and never change a result.
#ifndef ABUT_WORLD_STEP_CONTACTS_H
#define ABUT_WORLD_STEP_CONTACTS_H

#include "world/step/contact_key.h"

// For one still contact, the next link in the chain of its body a, and in that of its body b. A
// link is twice a contact's index, plus 1 if the chain's body is that contact's `a` or 2 if it is
// its `b`. Zero ends a chain.
typedef struct ab_chain_links {
    uint32_t next[2];
} ab_chain_links;

// The part of a constraint that one separation leaves to the next, for its warm start. See
// separation/solver_state.h.
typedef struct ab_kept_constraint {
    uint64_t rank; // From make_rank(). It must stay the first field, for leading_rank().
    float force;
    uint8_t idle; // For how many separations in a row the force has been zero.
} ab_kept_constraint;

typedef struct ab_contacts {
    ab_array all;                // abut_body_contact.
    ab_array still;              // ab_chain_links, one for each still contact.
    ab_array chains;             // uint32_t: the first link of each slot's chain.
    size_t chained;              // How many still contacts, from the first, are in chains.
    ab_array keys;               // ab_contact_key, one for each fresh contact.
    ab_array last_keys;          // ab_contact_key, of the contacts that the step retired.
    ab_array tiles, last_tiles;  // abut_tile_contact, of the last step and the step before it.
    ab_array spare, spare_tiles; // Scratch for new body contacts, and for new tile contacts.
    ab_array kept_constraints;   // ab_kept_constraint, sorted by rank.
    bool separated;              // There has been a separation since the last step.
    bool still_body_changed;     // A body with BODY_HAS_STILL_CONTACT has changed.
    bool no_events;              // The last step exceeded the limit on contacts.
} ab_contacts;

AB_INLINE abut_body_contact *fresh_contacts(const ab_contacts *contacts) {
    return (abut_body_contact *)contacts->all.items + contacts->still.count;
}

void ab_contacts_free(ab_contacts *contacts, const abut_allocator *allocator);

#endif
