// Figures of sight and of the free place.
#include "figure.h"

static abut_world *yard(abut_map **map) {
    *map = map_from_text(8, "........"
                            "..#....."
                            ".#....o."
                            "........"
                            "..../##.");
    abut_world *world = abut_world_create(&(abut_world_desc){.map = *map}, NULL);
    abut_shape crate = abut_box(12, 12);
    abut_world_add(world, &(abut_body_desc){.shape = &crate, .pose = abut_at_angle(78, 16, 0.5)},
                   NULL);
    return world;
}

static void show_sight(figure *self, const abut_world *world, abut_sight *sight,
                       abut_viewer viewer) {
    must(abut_draw_world(&self->canvas, world));
    abut_visible seen = abut_world_visible(world, &viewer, sight, NULL);
    must(abut_draw_visible(&self->canvas, &seen));
    show_dot(self, viewer.at);
}

void draw_sight(figure *self) {
    abut_map *map = NULL;
    abut_world *world = yard(&map);
    abut_sight *sight = abut_sight_create(NULL, NULL);
    figure_panel(self, "A light", "Nothing passes between the two tiles that share a corner");
    show_sight(self, world, sight, (abut_viewer){.at = {60, 40}, .radius = 39});

    figure_panel(self, "A cone, and the cells that it sees",
                 "Orange edges lie on a tile or a body");
    show_sight(self, world, sight,
               (abut_viewer){.at = {40, 52}, .radius = 80, .facing = {4, -1}, .spread = 0.9});
    abut_cell cells[64];
    abut_listed seen = abut_sight_cells(sight, map, 1, cells, COUNT(cells));
    abut_shape mark = abut_box(2, 2);
    for (size_t i = 0; i < seen.count; i++) {
        show_shape(self, &mark, abut_at((cells[i].x + 0.5) * TILE, (cells[i].y + 0.5) * TILE),
                   ABUT_INK_ONE_WAY_FACE);
    }
    abut_sight_destroy(sight);
    abut_world_destroy(world);
    abut_map_destroy(map);
}

void draw_free_place(figure *self) {
    abut_map *map = map_from_text(8, "###....."
                                     "####...."
                                     "########"
                                     "########"
                                     "########");
    abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
    abut_shape ball = abut_circle(7), crate = abut_box(20, 20);
    for (int i = 0; i < 2; i++) {
        figure_panel(self, i ? "With a crate in the way" : "Out of a wall",
                     i ? "Tiles and bodies count together"
                       : "The nearest position at which the ball fits");
        if (i) {
            abut_world_add(world, &(abut_body_desc){.shape = &crate, .pose = abut_at(74, 22)},
                           NULL);
        }
        must(abut_draw_world(&self->canvas, world));
        abut_pose asked = abut_at(66, 42);
        abut_place place = abut_world_free_place(world, &ball, asked, 60, NULL);
        must(abut_draw_place(&self->canvas, &ball, asked, &place));
    }
    abut_world_destroy(world);
    abut_map_destroy(map);
}
