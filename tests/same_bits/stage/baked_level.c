// Stands in for abut_level_load() in builds that have no loader. Whatever the path, it opens the
// level that bake.c has written into a C array.
#include "tests/same_bits/digest.h"

#include <abut/load.h>

extern const unsigned char baked_stage[];
extern const size_t baked_stage_size;

abut_level *abut_level_load(const char *path, const abut_load_desc *desc, abut_error *error) {
    REQUIRE(path && !desc);
    return abut_level_open((abut_bytes){baked_stage, baked_stage_size}, NULL, error);
}
