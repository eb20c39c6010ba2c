// Records the lines and pieces that debug drawing sends to a canvas, and checks them.
#include "common/counting_allocator.h"
#include "support/check.h"

// One line or piece that was drawn.
typedef struct mark {
    abut_ink ink;
    bool is_line;
    size_t count;
    double radius;
    abut_vec points[4]; // The ends of a line, or the first four vertices of a piece.
} mark;

typedef struct recording {
    mark marks[256];
    size_t count;
} recording;

static void record(recording *all, mark next) {
    assert_true(all->count < COUNT(all->marks));
    all->marks[all->count++] = next;
}

static void record_line(void *context, abut_vec from, abut_vec to, abut_ink ink) {
    record(context, (mark){ink, true, 2, 0, {from, to}});
}

static void record_piece(void *context, const abut_piece *piece, abut_ink ink) {
    mark next = {.ink = ink, .count = piece->count, .radius = piece->radius};
    for (size_t i = 0; i < piece->count && i < COUNT(next.points); i++) {
        next.points[i] = piece->vertices[i];
    }
    record(context, next);
}

static abut_canvas canvas_on(recording *all) {
    *all = (recording){0};
    return (abut_canvas){.line = record_line, .piece = record_piece, .context = all};
}

static size_t marks_in(const recording *all, abut_ink ink) {
    size_t count = 0;
    for (size_t i = 0; i < all->count; i++) {
        count += all->marks[i].ink == ink;
    }
    return count;
}

static double line_length_in(const recording *all, abut_ink ink) {
    double length = 0;
    for (const mark *m = all->marks; m < all->marks + all->count; m++) {
        if (m->is_line && m->ink == ink) {
            length += hypot(m->points[1].x - m->points[0].x, m->points[1].y - m->points[0].y);
        }
    }
    return length;
}

// Three solid cells in an L, and a plank that is apart from them.
static abut_map *small_map(void) {
    const uint32_t cells[] = {1, 0, 0, 2, //
                              1, 1, 0, 0};
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer_desc grid = {.cell_size = {16, 16}, .width = 4, .height = 2, .cells = cells};
    abut_tile_desc plank = {.faces_off = ABUT_PLANK};
    assert_ok(abut_map_define_tiles(map, abut_map_add_layer(map, &grid, NULL), 2, 2, &plank, NULL));
    return map;
}

TEST(a_mirrored_shape_is_posed_and_still_clockwise) {
    recording all;
    abut_canvas canvas = canvas_on(&all);
    abut_shape box = abut_rect(0, 0, 4, 2);
    assert_ok(abut_draw_shape(&canvas, &box, (abut_pose){.at = {10, 20}, .mirror = true},
                              ABUT_INK_SHAPE));
    assert_int_equal(all.count, 1);
    assert_int_equal(all.marks[0].count, 4);
    const abut_vec *corners = all.marks[0].points;
    double twice_area = 0;
    for (size_t i = 0; i < 4; i++) {
        assert_true(corners[i].x == 6 || corners[i].x == 10);
        assert_true(corners[i].y == 20 || corners[i].y == 22);
        twice_area += corners[i].x * corners[(i + 1) % 4].y - corners[i].y * corners[(i + 1) % 4].x;
    }
    assert_exact(twice_area, 16);
}

TEST(with_lines_alone_an_outline_is_closed_and_as_long_as_the_perimeter) {
    const double pi = acos(-1);
    const struct {
        abut_shape shape;
        double straight, curved;
    } cases[] = {{abut_box(4, 2), 12, 0},
                 {abut_circle(3), 0, 6 * pi},
                 {abut_pill(10, 4), 12, 4 * pi},
                 {abut_rounded_box(10, 6, 1), 24, 2 * pi}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        recording all;
        abut_canvas canvas = canvas_on(&all);
        canvas.piece = NULL;
        assert_ok(
            abut_draw_shape(&canvas, &cases[i].shape, abut_at_angle(5, 7, 1), ABUT_INK_SHAPE));
        // A chord of 0.2 radians is 0.17% shorter than its arc.
        assert_near(line_length_in(&all, ABUT_INK_SHAPE), cases[i].straight + cases[i].curved,
                    cases[i].curved * 0.0017 + 1e-9);
        for (size_t m = 0; m < all.count; m++) {
            abut_vec start = all.marks[(m + 1) % all.count].points[0];
            assert_vec_near(all.marks[m].points[1], start.x, start.y, 1e-9);
        }
    }
}

