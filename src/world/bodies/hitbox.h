// A hitbox as the world stores it, and the tests of its options. A body's hitboxes form a singly
// linked list.
#ifndef ABUT_WORLD_BODIES_HITBOX_H
#define ABUT_WORLD_BODIES_HITBOX_H

#include "base/strict.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct ab_hitbox {
    uint32_t shape; // An index in the shape store.
    uint32_t category, ignore;
    // The body's next hitbox or, in a free entry, the next free entry. It is an index in
    // ab_bodies::extra_hitboxes plus 1, and 0 ends the list.
    uint32_t next;
    bool sensor, off;
    uint8_t faces_off;
} ab_hitbox;

// A hitbox with every option at its default, and no hitbox after it.
AB_INLINE ab_hitbox plain_hitbox(uint32_t shape) {
    return (ab_hitbox){.shape = shape, .category = 1};
}

// Whether the body with this first hitbox has TRAIT_FILTERED.
AB_INLINE bool needs_filtering(const ab_hitbox *first) {
    return first->next || first->ignore || first->sensor || first->off || first->faces_off;
}

AB_INLINE bool is_plain_hitbox(const ab_hitbox *first) {
    return first->category == 1 && !needs_filtering(first);
}

// A one-way hitbox, which has some faces off, makes no contacts.
AB_INLINE bool makes_contacts(const ab_hitbox *hitbox) {
    return !hitbox->off && !hitbox->faces_off;
}

AB_INLINE bool is_solid_hitbox(const ab_hitbox *hitbox) {
    return makes_contacts(hitbox) && !hitbox->sensor;
}

// Whether both hitboxes are on, and neither ignores a category of the other.
AB_INLINE bool hitboxes_meet(const ab_hitbox *a, const ab_hitbox *b) {
    return !a->off && !b->off && !((a->category & b->ignore) | (b->category & a->ignore));
}

#endif
