// Shapes from pixels: the values of the enums, and the layout of each struct on 64-bit machines.
#include <abut/pixels.h>

_Static_assert(ABUT_FIT_PIXELS == 0 && ABUT_FIT_OUTLINE == 1 && ABUT_FIT_HULL == 2 && ABUT_FIT_BOX == 3 && ABUT_FIT_CIRCLE == 4 && ABUT_FIT_CAPSULE == 5, "abut_fit");
_Static_assert(ABUT_TILE_EMPTY == 0 && ABUT_TILE_FULL == 1 && ABUT_TILE_GAPS == 2 && ABUT_TILE_SLOPE == 3 && ABUT_TILE_HEIGHTS == 4 && ABUT_TILE_PIXELS == 5, "abut_tile_form");

#if UINTPTR_MAX == UINT64_MAX
#define FIELD(type, name, offset, size)                                                            \
    _Static_assert(offsetof(type, name) == (offset) && sizeof(((type *)0)->name) == (size),        \
                   #type "." #name)

_Static_assert(sizeof(abut_trace_desc) == 96, "abut_trace_desc");
FIELD(abut_trace_desc, fit, 0, 4);
FIELD(abut_trace_desc, tolerance, 8, 8);
FIELD(abut_trace_desc, max_vertices, 16, 8);
FIELD(abut_trace_desc, origin, 24, 16);
FIELD(abut_trace_desc, allocator, 40, 24);
_Static_assert(sizeof(abut_trace_tile_desc) == 64, "abut_trace_tile_desc");
FIELD(abut_trace_tile_desc, no_slopes, 0, 1);
FIELD(abut_trace_tile_desc, allocator, 8, 24);
_Static_assert(sizeof(abut_traced_tile) == 360, "abut_traced_tile");
FIELD(abut_traced_tile, status, 0, 4);
FIELD(abut_traced_tile, form, 4, 4);
FIELD(abut_traced_tile, shape, 8, 320);
_Static_assert(sizeof(abut_tileset_desc) == 64, "abut_tileset_desc");
FIELD(abut_tileset_desc, tile_width, 0, 4);
FIELD(abut_tileset_desc, tile_height, 4, 4);
FIELD(abut_tileset_desc, margin, 8, 4);
FIELD(abut_tileset_desc, spacing, 12, 4);
FIELD(abut_tileset_desc, first_id, 16, 4);
FIELD(abut_tileset_desc, category, 20, 4);
FIELD(abut_tileset_desc, no_slopes, 24, 1);
#endif