TEST(an_overlapping_pair_is_red_with_its_normal_and_a_touching_pair_is_not) {
    recording all;
    abut_canvas canvas = canvas_on(&all);
    abut_shape ball = abut_circle(5);
    abut_shape wall = abut_rect(3, -10, 20, 20);
    assert_ok(abut_draw_pair(&canvas, &ball, abut_at(0, 0), &wall, abut_at(0, 0)));
    assert_int_equal(marks_in(&all, ABUT_INK_OVERLAP), 2);
    assert_exact(all.marks[0].radius, 5);
    assert_true(all.marks[2].is_line);
    assert_vec(all.marks[2].points[0], 4, 0);
    assert_vec(all.marks[2].points[1], 2, 0);
    uint32_t red = abut_ink_color(ABUT_INK_OVERLAP);
    assert_true(red >> 16 > 200 && (red >> 8 & 0xFF) < 80 && (red & 0xFF) < 80);

    canvas = canvas_on(&all);
    assert_ok(abut_draw_pair(&canvas, &ball, abut_at(-2, 0), &wall, abut_at(0, 0)));
    assert_int_equal(all.count, 2);
    assert_int_equal(marks_in(&all, ABUT_INK_SHAPE), 2);
}

TEST(a_map_shows_its_tiles_and_only_their_exposed_faces) {
    recording all;
    abut_canvas canvas = canvas_on(&all);
    abut_map *map = small_map();
    assert_ok(abut_draw_map(&canvas, map, NULL));
    assert_int_equal(marks_in(&all, ABUT_INK_SOLID), 3);
    assert_int_equal(marks_in(&all, ABUT_INK_ONE_WAY), 1);
    assert_exact(line_length_in(&all, ABUT_INK_FACE), 8 * 16);
    assert_exact(line_length_in(&all, ABUT_INK_ONE_WAY_FACE), 16);

    canvas = canvas_on(&all);
    canvas.view = &(abut_bounds){{20, 0}, {40, 24}};
    assert_ok(abut_draw_map(&canvas, map, NULL));
    assert_int_equal(marks_in(&all, ABUT_INK_SOLID), 1);
    assert_exact(line_length_in(&all, ABUT_INK_FACE), 12 + 8);
    abut_map_destroy(map);
}

TEST(a_world_marks_bodies_that_overlap_each_other_or_the_map) {
    abut_map *map = small_map();
    abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
    abut_shape ball = abut_circle(4);
    const abut_vec places[] = {{100, 0}, {106, 0}, {200, 0}, {18, 8}};
    for (size_t i = 0; i < COUNT(places); i++) {
        abut_body_desc body = {.shape = &ball, .pose.at = places[i]};
        assert_true(abut_world_add(world, &body, NULL));
    }
    assert_ok(abut_world_step(world, NULL));

    recording all;
    abut_canvas canvas = canvas_on(&all);
    canvas.normal_length = 7;
    assert_ok(abut_draw_world(&canvas, world));
    assert_int_equal(marks_in(&all, ABUT_INK_SOLID), 3);
    assert_int_equal(marks_in(&all, ABUT_INK_OVERLAP), 3);
    assert_int_equal(marks_in(&all, ABUT_INK_SHAPE), 1);
    assert_near(line_length_in(&all, ABUT_INK_CONTACT), 7, 1e-6);

    canvas = canvas_on(&all);
    canvas.view = &(abut_bounds){{150, -10}, {250, 10}};
    assert_ok(abut_draw_world(&canvas, world));
    assert_int_equal(all.count, 1);
    assert_vec(all.marks[0].points[0], 200, 0);

    canvas = canvas_on(&all);
    canvas.hide = ~(uint32_t)ABUT_INK_OVERLAP;
    assert_ok(abut_draw_world(&canvas, world));
    assert_int_equal(all.count, 3);

    allocation_count memory = {.fail_at = 1};
    canvas.allocator = counting_allocator(&memory);
    assert_int_equal(abut_draw_world(&canvas, world), ABUT_OUT_OF_MEMORY);
    abut_world_destroy(world);
    abut_map_destroy(map);
}

TEST(a_one_way_body_shows_the_faces_that_stop) {
    const abut_shape halves[] = {abut_rect(0, 0, 12, 2), abut_rect(0, 2, 8, 2)};
    abut_shape shapes[] = {abut_rect(0, 0, 12, 4), abut_segment(V(12, 0), V(0, 0)),
                           abut_compound(halves, NULL, 2, NULL, NULL)};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        abut_world *world = abut_world_create(NULL, NULL);
        abut_body_desc plank = {&shapes[i], .faces_off = ABUT_PLANK, .pose.turn = {0, 1}};
        assert_true(abut_world_add(world, &plank, NULL));
        recording all;
        abut_canvas canvas = canvas_on(&all);
        assert_ok(abut_draw_world(&canvas, world));
        assert_int_equal(marks_in(&all, ABUT_INK_ONE_WAY), abut_shape_piece_count(&shapes[i]));
        assert_exact(line_length_in(&all, ABUT_INK_ONE_WAY_FACE), 12);
        assert_int_equal(marks_in(&all, ABUT_INK_SHAPE), 0);
        abut_world_destroy(world);
        abut_shape_release(&shapes[i]);
    }
}

