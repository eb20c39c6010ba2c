// Every release must run this program, which calls each function of abut-terrain.symbols.
#include "support/check.h"

static void count_piece(void *context, const abut_piece *piece, abut_ink ink) {
    *(int *)context += piece->count > 0 && ink != 0;
}

static void count_line(void *context, abut_vec from, abut_vec to, abut_ink ink) {
    *(int *)context += from.y > to.y && ink == ABUT_INK_CONTACT;
}

TEST(ground_is_built_dug_and_drawn) {
    const uint8_t alpha[] = {0, 0, 0, 0, 9, 9, 9, 9, 9, 9, 9, 9};
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer layer = abut_map_add_mask_layer(map, &(abut_mask){.alpha = alpha, .width = 4, .height = 3}, NULL, NULL);
    abut_smooth_normal smooth = abut_map_smooth_normal(map, V(2, 1), 1, NULL);
    assert_vec(smooth.normal, 0, -1);
    const abut_shape box = abut_box(2, 2);
    assert_int_equal(abut_map_carve(map, layer, &box, abut_at(2, 1), NULL, NULL).count, 2);
    abut_edited filled = abut_map_fill(map, layer, &box, abut_at(2, 1), 1, NULL, NULL);
    assert_int_equal(filled.count, 4);
    int pieces = 0;
    abut_canvas canvas = {.line = count_line, .piece = count_piece, .context = &pieces};
    assert_ok(abut_draw_cells(&canvas, map, layer, filled.range, ABUT_INK_OVERLAP));
    assert_ok(abut_draw_smooth_normal(&canvas, V(2, 1), 1, &smooth));
    assert_int_equal(pieces, 3);
    abut_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ground_is_built_dug_and_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
