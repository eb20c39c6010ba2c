// Makes a Box2D segment of each face of the map's outline.
#include "static_world.h"

#include "games/abut/world.h"

static void add_wall(void *context, const abut_face *face) {
    walls *list = context;
    list->items = reserve(list->items, &list->capacity, list->count + 1, sizeof(wall));
    list->items[list->count++] = (wall){{to_box2d(face->from), to_box2d(face->to)},
                                        (uint64_t)1 << (face->one_way ? (int)face->from.y : 0)};
}

// Abut traces the outline for Box2D. That is not timed.
walls walls_of(const tile_map *map) {
    walls list = {0};
    abut_map *traced = map_of_level(map);
    require(!traced || abut_map_outline(traced, NULL, NULL, add_wall, &list) == ABUT_OK,
            "a map has no outline");
    abut_map_destroy(traced);
    return list;
}

b2WorldId static_world_of(const game_scene *data) {
    b2WorldDef settings = b2DefaultWorldDef();
    settings.gravity = b2Vec2_zero;
    settings.enableSleep = settings.enableContinuous = false;
    b2WorldId world = b2CreateWorld(&settings);
    b2BodyDef fixed = b2DefaultBodyDef();
    b2BodyId ground = b2CreateBody(world, &fixed);
    b2ShapeDef surface = b2DefaultShapeDef();
    surface.material.friction = 0;
    for (size_t i = 0; data->traits & CRATES && i < data->body_count; i++) {
        float half = (float)data->radii[i];
        b2Polygon crate = b2MakeOffsetBox(half, half, to_box2d(data->positions[i]), b2Rot_identity);
        b2CreatePolygonShape(ground, &surface, &crate);
    }
    walls list = walls_of(&data->map);
    for (size_t i = 0; i < list.count; i++) {
        surface.filter.categoryBits = list.items[i].category;
        b2CreateSegmentShape(ground, &surface, &list.items[i].segment);
    }
    free(list.items);
    b2World_RebuildStaticTree(world);
    return world;
}
