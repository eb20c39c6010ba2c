// What names say about collision. Most of these names are from the levels of real games.
#include "load/levels.h"

#include <stdio.h>

// The picture of a plain tile in a layer of this name.
static void assert_layers(const char *const *names, size_t count, const char *row) {
    for (size_t i = 0; i < count; i++) {
        char text[512];
        snprintf(text, sizeof text, TMX(1, 1, TILESET("") LAYER("%s", "1")), names[i]);
        abut_level *level = good_level(text, NULL);
        abut_tile tile = tile_in(level, 0, 0, 0);
        if ("o#-"[tile.solid + (tile.solid && tile.one_way)] != *row) {
            fail_msg("\"%s\" is not %s", names[i], row);
        }
        abut_level_destroy(level);
    }
}

TEST(solid_layers) {
    static const char *const names[] = {"Collision",
                                        "MAP_COLLISION_LAYER",
                                        "collidable v",
                                        "collisionlayer",
                                        "Colisiones",
                                        "Impassable",
                                        "trees_blocking",
                                        "ObjectsOnCollide",
                                        "col",
                                        "Solids",
                                        "WallLayer",
                                        "walls2",
                                        "RoughWalls",
                                        "Invisible Walls",
                                        "Obstacles",
                                        "Platform",
                                        "Player Collision",
                                        "\u041A\u043E\u043B\u043B\u0438\u0437\u0438\u0438",
                                        "\u78B0\u649E\u5C42"};
    assert_layers(names, COUNT(names), "#");
}

TEST(one_way_layers) {
    static const char *const names[] = {"oneWay",         "One-Way Platforms", "jumpthru",
                                        "Col-thru",       "semi_solid",        "OneWayCollisions",
                                        "onewayplatforms"};
    assert_layers(names, COUNT(names), "-");
}

TEST(passable_layers) {
    static const char *const names[] = {"water_nonblocking",
                                        "No Collision",
                                        "nocollide",
                                        "EnemyCollision",
                                        "camera_walls",
                                        "Wallpaper",
                                        "Back Walls",
                                        "bg_wall",
                                        "Wall decorations",
                                        "Wall_tops",
                                        "FakeWalls",
                                        "Moving Platforms",
                                        "Solid color",
                                        "Solidarity",
                                        "Collectables",
                                        "Column",
                                        "Ground",
                                        ""};
    assert_layers(names, COUNT(names), "o");
}

// The picture of a tile with this property, in a layer that is passable and in one that is solid.
static void assert_property(const char *name, const char *value, const char *loose,
                            const char *in_solid) {
    char text[512];
    snprintf(text, sizeof text,
             TMX(1, 1,
                 TILESET(TILE(0, PROPERTIES(PROPERTY("%s", "%s")))) LAYER("A", "1")
                     LAYER("Solid", "1")),
             name, value);
    abut_level *level = good_level(text, NULL);
    assert_row(level, 0, 0, loose);
    assert_row(level, 1, 0, in_solid);
    abut_level_destroy(level);
}

TEST(properties) {
    assert_property("is_solid", "true", "#", "#");
    assert_property("ge_collide", "false", "o", "o");
    assert_property("blocked", "", "#", "#");
    assert_property("walkable", "false", "#", "#");
    assert_property("walkable", "true", "o", "#");
    assert_property("passable", "true", "o", "o");
    assert_property("isSensor", "true", "o", "o");
    assert_property("ladder", "true", "o", "o");
    assert_property("jumpThrough", "true", "-", "-");
    assert_property("oneway", "false", "o", "#");
    assert_property("collision", "one-way", "-", "-");
    assert_property("collision", "none", "o", "o");
    assert_property("type", "OneWay", "-", "-");
    assert_property("collision_mask", "1", "o", "#");
    assert_property("collisionSound", "true", "o", "#");
    assert_property("col", "0", "o", "#");
    assert_property("climbable", "true", "o", "#");
    assert_property("type", "StonePath", "o", "#");
    assert_property("enemies", "true", "o", "#");
}

TEST(an_empty_property_is_unset_where_other_tiles_fill_it_in) {
    abut_level *level = good_level(TMX(2, 1,
                                       TILESET(TILE(0, PROPERTIES(PROPERTY("solid", "")))
                                                   TILE(1, PROPERTIES(PROPERTY("solid", "true"))))
                                           LAYER("A", "1,2")),
                                   NULL);
    assert_row(level, 0, 0, "o#");
    abut_level_destroy(level);
}

TEST(objects_by_class_and_by_name) {
    static const struct {
        const char *layer, *attributes;
        bool solid;
    } cases[] = {{"Things", "name='blocker'", true},
                 {"Things", "type='collision-line'", true},
                 {"Things", "type='Wall'", true},
                 {"Things", "type='BreakableWall'", false},
                 {"Things", "type='Platform'", false},
                 {"Things", "name='solid gold key'", false},
                 {"Collision", "type='ladder'", false},
                 {"Collision", "type='event'", false},
                 {"Collision", "name='wall by the ladder'", true}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[512];
        snprintf(
            text, sizeof text,
            TMX(1, 1, "<objectgroup name='%s'><object %s width='4' height='4'/></objectgroup>"),
            cases[i].layer, cases[i].attributes);
        abut_level *level = good_level(text, NULL);
        if (solid_at(level, 2, 2) != cases[i].solid) {
            fail_msg("%s in %s", cases[i].attributes, cases[i].layer);
        }
        abut_level_destroy(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solid_layers),
        cmocka_unit_test(one_way_layers),
        cmocka_unit_test(passable_layers),
        cmocka_unit_test(properties),
        cmocka_unit_test(an_empty_property_is_unset_where_other_tiles_fill_it_in),
        cmocka_unit_test(objects_by_class_and_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
