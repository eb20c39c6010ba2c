// The collision shapes of tiles: their forms, and where they lie after flips, offsets and scaling.
#include "load/levels.h"

#define ONE_SHAPE(object) TMX(1, 1, TILESET(TILE(0, SHAPES(object))) LAYER("L", "1"))
#define BAR SHAPES("<object x='1' y='2' width='4' height='8'/>")

TEST(all_eight_flips_move_a_shape) {
    // The eight cells have every combination of flips. In the row number, bit 0 is the diagonal
    // flip, bit 1 is the y flip and bit 2 is the x flip.
    abut_level *level = good_level(
        TMX(1, 8,
            TILESET(TILE(0, BAR)) LAYER("L", "1,536870913,1073741825,1610612737,"
                                             "2147483649,2684354561,3221225473,3758096385")),
        NULL);
    static const double want[8][4] = {{1, 2, 5, 10},   {2, 1, 10, 5},   {1, 6, 5, 14},
                                      {2, 11, 10, 15}, {11, 2, 15, 10}, {6, 1, 14, 5},
                                      {11, 6, 15, 14}, {6, 11, 14, 15}};
    for (int y = 0; y < 8; y++) {
        assert_bounds(tile_in(level, 0, 0, y), want[y][0], want[y][1] + 16 * y, want[y][2],
                      want[y][3] + 16 * y);
    }
    abut_level_destroy(level);
}

TEST(rotation_is_clockwise_about_the_corner) {
    abut_level *level =
        good_level(ONE_SHAPE("<object x='10' y='2' width='8' height='3' rotation='90'/>"), NULL);
    assert_bounds(tile_in(level, 0, 0, 0), 7, 2, 10, 10);
    abut_level_destroy(level);

    level = good_level(ONE_SHAPE("<object x='8' width='4' height='4' rotation='-315'/>"), NULL);
    assert_vec_near(tile_in(level, 0, 0, 0).bounds.min, 8 - sqrt(8), 0, 1e-12);
    assert_vec_near(tile_in(level, 0, 0, 0).bounds.max, 8 + sqrt(8), sqrt(32), 1e-12);
    abut_level_destroy(level);
}

TEST(circles_and_capsules_are_round) {
    abut_level *level = good_level(
        ONE_SHAPE("<object x='2' y='2' width='10' height='10'><ellipse/></object>"), NULL);
    assert_true(solid_at(level, 7 + 2.99, 7 + 3.99));
    assert_false(solid_at(level, 7 + 3.01, 7 + 4.01));
    abut_level_destroy(level);

    level = good_level(
        ONE_SHAPE("<object x='13' width='16' height='10' rotation='90'><capsule/></object>"), NULL);
    assert_bounds(tile_in(level, 0, 0, 0), 3, 0, 13, 16);
    assert_true(solid_at(level, 8 - 2.99, 11 + 3.99));
    assert_false(solid_at(level, 8 - 3.01, 11 + 4.01));
    abut_level_destroy(level);
}

TEST(an_ellipse_is_within_a_tenth_of_a_pixel) {
    abut_level *level =
        good_level(ONE_SHAPE("<object y='2' width='60' height='12'><ellipse/></object>"), NULL);
    assert_bounds(tile_in(level, 0, 0, 0), 0, 2, 60, 14);
    for (int i = 0; i < 360; i++) {
        double c = cos(i), s = sin(i), length = hypot(6 * c, 30 * s);
        abut_vec on = {30 + 30 * c, 8 + 6 * s}, out = {6 * c / length, 30 * s / length};
        assert_true(solid_at(level, on.x - 0.1 * out.x, on.y - 0.1 * out.y));
        assert_false(solid_at(level, on.x + 0.01 * out.x, on.y + 0.01 * out.y));
    }
    abut_level_destroy(level);
}

