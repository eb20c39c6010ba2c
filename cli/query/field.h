// Reads the values of a request. A field is a JSON value together with its path in the request, so
// that an error can name it, as in "a.polygon[2]". To refuse a request is to record such an error.
// Each function that returns bool has refused the request if it returns false.
#ifndef CLI_QUERY_FIELD_H
#define CLI_QUERY_FIELD_H

#include <abut/base.h>
#include <jansson.h>

typedef struct refusal {
    char text[1024];
} refusal;

typedef struct field {
    json_t *value;              // Null if the request does not have this field.
    const struct field *parent; // Null for the whole request. Must outlive this field.
    const char *key;            // Null for an item of a list.
    size_t index;
    // Where refuse() puts the error. All of a request's fields share it.
    refusal *why;
} field;

// A null-terminated list of strings.
#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

field field_member(const field *object, const char *key);
field field_item(const field *list, size_t index);

// Records an error: the path of `culprit`, and then the formatted cause.
void refuse(field culprit, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Returns whether `status` is ABUT_OK, and refuses the request if not. `error` may be null.
bool check_status(field culprit, abut_status status, const abut_error *error);

// Allocates zeroed memory for a list's items, which the caller frees. Refuses the request and
// returns null if memory ran out.
void *allocate_for(field list, size_t count, size_t size);

// Checks for an object that has no keys but the null-terminated `keys`. If `keys` is null, any key
// is allowed.
bool expect_object(field object, const char *const *keys);

// Checks for a list, and gives its length. `form` shows in an error what was expected, such as
// "[[x, y], ...]".
bool expect_list(field list, const char *form, size_t *count);

// Reads a string that must be one of the null-terminated `choices`, and gives its index. `noun`
// says in an error what the choices are.
bool field_choice(field word, const char *noun, const char *const *choices, size_t *chosen);

bool field_number(field number, double *result);
bool field_numbers(field list, const char *form, size_t count, double *results);
bool field_vec(field list, abut_vec *result);

// These leave `result` as it was if the field is missing.
bool optional_flag(field flag, bool *result);
bool optional_number(field number, double *result);
bool optional_vec(field list, abut_vec *result);

#endif
