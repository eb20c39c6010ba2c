// Parses arguments with getopt_long(), and words the errors itself.
#include "cli/options.h"

#include "cli/report.h"

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_OPTIONS = 32,
    // The codes that getopt_long() returns for an operand, and for options that have no letter.
    CODE_OPERAND = 1,
    CODE_FIRST_LONG = 256
};

bool read_flag(const option_spec *option, const char *text) {
    (void)text;
    *(bool *)option->target = true;
    return true;
}

bool read_path(const option_spec *option, const char *text) {
    *(const char **)option->target = text;
    if (!*text) {
        report_error("--%s: the name is empty", option->name);
    }
    return *text;
}

bool read_number(const option_spec *option, const char *text) {
    char *end = NULL;
    errno = 0;
    uint64_t number = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)text[0]) || *end || errno || number < option->min ||
        number > option->max) {
        report_error("--%s: '%s' is not a whole number from %" PRIu64 " to %" PRIu64, option->name,
                     text, option->min, option->max);
        return false;
    }
    *(uint64_t *)option->target = number;
    return true;
}

// Reads a finite number of 0 or more. Returns where it ends, or null.
static const char *scan_length(const char *text, double *length) {
    // A copy of the digits alone, so that strtod() cannot read "0x8" as hexadecimal.
    char digits[32];
    size_t count = strspn(text, "0123456789.");
    snprintf(digits, sizeof digits, "%.*s", (int)count, text);
    char *end = NULL;
    *length = strtod(digits, &end);
    return count > 0 && count < sizeof digits && !*end ? text + count : NULL;
}

bool read_length(const option_spec *option, const char *text) {
    const char *end = scan_length(text, option->target);
    if (!end || *end) {
        report_error("--%s: '%s' is not a distance of 0 or more pixels", option->name, text);
    }
    return end && !*end;
}

bool read_size(const option_spec *option, const char *text) {
    abut_vec *size = option->target;
    const char *end = scan_length(text, &size->x);
    size->y = size->x;
    if (end && (*end == 'x' || *end == 'X')) {
        end = scan_length(end + 1, &size->y);
    }
    bool good = end && !*end && size->x > 0 && size->y > 0;
    if (!good) {
        report_error("--%s: '%s' is not a size above zero, like 16x16", option->name, text);
    }
    return good;
}

bool read_repeated(const option_spec *option, const char *text) {
    text_list *list = option->target;
    if (list->count == MAX_REPEATS) {
        report_error("--%s: given more than %d times", option->name, MAX_REPEATS);
        return false;
    }
    list->items[list->count++] = text;
    return true;
}

static void print_option(const option_spec *option) {
    char names[64];
    const char letter[] = {'-', option->letter, ',', ' ', '\0'};
    snprintf(names, sizeof names, "%s--%s %s", option->letter ? letter : "", option->name,
             option->value ? option->value : "");
    printf("  %-18s %s\n", names, option->help);
}

// A subcommand's options and --help, with the long and short forms that getopt_long() reads.
typedef struct option_table {
    option_spec specs[MAX_OPTIONS];
    size_t count;
    struct option longs[MAX_OPTIONS + 1];
    char letters[2 * MAX_OPTIONS + 3];
} option_table;

static void print_help(const command *self, const option_table *table) {
    printf("Usage: abut %s %s\n\n%s\nOptions:\n", self->name, self->arguments, self->description);
    for (size_t i = 0; i < table->count; i++) {
        print_option(&table->specs[i]);
    }
    printf("\nExamples:\n%s", self->examples);
}

static void add_option(option_table *table, option_spec option) {
    assert(table->count < MAX_OPTIONS);
    int code = option.letter ? option.letter : CODE_FIRST_LONG + (int)table->count;
    table->longs[table->count] =
        (struct option){option.name, option.value ? required_argument : no_argument, NULL, code};
    table->specs[table->count++] = option;
    if (option.letter) {
        char *end = table->letters + strlen(table->letters);
        end[0] = option.letter;
        end[1] = option.value ? ':' : '\0';
    }
}

static const option_spec *find_option(const option_table *table, int code) {
    for (size_t i = 0; i < table->count; i++) {
        if (table->longs[i].val == code) {
            return &table->specs[i];
        }
    }
    return NULL;
}

static bool read_operand(const command *self, const char **operand, const char *text) {
    if (*operand) {
        report_error("unexpected argument '%s' after '%s'; see 'abut %s --help'", text, *operand,
                     self->name);
        return false;
    }
    *operand = text;
    return true;
}

// `word` is the argument in which getopt_long() found `code`.
static bool read_option(const command *self, const option_table *table, int code,
                        const char *word) {
    bool refused = code == '?' || code == ':';
    const option_spec *option = find_option(table, refused ? optopt : code);
    if (!option) {
        report_error("unknown option '%s'; see 'abut %s --help'", word, self->name);
        return false;
    }
    // In `--solid --json` the user forgot the value, so that is an error. In `--solid=--json` the
    // value really is "--json".
    bool swallowed = !refused && optarg && !strchr(word, '=') && strncmp(optarg, "--", 2) == 0;
    if (!refused && !swallowed) {
        return option->read(option, optarg);
    }
    if (option->value) {
        report_error("--%s: needs a value, as in --%s %s", option->name, option->name,
                     option->value);
    } else {
        report_error("--%s: takes no value", option->name);
    }
    return false;
}

bool read_arguments(const command *self, const option_spec *options, size_t count, int argc,
                    char **argv, const char **operand, exit_status *status) {
    bool help = false;
    // '-' makes getopt_long() return operands in order, and ':' stops it from printing errors.
    option_table table = {.letters = "-:"};
    for (size_t i = 0; i < count; i++) {
        add_option(&table, options[i]);
    }
    add_option(&table,
               (option_spec){"help", NULL, "Show this help", read_flag, &help, .letter = 'h'});

    bool good = true;
    while (good && !help && optind < argc) {
        const char *word = argv[optind];
        int code = getopt_long(argc, argv, table.letters, table.longs, NULL);
        if (code == -1) {
            break;
        }
        good = code == CODE_OPERAND ? read_operand(self, operand, word)
                                    : read_option(self, &table, code, word);
    }
    if (help) {
        print_help(self, &table);
        *status = STATUS_DONE;
        return false;
    }
    for (int i = optind; good && i < argc; i++) { // Whatever follows "--".
        good = read_operand(self, operand, argv[i]);
    }
    *status = good ? STATUS_DONE : STATUS_USAGE;
    return good;
}

bool is_given(const command *self, bool given, const char *what) {
    if (!given) {
        report_error("%s needs %s; see 'abut %s --help'", self->name, what, self->name);
    }
    return given;
}
