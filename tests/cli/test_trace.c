// abut trace, and masks in abut query.
#include "requests.h"
#include "support/sprite_masks.h"

#include <abut/load.h>
#include <cairo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void write_png(const char *path, const sprite_mask *sprite) {
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, sprite->width, sprite->height);
    uint32_t *pixels = (void *)cairo_image_surface_get_data(image);
    for (int i = 0; i < sprite->width * sprite->height; i++) {
        pixels[i] = sprite->alpha[i] * 0x01010000U; // Red.
    }
    cairo_surface_mark_dirty(image);
    assert_int_equal(cairo_surface_write_to_png(image, path), CAIRO_STATUS_SUCCESS);
    cairo_surface_destroy(image);
}

static void write_small_sheet(const char *path) {
    sprite_mask sheet = SPRITE("############", "#...#..##...", "#...#.###.#.", "#...########");
    sheet.alpha[2 * 12 + 10] = 100;
    write_png(path, &sheet);
}

TEST(frames_are_cut_by_margin_and_spacing) {
    write_small_sheet("small.png");
    outcome result = ABUT("trace", "small.png", "--frame", "3", "--margin", "1", "--spacing", "1",
                          "--tiles", "--threshold", "100");
    assert_string_equal(
        result.out,
        "{\"width\":12,\"height\":4,\"frames\":["
        "{\"bounds\":[1,1,3,3],\"form\":\"empty\",\"shape\":null},"
        "{\"bounds\":[5,1,3,3],\"form\":\"slope\",\"shape\":{\"polygon\":[[3,0],[3,3],[0,3]]}},"
        "{\"bounds\":[9,1,3,3],\"form\":\"gaps\",\"shape\":{\"box\":[0,2,3,1]}}]}\n");
    assert_contains(
        ABUT("trace", "small.png", "--frame=3", "--margin=1", "--spacing=1", "--tiles").out,
        "heights");
}

static const char *const fits[] = {"pixels", "outline", "hull", "box", "circle", "capsule"};

static abut_shape expected_shape(const sprite_mask *sprite, size_t fit) {
    return trace_sprite(sprite, (abut_trace_desc){(abut_fit)fit, .tolerance = fit == 1});
}

TEST(query_reads_the_shape_of_every_fit) {
    sprite_mask sprite = SPRITE("##......", "#####...", "#..###..", "#..####.", "########");
    write_png("one.png", &sprite);
    for (size_t fit = 0; fit < COUNT(fits); fit++) {
        json_t *traced = answer_of(ABUT("trace", "one.png", "--fit", fits[fit]));
        json_t *frame = json_array_get(json_object_get(traced, "frames"), 0);
        char *text = json_dumps(json_object_get(frame, "shape"), JSON_COMPACT), request[4096];
        snprintf(request, sizeof request,
                 "{`op`:`cast`,`a`:{`point`:[20,-9]},`delta`:[-20,15],`b`:%s}", text);
        abut_shape shape = expected_shape(&sprite, fit);
        assert_near(time_of_hit(request), abut_ray(V(20, -9), V(-20, 15), &shape, abut_at(0, 0)).t,
                    1e-12);
        abut_shape_release(&shape);
        free(text);
        json_decref(traced);
    }
}

// Loads a map of two cells, which show the first two tiles of a tileset.
static abut_level *load_with_tileset(const char *tileset, bool weld) {
    char text[512];
    snprintf(text, sizeof text,
             "<map orientation='orthogonal' width='2' height='1' tilewidth='24' tileheight='24'>"
             "<tileset firstgid='1' source='%s'/><layer name='Ground' width='2' height='1'>"
             "<data encoding='csv'>1,2</data></layer></map>",
             tileset);
    write_file("map.tmx", text);
    abut_error error;
    abut_level *level = abut_level_load("map.tmx", &(abut_load_desc){.no_weld = !weld}, &error);
    if (!level) {
        fail_msg("%s", error.message);
    }
    return level;
}

TEST(the_loader_reads_the_tileset_back) {
    rng random = {10};
    abut_shape dot = abut_circle(1e-3);
    for (size_t n = 0; n < case_count(24); n++) {
        sprite_mask first = random_sprite(&random, 24, 24), sheet = {.width = 48, .height = 24};
        for (int i = 0; i < 48 * 24; i++) {
            sheet.alpha[i] = sprite_has(&first, i % 48, i / 48) ? 255 : 0;
        }
        write_png("two.png", &sheet);
        const char *path = n / 6 % 2 ? "two.tsj" : "two.tsx";
        outcome result = ABUT("trace", "two.png", "--frame=24", "--fit", fits[n % 6],
                              "--write-tileset", path, "--overwrite");
        assert_int_equal(result.status, 0);
        abut_level *level = load_with_tileset(path, n % 6 == ABUT_FIT_PIXELS);
        abut_shape shape = expected_shape(&first, n % 6);
        for (int i = 0; i < 10000; i++) {
            abut_pose at = {.at.x = random_between(&random, -8, 48)};
            at.at.y = random_between(&random, -8, 32);
            assert_int_equal(abut_map_overlap(abut_level_map(level), &dot, at, NULL).hit,
                             abut_overlap(&dot, at, &shape, abut_at(0, 0)).hit);
        }
        abut_shape_release(&shape);
        abut_level_destroy(level);
    }
}

