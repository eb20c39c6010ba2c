// The doorway experiment: times every frame of a crowd that goes from one room to the next through
// a doorway.
//
// The run is deterministic, so a frame does the same work each time that the run is repeated. A
// frame's best time is then the library's own, and what a single run adds to it is the machine's
// noise.
#include "common/random.h"
#include "contenders/abut.h"
#include "experiments.h"
#include "measure.h"

#include <math.h>
#include <string.h>

enum { BODIES = 5000, FRAMES = 300, MOST_RUNS = 5, SMALL_BODIES = 200, SMALL_FRAMES = 120 };
enum { SIDE = 256, WALL_X = SIDE / 2, DOOR_WIDTH = 12, BODY_CATEGORY = 2 };
enum { MOVES, STEP, SEPARATION, RAYS, PHASES };

// The first three are in cells, and the two speeds are in cells a frame.
static const double SPACING = 1.25, SIGHT = 8, ELBOW_ROOM = 1.5, FASTEST = 0.15, SLOWEST = 0.01;

// The aim for the slowest frame's time, as a multiple of the median.
static const double MOST_OVER_MEDIAN = 2;

typedef struct door_crowd {
    abut_map *map;
    abut_world *world;
    size_t count;
    abut_body *bodies;
    abut_vec *positions, *goals, *headings, *deltas;
    double *clear; // How far each body's sight ray went before it hit something.
} door_crowd;

typedef struct frame_time {
    double ms, phases[PHASES];
} frame_time;

static abut_map *map_of_two_rooms(void) {
    uint32_t *cells = allocate((size_t)SIDE * SIDE, sizeof *cells);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            bool border = x == 0 || y == 0 || x == SIDE - 1 || y == SIDE - 1;
            bool door = y >= (SIDE - DOOR_WIDTH) / 2 && y < (SIDE + DOOR_WIDTH) / 2;
            cells[y * SIDE + x] = border || (x == WALL_X && !door);
        }
    }
    abut_map *map = map_of(cells, SIDE, NULL);
    free(cells);
    return map;
}

// Creates circles and boxes in a square in front of the wall. Each has its own goal in the far
// room.
static door_crowd door_crowd_create(size_t count) {
    abut_error error;
    door_crowd self = {.map = map_of_two_rooms(),
                       .count = count,
                       .bodies = allocate(count, sizeof(abut_body)),
                       .positions = allocate(count, sizeof(abut_vec)),
                       .goals = allocate(count, sizeof(abut_vec)),
                       .headings = allocate(count, sizeof(abut_vec)),
                       .deltas = allocate(count, sizeof(abut_vec)),
                       .clear = allocate(count, sizeof(double))};
    self.world = abut_world_create(&(abut_world_desc){.map = self.map}, &error);
    require(self.world != NULL, error.message);
    rng random = {8};
    size_t rows = (size_t)ceil(sqrt((double)count));
    for (size_t i = 0; i < count; i++) {
        size_t column = i / rows;
        double x = WALL_X - 1 - SPACING * (double)column + random_between(&random, -0.1, 0.1);
        double y = SIDE / 2.0 + SPACING * ((double)(i % rows) - (double)rows / 2);
        double size = random_between(&random, 0.7, 1);
        abut_shape shape = random_int(&random, 0, 1) ? abut_circle(size / 2) : abut_box(size, size);
        abut_body_desc body = {.shape = &shape, .pose = abut_at(x, y), .category = BODY_CATEGORY};
        self.bodies[i] = abut_world_add(self.world, &body, &error);
        require(self.bodies[i] != 0, error.message);
        self.positions[i] = body.pose.at;
        self.goals[i] = (abut_vec){SIDE - 2, random_between(&random, 2, SIDE - 2)};
    }
    return self;
}

static void door_crowd_release(door_crowd *self) {
    abut_world_destroy(self->world);
    abut_map_destroy(self->map);
    free(self->bodies);
    free(self->positions);
    free(self->goals);
    free(self->headings);
    free(self->deltas);
    free(self->clear);
}

// The game's own work, which is not timed: each body heads for the door and then for its goal, and
// slows down behind another body.
static void steer(door_crowd *self) {
    const abut_vec door = {WALL_X + 2, SIDE / 2.0};
    for (size_t i = 0; i < self->count; i++) {
        abut_vec at = self->positions[i], to = at.x < WALL_X + 1 ? door : self->goals[i];
        double distance = hypot(to.x - at.x, to.y - at.y);
        double speed = fmax(SLOWEST, FASTEST * fmin(1, self->clear[i] / ELBOW_ROOM - 1 / 3.0));
        self->headings[i] = (abut_vec){(to.x - at.x) / distance, (to.y - at.y) / distance};
        self->deltas[i] = (abut_vec){self->headings[i].x * speed, self->headings[i].y * speed};
    }
}

