// abut-bench-probe FILE [CSV_TILE_SIZE]: loads one level, and prints the seconds that this took,
// the process's peak memory in bytes and the level's solid cells. It is a program of its own so
// that the peak covers the parsers' malloc, and nothing of the benchmark's.
#include <abut/load.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Returns the peak resident memory, or 0 where there is no /proc. getrusage() would give the
// parent's peak, if that is higher.
static double peak_bytes(void) {
    static const char KEY[] = "VmHWM:";
    FILE *status = fopen("/proc/self/status", "r");
    if (!status) {
        return 0;
    }
    double peak = 0;
    for (char line[256]; fgets(line, sizeof line, status);) {
        if (strncmp(line, KEY, strlen(KEY)) == 0) {
            peak = 1024 * strtod(line + strlen(KEY), NULL);
        }
    }
    fclose(status);
    return peak;
}

int main(int argc, char **argv) {
    double tile = argc > 2 ? strtod(argv[2], NULL) : 0;
    abut_error error;
    struct timespec start, end;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    abut_level *level =
        abut_level_load(argv[1], &(abut_load_desc){.csv_tile_size = {tile, tile}}, &error);
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
    if (!level) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    const abut_map *map = abut_level_map(level);
    printf("%.9f %.0f %.0f\n",
           (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) / 1e9,
           peak_bytes(), (double)abut_map_layer_info(map, abut_map_next_layer(map, 0)).solid_count);
    abut_level_destroy(level);
    return EXIT_SUCCESS;
}
