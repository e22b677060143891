/* Limits a run's view of the file system. The kernel's interface is spelled out here, as older headers lack it. */
#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "syscalls.h"

enum {
  EXECUTE = 1 << 0,
  WRITE_FILE = 1 << 1,
  READ_FILE = 1 << 2,
  READ_DIR = 1 << 3,
  REMOVE_DIR = 1 << 4,
  REMOVE_FILE = 1 << 5,
  MAKE_DIR = 1 << 7,
  MAKE_REG = 1 << 8,
  ALL_OF_ABI_1 = (1 << 13) - 1,
  REFER = 1 << 13,
  TRUNCATE = 1 << 14,
  IOCTL_DEV = 1 << 15,

  FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE,
  READ = EXECUTE | READ_FILE | READ_DIR,
  OVERWRITE = READ_FILE | WRITE_FILE | TRUNCATE,
  CHANGE = READ | OVERWRITE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_REG | REFER,
};
enum { ASK_VERSION = 1, RULE_PATH_BENEATH = 1, TCP_BIND_AND_CONNECT = 3, SCOPE_SOCKETS_AND_SIGNALS = 3 };

/* Not all of /proc/self, which also lists the host's mounts and network connections. */
static const char *const OWN_PROC_FILES[] = {
  "/proc/self/cmdline", "/proc/self/maps", "/proc/self/stat", "/proc/self/statm", "/proc/self/status",
};

struct ruleset_attributes {
  uint64_t file_system, network, scopes;
};

struct path_beneath {
  uint64_t rights;
  int32_t fd;
} __attribute__((packed));

struct ruleset {
  int fd;
  uint64_t known_rights;
};

static void allow_descriptor(const struct ruleset *ruleset, int fd, uint64_t rights) {
  struct stat status;
  must(fstat(fd, &status), "inspect a path");
  if (!S_ISDIR(status.st_mode)) rights &= FILE_RIGHTS;
  struct path_beneath rule = {rights & ruleset->known_rights, fd};
  must(syscall(__NR_landlock_add_rule, ruleset->fd, RULE_PATH_BENEATH, &rule, 0), "add a Landlock rule");
}

static void allow_path(const struct ruleset *ruleset, const char *path, uint64_t rights) {
  int fd = open(path, O_PATH | O_CLOEXEC);
  if (fd < 0) fail("cannot open %s: %s", path, strerror(errno));
  allow_descriptor(ruleset, fd, rights);
  close(fd);
}

/* Builds the rules for the calling process, whose standard streams are already the run's. */
int landlock_prepare(const struct box *box) {
  long abi = syscall(__NR_landlock_create_ruleset, NULL, 0, ASK_VERSION);
  must(abi, "use Landlock");
  if (abi > box->landlock_abi) abi = box->landlock_abi;

  /* Seccomp covers what an old ABI lacks; on a new one, the two overlap. */
  struct ruleset_attributes handled = {
    .file_system = ALL_OF_ABI_1 | (abi >= 2 ? REFER : 0) | (abi >= 3 ? TRUNCATE : 0) | (abi >= 5 ? IOCTL_DEV : 0),
    .network = abi >= 4 ? TCP_BIND_AND_CONNECT : 0,
    .scopes = abi >= 6 ? SCOPE_SOCKETS_AND_SIGNALS : 0,
  };
  struct ruleset ruleset = {syscall(__NR_landlock_create_ruleset, &handled, sizeof handled, 0), handled.file_system};
  must(ruleset.fd, "create a Landlock ruleset");

  for (const char *const *path = box->readable; *path; path++) allow_path(&ruleset, *path, READ);
  allow_path(&ruleset, box->folder, box->is_compiler ? CHANGE : READ);
  for (const char *const *path = box->writable; *path; path++) allow_path(&ruleset, *path, OVERWRITE | MAKE_REG);
  for (size_t i = 0; i < COUNT(OWN_PROC_FILES); i++) allow_path(&ruleset, OWN_PROC_FILES[i], READ_FILE);
  allow_path(&ruleset, "/dev/null", OVERWRITE);
  allow_path(&ruleset, "/dev/random", READ_FILE);
  allow_path(&ruleset, "/dev/urandom", READ_FILE);
  /* Opening /dev/stdin or /dev/stdout is checked against the file behind it. */
  allow_descriptor(&ruleset, STDIN_FILENO, READ_FILE);
  allow_descriptor(&ruleset, STDOUT_FILENO, OVERWRITE);
  allow_descriptor(&ruleset, STDERR_FILENO, OVERWRITE);
  return ruleset.fd;
}

void landlock_enforce(int ruleset) {
  must(syscall(__NR_landlock_restrict_self, ruleset, 0), "enforce Landlock");
}
