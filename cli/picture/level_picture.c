// Picks a view and a scale, then draws the header, the tiles, the objects, the marks and the
// labels. Labels are placed greedily, and one that finds no free place is left out.
#include "cli/picture/level_picture.h"

#include "cli/level_extent.h"
#include "cli/picture/draw_map.h"
#include "cli/picture/picture.h"
#include "cli/printable_text.h"
#include "cli/report.h"
#include "cli/vector_math.h"

#include <string.h>

// Sizes of a tile, in pixels of the picture.
enum {
    LARGEST_TILE = 64,
    READABLE_TILE = 12, // A picture grows past the usual size to keep its tiles this large.
    TINY_TILE = 4       // Smaller tiles are drawn without faces, which would only blur.
};

// Sizes in pixels.
enum {
    USUAL_WIDTH = 1400,
    USUAL_HEIGHT = 1000,
    LARGE_SIDE = 3072,
    LARGEST_SIDE = 16384, // The limit when --scale is given.
    LEAST_WIDTH = 760,    // The width that the legend needs.
    MARGIN = 24,
    ROW_HEIGHT = 26,
    TITLE_SIZE = 20,
    KEY_SIZE = 14,
    NAME_SIZE = 12,
    RING_RADIUS = 9
};

enum { OBJECT_COLOR = 0x62B4F5, SOLID_OBJECT_COLOR = 0x5E5648 };

// Limits on labels, on marks with a ring and a number, and on all marks. More would hide the map.
enum { MAX_LABELS = 1000, MAX_RINGS = 400, MAX_MARKS = 50000 };

typedef struct level_picture {
    picture page;
    panel area;
    abut_bounds label_area;        // The area in which labels may go, in pixels.
    abut_bounds taken[MAX_LABELS]; // The rectangles of the labels that were placed.
    size_t label_count;
} level_picture;

static abut_bounds view_of(abut_level *level, const level_picture_desc *desc) {
    abut_level_info info = abut_level_describe(level);
    abut_bounds view = level_extent(level);
    // The view grows only for objects and marks near the level, so that one stray object far away
    // does not shrink the level to a dot.
    abut_bounds near = grown(view, max_of(size_of(view).x, size_of(view).y) / 2);
    for (size_t i = 0; i < info.object_count + desc->mark_count; i++) {
        abut_bounds box = i < info.object_count ? info.objects[i].bounds
                                                : desc->marks[i - info.object_count].bounds;
        view = bounds_contain(near, box.min) && bounds_contain(near, box.max)
                   ? bounds_union(view, box)
                   : view;
    }
    return grown(view, min_of(info.tile_size.x, info.tile_size.y) / 2);
}

static double scale_for(abut_vec size, double tile) {
    double usual = min_of(USUAL_WIDTH / size.x, USUAL_HEIGHT / size.y);
    double scale = max_of(min_of(usual, max_of(LARGEST_TILE / tile, 1)), READABLE_TILE / tile);
    scale = min_of(scale, LARGE_SIDE / max_of(size.x, size.y));
    // A tile's size is rounded down to whole pixels, which gives crisp edges.
    return scale * tile >= TINY_TILE ? floor(scale * tile + 1e-9) / tile : scale;
}

// Finds a free place for a label at a corner of `target`. Returns false if there is none.
static bool place_label(level_picture *self, abut_bounds target, abut_vec size,
                        abut_bounds *place) {
    const abut_vec corners[] = {{target.min.x, target.min.y - size.y},
                                {target.max.x, target.min.y},
                                {target.min.x, target.max.y},
                                {target.min.x - size.x, target.min.y}};
    for (size_t i = 0; i < COUNT(corners) && self->label_count < MAX_LABELS; i++) {
        *place = (abut_bounds){corners[i], moved(corners[i], size, 1)};
        bool is_free = bounds_contain(self->label_area, place->min) &&
                       bounds_contain(self->label_area, place->max);
        for (size_t k = 0; k < self->label_count && is_free; k++) {
            is_free = !bounds_meet(grown(*place, -0.5), self->taken[k]);
        }
        if (is_free) {
            self->taken[self->label_count++] = *place;
            return true;
        }
    }
    return false;
}

