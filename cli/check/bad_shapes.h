// Finds the shapes that the loader left out as invalid, such as a polygon that crosses itself.
#ifndef CLI_CHECK_BAD_SHAPES_H
#define CLI_CHECK_BAD_SHAPES_H

#include "cli/check/fault_search.h"

void find_bad_shapes(fault_search *self);

#endif
