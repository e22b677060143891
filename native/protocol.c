/*
 * A request is a list of words, each ended by NUL: the fields of `struct limits` in order, the number of words in the
 * command, and the command. The answer is two lines of JSON, one when the run has started and one when it is over.
 */
#include "supervisor.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

static char *read_word(void) {
  char *word = NULL;
  size_t capacity = 0;
  ssize_t length = getdelim(&word, &capacity, '\0', stdin);
  if (length < 1 || word[length - 1] != '\0') fail("the request ends early");
  return word;
}

static long long read_number(void) {
  char *word = read_word(), *end;
  long long number = strtoll(word, &end, 10);
  if (end == word || *end || number < 0) fail("the request has \"%s\" where a number belongs", word);
  free(word);
  return number;
}

/* False when the caller has closed the channel. */
bool read_request(struct request *request) {
  int first = getchar();
  if (first == EOF) return false;
  ungetc(first, stdin);

  struct limits *limits = &request->limits;
  limits->cpu_ms = read_number();
  limits->idle_ms = read_number();
  limits->wall_ms = read_number();
  limits->memory_kb = read_number();
  limits->output_bytes = read_number();
  limits->file_bytes = read_number();
  limits->folder_bytes = read_number();
  limits->threads = read_number();

  long long words = read_number();
  if (words < 1 || words > MAX_WORDS) fail("a command has 1 to %d words", MAX_WORDS);
  for (int i = 0; i < words; i++) request->command[i] = read_word();
  request->command[words] = NULL;
  return true;
}

void free_request(struct request *request) {
  for (char **word = request->command; *word; word++) free(*word);
}

void write_started(pid_t group) {
  printf("{\"group\":%d}\n", (int)group);
  must(fflush(stdout), "report");
}

void write_report(const struct report *report) {
  int status = report->wait_status;
  if (report->exceeded) printf("{\"exceeded\":\"%s\",", report->exceeded);
  else printf("{\"exceeded\":null,");
  if (WIFEXITED(status)) printf("\"exitCode\":%d,\"signal\":null,", WEXITSTATUS(status));
  else printf("\"exitCode\":null,\"signal\":%d,", WTERMSIG(status));
  printf("\"cpuMs\":%lld,\"memoryKb\":%lld,\"outputBytes\":%lld,\"errorBytes\":%lld}\n", report->cpu_ms,
         report->memory_kb, report->output_bytes, report->error_bytes);
  must(fflush(stdout), "report");
}
