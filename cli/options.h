// Reads a subcommand's arguments, and prints its help, from one table of options.
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/command.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct option_spec {
    const char *name;
    const char *value; // What the help calls its value. Null if it takes none.
    const char *help;
    // Stores `text` in `target`, or reports what is wrong with it.
    bool (*read)(const struct option_spec *option, const char *text);
    void *target;
    uint64_t min, max; // For read_number().
    char letter;       // Its short form, if it has one.
} option_spec;

enum { MAX_REPEATS = 256 };

typedef struct text_list {
    const char *items[MAX_REPEATS];
    size_t count;
} text_list;

bool read_flag(const option_spec *option, const char *text);     // Sets a bool.
bool read_number(const option_spec *option, const char *text);   // Sets a uint64_t.
bool read_length(const option_spec *option, const char *text);   // Sets a double.
bool read_size(const option_spec *option, const char *text);     // Sets an abut_vec, from WxH.
bool read_repeated(const option_spec *option, const char *text); // Adds to a text_list.

// Whether the subcommand should go on. If not, the help or an error was printed, and `status` is
// what to exit with. `operand` receives the one argument that is not an option, if there is one.
bool read_arguments(const command *self, const option_spec *options, size_t count, int argc,
                    char **argv, const char **operand, exit_status *status);

// Whether something that the subcommand cannot do without was given. If not, it is wrong usage.
bool is_given(const command *self, bool given, const char *what);

#endif