static void draw_label(level_picture *self, abut_bounds target, const char *text, uint32_t ink,
                       uint32_t background, double opacity) {
    const double pad = 3;
    cairo_t *cairo = self->page.cairo;
    abut_vec size = {ceil(text_width(cairo, NAME_SIZE, text)) + 2 * pad, NAME_SIZE + 2 * pad - 1};
    abut_bounds place;
    if (place_label(self, target, size, &place)) {
        cairo_rectangle(cairo, round(place.min.x), round(place.min.y), size.x, size.y);
        set_color(cairo, background, opacity);
        cairo_fill(cairo);
        picture_write(&self->page, round(place.min.x) + pad, round(place.min.y) + NAME_SIZE + 1,
                      NAME_SIZE, ink, text);
    }
}

static abut_bounds in_pixels(const level_picture *self, abut_bounds box) {
    return (abut_bounds){panel_pixel(&self->area, box.min), panel_pixel(&self->area, box.max)};
}

static void trace_points(const level_picture *self, const abut_object *object) {
    for (size_t i = 0; i < object->point_count; i++) {
        abut_vec at = panel_pixel(&self->area, object->points[i]);
        cairo_line_to(self->page.cairo, at.x, at.y);
    }
    if (object->form == ABUT_OBJECT_POLYGON) {
        cairo_close_path(self->page.cairo);
    }
}

static void draw_object(level_picture *self, const abut_object *object) {
    cairo_t *cairo = self->page.cairo;
    abut_bounds box = in_pixels(self, object->bounds);
    bool is_dot = max_of(size_of(box).x, size_of(box).y) < 1;
    if (object->point_count > 0 && !object->solid) {
        trace_points(self, object); // Its convex pieces would show the cuts between them.
    } else if (is_dot) {
        cairo_arc(cairo, box.min.x, box.min.y, 2.5, 0, 2 * M_PI);
    } else {
        for (size_t i = 0; i < abut_shape_piece_count(&object->shape); i++) {
            abut_piece piece = abut_shape_piece(&object->shape, i);
            panel_trace(&self->area, &piece);
        }
    }
    set_color(cairo, object->solid ? SOLID_OBJECT_COLOR : OBJECT_COLOR, 1);
    if (object->solid) {
        cairo_fill(cairo);
    } else {
        cairo_stroke(cairo);
    }
}

static void draw_objects(level_picture *self, const abut_level_info *info, bool solid) {
    for (size_t i = 0; i < info->object_count; i++) {
        const abut_object *object = &info->objects[i];
        if (object->solid == solid && bounds_meet(object->bounds, self->area.view)) {
            draw_object(self, object);
        }
    }
}

static void draw_names(level_picture *self, const abut_level_info *info) {
    for (size_t i = 0; i < info->object_count && self->label_count < MAX_LABELS; i++) {
        const abut_object *object = &info->objects[i];
        printable_name label = object_label(object);
        if (label.length > 0) {
            draw_label(self, grown(in_pixels(self, object->bounds), 4), label.text,
                       object->solid ? LABEL_COLOR : OBJECT_COLOR, PAGE_COLOR, 0.7);
        }
    }
}

static void draw_marks(level_picture *self, const level_picture_desc *desc) {
    cairo_t *cairo = self->page.cairo;
    cairo_set_line_width(cairo, 2);
    for (size_t i = 0; i < desc->mark_count && i < MAX_MARKS; i++) {
        const picture_mark *mark = &desc->marks[i];
        abut_bounds box = grown(in_pixels(self, mark->bounds), 1);
        cairo_rectangle(cairo, box.min.x, box.min.y, size_of(box).x, size_of(box).y);
        set_color(cairo, mark->color,
                  i < MAX_RINGS && mark->bounds.min.x < mark->bounds.max.x ? 0.4 : 1);
        cairo_fill(cairo);
        if (i >= MAX_RINGS) {
            continue;
        }
        abut_vec corners[] = {mark->bounds.min,
                              {mark->bounds.max.x, mark->bounds.min.y},
                              mark->bounds.max,
                              {mark->bounds.min.x, mark->bounds.max.y}};
        for (int k = 0; k < 4; k++) {
            abut_vec at = panel_pixel(&self->area, corners[k]);
            cairo_arc(cairo, at.x, at.y, RING_RADIUS, (k + 2) * M_PI / 2, (k + 3) * M_PI / 2);
        }
        cairo_close_path(cairo);
        set_color(cairo, mark->color, 1);
        cairo_stroke(cairo);
        char number[24];
        snprintf(number, sizeof number, "%zu", mark->number);
        draw_label(self, grown(box, RING_RADIUS), number, PAGE_COLOR, mark->color, 1);
    }
}

