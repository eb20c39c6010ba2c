// Lets one source file compile the same code for several SIMD widths without a clash of names.
//
// Most headers in this folder, and the narrow phase's kernels, use plain names such as `lanes_add`
// and have no include guard. Each such name is listed below as a macro that passes it through
// AB_PER_WIDTH, and the including source chooses a suffix before each width:
//
//   #undef AB_PER_WIDTH
//   #define AB_PER_WIDTH(name) name##_sse2
//   #include "base/simd/quad_sse2.h"          // It now defines quad_add_sse2(), and so on.
//
// So a debugger or a profiler shows `lanes_add_sse2`. After the last width, AB_PER_WIDTH must be
// put back to the definition below, which changes no name. The macros are then harmless to the
// sources that follow in the single file (scripts/single.sh).
//
// Add every new function, type or constant of those headers to this list. A name that is forgotten
// is defined twice, which is a compile error, wherever two widths are compiled together: in
// narrow/kernels/x86.c or, for a quad's name, in the single file.
#ifndef ABUT_BASE_SIMD_PER_WIDTH_H
#define ABUT_BASE_SIMD_PER_WIDTH_H

#define AB_PER_WIDTH(name) name

// quad_*.h
#define quad AB_PER_WIDTH(quad)
#define quad_above AB_PER_WIDTH(quad_above)
#define quad_add AB_PER_WIDTH(quad_add)
#define quad_all AB_PER_WIDTH(quad_all)
#define quad_div AB_PER_WIDTH(quad_div)
#define quad_first AB_PER_WIDTH(quad_first)
#define quad_if_above AB_PER_WIDTH(quad_if_above)
#define quad_load AB_PER_WIDTH(quad_load)
#define quad_max AB_PER_WIDTH(quad_max)
#define quad_min AB_PER_WIDTH(quad_min)
#define quad_mul AB_PER_WIDTH(quad_mul)
#define quad_store AB_PER_WIDTH(quad_store)
#define quad_sub AB_PER_WIDTH(quad_sub)
#define quad_swap_halves AB_PER_WIDTH(quad_swap_halves)
#define quad_swap_pairs AB_PER_WIDTH(quad_swap_pairs)

// lanes.h and lanes_*.h
#define lanes AB_PER_WIDTH(lanes)
#define lanes_above AB_PER_WIDTH(lanes_above)
#define lanes_add AB_PER_WIDTH(lanes_add)
#define lanes_all AB_PER_WIDTH(lanes_all)
#define lanes_div AB_PER_WIDTH(lanes_div)
#define lanes_dot AB_PER_WIDTH(lanes_dot)
#define lanes_first AB_PER_WIDTH(lanes_first)
#define lanes_if_above AB_PER_WIDTH(lanes_if_above)
#define lanes_largest AB_PER_WIDTH(lanes_largest)
#define lanes_load AB_PER_WIDTH(lanes_load)
#define lanes_max AB_PER_WIDTH(lanes_max)
#define lanes_min AB_PER_WIDTH(lanes_min)
#define lanes_mul AB_PER_WIDTH(lanes_mul)
#define lanes_store AB_PER_WIDTH(lanes_store)
#define lanes_sub AB_PER_WIDTH(lanes_sub)

// wide.h and wide_*.h
#define WIDE_COUNT AB_PER_WIDTH(WIDE_COUNT)
#define wide AB_PER_WIDTH(wide)
#define wide_above AB_PER_WIDTH(wide_above)
#define wide_abs AB_PER_WIDTH(wide_abs)
#define wide_add AB_PER_WIDTH(wide_add)
#define wide_all AB_PER_WIDTH(wide_all)
#define wide_dot AB_PER_WIDTH(wide_dot)
#define wide_gather AB_PER_WIDTH(wide_gather)
#define wide_if_above AB_PER_WIDTH(wide_if_above)
#define wide_largest AB_PER_WIDTH(wide_largest)
#define wide_load AB_PER_WIDTH(wide_load)
#define wide_load_floats AB_PER_WIDTH(wide_load_floats)
#define wide_max AB_PER_WIDTH(wide_max)
#define wide_min AB_PER_WIDTH(wide_min)
#define wide_of AB_PER_WIDTH(wide_of)
#define wide_scale AB_PER_WIDTH(wide_scale)
#define wide_scatter AB_PER_WIDTH(wide_scatter)
#define wide_sqrt AB_PER_WIDTH(wide_sqrt)
#define wide_store_floats AB_PER_WIDTH(wide_store_floats)
#define wide_sub AB_PER_WIDTH(wide_sub)
#define wide_vec AB_PER_WIDTH(wide_vec)
#define wide_vec_if_above AB_PER_WIDTH(wide_vec_if_above)

#endif
