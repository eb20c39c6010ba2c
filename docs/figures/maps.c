// Figures of tile maps and level files.
#include "figure.h"

#include <abut/load.h>

void draw_tile_kinds(figure *self) {
    static const char *const names[] = {"full",   "gaps",      "slope",   "heights",
                                        "shapes", "faces_off", "passable"};
    abut_map *map = map_from_text(16, "................"
                                      "...........-.H.."
                                      ".#._./.s.o...H.."
                                      "################");
    figure_panel(self, "Kinds of tile",
                 "White faces can be hit, and green ones from above only. Shared faces are gone");
    show_map(self, map);
    for (size_t i = 0; i < COUNT(names); i++) {
        show_label(self, (abut_vec){(double)(2 * i + 1) * TILE, 11}, names[i]);
    }
    abut_map_destroy(map);
}

void draw_seams(figure *self) {
    abut_map *map = map_from_text(4, "....####");
    abut_shape body = abut_box(12, 12), cell = abut_rect(0, 0, TILE, TILE);
    abut_pose sunk = abut_at(29, 15);

    figure_panel(self, "One tile at a time", "The red tile pushes the body back: a snag on a seam");
    for (int x = 0; x < 4; x++) {
        show_shape(self, &cell, abut_at(x * TILE, TILE),
                   x == 2 ? ABUT_INK_OVERLAP : ABUT_INK_SHAPE);
    }
    abut_vec push = abut_collide(&body, sunk, &cell, abut_at(2 * TILE, TILE)).push;
    show_ghost(self, &body, sunk);
    show_shape(self, &body, (abut_pose){.at = moved(sunk.at, push, 1)}, ABUT_INK_SHAPE);
    show_arrow(self, sunk.at, moved(sunk.at, push, 1));

    figure_panel(self, "abut_map_collide", "The floor is one solid, so the way out is up");
    show_map(self, map);
    push = abut_map_collide(map, &body, sunk, NULL).contact.push;
    show_ghost(self, &body, sunk);
    show_shape(self, &body, (abut_pose){.at = moved(sunk.at, push, 1)}, ABUT_INK_SHAPE);
    show_arrow(self, sunk.at, moved(sunk.at, push, 1));
    abut_map_destroy(map);
}

void draw_weld(figure *self) {
    static const char file[] =
        "<map orientation='orthogonal' width='2' height='1' tilewidth='16' tileheight='16'>"
        "<objectgroup name='Collision'>"
        "<object id='1' x='-4' y='9' width='20' height='8'/>"
        "<object id='2' x='16.4' y='8.55' width='20' height='8'/>"
        "</objectgroup></map>";
    abut_shape body = abut_box(5, 5);
    for (int weld = 0; weld < 2; weld++) {
        abut_error error = {0};
        abut_level *level = abut_level_load_bytes((abut_bytes){file, sizeof file - 1}, NULL,
                                                  &(abut_load_desc){.no_weld = !weld}, &error);
        must(error.status);
        figure_panel(self, weld ? "As loaded" : "As drawn, or with no_weld",
                     weld ? "The two rectangles are one floor"
                          : "A slit, and a step of 0.45 pixels that stops the body");
        show_map(self, abut_level_map(level));
        show_move(self, abut_level_map(level), &body, (abut_vec){4, 6.5}, (abut_vec){23, 0},
                  (abut_move_desc){0});
        abut_level_destroy(level);
    }
}

void draw_camera(figure *self) {
    abut_map *map = map_from_text(20, "...................."
                                      "..##.........##....."
                                      "........##.......#.."
                                      ".................#.."
                                      "#.....#.....##...#.#"
                                      "##...###...####..###"
                                      "####################");
    abut_bounds view = {{88, 22}, {216, 88}};
    abut_shape cell = abut_rect(0, 0, TILE, TILE);
    abut_shape frame = abut_rect(view.min.x, view.min.y, size_of(view).x, size_of(view).y);
    figure_panel(self, "abut_map_tiles_in_rect",
                 "The camera's view is dashed. The blue tiles are those to draw");
    show_map(self, map);
    abut_tile tiles[64];
    abut_listed listed =
        abut_map_tiles_in_rect(map, abut_map_next_layer(map, 0), view, tiles, COUNT(tiles),
                               &(abut_list_desc){.keep = ABUT_KEEP_NOT_EMPTY});
    must(listed.status);
    for (size_t i = 0; i < listed.count; i++) {
        show_shape(self, &cell, (abut_pose){.at = tiles[i].bounds.min}, ABUT_INK_SHAPE);
    }
    show_ghost(self, &frame, abut_at(0, 0));
    abut_map_destroy(map);
}
