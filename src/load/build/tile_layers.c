// Builds the tile layers in four passes: outline each palette's tiles, weld the outlines, make the
// tiles' shapes, and build the map's layers. Shapes are made once for each palette. Tiles are
// defined again for each layer, since a tile may be solid in one layer and passable in another.
#include "load/build/tile_layers.h"

#include "base/vec.h"
#include "load/build/outlines.h"
#include "load/build/shapes.h"
#include "load/build/world_units.h"
#include "load/common/errors.h"
#include "load/common/memory.h"
#include "load/common/warnings.h"
#include "load/solid/tile_shapes.h"
#include "load/solid/user_rules.h"
#include "load/solid/what_is_solid.h"
#include "load/weld/weld.h"

// What is worked out once for a described tile, whichever layers use it.
typedef struct built_tile {
    model_tile *model;
    size_t order; // The tile's position in the palette's list, which breaks ties when sorting.
    abut_level_tile public_tile;
    markings marks;
    abut_tile_desc desc; // `shapes`, `passable` and `faces_off` are filled in for each layer.
    size_t first_shape;  // An index into the builder's `shapes`.
} built_tile;

typedef struct built_palette {
    built_tile *tiles; // Sorted by id, with no id repeated.
    size_t count;
    const abut_level_layer *first_layer; // The first layer that uses the palette.
    abut_level_tile *public_tiles;       // The tiles that have a class or properties.
    size_t public_tile_count;
    uint64_t parts; // What each layer that uses the palette adds to the builder's `tile_parts`.
} built_palette;

