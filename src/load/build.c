#include "load/build.h"

#include "base/vec.h"
#include "load/geometry.h"
#include "load/solid.h"

// A described tile, worked out once for all layers.
typedef struct built_tile {
    const model_tile *model;
    tile_traits traits;
    abut_tile_desc desc; // Without `shapes` and `passable`.
    size_t first_shape;  // In bytes.
    bool fills_cell;
} built_tile;

typedef struct level_builder {
    load_state *load;
    const model_level *model;
    abut_map *map;
    built_tile *tiles;
    size_t tile_count;
    load_buffer shapes;
    abut_error error;
} level_builder;

static void pass_on(level_builder *builder, const doc_node *place, abut_status status) {
    if (status != ABUT_OK) {
        ab_load_fail(builder->load, place, status, "%s", builder->error.message);
    }
}

static bool has_gaps(abut_gaps gaps) { return gaps.top + gaps.bottom + gaps.left + gaps.right > 0; }

static void apply_gaps(load_state *load, built_tile *tile, object_frame frame) {
    abut_gaps gaps = tile->traits.gaps;
    abut_vec size = tile->model->image_size;
    if (gaps.left + gaps.right >= size.x || gaps.top + gaps.bottom >= size.y) {
        ab_load_warn(load, tile->model->place, "its gaps leave nothing of its %g x %g pixels",
                     size.x, size.y);
        tile->desc.shapeless = true;
        return;
    }
    tile->desc.gaps = (abut_gaps){.top = frame.origin.y + gaps.top * frame.scale.y,
                                  .bottom = frame.origin.y + gaps.bottom * frame.scale.y,
                                  .left = frame.origin.x + gaps.left * frame.scale.x,
                                  .right = frame.origin.x + gaps.right * frame.scale.x};
}

static built_tile build_tile(level_builder *builder, const model_tile *model) {
    built_tile tile = {.model = model,
                       .traits = ab_solid_traits(builder->load, model),
                       .first_shape = builder->shapes.size};
    abut_vec drawn =
        vec(model->image_size.x * model->scale.x, model->image_size.y * model->scale.y);
    object_frame frame = {model->scale, vec(greater((model->box.x - drawn.x) / 2, 0),
                                            greater((model->box.y - drawn.y) / 2, 0))};
    bool has_shapes = false;
    for (size_t i = 0; i < model->object_count; i++) {
        ab_object_shapes(builder->load, &model->objects[i], frame, &builder->shapes);
        has_shapes |= model->objects[i].form != FORM_MARKER;
    }
    tile.desc.faces_off = tile.traits.faces_off;
    tile.fills_cell = !has_shapes && !has_gaps(tile.traits.gaps);
    if (tile.fills_cell) {
        return tile;
    }
    tile.desc.size = model->box;
    tile.desc.shift = model->shift;
    if (!has_shapes) {
        apply_gaps(builder->load, &tile, frame);
        return tile;
    }
    if (has_gaps(tile.traits.gaps)) {
        ab_load_warn(builder->load, model->place, "its gaps are ignored, since it has shapes");
    }
    // If all its shapes were bad, a full cell in their place would be a wall that nobody drew.
    tile.desc.shape_count = (builder->shapes.size - tile.first_shape) / sizeof(abut_shape);
    tile.desc.shapeless = tile.desc.shape_count == 0;
    return tile;
}

static void build_tiles(level_builder *builder) {
    const model_level *model = builder->model;
    builder->tiles = ab_load_new(builder->load, model->tile_count, sizeof *builder->tiles);
    const model_tile *tile = builder->tiles ? model->tiles : NULL;
    for (; tile && load_ok(builder->load); tile = tile->next) {
        built_tile built = build_tile(builder, tile);
        if (built.traits.marked || built.traits.solid != TRUTH_UNSAID) {
            builder->tiles[builder->tile_count++] = built;
        }
    }
    uint64_t tile_layers = 0;
    for (const model_layer *layer = model->layers; layer; layer = layer->next) {
        tile_layers += layer->kind == ABUT_LAYER_TILES;
    }
    uint64_t parts = builder->tile_count + builder->shapes.size / sizeof(abut_shape);
    if (parts * tile_layers > ABUT_LOAD_MAX_TILE_PARTS) {
        ab_load_fail(builder->load, NULL, ABUT_OVER_LIMIT,
                     "%zu tiles and shapes in each of %zu layers are past the limit of %d",
                     (size_t)parts, (size_t)tile_layers, ABUT_LOAD_MAX_TILE_PARTS);
    }
}

