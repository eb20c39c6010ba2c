// Writes a rules file for the user to edit. Until it is edited, it changes nothing in the level.
#ifndef CLI_INFO_STARTING_RULES_H
#define CLI_INFO_STARTING_RULES_H

#include <abut/level.h>

bool write_starting_rules(abut_level *level, const char *path);

#endif
