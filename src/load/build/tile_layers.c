// Tile layers: what each id stands for, and then the cells.
#include "load/build/build.h"

#include "base/vec.h"
#include "load/build/outlines.h"
#include "load/build/user_rules.h"
#include "load/weld/weld.h"

// A described tile, worked out once for all layers.
typedef struct built_tile {
    model_tile *model;
    size_t order;
    abut_level_tile kept;
    solid_traits traits;
    abut_tile_desc desc; // Without `shapes` and `passable`.
    size_t first_shape;  // In the builder's.
} built_tile;

typedef struct built_palette {
    built_tile *tiles; // By id.
    size_t count;
    const abut_level_layer *first_user;
    abut_level_tile *kept;
    size_t kept_count;
    uint64_t parts; // What each layer that uses it costs.
} built_palette;

static int by_id(const void *left, const void *right) {
    const built_tile *a = left, *b = right;
    if (a->model->id != b->model->id) {
        return a->model->id < b->model->id ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

static void name_subject(load_state *load, const built_palette *palette, const model_tile *tile) {
    load->subject = (abut_warning){.layer = palette->first_user, .tile = tile->id};
}

static void trace_palette(load_state *load, model_palette *model, const abut_level_layer *user) {
    built_palette *palette = model->built = ab_load_new(load, 1, sizeof *palette);
    built_tile *tiles = ab_load_new(load, model->tile_count, sizeof *tiles);
    if (!palette || !tiles) {
        return;
    }
    *palette = (built_palette){.tiles = tiles, .first_user = user};
    size_t count = 0;
    for (model_tile *tile = model->tiles; tile; tile = tile->next, count++) {
        tiles[count] = (built_tile){.model = tile, .order = count};
        name_subject(load, palette, tile);
        ab_trace_tile(load, tile);
    }
    qsort(tiles, count, sizeof *tiles, by_id);
    for (size_t i = 0; i < count; i++) {
        if (i + 1 == count || tiles[i + 1].model->id != tiles[i].model->id) {
            tiles[palette->count++] = tiles[i];
        }
    }
}

static bool has_gaps(abut_gaps gaps) { return gaps.top + gaps.bottom + gaps.left + gaps.right > 0; }

static void apply_gaps(load_state *load, built_tile *tile) {
    abut_gaps gaps = tile->traits.gaps;
    abut_vec size = tile->model->image_size, scale = tile->model->scale;
    abut_vec corner = ab_image_corner(tile->model);
    if (gaps.left + gaps.right >= size.x || gaps.top + gaps.bottom >= size.y) {
        ab_load_warn(load, tile->model->place, "its gaps leave nothing of its %g x %g pixels",
                     size.x, size.y);
        tile->desc.shapeless = true;
        return;
    }
    tile->desc.gaps = (abut_gaps){.top = corner.y + gaps.top * scale.y,
                                  .bottom = corner.y + gaps.bottom * scale.y,
                                  .left = corner.x + gaps.left * scale.x,
                                  .right = corner.x + gaps.right * scale.x};
}

static void shape_tile(level_builder *builder, built_tile *tile) {
    const model_tile *model = tile->model;
    tile->desc.faces_off = tile->traits.faces_off;
    if (!model->tracing.drawn && !has_gaps(tile->traits.gaps)) {
        return;
    }
    tile->desc.size = model->box;
    tile->desc.shift = model->shift;
    if (!model->tracing.drawn) {
        apply_gaps(builder->load, tile);
        return;
    }
    if (has_gaps(tile->traits.gaps)) {
        ab_load_warn(builder->load, model->place, "its gaps are ignored, since it has shapes");
    }
    tile->first_shape = shape_count_of(&builder->shapes);
    ab_add_shapes(builder->load, model->tracing.outlines, &builder->shapes);
    // If all its shapes were bad, a full cell in their place would be a wall that nobody drew.
    tile->desc.shape_count = shape_count_of(&builder->shapes) - tile->first_shape;
    tile->desc.shapeless = tile->desc.shape_count == 0;
}

static void finish_palette(level_builder *builder, const model_palette *model) {
    load_state *load = builder->load;
    built_palette *palette = model->built;
    palette->kept = ab_arena_take(load, &load->kept, palette->count, sizeof *palette->kept);
    for (built_tile *tile = palette->tiles; tile < palette->tiles + palette->count && load_ok(load);
         tile++) {
        name_subject(load, palette, tile->model);
        tile->traits = ab_tile_traits(load, tile->model, model->class_is_meaning);
        shape_tile(builder, tile);
        tile->kept =
            (abut_level_tile){.id = tile->model->id,
                              .class_name = ab_keep_text(load, tile->model->class_name),
                              .properties = ab_keep_properties(load, tile->model->properties)};
        if (*tile->kept.class_name || tile->kept.properties.count > 0) {
            palette->kept[palette->kept_count++] = tile->kept;
        }
        palette->parts +=
            (tile->traits.marked || tile->traits.said.reason) + tile->desc.shape_count;
    }
}

typedef struct layer_builder {
    level_builder *builder;
    const model_layer *model;
    abut_layer layer;
    solid_verdict verdict;
    uint32_t reasons; // That made a used id solid.
} layer_builder;

static uint32_t *ids_in(const load_buffer *buffer) { return (uint32_t *)(void *)buffer->data; }

static void define(layer_builder *self, const doc_node *place, uint32_t first, uint32_t last,
                   const abut_tile_desc *desc) {
    level_builder *builder = self->builder;
    if (first <= last && load_ok(builder->load)) {
        ab_pass_on(builder, place,
                   abut_map_define_tiles(builder->level->map, self->layer, first, last, desc,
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

// What ids stand for if nothing describes them. The first rule is applied last, and so wins.
static void define_ranges(layer_builder *self) {
    const abut_load_desc *desc = &self->builder->load->desc;
    uint32_t highest = self->model->palette->highest_id;
    abut_tile_desc plain = {.passable = !self->verdict.solid};
    if (plain.passable) {
        define(self, self->model->place, 1, highest, &plain);
    }
    for (size_t i = desc->rule_count; i-- > 0;) {
        const abut_load_rule *rule = &desc->rules[i];
        uint32_t last = rule->last ? rule->last : rule->first;
        abut_tile_desc tile = plain;
        if (ab_rule_takes_range(rule, self->model)) {
            ab_apply_rule(rule, &tile);
            define(self, self->model->place, rule->first ? rule->first : 1,
                   last && last < highest ? last : highest, &tile);
        }
    }
}

static void define_tile(layer_builder *self, const built_tile *tile, bool used) {
    level_builder *builder = self->builder;
    const load_state *load = builder->load;
    const model_layer *layer = self->model;
    solid_verdict verdict = ab_item_verdict(self->verdict, &tile->traits);
    abut_tile_desc desc = tile->desc;
    desc.passable = !verdict.solid;
    desc.shapes = desc.shape_count > 0 ? shapes_in(&builder->shapes) + tile->first_shape : NULL;
    abut_load_item item = {.layer = layer->name,
                           .class_name = tile->kept.class_name,
                           .properties = tile->kept.properties,
                           .id = tile->kept.id,
                           .cell_size = layer->grid.cell_size};
    solid_reason reason =
        ab_overrule(load, layer, &item, layer->palette->class_is_meaning, verdict.reason, &desc);
    desc.passable |= desc.shapeless;
    self->reasons |= !desc.passable && used ? 1U << reason : 0;
    bool is_own = tile->model && (load->desc.rule_count > 0 || tile->traits.marked ||
                                  verdict.solid != self->verdict.solid);
    if (is_own || load->desc.judge) {
        count_parts(builder, !tile->traits.marked && !tile->traits.said.reason);
        define(self, tile->model ? tile->model->place : layer->place, item.id, item.id, &desc);
    }
}

// Described tiles that no cell holds are defined too, so that the game can place them later.
static void define_tiles(layer_builder *self) {
    const load_state *load = self->builder->load;
    const built_palette *palette = self->model->palette->built;
    const built_tile *next = palette->tiles, *end = next + palette->count;
    const uint32_t *id = ids_in(&self->builder->used_ids);
    const uint32_t *last = id + self->builder->used_ids.size / sizeof *id;
    while ((next < end || id < last) && load_ok(load)) {
        if (next < end && (id == last || next->kept.id <= *id)) {
            bool used = id < last && next->kept.id == *id;
            id += used;
            define_tile(self, next++, used);
        } else {
            define_tile(self, &(built_tile){.kept = {.id = *id++, .class_name = ""}}, true);
        }
    }
}

static int by_value(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static void list_used_in(level_builder *builder, const model_chunk *chunk, uint8_t *seen) {
    size_t count = (size_t)chunk->range.width * (size_t)chunk->range.height;
    for (size_t i = 0; i < count; i++) {
        uint32_t id = chunk->cells[i] & ABUT_CELL_ID;
        if (!(seen[id / 8] >> id % 8 & 1)) {
            seen[id / 8] |= (uint8_t)(1U << id % 8);
            ab_buffer_add(builder->load, &builder->used_ids, &id, sizeof id);
        }
    }
}

// Lists the ids that a layer's cells hold, sorted. The bitset is left clear for the next layer.
static bool list_used(level_builder *builder, const model_layer *layer) {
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
    seen[0] = 1;
    for (const model_chunk *chunk = layer->chunks; chunk; chunk = chunk->next) {
        list_used_in(builder, chunk, seen);
    }
    size_t count = ids->size / sizeof(uint32_t);
    for (size_t i = 0; i < count; i++) {
        seen[ids_in(ids)[i] / 8] = 0;
    }
    qsort(ids->data, count, sizeof(uint32_t), by_value);
    return load_ok(builder->load);
}

static void build_layer(level_builder *builder, const model_layer *model, abut_level_layer *built) {
    load_state *load = builder->load;
    abut_map *map = builder->level->map;
    abut_layer_desc desc = model->grid;
    desc.max_id = model->palette->highest_id;
    built->layer = abut_map_add_layer(map, &desc, &builder->error);
    if (!built->layer) {
        ab_pass_on(builder, model->place, builder->error.status);
    }
    if (!built->layer || !list_used(builder, model)) {
        return;
    }
    layer_builder self = {builder, model, built->layer, ab_layer_verdict(load, model), 0};
    define_ranges(&self);
    define_tiles(&self);
    for (const model_chunk *chunk = model->chunks; chunk && load_ok(load); chunk = chunk->next) {
        ab_pass_on(
            builder, chunk->place,
            abut_map_set_cells(map, built->layer, chunk->range, chunk->cells, &builder->error));
    }
    abut_layer_info info = abut_map_layer_info(map, built->layer);
    built->cell_count = info.cell_count;
    built->solid_count = info.solid_count;
    built->tiles = model->palette->built->kept;
    built->tile_count = model->palette->built->kept_count;
    built->why = ab_explain_layer(load, model, self.reasons);
}

static void trace_stage(level_builder *builder, const model_layer *layer, abut_level_layer *built) {
    if (!layer->palette->built) {
        trace_palette(builder->load, layer->palette, built);
    }
}

static void shape_stage(level_builder *builder, const model_layer *layer, abut_level_layer *built) {
    if (layer->palette->built->first_user == built) {
        finish_palette(builder, layer->palette);
    }
    count_parts(builder, layer->palette->built->parts);
}

static void for_tile_layers(level_builder *builder,
                            void (*stage)(level_builder *, const model_layer *,
                                          abut_level_layer *)) {
    abut_level_layer *built = builder->layers;
    for (const model_layer *layer = builder->model->layers; layer && load_ok(builder->load);
         layer = layer->next, built++) {
        if (layer->kind != ABUT_LAYER_OBJECTS) {
            stage(builder, layer, built);
        }
    }
}

void ab_build_tile_layers(level_builder *builder) {
    for_tile_layers(builder, trace_stage);
    ab_weld_tiles(builder);
    for_tile_layers(builder, shape_stage);
    for_tile_layers(builder, build_layer);
    ab_drop_shapes(&builder->shapes);
}