TEST(a_polygon_is_filled_and_a_polyline_is_open) {
    abut_level *level = good_level(
        ONE_SHAPE("<object x='2' y='2'><polygon points='0,0 10,0 10,10'/></object>"), NULL);
    assert_true(solid_at(level, 10, 4));
    assert_false(solid_at(level, 4, 10));
    abut_level_destroy(level);

    level = good_level(
        ONE_SHAPE("<object x='2' y='2'><polyline points='0,0 10,0 10,10'/></object>"), NULL);
    assert_true(solid_at(level, 7, 2) && solid_at(level, 12, 7));
    assert_false(solid_at(level, 10, 4) || solid_at(level, 7, 7));
    abut_level_destroy(level);
}

TEST(an_oversize_tile_stands_on_its_cell_and_its_offset_is_not_flipped) {
    abut_level *level = good_level(
        TMX(1, 4,
            "<tileset firstgid='1' tilewidth='32' tileheight='48'><tileoffset x='3' y='-1'/>" TILE(
                0, BAR) "</tileset>" LAYER("Walls", "1,2147483649,536870913,2")),
        NULL);
    assert_bounds(tile_in(level, 0, 0, 0), 1 + 3, 16 - 48 + 2 - 1, 5 + 3, 16 - 48 + 10 - 1);
    assert_bounds(tile_in(level, 0, 0, 1), 27 + 3, 32 - 48 + 2 - 1, 31 + 3, 32 - 48 + 10 - 1);
    assert_bounds(tile_in(level, 0, 0, 2), 2 + 3, 48 - 32 + 1 - 1, 10 + 3, 48 - 32 + 5 - 1);
    assert_bounds(tile_in(level, 0, 0, 3), 0, 48, 16, 64); // A tile with no shapes fills its cell.
    abut_level_destroy(level);
}

TEST(tiles_of_a_collection_have_their_own_sizes) {
    // The tilesets and tiles are listed out of order, and tile 40 is beyond the "tilecount" of 2.
    abut_level *level = good_level(
        TMX(3, 1,
            "<tileset firstgid='5' tilewidth='64' tileheight='64' tilecount='2'>"
            "<tile id='40' width='8' height='12'><image width='64' height='64'/>" BAR
            "</tile>" TILE(0, "<image width='10' height='20'/>" BAR) "</tileset>" TILESET(
                TILE(5, BAR)) LAYER("L", "5,45,6")),
        NULL);
    assert_bounds(tile_in(level, 0, 0, 0), 1, -2, 5, 6);
    assert_bounds(tile_in(level, 0, 1, 0), 17, 6, 21, 14);
    assert_row(level, 0, 0, "##o");
    abut_level_destroy(level);
}

#define FITTED(fill)                                                                               \
    TMX(2, 1,                                                                                      \
        "<tileset firstgid='1' tilewidth='32' tileheight='64' tilerendersize='grid' "              \
        "fillmode='" fill "'>"                                                                     \
        "<tileoffset x='0' y='4'/>" TILE(0, BAR)                                                   \
            TILE(1, PROPERTIES(PROPERTY("left", "8"))) "</tileset>" LAYER("L", "1,2"))

TEST(tiles_drawn_at_the_size_of_the_grid_are_scaled) {
    abut_level *level = try_level(FITTED("stretch"), &(abut_load_desc){.no_weld = true}, NULL);
    assert_bounds(tile_in(level, 0, 0, 0), 0.5, 1.5, 2.5, 3.5);
    assert_bounds(tile_in(level, 0, 1, 0), 20, 1, 32, 17);
    abut_level_destroy(level);

    level = try_level(FITTED("preserve-aspect-fit"), &(abut_load_desc){.no_weld = true}, NULL);
    assert_bounds(tile_in(level, 0, 0, 0), 4.25, 1.5, 5.25, 3.5);
    assert_bounds(tile_in(level, 0, 1, 0), 22, 1, 28, 17);
    abut_level_destroy(level);
}

