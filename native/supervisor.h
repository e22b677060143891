/*
 * The supervisor runs programs one after another, each confined and measured.
 *
 * Its arguments describe the box (options.c). Requests arrive on standard input and reports leave on standard output
 * (protocol.c). Descriptors 3, 4 and 5 are the files that serve as each run's input, output and error output.
 * In a box with a channel, 3 and 4 name pipes, and 6 is a file that it shares with the box at their other end.
 * A fault of its own goes to standard error and ends it with status 1, so a report only ever describes the program.
 */
#ifndef TOKIBA_SUPERVISOR_H
#define TOKIBA_SUPERVISOR_H

#define _GNU_SOURCE
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { INPUT_FD = 3, OUTPUT_FD = 4, ERROR_FD = 5, ACTIVITY_FD = 6 };
enum { MAX_WORDS = 128 };
/* How far past its CPU limit a run may go while the kernel is still giving it memory. */
enum { PAGING_GRACE_MS = 15000 };

struct box {
  const char *folder;
  /* A compiler may start processes and write in the folder. Any other program writes only to `writable`. */
  bool is_compiler;
  /* The newest Landlock ABI to use; 0 leaves the file system to bubblewrap. */
  int landlock_abi;
  /* The user and group that a run gets when the supervisor is root. */
  uid_t run_id;
  bool may_pair_sockets;
  bool has_channel;
  /* Which end of the channel this is: 0 or 1. */
  int side;
  /* A folder among `writable`, whose size is limited, or NULL. */
  const char *scratch;
  /* These end with NULL. */
  const char *writable[MAX_WORDS + 1];
  const char *readable[MAX_WORDS + 1];
  char *environment[MAX_WORDS + 1];
};

struct limits {
  long long cpu_ms;
  /* Time in which no thread wants a core. Unlike wall time, it does not grow with the machine's load. */
  long long idle_ms;
  /* Passing this one, and neither of the above, means that the machine is starved: a fault of the judge. */
  long long wall_ms;
  long long memory_kb;
  long long output_bytes;
  /* Any one file, the error output included. */
  long long file_bytes;
  long long folder_bytes;
  long long threads;
};

struct request {
  struct limits limits;
  char *command[MAX_WORDS + 1];
};

struct report {
  /* The name of the limit that the run passed, or NULL. */
  const char *exceeded;
  int wait_status;
  long long cpu_ms;
  long long memory_kb;
  long long output_bytes;
  long long error_bytes;
};

/* Summed over all processes of a run. */
struct usage {
  long long cpu_ms;
  /* The part of it that was not spent in the kernel. */
  long long user_ms;
  long long memory_kb;
  long long threads;
  bool wants_core;
};

/* fail.c */
void fail(const char *format, ...) __attribute__((noreturn, format(printf, 1, 2)));
void must(long result, const char *action);
void send_failures_to(int fd);
void kill_group_on_failure(pid_t group);

/* options.c */
void parse_options(char **words, struct box *box);

/* protocol.c */
bool read_request(struct request *request);
void free_request(struct request *request);
void write_started(pid_t group);
void write_report(const struct report *report);

/* launch.c */
pid_t launch(const struct box *box, const struct request *request);

/* landlock.c */
int landlock_prepare(const struct box *box);
void landlock_enforce(int ruleset);

/* seccomp.c */
void seccomp_enforce(const struct box *box, uint64_t exec_key);

/* watch.c */
int open_signals(void);
bool wait_for_caller(int signals, int timeout_ms);
void watch(const struct box *box, const struct limits *limits, pid_t group, int signals, struct report *report);

/* usage.c */
struct usage measure(pid_t group, bool has_children);
long long folder_bytes(const char *path);
long long count_oom_kills(void);

/* channel.c */
int make_pipes(char **paths);
long long exchange_busy_us(const struct box *box, long long own_us, long long idle_us);

/* probe.c */
int probe(char **words);

#endif
