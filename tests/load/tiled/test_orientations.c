// Each of Tiled's orientations, checked against positions worked out by hand. The test in
// tests/tiled compares them with what Tiled itself draws.
#include "load/levels.h"

#define MAP(grid, body)                                                                            \
    "<map tilewidth='32' tileheight='16' width='3' height='2' " grid ">" body "</map>"
#define OBJECTS(body) "<objectgroup name='solid'>" body "</objectgroup>"
#define LAST_CELL(gid) LAYER("solid", "0,0,0,0,0," #gid)
#define CORNER_TILE TILE(0, SHAPES("<object width='4' height='2'/>"))

static abut_object object_at(const abut_level *level, size_t index) {
    assert_true(index < abut_level_describe(level).object_count);
    return abut_level_describe(level).objects[index];
}

TEST(isometric_cells_and_objects) {
    abut_level *level = good_level(
        MAP("orientation='isometric'",
            TILESET("") LAST_CELL(1) OBJECTS("<object x='16' y='0' width='16' height='32'/>"
                                             "<object x='16' width='16' height='32' rotation='90'/>"
                                             "<object x='16' y='16' gid='1'/>")),
        NULL);
    // The map's top corner is at x = 2 rows * 16. Cell (2, 1) is one half-cell to the right of cell
    // (0, 0), and three half-cells below it.
    assert_bounds(abut_level_describe(level), 0, 0, 80, 40);
    assert_bounds(tile_in(level, 0, 2, 1), 32, 24, 64, 40);
    assert_vec(object_at(level, 0).position, 48, 8);
    assert_bounds(object_at(level, 0), 16, 8, 64, 32);
    // An object is projected first, and then rotated on the screen.
    assert_bounds(object_at(level, 1), 24, -24, 48, 24);
    // A tile object is not projected, and is anchored at its bottom centre.
    assert_bounds(object_at(level, 2), 24, 0, 40, 16);
    abut_level_destroy(level);
}

TEST(an_isometric_circle_is_an_ellipse) {
    abut_level *level =
        good_level(MAP("orientation='isometric'",
                       OBJECTS("<object width='20' height='20'><ellipse/></object>")),
                   NULL);
    // The ellipse is centred on (32, 10), with radii of 10 * sqrt(2) and 5 * sqrt(2).
    assert_true(solid_at(level, 32 + 14.0, 10) && !solid_at(level, 32 + 14.2, 10));
    assert_true(solid_at(level, 32, 10 + 6.9) && !solid_at(level, 32, 10 + 7.1));
    abut_level_destroy(level);
}

TEST(a_tileset_with_an_isometric_grid_projects_its_shapes) {
    abut_level *level =
        good_level(MAP("orientation='isometric'",
                       "<tileset firstgid='1' tilewidth='32' tileheight='48'>"
                       "<grid orientation='isometric' width='32' height='16'/>" TILE(
                           0, SHAPES("<object width='16' height='8'/>")) "</tileset>" LAST_CELL(1)),
                   NULL);
    // The tileset's diamond is at the bottom of the image, where it coincides with the cell. The
    // shape projects to the upper right half of that diamond.
    assert_bounds(tile_in(level, 0, 2, 1), 40, 24, 64, 36);
    assert_true(solid_at(level, 52, 30) && !solid_at(level, 44, 34));
    abut_level_destroy(level);
}

TEST(oblique_cells_slant_but_images_stay_upright) {
    abut_level *level = good_level(MAP("orientation='oblique' skewx='8' skewy='-4'",
                                       TILESET(CORNER_TILE) LAYER("solid", "0,2,0,0,0,1")
                                           OBJECTS("<object x='32' y='16' width='32' height='16'/>"
                                                   "<object x='32' y='16' gid='1'/>")),
                                   NULL);
    // The next column is (32, -4) away, and the next row is (8, 16) away.
    assert_bounds(abut_level_describe(level), 0, -12, 112, 32);
    assert_bounds(tile_in(level, 0, 1, 0), 32, -8, 72, 12);
    // The image's bottom-left corner is on the grid corner (2, 2), which is at (80, 24).
    assert_bounds(tile_in(level, 0, 2, 1), 80, 8, 84, 10);
    assert_bounds(object_at(level, 0), 40, 8, 80, 28);
    assert_bounds(object_at(level, 1), 40, -4, 44, -2);
    abut_level_destroy(level);

    level = good_level(
        MAP("orientation='oblique' skewx='-8' skewy='4'", TILESET(CORNER_TILE) LAST_CELL(1)), NULL);
    assert_bounds(tile_in(level, 0, 2, 1), 48, 24, 52, 26);
    abut_level_destroy(level);
}

TEST(staggered_cells) {
    abut_level *level = good_level(MAP("orientation='staggered'", TILESET("") LAST_CELL(1)), NULL);
    assert_bounds(abut_level_describe(level), 0, 0, 112, 24);
    assert_bounds(tile_in(level, 0, 2, 1), 80, 8, 112, 24);
    assert_true(solid_at(level, 96, 9) && !solid_at(level, 84, 10));
    abut_level_destroy(level);
}

TEST(hexagons_with_an_odd_side_lose_a_pixel) {
    abut_level *level = good_level(
        MAP("orientation='hexagonal' staggeraxis='x' staggerindex='even' hexsidelength='15'",
            TILESET("") LAST_CELL(1)),
        NULL);
    // Each pointed end of the hexagon is (32 - 15) / 2 wide, which rounds down to 8. So columns are
    // 23 apart and 31 wide.
    assert_bounds(tile_in(level, 0, 2, 1), 46, 24, 77, 40);
    abut_level_destroy(level);
}

TEST(both_hexagonal_flags_are_half_a_turn) {
    abut_level *level = good_level(
        MAP("orientation='hexagonal' hexsidelength='8'", TILESET(CORNER_TILE) LAST_CELL(805306369)),
        NULL);
    assert_bounds(tile_in(level, 0, 2, 1), 92, 26, 96, 28);
    abut_level_destroy(level);
}

TEST(bad_grids) {
    assert_refused(MAP("orientation='oblique' skewx='32' skewy='16'", ""), ABUT_BAD_DATA,
                   "maps/test:1: skewx 32 and skewy 16 leave a cell no area");
    assert_refused(MAP("orientation='staggered' staggeraxis='z'", ""), ABUT_BAD_DATA,
                   "maps/test:1: staggeraxis \"z\" is neither y nor x");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(isometric_cells_and_objects),
        cmocka_unit_test(an_isometric_circle_is_an_ellipse),
        cmocka_unit_test(a_tileset_with_an_isometric_grid_projects_its_shapes),
        cmocka_unit_test(oblique_cells_slant_but_images_stay_upright),
        cmocka_unit_test(staggered_cells),
        cmocka_unit_test(hexagons_with_an_odd_side_lose_a_pixel),
        cmocka_unit_test(both_hexagonal_flags_are_half_a_turn),
        cmocka_unit_test(bad_grids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
