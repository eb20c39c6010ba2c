// The hordes experiment: the time of a packed horde's frame, by the horde's size, by the calls that
// play it, and by what is in it.
#include "experiments.h"
#include "games/abut/world.h"
#include "measure.h"

#include <string.h>

enum { PACKED_FROM = 240, FRAMES_A_ROUND = 3, SMALL_DIVISOR = 50 };

typedef struct variant {
    const char *title;
    bool separate_calls, far_static, static_pillars;
    size_t box_period; // A body is a box if its index is a multiple of this. With zero, none is.
    abut_tasks tasks;
} variant;

typedef struct runner {
    const variant *kind;
    game_world game;
    abut_vec *at, *steps;
} runner;

static void add_static(abut_world *world, double x, double y) {
    abut_shape cell = abut_rect(0, 0, 1, 1);
    abut_body_desc desc = {.shape = &cell, .pose = abut_at(x, y), .is_static = true};
    require(abut_world_add(world, &desc, NULL) != 0, "a static body was refused");
}

static runner start_runner(const game_scene *data, const variant *kind) {
    size_t count = data->body_count;
    runner self = {kind,
                   {.map = kind->static_pillars ? NULL : map_of_level(&data->map),
                    .shapes = allocate(count, sizeof(abut_shape)),
                    .bodies = allocate(count, sizeof(abut_body))},
                   allocate(count, sizeof(abut_vec)),
                   allocate(count, sizeof(abut_vec))};
    game_world *game = &self.game;
    game->world =
        abut_world_create(&(abut_world_desc){.map = game->map, .tasks = kind->tasks}, NULL);
    for (size_t i = 0; i < count; i++) {
        double radius = data->radii[i];
        bool box = kind->box_period > 0 && i % kind->box_period == 0;
        game->shapes[i] = box ? abut_box(2 * radius, 2 * radius) : abut_circle(radius);
        self.at[i] = data->positions[i];
        game->bodies[i] = abut_world_add(
            game->world, &(abut_body_desc){.shape = &game->shapes[i], .pose.at = self.at[i]}, NULL);
    }
    for (int32_t y = 0; kind->static_pillars && y < data->map.height; y++) {
        for (int32_t x = 0; x < data->map.width; x++) {
            if (data->map.cells[y * data->map.width + x]) {
                add_static(game->world, x, y);
            }
        }
    }
    if (kind->far_static) {
        add_static(game->world, -1000, -1000);
    }
    return self;
}

static void stop_runner(runner *self) {
    abut_world_destroy(self->game.world);
    abut_map_destroy(self->game.map);
    free(self->game.shapes);
    free(self->game.bodies);
    free(self->at);
    free(self->steps);
}

static bool make_separate_calls(runner *self, size_t count) {
    const game_world *game = &self->game;
    for (size_t i = 0; i < count; i++) {
        self->at[i] = abut_map_move(game->map, &game->shapes[i], (abut_pose){.at = self->at[i]},
                                    self->steps[i], NULL)
                          .position;
    }
    return abut_world_set_positions(game->world, game->bodies, self->at, 0, count, NULL) ==
               ABUT_OK &&
           abut_world_step(game->world, NULL) == ABUT_OK &&
           abut_world_separate(game->world, NULL) == ABUT_OK &&
           abut_world_get_positions(game->world, game->bodies, self->at, 0, count, NULL) == ABUT_OK;
}

// Returns the milliseconds of one frame, by the wall clock.
static double play(runner *self, const game_scene *data, size_t frames) {
    double seconds = 0;
    for (size_t frame = 0; frame < frames; frame++) {
        for (size_t i = 0; i < data->body_count; i++) {
            self->steps[i] = horde_step(data, self->at[i]);
        }
        double start = wall_seconds_now();
        require(self->kind->separate_calls
                    ? make_separate_calls(self, data->body_count)
                    : abut_world_advance(self->game.world, self->game.bodies, self->at, self->steps,
                                         0, data->body_count, NULL) == ABUT_OK,
                "a horde's frame failed");
        seconds += wall_seconds_now() - start;
    }
    return seconds * 1e3 / (double)frames;
}

// The runners take turns. An untimed frame first brings each world back into the cache.
static void time_runners(runner *runners, size_t count, const game_scene *data, size_t rounds,
                         double *ms) {
    for (size_t round = 0; round <= rounds; round++) {
        for (size_t i = 0; i < count; i++) {
            play(&runners[i], data, round == 0 ? PACKED_FROM : 1);
            keep_best(&ms[i], play(&runners[i], data, FRAMES_A_ROUND), round);
        }
    }
}

static void compare_sizes(result_table *table, effort asked) {
    enum { ONE_CALL, SEPARATE_CALLS, TWO_THREADS, VARIANTS };
    const size_t sizes[] = {5000, 20000, 50000};
    variant variants[VARIANTS] = {[SEPARATE_CALLS].separate_calls = true};
    require(abut_tasks_create(&variants[TWO_THREADS].tasks, 2, NULL, NULL) == ABUT_OK,
            "no threads");
    table_headings(table, "Bodies|One call|Separate calls|One call on two threads|Speed");
    for (size_t size = 0; size < sizeof sizes / sizeof *sizes; size++) {
        game_scene data =
            game_scene_of_horde(PACKED, sizes[size] / (asked.small ? SMALL_DIVISOR : 1));
        runner runners[VARIANTS];
        double ms[VARIANTS];
        for (size_t i = 0; i < VARIANTS; i++) {
            runners[i] = start_runner(&data, &variants[i]);
        }
        time_runners(runners, VARIANTS, &data, asked.rounds, ms);
        table_count(table, data.body_count);
        for (size_t i = 0; i < VARIANTS; i++) {
            require(memcmp(runners[i].at, runners[0].at, data.body_count * sizeof(abut_vec)) == 0,
                    "two ways of playing a horde differ");
            table_number(table, ms[i], " ms");
        }
        table_number(table, ms[ONE_CALL] / ms[TWO_THREADS], "x");
        for (size_t i = 0; i < VARIANTS; i++) {
            stop_runner(&runners[i]);
        }
        game_scene_release(&data);
    }
    abut_tasks_destroy(&variants[TWO_THREADS].tasks);
}

static void compare_kinds(result_table *table, effort asked) {
    static const variant kinds[] = {
        {.title = "Circles"},
        {.title = "With one static body, far away", .far_static = true},
        {.title = "With a static body for each wall cell, and no map", .static_pillars = true},
        {.title = "Boxes", .box_period = 1},
        {.title = "Circles and boxes", .box_period = 2}};
    enum { KINDS = sizeof kinds / sizeof *kinds };
    game_scene data = game_scene_of_horde(PACKED, asked.small ? 200 : 10000);
    runner runners[KINDS];
    double ms[KINDS];
    for (size_t i = 0; i < KINDS; i++) {
        runners[i] = start_runner(&data, &kinds[i]);
    }
    time_runners(runners, KINDS, &data, asked.rounds, ms);
    table_headings(table, "Horde|Frame|Over circles");
    for (size_t i = 0; i < KINDS; i++) {
        table_text(table, kinds[i].title);
        table_number(table, ms[i], " ms");
        table_number(table, ms[i] / ms[0], "x");
        stop_runner(&runners[i]);
    }
    game_scene_release(&data);
}

void run_hordes(result_table **list, effort asked) {
    compare_sizes(table_start(list, "horde_sizes", "A packed horde's frame, by size"), asked);
    compare_kinds(table_start(list, "horde_kinds", "A packed horde of 10,000, by kind"), asked);
}
