// Figures of a world's separation, and of the platformer guide's game.
#include "figure.h"

static void show_world(figure *self, const abut_world *world) {
    show_map(self, abut_world_map(world));
    self->canvas.hide = ABUT_INK_SOLID | ABUT_INK_FACE | ABUT_INK_ONE_WAY | ABUT_INK_ONE_WAY_FACE;
    self->canvas.normal_length = 7;
    must(abut_draw_world(&self->canvas, world));
}

void draw_separation(figure *self) {
    abut_map *map = map_from_text(8, "#......."
                                     "#......."
                                     "#......."
                                     "#......."
                                     "########");
    abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
    const abut_shape ball = abut_circle(9), crate = abut_box(18, 18), pill = abut_pill(12, 26);
    const abut_body_desc bodies[] = {{.shape = &crate, .pose = abut_at(25, 55)},
                                     {.shape = &ball, .pose = abut_at(37, 53)},
                                     {.shape = &pill, .pose = abut_at_angle(42, 19, 1)},
                                     {.shape = &crate, .pose = abut_at_angle(85, 28, 0.4)},
                                     {.shape = &ball, .pose = abut_at(97, 33)},
                                     {.shape = &ball, .pose = abut_at(68, 55)}};
    for (size_t i = 0; i < COUNT(bodies); i++) {
        abut_world_add(world, &bodies[i], NULL);
    }
    figure_panel(self, "abut_world_step", "Finds the contacts, with their points and normals");
    must(abut_world_step(world, NULL));
    show_world(self, world);

    figure_panel(self, "abut_world_separate", "Parts them. The crate at the wall cannot give way");
    must(abut_world_separate(world, NULL));
    must(abut_world_step(world, NULL));
    show_world(self, world);
    abut_world_destroy(world);
    abut_map_destroy(map);
}

// This plays the level, the speeds and the input of docs/guides/platformer.md.
void draw_platformer(figure *self) {
    abut_map *map = map_from_text(20, "...................."
                                      "...................."
                                      "...................."
                                      "..............---..#"
                                      ".../##\\............#"
                                      "##########..########");
    abut_shape hero = abut_box(10, 14), coin = abut_circle(4);
    abut_move_result result = {.position = {16, 73}};
    const double dt = 1.0 / 60;
    double fall = 0;
    figure_panel(self, "The game of this page", "The hero's middle in every other frame");
    show_map(self, map);
    show_shape(self, &coin, abut_at(264, 40), ABUT_INK_OVERLAP);
    show_label(self, (abut_vec){259, 31}, "coin");
    show_ghost(self, &hero, (abut_pose){.at = result.position});
    for (int frame = 0; frame < 210; frame++) {
        fall = result.on_ground && (frame == 92 || frame == 132) ? -260 : fall + 900 * dt;
        result = abut_map_move(map, &hero, (abut_pose){.at = result.position},
                               (abut_vec){90 * dt, fall * dt},
                               &(abut_move_desc){.up = {0, -1}, .snap = 4, .step = 3});
        must(result.status);
        fall = result.deflected.y / dt;
        if (frame % 2 == 0) {
            show_dot(self, result.position);
        }
    }
    show_shape(self, &hero, (abut_pose){.at = result.position}, ABUT_INK_SHAPE);
    abut_map_destroy(map);
}
