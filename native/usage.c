/* Measures a live run through /proc. A process may vanish at any step; it then counts for nothing. */
#include "supervisor.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TEXT_BYTES = 32768, SMALLEST_FILE_BYTES = 4096, OPEN_FOLDERS = 32 };

static bool read_text(const char *path, char text[TEXT_BYTES]) {
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0 && errno != ENOENT && errno != ESRCH) fail("cannot read %s: %s", path, strerror(errno));
  if (fd < 0) return false;
  size_t length = 0;
  for (ssize_t count; (count = read(fd, text + length, TEXT_BYTES - 1 - length)) > 0;) length += (size_t)count;
  close(fd);
  text[length] = '\0';
  return length > 0;
}

/* Each label begins with a newline, which the kernel escapes in the one field that a program chooses, its name. */
static long long field(const char *status, const char *label) {
  const char *found = strstr(status, label);
  return found ? atoll(found + strlen(label)) : 0;
}

/* Threads share their memory, but one that has exited shows none, and that may be the main thread. */
static void add_threads(pid_t pid, struct usage *usage) {
  char path[64], status[TEXT_BYTES];
  snprintf(path, sizeof path, "/proc/%d/task", (int)pid);
  DIR *threads = opendir(path);
  if (!threads) return;
  long long memory_kb = 0;
  for (struct dirent *entry; !(memory_kb && usage->wants_core) && (entry = readdir(threads));) {
    int thread = atoi(entry->d_name);
    snprintf(path, sizeof path, "/proc/%d/task/%d/status", (int)pid, thread);
    if (!thread || !read_text(path, status)) continue;
    if (strstr(status, "\nState:\tR")) usage->wants_core = true;
    if (!memory_kb) memory_kb = field(status, "\nVmRSS:") + field(status, "\nVmPTE:") + field(status, "\nVmSwap:");
  }
  closedir(threads);
  usage->memory_kb += memory_kb;
}

static void add_process(pid_t pid, struct usage *usage) {
  char path[64], text[TEXT_BYTES];
  snprintf(path, sizeof path, "/proc/%d/stat", (int)pid);
  if (!read_text(path, text)) return;
  /* The name, in brackets, may itself hold brackets. */
  const char *fields = strrchr(text, ')');
  long long user, system, children_user, children_system, threads;
  if (!fields || sscanf(fields, ") %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %lld %lld %lld %lld %*s %*s %lld", &user,
                        &system, &children_user, &children_system, &threads) != 5) {
    fail("cannot understand %s", path);
  }
  usage->cpu_ms += (user + system + children_user + children_system) * 1000 / sysconf(_SC_CLK_TCK);
  usage->user_ms += (user + children_user) * 1000 / sysconf(_SC_CLK_TCK);
  usage->threads += threads;
  add_threads(pid, usage);
}

struct usage measure(pid_t group, bool has_children) {
  struct usage usage = {0, 0, 0, 0, false};
  if (!has_children) {
    add_process(group, &usage);
    return usage;
  }
  DIR *processes = opendir("/proc");
  must(processes ? 0 : -1, "list /proc");
  for (struct dirent *entry; (entry = readdir(processes));) {
    pid_t pid = atoi(entry->d_name);
    if (pid > 0 && getpgid(pid) == group) add_process(pid, &usage);
  }
  closedir(processes);
  return usage;
}

/* On the whole machine since it started; 0 where the kernel does not say. */
long long count_oom_kills(void) {
  char text[TEXT_BYTES];
  return access("/proc/vmstat", R_OK) == 0 && read_text("/proc/vmstat", text) ? field(text, "\noom_kill ") : 0;
}

static long long total_bytes;

static int add_file(const char *path, const struct stat *status, int kind, struct FTW *position) {
  (void)path;
  (void)position;
  if (kind != FTW_NS) total_bytes += status->st_size > SMALLEST_FILE_BYTES ? status->st_size : SMALLEST_FILE_BYTES;
  return 0;
}

/* An empty file counts as a block, which also bounds the number of files. */
long long folder_bytes(const char *path) {
  total_bytes = 0;
  nftw(path, add_file, OPEN_FOLDERS, FTW_PHYS);
  return total_bytes;
}
