/* A seccomp filter as a list of rules. The first rule that matches a call decides it. */
#ifndef TOKIBA_FILTER_H
#define TOKIBA_FILTER_H

#include "supervisor.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>

struct filter {
  unsigned short length;
  /* Whether the accumulator still holds the number of the call. */
  bool has_number;
  struct sock_filter code[1024];
};

/* Holds when the 32 bits at `offset` of the call's description, under `mask`, equal `value`. */
struct condition {
  uint32_t offset, mask, value;
};

#define ALLOW SECCOMP_RET_ALLOW
#define REFUSE(error) (SECCOMP_RET_ERRNO | (error))
#define PRETEND REFUSE(0)

/* The kernel ignores the upper half of an `int` argument, so a rule about one must ignore it too. */
#define ARGUMENT(index) (offsetof(struct seccomp_data, args) + 8 * (index))
#define BITS(index, mask, value) {ARGUMENT(index), (mask), (value)}
#define IS(index, value) BITS(index, UINT32_MAX, value)
#define UPPER_HALF_IS(index, value) {ARGUMENT(index) + 4, UINT32_MAX, (value)}

#define RULE(filter, call, action, ...)                        \
  do {                                                         \
    const struct condition conditions[] = {__VA_ARGS__};       \
    when(filter, call, action, conditions, COUNT(conditions)); \
  } while (0)

void begin_filter(struct filter *filter);
void when(struct filter *filter, int call, uint32_t action, const struct condition *conditions, size_t count);
void always(struct filter *filter, int call, uint32_t action);
void install_filter(struct filter *filter, uint32_t default_action);

#endif
