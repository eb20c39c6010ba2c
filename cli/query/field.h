// Reads the values of a request. Each knows its place, so a refusal can name it: "a.polygon[2]".
// A reader returns false once it has refused the request.
#ifndef CLI_QUERY_FIELD_H
#define CLI_QUERY_FIELD_H

#include <abut/base.h>
#include <jansson.h>

typedef struct refusal {
    char text[1024];
} refusal;

typedef struct field {
    json_t *value;              // Null if it is missing.
    const struct field *parent; // Null for the whole request. Must outlive this field.
    const char *key;            // Null for an item of a list.
    size_t index;
    refusal *why;
} field;

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

field member(const field *object, const char *key);
field item(const field *list, size_t index);

// Records the field's place and the cause.
void refuse(field culprit, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Whether `status` is ABUT_OK. `error` may be null.
bool accepted(field culprit, abut_status status, const abut_error *error);

// Zeroed room for what a list holds, for the caller to free. Null if it refused.
void *allocate_for(field list, size_t count, size_t size);

// An object with no key but the null-terminated `keys`; with any key, if that is null.
bool expect_object(field object, const char *const *keys);

// `form` shows what is expected, such as "[[x, y], ...]".
bool expect_list(field list, const char *form, size_t *count);

// One of the null-terminated `choices`, as its index. `noun` says what they are.
bool field_choice(field word, const char *noun, const char *const *choices, size_t *chosen);

bool field_number(field number, double *result);
bool field_numbers(field list, const char *form, size_t count, double *results);
bool field_vec(field list, abut_vec *result);

// These leave `result` as it was if the field is missing.
bool optional_flag(field flag, bool *result);
bool optional_number(field number, double *result);
bool optional_vec(field list, abut_vec *result);

#endif
