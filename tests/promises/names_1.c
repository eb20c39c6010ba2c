// The value of each public constant, and the type of each function.
#include <abut/abut.h>
#include <abut/load.h>

#define VALUE(name, value) _Static_assert((name) == (value), #name)
#define TYPE(name, ...) _Static_assert(_Generic(&(name), __VA_ARGS__ : 1, default : 0), #name)

VALUE(ABUT_OK, 0);
VALUE(ABUT_NOT_FINITE, 1);
VALUE(ABUT_OUT_OF_RANGE, 2);
VALUE(ABUT_NEGATIVE_SIZE, 3);
VALUE(ABUT_NO_VERTICES, 4);
VALUE(ABUT_SELF_CROSSING, 5);
VALUE(ABUT_BAD_INDEX, 6);
VALUE(ABUT_OVER_LIMIT, 7);
VALUE(ABUT_BAD_ARGUMENT, 8);
VALUE(ABUT_BAD_TURN, 9);
VALUE(ABUT_STALE_HANDLE, 10);
VALUE(ABUT_UNKNOWN_TILE, 11);
VALUE(ABUT_NO_AREA, 12);
VALUE(ABUT_OUT_OF_MEMORY, 13);
VALUE(ABUT_UNSUPPORTED, 14);
VALUE(ABUT_CANNOT_READ, 15);
VALUE(ABUT_BAD_DATA, 16);
VALUE(ABUT_SIMD_AUTO, 0);
VALUE(ABUT_SIMD_SCALAR, 1);
VALUE(ABUT_SIMD_SSE2, 2);
VALUE(ABUT_SIMD_AVX2, 3);
VALUE(ABUT_SIMD_NEON, 4);
VALUE(ABUT_SIMD_WASM, 5);
VALUE(ABUT_MAX_BODIES, 67108864);
VALUE(ABUT_MAX_THREADS, 256);
VALUE(ABUT_BROAD_AUTO, 0);
VALUE(ABUT_BROAD_BRUTE_FORCE, 1);
VALUE(ABUT_BROAD_GRID, 2);
VALUE(ABUT_BROAD_TREE, 3);
VALUE(ABUT_INK_SHAPE, 1);
VALUE(ABUT_INK_OVERLAP, 2);
VALUE(ABUT_INK_CONTACT, 4);
VALUE(ABUT_INK_SOLID, 8);
VALUE(ABUT_INK_FACE, 16);
VALUE(ABUT_INK_ONE_WAY, 32);
VALUE(ABUT_INK_ONE_WAY_FACE, 64);
VALUE(ABUT_INK_SENSED, 128);
VALUE(ABUT_ORTHOGONAL, 0);
VALUE(ABUT_ISOMETRIC, 1);
VALUE(ABUT_STAGGERED, 2);
VALUE(ABUT_HEXAGONAL, 3);
VALUE(ABUT_OBLIQUE, 4);
VALUE(ABUT_LAYER_TILES, 0);
VALUE(ABUT_LAYER_OBJECTS, 1);
VALUE(ABUT_LAYER_INTGRID, 2);
VALUE(ABUT_OBJECT_RECTANGLE, 0);
VALUE(ABUT_OBJECT_ELLIPSE, 1);
VALUE(ABUT_OBJECT_CAPSULE, 2);
VALUE(ABUT_OBJECT_POLYGON, 3);
VALUE(ABUT_OBJECT_POLYLINE, 4);
VALUE(ABUT_OBJECT_POINT, 5);
VALUE(ABUT_OBJECT_TEXT, 6);
VALUE(ABUT_OBJECT_TILE, 7);
VALUE(ABUT_LOAD_MAX_CELLS, 67108864);
VALUE(ABUT_LOAD_MAX_BYTES, 268435456);
VALUE(ABUT_LOAD_MAX_TILE_PARTS, 2097152);
VALUE(ABUT_LOAD_MAX_OBJECTS, 1048576);
VALUE(ABUT_LOAD_MAX_COPIES, 4194304);
VALUE(ABUT_LOAD_MAX_DEPTH, 64);
VALUE(ABUT_MAX_PUSHED, 256);
VALUE(ABUT_MAX_PUSH_CHAIN, 32);
VALUE(ABUT_SLIDE, 0);
VALUE(ABUT_STOP, 1);
VALUE(ABUT_BOUNCE, 2);
VALUE(ABUT_CROSS, 3);
VALUE(ABUT_PUSH, 4);
VALUE(ABUT_DROP_NONE, 0);
VALUE(ABUT_DROP_UNDERFOOT, 1);
VALUE(ABUT_DROP_ALL, 2);
VALUE(ABUT_INLINE_VERTICES, 8);
VALUE(ABUT_MAX_VERTICES, 1048576);
VALUE(ABUT_CELL_FLIP_X, 0x80000000U);
VALUE(ABUT_CELL_FLIP_Y, 0x40000000U);
VALUE(ABUT_CELL_FLIP_DIAGONAL, 0x20000000U);
VALUE(ABUT_CELL_TURN_120, 0x10000000U);
VALUE(ABUT_CELL_SOLID, 0x08000000U);
VALUE(ABUT_CELL_PASSABLE, 0x04000000U);
VALUE(ABUT_CELL_ID, 0x03FFFFFFU);
VALUE(ABUT_MAX_CELL, 1073741824);
VALUE(ABUT_MAX_LAYERS, 4096);
VALUE(ABUT_TOP, 1);
VALUE(ABUT_BOTTOM, 2);
VALUE(ABUT_LEFT, 4);
VALUE(ABUT_RIGHT, 8);
VALUE(ABUT_ALL_SIDES, 15);
VALUE(ABUT_PLANK, 14);
VALUE(ABUT_STAGGER_NONE, 0);
VALUE(ABUT_STAGGER_ODD_ROWS, 1);
VALUE(ABUT_STAGGER_EVEN_ROWS, 2);
VALUE(ABUT_STAGGER_ODD_COLUMNS, 3);
VALUE(ABUT_STAGGER_EVEN_COLUMNS, 4);
VALUE(ABUT_KEEP_ALL, 0);
VALUE(ABUT_KEEP_NOT_EMPTY, 1);
VALUE(ABUT_KEEP_SOLID, 2);
VALUE(ABUT_KEEP_EXPOSED, 3);
VALUE(ABUT_MAX_HITBOXES, 64);

