// The part of a step that is only for `fast` and `touch` bodies.
#ifndef ABUT_WORLD_STEP_FAST_BODIES_H
#define ABUT_WORLD_STEP_FAST_BODIES_H

#include "world/world.h"

// For a pair that overlaps now, and has a fast body: when it began to.
double ab_time_of_meeting(const abut_world *world, abut_pair slots, const ab_pair *pair);

// For a pair that does not overlap: whether it has a contact all the same. It fills in `contact`,
// and `t` and `swept` if they differ from those of a plain overlap. A failure goes in `status`.
bool ab_meet_without_overlap(const abut_world *world, abut_pair slots, const ab_pair *pair,
                             abut_body_contact *out, abut_status *status);

// Has each fast body's next sweep start where it is now. Unless its contacts there were `reported`,
// one that has only just appeared still counts as new.
void ab_restart_sweeps(abut_world *world, bool reported);

#endif
