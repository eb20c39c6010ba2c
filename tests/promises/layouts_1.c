// The size of each public struct, and the offset and size of each field, on 64-bit machines.
#include <abut/abut.h>
#include <abut/load.h>

#if UINTPTR_MAX == UINT64_MAX
#define SIZE(type, size) _Static_assert(sizeof(type) == (size), #type)
#define FIELD(type, name, offset, size)                                                            \
    _Static_assert(offsetof(type, name) == (offset) && sizeof(((type *)0)->name) == (size),        \
                   #type "." #name)

SIZE(abut_vec, 16);
FIELD(abut_vec, x, 0, 8);
FIELD(abut_vec, y, 8, 8);

SIZE(abut_bounds, 32);
FIELD(abut_bounds, min, 0, 16);
FIELD(abut_bounds, max, 16, 16);

SIZE(abut_pose, 40);
FIELD(abut_pose, at, 0, 16);
FIELD(abut_pose, turn, 16, 16);
FIELD(abut_pose, mirror, 32, 1);

SIZE(abut_error, 512);
FIELD(abut_error, status, 0, 4);
FIELD(abut_error, message, 4, 508);

SIZE(abut_listed, 24);
FIELD(abut_listed, status, 0, 4);
FIELD(abut_listed, count, 8, 8);
FIELD(abut_listed, dropped, 16, 8);

SIZE(abut_allocator, 24);
FIELD(abut_allocator, allocate, 0, 8);
FIELD(abut_allocator, release, 8, 8);
FIELD(abut_allocator, context, 16, 8);

SIZE(abut_tasks, 24);
FIELD(abut_tasks, run, 0, 8);
FIELD(abut_tasks, context, 8, 8);
FIELD(abut_tasks, threads, 16, 4);

SIZE(abut_broad_desc, 136);
FIELD(abut_broad_desc, kind, 0, 4);
FIELD(abut_broad_desc, cell_size, 8, 8);
FIELD(abut_broad_desc, max_pairs, 16, 8);
FIELD(abut_broad_desc, tasks, 24, 24);
FIELD(abut_broad_desc, allocator, 48, 24);

SIZE(abut_pair, 8);
FIELD(abut_pair, a, 0, 4);
FIELD(abut_pair, b, 4, 4);

SIZE(abut_canvas, 136);
FIELD(abut_canvas, line, 0, 8);
FIELD(abut_canvas, piece, 8, 8);
FIELD(abut_canvas, context, 16, 8);
FIELD(abut_canvas, view, 24, 8);
FIELD(abut_canvas, normal_length, 32, 8);
FIELD(abut_canvas, hide, 40, 4);
FIELD(abut_canvas, allocator, 48, 24);

SIZE(abut_bytes, 16);
FIELD(abut_bytes, data, 0, 8);
FIELD(abut_bytes, size, 8, 8);

SIZE(abut_property, 40);
FIELD(abut_property, name, 0, 8);
FIELD(abut_property, text, 8, 8);
FIELD(abut_property, number, 16, 8);

SIZE(abut_properties, 16);
FIELD(abut_properties, items, 0, 8);
FIELD(abut_properties, count, 8, 8);

SIZE(abut_room, 96);
FIELD(abut_room, name, 0, 8);
FIELD(abut_room, bounds, 8, 32);
FIELD(abut_room, depth, 40, 4);
FIELD(abut_room, loaded, 44, 1);
FIELD(abut_room, properties, 48, 16);

SIZE(abut_level_tile, 48);
FIELD(abut_level_tile, id, 0, 4);
FIELD(abut_level_tile, class_name, 8, 8);
FIELD(abut_level_tile, properties, 16, 16);

SIZE(abut_level_layer, 152);
FIELD(abut_level_layer, kind, 0, 4);
FIELD(abut_level_layer, layer, 4, 4);
FIELD(abut_level_layer, solid, 8, 1);
FIELD(abut_level_layer, name, 16, 8);
FIELD(abut_level_layer, class_name, 24, 8);
FIELD(abut_level_layer, why, 32, 8);
FIELD(abut_level_layer, room, 40, 8);
FIELD(abut_level_layer, cell_count, 48, 8);
FIELD(abut_level_layer, solid_count, 56, 8);
FIELD(abut_level_layer, object_count, 64, 8);
FIELD(abut_level_layer, properties, 72, 16);
FIELD(abut_level_layer, tiles, 88, 8);
FIELD(abut_level_layer, tile_count, 96, 8);

SIZE(abut_object, 520);
FIELD(abut_object, name, 0, 8);
FIELD(abut_object, class_name, 8, 8);
FIELD(abut_object, id, 16, 8);
FIELD(abut_object, layer, 24, 8);
FIELD(abut_object, form, 32, 4);
FIELD(abut_object, tile, 36, 4);
FIELD(abut_object, solid, 40, 1);
FIELD(abut_object, hidden, 41, 1);
FIELD(abut_object, position, 48, 16);
FIELD(abut_object, size, 64, 16);
FIELD(abut_object, angle, 80, 8);
FIELD(abut_object, bounds, 88, 32);
FIELD(abut_object, shape, 120, 320);
FIELD(abut_object, points, 440, 8);
FIELD(abut_object, point_count, 448, 8);
FIELD(abut_object, properties, 456, 16);

SIZE(abut_warning, 72);
FIELD(abut_warning, message, 0, 8);
FIELD(abut_warning, bad_shape, 8, 1);
FIELD(abut_warning, object, 16, 8);
FIELD(abut_warning, layer, 24, 8);
FIELD(abut_warning, tile, 32, 4);

SIZE(abut_level_info, 216);
FIELD(abut_level_info, orientation, 0, 4);
FIELD(abut_level_info, tile_size, 8, 16);
FIELD(abut_level_info, bounds, 24, 32);
FIELD(abut_level_info, weld, 56, 8);
FIELD(abut_level_info, welded, 64, 8);
FIELD(abut_level_info, properties, 72, 16);
FIELD(abut_level_info, layers, 88, 8);
FIELD(abut_level_info, layer_count, 96, 8);
FIELD(abut_level_info, objects, 104, 8);
FIELD(abut_level_info, object_count, 112, 8);
FIELD(abut_level_info, rooms, 120, 8);
FIELD(abut_level_info, room_count, 128, 8);
FIELD(abut_level_info, warnings, 136, 8);
FIELD(abut_level_info, warning_count, 144, 8);

SIZE(abut_open_desc, 96);
FIELD(abut_open_desc, map, 0, 8);
FIELD(abut_open_desc, allocator, 8, 24);

SIZE(abut_file_source, 24);
FIELD(abut_file_source, open, 0, 8);
FIELD(abut_file_source, close, 8, 8);
FIELD(abut_file_source, context, 16, 8);

SIZE(abut_load_rule, 256);
FIELD(abut_load_rule, layer, 0, 8);
FIELD(abut_load_rule, class_name, 8, 8);
FIELD(abut_load_rule, property, 16, 8);
FIELD(abut_load_rule, value, 24, 8);
FIELD(abut_load_rule, first, 32, 4);
FIELD(abut_load_rule, last, 36, 4);
FIELD(abut_load_rule, tile, 40, 184);

SIZE(abut_load_item, 96);
FIELD(abut_load_item, layer, 0, 8);
FIELD(abut_load_item, class_name, 8, 8);
FIELD(abut_load_item, properties, 16, 16);
FIELD(abut_load_item, id, 32, 4);
FIELD(abut_load_item, object, 40, 8);
FIELD(abut_load_item, cell_size, 48, 16);

SIZE(abut_load_desc, 312);
FIELD(abut_load_desc, solid_layers, 0, 8);
FIELD(abut_load_desc, solid_layer_count, 8, 8);
FIELD(abut_load_desc, rules, 16, 8);
FIELD(abut_load_desc, rule_count, 24, 8);
FIELD(abut_load_desc, judge, 32, 8);
FIELD(abut_load_desc, context, 40, 8);
FIELD(abut_load_desc, weld, 48, 8);
FIELD(abut_load_desc, no_weld, 56, 1);
FIELD(abut_load_desc, strict, 57, 1);
FIELD(abut_load_desc, all_rooms, 58, 1);
FIELD(abut_load_desc, no_rooms, 59, 1);
FIELD(abut_load_desc, room, 64, 8);
FIELD(abut_load_desc, map, 72, 8);
FIELD(abut_load_desc, offset, 80, 16);
FIELD(abut_load_desc, csv_tile_size, 96, 16);
FIELD(abut_load_desc, has_csv_empty, 112, 1);
FIELD(abut_load_desc, csv_empty, 120, 8);
FIELD(abut_load_desc, files, 128, 24);
FIELD(abut_load_desc, folder, 152, 8);
FIELD(abut_load_desc, allocator, 160, 24);

SIZE(abut_move_hit, 168);
FIELD(abut_move_hit, t, 0, 8);
FIELD(abut_move_hit, t_leave, 8, 8);
FIELD(abut_move_hit, position, 16, 16);
FIELD(abut_move_hit, normal, 32, 16);
FIELD(abut_move_hit, point, 48, 16);
FIELD(abut_move_hit, found, 64, 64);
FIELD(abut_move_hit, response, 128, 4);
FIELD(abut_move_hit, began_inside, 132, 1);
FIELD(abut_move_hit, ended_inside, 133, 1);

SIZE(abut_move_desc, 264);
FIELD(abut_move_desc, up, 0, 16);
FIELD(abut_move_desc, max_slope, 16, 8);
FIELD(abut_move_desc, snap, 24, 8);
FIELD(abut_move_desc, step, 32, 8);
FIELD(abut_move_desc, nudge, 40, 8);
FIELD(abut_move_desc, drop, 48, 4);
FIELD(abut_move_desc, response, 52, 4);
FIELD(abut_move_desc, slide, 56, 4);
FIELD(abut_move_desc, stop, 60, 4);
FIELD(abut_move_desc, bounce, 64, 4);
FIELD(abut_move_desc, cross, 68, 4);
FIELD(abut_move_desc, push, 72, 4);
FIELD(abut_move_desc, ignore, 76, 4);
FIELD(abut_move_desc, ignore_bodies, 80, 8);
FIELD(abut_move_desc, ignore_body_count, 88, 8);
FIELD(abut_move_desc, accept, 96, 8);
FIELD(abut_move_desc, context, 104, 8);
FIELD(abut_move_desc, pixel, 112, 8);
FIELD(abut_move_desc, remainder, 120, 16);
FIELD(abut_move_desc, skip_bodies, 136, 1);
FIELD(abut_move_desc, dry_run, 137, 1);
FIELD(abut_move_desc, hits, 144, 8);
FIELD(abut_move_desc, hit_capacity, 152, 8);
FIELD(abut_move_desc, error, 160, 8);

SIZE(abut_surface, 80);
FIELD(abut_surface, normal, 0, 16);
FIELD(abut_surface, found, 16, 64);

SIZE(abut_move_result, 504);
FIELD(abut_move_result, status, 0, 4);
FIELD(abut_move_result, stuck, 4, 1);
FIELD(abut_move_result, cut_short, 5, 1);
FIELD(abut_move_result, on_ground, 6, 1);
FIELD(abut_move_result, on_ceiling, 7, 1);
FIELD(abut_move_result, on_wall, 8, 1);
FIELD(abut_move_result, on_left_wall, 9, 1);
FIELD(abut_move_result, on_right_wall, 10, 1);
FIELD(abut_move_result, hit_count, 12, 4);
FIELD(abut_move_result, hits_dropped, 16, 4);
FIELD(abut_move_result, position, 24, 16);
FIELD(abut_move_result, deflected, 40, 16);
FIELD(abut_move_result, remainder, 56, 16);
FIELD(abut_move_result, ground, 72, 80);
FIELD(abut_move_result, ceiling, 152, 80);
FIELD(abut_move_result, wall, 232, 80);
FIELD(abut_move_result, left_wall, 312, 80);
FIELD(abut_move_result, right_wall, 392, 80);

SIZE(abut_passenger, 80);
FIELD(abut_passenger, body, 0, 8);
FIELD(abut_passenger, user, 8, 8);
FIELD(abut_passenger, position, 16, 16);
FIELD(abut_passenger, moved, 32, 16);
FIELD(abut_passenger, rides, 48, 1);
FIELD(abut_passenger, crushed, 49, 1);

SIZE(abut_platform_result, 80);
FIELD(abut_platform_result, status, 0, 4);
FIELD(abut_platform_result, count, 4, 4);
FIELD(abut_platform_result, dropped, 8, 4);
FIELD(abut_platform_result, crushed, 12, 4);
FIELD(abut_platform_result, position, 16, 16);
FIELD(abut_platform_result, remainder, 32, 16);

SIZE(abut_reshape_result, 120);
FIELD(abut_reshape_result, status, 0, 4);
FIELD(abut_reshape_result, blocked, 4, 1);
FIELD(abut_reshape_result, position, 8, 16);
FIELD(abut_reshape_result, blocker, 24, 64);

SIZE(abut_prober, 56);
FIELD(abut_prober, body, 0, 8);
FIELD(abut_prober, shape, 8, 8);
FIELD(abut_prober, pose, 16, 40);

SIZE(abut_probe_result, 168);
FIELD(abut_probe_result, status, 0, 4);
FIELD(abut_probe_result, hit, 4, 1);
FIELD(abut_probe_result, distance, 8, 8);
FIELD(abut_probe_result, height, 16, 8);
FIELD(abut_probe_result, point, 24, 16);
FIELD(abut_probe_result, position, 40, 16);
FIELD(abut_probe_result, normal, 56, 16);
FIELD(abut_probe_result, found, 72, 64);

SIZE(abut_verdict, 8);
FIELD(abut_verdict, status, 0, 4);
FIELD(abut_verdict, hit, 4, 1);

SIZE(abut_contact, 96);
FIELD(abut_contact, status, 0, 4);
FIELD(abut_contact, hit, 4, 1);
FIELD(abut_contact, buried, 5, 1);
FIELD(abut_contact, point_count, 6, 1);
FIELD(abut_contact, normal, 8, 16);
FIELD(abut_contact, depth, 24, 8);
FIELD(abut_contact, push, 32, 16);
FIELD(abut_contact, points, 48, 32);
FIELD(abut_contact, part_a, 80, 4);
FIELD(abut_contact, part_b, 84, 4);

SIZE(abut_hit, 64);
FIELD(abut_hit, status, 0, 4);
FIELD(abut_hit, hit, 4, 1);
FIELD(abut_hit, inside, 5, 1);
FIELD(abut_hit, t, 8, 8);
FIELD(abut_hit, normal, 16, 16);
FIELD(abut_hit, point, 32, 16);
FIELD(abut_hit, part_a, 48, 4);
FIELD(abut_hit, part_b, 52, 4);

SIZE(abut_gap, 72);
FIELD(abut_gap, status, 0, 4);
FIELD(abut_gap, distance, 8, 8);
FIELD(abut_gap, point_a, 16, 16);
FIELD(abut_gap, point_b, 32, 16);
FIELD(abut_gap, part_a, 48, 4);
FIELD(abut_gap, part_b, 52, 4);

SIZE(abut_shape_pair, 96);
FIELD(abut_shape_pair, a, 0, 8);
FIELD(abut_shape_pair, b, 8, 8);
FIELD(abut_shape_pair, pose_a, 16, 40);
FIELD(abut_shape_pair, pose_b, 56, 40);

SIZE(abut_batch_desc, 64);
FIELD(abut_batch_desc, simd, 0, 4);

SIZE(abut_shape, 320);
FIELD(abut_shape, status, 0, 4);

SIZE(abut_shape_desc, 64);
FIELD(abut_shape_desc, radius, 0, 8);
FIELD(abut_shape_desc, allocator, 8, 24);

SIZE(abut_disc, 24);
FIELD(abut_disc, center, 0, 16);
FIELD(abut_disc, radius, 16, 8);

SIZE(abut_interval, 16);
FIELD(abut_interval, min, 0, 8);
FIELD(abut_interval, max, 8, 8);

SIZE(abut_piece, 40);
FIELD(abut_piece, vertices, 0, 8);
FIELD(abut_piece, count, 8, 8);
FIELD(abut_piece, radius, 16, 8);
FIELD(abut_piece, part, 24, 4);

SIZE(abut_snapshot_desc, 64);
FIELD(abut_snapshot_desc, allocator, 0, 24);

SIZE(abut_cell, 8);
FIELD(abut_cell, x, 0, 4);
FIELD(abut_cell, y, 4, 4);

SIZE(abut_cell_range, 16);
FIELD(abut_cell_range, x, 0, 4);
FIELD(abut_cell_range, y, 4, 4);
FIELD(abut_cell_range, width, 8, 4);
FIELD(abut_cell_range, height, 12, 4);

SIZE(abut_filter, 8);
FIELD(abut_filter, ignore, 0, 4);
FIELD(abut_filter, sense, 4, 4);

SIZE(abut_map_desc, 64);
FIELD(abut_map_desc, allocator, 0, 24);

SIZE(abut_layer_desc, 144);
FIELD(abut_layer_desc, cell_size, 0, 16);
FIELD(abut_layer_desc, offset, 16, 16);
FIELD(abut_layer_desc, width, 32, 4);
FIELD(abut_layer_desc, height, 36, 4);
FIELD(abut_layer_desc, cells, 40, 8);
FIELD(abut_layer_desc, max_id, 48, 4);
FIELD(abut_layer_desc, solid_beyond, 52, 4);
FIELD(abut_layer_desc, basis_x, 56, 16);
FIELD(abut_layer_desc, basis_y, 72, 16);
FIELD(abut_layer_desc, stagger, 88, 4);
FIELD(abut_layer_desc, hex_turns, 92, 1);

SIZE(abut_gaps, 32);
FIELD(abut_gaps, top, 0, 8);
FIELD(abut_gaps, bottom, 8, 8);
FIELD(abut_gaps, left, 16, 8);
FIELD(abut_gaps, right, 24, 8);

SIZE(abut_tile_desc, 184);
FIELD(abut_tile_desc, gaps, 0, 32);
FIELD(abut_tile_desc, slope.left, 32, 8);
FIELD(abut_tile_desc, slope.right, 40, 8);
FIELD(abut_tile_desc, heights, 48, 8);
FIELD(abut_tile_desc, height_count, 56, 8);
FIELD(abut_tile_desc, shapes, 64, 8);
FIELD(abut_tile_desc, shape_count, 72, 8);
FIELD(abut_tile_desc, size, 80, 16);
FIELD(abut_tile_desc, shift, 96, 16);
FIELD(abut_tile_desc, faces_off, 112, 4);
FIELD(abut_tile_desc, category, 116, 4);
FIELD(abut_tile_desc, user, 120, 8);
FIELD(abut_tile_desc, passable, 128, 1);
FIELD(abut_tile_desc, shapeless, 129, 1);

SIZE(abut_tile_ref, 32);
FIELD(abut_tile_ref, layer, 0, 4);
FIELD(abut_tile_ref, cell, 4, 8);
FIELD(abut_tile_ref, id, 12, 4);
FIELD(abut_tile_ref, category, 16, 4);
FIELD(abut_tile_ref, part, 20, 4);
FIELD(abut_tile_ref, user, 24, 8);

SIZE(abut_map_contact, 144);
FIELD(abut_map_contact, contact, 0, 96);
FIELD(abut_map_contact, tile, 96, 32);

SIZE(abut_map_hit, 96);
FIELD(abut_map_hit, status, 0, 4);
FIELD(abut_map_hit, hit, 4, 1);
FIELD(abut_map_hit, inside, 5, 1);
FIELD(abut_map_hit, t, 8, 8);
FIELD(abut_map_hit, normal, 16, 16);
FIELD(abut_map_hit, point, 32, 16);
FIELD(abut_map_hit, tile, 48, 32);
FIELD(abut_map_hit, part, 80, 4);

SIZE(abut_map_query, 48);
FIELD(abut_map_query, filter, 0, 8);
FIELD(abut_map_query, max_depth, 8, 8);
FIELD(abut_map_query, layer, 16, 4);

SIZE(abut_layer_info, 248);
FIELD(abut_layer_info, status, 0, 4);
FIELD(abut_layer_info, desc, 8, 144);
FIELD(abut_layer_info, range, 152, 16);
FIELD(abut_layer_info, bounds, 168, 32);
FIELD(abut_layer_info, cell_count, 200, 8);
FIELD(abut_layer_info, solid_count, 208, 8);

SIZE(abut_change, 72);
FIELD(abut_change, layer, 0, 4);
FIELD(abut_change, range, 4, 16);
FIELD(abut_change, bounds, 24, 32);

SIZE(abut_tile, 96);
FIELD(abut_tile, status, 0, 4);
FIELD(abut_tile, layer, 4, 4);
FIELD(abut_tile, cell, 8, 8);
FIELD(abut_tile, id, 16, 4);
FIELD(abut_tile, value, 20, 4);
FIELD(abut_tile, bounds, 24, 32);
FIELD(abut_tile, category, 56, 4);
FIELD(abut_tile, faces, 60, 4);
FIELD(abut_tile, user, 64, 8);
FIELD(abut_tile, solid, 72, 1);
FIELD(abut_tile, one_way, 73, 1);

SIZE(abut_list_desc, 64);
FIELD(abut_list_desc, keep, 0, 4);
FIELD(abut_list_desc, filter, 4, 8);
FIELD(abut_list_desc, filled_part, 12, 1);

SIZE(abut_map_piece, 96);
FIELD(abut_map_piece, piece, 0, 40);
FIELD(abut_map_piece, tile, 40, 32);
FIELD(abut_map_piece, faces_off, 72, 4);
FIELD(abut_map_piece, solid, 76, 1);

SIZE(abut_face, 64);
FIELD(abut_face, from, 0, 16);
FIELD(abut_face, to, 16, 16);
FIELD(abut_face, normal, 32, 16);
FIELD(abut_face, one_way, 48, 1);

SIZE(abut_world_desc, 144);
FIELD(abut_world_desc, map, 0, 8);
FIELD(abut_world_desc, simd, 8, 4);
FIELD(abut_world_desc, broad, 12, 4);
FIELD(abut_world_desc, tasks, 16, 24);
FIELD(abut_world_desc, allocator, 40, 24);
FIELD(abut_world_desc, cell_size, 64, 8);
FIELD(abut_world_desc, max_contacts, 72, 8);

SIZE(abut_hitbox, 48);
FIELD(abut_hitbox, shape, 0, 8);
FIELD(abut_hitbox, category, 8, 4);
FIELD(abut_hitbox, ignore, 12, 4);
FIELD(abut_hitbox, sensor, 16, 1);
FIELD(abut_hitbox, off, 17, 1);
FIELD(abut_hitbox, faces_off, 20, 4);

SIZE(abut_body_desc, 168);
FIELD(abut_body_desc, shape, 0, 8);
FIELD(abut_body_desc, category, 8, 4);
FIELD(abut_body_desc, ignore, 12, 4);
FIELD(abut_body_desc, faces_off, 16, 4);
FIELD(abut_body_desc, sensor, 20, 1);
FIELD(abut_body_desc, is_static, 21, 1);
FIELD(abut_body_desc, fast, 22, 1);
FIELD(abut_body_desc, touch, 23, 1);
FIELD(abut_body_desc, watch, 24, 4);
FIELD(abut_body_desc, pose, 32, 40);
FIELD(abut_body_desc, weight, 72, 8);
FIELD(abut_body_desc, user, 80, 8);
FIELD(abut_body_desc, hitboxes, 88, 8);
FIELD(abut_body_desc, hitbox_count, 96, 8);

SIZE(abut_body_contact, 128);
FIELD(abut_body_contact, a, 0, 8);
FIELD(abut_body_contact, b, 8, 8);
FIELD(abut_body_contact, contact, 16, 96);
FIELD(abut_body_contact, t, 112, 8);
FIELD(abut_body_contact, hitbox_a, 120, 1);
FIELD(abut_body_contact, hitbox_b, 121, 1);
FIELD(abut_body_contact, sensor, 122, 1);
FIELD(abut_body_contact, swept, 123, 1);

SIZE(abut_tile_contact, 64);
FIELD(abut_tile_contact, body, 0, 8);
FIELD(abut_tile_contact, category, 8, 4);
FIELD(abut_tile_contact, hitbox, 12, 1);
FIELD(abut_tile_contact, overlap, 13, 1);
FIELD(abut_tile_contact, swept, 14, 1);
FIELD(abut_tile_contact, tile, 16, 32);

SIZE(abut_event, 120);
FIELD(abut_event, begin, 0, 1);
FIELD(abut_event, sensor, 1, 1);
FIELD(abut_event, hitbox_a, 2, 1);
FIELD(abut_event, hitbox_b, 3, 1);
FIELD(abut_event, a, 8, 8);
FIELD(abut_event, b, 16, 8);
FIELD(abut_event, category_a, 24, 4);
FIELD(abut_event, category_b, 28, 4);
FIELD(abut_event, user_a, 32, 8);
FIELD(abut_event, user_b, 40, 8);
FIELD(abut_event, index, 48, 8);

SIZE(abut_stats, 192);
FIELD(abut_stats, bodies, 0, 8);
FIELD(abut_stats, changed_bodies, 8, 8);
FIELD(abut_stats, pairs, 16, 8);
FIELD(abut_stats, contacts, 24, 8);
FIELD(abut_stats, still_contacts, 32, 8);
FIELD(abut_stats, tile_contacts, 40, 8);
FIELD(abut_stats, separated_bodies, 48, 8);
FIELD(abut_stats, broad_ms, 56, 8);
FIELD(abut_stats, tiles_ms, 64, 8);
FIELD(abut_stats, narrow_ms, 72, 8);
FIELD(abut_stats, separate_ms, 80, 8);

SIZE(abut_found, 64);
FIELD(abut_found, body, 0, 8);
FIELD(abut_found, user, 8, 8);
FIELD(abut_found, category, 16, 4);
FIELD(abut_found, part, 20, 4);
FIELD(abut_found, hitbox, 24, 1);
FIELD(abut_found, sensor, 25, 1);
FIELD(abut_found, tile, 32, 32);

SIZE(abut_world_query, 96);
FIELD(abut_world_query, filter, 0, 8);
FIELD(abut_world_query, ignore_bodies, 8, 8);
FIELD(abut_world_query, ignore_body_count, 16, 8);
FIELD(abut_world_query, accept, 24, 8);
FIELD(abut_world_query, context, 32, 8);
FIELD(abut_world_query, skip_map, 40, 1);
FIELD(abut_world_query, skip_bodies, 41, 1);

SIZE(abut_nearest, 128);
FIELD(abut_nearest, status, 0, 4);
FIELD(abut_nearest, hit, 4, 1);
FIELD(abut_nearest, distance, 8, 8);
FIELD(abut_nearest, from, 16, 16);
FIELD(abut_nearest, to, 32, 16);
FIELD(abut_nearest, found, 48, 64);
FIELD(abut_nearest, part, 112, 4);

SIZE(abut_world_hit, 128);
FIELD(abut_world_hit, status, 0, 4);
FIELD(abut_world_hit, hit, 4, 1);
FIELD(abut_world_hit, inside, 5, 1);
FIELD(abut_world_hit, t, 8, 8);
FIELD(abut_world_hit, normal, 16, 16);
FIELD(abut_world_hit, point, 32, 16);
FIELD(abut_world_hit, found, 48, 64);
FIELD(abut_world_hit, part, 112, 4);
#endif