TYPE(abut_version, const char *(*)(void));
TYPE(abut_status_text, const char *(*)(abut_status));
TYPE(abut_simd_best, abut_simd (*)(void));
TYPE(abut_simd_available, bool (*)(abut_simd));
TYPE(abut_simd_name, const char *(*)(abut_simd));
TYPE(abut_turn, abut_vec (*)(double));
TYPE(abut_angle, double (*)(abut_vec));
TYPE(abut_at, abut_pose (*)(double, double));
TYPE(abut_at_angle, abut_pose (*)(double, double, double));
TYPE(abut_pose_apply, abut_vec (*)(abut_pose, abut_vec));
TYPE(abut_tasks_create,
     abut_status (*)(abut_tasks *, uint32_t, const abut_allocator *, abut_error *));
TYPE(abut_tasks_destroy, void (*)(abut_tasks *));
TYPE(abut_broad_create, abut_broad *(*)(const abut_broad_desc *, abut_error *));
TYPE(abut_broad_destroy, void (*)(abut_broad *));
TYPE(abut_broad_update, abut_status (*)(abut_broad *, const abut_bounds *, size_t, abut_error *));
TYPE(abut_broad_pairs, const abut_pair *(*)(const abut_broad *, size_t *));
TYPE(abut_broad_query, abut_listed (*)(const abut_broad *, abut_bounds, uint32_t *, size_t));
TYPE(abut_ink_color, uint32_t (*)(abut_ink));
TYPE(abut_draw_shape,
     abut_status (*)(const abut_canvas *, const abut_shape *, abut_pose, abut_ink));
TYPE(abut_draw_contact, abut_status (*)(const abut_canvas *, const abut_contact *));
TYPE(abut_draw_pair, abut_status (*)(const abut_canvas *, const abut_shape *, abut_pose,
                                     const abut_shape *, abut_pose));
