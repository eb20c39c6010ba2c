// abut bake: writes a level as one file that the core library opens without the loader.
#include "cli/map_options.h"
#include "cli/output_file.h"
#include "cli/report.h"

#include <stdlib.h>

static bool write_level(const abut_level *level, const char *path) {
    abut_error error;
    size_t size = 0;
    if (!succeeded(abut_level_bake(level, NULL, 0, &size, &error), "bake", &error)) {
        return false;
    }
    void *bytes = malloc(size);
    if (!bytes) {
        report_out_of_memory();
        return false;
    }
    bool done = succeeded(abut_level_bake(level, bytes, size, NULL, &error), "bake", &error) &&
                output_file_write(path, bytes, size);
    free(bytes);
    return done;
}

static exit_status bake_main(int argc, char **argv) {
    map_options map = {0};
    const option_spec table[] = {{"output", "FILE", "The file to write", read_path,
                                  .target = (void *)&map.output, .letter = 'o'},
                                 MAP_OPTIONS(&map)};
    exit_status status = STATUS_DONE;
    if (!read_arguments(&bake_command, table, COUNT(table), argc, argv, &map.path, &status)) {
        return status;
    }
    if (!map.path || !map.output) {
        report_error("bake: needs %s; see 'abut bake --help'", map.path ? "-o FILE" : "a MAP");
        return STATUS_USAGE;
    }
    if (!map_options_check(&map)) {
        return STATUS_USAGE;
    }
    abut_level *level = map_load(&map);
    bool done = level && write_level(level, map.output);
    abut_level_destroy(level);
    return done ? STATUS_DONE : STATUS_FAILED;
}

const command bake_command = {
    .name = "bake",
    .arguments = "MAP -o FILE.abut [OPTIONS]",
    .summary = "Write a map as a file that the core library opens with no dependencies",
    .description = "Writes a map's layers, tiles, objects and properties as one portable file for\n"
                   "abut_level_open(). Every command takes that file as its MAP.\n",
    .examples = "  abut bake level.tmx --solid Ground -o level.abut\n",
    .main = bake_main};
