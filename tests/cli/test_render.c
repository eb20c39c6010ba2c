// The pictures of `abut render`, and runs in the same levels.
#include "program.h"

#include "cli/picture/picture.h"

#include <cairo.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { HEADER = 76 }; // Rows to skip at the top, where the legend has every colour.

static size_t pixels_of(const char *path, uint32_t color) {
    cairo_surface_t *image = cairo_image_surface_create_from_png(path);
    assert_int_equal(cairo_surface_status(image), CAIRO_STATUS_SUCCESS);
    const uint32_t *pixels = (const void *)cairo_image_surface_get_data(image);
    size_t width = (size_t)cairo_image_surface_get_width(image), count = 0;
    for (size_t i = HEADER * width; i < width * (size_t)cairo_image_surface_get_height(image);
         i++) {
        count += (pixels[i] & 0xFFFFFF) == color;
    }
    cairo_surface_destroy(image);
    return count;
}

TEST(solid_tiles_cover_their_area_at_any_scale) {
    write_map("ell.tmx", WORDS("....", ".#..", ".##.", "...."));
    assert_int_equal(
        ABUT("render", "ell.tmx", "--solid", "Ground", "--scale", "4", "-o", "a.png").status, 0);
    // The solid area is three tiles of 64 by 64 pixels, less the lines along their eight exposed
    // sides.
    assert_near((double)pixels_of("a.png", abut_ink_color(ABUT_INK_SOLID)), 3 * 64 * 64 - 8 * 64,
                16);
    assert_true(pixels_of("a.png", abut_ink_color(ABUT_INK_FACE)) >= 8 * 64);
    assert_int_equal(
        ABUT("render", "ell.tmx", "--solid", "Ground", "--scale", "0.125", "-o", "a.png").status,
        0);
    assert_int_equal(pixels_of("a.png", abut_ink_color(ABUT_INK_SOLID)), 3 * 2 * 2);
}

static void write_objects(const char *orientation) {
    char text[512];
    snprintf(text, sizeof text,
             "<map orientation='%s' width='12' height='12' tilewidth='32' tileheight='16' "
             "staggeraxis='y' staggerindex='odd' hexsidelength='8'><objectgroup name='Solid'>"
             "<object name='&lt;script&gt;&amp;' x='32' y='32' width='64' height='32'/>"
             "</objectgroup></map>",
             orientation);
    write_file("objects.tmx", text);
}

TEST(names_in_an_svg_stay_text) {
    write_objects("orthogonal");
    assert_int_equal(ABUT("render", "objects.tmx", "-o", "a.SVG").status, 0);
    static char svg[1 << 20];
    read_file("a.SVG", svg, sizeof svg);
    assert_contains(svg, ">&lt;script&gt;&amp;</text>\n</svg>\n");
    assert_null(strstr(svg, "<script"));
    assert_string_equal(strstr(svg, "</svg>"), "</svg>\n");
}

TEST(levels_of_objects_alone_are_drawn_and_run) {
    const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
    for (size_t i = 0; i < COUNT(orientations); i++) {
        write_objects(orientations[i]);
        assert_int_equal(ABUT("render", "objects.tmx", "-o", "a.png").status, 0);
        assert_true(pixels_of("a.png", abut_ink_color(ABUT_INK_FACE)) > 100);
        json_t *answer =
            answer_of(ABUT("run", "objects.tmx", "--bodies", "30", "--steps", "60", "--json"));
        assert_int_equal(number_in(answer, "inside_walls"), 0);
        json_decref(answer);
    }
}

TEST(a_failure_leaves_no_file) {
    write_objects("orthogonal");
    assert_refused(ABUT("render", "objects.tmx"), 2, "-o FILE", "needs");
    assert_refused(ABUT("render", "objects.tmx", "-o", "b.gif"), 2, "b.gif", ".png or .svg");
    assert_refused(ABUT("render", "objects.tmx", "--scale", "999", "-o", "b.png"), 1, "--scale",
                   "16384");
    assert_int_not_equal(access("b.png", F_OK), 0);
}

// A font that lacks a letter draws a box as wide for any letter. These two are one stroke and many.
TEST(a_name_in_another_script_is_drawn_with_its_own_letters) {
    static const char *const names[] = {"\u4E00\u4E00\u4E00", "\u9F8D\u9F8D\u9F8D"};
    size_t inked[2];
    for (size_t i = 0; i < 2; i++) {
        picture page;
        assert_true(picture_open(&page, "name.png", 200, 2 * HEADER));
        draw_text(page.cairo, 0, 2 * HEADER - 10, 60, 0xFFFFFF, names[i]);
        assert_true(picture_close(&page, true));
        inked[i] = pixels_of("name.png", 0xFFFFFF);
    }
    assert_true(inked[0] > 0 && inked[1] > 3 * inked[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solid_tiles_cover_their_area_at_any_scale),
        cmocka_unit_test(names_in_an_svg_stay_text),
        cmocka_unit_test(levels_of_objects_alone_are_drawn_and_run),
        cmocka_unit_test(a_failure_leaves_no_file),
        cmocka_unit_test(a_name_in_another_script_is_drawn_with_its_own_letters),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
