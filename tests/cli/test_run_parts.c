// The parts of abut run that a whole run cannot show: the cave, where bodies start, that the wall
// check can fail, and the progress line.
#include "program.h"

#include "cli/report.h"
#include "cli/run/placement.h"
#include "cli/run/wall_check.h"
#include "common/cave.h"

#include <fcntl.h>
#include <time.h>
#include <unistd.h>

enum { SIDE = 128, CELLS = SIDE * SIDE, REACHED = 2 };

// Flood-fills from the first open cell, and returns how many open cells it reached.
static size_t open_cells_reached(uint32_t *cells) {
    size_t reached = 0;
    for (size_t before = SIZE_MAX; reached != before;) {
        before = reached;
        for (size_t i = SIDE; i < CELLS - SIDE; i++) {
            if (cells[i] == 0 &&
                (reached == 0 || cells[i - 1] == REACHED || cells[i + 1] == REACHED ||
                 cells[i - SIDE] == REACHED || cells[i + SIDE] == REACHED)) {
                cells[i] = REACHED;
                reached++;
            }
        }
    }
    return reached;
}

TEST(a_cave_is_about_30_percent_rock_with_a_border_and_one_cavern) {
    for (uint64_t seed = 0; seed < case_count(10); seed++) {
        uint32_t *cells = cave_generate(SIDE, SIDE, seed);
        size_t open = 0;
        for (size_t i = 0; i < CELLS; i++) {
            bool border = i < SIDE || i >= CELLS - SIDE || i % SIDE == 0 || i % SIDE == SIDE - 1;
            assert_true(cells[i] == CAVE_ROCK || (cells[i] == 0 && !border));
            open += cells[i] == 0;
        }
        assert_near((double)open / CELLS, 0.7, 0.1);
        assert_int_equal(open_cells_reached(cells), open);
        free(cells);
    }
}

TEST(the_cave_grows_with_the_bodies_which_start_row_by_row) {
    for (size_t count = 1000; count <= 100000; count *= 10) {
        arena cave;
        assert_true(arena_generate(&cave, count, 1));
        abut_vec cells = arena_cells(&cave);
        assert_near(cells.x * cells.y / (double)count, 5, 0.25);
        abut_vec *at = place_bodies(&cave, &count, &(rng){1});
        for (size_t i = 1; i < count; i++) {
            assert_true(at[i].y > at[i - 1].y || (at[i].y == at[i - 1].y && at[i].x > at[i - 1].x));
        }
        free(at);
        arena_close(&cave);
    }
}

TEST(the_wall_check_counts_bodies_in_rock_or_outside_and_not_those_that_touch) {
    write_map("pillar.tmj", WORDS(".....", ".##..", "....."));
    arena room;
    assert_true(
        arena_load(&room, &(map_options){.path = "pillar.tmj", .solid_layers = {{"Ground"}, 1}}));
    abut_shape box = abut_box(8, 8);
    const struct {
        abut_vec at;
        size_t inside;
    } cases[] = {{{70, 24}, 0}, {{52, 24}, 0}, {{4, 4}, 0},     {{51.999, 24}, 1},
                 {{24, 24}, 1}, {{32, 24}, 1}, {{3.999, 8}, 1}, {{500, 24}, 1}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        abut_vec at = cases[i].at;
        crowd one = {
            .where = &room, .count = 1, .positions = &at, .states = &(body_state){.shape = &box}};
        size_t inside = 0;
        assert_true(count_inside_walls(&one, &inside));
        assert_int_equal(inside, cases[i].inside);
    }
    arena_close(&room);
}

TEST(a_slow_job_shows_progress_on_a_terminal_and_then_erases_it) {
    int screen = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(screen >= 0 && grantpt(screen) == 0 && unlockpt(screen) == 0);
    int terminal = open(ptsname(screen), O_WRONLY | O_NOCTTY);
    int usual = dup(STDERR_FILENO);
    dup2(terminal, STDERR_FILENO);
    report_progress("Step", 1, 4000);
    nanosleep(&(struct timespec){.tv_nsec = 250000000}, NULL);
    report_progress("Step", 1000, 4000);
    clear_progress();
    dup2(usual, STDERR_FILENO);
    close(usual);
    close(terminal);

    char shown[128] = {0};
    size_t length = 0;
    for (ssize_t got = 0; (got = read(screen, shown + length, sizeof shown - 1 - length)) > 0;) {
        length += (size_t)got;
    }
    close(screen);
    assert_string_equal(shown, "\rStep 1000 of 4000 (25%)\r                        \r");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cave_is_about_30_percent_rock_with_a_border_and_one_cavern),
        cmocka_unit_test(the_cave_grows_with_the_bodies_which_start_row_by_row),
        cmocka_unit_test(the_wall_check_counts_bodies_in_rock_or_outside_and_not_those_that_touch),
        cmocka_unit_test(a_slow_job_shows_progress_on_a_terminal_and_then_erases_it),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
