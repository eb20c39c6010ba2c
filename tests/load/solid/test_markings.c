// One-way and solidity markings, in each place where designers put them.
#include "load/bake_round_trip.h"
#include "load/levels.h"

#define ONE_WAY PROPERTIES(PROPERTY("one_way", "true"))
#define BOX(x, y, width, body)                                                                     \
    "<object x='" #x "' y='" #y "' width='" #width "' height='4'>" body "</object>"
#define CELLS(cells) "<data encoding='csv'>" cells "</data>"

TEST(on_a_layer_or_a_group) {
    abut_level *level = good_level(
        TMX(2, 1,
            TILESET(TILE(
                1, PROPERTIES(PROPERTY("one_way", "false")))) "<layer name='Platforms'>" ONE_WAY
                CELLS("1,2") "</layer>"
                             "<group name='G'>" ONE_WAY LAYER(
                                 "Inner",
                                 "1,0") "</group>"
                                        "<layer name='L' class='oneWay'>" CELLS(
                                            "1,0") "</layer>"
                                                   "<objectgroup name='Solids'>" ONE_WAY BOX(
                                                       64, 0, 16, "") "</objectgroup>"),
        NULL);
    assert_row(level, 0, 0, "-#");
    assert_row(level, 1, 0, "-.");
    assert_row(level, 2, 0, "-.");
    assert_int_equal(met_at(level, 70, 0), '-');
    assert_warnings(level, "");
    abut_level_destroy(level);
}

TEST(a_chosen_layer_keeps_its_faces) {
    abut_level *level =
        good_level(TMX(1, 1, TILESET("") "<layer name='A'>" ONE_WAY CELLS("1") "</layer>"), "A");
    assert_row(level, 0, 0, "-");
    abut_level_destroy(level);
}

TEST(on_a_shape_a_shape_group_a_member_or_a_class) {
    abut_level *level = good_level(
        TMX(6, 1,
            TILESET(TILE(0, SHAPES(BOX(0, 0, 16, ONE_WAY))) TILE(
                1, SHAPES(BOX(0, 0, 16, PROPERTIES(PROPERTY("collides", "false")))))
                        TILE(2, SHAPES(ONE_WAY BOX(0, 0, 16, ""))) TILE(
                            3, PROPERTIES(
                                   "<property name='body' type='class' propertytype='Body'>" ONE_WAY
                                   "</property>")) "<tile id='4' type='OneWayPlatform'/>"
                                                   "<tile id='5' type='Coin'>" SHAPES(
                                                       BOX(0, 0, 16, "")) "</tile>")
                LAYER("Ground", "1,2,3,4,5,6")),
        NULL);
    assert_row(level, 0, 0, "-o---o");
    assert_warnings(level, "");
    abut_level_destroy(level);
}

// A post, a plank and a sensor, side by side in one tile.
#define MIXED_TILE                                                                                 \
    TILESET(TILE(0, SHAPES(BOX(0, 0, 4, "") BOX(                                                   \
                        6, 0, 4, ONE_WAY) "<object type='sensor' x='12' width='4' height='4'/>")))

static void assert_mixed_tile_at(abut_level *level, double x) {
    assert_int_equal(met_at(level, x + 2, 0), '#');
    assert_int_equal(met_at(level, x + 8, 0), '-');
    assert_int_equal(met_at(level, x + 14, 0), '.');
}

TEST(each_shape_of_a_tile_has_its_own) {
    abut_level *level = good_level(
        TMX(2, 1,
            MIXED_TILE LAYER("A", "1,2") LAYER("B", "0,2") "<objectgroup name='C'><object id='7' "
                                                           "gid='1' x='64' y='16'/></objectgroup>"),
        NULL);
    assert_mixed_tile_at(level, 0);
    assert_mixed_tile_at(level, 64);
    abut_level_info info = abut_level_describe(level);
    assert_true(info.layer_count == 4 && info.object_count == 1 && info.layers[1].layer == 2);
    assert_string_equal(info.layers[3].name, "A");
    abut_shape probe = abut_box(1, 1);
    abut_map_hit hit =
        abut_map_cast(abut_level_map(level), &probe, abut_at(72, -6), V(0, 12), NULL);
    assert_ptr_equal(abut_level_object_met(level, hit.tile), &info.objects[0]);
    assert_true(check_bake_round_trip(level) > 0);
}

