// Which layers and tiles are solid, by the default rule and with `solid_layers`.
#include "load/levels.h"

// A tileset with five kinds of tile. By global id: 1 is plain, 2 has a shape, 3 has the property
// "Collides", 4 has a shape but also "solid" set to false, and 5 has only a point.
#define KINDS                                                                                      \
    TILESET(TILE(1, SHAPES("<object width='4' height='4'/>"))                                      \
                TILE(2, PROPERTIES(PROPERTY("Collides", "1")))                                     \
                    TILE(3, PROPERTIES(PROPERTY("solid", "false"))                                 \
                                SHAPES("<object width='4' height='4'/>"))                          \
                        TILE(4, SHAPES("<object><point/></object>")))
#define ROW "<data encoding='csv'>1,2,3,4,5,0</data>"

static const char *const layers =
    TMX(6, 1,
        KINDS "<layer name='Ground'>" ROW "</layer>"
              "<layer name='PLATFORMS'>" ROW "</layer>"
              "<layer name='Rock'>" PROPERTIES(PROPERTY("collidable", "true")) ROW
        "</layer>"
        "<layer name='Walls'>" PROPERTIES(PROPERTY("collides", "false")) ROW
        "</layer>"
        "<group name='Collision'><layer name='Inner'>" ROW "</layer></group>"
        "<objectgroup name='Solid'><object/></objectgroup>"
        "<objectgroup name='Spawns'><object/></objectgroup>");

static void check_rows(abut_level *level, const char *const rows[5]) {
    for (size_t i = 0; i < 5; i++) {
        assert_row(level, i, 0, rows[i]);
        assert_int_equal(abut_level_describe(level).layers[i].solid, rows[i][1] == '#');
    }
}

TEST(the_default_rule) {
    abut_level *level = good_level(layers, NULL);
    check_rows(level, (const char *[]){"o##oo.", "###o#.", "###o#.", "ooooo.", "###o#."});
    assert_warnings(
        level, "maps/test: in doubt: \"PLATFORMS\": it is solid for its name, but may be scenery "
               "beside the collision layer; to settle it, set solid_layers\n");
    const char *const why[] = {"what has a solidity property; tiles with collision shapes",
                               "its name", "its property",
                               "a property of the layer or its group says not", "its group's name"};
    for (size_t i = 0; i < COUNT(why); i++) {
        assert_string_equal(abut_level_describe(level).layers[i].why, why[i]);
    }
    abut_level_destroy(level);
}

TEST(chosen_layers_and_groups_replace_it) {
    abut_load_desc desc = {.solid_layers = (const char *[]){"Walls", "Collision"},
                           .solid_layer_count = 2};
    abut_level *level = try_level(layers, &desc, NULL);
    check_rows(level, (const char *[]){"ooooo.", "ooooo.", "ooooo.", "#####.", "#####."});
    assert_bounds(tile_in(level, 3, 1, 0), 16, 0, 20, 4);
    assert_warnings(level, "");
    abut_level_destroy(level);
}

TEST(an_unknown_layer_is_an_error_that_lists_the_others) {
    const char *name = "ground";
    abut_load_desc desc = {.solid_layers = &name, .solid_layer_count = 1};
    abut_error error;
    assert_null(try_level(layers, &desc, &error));
    assert_int_equal(error.status, ABUT_BAD_ARGUMENT);
    assert_string_equal(
        error.message,
        "maps/test: no layer is called \"ground\"; the layers are "
        "\"Ground\", \"PLATFORMS\", \"Rock\", \"Walls\", \"Inner\", \"Solid\", \"Spawns\"");
}

TEST(nothing_solid_is_a_warning) {
    abut_level *level = good_level(TMX(1, 1, KINDS LAYER("Sky", "1") LAYER("Walls", "0")), NULL);
    assert_warnings(level, "maps/test: nothing is solid: choose the solid layers by name; "
                           "the layers are \"Sky\", \"Walls\"\n");
    abut_level_destroy(level);
    level = good_level("{'jsonVersion':'1','levels':[{'identifier':'A','pxWid':8,'pxHei':8,"
                       "'layerInstances':[{'__identifier':'Zones','__type':'IntGrid',"
                       "'__gridSize':8,'__cWid':1,'__cHei':1,'intGridCsv':[1]}]}]}",
                       NULL);
    assert_warnings(level, "maps/test: nothing is solid: choose the solid layers by name, such as "
                           "the IntGrid layer \"Zones\"; the layers are \"Zones\"\n");
    abut_level_destroy(level);
}

TEST(a_tile_placed_later_has_its_shape) {
    abut_level *level = good_level(TMX(1, 1, KINDS LAYER("Ground", "0")), NULL);
    assert_ok(abut_map_set_cell(abut_level_map(level), 1, (abut_cell){0, 0}, 2, NULL));
    assert_true(solid_at(level, 3, 3));
    assert_false(solid_at(level, 5, 5));
    abut_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_rule),
        cmocka_unit_test(chosen_layers_and_groups_replace_it),
        cmocka_unit_test(an_unknown_layer_is_an_error_that_lists_the_others),
        cmocka_unit_test(nothing_solid_is_a_warning),
        cmocka_unit_test(a_tile_placed_later_has_its_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
