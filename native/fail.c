/* Faults of the sandbox itself. */
#include "supervisor.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int failure_fd = STDERR_FILENO;
static pid_t running_group;

void send_failures_to(int fd) {
  failure_fd = fd;
}

/* 0 when nothing runs. */
void kill_group_on_failure(pid_t group) {
  running_group = group;
}

void fail(const char *format, ...) {
  if (running_group > 0) kill(-running_group, SIGKILL);
  char message[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  _exit(write(failure_fd, message, strlen(message)) < 0 ? 2 : 1);
}

/* Fails if `result`, that of a system call, is negative. */
void must(long result, const char *action) {
  if (result < 0) fail("cannot %s: %s", action, strerror(errno));
}
