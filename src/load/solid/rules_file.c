// Checks the type of every value, and refuses unknown keys, so that a typo cannot pass for a rule
// that matches everything.
#include "load/solid/rules_file.h"

#include "base/error.h"
#include "load/build/shapes.h"
#include "load/common/errors.h"
#include "load/common/memory.h"
#include "load/parse/json_values.h"
#include "load/parse/parse_file.h"

#include <stdio.h>

// Every tile and object is tested against each rule, and every layer against each name.
enum { MOST_ITEMS = 4096 };

typedef struct rule_reader {
    load_state *load;
    const doc_node *root;
    size_t number; // Of the rule, from 1. Zero outside the rules.
    json_t *object;
} rule_reader;

static void refuse(const rule_reader *reader, const char *key, const char *cause) {
    char place[32] = "";
    if (reader->number > 0) {
        snprintf(place, sizeof place, "rule %zu: ", reader->number);
    }
    ab_load_fail(reader->load, &(doc_node){.kind = "", .path = reader->root->path}, ABUT_BAD_DATA,
                 "%s\"%.40s\" %s", place, key, cause);
}

// `known` is the allowed keys, with a comma and a space after each but the last.
static void check_keys(const rule_reader *reader, json_t *object, const char *known) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value) {
        char list[256], wanted[48], cause[256];
        snprintf(list, sizeof list, " %s,", known);
        snprintf(wanted, sizeof wanted, " %.40s,", key);
        snprintf(cause, sizeof cause, "is not a known key; the keys are %s", known);
        if (!strstr(list, wanted) || strchr(key, ',')) {
            refuse(reader, key, cause);
        }
    }
}

// Returns `value` if it `is_right`, and else null. A value that is there but is not right is
// refused with the words `wanted`.
static json_t *expect(const rule_reader *reader, const char *key, json_t *value, bool is_right,
                      const char *wanted) {
    if (value && !is_right) {
        refuse(reader, key, wanted);
    }
    return is_right ? value : NULL;
}

static const char *read_text(const rule_reader *reader, const char *key) {
    json_t *value = json_object_get(reader->object, key);
    return json_string_value(expect(reader, key, value, json_is_string(value), "must be a text"));
}

static bool read_flag(const rule_reader *reader, const char *key) {
    json_t *value = json_object_get(reader->object, key);
    return json_is_true(
        expect(reader, key, value, json_is_boolean(value), "must be true or false"));
}

static uint64_t read_whole(const rule_reader *reader, const char *key, json_int_t least,
                           json_int_t most) {
    json_t *value = json_object_get(reader->object, key);
    json_int_t whole = json_integer_value(value);
    char wanted[80];
    snprintf(wanted, sizeof wanted,
             "must be a whole number from %" JSON_INTEGER_FORMAT " to %" JSON_INTEGER_FORMAT, least,
             most);
    bool is_right = json_is_integer(value) && whole >= least && whole <= most;
    return expect(reader, key, value, is_right, wanted) ? (uint64_t)whole : 0;
}

static json_t *read_list(const rule_reader *reader, const char *key) {
    json_t *value = json_object_get(reader->object, key);
    return expect(reader, key, value, json_is_array(value) && json_array_size(value) <= MOST_ITEMS,
                  "must be a list of at most 4096 items");
}

static double as_number(const rule_reader *reader, const char *key, json_t *value, bool is_size) {
    double number = json_number_value(value);
    bool is_right =
        json_is_number(value) && (is_size ? check_size(number) : check_number(number)) == ABUT_OK;
    return json_number_value(
        expect(reader, key, value, is_right,
               is_size ? "must hold only numbers of 0 or more" : "must hold only numbers"));
}

static abut_vec as_pair(const rule_reader *reader, const char *key, json_t *value, bool is_size) {
    json_t *pair = expect(reader, key, value, json_array_size(value) == 2,
                          "needs a pair of numbers, like [0, 16]");
    abut_vec result;
    result.x = as_number(reader, key, json_array_get(pair, 0), is_size);
    result.y = as_number(reader, key, json_array_get(pair, 1), is_size);
    return result;
}

