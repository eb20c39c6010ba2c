// Sight and the free place: the sizes of the structs, and the offset and size of each field, on
// 64-bit machines.
#include <abut/abut.h>

#if UINTPTR_MAX == UINT64_MAX
#define FIELD(type, name, offset, size)                                                            \
    _Static_assert(offsetof(type, name) == (offset) && sizeof(((type *)0)->name) == (size),        \
                   #type "." #name)

_Static_assert(sizeof(abut_sight_desc) == 64, "abut_sight_desc");
FIELD(abut_sight_desc, allocator, 0, 24);
_Static_assert(sizeof(abut_viewer) == 96, "abut_viewer");
FIELD(abut_viewer, at, 0, 16);
FIELD(abut_viewer, radius, 16, 8);
FIELD(abut_viewer, facing, 24, 16);
FIELD(abut_viewer, spread, 40, 8);
FIELD(abut_viewer, arc_error, 48, 8);
_Static_assert(sizeof(abut_sight_edge) == 112, "abut_sight_edge");
FIELD(abut_sight_edge, from, 0, 16);
FIELD(abut_sight_edge, to, 16, 16);
FIELD(abut_sight_edge, kind, 32, 4);
FIELD(abut_sight_edge, found, 48, 64);
_Static_assert(sizeof(abut_visible) == 56, "abut_visible");
FIELD(abut_visible, status, 0, 4);
FIELD(abut_visible, inside, 4, 1);
_Static_assert(offsetof(abut_visible, edges) == 8, "abut_visible.edges");
FIELD(abut_visible, count, 16, 8);
_Static_assert(sizeof(abut_place) == 64, "abut_place");
FIELD(abut_place, status, 0, 4);
FIELD(abut_place, found, 4, 1);
FIELD(abut_place, at, 8, 16);
FIELD(abut_place, moved, 24, 16);
#endif
