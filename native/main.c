/* Serves requests until the caller closes standard input, which also happens when the caller is killed. */
#include "supervisor.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

/* Whatever the server left open, a run inherits only its three standard streams. */
static void close_descriptors_on_exec(void) {
  DIR *folder = opendir("/proc/self/fd");
  must(folder ? 0 : -1, "list /proc/self/fd");
  for (struct dirent *entry; (entry = readdir(folder));) {
    int fd = atoi(entry->d_name);
    if (fd > STDERR_FILENO) must(fcntl(fd, F_SETFD, FD_CLOEXEC), "protect a descriptor");
  }
  closedir(folder);
}

int main(int count, char **words) {
  if (count > 1 && !strcmp(words[1], "probe")) return probe(words + 2);
  if (count > 1 && !strcmp(words[1], "pipes")) return make_pipes(words + 2);

  static struct box box;
  parse_options(words + 1, &box);
  close_descriptors_on_exec();
  /* A run may have our user, and could otherwise reach the report channel and our memory through /proc. */
  must(prctl(PR_SET_DUMPABLE, 0, 0, 0, 0), "hide from other processes");
  must(prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0), "adopt orphans");
  int signals = open_signals();

  for (;;) {
    struct request request;
    struct report report;
    if (!wait_for_caller(signals, -1)) continue;
    if (!read_request(&request)) return 0;
    pid_t group = launch(&box, &request);
    write_started(group);
    watch(&box, &request.limits, group, signals, &report);
    write_report(&report);
    free_request(&request);
  }
}