static abut_gaps read_gaps(const rule_reader *reader) {
    json_t *gaps = json_object_get(reader->object, "gaps");
    gaps = expect(reader, "gaps", gaps, json_is_object(gaps), "must be like {\"top\": 4}");
    check_keys(reader, gaps, "top, bottom, left, right");
    return (abut_gaps){as_number(reader, "gaps", json_object_get(gaps, "top"), true),
                       as_number(reader, "gaps", json_object_get(gaps, "bottom"), true),
                       as_number(reader, "gaps", json_object_get(gaps, "left"), true),
                       as_number(reader, "gaps", json_object_get(gaps, "right"), true)};
}

static uint32_t read_faces_off(const rule_reader *reader) {
    static const struct {
        const char *name;
        uint32_t side;
    } sides[] = {
        {"top", ABUT_TOP}, {"bottom", ABUT_BOTTOM}, {"left", ABUT_LEFT}, {"right", ABUT_RIGHT}};
    json_t *list = read_list(reader, "faces_off");
    uint32_t faces = read_flag(reader, "one_way") ? ABUT_PLANK : 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name = json_string_value(json_array_get(list, i));
        uint32_t side = 0;
        for (size_t k = 0; name && k < sizeof sides / sizeof *sides; k++) {
            side |= strcmp(name, sides[k].name) == 0 ? sides[k].side : 0;
        }
        expect(reader, "faces_off", list, side != 0,
               "may hold only \"top\", \"bottom\", \"left\" and \"right\"");
        faces |= side;
    }
    return faces;
}

static void read_heights(const rule_reader *reader, abut_tile_desc *tile) {
    json_t *list = read_list(reader, "heights");
    double *heights =
        list ? ab_scratch_new(reader->load, json_array_size(list), sizeof *heights) : NULL;
    tile->heights = heights;
    for (; heights && tile->height_count < json_array_size(list); tile->height_count++) {
        heights[tile->height_count] =
            as_number(reader, "heights", json_array_get(list, tile->height_count), true);
    }
}

// The shapes are owned by `load->rule_shapes`, and the rule gets a copy that will not move.
static void read_polygons(const rule_reader *reader, abut_tile_desc *tile) {
    load_state *load = reader->load;
    json_t *list = read_list(reader, "polygons");
    abut_shape *shapes = list ? ab_scratch_new(load, json_array_size(list), sizeof *shapes) : NULL;
    tile->shapes = shapes;
    for (; shapes && tile->shape_count < json_array_size(list) && load_ok(load);
         tile->shape_count++) {
        json_t *outline = json_array_get(list, tile->shape_count);
        size_t count = json_array_size(outline);
        abut_vec *points = ab_scratch_new(load, count, sizeof *points);
        for (size_t i = 0; points && i < count; i++) {
            points[i] = as_pair(reader, "polygons", json_array_get(outline, i), false);
        }
        abut_error error;
        abut_shape shape = shapes[tile->shape_count] = abut_polygon(
            points, count, &(abut_shape_desc){.allocator = load->desc.allocator}, &error);
        ab_keep_shape(load, shape, &load->rule_shapes);
        if (shape.status != ABUT_OK) {
            char cause[256];
            snprintf(cause, sizeof cause, "has a bad outline: %.200s", error.message);
            refuse(reader, "polygons", cause);
        }
    }
}

static void read_filled_part(const rule_reader *reader, abut_tile_desc *tile) {
    static const char *const kinds[] = {"gaps", "slope", "heights", "polygons"};
    for (size_t i = 0, given = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (json_object_get(reader->object, kinds[i]) && given++ > 0) {
            refuse(reader, kinds[i], "cannot go with another of gaps, slope, heights and polygons");
        }
    }
    tile->gaps = read_gaps(reader);
    abut_vec slope = as_pair(reader, "slope", json_object_get(reader->object, "slope"), true);
    tile->slope.left = slope.x;
    tile->slope.right = slope.y;
    read_heights(reader, tile);
    read_polygons(reader, tile);
    tile->size = as_pair(reader, "size", json_object_get(reader->object, "size"), true);
    tile->shift = as_pair(reader, "shift", json_object_get(reader->object, "shift"), false);
    tile->shapeless = read_flag(reader, "shapeless");
}

