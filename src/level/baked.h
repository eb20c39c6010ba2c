// What the writer and the reader of baked levels agree on. See docs/baked-levels.md for the format.
#ifndef ABUT_LEVEL_BAKED_H
#define ABUT_LEVEL_BAKED_H

#include "level/level.h"

#include "base/bytes/bytes.h"

#define BAKED_MAGIC "ABUTBAKE"
#define BAKED_FORMAT (&(const ab_format){BAKED_MAGIC, "baked level", 1})

#endif
