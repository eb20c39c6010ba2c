// The list of tables, by their names on the command line.
#include "figures.h"

#include "allocate.h"

const figure_table figure_tables[FIGURE_TABLES] = {
    {"map_edit", "setting one cell, in maps of three sizes", measure_map_edits, false},
    {"map_sight", "the any-hit ray beside the closest-hit ray", measure_map_sight, false},
    {"map_rooms", "one room and a thousand, as the layers of a map", measure_map_rooms, false},
    {"map_memory", "the bytes of a full layer, and of two far tiles", measure_map_memory, false},
    {"lights", "the region that a light shows, beside outline, sort and rays", measure_lights,
     false},
    {"moves", "a single move, a platformer's, and what they allocate", measure_moves, false},
    {"terrain", "walking on and carving ground of one-pixel cells", measure_terrain, false},
    {"world_memory", "the bytes of a body, and the allocations of a step", measure_world_memory,
     false},
    {"filters", "a step beside bodies that are static or ignore each other", measure_filters,
     false},
    {"snapshot", "saving, restoring and hashing 10,000 bodies and a map", measure_snapshots, false},
    {"sprites", "pixel-exact overlap beside a plain bit-mask loop, and tracing", measure_sprites,
     false},
#ifdef LOAD_PROBE
    {"load", "loading 1 to 16 million cells. With --check, only if named", measure_loading, true},
#endif
};

void figures_add(figures *list, const char *name, double value, const char *unit,
                 const char *meaning) {
    list->items = reserve(list->items, &list->capacity, list->count + 1, sizeof(figure));
    list->items[list->count++] = (figure){list->table, name, unit, meaning, value};
}
