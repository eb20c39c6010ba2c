// Figures of one or two shapes.
#include "figure.h"

static const abut_vec pentagon[] = {{-14, -6}, {0, -15}, {15, -5}, {10, 13}, {-10, 12}};

void draw_builders(figure *self) {
    const abut_vec notched[] = {{-20, -13}, {-2, -2}, {20, -13}, {14, 13}, {-14, 13}};
    const abut_vec rings[] = {{-20, -14}, {20, -14}, {20, 14}, {-20, 14}, {0, -7}, {9, 7}, {-9, 7}};
    const abut_vec line[] = {{-25, 8}, {-12, -8}, {0, 4}, {10, 0}, {25, -10}};
    const abut_shape parts[] = {abut_circle(6), abut_box(14, 18)};
    const abut_pose places[] = {abut_at(0, -7), abut_at(0, 6)};
    struct {
        const char *title, *caption;
        abut_shape shape;
    } gallery[] = {
        {"abut_circle", "A point, grown", abut_circle(14)},
        {"abut_pill", "A segment, grown", abut_pill(44, 20)},
        {"abut_rounded_box", "A box, grown", abut_rounded_box(40, 28, 6)},
        {"abut_hull", "Convex", abut_hull(pentagon, COUNT(pentagon), NULL, NULL)},
        {"abut_polygon", "Cut into convex pieces", abut_polygon(notched, 5, NULL, NULL)},
        {"abut_outline", "With holes", abut_outline(rings, (size_t[]){4, 3}, 2, NULL, NULL)},
        {"abut_chain", "An open line", abut_chain(line, COUNT(line), NULL, NULL)},
        {"abut_compound", "Parts as one solid", abut_compound(parts, places, 2, NULL, NULL)},
    };
    for (size_t i = 0; i < COUNT(gallery); i++) {
        figure_panel(self, gallery[i].title, gallery[i].caption);
        show_shape(self, &gallery[i].shape, abut_at(32, 20), ABUT_INK_SHAPE);
        abut_shape_release(&gallery[i].shape);
    }
}

void draw_pair_queries(figure *self) {
    abut_shape ball = abut_circle(12), crate = abut_box(30, 30);
    abut_pose at_crate = abut_at_angle(68, 34, 0.3), near = abut_at(52, 26), far = abut_at(17, 20);

    figure_panel(self, "abut_collide", "The shortest push that frees the ball");
    abut_contact contact = abut_collide(&ball, near, &crate, at_crate);
    show_shape(self, &crate, at_crate, ABUT_INK_OVERLAP);
    show_shape(self, &ball, near, ABUT_INK_OVERLAP);
    show_ghost(self, &ball, (abut_pose){.at = moved(near.at, contact.push, 1)});
    show_arrow(self, near.at, moved(near.at, contact.push, 1));

    figure_panel(self, "abut_distance", "The closest points");
    abut_gap gap = abut_distance(&ball, far, &crate, at_crate);
    must(abut_draw_pair(&self->canvas, &ball, far, &crate, at_crate));
    show_dot(self, gap.point_a);
    show_arrow(self, gap.point_a, gap.point_b);

    figure_panel(self, "abut_cast", "Where an overlap would begin");
    abut_vec delta = {70, 36};
    abut_hit hit = abut_cast(&ball, far, delta, &crate, at_crate);
    abut_pose stop = {.at = moved(far.at, delta, hit.t)};
    show_ghost(self, &ball, far);
    show_shape(self, &crate, at_crate, ABUT_INK_SHAPE);
    show_shape(self, &ball, stop, ABUT_INK_SHAPE);
    show_arrow(self, far.at, stop.at);
    show_dot(self, hit.point);
}

void draw_minkowski(figure *self) {
    abut_shape a = abut_pill(14, 30), b = abut_hull(pentagon, COUNT(pentagon), NULL, NULL);
    abut_pose at_a = abut_at_angle(56, 34, 0.3), at_b = abut_at(68, 37);
    abut_contact contact = abut_collide(&a, at_a, &b, at_b);

    figure_panel(self, "Two shapes", "The push frees a from b");
    show_shape(self, &b, at_b, ABUT_INK_OVERLAP);
    show_shape(self, &a, at_a, ABUT_INK_OVERLAP);
    show_ghost(self, &a, (abut_pose){.at = moved(at_a.at, contact.push, 1), .turn = at_a.turn});
    show_arrow(self, at_a.at, moved(at_a.at, contact.push, 1));
    show_label(self, (abut_vec){57, 27}, "a");
    show_label(self, (abut_vec){71, 39}, "b");

    figure_panel(self, "Their difference, b - a",
                 "The same push leads from the origin to the boundary");
    abut_shape difference = abut_minkowski_difference(&b, at_b, &a, at_a, NULL, NULL);
    show_shape(self, &difference, (abut_pose){.at = at_a.at}, ABUT_INK_SHAPE);
    show_dot(self, at_a.at);
    show_arrow(self, at_a.at, moved(at_a.at, contact.push, 1));
    show_label(self, moved(at_a.at, (abut_vec){2, 1.5}, 1), "origin");
    abut_shape_release(&difference);
    abut_shape_release(&b);
}
