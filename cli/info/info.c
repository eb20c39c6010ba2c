// abut info: prints a level's layers and rooms, and what was taken as solid and why.
#include "cli/info/starting_rules.h"
#include "cli/json_output.h"
#include "cli/map_options.h"
#include "cli/printable_text.h"
#include "cli/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

// Significant digits in JSON. More would show the error of storing a file's decimal as a double.
enum { DIGITS = 15 };

static const char *kind_name(abut_layer_kind kind) {
    switch (kind) {
    case ABUT_LAYER_OBJECTS:
        return "objects";
    case ABUT_LAYER_INTGRID:
        return "intgrid";
    default:
        return "tiles";
    }
}

static const char *why_of(const abut_level_layer *layer) { return layer->why ? layer->why : ""; }

static json_t *layer_as_json(const abut_level_layer *layer) {
    return json_pack("{so ss sI sb sI sI so so*}",                  //
                     "name", json_text(layer->name),                //
                     "kind", kind_name(layer->kind),                //
                     "cells", (json_int_t)layer->cell_count,        //
                     "solid", layer->solid,                         //
                     "objects", (json_int_t)layer->object_count,    //
                     "solid_count", (json_int_t)layer->solid_count, //
                     "why", json_text(why_of(layer)),               //
                     "room", layer->room ? json_text(layer->room->name) : NULL);
}

static json_t *room_as_json(const abut_room *room) {
    return json_pack("{so so si sb}", "name", json_text(room->name), "bounds",
                     json_rect(room->bounds), "depth", (int)room->depth, "loaded", room->loaded);
}

static json_t *level_as_json(const abut_level_info *info) {
    json_t *warnings = json_array(), *layers = json_array(), *rooms = json_array();
    for (size_t i = 0; i < info->warning_count; i++) {
        warnings = json_appended(warnings, json_text(info->warnings[i].message));
    }
    for (size_t i = 0; i < info->layer_count; i++) {
        layers = json_appended(layers, layer_as_json(&info->layers[i]));
    }
    for (size_t i = 0; i < info->room_count; i++) {
        rooms = json_appended(rooms, room_as_json(&info->rooms[i]));
    }
    return json_pack("{ss so so sI so so so so sI so}",                       //
                     "orientation", abut_orientation_name(info->orientation), //
                     "tile_width", json_whole_or_real(info->tile_size.x),     //
                     "tile_height", json_whole_or_real(info->tile_size.y),    //
                     "objects", (json_int_t)info->object_count,               //
                     "warnings", warnings,                                    //
                     "layers", layers,                                        //
                     "bounds", json_rect(info->bounds),                       //
                     "weld", json_whole_or_real(info->weld),                  //
                     "welded", (json_int_t)info->welded,                      //
                     "rooms", rooms);
}

static void print_extent(abut_bounds bounds) {
    printf("%.10g x %.10g px, from (%.10g, %.10g)", bounds.max.x - bounds.min.x,
           bounds.max.y - bounds.min.y, bounds.min.x, bounds.min.y);
}

static void print_overview(const char *path, const abut_level_info *info) {
    printf("Map       ");
    print_plain(stdout, path);
    printf("\nGrid      %s, tiles of %.10g x %.10g px\n", abut_orientation_name(info->orientation),
           info->tile_size.x, info->tile_size.y);
    printf("Size      ");
    print_extent(info->bounds);
    printf("\nObjects   %zu\n", info->object_count);
    if (info->weld > 0) {
        printf("Weld      within %.10g px, which moved %zu %s\n", info->weld, info->welded,
               info->welded == 1 ? "vertex" : "vertices");
    } else {
        puts("Weld      off");
    }
    printf("Warnings  %zu\n", info->warning_count);
}

// Pads a name to `width` characters. printf() would count bytes instead.
static void print_padded(const char *name, int width) {
    printable_name shown = make_printable(name);
    printf("%s%*s", shown.text, width - shown.length, "");
}

