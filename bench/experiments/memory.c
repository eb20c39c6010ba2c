// The memory experiment: the bytes for each body and for each cell, against how many there are.
#include "common/counting_allocator.h"
#include "contenders/abut.h"
#include "experiments.h"

enum { STEPS = 3 };

static double bytes_a_body(const scene *start) {
    allocation_count used = {0};
    scene data = scene_borrow(start);
    crowd *bodies = crowd_of(&data, &(abut_world_desc){.allocator = counting_allocator(&used)});
    for (size_t step = 0; step < STEPS; step++) {
        scene_advance(&data);
        crowd_step(bodies, &data);
    }
    double bytes = (double)used.live_bytes / (double)data.body_count;
    crowd_release(bodies);
    scene_return(&data);
    return bytes;
}

static void measure_body_bytes(result_table *table, size_t most) {
    table_headings(table, "Bodies|A shape each|One shape for all");
    for (size_t count = 100; count <= most; count *= 10) {
        scene data = scene_of_crowd(count);
        table_count(table, count);
        table_number(table, bytes_a_body(&data), "");
        for (size_t i = 0; i < count; i++) {
            data.outline_of[i] = 0;
        }
        table_number(table, bytes_a_body(&data), "");
        scene_release(&data);
    }
}

static void measure_cell_bytes(result_table *table, int32_t largest_side) {
    table_headings(table, "Side|A cave|Rock in the bottom eighth");
    for (int32_t side = 64; side <= largest_side; side *= 4) {
        size_t count = (size_t)side * (size_t)side;
        cave_scene cave = cave_scene_create(side, 0);
        table_count(table, (size_t)side);
        for (int pass = 0; pass < 2; pass++) {
            allocation_count used = {0};
            abut_map *map =
                map_of(cave.cells, side, &(abut_map_desc){.allocator = counting_allocator(&used)});
            table_number(table, (double)used.live_bytes / (double)count, "");
            abut_map_destroy(map);
            for (size_t i = 0; i < count; i++) {
                cave.cells[i] = i >= count - count / 8;
            }
        }
        cave_scene_release(&cave);
    }
}

void run_memory(result_table **list, effort asked) {
    measure_body_bytes(table_start(list, "body_bytes", "Bytes a body"),
                       asked.small ? 1000 : 100000);
    measure_cell_bytes(table_start(list, "cell_bytes", "Bytes a cell"), asked.small ? 256 : 4096);
}
