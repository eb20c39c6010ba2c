// Sorts each layer's tiles and objects into groups: one for each class, one for each IntGrid value
// that has no name, and one for the rest. A group that is all solid or all passable gets a rule
// that says so. A mixed group gets none, and so keeps the default.
#include "cli/info/starting_rules.h"

#include "cli/json_output.h"
#include "cli/output_file.h"
#include "cli/report.h"
#include "cli/visit_tiles.h"

#include <stdlib.h>
#include <string.h>

enum { HAS_SOLID = 1, HAS_PASSABLE = 2, MIXED = HAS_SOLID | HAS_PASSABLE };

// A rules file may hold no more.
enum { MOST_RULES = 4096 };

// A group's key is '=' and its class, or '#' and its IntGrid value, or empty for the rest.
typedef struct grouping {
    const abut_level *level;
    const abut_level_layer *layer;
    json_t *groups; // For the current layer's name: maps each key to its HAS_ bits.
    uint32_t last_id;
    bool failed;
} grouping;

static void add_item(grouping *self, const char *class_name, uint32_t id, bool solid) {
    json_t *key = *class_name                               ? json_sprintf("=%s", class_name)
                  : self->layer->kind == ABUT_LAYER_INTGRID ? json_sprintf("#%u", (unsigned)id)
                                                            : json_string("");
    const char *text = json_string_value(key);
    json_int_t bits = json_integer_value(json_object_get(self->groups, text));
    self->failed |=
        json_object_set_new(self->groups, text,
                            json_integer(bits | (solid ? HAS_SOLID : HAS_PASSABLE))) != 0;
    json_decref(key);
}

static bool add_tile(void *context, const abut_tile *tile) {
    grouping *self = context;
    if (tile->id != self->last_id) {
        self->last_id = tile->id;
        const abut_level_tile *described = abut_level_tile_met(
            self->level, (abut_tile_ref){.layer = self->layer->layer, .id = tile->id});
        add_item(self, described ? described->class_name : "", tile->id, tile->solid);
    }
    return !self->failed;
}

// Returns an object that maps each layer's name to its groups, or null on failure.
static json_t *group_items(abut_level *level) {
    abut_level_info info = abut_level_describe(level);
    json_t *layers = json_object();
    grouping self = {.level = level};
    const abut_object *object = info.objects;
    for (size_t i = 0; i < info.layer_count && !self.failed; i++) {
        self.layer = &info.layers[i];
        if (!json_object_get(layers, self.layer->name)) {
            json_object_set_new(layers, self.layer->name, json_object());
        }
        self.groups = json_object_get(layers, self.layer->name);
        self.last_id = 0;
        if (self.layer->cell_count > 0) {
            self.failed |=
                visit_tiles(abut_level_map(level), self.layer->layer, add_tile, &self) != ABUT_OK;
        }
        for (; object < info.objects + info.object_count && object->layer == self.layer; object++) {
            // No rule can make a point or a text collide.
            if (object->bounds.min.x < object->bounds.max.x ||
                object->bounds.min.y < object->bounds.max.y) {
                add_item(&self, object->class_name, 0, object->solid);
            }
        }
    }
    if (self.failed) {
        json_decref(layers);
    }
    return self.failed ? NULL : layers;
}

// Writes one rule on a line of its own. `count` is how many have been written.
static bool write_rule(FILE *stream, const char *layer, const char *key, json_int_t bits,
                       size_t *count) {
    if (*count == MOST_RULES) {
        return true;
    }
    fputs((*count)++ > 0 ? ",\n    " : "\n    ", stream);
    return write_json(stream,
                      json_pack("{ss ss* so* sb}", "layer", layer,     //
                                "class", *key == '=' ? key + 1 : NULL, //
                                "first",
                                *key == '#' ? json_integer(strtoll(key + 1, NULL, 10)) : NULL, //
                                "passable", bits == HAS_PASSABLE),
                      0);
}

static bool write_rules_of_layer(FILE *stream, const char *layer, json_t *groups, size_t *count) {
    const char *key = NULL;
    json_t *value = NULL;
    bool good = true, any_mixed = false;
    json_object_foreach(groups, key, value) {
        json_int_t bits = json_integer_value(value);
        any_mixed |= bits == MIXED;
        good = good && (!*key || bits == MIXED || write_rule(stream, layer, key, bits, count));
    }
    // The rule for the rest names only the layer, so it would also catch a mixed group.
    json_int_t rest = json_integer_value(json_object_get(groups, ""));
    return good && (!rest || any_mixed || write_rule(stream, layer, "", rest, count));
}

bool write_starting_rules(abut_level *level, const char *path) {
    char *text = NULL;
    size_t size = 0, count = 0;
    json_t *layers = group_items(level);
    FILE *stream = layers ? open_memstream(&text, &size) : NULL;
    bool good = stream;
    if (stream) {
        fputs("{\n  \"comment\": \"The first rule that matches wins. A rule may also set one_way, "
              "slope, gaps or category.\",\n  \"rules\": [",
              stream);
        const char *name = NULL;
        json_t *groups = NULL;
        json_object_foreach(layers, name, groups) {
            good = good && write_rules_of_layer(stream, name, groups, &count);
        }
        fputs("\n  ]\n}\n", stream);
    }
    if (!stream || fclose(stream) != 0) {
        report_out_of_memory();
        good = false;
    }
    good = good && output_file_write(path, text, size);
    free(text);
    json_decref(layers);
    return good;
}
