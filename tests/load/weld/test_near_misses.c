// The weld: shapes that miss each other by fractions of a pixel are joined, and are not damaged.
#include "common/random.h"
#include "load/levels.h"

#include <stdio.h>

#define OBJECTS(body) "<objectgroup name='solid'>" body "</objectgroup>"
#define BOX(x, y, w, h) "<object x='" #x "' y='" #y "' width='" #w "' height='" #h "'/>"
#define POLYGON(points) "<object x='0' y='0'><polygon points='" points "'/></object>"

enum { BLOCKS = 12 };

static char text[1 << 20];
static size_t length;

#define append_text(...)                                                                           \
    (length += (size_t)snprintf(text + length, sizeof text - length, __VA_ARGS__))

static abut_level *load_text(bool weld) {
    abut_level *level = try_level(text, &(abut_load_desc){.no_weld = !weld}, NULL);
    assert_non_null(level);
    return level;
}

static abut_object object_of(const abut_level *level, size_t index) {
    return abut_level_describe(level).objects[index];
}

static double jitter(rng *random, double place) {
    return place + random_between(random, -0.2, 0.2);
}

static void write_box(rng *random, double left, double top, double right, double bottom) {
    left = jitter(random, left), top = jitter(random, top);
    right = jitter(random, right), bottom = jitter(random, bottom);
    append_text("<object x='%.17g' y='%.17g' width='%.17g' height='%.17g'/>", left, top,
                right - left, bottom - top);
}

static void write_ramp(rng *random, double x, double left, double right) {
    const abut_vec corners[] = {{x, left}, {x + 16, right}, {x + 16, 16}, {x, 16}};
    append_text("<object x='0' y='0'><polygon points='");
    for (size_t i = 0; i < COUNT(corners); i++) {
        append_text("%s%.17g", i ? " " : "", jitter(random, corners[i].x));
        append_text(",%.17g", jitter(random, corners[i].y));
    }
    append_text("'/></object>");
}

// Writes one 16-pixel block of a floor. The floor repeats every six blocks: one flat, two rising,
// one flat and two falling.
static void write_block(rng *random, int block, double x) {
    static const double heights[] = {12, 12, 8, 4, 4, 8, 12};
    double left = heights[block % 6], right = heights[block % 6 + 1];
    if (left == right) {
        write_box(random, x, left, x + 16, 16);
    } else {
        write_ramp(random, x, left, right);
    }
}

static void write_floor(rng *random, bool tiles) {
    length = 0;
    append_text(
        "<map orientation='orthogonal' tilewidth='16' tileheight='16' width='%d' height='1'>%s",
        BLOCKS,
        tiles ? "<tileset firstgid='1' name='set' tilewidth='16' tileheight='16'>"
              : "<objectgroup name='solid'>");
    for (int i = 0; i < BLOCKS; i++) {
        if (tiles) {
            append_text("<tile id='%d'><objectgroup>", i);
        }
        write_block(random, i, tiles ? 0 : 16 * i);
        append_text("%s", tiles ? "</objectgroup></tile>" : "");
    }
    // Cells 5 and 6 hold mirrored copies of the rising tiles, so that flipped tiles are tested too.
    append_text("%s</map>",
                tiles ? "</tileset>" LAYER("a", "1,2,3,4,2147483651,2147483650,7,8,9,10,11,12")
                      : "</objectgroup>");
}

// Whether a box that walks the whole floor in the direction `heading` is ever slowed or stopped.
static bool snags(const abut_map *map, double heading) {
    abut_shape box = abut_box(6, 10);
    abut_move_desc desc = {.up = {0, -1}};
    abut_vec at = {heading > 0 ? 6 : 16 * BLOCKS - 6, -20};
    at = abut_map_move(map, &box, (abut_pose){.at = at}, V(0, 40), &desc).position;
    for (int frame = 0; frame < 16 * BLOCKS - 12; frame++) {
        abut_vec to =
            abut_map_move(map, &box, (abut_pose){.at = at}, V(heading, 1), &desc).position;
        if (fabs(to.x - at.x) < 1 - 1e-6) {
            return true;
        }
        at = to;
    }
    return false;
}