static void look_ahead(door_crowd *self) {
    for (size_t i = 0; i < self->count; i++) {
        abut_world_query query = {.ignore_bodies = &self->bodies[i], .ignore_body_count = 1};
        abut_vec sight = {self->headings[i].x * SIGHT, self->headings[i].y * SIGHT};
        abut_world_hit hit = abut_world_ray(self->world, self->positions[i], sight, &query);
        require(hit.status == ABUT_OK, "a sight ray was refused");
        self->clear[i] = hit.t * SIGHT;
    }
}

// Walls stop a move, and separation keeps the bodies apart.
static frame_time play_frame(door_crowd *self) {
    abut_error error;
    abut_move_desc move = {.ignore = BODY_CATEGORY, .error = &error};
    double at[PHASES + 1];
    steer(self);
    at[MOVES] = seconds_now();
    require(abut_move_bodies(self->world, self->bodies, self->deltas, 0, self->count, NULL,
                             &move) == ABUT_OK,
            error.message);
    at[STEP] = seconds_now();
    require(abut_world_step(self->world, &error) == ABUT_OK, error.message);
    at[SEPARATION] = seconds_now();
    require(abut_world_separate(self->world, &error) == ABUT_OK &&
                abut_world_get_positions(self->world, self->bodies, self->positions, 0, self->count,
                                         &error) == ABUT_OK,
            error.message);
    at[RAYS] = seconds_now();
    look_ahead(self);
    at[PHASES] = seconds_now();
    frame_time time = {.ms = (at[PHASES] - at[0]) * 1e3};
    for (size_t i = 0; i < PHASES; i++) {
        time.phases[i] = (at[i + 1] - at[i]) * 1e3;
    }
    return time;
}

// `ends` receives the last positions.
static void play_run(size_t bodies, size_t frames, frame_time *times, abut_vec *ends) {
    door_crowd self = door_crowd_create(bodies);
    for (size_t i = 0; i < frames; i++) {
        times[i] = play_frame(&self);
    }
    memcpy(ends, self.positions, bodies * sizeof *ends);
    door_crowd_release(&self);
}

static int by_time(const void *a, const void *b) {
    double left = ((const frame_time *)a)->ms, right = ((const frame_time *)b)->ms;
    return (left > right) - (left < right);
}

// Adds a row of statistics. This sorts `times`.
static void add_summary(result_table *table, const char *name, frame_time *times, size_t frames) {
    qsort(times, frames, sizeof *times, by_time);
    double median = times[frames / 2].ms, slowest = times[frames - 1].ms;
    table_text(table, name);
    table_number(table, median, " ms");
    table_number(table, times[(frames * 99 + 99) / 100 - 1].ms, " ms");
    table_number(table, slowest, " ms");
    table_number(table, slowest / median, "x");
    table_number(table, MOST_OVER_MEDIAN, "x");
    table_text(table, slowest < MOST_OVER_MEDIAN * median ? "met" : "**missed**");
}

static void add_frames(result_table *table, const frame_time *first, const frame_time *best,
                       size_t frames) {
    table_headings(table, "Frame|First run|Best|Moves|Step|Separation|Rays");
    for (size_t i = 0; i < frames; i++) {
        table_count(table, i + 1);
        table_number(table, first[i].ms, "");
        table_number(table, best[i].ms, "");
        for (size_t phase = 0; phase < PHASES; phase++) {
            table_number(table, best[i].phases[phase], "");
        }
    }
}

void run_doorway(result_table **list, effort asked) {
    size_t bodies = asked.small ? SMALL_BODIES : BODIES;
    size_t frames = asked.small ? SMALL_FRAMES : FRAMES;
    frame_time first[FRAMES], best[FRAMES], again[FRAMES];
    abut_vec *ends = allocate(2 * bodies, sizeof *ends), *ends_again = ends + bodies;
    play_run(bodies, frames, first, ends);
    memcpy(best, first, frames * sizeof *best);
    for (size_t run = 1; run <= asked.rounds && run < MOST_RUNS; run++) {
        play_run(bodies, frames, again, ends_again);
        for (size_t i = 0; i < frames; i++) {
            best[i] = again[i].ms < best[i].ms ? again[i] : best[i];
        }
    }
    size_t through = 0;
    for (size_t i = 0; i < bodies; i++) {
        require(ends[i].x == ends_again[i].x && ends[i].y == ends_again[i].y,
                "two runs through the doorway differ");
        through += ends[i].x > WALL_X + 1;
    }
    require(through > 0, "nobody got through the doorway");
    free(ends);

    add_frames(table_start(list, "doorway_frames", NULL), first, best, frames);
    result_table *table = table_start(list, "doorway", "Frames of a crowd at a doorway");
    table_headings(table, "Frames|Median|99th percentile|Slowest|Over the median");
    table_target_headings(table, "Aim|Result");
    add_summary(table, "The first run", first, frames);
    add_summary(table, "Each frame's best", best, frames);
}
