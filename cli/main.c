// The entry point of the abut command: finds the subcommand and runs it.
#include "cli/command.h"
#include "cli/report.h"

#include <abut/abut.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

static const command *const commands[] = {
    &run_command,   &query_command, &info_command,  &render_command,
    &check_command, &bake_command,  &trace_command, NULL};

static void print_help(void) {
    puts("Usage: abut COMMAND [OPTIONS]\n\n"
         "Tries the Abut 2D collision library on your maps.\n\n"
         "Commands:");
    for (size_t i = 0; commands[i]; i++) {
        printf("  %-12s %s\n", commands[i]->name, commands[i]->summary);
    }
    puts("\nOptions:\n"
         "  -h, --help   Show this help. Each command has its own\n"
         "  --version    Show the version\n\n"
         "Example:\n"
         "  abut run --bodies 10000 --steps 300 --render cave.png\n\n"
         "Exit status: 0 done, 1 bad input or a failed check, 2 wrong usage.");
}

static exit_status dispatch(int argc, char **argv) {
    if (argc < 2) {
        report_error("no command given; see 'abut --help'");
        return STATUS_USAGE;
    }
    const char *name = argv[1];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_help();
        return STATUS_DONE;
    }
    if (strcmp(name, "--version") == 0) {
        printf("abut %s\n", abut_version());
        return STATUS_DONE;
    }
    for (size_t i = 0; commands[i]; i++) {
        if (strcmp(name, commands[i]->name) == 0) {
            return commands[i]->main(argc - 1, argv + 1);
        }
    }
    report_error("unknown %s '%s'; see 'abut --help'", name[0] == '-' ? "option" : "command", name);
    return STATUS_USAGE;
}

int main(int argc, char **argv) {
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ); // A message is printed one character at a time.
    exit_status status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        report_error("cannot write to standard output: %s", strerror(errno));
        return STATUS_FAILED;
    }
    return (int)status;
}
