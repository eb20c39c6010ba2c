// Objects: what the game reads of them, and the tiles that put those that collide into the map.
#include "load/build/build.h"

#include "base/vec.h"
#include "load/build/outlines.h"
#include "load/build/user_rules.h"
#include "load/weld/weld.h"

#define DEGREE (3.14159265358979323846 / 180)

// An object that collides. Those that are alike in all but `index` share a tile.
typedef struct member {
    uint64_t user;
    uint32_t faces_off, category;
    bool passable;
    uint32_t index; // Among the level's objects.
} member;

static int by_kind(const member *a, const member *b) {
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

static int by_kind_then_index(const void *left, const void *right) {
    const member *a = left, *b = right;
    int order = by_kind(a, b);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

static abut_object keep_object(load_state *load, const model_object *model,
                               const abut_level_layer *layer) {
    abut_object object = {.name = ab_keep_text(load, model->name),
                          .class_name = ab_keep_text(load, model->class_name),
                          .id = ab_keep_text(load, model->id),
                          .layer = layer,
                          .form = model->form,
                          .tile = model->cell,
                          .hidden = model->hidden,
                          .position = model->position,
                          .size = model->size,
                          .angle = model->degrees * DEGREE,
                          .shape = abut_segment(model->position, model->position),
                          .properties = ab_keep_properties(load, model->properties)};
    const model_outline *path = model->tracing.outlines;
    if (path && (model->form == ABUT_OBJECT_POLYGON || model->form == ABUT_OBJECT_POLYLINE)) {
        abut_vec *points = ab_arena_take(load, &load->kept, path->count, sizeof *points);
        object.points = points ? memcpy(points, path->points, path->count * sizeof *points) : NULL;
        object.point_count = points ? path->count : 0;
    }
    return object;
}

// Returns why it is solid, if it is.
static solid_reason judge_object(load_state *load, const model_layer *layer, model_object *model,
                                 abut_object *object, member *result) {
    solid_traits traits = ab_object_traits(load, model);
    solid_verdict verdict = ab_item_verdict(ab_layer_verdict(load, layer), &traits);
    abut_tile_desc tile = {.passable = !verdict.solid, .faces_off = traits.faces_off};
    abut_load_item item = {.layer = layer->name,
                           .class_name = object->class_name,
                           .properties = object->properties,
                           .id = model->cell & ABUT_CELL_ID,
                           .object = object,
                           .cell_size = layer->grid.cell_size};
    solid_reason reason = ab_overrule(load, layer, &item, false, verdict.reason, &tile);
    // What is not solid is in the map only if a category was given to find it by.
    model->collides =
        model->tracing.outlines && !tile.shapeless && (!tile.passable || tile.category);
    object->solid = model->collides && !tile.passable;
    *result = (member){tile.user, tile.faces_off, tile.category, tile.passable, result->index};
    return reason;
}

// Traces and judges every object. `members` has room for each.
static void read_objects(level_builder *builder, member *members) {
    load_state *load = builder->load;
    abut_level_info *info = &builder->level->info;
    abut_level_layer *built = builder->layers;
    for (const model_layer *layer = builder->model->layers; layer; layer = layer->next, built++) {
        uint32_t reasons = 0;
        for (size_t i = 0; i < layer->object_count && load_ok(load); i++) {
            uint32_t index = members[info->object_count].index = (uint32_t)info->object_count;
            abut_object *object = &builder->objects[index];
            load->subject = (abut_warning){.object = object};
            ab_trace_object(load, &layer->objects[i], layer);
            *object = keep_object(load, &layer->objects[i], built);
            info->object_count++;
            solid_reason reason =
                judge_object(load, layer, &layer->objects[i], object, &members[index]);
            reasons |= object->solid ? 1U << reason : 0;
        }
        if (layer->kind == ABUT_LAYER_OBJECTS) {
            built->why = ab_explain_layer(load, layer, reasons);
        }
    }
}

static void shape_object(level_builder *builder, model_object *model, abut_object *object) {
    load_state *load = builder->load;
    load->subject = (abut_warning){.object = object};
    ab_add_shapes(load, model->tracing.outlines, &builder->shapes);
    size_t count = load_ok(load) ? shape_count_of(&builder->shapes) : 0;
    if (count == 1) {
        object->shape = abut_shape_retain(shapes_in(&builder->shapes));
    } else if (count > 1) {
        object->shape =
            abut_compound(shapes_in(&builder->shapes), NULL, count,
                          &(abut_shape_desc){.allocator = load->desc.allocator}, &builder->error);
        ab_pass_on(builder, model->place, object->shape.status);
    } else if (object->shape.status != ABUT_OK) {
        ab_load_fail(load, model->place, object->shape.status, "its position: %s",
                     abut_status_text(object->shape.status));
    }
    ab_drop_shapes(&builder->shapes);
    model->collides &= count > 0;
    object->solid &= count > 0;
    object->bounds = abut_shape_bounds(&object->shape, (abut_pose){0});
}

// Tile `id` is in column id - 1, and is shifted back so that its shapes are in world coordinates.
static ab_object_tile add_tile(level_builder *builder, const model_layer *model, abut_layer layer,
                               uint32_t id, const member *members, size_t count) {
    load_state *load = builder->load;
    uint32_t *objects = ab_arena_take(load, &load->kept, count, sizeof *objects);
    for (size_t i = 0; objects && i < count; i++) {
        objects[i] = members[i].index;
        ab_buffer_add(load, &builder->shapes, &builder->objects[objects[i]].shape,
                      sizeof(abut_shape));
    }
    abut_tile_desc tile = {.shapes = shapes_in(&builder->shapes),
                           .shape_count = count,
                           .shift = {0 - (double)(id - 1) * model->grid.cell_size.x, 0},
                           .faces_off = members->faces_off,
                           .category = members->category,
                           .user = members->user,
                           .passable = members->passable};
    abut_map *map = builder->level->map;
    if (load_ok(load)) {
        ab_pass_on(builder, model->place,
                   abut_map_define_tiles(map, layer, id, id, &tile, &builder->error));
    }
    builder->shapes.size = 0;
    return (ab_object_tile){layer, id, count, objects};
}

// Returns how many tiles it added.
static size_t add_layer(level_builder *builder, const model_layer *model, abut_level_layer *built,
                        member *members, size_t count, ab_object_tile *tiles) {
    abut_map *map = builder->level->map;
    qsort(members, count, sizeof *members, by_kind_then_index);
    built->layer = abut_map_add_layer(map, &(abut_layer_desc){.cell_size = model->grid.cell_size},
                                      &builder->error);
    ab_pass_on(builder, model->place, built->layer ? ABUT_OK : builder->error.status);
    uint32_t added = 0;
    for (size_t first = 0, end = 0; first < count && load_ok(builder->load); first = end, added++) {
        while (end < count && by_kind(&members[first], &members[end]) == 0) {
            end++;
        }
        tiles[added] =
            add_tile(builder, model, built->layer, added + 1, members + first, end - first);
    }
    for (uint32_t i = 0; i < added && load_ok(builder->load); i++) {
        ab_pass_on(builder, model->place,
                   abut_map_set_cell(map, built->layer, (abut_cell){(int32_t)i, 0}, i + 1,
                                     &builder->error));
    }
    return added;
}

static void place_objects(level_builder *builder, member *members, ab_object_tile *tiles) {
    abut_level *level = builder->level;
    abut_level_layer *built = builder->layers;
    abut_object *object = builder->objects;
    for (const model_layer *layer = builder->model->layers; layer; layer = layer->next, built++) {
        size_t count = 0;
        for (size_t i = 0; i < layer->object_count && load_ok(builder->load); i++, object++) {
            shape_object(builder, &layer->objects[i], object);
            built->solid_count += object->solid;
            members[count] = members[i];
            count += layer->objects[i].collides;
        }
        if (count > 0 && load_ok(builder->load)) {
            level->object_tile_count +=
                add_layer(builder, layer, built, members, count, tiles + level->object_tile_count);
        }
        members += layer->object_count;
    }
}

void ab_build_objects(level_builder *builder) {
    load_state *load = builder->load;
    size_t count = 0;
    for (const model_layer *layer = builder->model->layers; layer; layer = layer->next) {
        count += layer->object_count;
    }
    if (count > ABUT_LOAD_MAX_OBJECTS) {
        ab_load_fail(load, NULL, ABUT_OVER_LIMIT, "%zu objects are past the limit of %d", count,
                     ABUT_LOAD_MAX_OBJECTS);
        return;
    }
    builder->level->info.objects = builder->objects =
        ab_arena_take(load, &load->kept, count, sizeof *builder->objects);
    member *members = ab_load_new(load, count, sizeof *members);
    ab_object_tile *tiles = ab_arena_take(load, &load->kept, count, sizeof *tiles);
    builder->level->object_tiles = tiles;
    if (load_ok(load)) {
        read_objects(builder, members);
        ab_weld_objects(builder);
        place_objects(builder, members, tiles);
    }
}
