// Draws the picture of abut run --render: the arena, the bodies and their contacts.
#ifndef CLI_RUN_CROWD_PICTURE_H
#define CLI_RUN_CROWD_PICTURE_H

#include "cli/run/crowd.h"

bool draw_crowd_picture(const crowd *bodies, uint64_t step, const char *path);

#endif
