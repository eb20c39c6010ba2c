// The parallel experiment: each SIMD instruction set against scalar code, and two threads against
// one.
#include "compare_worlds.h"
#include "experiments.h"
#include "measure.h"

enum { PAIRS = 100000, BODIES = 10000, SMALL_DIVISOR = 20, MOST_WIDTHS = ABUT_SIMD_WASM };

typedef struct batch {
    size_t count;
    abut_shape *shapes;
    abut_shape_pair *pairs;
    abut_verdict *verdicts;
    abut_contact *contacts;
} batch;

static batch batch_of_close_pairs(size_t count) {
    scene data = scene_of_close_pairs(count);
    batch self = {count, allocate(data.outline_count, sizeof(abut_shape)),
                  allocate(count, sizeof(abut_shape_pair)), allocate(count, sizeof(abut_verdict)),
                  allocate(count, sizeof(abut_contact))};
    for (size_t i = 0; i < data.outline_count; i++) {
        self.shapes[i] = shape_of(&data.outlines[i]);
    }
    for (size_t a = 0; a < data.body_count; a += 2) {
        self.pairs[a / 2] = (abut_shape_pair){
            &self.shapes[data.outline_of[a]], &self.shapes[data.outline_of[a + 1]],
            .pose_a = {.at = data.positions[a], .turn = data.turns[a]},
            .pose_b = {.at = data.positions[a + 1], .turn = data.turns[a + 1]}};
    }
    scene_release(&data);
    return self;
}

// Times a batch of overlaps and a batch of contacts. Returns the sum of the depths, which must be
// the same for every instruction set.
static double time_batch(const batch *self, abut_simd simd, size_t round, double *overlap_ns,
                         double *contact_ns) {
    abut_batch_desc desc = {.simd = simd};
    double start = seconds_now();
    abut_status overlapped = abut_overlap_batch(self->pairs, self->count, self->verdicts, &desc);
    double middle = seconds_now();
    abut_status collided = abut_collide_batch(self->pairs, self->count, self->contacts, &desc);
    keep_best(contact_ns, (seconds_now() - middle) * 1e9 / (double)self->count, round);
    keep_best(overlap_ns, (middle - start) * 1e9 / (double)self->count, round);
    require(overlapped == ABUT_OK && collided == ABUT_OK, "a batch was refused");
    double total = 0;
    for (size_t i = 0; i < self->count; i++) {
        require(self->verdicts[i].hit == self->contacts[i].hit, "overlap and contact differ");
        total += self->contacts[i].depth;
    }
    return total;
}

static void compare_lanes(result_table *table, size_t divisor, size_t rounds) {
    abut_world_desc descs[MOST_WIDTHS] = {0};
    size_t widths = 0;
    for (int simd = ABUT_SIMD_SCALAR; simd <= MOST_WIDTHS; simd++) {
        if (abut_simd_available((abut_simd)simd)) {
            descs[widths++].simd = (abut_simd)simd;
        }
    }
    double overlap[MOST_WIDTHS] = {0}, contact[MOST_WIDTHS] = {0}, step[MOST_WIDTHS] = {0};
    batch pairs = batch_of_close_pairs(PAIRS / divisor);
    for (size_t round = 0; round <= rounds; round++) {
        double scalar = time_batch(&pairs, descs[0].simd, round, overlap, contact);
        for (size_t i = 1; i < widths; i++) {
            require(time_batch(&pairs, descs[i].simd, round, &overlap[i], &contact[i]) == scalar,
                    "a lane width changed the depths");
        }
    }
    free(pairs.shapes);
    free(pairs.pairs);
    free(pairs.verdicts);
    free(pairs.contacts);
    scene data = scene_of_crowd(BODIES / divisor);
    compare_worlds(&data, descs, widths, 2 * rounds, step);
    scene_release(&data);

    table_headings(table, "Lanes|Overlap|Speed|Contact|Speed|Step|Speed");
    for (size_t i = 0; i < widths; i++) {
        table_text(table, abut_simd_name(descs[i].simd));
        table_number(table, overlap[i], " ns");
        table_number(table, overlap[0] / overlap[i], "x");
        table_number(table, contact[i], " ns");
        table_number(table, contact[0] / contact[i], "x");
        table_number(table, step[i], " ms");
        table_number(table, step[0] / step[i], "x");
    }
}

static void compare_threads(result_table *table, size_t divisor, size_t rounds) {
    abut_error error;
    abut_world_desc descs[2] = {0};
    require(abut_tasks_create(&descs[1].tasks, 2, NULL, &error) == ABUT_OK, error.message);
    table_headings(table, "Bodies|One thread|Two threads|Speed");
    for (size_t count = BODIES / 10; count <= BODIES * 10; count *= 10) {
        double ms[2];
        scene data = scene_of_crowd(count / divisor);
        compare_worlds(&data, descs, 2, 2 * rounds, ms);
        table_count(table, data.body_count);
        table_number(table, ms[0], " ms");
        table_number(table, ms[1], " ms");
        table_number(table, ms[0] / ms[1], "x");
        scene_release(&data);
    }
    abut_tasks_destroy(&descs[1].tasks);
}

void run_parallel(result_table **list, effort asked) {
    size_t divisor = asked.small ? SMALL_DIVISOR : 1;
    compare_lanes(table_start(list, "lanes", "Lane widths against scalar"), divisor, asked.rounds);
    compare_threads(table_start(list, "threads", "Two threads against one"), divisor, asked.rounds);
}
