// Figures of ground that can be dug.
#include "figure.h"

#include "cli/picture/draw_map.h"

enum { GROUND_WIDTH = 96, GROUND_HEIGHT = 64 };

static void draw_changed_run(void *context, const abut_cell_run *run) {
    abut_shape cells = abut_rect(run->first.x, run->first.y, run->count, 1);
    show_shape(context, &cells, abut_at(0, 0), ABUT_INK_OVERLAP);
}

static void show_ground(figure *self, const abut_map *map) {
    // A wide view draws the cells joined into boxes.
    abut_canvas canvas = self->canvas;
    canvas.view = &(abut_bounds){{-200, 0}, {200, GROUND_HEIGHT}};
    canvas.hide = ABUT_INK_FACE;
    must(abut_draw_map(&canvas, map, NULL));
    must(draw_faces(&self->area, &self->canvas, map) ? ABUT_OK : ABUT_OUT_OF_MEMORY);
}

void draw_terrain(figure *self) {
    static uint8_t alpha[GROUND_HEIGHT][GROUND_WIDTH];
    for (int y = 0; y < GROUND_HEIGHT; y++) {
        for (int x = 0; x < GROUND_WIDTH; x++) {
            alpha[y][x] = y > 34 + 9 * abut_turn(x / 19.0).x ? 255 : 0;
        }
    }
    abut_map *map = abut_map_create(NULL, NULL);
    abut_mask mask = {.alpha = &alpha[0][0], .width = GROUND_WIDTH, .height = GROUND_HEIGHT};
    abut_layer layer = abut_map_add_mask_layer(map, &mask, NULL, NULL);

    figure_panel(self, "abut_map_add_mask_layer", "A cell for each pixel, climbed with step");
    show_ground(self, map);
    abut_shape walker = abut_pill(8, 14), blast = abut_circle(15);
    abut_move_desc walking = {.up = {0, -1}, .step = 2, .snap = 2};
    abut_vec start =
        abut_map_move(map, &walker, abut_at(10, 0), (abut_vec){0, 64}, &walking).position;
    abut_vec end =
        abut_map_move(map, &walker, (abut_pose){.at = start}, (abut_vec){45, 0}, &walking).position;
    show_ghost(self, &walker, (abut_pose){.at = start});
    show_shape(self, &walker, (abut_pose){.at = end}, ABUT_INK_SHAPE);
    show_arrow(self, start, end);

    figure_panel(self, "abut_map_carve", "Red: the runs of cells that changed");
    abut_edit_desc desc = {.changed = draw_changed_run, .context = self};
    must(abut_map_carve(map, layer, &blast, abut_at(58, 31), &desc, NULL).status);
    show_ground(self, map);
    show_ghost(self, &blast, abut_at(58, 31));

    figure_panel(self, "abut_map_smooth_normal", "Each looks at the surface in its circle");
    show_ground(self, map);
    for (int x = 12; x < GROUND_WIDTH; x += 18) {
        abut_vec at = abut_map_ray(map, (abut_vec){x + 0.5, 0}, (abut_vec){0, 64}, NULL).point;
        abut_smooth_normal normal = abut_map_smooth_normal(map, at, 6, NULL);
        must(abut_draw_smooth_normal(&self->canvas, at, 6, &normal));
    }
    must(draw_faces(&self->area, &self->canvas, map) ? ABUT_OK : ABUT_OUT_OF_MEMORY);
    abut_map_destroy(map);
}
