// Helpers for LDtk files and Tiled worlds, whose readers use Jansson's values directly. Those files
// are not converted to a full tree of nodes, as Tiled maps are.
#ifndef ABUT_LOAD_PARSE_JSON_VALUES_H
#define ABUT_LOAD_PARSE_JSON_VALUES_H

#include "load/document.h"
#include "load/loader.h"

#include <jansson.h>

// Takes over the caller's reference to `value`, and keeps the value alive until the load ends.
// Returns `value`. A null `value` fails the load as out of memory.
json_t *ab_json_hold(load_state *load, json_t *value);

// Releases every value that was passed to ab_json_hold().
void ab_json_release_all(load_state *load);

// Wraps a JSON object in a node that has the object's members as attributes, and no children.
// `name_key` is the member whose value names the node in messages, or null. Returns null on
// failure.
doc_node *ab_json_node(load_state *load, const doc_node *parent, const char *kind, json_t *object,
                       const char *name_key);

// Wraps a file's top-level JSON object in a node, and makes that node the only child of `file`.
void ab_doc_wrap_json(load_state *load, doc_node *file, const char *kind, json_t *root);

// Returns the node's member `key`, and fails the load if the member is not a list. A missing or
// null member gives a null pointer, which Jansson treats as an empty list.
json_t *ab_json_list(load_state *load, const doc_node *node, const char *key);

enum { JSON_NUMBER_SIZE = 40 };

// Returns a value as text, with `number` as the buffer for a number, which loses no precision. A
// list, an object or null becomes "?", which is neither a number nor a truth value.
const char *ab_json_as_text(const json_t *value, char number[JSON_NUMBER_SIZE]);

// The same, as text that lasts until the load ends. JSON's null gives a null pointer.
const char *ab_json_text(load_state *load, const json_t *value);

// Reads a JSON integer or real, and returns whether it is a whole number from `least` to `most`.
static inline bool json_to_int32(const json_t *value, double least, double most, int32_t *whole) {
    double number = json_number_value(value);
    bool good = json_is_number(value) && number >= least && number <= most;
    *whole = good ? (int32_t)number : 0;
    return good && *whole == number;
}

#endif