TEST(gaps_and_faces_come_from_properties) {
    abut_level *level = good_level(
        TMX(5, 1,
            TILESET(TILE(
                0,
                PROPERTIES(PROPERTY("TOP", "1") PROPERTY(
                    "Bottom", " 5.5") "<property name='left'>2</property>" PROPERTY("right", "3")))
                        TILE(1, PROPERTIES(PROPERTY("One Way", "True")))
                            TILE(2, PROPERTIES(PROPERTY("collide-left", "0") PROPERTY(
                                        "collideUp", "false")))) LAYER("L", "1,0,2,0,3")),
        NULL);
    assert_row(level, 0, 0, "#.-.-");
    assert_bounds(tile_in(level, 0, 0, 0), 2, 1, 13, 10.5);
    assert_int_equal(tile_in(level, 0, 2, 0).faces, ABUT_TOP);
    assert_int_equal(tile_in(level, 0, 4, 0).faces, ABUT_BOTTOM | ABUT_RIGHT);
    abut_level_destroy(level);
}

TEST(json_from_before_tiled_1_2) {
    abut_level *level = good_level(
        "{'version':1,'tilewidth':16,'tileheight':16,'width':4,'height':1,'tilesets':[{'firstgid':"
        "1,"
        "'tileproperties':{'0':{'oneWay':'true'},'1':{'top':'4'}},"
        "'tiles':{'0':{'image':'a.png','imagewidth':16,'imageheight':20,'objectgroup':{'objects':["
        "{'x':1,'y':2,'width':4,'height':4,'ellipse':true,'point':false}]}}}},"
        "{'firstgid':9,'tileproperties':{'0':{'solid':true}}}],"
        "'layers':[{'type':'tilelayer','properties':{'mood':'dark'},'data':[1,2,3,9]}]}",
        NULL);
    assert_row(level, 0, 0, "-#o#");
    assert_bounds(tile_in(level, 0, 0, 0), 1, -2, 5, 2);
    assert_bounds(tile_in(level, 0, 1, 0), 16, 4, 32, 16);
    abut_level_destroy(level);
}

TEST(a_bad_shape_is_a_warning_and_nothing_takes_its_place) {
    abut_level *level = good_level(
        TMX(3, 1,
            TILESET(TILE(0, SHAPES("<object id='7' name='dot'/><object width='4' height='4'/>"))
                        TILE(1, SHAPES("\n<object id='8'><polygon points='0,0 1'/></object>")) TILE(
                            2, PROPERTIES(PROPERTY("top", "9") PROPERTY("bottom", "7")
                                              PROPERTY("left", "1,5")))) LAYER("Walls", "1,2,3")),
        NULL);
    assert_warnings(
        level,
        "maps/test:1: tileset \"set\", tile 0, object 7 \"dot\": the shape is left out: it has no "
        "size\n"
        "maps/test:2: tileset \"set\", tile 1, object 8: the shape is left out: its points are not "
        "pairs of numbers\n"
        "maps/test:2: tileset \"set\", tile 2: property \"left\" is ignored: \"1,5\" is not a gap "
        "of 0 or more pixels\n"
        "maps/test:2: tileset \"set\", tile 2: its gaps leave nothing of its 16 x 16 pixels\n");
    assert_row(level, 0, 0, "#oo");
    assert_bounds(tile_in(level, 0, 0, 0), 0, 0, 4, 4);
    abut_level_destroy(level);

    level =
        good_level(ONE_SHAPE("<object><polygon points='0,0 8,8 8,0 0,0 8,8 8,0'/></object>"), NULL);
    assert_int_equal(abut_level_describe(level).warning_count, 2);
    assert_row(level, 0, 0, "o");
    abut_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_eight_flips_move_a_shape),
        cmocka_unit_test(rotation_is_clockwise_about_the_corner),
        cmocka_unit_test(circles_and_capsules_are_round),
        cmocka_unit_test(an_ellipse_is_within_a_tenth_of_a_pixel),
        cmocka_unit_test(a_polygon_is_filled_and_a_polyline_is_open),
        cmocka_unit_test(an_oversize_tile_stands_on_its_cell_and_its_offset_is_not_flipped),
        cmocka_unit_test(tiles_of_a_collection_have_their_own_sizes),
        cmocka_unit_test(tiles_drawn_at_the_size_of_the_grid_are_scaled),
        cmocka_unit_test(gaps_and_faces_come_from_properties),
        cmocka_unit_test(json_from_before_tiled_1_2),
        cmocka_unit_test(a_bad_shape_is_a_warning_and_nothing_takes_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
