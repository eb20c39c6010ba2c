// Collects the outlines to weld, and runs the parts of the weld in order: tile_borders.c (for tiles
// only), join_vertices.c and revert_bad_welds.c.
#include "load/weld/weld.h"

#include "load/common/memory.h"
#include "load/weld/join_vertices.h"
#include "load/weld/revert_bad_welds.h"
#include "load/weld/snap_coordinates.h"
#include "load/weld/tile_borders.h"

// Appends a welded_tile to `tiles` for each tile that has vertices to weld, visiting a shared
// palette only once. Returns the total number of those vertices.
static size_t list_tiles(load_state *load, const model_level *model, load_buffer *tiles) {
    size_t vertices = 0;
    for (const model_layer *layer = model->layers; layer; layer = layer->next) {
        if (layer->kind == ABUT_LAYER_OBJECTS || layer->palette->welded) {
            continue;
        }
        layer->palette->welded = true;
        for (model_tile *tile = layer->palette->tiles; tile; tile = tile->next) {
            size_t count = ab_weld_vertex_count(tile->geometry.outlines);
            vertices += count;
            if (count > 0) {
                ab_buffer_add(load, tiles, &(welded_tile){.model = tile}, sizeof(welded_tile));
            }
        }
    }
    return vertices;
}

void ab_weld_tiles(load_state *load, const model_level *model, abut_level *level) {
    load_buffer list = {0};
    welder weld;
    if (ab_weld_begin(&weld, load, &level->info, list_tiles(load, model, &list))) {
        welded_tile *tiles = (welded_tile *)(void *)list.data;
        size_t count = list.size / sizeof *tiles;
        for (welded_tile *tile = tiles; tile < tiles + count; tile++) {
            tile->first = weld.count;
            ab_weld_add_outlines(&weld, tile->model->geometry.outlines);
            tile->end = weld.count;
            ab_snap_to_tile_border(&weld, tile, 1);
            ab_snap_to_tile_border(&weld, tile, 0);
        }
        ab_match_tile_borders(&weld, tiles, count);
        for (size_t i = 0; i < count; i++) {
            ab_join_vertices(&weld, tiles[i].first, tiles[i].end, NULL);
        }
        ab_revert_bad_welds(&weld);
    }
    ab_buffer_free(&load->desc.allocator, &list);
}

static model_outline *colliding_outlines(const model_object *object) {
    return object->collides ? object->geometry.outlines : NULL;
}

void ab_weld_objects(load_state *load, const model_level *model, abut_level *level) {
    size_t count = 0;
    for (const model_layer *layer = model->layers; layer; layer = layer->next) {
        for (size_t i = 0; i < layer->object_count; i++) {
            count += ab_weld_vertex_count(colliding_outlines(&layer->objects[i]));
        }
    }
    welder weld;
    if (!ab_weld_begin(&weld, load, &level->info, count)) {
        return;
    }
    for (const model_layer *layer = model->layers; layer; layer = layer->next) {
        for (size_t i = 0; i < layer->object_count; i++) {
            ab_weld_add_outlines(&weld, colliding_outlines(&layer->objects[i]));
        }
    }
    bool can_move = false;
    for (size_t i = 0; i < 2 * count; i++) {
        can_move |= weld.coords[i].max_shift > 0;
    }
    if (can_move) {
        ab_join_vertices(&weld, 0, weld.count, level->map);
        ab_revert_bad_welds(&weld);
    }
}
