// abut run from end to end: its results, its hash and its pictures.
#include "program.h"
#include "support/public_maps.h"

#include <cairo.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Counts the pixels of one ink. It skips the header, whose legend has every colour.
static size_t pixels_in(const char *path, abut_ink ink) {
    cairo_surface_t *image = cairo_image_surface_create_from_png(path);
    assert_int_equal(cairo_surface_status(image), CAIRO_STATUS_SUCCESS);
    const unsigned char *bytes = cairo_image_surface_get_data(image);
    size_t stride = (size_t)cairo_image_surface_get_stride(image);
    size_t size = stride * (size_t)cairo_image_surface_get_height(image);
    uint32_t color = abut_ink_color(ink);
    size_t count = 0;
    for (size_t at = 90 * stride; at < size; at += sizeof(uint32_t)) {
        uint32_t pixel = 0;
        memcpy(&pixel, bytes + at, sizeof pixel);
        count += (pixel & 0xFFFFFF) == color;
    }
    cairo_surface_destroy(image);
    return count;
}

static void assert_sound_run(outcome result, json_int_t bodies, const char *picture) {
    json_t *answer = answer_of(result);
    assert_int_equal(number_in(answer, "bodies"), bodies);
    assert_string_equal(text_in(answer, "simd"), abut_simd_name(abut_simd_best()));
    assert_true(json_number_value(json_object_get(answer, "ms_per_step")) > 0);
    assert_true(number_in(answer, "contacts") > 0);
    assert_int_equal(number_in(answer, "inside_walls"), 0);
    json_decref(answer);
    const abut_ink inks[] = {ABUT_INK_SHAPE, ABUT_INK_OVERLAP, ABUT_INK_CONTACT, ABUT_INK_SOLID};
    for (size_t i = 0; i < COUNT(inks); i++) {
        assert_true(pixels_in(picture, inks[i]) > 0);
    }
}

TEST(ten_thousand_bodies_cross_the_cave) {
    outcome result =
        ABUT("run", "--bodies", "10000", "--steps", "300", "--render", "cave.png", "--json");
    assert_sound_run(result, 10000, "cave.png");
    assert_true(pixels_in("cave.png", ABUT_INK_FACE) > 0);
    assert_string_equal(result.err, "");
}

// An absolute path, since the tests run in a scratch folder. Null if the public maps are absent.
static char *maps_folder;

TEST(two_hundred_bodies_cross_a_real_level) {
    if (!maps_folder) {
        skip();
    }
    char path[PATH_MAX + 128];
    snprintf(path, sizeof path, "%s/%s", maps_folder,
             "leap/examples/standard_platformer/assets/tiles/map_everything.tmx");
    assert_sound_run(
        ABUT("run", path, "--solid", "Ground", "--bodies", "200", "--render", "leap.png", "--json"),
        200, "leap.png");
}

static uint64_t hash_with(const char *simd, const char *threads, const char *seed) {
    json_t *answer = answer_of(ABUT("run", "--bodies", "2000", "--steps", "60", "--simd", simd,
                                    "--threads", threads, "--seed", seed, "--json"));
    assert_string_equal(text_in(answer, "simd"), simd);
    assert_int_equal(number_in(answer, "threads"), strtol(threads, NULL, 10));
    uint64_t hash = strtoull(text_in(answer, "hash"), NULL, 16);
    json_decref(answer);
    return hash;
}

TEST(the_hash_follows_the_seed_and_not_the_lanes_or_threads) {
    uint64_t hash = hash_with("scalar", "1", "1");
    for (int simd = ABUT_SIMD_SCALAR; simd <= ABUT_SIMD_NEON; simd++) {
        if (abut_simd_available((abut_simd)simd)) {
            assert_int_equal(hash_with(abut_simd_name((abut_simd)simd), "1", "1"), hash);
            assert_int_equal(hash_with(abut_simd_name((abut_simd)simd), "3", "1"), hash);
        }
    }
    assert_int_not_equal(hash_with("scalar", "1", "2"), hash);
}

// A body outside the map counts as inside a wall.
TEST(bodies_stay_in_a_map_without_a_border) {
    write_map("open.tmj", WORDS("......", "..##..", "......"));
    json_t *answer =
        answer_of(ABUT("run", "open.tmj", "--solid", "Ground", "--bodies", "16", "--json"));
    assert_int_equal(number_in(answer, "steps"), 600);
    assert_int_equal(number_in(answer, "inside_walls"), 0);
    json_decref(answer);
}

// Some of these bodies end flush with the map's edge, and their rounded bounds reach past it.
TEST(touching_an_inexact_edge_is_not_being_inside_it) {
    write_file("shifted.tmx",
               "<map orientation='orthogonal' infinite='1' tilewidth='16' tileheight='16'>"
               "<tileset firstgid='1'/><layer name='Walls' offsetx='0.3' offsety='0.3'>"
               "<data encoding='csv'><chunk x='0' y='0' width='6' height='6'>"
               "1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1"
               "</chunk></data></layer></map>");
    static const char *const seeds[] = {"1", "2", "3", "4", "5", "6", "7", "8"};
    for (size_t i = 0; i < COUNT(seeds); i++) {
        json_t *answer = answer_of(ABUT("run", "shifted.tmx", "--bodies", "30", "--steps", "50",
                                        "--seed", seeds[i], "--json"));
        assert_int_equal(number_in(answer, "inside_walls"), 0);
        json_decref(answer);
    }
}

TEST(the_summary_is_for_people) {
    outcome result = ABUT("run", "--bodies", "1200", "--steps", "5");
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "Bodies        1200\n");
    assert_contains(result.out, "ms a step");
    assert_contains(result.out, "Inside walls  0\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_thousand_bodies_cross_the_cave),
        cmocka_unit_test(two_hundred_bodies_cross_a_real_level),
        cmocka_unit_test(the_hash_follows_the_seed_and_not_the_lanes_or_threads),
        cmocka_unit_test(bodies_stay_in_a_map_without_a_border),
        cmocka_unit_test(touching_an_inexact_edge_is_not_being_inside_it),
        cmocka_unit_test(the_summary_is_for_people),
    };
    bool has_maps = have_public_maps();
    maps_folder = has_maps ? realpath(public_maps_folder(), NULL) : NULL;
    int failures = cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
    free(maps_folder);
    return failures > 0 || has_maps ? failures : EXIT_SKIPPED;
}
