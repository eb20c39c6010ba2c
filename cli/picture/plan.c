#include "cli/picture/plan.h"

#include "cli/extent.h"
#include "cli/names.h"
#include "cli/picture/picture.h"
#include "cli/picture/terrain.h"
#include "cli/plane.h"
#include "cli/report.h"

#include <string.h>

// Pixels to a tile.
enum {
    LARGEST_TILE = 64,
    READABLE_TILE = 12, // A map outgrows the usual size to keep its tiles this large.
    SPECK_TILE = 4      // Any smaller, and faces are a blur.
};

// Pixels.
enum {
    USUAL_WIDTH = 1400,
    USUAL_HEIGHT = 1000,
    LARGE_SIDE = 3072,
    LARGEST_SIDE = 16384, // With --scale.
    LEAST_WIDTH = 760,    // Of the legend.
    MARGIN = 24,
    ROW = 26,
    TITLE_SIZE = 20,
    KEY_SIZE = 14,
    NAME_SIZE = 12,
    RING = 9
};

enum { OBJECT_COLOR = 0x62B4F5, SOLID_OBJECT_COLOR = 0x5E5648 };

// More would hide the map.
enum { MAX_LABELS = 1000, MAX_RINGS = 400, MAX_SPOTS = 50000 };

typedef struct plan {
    picture page;
    panel area;
    abut_bounds room;              // For labels, in pixels.
    abut_bounds taken[MAX_LABELS]; // By labels.
    size_t label_count;
} plan;

static abut_bounds view_of(abut_level *level, const plan_desc *desc) {
    abut_level_info info = abut_level_describe(level);
    abut_bounds view = level_extent(level);
    // One stray object far away must not shrink the level to a dot.
    abut_bounds near = grown(view, most(size_of(view).x, size_of(view).y) / 2);
    for (size_t i = 0; i < info.object_count + desc->mark_count; i++) {
        abut_bounds box = i < info.object_count ? info.objects[i].bounds
                                                : desc->marks[i - info.object_count].bounds;
        view = holds(near, box.min) && holds(near, box.max) ? joined(view, box) : view;
    }
    return grown(view, most(least(info.tile_size.x, info.tile_size.y) / 2, 1));
}

static double scale_for(abut_vec size, double tile) {
    double usual = least(USUAL_WIDTH / size.x, USUAL_HEIGHT / size.y);
    double scale = most(least(usual, most(LARGEST_TILE / tile, 1)), READABLE_TILE / tile);
    scale = least(scale, LARGE_SIDE / most(size.x, size.y));
    // Tiles of whole pixels have crisp edges.
    return scale * tile >= SPECK_TILE ? floor(scale * tile + 1e-9) / tile : scale;
}

// Finds a free place for a label, at a corner of what it names. False if there is none.
static bool place_label(plan *self, abut_bounds target, abut_vec size, abut_bounds *place) {
    const abut_vec corners[] = {{target.min.x, target.min.y - size.y},
                                {target.max.x, target.min.y},
                                {target.min.x, target.max.y},
                                {target.min.x - size.x, target.min.y}};
    for (size_t i = 0; i < COUNT(corners) && self->label_count < MAX_LABELS; i++) {
        *place = (abut_bounds){corners[i], moved(corners[i], size, 1)};
        bool is_free = holds(self->room, place->min) && holds(self->room, place->max);
        for (size_t k = 0; k < self->label_count && is_free; k++) {
            is_free = !meet(grown(*place, -0.5), self->taken[k]);
        }
        if (is_free) {
            self->taken[self->label_count++] = *place;
            return true;
        }
    }
    return false;
}

static void draw_label(plan *self, abut_bounds target, const char *text, uint32_t ink,
                       uint32_t ground, double opacity) {
    const double pad = 3;
    cairo_t *cairo = self->page.cairo;
    abut_vec size = {ceil(text_width(cairo, NAME_SIZE, text)) + 2 * pad, NAME_SIZE + 2 * pad - 1};
    abut_bounds place;
    if (place_label(self, target, size, &place)) {
        cairo_rectangle(cairo, round(place.min.x), round(place.min.y), size.x, size.y);
        set_color(cairo, ground, opacity);
        cairo_fill(cairo);
        picture_write(&self->page, round(place.min.x) + pad, round(place.min.y) + NAME_SIZE + 1,
                      NAME_SIZE, ink, text);
    }
}

static abut_bounds in_pixels(const plan *self, abut_bounds box) {
    return (abut_bounds){panel_pixel(&self->area, box.min), panel_pixel(&self->area, box.max)};
}

static void trace_points(const plan *self, const abut_object *object) {
    for (size_t i = 0; i < object->point_count; i++) {
        abut_vec at = panel_pixel(&self->area, object->points[i]);
        cairo_line_to(self->page.cairo, at.x, at.y);
    }
    if (object->form == ABUT_OBJECT_POLYGON) {
        cairo_close_path(self->page.cairo);
    }
}

