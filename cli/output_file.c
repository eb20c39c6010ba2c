// The bytes go to a draft in the same folder, which is then renamed over the file.
#include "cli/output_file.h"

#include "cli/report.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct draft {
    char target[PATH_MAX]; // With links followed, so that a link stays a link.
    char path[PATH_MAX + 16];
    mode_t mode;
    int file;
} draft;

static bool refuse(const char *path, const char *cause) {
    report_error("%s: cannot write: %s", path, cause);
    return false;
}

static bool find_target(draft *self, const char *path) {
    struct stat old;
    if (stat(path, &old) == 0) {
        if (!S_ISREG(old.st_mode)) {
            return refuse(path, S_ISDIR(old.st_mode) ? "it is a folder" : "it is not a plain file");
        }
        self->mode = old.st_mode & 0777;
        return (access(path, W_OK) == 0 && realpath(path, self->target)) ||
               refuse(path, strerror(errno));
    }
    if (errno != ENOENT) {
        return refuse(path, strerror(errno));
    }
    mode_t mask = umask(0);
    umask(mask);
    self->mode = 0666 & ~mask;
    snprintf(self->target, sizeof self->target, "%s", path); // stat() has checked its length.
    return true;
}

static bool draft_open(draft *self, const char *path) {
    if (!find_target(self, path)) {
        return false;
    }
    const char *slash = strrchr(self->target, '/');
    int folder_length = slash ? (int)(slash - self->target) + 1 : 0;
    snprintf(self->path, sizeof self->path, "%.*s.abut-XXXXXX", folder_length, self->target);
    self->file = mkstemp(self->path);
    return self->file >= 0 ||
           refuse(path, errno == ENOENT ? "its folder does not exist" : strerror(errno));
}

bool output_file_check(const char *path) {
    draft trial;
    if (!draft_open(&trial, path)) {
        return false;
    }
    close(trial.file);
    unlink(trial.path);
    return true;
}

static bool write_all(int file, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t written = write(file, bytes, size);
        if (written < 0) {
            return false;
        }
        bytes += written;
        size -= (size_t)written;
    }
    return fsync(file) == 0;
}

bool output_file_write(const char *path, const void *bytes, size_t size) {
    draft next;
    if (!draft_open(&next, path)) {
        return false;
    }
    fchmod(next.file, next.mode); // Some file systems have no modes, and that is no failure.
    bool done = (write_all(next.file, bytes, size) && rename(next.path, next.target) == 0) ||
                refuse(path, strerror(errno));
    close(next.file);
    if (!done) {
        unlink(next.path);
    }
    return done;
}
