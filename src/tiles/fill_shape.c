// Carves or fills the cells that lie in a shape. Each convex piece is scan-converted into a stencil
// (storage/stencil.h).
#include "narrow/union/piece_search.h"
#include "tiles/scan_convert.h"
#include "tiles/storage/stencil.h"

static void mark_in_stencil(void *stencil, int32_t y, int32_t first, int32_t last) {
    stencil_mark(stencil, y, first, last);
}

// The part of a span that carving can change. The layer's extent never shrinks, so a span that may
// be over the limit is narrowed by the tiles that are there now.
static ab_span narrowed_to_tiles(const ab_layer *layer, ab_span span) {
    span = span_common(span, layer->extent);
    abut_cell_range range = span_to_range(span);
    if ((int64_t)(range.width / CHUNK_SIDE + 2) * (range.height / CHUNK_SIDE + 2) <=
        ABUT_MAX_EDITED_BLOCKS) {
        return span;
    }
    ab_span used = AB_NO_CELLS;
    for (size_t i = 0; i < layer->chunks.sorted.count; i++) {
        const ab_chunk *chunk = chunk_at(&layer->chunks, i);
        ab_span part = span_common(span, chunk_span(chunk->x, chunk->y));
        used = span_is_empty(part) || chunk_is_empty(chunk) ? used : span_join(used, part);
    }
    return used;
}

abut_edited abut_map_fill(abut_map *map, abut_layer layer, const abut_shape *shape, abut_pose pose,
                          uint32_t value, const abut_edit_desc *desc, abut_error *error) {
    ab_layer *found = ab_require_layer(map, layer, error);
    if (!found) {
        return (abut_edited){.status = missing_layer_status(map)};
    }
    abut_status status = check_posed(shape, &pose);
    status = status == ABUT_OK ? ab_check_cell_value(found, value, "value", error)
                               : ab_blame(error, status, "shape or pose");
    if (status != ABUT_OK) {
        return (abut_edited){.status = status};
    }
    value = value & ABUT_CELL_ID ? value : 0;
    ab_posed posed = ab_pose_shape(shape, &pose);
    ab_span span = span_common(cells_around(&found->grid, posed.solids.bounds), found->limits);
    span = value ? span : narrowed_to_tiles(found, span);
    ab_stencil stencil;
    status = span_is_empty(span) ? ABUT_OK : ab_stencil_begin(&stencil, map, span, error);
    if (span_is_empty(span) || status != ABUT_OK) {
        return (abut_edited){.status = status};
    }
    const ab_grid_transform *grid = &found->grid;
    ab_scan_conversion scan = {grid, span, desc && desc->overlapped, mark_in_stencil, &stencil};
    for (uint32_t i = 0; i < posed_piece_count(&posed); i++) {
        ab_convex piece = ab_shape_piece(shape, &pose, i);
        ab_scan_convert(&scan, &piece,
                        touch_tolerance(convex_magnitude(&piece) + vec_largest(grid->offset),
                                        convex_size(&piece), vec_largest(grid->size)));
    }
    ab_layer_cover before = layer_cover(found);
    abut_edited edited = ab_apply_stencil(&stencil, map, found, value, desc, error);
    ab_update_bounds_if_grown(map, found, before);
    return edited;
}

abut_edited abut_map_carve(abut_map *map, abut_layer layer, const abut_shape *shape, abut_pose pose,
                           const abut_edit_desc *desc, abut_error *error) {
    return abut_map_fill(map, layer, shape, pose, 0, desc, error);
}
