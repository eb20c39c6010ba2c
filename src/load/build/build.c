#include "load/build/build.h"

#include "base/vec.h"
#include "load/build/outlines.h"
#include "load/build/what_is_solid.h"

#define DEFAULT_WELD 0.5

void ab_pass_on(level_builder *builder, const doc_node *place, abut_status status) {
    if (status != ABUT_OK) {
        ab_load_fail(builder->load, place, status, "%s", builder->error.message);
    }
}

const char *ab_keep_text(load_state *load, const char *text) {
    const char *kept = text && *text ? ab_arena_text(load, &load->kept, text, strlen(text)) : NULL;
    return kept ? kept : "";
}

static double number_in(const char *text) {
    double number = 0;
    if (ab_text_number(text, &number)) {
        return number;
    }
    text_truth truth = ab_text_truth(text);
    return truth ? (double)(truth == TRUTH_YES) : NAN;
}

abut_properties ab_keep_properties(load_state *load, model_properties properties) {
    abut_property *items =
        properties.count ? ab_arena_take(load, &load->kept, properties.count, sizeof *items) : NULL;
    for (size_t i = 0; items && i < properties.count; i++) {
        model_property property = properties.items[i];
        items[i] = (abut_property){.name = ab_keep_text(load, property.name),
                                   .text = ab_keep_text(load, property.value),
                                   .number = number_in(property.value)};
    }
    return (abut_properties){items, items ? properties.count : 0};
}

static void keep_rooms(level_builder *builder) {
    load_state *load = builder->load;
    const model_level *model = builder->model;
    abut_room *rooms = ab_arena_take(load, &load->kept, model->room_count, sizeof *rooms);
    for (size_t i = 0; rooms && i < model->room_count; i++) {
        const model_room *room = &model->rooms[i];
        rooms[i] = (abut_room){.name = ab_keep_text(load, room->name),
                               .bounds = bounds_moved(room->bounds, load->desc.offset),
                               .depth = room->depth,
                               .loaded = room->loaded,
                               .properties = ab_keep_properties(load, room->properties)};
    }
    builder->level->info.rooms = rooms;
    builder->level->info.room_count = rooms ? model->room_count : 0;
}

static void keep_layers(level_builder *builder) {
    load_state *load = builder->load;
    abut_level_info *info = &builder->level->info;
    info->layers = builder->layers =
        ab_arena_take(load, &load->kept, builder->model->layer_count, sizeof *builder->layers);
    for (model_layer *layer = builder->model->layers; layer && load_ok(load); layer = layer->next) {
        layer->grid.offset = vec_add(layer->grid.offset, load->desc.offset);
        builder->layers[info->layer_count++] = (abut_level_layer){
            .kind = layer->kind,
            .name = ab_keep_text(load, layer->name),
            .class_name = ab_keep_text(load, layer->class_name),
            .room = layer->room ? info->rooms + (layer->room - builder->model->rooms) : NULL,
            .object_count = layer->object_count,
            .properties = ab_keep_properties(load, layer->properties)};
    }
}

static abut_bounds bounds_of_level(const level_builder *builder) {
    const abut_level *level = builder->level;
    abut_bounds all = builder->model->bounds;
    if (all.min.x < all.max.x && all.min.y < all.max.y) {
        return bounds_moved(all, builder->load->desc.offset);
    }
    all = bounds_empty();
    for (const abut_level_layer *layer = builder->layers;
         layer < builder->layers + level->info.layer_count; layer++) {
        abut_layer_info info = abut_map_layer_info(level->map, layer->layer);
        if (layer->kind != ABUT_LAYER_OBJECTS && info.range.width > 0) {
            all = bounds_join(all, info.bounds);
        }
    }
    for (size_t i = 0; i < level->info.object_count; i++) {
        all = bounds_join(all, level->info.objects[i].bounds);
    }
    return all.min.x <= all.max.x ? all : bounds_at(builder->load->desc.offset);
}

static void finish(level_builder *builder) {
    load_state *load = builder->load;
    abut_level_info *info = &builder->level->info;
    info->bounds = bounds_of_level(builder);
    bool any_solid = load->desc.no_rooms;
    for (size_t i = 0; i < info->layer_count; i++) {
        builder->layers[i].solid = builder->layers[i].solid_count > 0;
        any_solid |= builder->layers[i].solid;
    }
    if (!any_solid) {
        ab_warn_nothing_solid(load, builder->model);
    }
    abut_warning *warnings = ab_arena_take(load, &load->kept, load->warnings.size, 1);
    if (warnings && load->warnings.size > 0) {
        info->warnings = memcpy(warnings, load->warnings.data, load->warnings.size);
        info->warning_count = load->warnings.size / sizeof *warnings;
    }
}

void ab_level_build(load_state *load, model_level *model, abut_level *level) {
    level_builder builder = {.load = load, .model = model, .level = level};
    const abut_load_desc *desc = &load->desc;
    double weld = desc->weld > 0 ? desc->weld : DEFAULT_WELD;
    level->info = (abut_level_info){.orientation = model->orientation,
                                    .tile_size = model->cell_size,
                                    .weld = desc->no_weld ? 0 : weld,
                                    .properties = ab_keep_properties(load, model->properties)};
    level->borrows_map = desc->map != NULL;
    level->map =
        desc->map ? desc->map
                  : abut_map_create(&(abut_map_desc){.allocator = desc->allocator}, &builder.error);
    if (!level->map) {
        ab_pass_on(&builder, NULL, builder.error.status);
    }
    ab_solid_check_choice(load, model);
    void (*const stages[])(level_builder *) = {keep_rooms, keep_layers, ab_build_tile_layers,
                                               ab_build_objects, finish};
    for (size_t i = 0; i < sizeof stages / sizeof *stages && load_ok(load); i++) {
        stages[i](&builder);
    }
    ab_drop_shapes(&builder.shapes);
    ab_buffer_free(&desc->allocator, &builder.shapes);
    ab_buffer_free(&desc->allocator, &builder.seen_ids);
    ab_buffer_free(&desc->allocator, &builder.used_ids);
}
