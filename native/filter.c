/* Assembles rules into classic BPF. */
#include "filter.h"

#include <sys/prctl.h>

#include "syscalls.h"

/* Kernels before 4.14 read this as "kill the thread". */
#define KILL_PROCESS 0x80000000u
#define FIRST_X32_CALL 0x40000000u

enum { STEPS_PER_CONDITION = 3 };

static void emit(struct filter *filter, uint16_t operation, uint32_t operand, size_t skip_if_false) {
  if (filter->length == COUNT(filter->code)) fail("the seccomp filter is too long");
  filter->code[filter->length++] = (struct sock_filter){operation, 0, (uint8_t)skip_if_false, operand};
}

static void load(struct filter *filter, uint32_t offset) {
  emit(filter, BPF_LD | BPF_W | BPF_ABS, offset, 0);
  filter->has_number = offset == offsetof(struct seccomp_data, nr);
}

/* Other calling conventions number the calls differently, so using one ends the run. */
void begin_filter(struct filter *filter) {
  filter->length = 0;
  load(filter, offsetof(struct seccomp_data, arch));
  emit(filter, BPF_JMP | BPF_JEQ | BPF_K, NATIVE_ARCH, 2);
  load(filter, offsetof(struct seccomp_data, nr));
  emit(filter, BPF_JMP | BPF_JGE | BPF_K, FIRST_X32_CALL, 1);
  emit(filter, BPF_RET | BPF_K, KILL_PROCESS, 0);
}

void when(struct filter *filter, int call, uint32_t action, const struct condition *conditions, size_t count) {
  if (!filter->has_number) load(filter, offsetof(struct seccomp_data, nr));
  emit(filter, BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)call, count * STEPS_PER_CONDITION + 1);
  for (size_t i = 0; i < count; i++) {
    load(filter, conditions[i].offset);
    emit(filter, BPF_ALU | BPF_AND | BPF_K, conditions[i].mask, 0);
    emit(filter, BPF_JMP | BPF_JEQ | BPF_K, conditions[i].value, (count - 1 - i) * STEPS_PER_CONDITION + 1);
  }
  emit(filter, BPF_RET | BPF_K, action, 0);
}

void always(struct filter *filter, int call, uint32_t action) {
  when(filter, call, action, NULL, 0);
}

void install_filter(struct filter *filter, uint32_t default_action) {
  emit(filter, BPF_RET | BPF_K, default_action, 0);
  struct sock_fprog program = {filter->length, filter->code};
  must(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program, 0, 0), "install the seccomp filter");
}