TYPE(abut_draw_map, abut_status (*)(const abut_canvas *, const abut_map *, const abut_map_query *));
TYPE(abut_draw_world, abut_status (*)(const abut_canvas *, const abut_world *));
TYPE(abut_property_find, const abut_property *(*)(abut_properties, const char *));
TYPE(abut_property_number, double (*)(abut_properties, const char *, double));
TYPE(abut_orientation_name, const char *(*)(abut_orientation));
TYPE(abut_level_describe, abut_level_info (*)(const abut_level *));
TYPE(abut_level_map, abut_map *(*)(abut_level *));
TYPE(abut_level_find,
     const abut_object *(*)(const abut_level *, const abut_object *, const char *, const char *));
TYPE(abut_level_object_met, const abut_object *(*)(const abut_level *, abut_tile_ref));
TYPE(abut_level_tile_met, const abut_level_tile *(*)(const abut_level *, abut_tile_ref));
TYPE(abut_level_bake, abut_status (*)(const abut_level *, void *, size_t, size_t *, abut_error *));
TYPE(abut_level_open, abut_level *(*)(abut_bytes, const abut_open_desc *, abut_error *));
TYPE(abut_level_destroy, void (*)(abut_level *));
TYPE(abut_level_load, abut_level *(*)(const char *, const abut_load_desc *, abut_error *));
TYPE(abut_level_load_bytes,
     abut_level *(*)(abut_bytes, const char *, const abut_load_desc *, abut_error *));
TYPE(abut_move, abut_move_result (*)(const abut_world *, const abut_shape *, abut_pose, abut_vec,
                                     const abut_move_desc *));
TYPE(abut_map_move, abut_move_result (*)(const abut_map *, const abut_shape *, abut_pose, abut_vec,
                                         const abut_move_desc *));
TYPE(abut_move_body,
     abut_move_result (*)(abut_world *, abut_body, abut_vec, const abut_move_desc *));
TYPE(abut_move_bodies, abut_status (*)(abut_world *, const abut_body *, const abut_vec *, size_t,
                                       size_t, abut_move_result *, const abut_move_desc *));
TYPE(abut_map_move_batch,
     abut_status (*)(const abut_map *, const abut_shape *, abut_vec *, const abut_vec *, size_t,
                     size_t, abut_move_result *, const abut_move_desc *));
TYPE(abut_move_platform,
     abut_platform_result (*)(abut_world *, abut_body, abut_vec, abut_passenger *, size_t,
                              const abut_move_desc *));
TYPE(abut_reshape,
     abut_reshape_result (*)(const abut_world *, const abut_shape *, const abut_shape *, abut_pose,
                             abut_vec, const abut_move_desc *));
TYPE(abut_reshape_body, abut_reshape_result (*)(abut_world *, abut_body, const abut_shape *,
                                                abut_vec, bool, const abut_move_desc *));
TYPE(abut_probe_wall,
     abut_probe_result (*)(const abut_world *, abut_prober, abut_vec, const abut_move_desc *));
TYPE(abut_probe_ledge, abut_probe_result (*)(const abut_world *, abut_prober, abut_vec, double,
                                             const abut_move_desc *));
TYPE(abut_probe_ladder,
     abut_probe_result (*)(const abut_world *, abut_prober, uint32_t, const abut_move_desc *));
TYPE(abut_overlap, abut_verdict (*)(const abut_shape *, abut_pose, const abut_shape *, abut_pose));
TYPE(abut_touch, abut_verdict (*)(const abut_shape *, abut_pose, const abut_shape *, abut_pose));
TYPE(abut_contains, abut_verdict (*)(const abut_shape *, abut_pose, abut_vec));
TYPE(abut_distance, abut_gap (*)(const abut_shape *, abut_pose, const abut_shape *, abut_pose));
TYPE(abut_collide, abut_contact (*)(const abut_shape *, abut_pose, const abut_shape *, abut_pose));
TYPE(abut_cast,
     abut_hit (*)(const abut_shape *, abut_pose, abut_vec, const abut_shape *, abut_pose));
