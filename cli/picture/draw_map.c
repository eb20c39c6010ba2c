// Each ink takes one pass over the map's pieces. When tiles are only a few pixels wide, their
// coverage is added up in an alpha mask instead, because millions of paths are too slow to draw.
#include "cli/picture/draw_map.h"

#include "cli/picture/picture.h"
#include "cli/report.h"
#include "cli/vector_math.h"

// In pixels: the largest piece that goes into the mask, and the ticks under one-way faces.
static const double largest_masked_piece = 8, tick_spacing = 7, tick_length = 5;

// One pass over a map's pieces, which paints those of one ink.
typedef struct ink_pass {
    panel *area;
    const abut_canvas *canvas;
    abut_ink ink;
    // How much of each pixel is covered, from 0 to 255. Null if there is no mask.
    unsigned char *coverage;
    int width, height, stride;
} ink_pass;

// Adds to each pixel of the mask the fraction of it that `box` covers.
static void add_coverage(ink_pass *self, abut_bounds box) {
    int right = (int)min_of(ceil(box.max.x), self->width);
    int bottom = (int)min_of(ceil(box.max.y), self->height);
    for (int y = (int)max_of(box.min.y, 0); y < bottom; y++) {
        for (int x = (int)max_of(box.min.x, 0); x < right; x++) {
            double fraction = (min_of(box.max.x, x + 1) - max_of(box.min.x, x)) *
                              (min_of(box.max.y, y + 1) - max_of(box.min.y, y));
            unsigned char *pixel = &self->coverage[(size_t)y * (size_t)self->stride + (size_t)x];
            *pixel = (unsigned char)min_of(*pixel + ceil(255 * fraction), 255);
        }
    }
}

static bool paint_piece(void *context, const abut_map_piece *tile) {
    ink_pass *self = context;
    abut_ink ink = tile->faces_off ? ABUT_INK_ONE_WAY : ABUT_INK_SOLID;
    if ((tile->solid ? ink : ABUT_INK_SENSED) != self->ink) {
        return true;
    }
    const abut_piece *piece = &tile->piece;
    abut_bounds box = bounds_spanning(piece->vertices[0], piece->vertices[0]);
    for (size_t i = 1; i < piece->count; i++) {
        box = bounds_union(box, bounds_spanning(piece->vertices[i], piece->vertices[i]));
    }
    box = grown(box, piece->radius);
    box = (abut_bounds){moved(panel_pixel(self->area, box.min), self->area->corner, -1),
                        moved(panel_pixel(self->area, box.max), self->area->corner, -1)};
    if (self->coverage && max_of(size_of(box).x, size_of(box).y) <= largest_masked_piece) {
        add_coverage(self, box);
    } else {
        panel_trace(self->area, piece);
    }
    return true;
}

static abut_status paint_ink_pass(ink_pass self, const abut_map *map) {
    cairo_t *cairo = self.area->cairo;
    cairo_surface_t *mask = NULL;
    if (self.area->pen == 0) {
        self.width = (int)ceil(panel_size(self.area).x);
        self.height = (int)ceil(panel_size(self.area).y);
        mask = cairo_image_surface_create(CAIRO_FORMAT_A8, self.width, self.height);
        self.coverage = cairo_image_surface_get_data(mask);
        self.stride = cairo_image_surface_get_stride(mask);
    }
    bool faint = self.ink == ABUT_INK_SENSED;
    abut_map_query query = {.filter.sense = faint ? UINT32_MAX : 0};
    abut_status status = abut_map_pieces(map, self.area->view, &query, paint_piece, &self);
    double opacity = faint ? PASSABLE_OPACITY : 1;
    set_color(cairo, abut_ink_color(self.ink), opacity);
    cairo_fill(cairo);
    if (mask) {
        cairo_surface_mark_dirty(mask);
        cairo_mask_surface(cairo, mask, self.area->corner.x, self.area->corner.y);
        cairo_surface_destroy(mask);
    }
    return status;
}

static void trace_face(void *context, const abut_face *face) {
    const ink_pass *self = context;
    const abut_canvas *canvas = self->canvas;
    abut_ink ink = face->one_way ? ABUT_INK_ONE_WAY_FACE : ABUT_INK_FACE;
    canvas->line(canvas->context, face->from, face->to, ink);
    abut_vec run = moved(face->to, face->from, -1);
    double scale = self->area->scale;
    int ticks = face->one_way ? (int)ceil(hypot(run.x, run.y) * scale / tick_spacing) : 0;
    for (int i = 0; i < ticks; i++) {
        abut_vec root = moved(face->from, run, (i + 0.5) / ticks);
        canvas->line(canvas->context, root, moved(root, face->normal, -tick_length / scale), ink);
    }
}

bool draw_tiles(panel *area, const abut_map *map) {
    static const abut_ink inks[] = {ABUT_INK_SENSED, ABUT_INK_ONE_WAY, ABUT_INK_SOLID};
    ink_pass pass = {.area = area};
    abut_status status = ABUT_OK;
    for (size_t i = 0; i < COUNT(inks) && status == ABUT_OK; i++) {
        pass.ink = inks[i];
        status = paint_ink_pass(pass, map);
    }
    return succeeded(status, "draw the tiles", NULL);
}

bool draw_faces(panel *area, const abut_canvas *canvas, const abut_map *map) {
    ink_pass pass = {.area = area, .canvas = canvas};
    abut_status status = ABUT_OK;
    if (area->pen > 0) {
        abut_bounds view = grown(area->view, area->pen / area->scale);
        status = abut_map_outline(map, &view, NULL, trace_face, &pass);
    }
    panel_flush(area);
    return succeeded(status, "draw the faces", NULL);
}