TEST(the_tileset_names_its_image_from_its_own_folder) {
    char text[4096];
    assert_int_equal(mkdir("art", 0700) | mkdir("artless", 0700), 0);
    write_small_sheet("art/<a&\"b>.png");
    assert_int_equal(ABUT("trace", "art/<a&\"b>.png", "--write-tileset", "artless/a.tsx").status,
                     0);
    assert_refused(ABUT("trace", "art/<a&\"b>.png", "--write-tileset", "artless/a.tsx"), 1, "a.tsx",
                   "--overwrite");
    read_file("artless/a.tsx", text, sizeof text);
    assert_contains(text, "source=\"../art/&#60;a&#38;&#34;b&#62;.png\"");
    write_small_sheet("a\033b.png");
    assert_refused(ABUT("trace", "a\033b.png", "--write-tileset", "a.tsx"), 1, "a?b.png", "UTF-8");
    assert_int_equal(unlink("artless/a.tsx") | unlink("art/<a&\"b>.png"), 0);
}

TEST(the_picture_shows_the_shapes_over_the_art) {
    sprite_mask sprite = SPRITE("##", "#.");
    write_png("one.png", &sprite);
    assert_int_equal(ABUT("trace", "one.png", "-o", "out.png").status, 0);
    cairo_surface_t *image = cairo_image_surface_create_from_png("out.png");
    assert_int_equal(cairo_image_surface_get_width(image), 64);
    const uint32_t *pixels = (void *)cairo_image_surface_get_data(image);
    uint32_t inside = pixels[24 * 64 + 24], border = pixels[24 * 64 + 15];
    assert_true((inside >> 16 & 0xFF) > 180 && (inside & 0xFF) > 30 && (inside & 0xFF) < 80);
    assert_true((border & 0xFF) > 150);
    cairo_surface_destroy(image);
}

TEST(bad_images_and_options_are_refused) {
    write_small_sheet("small.png");
    write_file("text.png", "This is not an image, though it is long enough.");
    FILE *huge = fopen("huge.png", "wb");
    fwrite("\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\x40\0\0\0\x40\0", 24, 1, huge);
    fclose(huge);
    write_small_sheet("cut.png");
    assert_int_equal(truncate("cut.png", 60), 0);
    assert_refused(ABUT("trace", "none.png"), 1, "none.png", "such file");
    assert_refused(ABUT("trace", "text.png"), 1, "text.png", "not a PNG");
    assert_refused(ABUT("trace", "huge.png"), 1, "16384 x 16384", "limit");
    assert_refused(ABUT("trace", "cut.png"), 1, "cut.png", "damaged");
    assert_refused(ABUT("trace", "small.png", "--frame", "5"), 1, "small.png", "no whole frame");
    assert_refused(ABUT("trace", "small.png", "--max-vertices", "4"), 1, "frame 0", "4 vertices");
    assert_refused(ABUT("trace", "small.png", "-o", "./small.png"), 1, "small.png", "");
    assert_refused(ABUT("trace"), 2, "trace", "a PNG");
    assert_refused(ABUT("trace", "small.png", "--frame", "1.5"), 2, "--frame", "whole");
    assert_refused(ABUT("trace", "small.png", "--fit", "oval"), 2, "oval", "capsule");
    assert_refused(ABUT("trace", "small.png", "--tiles"), 2, "--tiles", "--frame");
    assert_refused(ABUT("trace", "small.png", "--tolerance", "2"), 2, "--tolerance", "outline");
    assert_refused(ABUT("trace", "small.png", "--write-tileset", "a.txt"), 2, "a.txt", ".tsx");
}

TEST(query_traces_a_mask) {
    assert_answer("{`op`:`contains`,`a`:{`mask`:{`rows`:[`#.`,`##`]}},`point`:[1.25,0.75]}",
                  "{`hit`:false}");
    assert_answer(
        "{`op`:`contains`,`a`:{`mask`:{`rows`:[`#.`,`##`],`fit`:`hull`}},`point`:[1.25,0.75]}",
        "{`hit`:true}");
    assert_exact(time_of_hit("{`op`:`cast`,`a`:{`point`:[-8,0]},`delta`:[8,0],"
                             "`b`:{`mask`:{`rows`:[`#.`,`##`],`origin`:[1,1]},`radius`:1}}"),
                 0.75);
    assert_error("{`op`:`contains`,`point`:[0,0],`a`:{`mask`:{`rows`:[`#.`,`#`]}}}",
                 "a.mask.rows[1]: ", "first row has 2");
    assert_error("{`op`:`contains`,`point`:[0,0],`a`:{`mask`:{`rows`:[`#x`]}}}",
                 "a.mask.rows[0]: ", "string of");
    assert_error("{`op`:`contains`,`point`:[0,0],`a`:{`mask`:{`rows`:[]}}}", "a.mask: ", "0 x 0");
    assert_error("{`op`:`contains`,`point`:[0,0],`a`:{`mask`:{`rows`:[`.`]}}}",
                 "a.mask: ", "no pixel");
    assert_error("{`op`:`contains`,`point`:[0,0],`a`:{`mask`:{`rows`:[`#`],`max_vertices`:-1}}}",
                 "a.mask.max_vertices: ", "whole number");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_are_cut_by_margin_and_spacing),
        cmocka_unit_test(query_reads_the_shape_of_every_fit),
        cmocka_unit_test(the_loader_reads_the_tileset_back),
        cmocka_unit_test(the_tileset_names_its_image_from_its_own_folder),
        cmocka_unit_test(the_picture_shows_the_shapes_over_the_art),
        cmocka_unit_test(bad_images_and_options_are_refused),
        cmocka_unit_test(query_traces_a_mask),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