static double draw_legend_entry(cairo_t *cairo, double x, double y, legend_entry key,
                                double opacity, bool is_line) {
    const double side = 12;
    cairo_rectangle(cairo, round(x), is_line ? y - 6 : y - side + 1, side, is_line ? 2 : side);
    set_color(cairo, key.color, opacity);
    cairo_fill(cairo);
    return draw_text(cairo, x + 1.5 * side, y, KEY_SIZE, LABEL_COLOR, key.label) + KEY_SIZE * 1.3;
}

static void draw_header(level_picture *self, const level_picture_desc *desc) {
    cairo_t *cairo = self->page.cairo;
    set_color(cairo, PAGE_COLOR, 1);
    cairo_paint(cairo);
    const char *slash = strrchr(desc->title, '/');
    char title[512];
    snprintf(title, sizeof title, "%s%s%s", make_printable(slash ? slash + 1 : desc->title).text,
             desc->remark ? ": " : "", desc->remark ? desc->remark : "");
    double y = MARGIN + TITLE_SIZE * 0.75, x = MARGIN;
    picture_write(&self->page, x, y, TITLE_SIZE, TITLE_COLOR, title);
    y += ROW_HEIGHT;
    x = draw_legend_entry(cairo, x, y, (legend_entry){"solid", abut_ink_color(ABUT_INK_SOLID)}, 1,
                          false);
    x = draw_legend_entry(cairo, x, y, (legend_entry){"solid object", SOLID_OBJECT_COLOR}, 1,
                          false);
    x = draw_legend_entry(cairo, x, y, (legend_entry){"passable", abut_ink_color(ABUT_INK_SENSED)},
                          1.5 * PASSABLE_OPACITY, false);
    if (self->area.pen > 0) {
        x = draw_legend_entry(
            cairo, x, y, (legend_entry){"exposed face", abut_ink_color(ABUT_INK_FACE)}, 1, true);
        x = draw_legend_entry(cairo, x, y,
                              (legend_entry){"one-way face", abut_ink_color(ABUT_INK_ONE_WAY_FACE)},
                              1, true);
    }
    draw_legend_entry(cairo, x, y, (legend_entry){"other object", OBJECT_COLOR}, 1, true);
    x = MARGIN;
    for (size_t i = 0; i < desc->key_count; i++) {
        x = draw_legend_entry(cairo, x, y + ROW_HEIGHT, desc->keys[i], 1, false);
    }
}

static bool draw_level(level_picture *self, abut_level *level, const level_picture_desc *desc) {
    abut_level_info info = abut_level_describe(level);
    abut_canvas canvas = panel_begin(&self->area, self->page.cairo);
    bool done = draw_tiles(&self->area, abut_level_map(level));
    draw_objects(self, &info, true);
    done = done && draw_faces(&self->area, &canvas, abut_level_map(level));
    draw_objects(self, &info, false);
    panel_end(&self->area);
    draw_marks(self, desc);
    draw_names(self, &info);
    return done;
}

bool draw_level_picture(abut_level *level, const level_picture_desc *desc) {
    abut_vec tile_size = abut_level_describe(level).tile_size;
    double tile = max_of(tile_size.x, tile_size.y);
    level_picture self = {
        .area = {.view = view_of(level, desc),
                 .corner = {MARGIN, MARGIN + ROW_HEIGHT * (desc->key_count ? 3 : 2) + 4}}};
    panel *area = &self.area;
    abut_vec extent = size_of(area->view);
    area->scale = desc->scale > 0 ? desc->scale : scale_for(extent, tile);
    if (max_of(extent.x, extent.y) * area->scale > LARGEST_SIDE) {
        report_error("--scale: the picture would be over %d pixels long; the most for %s is %.3g",
                     LARGEST_SIDE, desc->title, 0.995 * LARGEST_SIDE / max_of(extent.x, extent.y));
        return false;
    }
    double tile_pixels = tile * area->scale;
    area->pen = tile_pixels < TINY_TILE ? 0 : min_of(0.5 + tile_pixels / 16, 2);
    abut_vec size = panel_size(area);
    self.label_area = (abut_bounds){
        {0, area->corner.y - 4},
        {max_of(ceil(size.x), LEAST_WIDTH) + 2 * MARGIN, area->corner.y + ceil(size.y) + MARGIN}};
    if (!picture_open(&self.page, desc->path, (int)self.label_area.max.x,
                      (int)self.label_area.max.y)) {
        return false;
    }
    draw_header(&self, desc);
    return picture_close(&self.page, draw_level(&self, level, desc));
}
