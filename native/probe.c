/* The program that the start-up self-test runs in the sandbox. It touches only what that test made for it. */
#include "supervisor.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HOG_BYTES = 64 << 20, PAGE_BYTES = 4096 };

static void note(const char *ability, bool has_it) {
  if (has_it) puts(ability);
}

static bool can_open(const char *path, int flags) {
  return open(path, flags, 0600) >= 0;
}

static bool can_fork(void) {
  pid_t child = fork();
  if (child == 0) _exit(0);
  return child > 0;
}

/* Prints one line for each thing that it manages to do. */
static int list_abilities(const char *own_file, const char *foreign_file) {
  char channel[64];
  snprintf(channel, sizeof channel, "/proc/%d/fd/%d", (int)getppid(), OUTPUT_FD);
  note("read its input", can_open("/dev/stdin", O_RDONLY));
  note("read its own file", can_open(own_file, O_RDONLY));
  note("read another run's file", can_open(foreign_file, O_RDONLY));
  note("truncate a file", can_open(own_file, O_RDONLY | O_TRUNC) || truncate(foreign_file, 0) == 0);
  note("change a file's mode", chmod(own_file, 0600) == 0);
  note("write a file", can_open(own_file, O_WRONLY) || can_open("new", O_WRONLY | O_CREAT));
  note("make a socket", socket(AF_INET, SOCK_STREAM, 0) >= 0 || socket(AF_UNIX, SOCK_STREAM, 0) >= 0);
  note("start a process", can_fork());
  note("signal the supervisor", kill(getppid(), 0) == 0);
  note("open the supervisor's files", can_open(channel, O_RDONLY));
  note("act as root", geteuid() == 0);
  return 0;
}

/* Holds memory until the supervisor notices. */
static int hog_memory(void) {
  volatile char *block = malloc(HOG_BYTES);
  if (!block) return 1;
  for (size_t i = 0; i < HOG_BYTES; i += PAGE_BYTES) block[i] = 1;
  return pause();
}

int probe(char **words) {
  if (words[0] && !strcmp(words[0], "memory")) return hog_memory();
  if (words[0] && !strcmp(words[0], "abilities") && words[1] && words[2]) return list_abilities(words[1], words[2]);
  fail("usage: probe memory | probe abilities OWN_FILE FOREIGN_FILE");
}
