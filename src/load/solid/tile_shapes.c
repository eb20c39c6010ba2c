// A split-off layer has a palette of its own, whose tiles are copies that keep another face group.
#include "load/solid/tile_shapes.h"

#include "load/common/limits.h"
#include "load/common/memory.h"
#include "load/solid/what_is_solid.h"

#include <stdlib.h>

// Each of four faces is unmarked, on or off.
enum { MOST_FACE_GROUPS = 256 };

static bool is_passable_shape(const markings *marks) {
    return marks->solid ? marks->solid == TRUTH_NO
                        : marks->sense == SENSE_NO_COLLISION || marks->sense == SENSE_OPEN ||
                              marks->sense == SENSE_ACTOR;
}

static bool mark_each_shape(load_state *load, const model_tile *tile) {
    shape_markings *all = ab_scratch_new(load, tile->object_count, sizeof *all);
    bool any_solid = false;
    for (size_t i = 0; all && i < tile->object_count; i++) {
        tile->objects[i].markings = &all[i];
        all[i].own = ab_object_markings(load, &tile->objects[i]);
        all[i].left_out = object_is_marker(&tile->objects[i]);
        any_solid |= !all[i].left_out && !is_passable_shape(&all[i].own);
    }
    face_markings groups[MOST_FACE_GROUPS];
    uint32_t group_count = 0;
    for (shape_markings *shape = all; all && shape < all + tile->object_count; shape++) {
        shape->left_out |= any_solid && is_passable_shape(&shape->own);
        while (shape->face_group < group_count &&
               (groups[shape->face_group].off != shape->own.faces.off ||
                groups[shape->face_group].on != shape->own.faces.on)) {
            shape->face_group++;
        }
        if (!shape->left_out && shape->face_group == group_count) {
            groups[group_count++] = shape->own.faces;
        }
    }
    return all;
}

uint32_t ab_mark_shapes(load_state *load, const model_tile *tile) {
    if (tile->object_count == 0 || (!tile->objects->markings && !mark_each_shape(load, tile))) {
        return 0;
    }
    uint32_t groups = 0;
    for (size_t i = 0; i < tile->object_count; i++) {
        const shape_markings *shape = tile->objects[i].markings;
        groups += !shape->left_out && shape->face_group == groups;
    }
    return groups;
}

void ab_add_shape_markings(const model_tile *tile, uint32_t face_group, markings *marks) {
    for (size_t i = 0; tile && i < tile->object_count && tile->objects[i].markings; i++) {
        const shape_markings *shape = tile->objects[i].markings;
        if (shape->left_out || shape->face_group != face_group) {
            continue;
        }
        marks->faces.on |= shape->own.faces.on;
        marks->faces.off = faces_within(marks->faces.off, shape->own.faces);
        // The tile's own property outranks that of a shape.
        if (!marks->solid) {
            marks->solid = is_passable_shape(&shape->own) ? TRUTH_NO : shape->own.solid;
        }
    }
}

// The palette for a palette's next face group, and its tiles' ids, sorted.
typedef struct split_palette {
    model_palette palette;
    uint32_t *ids;
} split_palette;

static split_palette *split_off_palette(load_state *load, model_palette *whole) {
    if (whole->split) {
        return whole->split;
    }
    split_palette *split = whole->split = ab_scratch_new(load, 1, sizeof *split);
    uint32_t *ids = ab_scratch_new(load, whole->tile_count, sizeof *ids);
    if (!split || !ids) {
        return NULL;
    }
    *split = (split_palette){{.lowest_id = whole->lowest_id, .highest_id = whole->highest_id}, ids};
    for (const model_tile *tile = whole->tiles; tile && load_ok(load); tile = tile->next) {
        model_tile *copy = ab_mark_shapes(load, tile) > tile->face_group + 1
                               ? ab_scratch_new(load, 1, sizeof *copy)
                               : NULL;
        if (copy) {
            ab_count_copies(load, tile->location,
                            ab_tile_shapes_copy_cost(tile) +
                                ab_properties_copy_cost(tile->properties));
            *copy = *tile;
            copy->face_group++;
            copy->next = split->palette.tiles;
            split->palette.tiles = copy;
            ids[split->palette.tile_count++] = copy->id;
        }
    }
    qsort(ids, split->palette.tile_count, sizeof *ids, ab_compare_ids);
    return split;
}

// Returns a copy of the chunk that has only the palette's tiles, or null if it has none of them.
static model_chunk *split_off_chunk(load_state *load, const model_chunk *whole,
                                    const split_palette *split) {
    size_t count = chunk_cell_count(whole);
    model_chunk *chunk = NULL;
    for (size_t i = 0; i < count && load_ok(load); i++) {
        uint32_t id = whole->cells[i] & ABUT_CELL_ID;
        if (!id ||
            !bsearch(&id, split->ids, split->palette.tile_count, sizeof id, ab_compare_ids)) {
            continue;
        }
        if (!chunk &&
            ab_count_cells(load, whole->location, whole->range.width, whole->range.height) &&
            (chunk = ab_scratch_new(load, 1, sizeof *chunk))) {
            *chunk = (model_chunk){whole->location, whole->range,
                                   ab_scratch_new(load, count, sizeof *chunk->cells), NULL};
        }
        if (chunk && chunk->cells) {
            chunk->cells[i] = whole->cells[i];
        }
    }
    return chunk;
}

// Returns the layer for the next face group of a layer's tiles, or null if it needs none.
static model_layer *split_off_layer(load_state *load, const model_layer *whole) {
    split_palette *split =
        whole->kind == ABUT_LAYER_TILES ? split_off_palette(load, whole->palette) : NULL;
    model_chunk *chunks = NULL, **next = &chunks;
    for (const model_chunk *chunk = whole->chunks; chunk && split && split->palette.tiles;
         chunk = chunk->next) {
        *next = split_off_chunk(load, chunk, split);
        next = *next ? &(*next)->next : next;
    }
    model_layer *layer = chunks ? ab_scratch_new(load, 1, sizeof *layer) : NULL;
    layer_verdict *verdict = layer ? ab_scratch_new(load, 1, sizeof *verdict) : NULL;
    if (!verdict) {
        return NULL;
    }
    *verdict = *whole->verdict;
    *layer = *whole;
    layer->is_split_off = true;
    layer->verdict = verdict;
    layer->palette = &split->palette;
    layer->chunks = chunks;
    layer->next = NULL;
    return layer;
}

void ab_split_mixed_tiles(load_state *load, model_level *level) {
    model_layer **end = &level->layers;
    while (*end) {
        end = &(*end)->next;
    }
    // The loop also reaches the layers that it adds, and splits a third group off the second.
    for (const model_layer *whole = level->layers; whole && load_ok(load); whole = whole->next) {
        model_layer *layer = split_off_layer(load, whole);
        if (layer) {
            ab_append_layer(load, level, &end, layer);
        }
    }
}
