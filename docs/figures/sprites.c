// Figures of shapes that are traced from pixels.
#include "figure.h"

#include <abut/pixels.h>

enum { ART_COLOR = 0xC98A3C, TRACED_COLOR = 0x7FE3FF, KEY_WIDTH = 36, KEY_HEIGHT = 28 };

// Draws a mask's pixels, and over them the pieces of a shape, which it releases.
static void show_traced(figure *self, const abut_mask *mask, abut_shape shape, abut_vec at) {
    panel area = self->area;
    area.corner = panel_pixel(&self->area, at);
    for (int i = 0; i < mask->width * mask->height; i++) {
        int x = i % mask->width, y = i / mask->width;
        if (mask->alpha[i]) {
            abut_vec corner = panel_pixel(&area, (abut_vec){x, y});
            cairo_rectangle(area.cairo, corner.x, corner.y, area.scale, area.scale);
        }
    }
    set_color(area.cairo, ART_COLOR, 0.7);
    cairo_fill(area.cairo);
    for (size_t i = 0; i < abut_shape_piece_count(&shape); i++) {
        abut_piece piece = abut_shape_piece(&shape, i);
        panel_trace(&area, &piece);
    }
    set_color(area.cairo, TRACED_COLOR, 1);
    cairo_set_line_width(area.cairo, 1.25);
    cairo_stroke(area.cairo);
    abut_shape_release(&shape);
}

// A slanted key with a ring, two teeth and a spark beside it.
static bool key_covers(double x, double y) {
    double along = (x - 11) * 0.8 + (y - 9) * 0.6, across = (y - 9) * 0.8 - (x - 11) * 0.6;
    double squared = along * along + across * across;
    bool tooth = across > 0 && across < 5.5 && ((along > 13 && along < 16) || along > 18);
    return (squared < 42 && squared > 9) ||
           (along > 4 && along < 21 && (fabs(across) < 1.7 || tooth)) ||
           (fabs(x - 25.5) + fabs(y - 12.5) < 1.5);
}

void draw_sprite_fits(figure *self) {
    static const char *const captions[][2] = {
        {"ABUT_FIT_PIXELS", "Exact, in merged boxes"},
        {"ABUT_FIT_OUTLINE", "Within 1 pixel, with its hole and island"},
        {"ABUT_FIT_HULL", "Convex"},
        {"ABUT_FIT_BOX", "Least area, at any angle"},
        {"ABUT_FIT_CIRCLE", "Least area"},
        {"ABUT_FIT_CAPSULE", "Least area found"}};
    uint8_t alpha[KEY_WIDTH * KEY_HEIGHT];
    for (int i = 0; i < KEY_WIDTH * KEY_HEIGHT; i++) {
        int x = i % KEY_WIDTH, y = i / KEY_WIDTH;
        alpha[i] = key_covers(x + 0.5, y + 0.5);
    }
    abut_mask mask = {.alpha = alpha, .width = KEY_WIDTH, .height = KEY_HEIGHT};
    for (abut_fit fit = ABUT_FIT_PIXELS; fit <= ABUT_FIT_CAPSULE; fit++) {
        abut_trace_desc desc = {.fit = fit, .tolerance = fit == ABUT_FIT_OUTLINE};
        abut_shape shape = abut_trace(&mask, &desc, NULL);
        must(shape.status);
        figure_panel(self, captions[fit][0], captions[fit][1]);
        show_traced(self, &mask, shape, (abut_vec){7, 3});
    }
}

void draw_traced_tiles(figure *self) {
    static const char *const captions[][2] = {
        {"ABUT_TILE_EMPTY", "Shapeless"},       {"ABUT_TILE_FULL", "Every pixel"},
        {"ABUT_TILE_GAPS", "A smaller box"},    {"ABUT_TILE_SLOPE", "Stairs become a ramp"},
        {"ABUT_TILE_HEIGHTS", "Other columns"}, {"ABUT_TILE_PIXELS", "Anything else"}};
    abut_shape cell = abut_rect(0, 0, TILE, TILE);
    for (size_t n = 0; n < COUNT(captions); n++) {
        uint8_t alpha[TILE * TILE];
        for (int i = 0; i < TILE * TILE; i++) {
            int x = i % TILE, y = i / TILE, across = (2 * x - 15) * (2 * x - 15);
            const bool filled[] = {false, true, y<5, 15 - y <= x / 2, y> 4 + across / 32,
                                   across + 4 * (y - 16) * (y - 16) > 230 * 2};
            alpha[i] = filled[n];
        }
        abut_mask mask = {.alpha = alpha, .width = TILE, .height = TILE};
        abut_traced_tile tile = abut_trace_tile(&mask, NULL, NULL);
        must(tile.status);
        figure_panel(self, captions[tile.form][0], captions[tile.form][1]);
        show_ghost(self, &cell, abut_at(8, 2));
        show_traced(self, &mask, tile.shape, (abut_vec){8, 2});
    }
}
