/* Reads the description of the box: pairs of an option and its value. */
#include "supervisor.h"

#include <stdlib.h>
#include <string.h>

void parse_options(char **words, struct box *box) {
  int readable = 0, writable = 0, variables = 0;
  for (; words[0]; words += 2) {
    const char *name = words[0];
    char *value = words[1];
    if (!value) fail("%s needs a value", name);
    if (readable == MAX_WORDS || writable == MAX_WORDS || variables == MAX_WORDS) fail("too many options");

    if (!strcmp(name, "--folder")) box->folder = value;
    else if (!strcmp(name, "--role")) box->is_compiler = !strcmp(value, "compiler");
    else if (!strcmp(name, "--landlock-abi")) box->landlock_abi = atoi(value);
    else if (!strcmp(name, "--run-id")) box->run_id = (uid_t)atoi(value);
    else if (!strcmp(name, "--read")) box->readable[readable++] = value;
    else if (!strcmp(name, "--write")) box->writable[writable++] = value;
    else if (!strcmp(name, "--scratch")) box->scratch = value;
    else if (!strcmp(name, "--sockets")) box->may_pair_sockets = !strcmp(value, "pairs");
    else if (!strcmp(name, "--side")) box->has_channel = true, box->side = atoi(value) != 0;
    else if (!strcmp(name, "--env")) box->environment[variables++] = value;
    else fail("unknown option %s", name);
  }
  if (!box->folder || !box->run_id) fail("--folder and --run-id are required");
}
