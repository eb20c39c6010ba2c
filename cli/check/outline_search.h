// Searches the outline of a level's solids for tiny steps, slits and narrow passages.
#ifndef CLI_CHECK_OUTLINE_SEARCH_H
#define CLI_CHECK_OUTLINE_SEARCH_H

#include "cli/check/fault_search.h"

void find_outline_faults(fault_search *self);

#endif