TEST(a_large_piece_is_drawn_whole_through_the_allocator) {
    abut_vec corners[200];
    for (size_t i = 0; i < COUNT(corners); i++) {
        corners[i] = V((double)i, (double)(i * i));
    }
    abut_shape dome = abut_hull(corners, COUNT(corners), NULL, NULL);
    recording all;
    abut_canvas canvas = canvas_on(&all);
    allocation_count memory = {.fail_at = 1};
    canvas.allocator = counting_allocator(&memory);
    assert_int_equal(abut_draw_shape(&canvas, &dome, abut_at(0, 0), ABUT_INK_SHAPE),
                     ABUT_OUT_OF_MEMORY);
    assert_ok(abut_draw_shape(&canvas, &dome, abut_at(0, 0), ABUT_INK_SHAPE));
    assert_int_equal(all.count, 1);
    assert_int_equal(all.marks[0].count, 200);
    assert_int_equal(memory.live_bytes, 0);
    abut_shape_release(&dome);
}

TEST(bad_input_is_named_and_draws_nothing) {
    recording all;
    abut_canvas canvas = canvas_on(&all);
    abut_shape ball = abut_circle(1);
    abut_shape bad = abut_circle(-1);
    abut_pose here = abut_at(0, 0);
    assert_int_equal(abut_draw_shape(NULL, &ball, here, ABUT_INK_SHAPE), ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_draw_shape(&canvas, &bad, here, ABUT_INK_SHAPE), ABUT_NEGATIVE_SIZE);
    assert_int_equal(abut_draw_shape(&canvas, &ball, abut_at(NAN, 0), ABUT_INK_SHAPE),
                     ABUT_NOT_FINITE);
    assert_int_equal(abut_draw_pair(&canvas, &ball, here, &bad, here), ABUT_NEGATIVE_SIZE);
    assert_int_equal(abut_draw_contact(&canvas, NULL), ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_draw_map(&canvas, NULL, NULL), ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_draw_world(&canvas, NULL), ABUT_BAD_ARGUMENT);
    canvas.view = &(abut_bounds){{1, 1}, {0, 0}};
    assert_int_equal(abut_draw_shape(&canvas, &ball, here, ABUT_INK_SHAPE), ABUT_NEGATIVE_SIZE);
    assert_int_equal(all.count, 0);
}

TEST(pixel_ground_is_drawn_as_a_few_boxes_with_its_edits_and_normals) {
    abut_map *map = abut_map_create(NULL, NULL);
    abut_map_add_layer(map, &(abut_layer_desc){.cell_size = {1, 1}}, NULL);
    const abut_shape slab = abut_rect(0, 0, 320, 64), notch = abut_rect(64, 0, 32, 10);
    abut_map_fill(map, 1, &slab, abut_at(0, 0), 1, NULL, NULL);
    abut_edited edited = abut_map_carve(map, 1, &notch, abut_at(0, 0), NULL, NULL);
    recording all;
    abut_canvas canvas = canvas_on(&all);
    assert_ok(abut_draw_map(&canvas, map, NULL));
    assert_int_equal(marks_in(&all, ABUT_INK_SOLID), 20);
    assert_int_equal(marks_in(&all, ABUT_INK_FACE), 8);
    assert_exact(line_length_in(&all, ABUT_INK_FACE), 2 * (320 + 64 + 10));

    canvas = canvas_on(&all);
    canvas.piece = NULL;
    assert_ok(abut_draw_cells(&canvas, map, 1, edited.range, ABUT_INK_OVERLAP));
    assert_exact(line_length_in(&all, ABUT_INK_OVERLAP), 2 * (32 + 10));
    assert_int_equal(abut_draw_cells(&canvas, map, 2, edited.range, ABUT_INK_OVERLAP),
                     ABUT_STALE_HANDLE);

    canvas = canvas_on(&all);
    abut_smooth_normal normal = abut_map_smooth_normal(map, V(20, 0), 6, NULL);
    assert_ok(abut_draw_smooth_normal(&canvas, V(20, 0), 6, &normal));
    assert_exact(all.marks[0].radius, 6);
    assert_vec(all.marks[1].points[1], 20, -6);
    abut_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mirrored_shape_is_posed_and_still_clockwise),
        cmocka_unit_test(with_lines_alone_an_outline_is_closed_and_as_long_as_the_perimeter),
        cmocka_unit_test(an_overlapping_pair_is_red_with_its_normal_and_a_touching_pair_is_not),
        cmocka_unit_test(a_map_shows_its_tiles_and_only_their_exposed_faces),
        cmocka_unit_test(a_world_marks_bodies_that_overlap_each_other_or_the_map),
        cmocka_unit_test(a_one_way_body_shows_the_faces_that_stop),
        cmocka_unit_test(a_large_piece_is_drawn_whole_through_the_allocator),
        cmocka_unit_test(bad_input_is_named_and_draws_nothing),
        cmocka_unit_test(pixel_ground_is_drawn_as_a_few_boxes_with_its_edits_and_normals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
