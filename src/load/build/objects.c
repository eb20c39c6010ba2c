// Puts colliding objects into the map as tiles, since a map holds only tiles. The objects of one
// layer that have the same collision settings become the shapes of a single tile. The map then
// treats the seams between those objects as it does any internal edges.
#include "load/build/objects.h"

#include "base/vec.h"
#include "load/build/outlines.h"
#include "load/build/shapes.h"
#include "load/build/world_units.h"
#include "load/common/errors.h"
#include "load/common/memory.h"
#include "load/solid/tile_shapes.h"
#include "load/solid/what_is_solid.h"
#include "load/weld/weld.h"

#define DEGREE (3.14159265358979323846 / 180)

// An object's collision settings. Objects of a layer with the same first four share a tile.
typedef struct object_collider {
    uint64_t user;
    uint32_t faces_off, category;
    bool passable;
    uint32_t index; // Into the level's objects.
    // The shapes of a tile object may differ in their faces. Each shape then has a collider.
    bool by_shape;
    size_t shape; // If `by_shape`, its index in the builder's `shapes`.
} object_collider;

static int compare_settings(const object_collider *a, const object_collider *b) {
    const uint64_t keys[][2] = {{a->passable, b->passable},
                                {a->faces_off, b->faces_off},
                                {a->category, b->category},
                                {a->user, b->user}};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

static int compare_colliders(const void *left, const void *right) {
    const object_collider *a = left, *b = right;
    int order = compare_settings(a, b);
    order = order ? order : (a->index > b->index) - (a->index < b->index);
    return order ? order : (a->shape > b->shape) - (a->shape < b->shape);
}

// Makes the public form of an object. Its shape is a single point until make_object_shape() runs.
// Its `points` are copied before the weld, so they stay as they were drawn.
static abut_object copy_object(load_state *load, const model_object *model,
                               const abut_level_layer *layer) {
    abut_vec position = point_in_world(load, model->position);
    abut_object object = {.name = ab_copy_text_to_level(load, model->name),
                          .class_name = ab_copy_text_to_level(load, model->class_name),
                          .id = ab_copy_text_to_level(load, model->id),
                          .layer = layer,
                          .form = model->form,
                          .tile = model->cell,
                          .hidden = model->hidden,
                          .position = position,
                          .size = size_in_world(load, model->size),
                          .angle = model->degrees * DEGREE,
                          .shape = abut_segment(position, position),
                          .properties = ab_copy_properties_to_level(load, model->properties)};
    const model_outline *path = model->geometry.outlines;
    if (path && (model->form == ABUT_OBJECT_POLYGON || model->form == ABUT_OBJECT_POLYLINE)) {
        abut_vec *points = ab_arena_take(load, &load->level_arena, path->count, sizeof *points);
        object.points = points;
        for (; points && object.point_count < path->count; object.point_count++) {
            points[object.point_count] = point_in_world(load, path->points[object.point_count]);
        }
    }
    return object;
}

// Decides whether an object collides and whether it is solid, and returns its settings.
static object_collider decide_object(load_state *load, const model_layer *layer,
                                     model_object *model, abut_object *object) {
    solid_item item = {.shown = {.layer = layer->name,
                                 .class_name = object->class_name,
                                 .properties = object->properties,
                                 .id = model->cell & ABUT_CELL_ID,
                                 .object = object,
                                 .cell_size = layer->grid.cell_size},
                       .marks = ab_object_markings(load, model),
                       .has_shapes = model->geometry.has_shapes,
                       .counts = model->geometry.outlines != NULL};
    face_markings own_faces = item.marks.faces;
    ab_add_shape_markings(model->tile, 0, &item.marks);
    bool is_mixed = model->tile && ab_mark_shapes(load, model->tile) > 1;
    item.marks.faces = is_mixed ? own_faces : item.marks.faces;
    abut_tile_desc tile = {0};
    bool user_set_faces = ab_decide_item(load, layer, &item, &tile);
    // A passable object goes into the map only if it has a category by which queries can find it.
    model->collides = item.counts && !tile.shapeless && (!tile.passable || tile.category);
    object->solid = model->collides && !tile.passable;
    return (object_collider){tile.user, tile.faces_off, tile.category, tile.passable,
                             .by_shape = is_mixed && !user_set_faces};
}

// Outlines and copies every object, and decides whether it is solid. `settings` receives one entry
// for each object.
static void prepare_objects(level_builder *builder, object_collider *settings) {
    load_state *load = builder->load;
    abut_level_info *info = &builder->level->info;
    abut_level_layer *built = builder->layers;
    for (const model_layer *layer = builder->model->layers; layer; layer = layer->next, built++) {
        for (size_t i = 0; i < layer->object_count && load_ok(load); i++) {
            uint32_t index = (uint32_t)info->object_count;
            abut_object *object = &builder->objects[index];
            load->shape_owner = (abut_warning){.object = object};
            ab_outline_object(load, &layer->objects[i], layer);
            *object = copy_object(load, &layer->objects[i], built);
            info->object_count++;
            settings[index] = decide_object(load, layer, &layer->objects[i], object);
            settings[index].index = index;
        }
        if (layer->kind == ABUT_LAYER_OBJECTS) {
            built->why = ab_explain_layer(load, layer);
        }
    }
}

// Makes a shape of each of an object's welded outlines, in the builder's `shapes`. If the object
// collides shape by shape, adds the colliders too.
static void make_part_shapes(level_builder *builder, const model_object *model,
                             object_collider settings, load_buffer *colliders) {
    load_state *load = builder->load;
    for (model_outline *outline = model->geometry.outlines; outline; outline = outline->next) {
        outline->radius *= load->desc.scale;
        for (size_t i = 0; i < outline->count; i++) {
            outline->points[i] = point_in_world(load, outline->points[i]);
        }
        object_collider part = settings;
        part.shape = shape_count_of(&builder->shapes);
        if (ab_add_shape(load, outline, &builder->shapes) && model->collides && part.by_shape) {
            part.faces_off = faces_within(part.faces_off, outline->markings->own.faces);
            ab_buffer_add(load, colliders, &part, sizeof part);
        }
    }
}

// Makes an object's shape and bounds, and adds its colliders. An object that is left with no valid
// shape does not collide.
static void make_object_shape(level_builder *builder, const model_object *model,
                              object_collider settings, load_buffer *colliders) {
    load_state *load = builder->load;
    abut_object *object = &builder->objects[settings.index];
    load->shape_owner = (abut_warning){.object = object};
    size_t first = shape_count_of(&builder->shapes);
    make_part_shapes(builder, model, settings, colliders);
    size_t count = load_ok(load) ? shape_count_of(&builder->shapes) - first : 0;
    if (count == 1) {
        object->shape = abut_shape_retain(shapes_in(&builder->shapes) + first);
    } else if (count > 1) {
        object->shape =
            abut_compound(shapes_in(&builder->shapes) + first, NULL, count,
                          &(abut_shape_desc){.allocator = load->desc.allocator}, &builder->error);
        ab_fail_on_core_error(builder, model->location, object->shape.status);
    } else if (object->shape.status != ABUT_OK) {
        ab_load_fail(load, model->location, object->shape.status, "its position: %s",
                     abut_status_text(object->shape.status));
    }
    if (model->collides && count > 0 && !settings.by_shape) {
        ab_buffer_add(load, colliders, &settings, sizeof settings);
    }
    if (!settings.by_shape) {
        ab_release_shapes_from(&builder->shapes, first);
    }
    object->solid &= count > 0;
    object->bounds = abut_shape_bounds(&object->shape, (abut_pose){0});
}

// Defines the tile `id`, whose shapes are those of the given objects. The tile will be put in
// column id - 1 of row 0. It is shifted left by that many cells, so that its shapes stay at their
// world coordinates.
static void define_object_tile(level_builder *builder, const model_layer *model, abut_layer layer,
                               uint32_t id, const object_collider *colliders, size_t count) {
    load_state *load = builder->load;
    uint32_t *objects = ab_arena_take(load, &load->level_arena, count, sizeof *objects);
    load_buffer shapes = {0};
    ab_buffer_reserve(load, &shapes, count * sizeof(abut_shape));
    for (size_t i = 0; objects && i < count; i++) {
        objects[i] = colliders[i].index;
        const abut_shape *shape = colliders[i].by_shape
                                      ? shapes_in(&builder->shapes) + colliders[i].shape
                                      : &builder->objects[objects[i]].shape;
        ab_buffer_add(load, &shapes, shape, sizeof *shape);
    }
    double cell_width = size_in_world(load, model->grid.cell_size).x;
    abut_tile_desc tile = {.shapes = shapes_in(&shapes),
                           .shape_count = count,
                           .shift = {0 - (double)(id - 1) * cell_width, 0},
                           .faces_off = colliders->faces_off,
                           .category = colliders->category,
                           .user = colliders->user,
                           .passable = colliders->passable};
    abut_map *map = builder->level->map;
    if (load_ok(load)) {
        ab_fail_on_core_error(builder, model->location,
                              abut_map_define_tiles(map, layer, id, id, &tile, &builder->error));
    }
    ab_buffer_free(&load->desc.allocator, &shapes);
    ab_buffer_add(load, &builder->object_tiles, &(ab_object_tile){layer, id, count, objects},
                  sizeof(ab_object_tile));
}

// Adds a map layer for one layer's colliding objects, with a tile for each distinct set of
// collision settings.
static void add_object_layer(level_builder *builder, const model_layer *model,
                             abut_level_layer *built, object_collider *colliders, size_t count) {
    abut_map *map = builder->level->map;
    qsort(colliders, count, sizeof *colliders, compare_colliders);
    abut_layer_desc grid = {.cell_size = size_in_world(builder->load, model->grid.cell_size)};
    built->layer = abut_map_add_layer(map, &grid, &builder->error);
    ab_fail_on_core_error(builder, model->location, built->layer ? ABUT_OK : builder->error.status);
    uint32_t added = 0;
    for (size_t first = 0, end = 0; first < count && load_ok(builder->load); first = end, added++) {
        while (end < count && compare_settings(&colliders[first], &colliders[end]) == 0) {
            end++;
        }
        define_object_tile(builder, model, built->layer, added + 1, colliders + first, end - first);
    }
    for (uint32_t i = 0; i < added && load_ok(builder->load); i++) {
        ab_fail_on_core_error(builder, model->location,
                              abut_map_set_cell(map, built->layer, (abut_cell){(int32_t)i, 0},
                                                i + 1, &builder->error));
    }
}

// Makes every object's shape, and adds the objects that collide to the map.
static void add_objects_to_map(level_builder *builder, const object_collider *settings) {
    abut_level_layer *built = builder->layers;
    load_buffer colliders = {0};
    for (const model_layer *layer = builder->model->layers; layer; layer = layer->next, built++) {
        for (size_t i = 0; i < layer->object_count && load_ok(builder->load); i++, settings++) {
            make_object_shape(builder, &layer->objects[i], *settings, &colliders);
            built->solid_count += builder->objects[settings->index].solid;
        }
        if (colliders.size > 0 && load_ok(builder->load)) {
            add_object_layer(builder, layer, built, (object_collider *)(void *)colliders.data,
                             colliders.size / sizeof *settings);
        }
        colliders.size = 0;
        ab_release_shapes_from(&builder->shapes, 0);
    }
    ab_buffer_free(&builder->load->desc.allocator, &colliders);
}

void ab_build_objects(level_builder *builder) {
    load_state *load = builder->load;
    size_t count = 0;
    for (const model_layer *layer = builder->model->layers; layer; layer = layer->next) {
        count += layer->object_count;
    }
    builder->level->info.objects = builder->objects =
        ab_arena_take(load, &load->level_arena, count, sizeof *builder->objects);
    object_collider *settings = ab_scratch_new(load, count, sizeof *settings);
    if (load_ok(load)) {
        prepare_objects(builder, settings);
        ab_weld_objects(load, builder->model, builder->level);
        add_objects_to_map(builder, settings);
    }
}
