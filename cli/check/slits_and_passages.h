// Finds two kinds of gap between faces. A slit is a thin crack between solids that were meant to
// meet. A narrow passage looks wide enough for the body, but is slightly too narrow.
#ifndef CLI_CHECK_SLITS_AND_PASSAGES_H
#define CLI_CHECK_SLITS_AND_PASSAGES_H

#include "cli/check/fault_search.h"

// Each adds a fault for the stretch of a gap that lies between faces `a` and `b`, if there is one.
void find_slit(fault_search *self, const outline_face *a, const outline_face *b);
void find_narrow_passage(fault_search *self, const outline_face *a, const outline_face *b);

// Whether a gap is worth reporting. Ask once all of its stretches have been merged.
bool is_gap_a_fault(const fault_search *self, const fault *gap);

#endif
