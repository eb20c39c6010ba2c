// The picture of a run.
#ifndef CLI_RUN_PORTRAIT_H
#define CLI_RUN_PORTRAIT_H

#include "cli/run/crowd.h"

bool draw_portrait(const crowd *bodies, uint64_t step, const char *path);

#endif
