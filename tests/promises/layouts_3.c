// The loader's scale, rules file and project, and the even-odd fill: the offset and size of each
// field on 64-bit machines.
#include <abut/abut.h>
#include <abut/load.h>

#if UINTPTR_MAX == UINT64_MAX
#define FIELD(type, name, offset, size)                                                            \
    _Static_assert(offsetof(type, name) == (offset) && sizeof(((type *)0)->name) == (size),        \
                   #type "." #name)

FIELD(abut_shape_desc, even_odd, 32, 1);
FIELD(abut_level_info, files, 152, 8);
FIELD(abut_level_info, file_count, 160, 8);
FIELD(abut_load_rule, all_faces, 224, 1);
FIELD(abut_load_rule, no_groups, 225, 1);
FIELD(abut_load_desc, scale, 184, 8);
FIELD(abut_load_desc, rules_file, 192, 8);
FIELD(abut_load_desc, project, 200, 8);
#endif