static int compare_tile_ids(const void *left, const void *right) {
    const built_tile *a = left, *b = right;
    if (a->model->id != b->model->id) {
        return a->model->id < b->model->id ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

// Makes later warnings about bad shapes refer to this tile.
static void set_shape_owner(load_state *load, const built_palette *palette,
                            const model_tile *tile) {
    load->shape_owner = (abut_warning){.layer = palette->first_layer, .tile = tile->id};
}

// Creates `model->built` and outlines the palette's tiles. If tiles share an id, the last is kept.
static void outline_palette(load_state *load, model_palette *model,
                            const abut_level_layer *first_layer) {
    built_palette *palette = model->built = ab_scratch_new(load, 1, sizeof *palette);
    built_tile *tiles = ab_scratch_new(load, model->tile_count, sizeof *tiles);
    if (!palette || !tiles) {
        return;
    }
    *palette = (built_palette){.tiles = tiles, .first_layer = first_layer};
    size_t count = 0;
    for (model_tile *tile = model->tiles; tile; tile = tile->next, count++) {
        tiles[count] = (built_tile){.model = tile, .order = count};
        set_shape_owner(load, palette, tile);
        ab_outline_tile(load, tile);
    }
    qsort(tiles, count, sizeof *tiles, compare_tile_ids);
    for (size_t i = 0; i < count; i++) {
        if (i + 1 == count || tiles[i + 1].model->id != tiles[i].model->id) {
            tiles[palette->count++] = tiles[i];
        }
    }
}

// Converts a tile's gaps from the pixels of its image to those of its box. Gaps that cover the
// whole image give a warning, and a tile that does not collide.
static void apply_gaps(load_state *load, built_tile *tile) {
    abut_gaps gaps = tile->marks.gaps;
    abut_vec size = tile->model->image_size, scale = tile->model->scale;
    abut_vec corner = ab_image_corner(tile->model);
    if (gaps.left + gaps.right >= size.x || gaps.top + gaps.bottom >= size.y) {
        ab_load_warn(load, tile->model->location, "its gaps leave nothing of its %g x %g pixels",
                     size.x, size.y);
        tile->desc.shapeless = true;
        return;
    }
    tile->desc.gaps = (abut_gaps){.top = corner.y + gaps.top * scale.y,
                                  .bottom = corner.y + gaps.bottom * scale.y,
                                  .left = corner.x + gaps.left * scale.x,
                                  .right = corner.x + gaps.right * scale.x};
}

// Gives a tile its collision shapes, or else its gaps. A tile with neither fills its cell.
static void make_tile_shapes(level_builder *builder, built_tile *tile) {
    const model_tile *model = tile->model;
    if (!model->geometry.has_shapes && !has_gaps(tile->marks.gaps)) {
        return;
    }
    tile->desc.size = model->box;
    tile->desc.shift = model->shift;
    if (!model->geometry.has_shapes) {
        apply_gaps(builder->load, tile);
        return;
    }
    if (has_gaps(tile->marks.gaps)) {
        ab_load_warn(builder->load, model->location, "its gaps are ignored, since it has shapes");
    }
    tile->first_shape = shape_count_of(&builder->shapes);
    for (const model_outline *outline = model->geometry.outlines; outline;
         outline = outline->next) {
        ab_add_shape(builder->load, outline, &builder->shapes);
    }
    // A tile whose shapes are all invalid does not collide. Filling its cell instead would make a
    // wall that nobody drew.
    tile->desc.shape_count = shape_count_of(&builder->shapes) - tile->first_shape;
    tile->desc.shapeless = tile->desc.shape_count == 0;
}

// Whether a tile has markings or shapes that may make it differ from the rest of its layer.
static bool has_collision_data(const built_tile *tile) {
    return tile->marks.solid || tile->marks.has_faces_or_gaps || tile->marks.faces.on ||
           (tile->model && tile->model->geometry.has_shapes);
}

// Reads the markings of a palette's tiles. A solidity property with no value means true, unless
// other tiles give theirs a value: it was then added to many tiles at once, and never filled in.
static void mark_tiles(load_state *load, built_palette *palette) {
    bool any_value = false;
    for (built_tile *tile = palette->tiles; tile < palette->tiles + palette->count; tile++) {
        tile->marks = ab_tile_markings(load, tile->model);
        any_value |= tile->marks.solid == TRUTH_YES;
    }
    for (built_tile *tile = palette->tiles; tile < palette->tiles + palette->count; tile++) {
        if (tile->marks.has_bare_flag && !tile->marks.solid && !any_value) {
            tile->marks.solid = TRUTH_YES;
        }
        ab_add_shape_markings(tile->model, tile->model->face_group, &tile->marks);
    }
}

// Reads the markings of a palette's tiles and makes their shapes. The outlines must be welded
// first.
static void finish_palette(level_builder *builder, const model_palette *model) {
    load_state *load = builder->load;
    built_palette *palette = model->built;
    mark_tiles(load, palette);
    palette->public_tiles =
        ab_arena_take(load, &load->level_arena, palette->count, sizeof *palette->public_tiles);
    for (built_tile *tile = palette->tiles; tile < palette->tiles + palette->count && load_ok(load);
         tile++) {
        set_shape_owner(load, palette, tile->model);
        make_tile_shapes(builder, tile);
        tile->public_tile = (abut_level_tile){
            .id = tile->model->id,
            .class_name = ab_copy_text_to_level(load, tile->model->class_name),
            .properties = ab_copy_properties_to_level(load, tile->model->properties)};
        if (*tile->public_tile.class_name || tile->public_tile.properties.count > 0) {
            palette->public_tiles[palette->public_tile_count++] = tile->public_tile;
        }
        palette->parts += has_collision_data(tile) + tile->desc.shape_count;
    }
}

typedef struct layer_builder {
    level_builder *builder;
    const model_layer *model;
    abut_layer layer;
} layer_builder;

static uint32_t *ids_in(const load_buffer *buffer) { return (uint32_t *)(void *)buffer->data; }

// Defines the ids from `first` to `last` in the map's layer. An empty range is ignored.
static void define_ids(layer_builder *self, const doc_node *location, uint32_t first, uint32_t last,
                       const abut_tile_desc *desc) {
    level_builder *builder = self->builder;
    if (first <= last && load_ok(builder->load)) {
        ab_fail_on_core_error(builder, location,
                              ab_define_tiles_in_world(builder->load, builder->level->map,
                                                       self->layer, first, last, *desc,
                                                       &builder->error));
    }
}

static void count_parts(level_builder *builder, uint64_t parts) {
    builder->tile_parts += parts;
    if (builder->tile_parts > ABUT_LOAD_MAX_TILE_PARTS) {
        ab_load_fail(builder->load, NULL, ABUT_OVER_LIMIT,
                     "the tiles and shapes of all layers are past the limit of %d",
                     ABUT_LOAD_MAX_TILE_PARTS);
    }
}

// Puts a tile of an LDtk layer where its image is drawn, if that is not just the cell. `box` is the
// storage for the tile's shape. A flip mirrors the shape about the cell's centre, as in LDtk.
static void fit_to_image(const model_layer *layer, abut_tile_desc *desc, abut_shape *box) {
    abut_bounds image = layer->image;
    if (image.min.x == image.max.x || desc->shapeless) {
        return;
    }
    abut_vec corner = vec_add(image.min, vec(desc->gaps.left, desc->gaps.top));
    *box = abut_rect(corner.x, corner.y, image.max.x - desc->gaps.right - corner.x,
                     image.max.y - desc->gaps.bottom - corner.y);
    *desc = (abut_tile_desc){.shapes = box, .shape_count = 1};
}

// Defines whole ranges of ids, which covers the tiles that the palette does not describe. An id
// that is never defined is a solid full cell, so most solid layers need no default definition. The
// rules are applied from last to first, so that the first rule wins.
static void define_ranges(layer_builder *self) {
    const abut_load_desc *desc = &self->builder->load->desc;
    uint32_t highest = self->model->palette->highest_id;
    abut_tile_desc plain = {0};
    abut_shape box;
    fit_to_image(self->model, &plain, &box);
    plain.passable = !self->model->verdict->decision.solid;
    plain.faces_off = self->model->verdict->faces_off;
    if (plain.passable || plain.faces_off || plain.shapes) {
        define_ids(self, self->model->location, 1, highest, &plain);
    }
    for (size_t i = desc->rule_count; i-- > 0;) {
        const abut_load_rule *rule = &desc->rules[i];
        uint32_t last = rule->last ? rule->last : rule->first;
        abut_tile_desc tile = plain;
        if (ab_rule_selects_by_id(rule, self->model)) {
            ab_apply_rule(rule, &tile);
            define_ids(self, self->model->location, rule->first ? rule->first : 1,
                       last && last < highest ? last : highest, &tile);
        }
    }
}

// Decides whether one tile is solid in this layer, and defines it in the map unless the range
// definitions are known to be right for it. `used` says whether any cell of the layer holds it.
static void define_tile(layer_builder *self, const built_tile *tile, bool used) {
    level_builder *builder = self->builder;
    load_state *load = builder->load;
    const model_layer *layer = self->model;
    abut_tile_desc desc = tile->desc;
    desc.shapes = desc.shape_count > 0 ? shapes_in(&builder->shapes) + tile->first_shape : NULL;
    abut_shape box;
    fit_to_image(layer, &desc, &box);
    uint32_t id = tile->public_tile.id;
    solid_item item = {.shown = {.layer = layer->name,
                                 .class_name = tile->public_tile.class_name,
                                 .properties = tile->public_tile.properties,
                                 .id = id,
                                 .cell_size = layer->grid.cell_size},
                       .marks = tile->marks,
                       .has_shapes = tile->model && tile->model->geometry.has_shapes,
                       .counts = used};
    ab_decide_item(load, layer, &item, &desc);
    bool needs_own_definition =
        tile->model && (load->desc.rule_count > 0 || has_collision_data(tile) ||
                        desc.passable == layer->verdict->decision.solid);
    if (needs_own_definition || load->desc.judge) {
        // finish_palette() has already counted the tiles that have collision data of their own.
        count_parts(builder, !has_collision_data(tile));
        define_ids(self, tile->model ? tile->model->location : layer->location, id, id, &desc);
    }
}

// Calls define_tile() for each id that is described or used, by merging the two sorted lists. A
// described tile that no cell holds is defined too, so that the game can place it later.
static void define_tiles(layer_builder *self) {
    const load_state *load = self->builder->load;
    const built_palette *palette = self->model->palette->built;
    const built_tile *next = palette->tiles, *end = next + palette->count;
    const uint32_t *id = ids_in(&self->builder->used_ids);
    const uint32_t *last = id + self->builder->used_ids.size / sizeof *id;
    while ((next < end || id < last) && load_ok(load)) {
        if (next < end && (id == last || next->public_tile.id <= *id)) {
            bool used = id < last && next->public_tile.id == *id;
            id += used;
            define_tile(self, next++, used);
        } else {
            define_tile(self, &(built_tile){.public_tile = {.id = *id++, .class_name = ""}}, true);
        }
    }
}

// Appends to `used_ids` each id in the chunk that is not yet in the bitset `seen`, and adds it
// there.
static void list_ids_in_chunk(level_builder *builder, const model_chunk *chunk, uint8_t *seen) {
    size_t count = chunk_cell_count(chunk);
    for (size_t i = 0; i < count; i++) {
        uint32_t id = chunk->cells[i] & ABUT_CELL_ID;
        if (!(seen[id / 8] >> id % 8 & 1)) {
            seen[id / 8] |= (uint8_t)(1U << id % 8);
            ab_buffer_add(builder->load, &builder->used_ids, &id, sizeof id);
        }
    }
}

// Fills `builder->used_ids` with the distinct ids in a layer's cells, sorted. The bits that it sets
// in `seen_ids` for them are cleared again for the next layer. Returns false on failure.
static bool list_used_ids(level_builder *builder, const model_layer *layer) {
    load_buffer *bits = &builder->seen_ids, *ids = &builder->used_ids;
    size_t needed = layer->palette->highest_id / 8 + 1;
    ids->size = 0;
    if (!ab_buffer_reserve(builder->load, ids, 0) ||
        (needed > bits->size && !ab_buffer_reserve(builder->load, bits, needed - bits->size))) {
        return false;
    }
    if (needed > bits->size) {
        bits->size = needed;
        memset(bits->data, 0, needed);
    }
    uint8_t *seen = (uint8_t *)bits->data;
    // Id 0 is an empty cell. Marking it as seen keeps it out of the list.
    seen[0] = 1;
    for (const model_chunk *chunk = layer->chunks; chunk; chunk = chunk->next) {
        list_ids_in_chunk(builder, chunk, seen);
    }
    size_t count = ids->size / sizeof(uint32_t);
    for (size_t i = 0; i < count; i++) {
        seen[ids_in(ids)[i] / 8] = 0;
    }
    qsort(ids->data, count, sizeof(uint32_t), ab_compare_ids);
    return load_ok(builder->load);
}

static int compare_id_with_tile(const void *id, const void *tile) {
    return ab_compare_ids(id, &((const built_tile *)tile)->public_tile.id);
}

// A tile's faces flip with it, but in a one-way layer a flip is only meant to vary the picture. So
// a tile that fills its cell loses the flips that would turn its top away.
static void keep_planks_upright(const model_layer *layer, model_chunk *chunk) {
    const uint32_t turning = ABUT_CELL_FLIP_Y | ABUT_CELL_FLIP_DIAGONAL;
    const built_palette *palette = layer->palette->built;
    for (size_t i = 0; i < chunk_cell_count(chunk); i++) {
        uint32_t id = chunk->cells[i] & ABUT_CELL_ID;
        const built_tile *tile =
            chunk->cells[i] & turning
                ? bsearch(&id, palette->tiles, palette->count, sizeof *tile, compare_id_with_tile)
                : NULL;
        if (!tile || (!tile->marks.has_faces_or_gaps && !tile->model->geometry.has_shapes)) {
            chunk->cells[i] &= ~turning;
        } else if (!tile->marks.faces.off && !tile->marks.faces.on) {
            layer->verdict->tally.has_turned_planks = true;
        }
    }
}

static void build_layer(level_builder *builder, const model_layer *model, abut_level_layer *built) {
    load_state *load = builder->load;
    abut_map *map = builder->level->map;
    abut_layer_desc desc = ab_grid_in_world(load, model->grid);
    desc.max_id = model->palette->highest_id;
    built->layer = abut_map_add_layer(map, &desc, &builder->error);
    if (!built->layer) {
        ab_fail_on_core_error(builder, model->location, builder->error.status);
    }
    if (!built->layer || !list_used_ids(builder, model)) {
        return;
    }
    layer_builder self = {builder, model, built->layer};
    define_ranges(&self);
    define_tiles(&self);
    for (model_chunk *chunk = model->chunks; chunk && load_ok(load); chunk = chunk->next) {
        if (model->verdict->faces_off == ABUT_PLANK) {
            keep_planks_upright(model, chunk);
        }
        ab_fail_on_core_error(
            builder, chunk->location,
            abut_map_set_cells(map, built->layer, chunk->range, chunk->cells, &builder->error));
    }
    abut_layer_info info = abut_map_layer_info(map, built->layer);
    built->cell_count = info.cell_count;
    built->solid_count = info.solid_count;
    built->tiles = model->palette->built->public_tiles;
    built->tile_count = model->palette->built->public_tile_count;
    built->why = ab_explain_layer(load, model);
}

static void outline_pass(level_builder *builder, const model_layer *layer,
                         abut_level_layer *built) {
    if (!layer->palette->built) {
        outline_palette(builder->load, layer->palette, built);
    }
}

static void shape_pass(level_builder *builder, const model_layer *layer, abut_level_layer *built) {
    if (layer->palette->built->first_layer == built) {
        finish_palette(builder, layer->palette);
    }
    count_parts(builder, layer->palette->built->parts);
}

static void for_each_tile_layer(level_builder *builder,
                                void (*pass)(level_builder *, const model_layer *,
                                             abut_level_layer *)) {
    abut_level_layer *built = builder->layers;
    for (const model_layer *layer = builder->model->layers; layer && load_ok(builder->load);
         layer = layer->next, built++) {
        if (layer->kind != ABUT_LAYER_OBJECTS) {
            pass(builder, layer, built);
        }
    }
}

void ab_build_tile_layers(level_builder *builder) {
    for_each_tile_layer(builder, outline_pass);
    ab_weld_tiles(builder->load, builder->model, builder->level);
    for_each_tile_layer(builder, shape_pass);
    for_each_tile_layer(builder, build_layer);
    ab_release_shapes_from(&builder->shapes, 0);
}
