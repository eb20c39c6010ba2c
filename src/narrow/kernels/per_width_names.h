// Everything that must come before one_width.h: the ordinary headers that all widths share, and the
// names of the kernels that get a width's suffix. base/simd/per_width.h explains the scheme.
//
// Add every new function or type of the six headers named below to this list. A name that is
// forgotten is defined twice in x86.c, which compiles two widths, and that is a compile error.
#ifndef ABUT_NARROW_KERNELS_PER_WIDTH_NAMES_H
#define ABUT_NARROW_KERNELS_PER_WIDTH_NAMES_H

#include "base/simd/per_width.h"
#include "narrow/convex/box_distance.h"
#include "narrow/general/cast.h"
#include "narrow/general/contact.h"
#include "narrow/general/distance.h"
#include "narrow/general/overlap.h"
#include "narrow/kernels/batch_passes.h"
#include "narrow/kernels/face_contact.h"
#include "narrow/results.h"

#include <string.h>

// A row of abut_shape::lanes, such as LANE_X. A kernel cannot name that field itself, because the
// word `lanes` gets the width's suffix there.
AB_INLINE const float *shape_lane_row(const abut_shape *shape, int row) {
    return shape->lanes[row];
}

// box_contact.h
#define collide_boxes_kernel AB_PER_WIDTH(collide_boxes_kernel)
#define overlap_boxes_kernel AB_PER_WIDTH(overlap_boxes_kernel)

// separating_axis.h
#define any_face_separates AB_PER_WIDTH(any_face_separates)
#define best_faces_for_point AB_PER_WIDTH(best_faces_for_point)
#define best_faces_of_pair AB_PER_WIDTH(best_faces_of_pair)
#define broadcast_both AB_PER_WIDTH(broadcast_both)
#define cast_passes_beside AB_PER_WIDTH(cast_passes_beside)
#define choose_closest_face AB_PER_WIDTH(choose_closest_face)
#define choose_entry_face AB_PER_WIDTH(choose_entry_face)
#define choose_face_and_vertex AB_PER_WIDTH(choose_face_and_vertex)
#define choose_face_for_point AB_PER_WIDTH(choose_face_for_point)
#define choose_face_for_polygons AB_PER_WIDTH(choose_face_for_polygons)
#define deepest_vertices AB_PER_WIDTH(deepest_vertices)
#define deepest_vertices_of_pair AB_PER_WIDTH(deepest_vertices_of_pair)
#define face_separations AB_PER_WIDTH(face_separations)
#define face_tests AB_PER_WIDTH(face_tests)
#define faces_above AB_PER_WIDTH(faces_above)
#define fill_face_table AB_PER_WIDTH(fill_face_table)
#define find_relative_basis AB_PER_WIDTH(find_relative_basis)
#define heights_above_faces AB_PER_WIDTH(heights_above_faces)
#define lane_vec AB_PER_WIDTH(lane_vec)
#define lane_vec_dot AB_PER_WIDTH(lane_vec_dot)
#define load_normal_lanes AB_PER_WIDTH(load_normal_lanes)
#define load_vertex_lanes AB_PER_WIDTH(load_vertex_lanes)
#define local_vectors AB_PER_WIDTH(local_vectors)
#define lowest_of_four_vertices AB_PER_WIDTH(lowest_of_four_vertices)
#define lowest_projection AB_PER_WIDTH(lowest_projection)
#define project_vertex AB_PER_WIDTH(project_vertex)
#define relative_basis AB_PER_WIDTH(relative_basis)
#define test_faces_of_a AB_PER_WIDTH(test_faces_of_a)
#define test_faces_of_b AB_PER_WIDTH(test_faces_of_b)
#define times_to_faces AB_PER_WIDTH(times_to_faces)
#define to_both_local_spaces AB_PER_WIDTH(to_both_local_spaces)
#define to_local_lanes AB_PER_WIDTH(to_local_lanes)

// pair_queries.h
#define cast_kernel AB_PER_WIDTH(cast_kernel)
#define collide_kernel AB_PER_WIDTH(collide_kernel)
#define distance_kernel AB_PER_WIDTH(distance_kernel)
#define overlap_kernel AB_PER_WIDTH(overlap_kernel)
#define overlap_rounded_kernel AB_PER_WIDTH(overlap_rounded_kernel)
#define vertex_is_inside_owner AB_PER_WIDTH(vertex_is_inside_owner)

// batch_rows.h
#define gather_at AB_PER_WIDTH(gather_at)
#define gather_core_max AB_PER_WIDTH(gather_core_max)
#define gather_core_min AB_PER_WIDTH(gather_core_min)
#define gather_extent AB_PER_WIDTH(gather_extent)
#define gather_mirror_sign AB_PER_WIDTH(gather_mirror_sign)
#define gather_numbers AB_PER_WIDTH(gather_numbers)
#define gather_radius AB_PER_WIDTH(gather_radius)
#define gather_turn AB_PER_WIDTH(gather_turn)
#define gather_vectors AB_PER_WIDTH(gather_vectors)
#define sides_in_rows AB_PER_WIDTH(sides_in_rows)
#define undecided_unless_above AB_PER_WIDTH(undecided_unless_above)
#define wide_contact AB_PER_WIDTH(wide_contact)
#define wide_rounding AB_PER_WIDTH(wide_rounding)
#define wide_sides AB_PER_WIDTH(wide_sides)
#define write_contact_rows AB_PER_WIDTH(write_contact_rows)

// batch_boxes.h
#define collide_box_rows AB_PER_WIDTH(collide_box_rows)
#define collide_circle_rows AB_PER_WIDTH(collide_circle_rows)
#define wide_box_contact AB_PER_WIDTH(wide_box_contact)
#define wide_by_axis AB_PER_WIDTH(wide_by_axis)
#define wide_circle_contact AB_PER_WIDTH(wide_circle_contact)
#define wide_gaps AB_PER_WIDTH(wide_gaps)
#define wide_gaps_at AB_PER_WIDTH(wide_gaps_at)

// batch_polygons.h
#define collide_circle_face_rows AB_PER_WIDTH(collide_circle_face_rows)
#define collide_face_rows AB_PER_WIDTH(collide_face_rows)
#define collide_route_kernel AB_PER_WIDTH(collide_route_kernel)
#define gather_posed AB_PER_WIDTH(gather_posed)
#define relative_basis_in_row AB_PER_WIDTH(relative_basis_in_row)
#define store_relative_origin AB_PER_WIDTH(store_relative_origin)
#define store_relative_pose AB_PER_WIDTH(store_relative_pose)
#define wide_face_contact AB_PER_WIDTH(wide_face_contact)
#define wide_posed AB_PER_WIDTH(wide_posed)
#define wide_to_local AB_PER_WIDTH(wide_to_local)
#define wide_to_world AB_PER_WIDTH(wide_to_world)

#endif
