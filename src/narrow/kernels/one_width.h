// All the kernels of one SIMD width, and their table.
//
// scalar.c, x86.c, neon.c and wasm.c include this header once for each width, so neither it nor the
// kernels' headers below have an include guard. For each width, such a source:
//   1. sets AB_PER_WIDTH to add the width's suffix to names (see base/simd/per_width.h);
//   2. includes the width's own `lanes` and `wide` operations;
//   3. includes this header.
//
// A function belongs in one of the headers below if it is in the table, or uses `lanes` or `wide`.
// Add its name to per_width_names.h. Any other function belongs in one of the ordinary headers,
// which per_width_names.h includes.

#include "base/simd/lanes.h"
#include "base/simd/wide.h"

// Each of these headers may use those above it.
// clang-format off
#include "narrow/kernels/box_contact.h"
#include "narrow/kernels/separating_axis.h"
#include "narrow/kernels/pair_queries.h"
#include "narrow/kernels/batch_rows.h"
#include "narrow/kernels/batch_boxes.h"
#include "narrow/kernels/batch_polygons.h"
// clang-format on

const ab_kernels AB_PER_WIDTH(ab_kernels) = {.overlap_boxes = overlap_boxes_kernel,
                                             .collide_boxes = collide_boxes_kernel,
                                             .overlap = overlap_kernel,
                                             .collide = collide_kernel,
                                             .distance = distance_kernel,
                                             .cast = cast_kernel,
                                             .collide_route = collide_route_kernel};

// The code that follows must see its names unchanged.
#undef AB_PER_WIDTH
#define AB_PER_WIDTH(name) name
