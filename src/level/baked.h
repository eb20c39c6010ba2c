// The magic number and version that the writer (bake.c) and the reader (open_baked.c) of baked
// levels share. See docs/reference/stored-formats.md for the format.
#ifndef ABUT_LEVEL_BAKED_H
#define ABUT_LEVEL_BAKED_H

#include "level/level.h"

#include "base/bytes/bytes.h"

// An addition that changes no query's answer goes in the format's "extras", which an older reader
// skips. Any other change to the format needs a new version.
#define BAKED_MAGIC "ABUTBAKE"
#define BAKED_FORMAT (&(const ab_format){BAKED_MAGIC, "baked level", 1})

#endif