static int widened(int width, const char *name) {
    int length = make_printable(name).length;
    return length > width ? length : width;
}

static void print_layer(const abut_level_layer *layer, int width) {
    uint64_t count = layer->kind == ABUT_LAYER_OBJECTS ? layer->object_count : layer->cell_count;
    print_padded(layer->name, width);
    printf("  %-7s  %10" PRIu64 "  ", kind_name(layer->kind), count);
    if (layer->solid) {
        printf("%10" PRIu64 "  ", layer->solid_count);
    } else {
        printf("%10s  ", "-");
    }
    print_plain(stdout, why_of(layer));
    putchar('\n');
}

static void print_layers(const abut_level_info *info) {
    int width = widened(0, "Layer");
    for (size_t i = 0; i < info->layer_count; i++) {
        width = widened(width, info->layers[i].name);
    }
    const abut_room *room = NULL;
    for (size_t i = 0; i < info->layer_count; i++) {
        const abut_level_layer *layer = &info->layers[i];
        if (i == 0 || layer->room != room) {
            room = layer->room;
            if (room) {
                printf("\nIn %s:", make_printable(room->name).text);
            }
            printf("\n%-*s  %-7s  %10s  %10s  Why\n", width, "Layer", "Kind", "Holds", "Solid");
        }
        print_layer(layer, width);
    }
}

static void print_rooms(const abut_level_info *info) {
    int width = widened(0, "Room");
    for (size_t i = 0; i < info->room_count; i++) {
        width = widened(width, info->rooms[i].name);
    }
    if (info->room_count > 0) {
        printf("\n%-*s  Loaded  Place\n", width, "Room");
    }
    for (size_t i = 0; i < info->room_count; i++) {
        const abut_room *room = &info->rooms[i];
        print_padded(room->name, width);
        printf("  %-6s  ", room->loaded ? "yes" : "no");
        print_extent(room->bounds);
        if (room->depth != 0) {
            printf(", at depth %d", (int)room->depth);
        }
        putchar('\n');
    }
}

static exit_status info_main(int argc, char **argv) {
    map_options map = {0};
    bool json = false;
    const option_spec table[] = {
        {"json", NULL, "Print one line of JSON", read_flag, .target = &json},
        {"write-rules", "FILE", "Write a rules file to start from, for --rules", read_path,
         .target = (void *)&map.output},
        MAP_OPTIONS(&map)};
    exit_status status = STATUS_DONE;
    if (!read_arguments(&info_command, table, COUNT(table), argc, argv, &map.path, &status)) {
        return status;
    }
    if (!is_given(&info_command, map.path, "a MAP") || !map_options_check(&map)) {
        return STATUS_USAGE;
    }
    if (map.output && access(map.output, F_OK) == 0) {
        report_error("%s: cannot write: it exists, and starting rules replace no file", map.output);
        return STATUS_FAILED;
    }
    abut_level *level = map_load(&map);
    if (!level) {
        return STATUS_FAILED;
    }
    abut_level_info info = abut_level_describe(level);
    if (json) {
        status = print_json(level_as_json(&info), DIGITS) ? STATUS_DONE : STATUS_FAILED;
    } else {
        print_overview(map.path, &info);
        print_layers(&info);
        print_rooms(&info);
    }
    if (status == STATUS_DONE && map.output && !write_starting_rules(level, map.output)) {
        status = STATUS_FAILED;
    }
    abut_level_destroy(level);
    return status;
}

const command info_command = {
    .name = "info",
    .arguments = "MAP [OPTIONS]",
    .summary = "Say what a map holds, and what was taken as solid and why",
    .description = "Lists a map's layers and rooms. For each layer it says how many cells or\n"
                   "objects it holds, how many of them are solid, and by which rule.\n",
    .examples = "  abut info level.tmx\n"
                "  abut info level.tmx --solid Ground --json\n"
                "  abut info level.tmx --write-rules rules.json\n",
    .main = info_main};
