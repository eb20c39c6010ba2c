// The limits on a level's bytes, cells and copies, which stop a hostile file from taking too much
// memory or time. Past a limit, the load fails with ABUT_OVER_LIMIT.
#ifndef ABUT_LOAD_COMMON_LIMITS_H
#define ABUT_LOAD_COMMON_LIMITS_H

#include "load/model.h"

// Fails the load if `size` more bytes of files would pass ABUT_LOAD_MAX_BYTES. The bytes are not
// added to the total. Returns load_ok().
bool ab_check_byte_limit(load_state *load, const doc_node *location, uint64_t size);

// Counts the cells of a layer or chunk towards ABUT_LOAD_MAX_CELLS. Returns load_ok().
bool ab_count_cells(load_state *load, const doc_node *location, int32_t width, int32_t height);

// Counts repeated data towards ABUT_LOAD_MAX_COPIES. A small file can use one large template or
// tileset many times, so the cost of each use is counted before the copy is made.
void ab_count_copies(load_state *load, const doc_node *location, uint64_t copies);

// Each of these returns the cost of one copy, to be passed to ab_count_copies().
uint64_t ab_text_copy_cost(const char *text);
uint64_t ab_properties_copy_cost(model_properties properties);
uint64_t ab_object_shape_copy_cost(const model_object *object);
uint64_t ab_tile_shapes_copy_cost(const model_tile *tile);

#endif
