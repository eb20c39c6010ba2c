// Checks the type and range of Jansson's values. A field's path is spelled out only for an error,
// by following its parents.
#include "cli/query/field.h"

#include "cli/query/spelling_hint.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

// The library's own limit on numbers. It is checked here too, so that the error can name the field.
static const double largest_number = 1e15;

field field_member(const field *object, const char *key) {
    return (field){json_object_get(object->value, key), object, key, 0, object->why};
}

field field_item(const field *list, size_t index) {
    return (field){json_array_get(list->value, index), list, NULL, index, list->why};
}

static void write_path(const field *place, char *text, size_t size) {
    if (!place->parent) {
        return;
    }
    write_path(place->parent, text, size);
    size_t used = strlen(text);
    if (place->key) {
        snprintf(text + used, size - used, "%s%s", used > 0 ? "." : "", place->key);
    } else {
        snprintf(text + used, size - used, "[%zu]", place->index);
    }
}

void refuse(field culprit, const char *format, ...) {
    char place[sizeof(refusal) / 2] = "";
    write_path(&culprit, place, sizeof place);
    char *text = culprit.why->text;
    size_t used = (size_t)snprintf(text, sizeof(refusal), "%s%s", place, place[0] ? ": " : "");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, sizeof(refusal) - used, format, arguments);
    va_end(arguments);
}

bool check_status(field culprit, abut_status status, const abut_error *error) {
    if (status != ABUT_OK) {
        bool explained = error && error->status == status;
        refuse(culprit, "%s", explained ? error->message : abut_status_text(status));
    }
    return status == ABUT_OK;
}

void *allocate_for(field list, size_t count, size_t size) {
    void *block = calloc(count > 0 ? count : 1, size);
    if (!block) {
        check_status(list, ABUT_OUT_OF_MEMORY, NULL);
    }
    return block;
}

static bool expect(field subject, bool as_expected, const char *form) {
    static const char *const found[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",  [JSON_STRING] = "a string",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null"};
    if (!subject.value) {
        refuse(subject, "missing; expected %s", form);
    } else if (!as_expected) {
        refuse(subject, "expected %s, but got %s", form, found[json_typeof(subject.value)]);
    }
    return as_expected;
}

static bool find_word(field culprit, const char *word, const char *noun, const char *const *choices,
                      size_t *index) {
    for (*index = 0; choices[*index]; ++*index) {
        if (strcmp(word, choices[*index]) == 0) {
            return true;
        }
    }
    refuse(culprit, "unknown %s '%.40s'; %s", noun, word, hint_for(word, choices).text);
    return false;
}

bool expect_object(field object, const char *const *keys) {
    if (!expect(object, json_is_object(object.value), "an object")) {
        return false;
    }
    for (void *entry = keys ? json_object_iter(object.value) : NULL; entry;
         entry = json_object_iter_next(object.value, entry)) {
        size_t index = 0;
        if (!find_word(object, json_object_iter_key(entry), "key", keys, &index)) {
            return false;
        }
    }
    return true;
}

bool expect_list(field list, const char *form, size_t *count) {
    *count = json_array_size(list.value);
    return expect(list, json_is_array(list.value), form);
}

bool field_choice(field word, const char *noun, const char *const *choices, size_t *chosen) {
    const char *text = json_string_value(word.value);
    if (!text) {
        refuse(word, "%s; %s", word.value ? "not a string" : "missing", hint_for("", choices).text);
        return false;
    }
    return find_word(word, text, noun, choices, chosen);
}

bool field_number(field number, double *result) {
    *result = json_number_value(number.value);
    return expect(number, json_is_number(number.value), "a number") &&
           check_status(number, fabs(*result) <= largest_number ? ABUT_OK : ABUT_OUT_OF_RANGE,
                        NULL);
}

bool field_numbers(field list, const char *form, size_t count, double *results) {
    size_t given = 0;
    if (!expect_list(list, form, &given)) {
        return false;
    }
    if (given != count) {
        refuse(list, "expected %zu numbers, %s, but got %zu", count, form, given);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!field_number(field_item(&list, i), &results[i])) {
            return false;
        }
    }
    return true;
}

bool field_vec(field list, abut_vec *result) {
    double xy[2] = {0};
    bool good = field_numbers(list, "[x, y]", 2, xy);
    *result = (abut_vec){xy[0], xy[1]};
    return good;
}

bool optional_flag(field flag, bool *result) {
    if (!flag.value) {
        return true;
    }
    *result = json_is_true(flag.value);
    return expect(flag, json_is_boolean(flag.value), "true or false");
}

bool optional_number(field number, double *result) {
    return !number.value || field_number(number, result);
}

bool optional_vec(field list, abut_vec *result) { return !list.value || field_vec(list, result); }