// Whether any downward ray near a seam between two blocks passes through the floor.
static bool leaks(const abut_map *map) {
    bool leak = false;
    for (int seam = 1; seam < BLOCKS; seam++) {
        for (int i = -16; i <= 16; i++) {
            leak |= !abut_map_ray(map, V(16 * seam + i / 64.0, -4), V(0, 24), NULL).hit;
        }
    }
    return leak;
}

static void check_floors(bool tiles) {
    size_t floors = case_count(100), snagged = 0, leaked = 0;
    for (size_t seed = 0; seed < floors; seed++) {
        write_floor(&(rng){seed}, tiles);
        abut_level *welded = load_text(true), *drawn = load_text(false);
        const abut_map *map = abut_level_map(welded);
        if (snags(map, 1) || snags(map, -1) || leaks(map)) {
            fail_msg("seed %zu: snags %d %d, leaks %d", seed, snags(map, 1), snags(map, -1),
                     leaks(map));
        }
        assert_true(abut_level_describe(welded).welded > 0);
        assert_int_equal(abut_level_describe(drawn).welded, 0);
        snagged += snags(abut_level_map(drawn), 1) || snags(abut_level_map(drawn), -1);
        leaked += leaks(abut_level_map(drawn));
        abut_level_destroy(welded);
        abut_level_destroy(drawn);
    }
    print_message("unwelded: %zu snag and %zu leak, of %zu\n", snagged, leaked, floors);
    assert_true(snagged > floors / 2 && leaked > floors / 2);
}

TEST(a_box_walks_over_jittered_tiles) { check_floors(true); }
TEST(a_box_walks_over_jittered_objects) { check_floors(false); }

TEST(a_corner_is_mended_on_both_axes_and_a_wide_weld_moves_whole_pixels) {
    abut_level *level = good_level(
        TMX(1, 1,
            TILESET(TILE(0, SHAPES("<object x='0.4' y='0.4' width='15.2' height='15.2'/>")))
                LAYER("Ground", "1")),
        NULL);
    assert_bounds(tile_in(level, 0, 0, 0), 0, 0, 16, 16);
    abut_level_destroy(level);
    level = try_level(TMX(1, 1,
                          TILESET(TILE(0, SHAPES("<object x='1' width='15' height='8'/>")))
                              LAYER("Ground", "1")),
                      &(abut_load_desc){.weld = 1}, NULL);
    assert_bounds(tile_in(level, 0, 0, 0), 0, 0, 16, 8);
    abut_level_destroy(level);
}

TEST(whole_pixels_and_lone_shapes_stay) {
    abut_level *level = good_level(
        TMX(1, 1, OBJECTS(BOX(0, 10, 20, 10) BOX(20.25, 10.25, 10, 30) BOX(50.25, 0.25, 8, 8))),
        NULL);
    assert_bounds(object_of(level, 0), 0, 10, 20, 20);
    assert_bounds(object_of(level, 1), 20, 10, 30.25, 40.25);
    assert_bounds(object_of(level, 2), 50.25, 0.25, 58.25, 8.25);
    assert_int_equal(abut_level_describe(level).welded, 3);
    abut_level_destroy(level);
}

TEST(objects_meet_tiles_and_slanted_edges) {
    abut_level *level =
        good_level(TMX(2, 1,
                       TILESET("") LAYER("solid", "1,1")
                           OBJECTS(BOX(32.25, 0.25, 8, 8) BOX(4.5, -8.25, 4, 8) POLYGON(
                               "100,0 140,40 100,40") POLYGON("120.25,19.75 130,5 135,15"))),
                   NULL);
    assert_bounds(object_of(level, 0), 32, 0, 40.25, 8.25);
    assert_bounds(object_of(level, 1), 4.5, -8.25, 8.5, 0);
    assert_bounds(object_of(level, 3), 120, 5, 135, 20);
    abut_level_destroy(level);
}