TYPE(abut_cast_moving, abut_hit (*)(const abut_shape *, abut_pose, abut_vec, const abut_shape *,
                                    abut_pose, abut_vec));
TYPE(abut_ray, abut_hit (*)(abut_vec, abut_vec, const abut_shape *, abut_pose));
TYPE(abut_overlap_batch,
     abut_status (*)(const abut_shape_pair *, size_t, abut_verdict *, const abut_batch_desc *));
TYPE(abut_collide_batch,
     abut_status (*)(const abut_shape_pair *, size_t, abut_contact *, const abut_batch_desc *));
TYPE(abut_point, abut_shape (*)(void));
TYPE(abut_circle, abut_shape (*)(double));
TYPE(abut_box, abut_shape (*)(double, double));
TYPE(abut_rect, abut_shape (*)(double, double, double, double));
TYPE(abut_rounded_box, abut_shape (*)(double, double, double));
TYPE(abut_pill, abut_shape (*)(double, double));
TYPE(abut_segment, abut_shape (*)(abut_vec, abut_vec));
TYPE(abut_capsule, abut_shape (*)(abut_vec, abut_vec, double));
TYPE(abut_hull, abut_shape (*)(const abut_vec *, size_t, const abut_shape_desc *, abut_error *));
TYPE(abut_polygon, abut_shape (*)(const abut_vec *, size_t, const abut_shape_desc *, abut_error *));
TYPE(abut_outline, abut_shape (*)(const abut_vec *, const size_t *, size_t, const abut_shape_desc *,
                                  abut_error *));
TYPE(abut_mesh, abut_shape (*)(const abut_vec *, size_t, const uint32_t *, size_t,
                               const abut_shape_desc *, abut_error *));
TYPE(abut_chain, abut_shape (*)(const abut_vec *, size_t, const abut_shape_desc *, abut_error *));
TYPE(abut_shape_copy,
     abut_shape (*)(const abut_shape *, abut_pose, const abut_shape_desc *, abut_error *));
TYPE(abut_minkowski_sum, abut_shape (*)(const abut_shape *, abut_pose, const abut_shape *,
                                        abut_pose, const abut_shape_desc *, abut_error *));
TYPE(abut_minkowski_difference, abut_shape (*)(const abut_shape *, abut_pose, const abut_shape *,
                                               abut_pose, const abut_shape_desc *, abut_error *));
TYPE(abut_compound, abut_shape (*)(const abut_shape *, const abut_pose *, size_t,
                                   const abut_shape_desc *, abut_error *));
TYPE(abut_shape_retain, abut_shape (*)(const abut_shape *));
TYPE(abut_shape_release, void (*)(abut_shape *));
TYPE(abut_shape_bounds, abut_bounds (*)(const abut_shape *, abut_pose));
TYPE(abut_shape_area, double (*)(const abut_shape *));
TYPE(abut_shape_center, abut_vec (*)(const abut_shape *, abut_pose));
TYPE(abut_shape_bounding_circle, abut_disc (*)(const abut_shape *, abut_pose));
TYPE(abut_shape_support, abut_vec (*)(const abut_shape *, abut_pose, abut_vec));
TYPE(abut_shape_project, abut_interval (*)(const abut_shape *, abut_pose, abut_vec));
TYPE(abut_shape_piece_count, size_t (*)(const abut_shape *));
TYPE(abut_shape_piece, abut_piece (*)(const abut_shape *, size_t));
TYPE(abut_snapshot_create, abut_snapshot *(*)(const abut_snapshot_desc *, abut_error *));
TYPE(abut_snapshot_destroy, void (*)(abut_snapshot *));
TYPE(abut_world_save, abut_status (*)(const abut_world *, abut_snapshot *, abut_error *));
TYPE(abut_world_restore, abut_status (*)(abut_world *, const abut_snapshot *, abut_error *));
TYPE(abut_snapshot_write,
     abut_status (*)(const abut_snapshot *, void *, size_t, size_t *, abut_error *));
