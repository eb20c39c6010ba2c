// Runs the built command as a user does, in a folder of its own.
#ifndef TESTS_CLI_PROGRAM_H
#define TESTS_CLI_PROGRAM_H

#include "support/check.h"

#include <jansson.h>

typedef struct outcome {
    int status;
    char out[4096], err[4096];
} outcome;

// A group's set-up and tear-down: they enter a new, empty folder, and remove it.
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

// Where the tests were started.
const char *project_root(void);

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define ABUT(...) run_abut(WORDS(__VA_ARGS__))

outcome run_abut(const char *const *arguments);

// With the file `input` as standard input. All of standard output stays in the file "stdout".
outcome run_abut_on(const char *input, const char *const *arguments);

// The answer of a run that must have succeeded, for the caller to release.
json_t *answer_of(outcome result);
json_int_t number_in(const json_t *answer, const char *key);
const char *text_in(const json_t *answer, const char *key);

void assert_contains(const char *text, const char *part);

// Nothing but one line on standard error, which names the culprit and the cause.
void assert_refused(outcome result, int status, const char *culprit, const char *cause);

void write_file(const char *path, const char *text);

// Reads as much as fits.
void read_file(const char *path, char *text, size_t size);

// A Tiled map of 16-pixel cells with one layer, "Ground", from rows of '#' and '.'.
void write_map(const char *path, const char *const *rows);

#endif
