// Reading `solid_layers` and `rules` from a JSON file. See docs/reference/rules-file.md.
#ifndef ABUT_LOAD_SOLID_RULES_FILE_H
#define ABUT_LOAD_SOLID_RULES_FILE_H

#include "load/loader.h"

// If the options name a rules file, appends its layers and rules to those in `load->desc`.
void ab_read_rules_file(load_state *load);

#endif
