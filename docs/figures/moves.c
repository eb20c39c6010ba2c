// Figures of moves: responses, options and guarantees.
#include "figure.h"

void draw_responses(figure *self) {
    static const struct {
        const char *title, *caption;
        abut_response response;
    } cases[] = {{"ABUT_SLIDE", "Goes on along the surface", ABUT_SLIDE},
                 {"ABUT_STOP", "Stays where it hit", ABUT_STOP},
                 {"ABUT_BOUNCE", "Goes on, mirrored", ABUT_BOUNCE}};
    abut_map *map = map_from_text(6, "..................######");
    abut_shape ball = abut_circle(7);
    for (size_t i = 0; i < COUNT(cases); i++) {
        figure_panel(self, cases[i].title, cases[i].caption);
        show_map(self, map);
        show_move(self, map, &ball, (abut_vec){13, 12}, (abut_vec){68, 54},
                  (abut_move_desc){.response = cases[i].response});
    }
    abut_map_destroy(map);
}

// Makes `frames` short moves, and draws a dot at the start of each, so that the path shows.
static void show_walk(figure *self, const char *cells, abut_vec at, abut_vec pace, int frames,
                      abut_move_desc desc) {
    abut_map *map = map_from_text(6, cells);
    abut_shape body = abut_box(12, 14);
    desc.up = (abut_vec){0, -1};
    show_map(self, map);
    show_ghost(self, &body, (abut_pose){.at = at});
    for (int i = 0; i < frames; i++) {
        show_dot(self, at);
        abut_move_result result = abut_map_move(map, &body, (abut_pose){.at = at}, pace, &desc);
        must(result.status);
        at = result.position;
    }
    show_shape(self, &body, (abut_pose){.at = at}, ABUT_INK_SHAPE);
    abut_map_destroy(map);
}

void draw_move_options(figure *self) {
    figure_panel(self, "step", "Climbs a low ledge");
    show_walk(self, "...............___######", (abut_vec){13, 41}, (abut_vec){4, 0}, 17,
              (abut_move_desc){.step = 6});
    figure_panel(self, "snap", "Stays on the ground over a drop");
    show_walk(self, "............___...######", (abut_vec){13, 35}, (abut_vec){4, 0}, 17,
              (abut_move_desc){.snap = 6});
    figure_panel(self, "nudge", "Slips past a ceiling's corner");
    show_walk(self, "......###.........", (abut_vec){50, 54}, (abut_vec){0, -4}, 11,
              (abut_move_desc){.nudge = 5});
}

void draw_guarantees(figure *self) {
    abut_shape box = abut_box(TILE, TILE);

    figure_panel(self, "Touching is not overlapping", "Only the red pair overlaps");
    must(abut_draw_pair(&self->canvas, &box, abut_at(17, 28), &box, abut_at(33, 36)));
    must(abut_draw_pair(&self->canvas, &box, abut_at(66, 28), &box, abut_at(78, 36)));

    figure_panel(self, "No skin", "A box of 16 passes a gap of 16");
    abut_map *map = map_from_text(6, "......"
                                     "..##.."
                                     "......"
                                     "######");
    show_map(self, map);
    show_move(self, map, &box, (abut_vec){13, 40}, (abut_vec){70, 0}, (abut_move_desc){0});
    abut_map_destroy(map);

    figure_panel(self, "No tunnelling", "A move of a million pixels ends flush");
    map = map_from_text(6, "....#.....#.....#.....#.");
    show_map(self, map);
    show_move(self, map, &box, (abut_vec){13, 32}, (abut_vec){1e6, 0}, (abut_move_desc){0});
    abut_map_destroy(map);
}

void draw_without_solver(figure *self) {
    abut_map *map = map_from_text(8, ".......#"
                                     "....../#"
                                     "...../##"
                                     "########"
                                     "########");
    abut_shape hero = abut_pill(12, 20);
    figure_panel(self, "A character", "One call lands it, walks up the ramp and stops at the wall");
    show_map(self, map);
    show_move(self, map, &hero, (abut_vec){12, 14}, (abut_vec){130, 120},
              (abut_move_desc){.up = {0, -1}});
    abut_map_destroy(map);

    figure_panel(self, "A fast body", "The step reports the sensor that it passed, and where");
    abut_shape bullet = abut_circle(4), beam = abut_box(3, 56);
    abut_pose from = abut_at(12, 48), to = abut_at(116, 24), post = abut_at(70, 36);
    abut_world *world = abut_world_create(NULL, NULL);
    abut_world_add(world, &(abut_body_desc){.shape = &beam, .pose = post, .sensor = true}, NULL);
    abut_body shot = abut_world_add(
        world, &(abut_body_desc){.shape = &bullet, .pose = from, .fast = true}, NULL);
    must(abut_world_step(world, NULL));
    must(abut_world_set_pose(world, shot, to, NULL));
    must(abut_world_step(world, NULL));
    show_shape(self, &beam, post, ABUT_INK_SHAPE);
    show_ghost(self, &bullet, from);
    show_shape(self, &bullet, to, ABUT_INK_SHAPE);
    size_t count = 0;
    const abut_body_contact *contacts = abut_world_contacts(world, &count);
    for (size_t i = 0; i < count; i++) {
        abut_vec met = moved(from.at, moved(to.at, from.at, -1), contacts[i].t);
        show_shape(self, &bullet, (abut_pose){.at = met}, ABUT_INK_OVERLAP);
    }
    show_arrow(self, from.at, to.at);
    abut_world_destroy(world);
}
