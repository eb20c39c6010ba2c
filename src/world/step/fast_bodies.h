// Continuous collision detection for `fast` bodies, and contacts without overlap for `touch`
// bodies. A fast body is swept from its pose at the last step to its present pose.
#ifndef ABUT_WORLD_STEP_FAST_BODIES_H
#define ABUT_WORLD_STEP_FAST_BODIES_H

#include "world/world.h"

// The value of abut_body_contact::t for a pair that overlaps and has a fast body: the fraction of
// the sweep at which the overlap began. ab_resolve_contacts_at_start() must follow.
double ab_time_of_meeting(const abut_world *world, abut_pair slots, const ab_pair *pair);

// Whether a pair that does not overlap has a contact anyway, because the two touch or met during a
// sweep. Fills in `out->contact`, and `t` and `swept` where they differ from those of an overlap. A
// failure is written to `status`.
bool ab_meet_without_overlap(const abut_world *world, abut_pair slots, const ab_pair *pair,
                             abut_body_contact *out, abut_status *status);

// Sets `t` in each fresh contact whose pair already overlapped at the start of its sweep.
// - If the last step reported the contact, `t` is 1, and the contact is dropped if the two are
//   apart now.
// - Otherwise the other body has since moved onto the start of the sweep, and `t` is 0.
void ab_resolve_contacts_at_start(ab_contacts *contacts);

// Makes each fast body's next sweep start at its present pose. If the step failed, `reported` is
// false and the bodies keep BODY_APPEARED.
void ab_restart_sweeps(abut_world *world, bool reported);

#endif