// Unused tiles are defined too, so that the game can place them later.
static void define_tiles(level_builder *builder, const model_layer *model, abut_layer layer) {
    solid_rule rule = ab_solid_rule(builder->load, model);
    abut_tile_desc plain = {.passable = !ab_solid_tile(rule, &(tile_traits){0})};
    if (plain.passable && builder->model->highest_id > 0) {
        pass_on(builder, model->place,
                abut_map_define_tiles(builder->map, layer, 1, builder->model->highest_id, &plain,
                                      &builder->error));
    }
    for (size_t i = 0; i < builder->tile_count && load_ok(builder->load); i++) {
        const built_tile *tile = &builder->tiles[i];
        abut_tile_desc desc = tile->desc;
        desc.passable = desc.shapeless || !ab_solid_tile(rule, &tile->traits);
        if (tile->fills_cell && desc.faces_off == 0 && desc.passable == plain.passable) {
            continue;
        }
        if (desc.shape_count > 0) {
            desc.shapes = (const abut_shape *)(void *)(builder->shapes.data + tile->first_shape);
        }
        pass_on(builder, tile->model->place,
                abut_map_define_tiles(builder->map, layer, tile->model->id, tile->model->id, &desc,
                                      &builder->error));
    }
}

static void build_tile_layer(level_builder *builder, const model_layer *model,
                             abut_level_layer *built) {
    abut_layer_desc desc = {.cell_size = builder->model->cell_size,
                            .offset = model->offset,
                            .width = model->width,
                            .height = model->height,
                            .max_id = builder->model->highest_id};
    built->layer = abut_map_add_layer(builder->map, &desc, &builder->error);
    if (!built->layer) {
        pass_on(builder, model->place, builder->error.status);
        return;
    }
    define_tiles(builder, model, built->layer);
    const model_chunk *chunk = model->chunks;
    for (; chunk && load_ok(builder->load); chunk = chunk->next) {
        pass_on(builder, chunk->place,
                abut_map_set_cells(builder->map, built->layer, chunk->range, chunk->cells,
                                   &builder->error));
    }
    abut_layer_info info = abut_map_layer_info(builder->map, built->layer);
    built->cell_count = info.cell_count;
    built->solid = info.solid_count > 0;
}

static void build_layers(level_builder *builder, abut_level *level) {
    load_state *load = builder->load;
    level->layers =
        ab_arena_take(load, &load->kept, builder->model->layer_count, sizeof *level->layers);
    bool any_solid = false;
    const model_layer *model = level->layers ? builder->model->layers : NULL;
    for (; model && load_ok(load); model = model->next) {
        abut_level_layer *built = &level->layers[level->info.layer_count++];
        *built = (abut_level_layer){
            .kind = model->kind,
            .name = ab_arena_text(load, &load->kept, model->name, strlen(model->name)),
            .object_count = model->object_count};
        if (model->kind == ABUT_LAYER_TILES) {
            build_tile_layer(builder, model, built);
        }
        level->info.object_count += built->object_count;
        any_solid |= built->solid;
    }
    ab_solid_warn(load, builder->model, any_solid);
}

void ab_level_build(load_state *load, const model_level *model, abut_level *level) {
    level_builder builder = {.load = load, .model = model};
    level->info.orientation = model->orientation;
    level->info.tile_size = model->cell_size;
    ab_solid_check_choice(load, model);
    build_tiles(&builder);
    level->map =
        abut_map_create(&(abut_map_desc){.allocator = load->desc.allocator}, &builder.error);
    builder.map = level->map;
    if (!level->map) {
        pass_on(&builder, NULL, builder.error.status);
    }
    if (load_ok(load)) {
        build_layers(&builder, level);
    }
    ab_object_shapes_drop(&builder.shapes, 0);
    ab_buffer_free(&load->desc.allocator, &builder.shapes);
}
