/* What two boxes need to talk to each other: pipes, and a way to tell waiting for the other from being idle. */
#include "supervisor.h"

#include <sys/stat.h>
#include <unistd.h>

/* Node cannot make a named pipe. They are open to a run's user, inside a folder that is not. */
int make_pipes(char **paths) {
  umask(0);
  for (; *paths; paths++) must(mkfifo(*paths, 0666), "make a pipe");
  return 0;
}

/*
 * Publishes for how long this run has wanted a core, and returns the same of the run that it talks to. The file holds
 * each side's busy time, then each side's idle time, which is for the server.
 */
long long exchange_busy_us(const struct box *box, long long own_us, long long idle_us) {
  if (!box->has_channel) return 0;
  long long other_us = 0;
  off_t size = sizeof own_us;
  must(pwrite(ACTIVITY_FD, &own_us, sizeof own_us, box->side * size), "publish the run's activity");
  must(pwrite(ACTIVITY_FD, &idle_us, sizeof idle_us, (2 + box->side) * size), "publish the run's idle time");
  must(pread(ACTIVITY_FD, &other_us, sizeof other_us, (1 - box->side) * size), "read the other run's activity");
  return other_us;
}
