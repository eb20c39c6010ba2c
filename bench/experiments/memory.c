// The bytes of a body and of a cell, against how many there are.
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

static void weigh_bodies(sheet *table, size_t most) {
    sheet_headings(table, "Bodies|A shape each|One shape for all");
    for (size_t count = 100; count <= most; count *= 10) {
        scene data = scene_of_crowd(count);
        sheet_count(table, count);
        sheet_number(table, bytes_a_body(&data), "");
        for (size_t i = 0; i < count; i++) {
            data.outline_of[i] = 0;
        }
        sheet_number(table, bytes_a_body(&data), "");
        scene_release(&data);
    }
}

static void weigh_cells(sheet *table, int32_t largest_side) {
    sheet_headings(table, "Side|A cave|Rock in the bottom eighth");
    for (int32_t side = 64; side <= largest_side; side *= 4) {
        size_t count = (size_t)side * (size_t)side;
        cavern cave = cavern_create(side, 0);
        sheet_count(table, (size_t)side);
        for (int pass = 0; pass < 2; pass++) {
            allocation_count used = {0};
            abut_map *map =
                map_of(cave.cells, side, &(abut_map_desc){.allocator = counting_allocator(&used)});
            sheet_number(table, (double)used.live_bytes / (double)count, "");
            abut_map_destroy(map);
            for (size_t i = 0; i < count; i++) {
                cave.cells[i] = i >= count - count / 8;
            }
        }
        cavern_release(&cave);
    }
}

void run_memory(sheet **list, effort asked) {
    weigh_bodies(sheet_start(list, "body_bytes", "Bytes a body"), asked.small ? 1000 : 100000);
    weigh_cells(sheet_start(list, "cell_bytes", "Bytes a cell"), asked.small ? 256 : 4096);
}
