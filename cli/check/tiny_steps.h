// Finds tiny steps, on which a character snags where two surfaces were meant to be flush.
#ifndef CLI_CHECK_TINY_STEPS_H
#define CLI_CHECK_TINY_STEPS_H

#include "cli/check/fault_search.h"

// Adds a fault if `faces[index]` is the riser of a step. `faces` are sorted by their left ends.
void find_step(fault_search *self, const outline_face *faces, size_t count, size_t index);

#endif
