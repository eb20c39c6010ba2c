// Checks that a loaded map is solid exactly where Tiled's tmxrasterizer draws it, by comparing
// point queries with pixels. The test writes its maps and pictures into the current folder, and
// leaves them there for inspection. It fails if Tiled cannot be run.
#include "samples.h"
#include "support/check.h"

#include <abut/load.h>
#include <cairo.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

extern char **environ;

// Pixels next to an edge are not checked. At this zoom, that lets a shape be wrong by up to a third
// of a map pixel.
#define ZOOM_TEXT "3"
enum { ZOOM = 3, PEN_WIDTH = 2, MIN_PIXELS_CHECKED = 2000 };

typedef struct picture {
    const unsigned char *pixels;
    int width, height, stride;
} picture;

// Runs a null-terminated command line, and returns whether the program exited with status 0.
static bool run_program(const char *const *words) {
    pid_t child = 0;
    int status = 0;
    return posix_spawnp(&child, words[0], NULL, NULL, (char *const *)words, environ) == 0 &&
           waitpid(child, &status, 0) == child && status == 0;
}

static uint32_t alpha_at(const picture *drawn, int x, int y) {
    uint32_t pixel = 0;
    memcpy(&pixel, drawn->pixels + (ptrdiff_t)y * drawn->stride + (ptrdiff_t)x * 4, sizeof pixel);
    return pixel >> 24;
}

// Returns how far from an edge a pixel must be, to be checked. Plain shapes need a wider margin,
// because on isometric maps Tiled 1.8 draws a shape's fill out of place by the width of its pen.
static int margin_of(sample_content content) {
    return content == SAMPLE_SHAPES ? PEN_WIDTH * ZOOM : 1;
}

// Whether a pixel can be checked: the pixels around it have the same alpha, and it is not on an
// outline. Tiled draws a plain shape as a translucent fill with an opaque outline.
static bool is_clear_of_edges(const picture *drawn, int x, int y, sample_content content) {
    uint32_t alpha = alpha_at(drawn, x, y);
    bool uniform = true;
    for (int i = 0; i < 9; i++) {
        uniform &= alpha_at(drawn, x + i % 3 - 1, y + i / 3 - 1) == alpha;
    }
    for (int step = -margin_of(content); step <= margin_of(content); step++) {
        uniform &= alpha_at(drawn, x + step, y) == alpha && alpha_at(drawn, x, y + step) == alpha;
    }
    return uniform && (content != SAMPLE_SHAPES || alpha < 255);
}

static void compare_with_picture(const char *path, const picture *drawn, sample_content content) {
    abut_error error = {0};
    abut_level *level =
        abut_level_load(path, &(abut_load_desc){.strict = true, .no_weld = true}, &error);
    assert_string_equal(error.message, "");
    // The picture covers the map's bounds, extended by the layer's offset.
    abut_bounds view = abut_level_describe(level).bounds;
    if (content != SAMPLE_CHUNKS) {
        view.max.x += SAMPLE_OFFSET_X;
        view.min.y += SAMPLE_OFFSET_Y;
    }
    assert_int_equal(drawn->width, (view.max.x - view.min.x) * ZOOM);
    assert_int_equal(drawn->height, (view.max.y - view.min.y) * ZOOM);
    size_t checked[2] = {0};
    int margin = margin_of(content);
    // The strides 2 and 5 share no factor with ZOOM, so every part of a map pixel is sampled.
    for (int y = margin; y < drawn->height - margin; y += 2) {
        for (int x = margin + y % 5; x < drawn->width - margin; x += 5) {
            if (!is_clear_of_edges(drawn, x, y, content)) {
                continue;
            }
            abut_vec at = {view.min.x + (x + 0.5) / ZOOM, view.min.y + (y + 0.5) / ZOOM};
            abut_shape point = abut_segment(at, at);
            bool filled = alpha_at(drawn, x, y) > 0;
            if (abut_map_overlap(abut_level_map(level), &point, (abut_pose){0}, NULL).hit !=
                filled) {
                fail_msg("%s: Tiled draws %s at (%g, %g)", path, filled ? "a solid" : "nothing",
                         at.x, at.y);
            }
            checked[filled]++;
        }
    }
    assert_true(checked[0] > MIN_PIXELS_CHECKED && checked[1] > MIN_PIXELS_CHECKED);
    abut_level_destroy(level);
}

