// Ground that can be dug: the layout of each struct on 64-bit machines.
#include <abut/terrain.h>

#if UINTPTR_MAX == UINT64_MAX
#define FIELD(type, name, offset, size)                                                            \
    _Static_assert(offsetof(type, name) == (offset) && sizeof(((type *)0)->name) == (size),        \
                   #type "." #name)

_Static_assert(sizeof(abut_cell_run) == 16, "abut_cell_run");
FIELD(abut_cell_run, first, 0, 8);
FIELD(abut_cell_run, count, 8, 4);
FIELD(abut_cell_run, was, 12, 4);
_Static_assert(sizeof(abut_edit_desc) == 64, "abut_edit_desc");
FIELD(abut_edit_desc, overlapped, 0, 1);
FIELD(abut_edit_desc, spare, 4, 4);
FIELD(abut_edit_desc, changed, 8, 8);
FIELD(abut_edit_desc, context, 16, 8);
_Static_assert(sizeof(abut_edited) == 48, "abut_edited");
FIELD(abut_edited, status, 0, 4);
FIELD(abut_edited, range, 4, 16);
FIELD(abut_edited, count, 24, 8);
_Static_assert(sizeof(abut_smooth_normal) == 40, "abut_smooth_normal");
FIELD(abut_smooth_normal, status, 0, 4);
FIELD(abut_smooth_normal, found, 4, 1);
FIELD(abut_smooth_normal, normal, 8, 16);
#endif
