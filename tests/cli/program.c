// Starts the command with fork() and execv(), with its output sent to files in the scratch folder.
#include "program.h"

#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char root[PATH_MAX];
static char scratch[] = "/tmp/abut-test-XXXXXX";

const char *project_root(void) { return root; }

int enter_scratch_folder(void **state) {
    (void)state;
    return getcwd(root, sizeof root) && mkdtemp(scratch) ? chdir(scratch) : -1;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk) {
    (void)about;
    (void)kind;
    (void)walk;
    return remove(path);
}

int leave_scratch_folder(void **state) {
    (void)state;
    return chdir(root) == 0 ? nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS) : -1;
}

void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

void read_file(const char *path, char *text, size_t size) {
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    text[fread(text, 1, size - 1, file)] = '\0';
    fclose(file);
}

void write_map(const char *path, const char *const *rows) {
    json_t *cells = json_array();
    int height = 0;
    int width = 0;
    for (; rows[height]; height++) {
        width = (int)strlen(rows[height]);
        for (const char *cell = rows[height]; *cell; cell++) {
            json_array_append_new(cells, json_integer(*cell == '#'));
        }
    }
    json_t *layer = json_pack("{ss ss si si so}", "type", "tilelayer", "name", "Ground", "width",
                              width, "height", height, "data", cells);
    json_t *tileset = json_pack("{si ss si si si si}", "firstgid", 1, "name", "rock", "tilewidth",
                                16, "tileheight", 16, "tilecount", 1, "columns", 1);
    json_t *map = json_pack("{ss ss si si si si s[o] s[o]}", "type", "map", "orientation",
                            "orthogonal", "width", width, "height", height, "tilewidth", 16,
                            "tileheight", 16, "layers", layer, "tilesets", tileset);
    assert_int_equal(json_dump_file(map, path, 0), 0);
    json_decref(map);
}

static void redirect(int stream, const char *path) {
    dup2(open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600), stream);
}

outcome run_abut(const char *const *arguments) { return run_abut_on("/dev/null", arguments); }

outcome run_abut_on(const char *input, const char *const *arguments) {
    const char *words[32] = {"abut"};
    for (size_t i = 0; arguments[i]; i++) {
        words[i + 1] = arguments[i];
    }
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        dup2(open(input, O_RDONLY), STDIN_FILENO);
        redirect(STDOUT_FILENO, "stdout");
        redirect(STDERR_FILENO, "stderr");
        execv(ABUT_PROGRAM, (char *const *)words);
        _exit(127);
    }
    int ending = 0;
    assert_int_equal(waitpid(child, &ending, 0), child);
    outcome result = {.status = WIFEXITED(ending) ? WEXITSTATUS(ending) : -1};
    read_file("stdout", result.out, sizeof result.out);
    read_file("stderr", result.err, sizeof result.err);
    return result;
}

json_t *answer_of(outcome result) {
    if (result.status != 0) {
        fail_msg("exit status %d: %s%s", result.status, result.out, result.err);
    }
    assert_ptr_equal(strchr(result.out, '\n'), result.out + strlen(result.out) - 1);
    json_t *answer = json_loads(result.out, 0, NULL);
    assert_true(json_is_object(answer));
    return answer;
}

json_int_t number_in(const json_t *answer, const char *key) {
    assert_true(json_is_integer(json_object_get(answer, key)));
    return json_integer_value(json_object_get(answer, key));
}

const char *text_in(const json_t *answer, const char *key) {
    assert_true(json_is_string(json_object_get(answer, key)));
    return json_string_value(json_object_get(answer, key));
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("'%s' is not in: %s", part, text);
    }
}

void assert_refused(outcome result, int status, const char *culprit, const char *cause) {
    assert_contains(result.err, culprit);
    assert_contains(result.err, cause);
    assert_int_equal(result.status, status);
    assert_string_equal(result.out, "");
    assert_ptr_equal(strchr(result.err, '\n'), result.err + strlen(result.err) - 1);
}