TEST(shapes_in_one_tile_meet_and_a_thin_one_survives) {
    abut_level *level =
        good_level(TMX(2, 1,
                       TILESET(TILE(0, SHAPES(BOX(2, 2, 4, 4) BOX(6.25, 2.25, 4, 6))) TILE(
                           1, SHAPES(BOX(0.25, 0.125, 15.5, 0.25)))) LAYER("a", "1,2")),
                   NULL);
    assert_true(solid_at(level, 6.125, 2.125));
    assert_bounds(tile_in(level, 0, 1, 0), 16, 0.125, 32, 0.375);
    abut_level_destroy(level);
}

static double distance_to_corner(const abut_shape *shape, abut_vec point) {
    double least = INFINITY;
    for (size_t i = 0; i < abut_shape_piece_count(shape); i++) {
        abut_piece piece = abut_shape_piece(shape, i);
        for (size_t k = 0; k < piece.count; k++) {
            least = fmin(least, fmax(fabs(piece.vertices[k].x - point.x),
                                     fabs(piece.vertices[k].y - point.y)));
        }
    }
    return least;
}

static void check_kept_its_form(abut_object welded, abut_object drawn) {
    assert_int_equal(welded.solid, drawn.solid);
    for (size_t i = 0; i < abut_shape_piece_count(&welded.shape); i++) {
        abut_piece piece = abut_shape_piece(&welded.shape, i);
        const abut_vec *at = piece.vertices;
        for (size_t k = 0; k < piece.count; k++) {
            assert_true(distance_to_corner(&drawn.shape, at[k]) <= 0.5 + 1e-12);
        }
        if (drawn.form == ABUT_OBJECT_RECTANGLE) {
            assert_int_equal(piece.count, 4);
            assert_near(hypot(at[0].x - at[2].x, at[0].y - at[2].y),
                        hypot(at[1].x - at[3].x, at[1].y - at[3].y), 1e-9);
        }
    }
}

TEST(in_a_heap_nothing_drifts_or_loses_its_form) {
    for (size_t seed = 0; seed < case_count(40); seed++) {
        rng random = {seed};
        length = 0;
        append_text(
            "<map orientation='orthogonal' tilewidth='16' tileheight='16' width='1' height='1'>"
            "<objectgroup name='solid'>");
        for (int i = 0; i < 80; i++) {
            double v[8];
            for (size_t k = 0; k < COUNT(v); k++) {
                v[k] = random_between(&random, 0.05, k < 2 ? 2.0 + (double)(seed % 40) : 4);
            }
            append_text("<object x='%g' y='%g' ", v[0], v[1]);
            if (i % 2) {
                append_text("width='%g' height='%g' rotation='%d'/>", v[2], v[3],
                            i % 5 ? 0 : 6 * i);
            } else {
                append_text("><polygon points='0,0 %g,0 %g,%g %g,%g'/></object>", v[2], v[3], v[4],
                            v[5] - 4, v[6]);
            }
        }
        append_text("</objectgroup></map>");
        abut_level *welded = load_text(true), *drawn = load_text(false);
        for (size_t i = 0; i < 80; i++) {
            if (object_of(drawn, i).solid) {
                check_kept_its_form(object_of(welded, i), object_of(drawn, i));
            }
        }
        assert_true(abut_level_describe(welded).welded > 0);
        abut_level_destroy(welded);
        abut_level_destroy(drawn);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_walks_over_jittered_tiles),
        cmocka_unit_test(a_box_walks_over_jittered_objects),
        cmocka_unit_test(a_corner_is_mended_on_both_axes_and_a_wide_weld_moves_whole_pixels),
        cmocka_unit_test(whole_pixels_and_lone_shapes_stay),
        cmocka_unit_test(objects_meet_tiles_and_slanted_edges),
        cmocka_unit_test(shapes_in_one_tile_meet_and_a_thin_one_survives),
        cmocka_unit_test(in_a_heap_nothing_drifts_or_loses_its_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