TYPE(abut_snapshot_read, abut_status (*)(abut_snapshot *, const void *, size_t, abut_error *));
TYPE(abut_world_hash, uint64_t (*)(const abut_world *));
TYPE(abut_map_create, abut_map *(*)(const abut_map_desc *, abut_error *));
TYPE(abut_map_destroy, void (*)(abut_map *));
TYPE(abut_map_add_layer, abut_layer (*)(abut_map *, const abut_layer_desc *, abut_error *));
TYPE(abut_map_remove_layer, abut_status (*)(abut_map *, abut_layer, abut_error *));
TYPE(abut_map_next_layer, abut_layer (*)(const abut_map *, abut_layer));
TYPE(abut_map_layer_info, abut_layer_info (*)(const abut_map *, abut_layer));
TYPE(abut_map_define_tiles, abut_status (*)(abut_map *, abut_layer, uint32_t, uint32_t,
                                            const abut_tile_desc *, abut_error *));
TYPE(abut_map_set_solid,
     abut_status (*)(abut_map *, abut_layer, uint32_t, uint32_t, bool, abut_error *));
TYPE(abut_map_set_solid_except,
     abut_status (*)(abut_map *, abut_layer, const uint32_t *, size_t, abut_error *));
TYPE(abut_map_set_cell, abut_status (*)(abut_map *, abut_layer, abut_cell, uint32_t, abut_error *));
TYPE(abut_map_set_cells,
     abut_status (*)(abut_map *, abut_layer, abut_cell_range, const uint32_t *, abut_error *));
TYPE(abut_map_revision, uint64_t (*)(const abut_map *));
TYPE(abut_map_changes, abut_listed (*)(const abut_map *, uint64_t, abut_change *, size_t));
TYPE(abut_map_to_cells, abut_vec (*)(const abut_map *, abut_layer, abut_vec));
TYPE(abut_map_to_world, abut_vec (*)(const abut_map *, abut_layer, abut_vec));
TYPE(abut_map_tile, abut_tile (*)(const abut_map *, abut_layer, abut_cell));
TYPE(abut_map_tile_at, abut_tile (*)(const abut_map *, abut_layer, abut_vec));
TYPE(abut_map_tiles_in_rect, abut_listed (*)(const abut_map *, abut_layer, abut_bounds, abut_tile *,
                                             size_t, const abut_list_desc *));
TYPE(abut_map_tiles_in_range, abut_listed (*)(const abut_map *, abut_layer, abut_cell_range,
                                              abut_tile *, size_t, const abut_list_desc *));
TYPE(abut_map_tiles_on_line, abut_listed (*)(const abut_map *, abut_layer, abut_vec, abut_vec,
                                             abut_tile *, size_t, const abut_list_desc *));
TYPE(abut_map_tiles_under, abut_listed (*)(const abut_map *, abut_layer, const abut_shape *,
                                           abut_pose, abut_tile *, size_t, const abut_list_desc *));
TYPE(abut_map_overlap,
     abut_verdict (*)(const abut_map *, const abut_shape *, abut_pose, const abut_map_query *));
TYPE(abut_map_collide,
     abut_map_contact (*)(const abut_map *, const abut_shape *, abut_pose, const abut_map_query *));
TYPE(abut_map_cast, abut_map_hit (*)(const abut_map *, const abut_shape *, abut_pose, abut_vec,
                                     const abut_map_query *));
TYPE(abut_map_ray, abut_map_hit (*)(const abut_map *, abut_vec, abut_vec, const abut_map_query *));
TYPE(abut_map_ray_any,
     abut_verdict (*)(const abut_map *, abut_vec, abut_vec, const abut_map_query *));
TYPE(abut_map_pieces, abut_status (*)(const abut_map *, abut_bounds, const abut_map_query *,
                                      bool (*)(void *, const abut_map_piece *), void *));
TYPE(abut_map_outline,
     abut_status (*)(const abut_map *, const abut_bounds *, const abut_map_query *,
                     void (*)(void *, const abut_face *), void *));
