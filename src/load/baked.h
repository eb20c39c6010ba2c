// Opening a baked level (docs/reference/stored-formats.md) that was passed to the loader in place
// of an editor's file.
#ifndef ABUT_LOAD_BAKED_H
#define ABUT_LOAD_BAKED_H

#include "load/loader.h"

// Returns whether `file` holds a baked level. If it does, the buffer is freed, and either
// `load->baked` is set or the load fails.
bool ab_open_if_baked(load_state *load, load_buffer *file);

#endif
