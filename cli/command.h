// The subcommands. To add one, define it in a file of its own and list it here and in main.c.
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef enum exit_status {
    STATUS_DONE = 0,
    STATUS_FAILED = 1, // Bad input, or a check that did not pass.
    STATUS_USAGE = 2
} exit_status;

typedef struct command {
    const char *name;
    const char *arguments;   // What follows the name in the usage line.
    const char *summary;     // One line.
    const char *description; // The help's text. Each line ends in a newline.
    const char *examples;    // Each line is indented, and ends in a newline.
    // argv[0] is the subcommand's name.
    exit_status (*main)(int argc, char **argv);
} command;

extern const command run_command, query_command, info_command, render_command, check_command,
    bake_command, trace_command;

#endif