static void draw_object(plan *self, const abut_object *object) {
    cairo_t *cairo = self->page.cairo;
    abut_bounds box = in_pixels(self, object->bounds);
    bool is_dot = most(size_of(box).x, size_of(box).y) < 1;
    if (object->point_count > 0 && !object->solid) {
        trace_points(self, object); // Its pieces would show the cuts between them.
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

static void draw_objects(plan *self, const abut_level_info *info, bool solid) {
    for (size_t i = 0; i < info->object_count; i++) {
        const abut_object *object = &info->objects[i];
        if (object->solid == solid && meet(object->bounds, self->area.view)) {
            draw_object(self, object);
        }
    }
}

static void draw_names(plan *self, const abut_level_info *info) {
    for (size_t i = 0; i < info->object_count && self->label_count < MAX_LABELS; i++) {
        const abut_object *object = &info->objects[i];
        shown_name label = object_label(object);
        if (label.length > 0) {
            draw_label(self, grown(in_pixels(self, object->bounds), 4), label.text,
                       object->solid ? LABEL_COLOR : OBJECT_COLOR, PAGE_COLOR, 0.7);
        }
    }
}

static void draw_marks(plan *self, const plan_desc *desc) {
    cairo_t *cairo = self->page.cairo;
    cairo_set_line_width(cairo, 2);
    for (size_t i = 0; i < desc->mark_count && i < MAX_SPOTS; i++) {
        const plan_mark *mark = &desc->marks[i];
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
            cairo_arc(cairo, at.x, at.y, RING, (k + 2) * M_PI / 2, (k + 3) * M_PI / 2);
        }
        cairo_close_path(cairo);
        set_color(cairo, mark->color, 1);
        cairo_stroke(cairo);
        draw_label(self, grown(box, RING), grouped(mark->number).text, PAGE_COLOR, mark->color, 1);
    }
}

static double draw_key(cairo_t *cairo, double x, double y, plan_key key, double opacity,
                       bool is_line) {
    const double side = 12;
    cairo_rectangle(cairo, round(x), is_line ? y - 6 : y - side + 1, side, is_line ? 2 : side);
    set_color(cairo, key.color, opacity);
    cairo_fill(cairo);
    return draw_text(cairo, x + 1.5 * side, y, KEY_SIZE, LABEL_COLOR, key.label) + KEY_SIZE * 1.3;
}

static void draw_header(plan *self, const plan_desc *desc) {
    cairo_t *cairo = self->page.cairo;
    set_color(cairo, PAGE_COLOR, 1);
    cairo_paint(cairo);
    const char *slash = strrchr(desc->title, '/');
    char title[512];
    snprintf(title, sizeof title, "%s%s%s", show_name(slash ? slash + 1 : desc->title).text,
             desc->remark ? ": " : "", desc->remark ? desc->remark : "");
    double y = MARGIN + TITLE_SIZE * 0.75, x = MARGIN;
    picture_write(&self->page, x, y, TITLE_SIZE, TITLE_COLOR, title);
    y += ROW;
    x = draw_key(cairo, x, y, (plan_key){"solid", abut_ink_color(ABUT_INK_SOLID)}, 1, false);
    x = draw_key(cairo, x, y, (plan_key){"solid object", SOLID_OBJECT_COLOR}, 1, false);
    x = draw_key(cairo, x, y, (plan_key){"passable", abut_ink_color(ABUT_INK_SENSED)}, 1.5 * FAINT,
                 false);
    if (self->area.pen > 0) {
        x = draw_key(cairo, x, y, (plan_key){"exposed face", abut_ink_color(ABUT_INK_FACE)}, 1,
                     true);
        x = draw_key(cairo, x, y, (plan_key){"one-way face", abut_ink_color(ABUT_INK_ONE_WAY_FACE)},
                     1, true);
    }
    draw_key(cairo, x, y, (plan_key){"other object", OBJECT_COLOR}, 1, true);
    x = MARGIN;
    for (size_t i = 0; i < desc->key_count; i++) {
        x = draw_key(cairo, x, y + ROW, desc->keys[i], 1, false);
    }
}

static bool draw_level(plan *self, abut_level *level, const plan_desc *desc) {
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

bool draw_plan(abut_level *level, const plan_desc *desc) {
    abut_vec tile_size = abut_level_describe(level).tile_size;
    double tile = most(most(tile_size.x, tile_size.y), 1);
    plan self = {.area = {.view = view_of(level, desc),
                          .corner = {MARGIN, MARGIN + ROW * (desc->key_count ? 3 : 2) + 4}}};
    panel *area = &self.area;
    abut_vec extent = size_of(area->view);
    area->scale = desc->scale > 0 ? desc->scale : scale_for(extent, tile);
    if (most(extent.x, extent.y) * area->scale > LARGEST_SIDE) {
        report_error("--scale: the picture would be over %d pixels long; the most for %s is %.3g",
                     LARGEST_SIDE, desc->title, 0.995 * LARGEST_SIDE / most(extent.x, extent.y));
        return false;
    }
    double tile_pixels = tile * area->scale;
    area->pen = tile_pixels < SPECK_TILE ? 0 : least(0.5 + tile_pixels / 16, 2);
    abut_vec size = panel_size(area);
    self.room = (abut_bounds){
        {0, area->corner.y - 4},
        {most(ceil(size.x), LEAST_WIDTH) + 2 * MARGIN, area->corner.y + ceil(size.y) + MARGIN}};
    if (!picture_open(&self.page, desc->path, (int)self.room.max.x, (int)self.room.max.y)) {
        return false;
    }
    draw_header(&self, desc);
    return picture_close(&self.page, draw_level(&self, level, desc));
}