static void check_sample(const char *name, const char *grid, sample_content content) {
    char xml[64], json[64], png[64];
    const char *shown = xml;
    snprintf(xml, sizeof xml, "%s-%d.tmx", name, (int)content);
    snprintf(json, sizeof json, "%s-%d.json", name, (int)content);
    snprintf(png, sizeof png, "%s-%d.png", name, (int)content);
    write_sample(xml, grid, content);
    if (content == SAMPLE_TILE_OBJECTS) {
        // The rasterizer of Tiled 1.8 ignores templates, so it is given a copy of the map in which
        // the editor has resolved them.
        shown = "detached.tmx";
        assert_true(run_program((const char *[]){"tiled", "--detach-templates", "--export-map",
                                                 "tmx", xml, shown, NULL}));
    }
    assert_true(run_program(
        (const char *[]){"tmxrasterizer", "--no-smoothing", "-s", ZOOM_TEXT, shown, png, NULL}));
    assert_true(run_program((const char *[]){"tiled", "--export-map", "json", xml, json, NULL}));
    cairo_surface_t *image = cairo_image_surface_create_from_png(png);
    assert_int_equal(cairo_surface_status(image), CAIRO_STATUS_SUCCESS);
    picture drawn = {cairo_image_surface_get_data(image), cairo_image_surface_get_width(image),
                     cairo_image_surface_get_height(image), cairo_image_surface_get_stride(image)};
    compare_with_picture(xml, &drawn, content);
    compare_with_picture(json, &drawn, content);
    cairo_surface_destroy(image);
}

static void check_grid(const char *name, const char *grid) {
    for (sample_content content = SAMPLE_CELLS; content <= SAMPLE_SHAPES; content++) {
        check_sample(name, grid, content);
    }
}

#define GRID(orientation, width, height)                                                           \
    "orientation='" orientation "' tilewidth='" #width "' tileheight='" #height "' "
#define STAGGER(axis, index) "staggeraxis='" axis "' staggerindex='" index "' "

TEST(orthogonal) { check_grid("orthogonal", GRID("orthogonal", 24, 18)); }

TEST(isometric) {
    check_grid("isometric", GRID("isometric", 32, 16));
    check_sample("steep", GRID("isometric", 28, 20), SAMPLE_CELLS);
    check_sample("steep", GRID("isometric", 28, 20), SAMPLE_TILE_OBJECTS);
}

TEST(staggered) {
    check_grid("staggered", GRID("staggered", 32, 24) STAGGER("y", "odd"));
    check_sample("even-rows", GRID("staggered", 32, 16) STAGGER("y", "even"), SAMPLE_CELLS);
    check_sample("odd-columns", GRID("staggered", 33, 17) STAGGER("x", "odd"), SAMPLE_CELLS);
    check_sample("even-columns", GRID("staggered", 32, 16) STAGGER("x", "even"), SAMPLE_CELLS);
}

#define HEXAGONS(axis, index) GRID("hexagonal", 28, 24) STAGGER(axis, index) "hexsidelength='10'"

TEST(hexagonal) {
    check_grid("hexagonal", HEXAGONS("x", "even"));
    check_sample("hex-odd-columns", HEXAGONS("x", "odd"), SAMPLE_CELLS);
    check_sample("hex-odd-rows", HEXAGONS("y", "odd"), SAMPLE_CELLS);
    check_sample("hex-even-rows", HEXAGONS("y", "even"), SAMPLE_CELLS);
}

// Returns whether one of Tiled's programs can be run, and explains on standard error if not.
static bool can_run(const char *program) {
    bool runs = run_program((const char *[]){program, "--version", NULL});
    if (!runs) {
        fprintf(stderr,
                "FAILED: cannot run %s, so nothing was checked. Install Tiled, and set "
                "QT_QPA_PLATFORM=offscreen if there is no display. `./dev test tiled` does both.\n",
                program);
    }
    return runs;
}

int main(void) {
    if (!can_run("tmxrasterizer") || !can_run("tiled")) {
        return EXIT_FAILURE;
    }
    write_tilesets();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(orthogonal),
        cmocka_unit_test(isometric),
        cmocka_unit_test(staggered),
        cmocka_unit_test(hexagonal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