static void read_conditions(const rule_reader *reader, abut_load_rule *rule) {
    const char *layer = read_text(reader, "layer"), *group = read_text(reader, "group");
    rule->layer = layer ? layer : group;
    rule->no_groups = layer != NULL;
    if (layer && group) {
        refuse(reader, "group", "cannot go with \"layer\"");
    }
    rule->class_name = read_text(reader, "class");
    rule->property = read_text(reader, "property");
    json_t *value = json_object_get(reader->object, "value");
    bool is_plain = !json_is_array(value) && !json_is_object(value) && !json_is_null(value);
    value = expect(reader, "value", value, is_plain && rule->property,
                   "must be a text, a number, true or false, and needs a \"property\"");
    rule->value = value ? ab_json_text(reader->load, value) : NULL;
    rule->first = (uint32_t)read_whole(reader, "first", 1, ABUT_CELL_ID);
    rule->last = (uint32_t)read_whole(reader, "last", rule->first, ABUT_CELL_ID);
    if (rule->last && !rule->first) {
        refuse(reader, "last", "needs a \"first\"");
    }
}

static abut_load_rule read_rule(const rule_reader *reader) {
    abut_load_rule rule = {0};
    check_keys(reader, reader->object,
               "layer, group, class, property, value, first, last, passable, one_way, faces_off, "
               "category, "
               "user, gaps, slope, heights, polygons, size, shift, shapeless, comment");
    read_conditions(reader, &rule);
    read_filled_part(reader, &rule.tile);
    rule.tile.passable = read_flag(reader, "passable");
    rule.tile.faces_off = read_faces_off(reader);
    rule.all_faces = !rule.tile.faces_off && (json_object_get(reader->object, "one_way") ||
                                              json_object_get(reader->object, "faces_off"));
    rule.tile.category = (uint32_t)read_whole(reader, "category", 0, UINT32_MAX);
    rule.tile.user = read_whole(reader, "user", 0, INT64_MAX);
    return rule;
}

// Returns a copy of an array in the scratch arena, with room for `more` items after it.
static void *with_room(load_state *load, const void *items, size_t count, size_t more,
                       size_t item_size) {
    void *copy = ab_scratch_new(load, count + more, item_size);
    return copy && count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

void ab_read_rules_file(load_state *load) {
    abut_load_desc *desc = &load->desc;
    const doc_node *root = desc->rules_file && load_ok(load)
                               ? ab_parse_settings_file(load, desc->rules_file, DOC_RULES)
                               : NULL;
    if (!root) {
        return;
    }
    rule_reader reader = {load, root, 0, root->json};
    check_keys(&reader, root->json, "solid_layers, rules, comment");
    json_t *names = read_list(&reader, "solid_layers"), *list = read_list(&reader, "rules");
    const char **layers =
        (const char **)with_room(load, (const void *)desc->solid_layers, desc->solid_layer_count,
                                 json_array_size(names), sizeof *layers);
    abut_load_rule *rules =
        with_room(load, desc->rules, desc->rule_count, json_array_size(list), sizeof *rules);
    if (!load_ok(load)) {
        return;
    }
    desc->solid_layers = layers;
    desc->rules = rules;
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        expect(&reader, "solid_layers", names, name != NULL, "must hold only names");
        layers[desc->solid_layer_count++] = name;
    }
    for (size_t i = 0; i < json_array_size(list) && load_ok(load); i++) {
        reader.object = json_array_get(list, i);
        reader.number = i + 1;
        expect(&reader, "rules", list, json_is_object(reader.object), "must hold only objects");
        rules[desc->rule_count++] = read_rule(&reader);
    }
}
