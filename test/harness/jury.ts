/** `files` are sources by name, and the first is the main one. */
export function juryProgram(bench, protocol, language, files, more = {}) {
  const listed = Object.entries(files).map(([name, text]) => ({ name, file: bench.file(text) }))
  return { protocol, language, files: listed, main: listed[0].name, ...more }
}

/** The same task with another checker for every group. */
export function checkedBy(task, checker, more = {}) {
  return { ...task, groups: task.groups.map((group) => ({ ...group, checker })), ...more }
}

/** Changes to the DOUBLING package: a C validator that says what it expected, and two groups, worth 30 and 70. */
export const SCORED_DOUBLING = {
  'problem.yaml': 'problem_format_version: 2025-09\nname: Doubling\ntype: scoring\nlimits:\n  time_limit: 20\n',
  'output_validator/check.c': `#include <stdio.h>
int main(int argc, char **argv) {
  int answer, found = 0;
  fscanf(fopen(argv[2], "r"), "%d", &answer);
  scanf("%d", &found);
  fprintf(stderr, "wanted %d", answer);
  return found == 13 ? 0 : found == answer ? 42 : 43;
}`,
  'data/secret/1.in': null,
  'data/secret/1.ans': null,
  'data/secret/2.in': null,
  'data/secret/2.ans': null,
  'data/secret/easy/test_group.yaml': 'max_score: 30\n',
  'data/secret/easy/1.in': '3\n',
  'data/secret/easy/1.ans': '6\n',
  'data/secret/hard/test_group.yaml': 'max_score: 70\nrequire_pass: secret/easy\n',
  'data/secret/hard/1.in': '432109876\n',
  'data/secret/hard/1.ans': '864219752\n',
}

/** JavaScript that doubles numbers up to `most`, and prints `otherwise` for the rest. 13 breaks the validator above. */
export function doublerUpTo(most, otherwise = 0) {
  return `const n = +require('fs').readFileSync(0, 'utf8'); console.log(n <= ${most} ? 2 * n : ${otherwise})`
}