TYPE(abut_world_create, abut_world *(*)(const abut_world_desc *, abut_error *));
TYPE(abut_world_destroy, void (*)(abut_world *));
TYPE(abut_world_map, abut_map *(*)(const abut_world *));
TYPE(abut_world_add, abut_body (*)(abut_world *, const abut_body_desc *, abut_error *));
TYPE(abut_world_remove, abut_status (*)(abut_world *, abut_body, abut_error *));
TYPE(abut_world_body_count, size_t (*)(const abut_world *));
TYPE(abut_world_next, abut_body (*)(const abut_world *, abut_body));
TYPE(abut_world_get,
     abut_status (*)(const abut_world *, abut_body, abut_body_desc *, abut_error *));
TYPE(abut_world_pose, abut_pose (*)(const abut_world *, abut_body));
TYPE(abut_world_user, uint64_t (*)(const abut_world *, abut_body));
TYPE(abut_world_set,
     abut_status (*)(abut_world *, abut_body, const abut_body_desc *, abut_error *));
TYPE(abut_world_get_hitbox,
     abut_status (*)(const abut_world *, abut_body, uint32_t, abut_hitbox *, abut_error *));
TYPE(abut_world_set_hitbox,
     abut_status (*)(abut_world *, abut_body, uint32_t, const abut_hitbox *, abut_error *));
TYPE(abut_world_switch_hitbox,
     abut_status (*)(abut_world *, abut_body, uint32_t, bool, abut_error *));
TYPE(abut_world_set_pose, abut_status (*)(abut_world *, abut_body, abut_pose, abut_error *));
TYPE(abut_world_teleport, abut_status (*)(abut_world *, abut_body, abut_pose, abut_error *));
TYPE(abut_world_set_positions, abut_status (*)(abut_world *, const abut_body *, const abut_vec *,
                                               size_t, size_t, abut_error *));
TYPE(abut_world_get_positions, abut_status (*)(const abut_world *, const abut_body *, abut_vec *,
                                               size_t, size_t, abut_error *));
TYPE(abut_world_step, abut_status (*)(abut_world *, abut_error *));
TYPE(abut_world_contacts, const abut_body_contact *(*)(const abut_world *, size_t *));
TYPE(abut_world_tile_contacts, const abut_tile_contact *(*)(const abut_world *, size_t *));
TYPE(abut_world_next_event, bool (*)(const abut_world *, abut_event *));
TYPE(abut_world_separate, abut_status (*)(abut_world *, abut_error *));
TYPE(abut_world_stats, abut_stats (*)(const abut_world *));
TYPE(abut_world_at_point,
     abut_listed (*)(const abut_world *, abut_vec, abut_found *, size_t, const abut_world_query *));
TYPE(abut_world_in_rect, abut_listed (*)(const abut_world *, abut_bounds, abut_found *, size_t,
                                         const abut_world_query *));
TYPE(abut_world_under, abut_listed (*)(const abut_world *, const abut_shape *, abut_pose,
                                       abut_found *, size_t, const abut_world_query *));
TYPE(abut_world_nearest, abut_nearest (*)(const abut_world *, const abut_shape *, abut_pose, double,
                                          const abut_world_query *));
TYPE(abut_world_cast, abut_world_hit (*)(const abut_world *, const abut_shape *, abut_pose,
                                         abut_vec, const abut_world_query *));
TYPE(abut_world_cast_any, abut_verdict (*)(const abut_world *, const abut_shape *, abut_pose,
                                           abut_vec, const abut_world_query *));
TYPE(abut_world_cast_all,
     abut_listed (*)(const abut_world *, const abut_shape *, abut_pose, abut_vec, abut_world_hit *,
                     size_t, const abut_world_query *));
TYPE(abut_world_ray,
     abut_world_hit (*)(const abut_world *, abut_vec, abut_vec, const abut_world_query *));
TYPE(abut_world_ray_any,
     abut_verdict (*)(const abut_world *, abut_vec, abut_vec, const abut_world_query *));
TYPE(abut_world_ray_all, abut_listed (*)(const abut_world *, abut_vec, abut_vec, abut_world_hit *,
                                         size_t, const abut_world_query *));
