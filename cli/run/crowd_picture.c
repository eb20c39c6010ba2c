// A map is drawn in one panel if its bodies can still be told apart. A larger map gets two panels:
// an overview, and a close-up of the part that is outlined in the overview.
#include "cli/run/crowd_picture.h"

#include "cli/picture/panel.h"
#include "cli/picture/picture.h"
#include "cli/report.h"

#include <inttypes.h>
#include <math.h>

// Sizes of a tile, in pixels of the picture.
enum {
    LARGEST_TILE = 48,
    CLOSE_UP_TILE = 32,
    READABLE_TILE = 18, // With smaller tiles, outlines and normals blur, so a close-up is added.
    TINY_TILE = 3       // With smaller tiles, bodies are only noise, so the overview omits them.
};

// Sizes in pixels.
enum {
    WHOLE_WIDTH = 2400,
    WHOLE_HEIGHT = 1400,
    OVERVIEW_WIDTH = 1400,
    CLOSE_UP_WIDTH = 896,
    PANEL_HEIGHT = 1056,
    MARGIN = 24,
    HEADER = 100,
    LEAST_WIDTH = 800, // The width that the header's text needs.
    TITLE_SIZE = 24,
    LABEL_SIZE = 16
};

// The length of a contact normal's arrow, in tiles.
static const double normal_length = 0.55;

static double scale_to_fit(abut_bounds view, double width, double height) {
    return fmin(width / (view.max.x - view.min.x), height / (view.max.y - view.min.y));
}

// Returns the position of the body nearest to the middle of the map. A close-up centred there is
// never empty.
static abut_vec close_up_center(const crowd *bodies) {
    abut_bounds all = bodies->where->bounds;
    abut_vec middle = {(all.min.x + all.max.x) / 2, (all.min.y + all.max.y) / 2};
    abut_vec best = middle;
    double nearest = INFINITY;
    for (size_t i = 0; i < bodies->count; i++) {
        abut_vec at = bodies->positions[i];
        double distance = hypot(at.x - middle.x, at.y - middle.y);
        if (distance < nearest) {
            nearest = distance;
            best = at;
        }
    }
    return best;
}

// Narrows a range to `length`, as nearly centred on `center` as it can be.
static void narrow_range(double *min, double *max, double center, double length) {
    if (*max - *min > length) {
        *min = fmax(*min, fmin(center - length / 2, *max - length));
        *max = *min + length;
    }
}

static panel close_up_panel(const crowd *bodies, double left) {
    panel close_up = {.view = bodies->where->bounds,
                      .corner = {left, HEADER},
                      .scale = CLOSE_UP_TILE / arena_unit(bodies->where),
                      .pen = 2}; // A thinner line can fall between two pixels, and fade.
    abut_vec center = close_up_center(bodies);
    narrow_range(&close_up.view.min.x, &close_up.view.max.x, center.x,
                 CLOSE_UP_WIDTH / close_up.scale);
    narrow_range(&close_up.view.min.y, &close_up.view.max.y, center.y,
                 PANEL_HEIGHT / close_up.scale);
    return close_up;
}

static bool draw_world(cairo_t *cairo, panel area, const crowd *bodies, uint32_t hide) {
    abut_canvas canvas = panel_begin(&area, cairo);
    canvas.normal_length = normal_length * arena_unit(bodies->where);
    canvas.hide = hide;
    abut_status status = abut_draw_world(&canvas, bodies->world);
    panel_end(&area);
    return succeeded(status, "draw the world", NULL);
}

// Draws the walls into an image and pastes that in, because an SVG with a path for each of a
// million tiles is too slow to open.
static bool draw_walls_only(cairo_t *cairo, panel area, const crowd *bodies) {
    abut_vec size = panel_size(&area);
    abut_vec corner = area.corner;
    area.corner = (abut_vec){0, 0};
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)ceil(size.x), (int)ceil(size.y));
    cairo_t *on_image = cairo_create(image);
    bool done = draw_world(on_image, area, bodies, ~(uint32_t)(ABUT_INK_SOLID | ABUT_INK_ONE_WAY));
    if (done && cairo_status(on_image) != CAIRO_STATUS_SUCCESS) {
        report_error("cannot draw the walls: %s", cairo_status_to_string(cairo_status(on_image)));
        done = false;
    }
    cairo_destroy(on_image);
    cairo_set_source_surface(cairo, image, corner.x, corner.y);
    cairo_paint(cairo);
    cairo_surface_destroy(image);
    return done;
}

