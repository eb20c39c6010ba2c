// Reads a subcommand's arguments, and prints its help, from one table of options.
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/command.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct option_spec {
    const char *name;
    const char *value; // The name of the option's value in the help. Null if it takes no value.
    const char *help;
    // Stores `text` in `target`, or reports what is wrong with it.
    bool (*read)(const struct option_spec *option, const char *text);
    void *target;
    uint64_t min, max; // The range that read_number() accepts.
    char letter;       // The option's short form, or 0.
} option_spec;

enum { MAX_REPEATS = 256 };

typedef struct text_list {
    const char *items[MAX_REPEATS];
    size_t count;
} text_list;

bool read_flag(const option_spec *option, const char *text);     // Sets a bool.
bool read_path(const option_spec *option, const char *text);     // Sets a const char *.
bool read_number(const option_spec *option, const char *text);   // Sets a uint64_t.
bool read_length(const option_spec *option, const char *text);   // Sets a double.
bool read_size(const option_spec *option, const char *text);     // Sets an abut_vec, from WxH.
bool read_repeated(const option_spec *option, const char *text); // Adds to a text_list.

// Reads the arguments, and returns whether the subcommand should go on. If not, the help or an
// error was printed, and `status` is the exit status. `operand` receives the one argument that is
// not an option, if there is one.
bool read_arguments(const command *self, const option_spec *options, size_t count, int argc,
                    char **argv, const char **operand, exit_status *status);

// Returns `given`. If it is false, this reports that the subcommand needs `what`.
bool is_given(const command *self, bool given, const char *what);

#endif
