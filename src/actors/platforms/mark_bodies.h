// Searching for the bodies that a move affects. Each body that is found gets an entry in the
// pending list, with `marked` set. The caller must clear the marks.
#ifndef ABUT_ACTORS_PLATFORMS_MARK_BODIES_H
#define ABUT_ACTORS_PLATFORMS_MARK_BODIES_H

#include "actors/actor.h"

// Whether to mark the body in `slot`, which began the move or the substep at `start`.
typedef bool (*ab_body_test)(void *context, uint32_t slot, abut_vec start);

// Marks the bodies that start in a region, that the mover can displace, and that `test` accepts.
void ab_mark_bodies(const ab_actor *mover, const ab_region *region, ab_body_test test,
                    void *context);

typedef struct ab_body_marking {
    const ab_actor *mover;
    ab_body_test test;
    void *context;
} ab_body_marking;

// Marks one body, if the mover can displace it and the test accepts it. Returns false if the
// pending list has overflowed.
bool ab_mark_if_accepted(const ab_body_marking *search, uint32_t slot, abut_vec start);

// Sorts the entries from `first` on by slot, so that results do not depend on the order in which
// the broad phase finds bodies. None of those entries may have moved yet.
void ab_sort_new_entries(ab_pending *pending, uint32_t first);

#endif