static void draw_view_outline(cairo_t *cairo, const panel *area, abut_bounds part) {
    const double width = 2;
    const double padding = 3; // This padding keeps a tiny outline visible.
    abut_vec min = panel_pixel(area, part.min);
    abut_vec max = panel_pixel(area, part.max);
    cairo_rectangle(cairo, round(min.x) - padding, round(min.y) - padding,
                    round(max.x - min.x) + 2 * padding, round(max.y - min.y) + 2 * padding);
    set_color(cairo, TITLE_COLOR, 1);
    cairo_set_line_width(cairo, width);
    cairo_stroke(cairo);
}

static bool draw_two_panels(cairo_t *cairo, const crowd *bodies, panel all, panel close_up) {
    bool shows_bodies = all.scale * arena_unit(bodies->where) >= TINY_TILE;
    bool done = shows_bodies ? draw_world(cairo, all, bodies, ABUT_INK_CONTACT)
                             : draw_walls_only(cairo, all, bodies);
    draw_view_outline(cairo, &all, close_up.view);
    draw_view_outline(cairo, &close_up, close_up.view);
    draw_text(cairo, close_up.corner.x, HEADER - MARGIN, LABEL_SIZE, LABEL_COLOR,
              shows_bodies
                  ? "Close-up of the framed part"
                  : "Close-up of the framed part. The whole map is shown without its bodies");
    return done && draw_world(cairo, close_up, bodies, 0);
}

static void draw_header(cairo_t *cairo, const crowd *bodies, uint64_t step) {
    static const struct {
        abut_ink ink;
        const char *label;
    } legend[] = {{ABUT_INK_SHAPE, "free"},
                  {ABUT_INK_OVERLAP, "overlapping"},
                  {ABUT_INK_CONTACT, "contact normal"},
                  {ABUT_INK_FACE, "exposed face"},
                  {ABUT_INK_ONE_WAY_FACE, "one-way face"}};
    size_t contacts = 0;
    abut_world_contacts(bodies->world, &contacts);
    char title[160];
    snprintf(title, sizeof title, "%zu %s, %zu contact%s in step %" PRIu64, bodies->count,
             bodies->count == 1 ? "body" : "bodies", contacts, contacts == 1 ? "" : "s", step);
    set_color(cairo, PAGE_COLOR, 1);
    cairo_paint(cairo);
    draw_text(cairo, MARGIN, MARGIN + TITLE_SIZE * 0.75, TITLE_SIZE, TITLE_COLOR, title);

    const double swatch = LABEL_SIZE * 0.75;
    const double baseline = HEADER - MARGIN;
    double x = MARGIN;
    for (size_t i = 0; i < COUNT(legend); i++) {
        set_color(cairo, abut_ink_color(legend[i].ink), 1);
        cairo_rectangle(cairo, round(x), baseline - swatch, swatch, swatch);
        cairo_fill(cairo);
        x = draw_text(cairo, x + 1.5 * swatch, baseline, LABEL_SIZE, LABEL_COLOR, legend[i].label);
        x += MARGIN;
    }
}

bool draw_crowd_picture(const crowd *bodies, uint64_t step, const char *path) {
    double unit = arena_unit(bodies->where);
    panel all = {.view = bodies->where->bounds, .corner = {MARGIN, HEADER}};
    double tile = floor(scale_to_fit(all.view, WHOLE_WIDTH, WHOLE_HEIGHT) * unit);
    bool whole = tile >= READABLE_TILE;
    if (whole) {
        all.scale = fmin(tile, LARGEST_TILE) / unit;
        all.pen = tile < CLOSE_UP_TILE ? 1.2 : 1.8;
    } else {
        all.scale = scale_to_fit(all.view, OVERVIEW_WIDTH, PANEL_HEIGHT);
    }
    abut_vec size = panel_size(&all);
    size.x = fmax(ceil(size.x), LEAST_WIDTH);
    panel close_up = close_up_panel(bodies, size.x + 2 * MARGIN);
    if (!whole) {
        size = (abut_vec){size.x + MARGIN + CLOSE_UP_WIDTH, fmax(size.y, panel_size(&close_up).y)};
    }

    picture page;
    if (!picture_open(&page, path, (int)size.x + 2 * MARGIN, (int)size.y + HEADER + MARGIN)) {
        return false;
    }
    draw_header(page.cairo, bodies, step);
    return picture_close(&page, whole ? draw_world(page.cairo, all, bodies, 0)
                                      : draw_two_panels(page.cairo, bodies, all, close_up));
}
