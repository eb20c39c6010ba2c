// Warnings: problems that a load survives. Their messages have the form shown in errors.h.
#ifndef ABUT_LOAD_COMMON_WARNINGS_H
#define ABUT_LOAD_COMMON_WARNINGS_H

#include "load/document.h"
#include "load/loader.h"

// Adds a warning to the level. With the `strict` option, the warning also fails the load.
void ab_load_warn(load_state *load, const doc_node *location, const char *format, ...)
    AB_PRINTF(3, 4);

// Warns that an invalid shape is left out. The warning refers to `load->shape_owner`.
void ab_warn_bad_shape(load_state *load, const doc_node *location, const char *cause);

// If the load has just failed because a file is missing or malformed, turns that error into a
// warning. The caller must be able to go on without the file.
void ab_skip_failed_file(load_state *load);

#endif
