// Runs the built command as a user does, in a temporary folder.
#ifndef TESTS_CLI_PROGRAM_H
#define TESTS_CLI_PROGRAM_H

#include "support/check.h"

#include <jansson.h>

typedef struct outcome {
    int status;
    char out[4096], err[4096];
} outcome;

// The set-up and tear-down of a group of tests: they make and enter an empty folder, and remove it.
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

// The folder in which the tests were started.
const char *project_root(void);

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define ABUT(...) run_abut(WORDS(__VA_ARGS__))

outcome run_abut(const char *const *arguments);

// Runs the command with the file `input` as standard input. The outcome holds only the start of
// standard output, and all of it stays in the file "stdout".
outcome run_abut_on(const char *input, const char *const *arguments);

// Parses the one line of JSON from a run that must have succeeded. The caller releases it.
json_t *answer_of(outcome result);
json_int_t number_in(const json_t *answer, const char *key);
const char *text_in(const json_t *answer, const char *key);

void assert_contains(const char *text, const char *part);

// Asserts that the run exited with `status`, and printed only one line, on standard error, that
// contains `culprit` and `cause`.
void assert_refused(outcome result, int status, const char *culprit, const char *cause);

void write_file(const char *path, const char *text);

// Reads as much of a file as fits in `text`.
void read_file(const char *path, char *text, size_t size);

// Writes a Tiled JSON map of 16-pixel cells with one layer, "Ground", from rows of '#' and '.'.
void write_map(const char *path, const char *const *rows);

#endif
