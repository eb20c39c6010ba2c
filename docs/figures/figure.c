// Lays panels out on a page, and draws in them with the command's picture code.
#include "figure.h"

#include "cli/picture/draw_map.h"
#include "cli/report.h"

#include <stdlib.h>
#include <string.h>

// In pixels.
enum { PAGE_WIDTH = 840, MARGIN = 12, CAPTION_HEIGHT = 46, TITLE_SIZE = 14, TEXT_SIZE = 12 };

static void require(bool done) {
    if (!done) {
        exit(EXIT_FAILURE);
    }
}

void must(abut_status status) { require(succeeded(status, "draw a figure", NULL)); }

static abut_vec panel_pitch(const figure *self) {
    abut_vec size = panel_size(&self->area);
    return (abut_vec){round(size.x) + MARGIN, round(size.y) + CAPTION_HEIGHT + MARGIN};
}

void figure_open(figure *self, const char *path, int columns, int rows, abut_vec view) {
    double width = (double)(PAGE_WIDTH - MARGIN) / columns - MARGIN;
    *self = (figure){.area = {.view.max = view, .scale = width / view.x, .pen = 1.6},
                     .columns = columns};
    require(picture_open(&self->page, path, PAGE_WIDTH, (int)panel_pitch(self).y * rows + MARGIN));
    set_color(self->page.cairo, PAGE_COLOR, 1);
    cairo_paint(self->page.cairo);
}

void figure_close(figure *self) {
    panel_end(&self->area);
    require(picture_close(&self->page, true));
}

void figure_panel(figure *self, const char *title, const char *caption) {
    if (self->panels > 0) {
        panel_end(&self->area);
    }
    div_t place = div(self->panels++, self->columns);
    abut_vec pitch = panel_pitch(self);
    abut_vec corner = {MARGIN + place.rem * pitch.x, MARGIN + place.quot * pitch.y};
    double below = corner.y + panel_size(&self->area).y;
    picture_write(&self->page, corner.x, below + 22, TITLE_SIZE, TITLE_COLOR, title);
    picture_write(&self->page, corner.x, below + 40, TEXT_SIZE, LABEL_COLOR, caption);
    self->area.corner = corner;
    self->canvas = panel_begin(&self->area, self->page.cairo);
}

abut_map *map_from_text(int width, const char *text) {
    static const char symbols[] = ".#/\\-_soH";
    static const double stairs[] = {4, 8, 12, 16};
    const abut_shape round = abut_capsule((abut_vec){8, 8}, (abut_vec){8, 8}, 8);
    const abut_tile_desc tiles[] = {
        {.category = 1},
        {.slope = {0, TILE}},
        {.slope = {TILE, 0}},
        {.gaps.bottom = 12, .faces_off = ABUT_BOTTOM | ABUT_LEFT | ABUT_RIGHT},
        {.gaps.top = 10},
        {.heights = stairs, .height_count = COUNT(stairs)},
        {.shapes = &round, .shape_count = 1},
        {.passable = true}};
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer layer = abut_map_add_layer(map, &(abut_layer_desc){.cell_size = {TILE, TILE}}, NULL);
    for (uint32_t id = 1; id <= COUNT(tiles); id++) {
        must(abut_map_define_tiles(map, layer, id, id, &tiles[id - 1], NULL));
    }
    for (int i = 0; text[i]; i++) {
        uint32_t id = (uint32_t)(strchr(symbols, text[i]) - symbols);
        must(abut_map_set_cell(map, layer, (abut_cell){i % width, i / width}, id, NULL));
    }
    return map;
}

void show_map(figure *self, const abut_map *map) {
    require(draw_tiles(&self->area, map) && draw_faces(&self->area, &self->canvas, map));
}

void show_shape(figure *self, const abut_shape *shape, abut_pose pose, abut_ink ink) {
    must(abut_draw_shape(&self->canvas, shape, pose, ink));
}

static void dash_piece(void *context, const abut_piece *piece, abut_ink ink) {
    const panel *area = context;
    const double dash = 4;
    (void)ink;
    panel_trace(area, piece);
    set_color(area->cairo, LABEL_COLOR, 0.8);
    cairo_set_dash(area->cairo, &dash, 1, 0);
    cairo_stroke(area->cairo);
    cairo_set_dash(area->cairo, NULL, 0, 0);
}

void show_ghost(figure *self, const abut_shape *shape, abut_pose pose) {
    abut_canvas dashed = self->canvas;
    dashed.piece = dash_piece;
    must(abut_draw_shape(&dashed, shape, pose, ABUT_INK_SHAPE));
}

void show_arrow(figure *self, abut_vec from, abut_vec to) {
    if (hypot(to.x - from.x, to.y - from.y) * self->area.scale >= 1) {
        self->canvas.line(self->canvas.context, from, to, ABUT_INK_CONTACT);
    }
}

void show_dot(figure *self, abut_vec at) {
    abut_shape point = abut_point();
    show_shape(self, &point, (abut_pose){.at = at}, ABUT_INK_CONTACT);
}

void show_label(figure *self, abut_vec at, const char *text) {
    at = panel_pixel(&self->area, at);
    picture_write(&self->page, at.x, at.y, TEXT_SIZE, TITLE_COLOR, text);
}

abut_move_result show_move(figure *self, const abut_map *map, const abut_shape *shape,
                           abut_vec from, abut_vec delta, abut_move_desc desc) {
    abut_move_hit hits[16];
    desc.hits = hits;
    desc.hit_capacity = COUNT(hits);
    abut_move_result result = abut_map_move(map, shape, (abut_pose){.at = from}, delta, &desc);
    must(result.status);
    show_ghost(self, shape, (abut_pose){.at = from});
    show_shape(self, shape, (abut_pose){.at = result.position}, ABUT_INK_SHAPE);
    for (uint32_t i = 0; i < result.hit_count; i++) {
        show_arrow(self, from, hits[i].position);
        from = hits[i].position;
    }
    show_arrow(self, from, result.position);
    return result;
}