TEST(in_an_intgrid_name) {
    abut_level *level = good_level("{'jsonVersion':'1','defs':{'layers':[{'uid':1,'intGridValues':["
                                   "{'value':1,'identifier':'walls'},"
                                   "{'value':2,'identifier':'oneWay'},{'value':3,'identifier':'"
                                   "ladder'},{'value':4,'identifier':'sky'}]}]},"
                                   "'levels':[{'identifier':'A','pxWid':32,'pxHei':8,'"
                                   "layerInstances':[{'__identifier':'Collisions',"
                                   "'__type':'IntGrid','layerDefUid':1,'__gridSize':8,'__cWid':4,'_"
                                   "_cHei':1,'intGridCsv':[1,2,3,4]}]}]}",
                                   NULL);
    assert_row(level, 0, 0, "#-oo");
    assert_warnings(level, "");
    abut_level_destroy(level);
}

TEST(parallax_makes_scenery_unless_the_layer_is_said_to_be_solid) {
    abut_level *level = good_level(
        TMX(1, 1,
            TILESET(TILE(0, SHAPES(BOX(0, 0, 16,
                                       "")))) "<layer name='Hills' "
                                              "parallaxx='0.3'>" CELLS(
                                                  "1") "</layer>"
                                                       "<group name='G' "
                                                       "parallaxy='2'>" LAYER(
                                                           "Hills",
                                                           "1") "<layer name='Level "
                                                                "again' "
                                                                "parallaxy='0.5'"
                                                                ">" CELLS("1") "</"
                                                                               "layer"
                                                                               "></"
                                                                               "group"
                                                                               ">"
                                                                               "<laye"
                                                                               "r "
                                                                               "name="
                                                                               "'Wall"
                                                                               "s' "
                                                                               "paral"
                                                                               "laxx="
                                                                               "'0.9'"
                                                                               ">" CELLS(
                                                                                   "1") "</layer>"),
        NULL);
    for (size_t i = 0; i < 4; i++) {
        assert_row(level, i, 0, i < 2 ? "o" : "#");
    }
    abut_level_destroy(level);
}

TEST(a_flipped_tile_of_a_one_way_layer_is_still_a_floor) {
    abut_level *level =
        good_level(TMX(2, 1, TILESET("") LAYER("OneWay", "1073741825,2684354561")), NULL);
    assert_int_equal(met_at(level, 8, 0), '-');
    assert_int_equal(met_at(level, 24, 0), '-');
    abut_level_destroy(level);
}

TEST(one_way_and_not_solid_is_a_plank) {
    abut_level *level = good_level(
        TMX(1, 1,
            TILESET(TILE(0, PROPERTIES(PROPERTY("solid", "false") PROPERTY("oneWay", "true"))))
                LAYER("A", "1")),
        NULL);
    assert_row(level, 0, 0, "-");
    abut_level_destroy(level);
}

TEST(a_rule_sets_the_faces_of_every_shape) {
    abut_load_rule rule = {.first = 1, .all_faces = true};
    abut_level *level =
        try_level(TMX(1, 1,
                      MIXED_TILE LAYER(
                          "A", "1") "<objectgroup><object gid='1' x='64' y='16'/></objectgroup>"),
                  &(abut_load_desc){.rules = &rule, .rule_count = 1}, NULL);
    assert_int_equal(met_at(level, 8, 0), '#');
    assert_int_equal(met_at(level, 72, 0), '#');
    abut_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_layer_or_a_group),
        cmocka_unit_test(a_chosen_layer_keeps_its_faces),
        cmocka_unit_test(on_a_shape_a_shape_group_a_member_or_a_class),
        cmocka_unit_test(each_shape_of_a_tile_has_its_own),
        cmocka_unit_test(in_an_intgrid_name),
        cmocka_unit_test(parallax_makes_scenery_unless_the_layer_is_said_to_be_solid),
        cmocka_unit_test(a_flipped_tile_of_a_one_way_layer_is_still_a_floor),
        cmocka_unit_test(one_way_and_not_solid_is_a_plank),
        cmocka_unit_test(a_rule_sets_the_faces_of_every_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
