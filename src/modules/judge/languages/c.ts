import type { Language } from './language.ts'

export const c: Language = {
  id: 'c',
  name: 'C',
  extensions: ['.c'],
  programs: ['gcc', 'cc', 'clang'],
  sourceName: 'main.c',
  compile: ['{program}', '-std=gnu17', '-O2', '-pipe', '-pthread', '-DONLINE_JUDGE', '-o', 'main', 'main.c', '-lm'],
  executable: 'main',
  run: ['./main'],
  allowance: { timeMs: 0, memoryKb: 0 },
  outOfMemory: [],
  selfTest: `#include <stdio.h>
int main(void) { int a, b; if (scanf("%d %d", &a, &b) != 2) return 1; printf("%d\\n", a + b); }
`,
  installHint: 'apt-get install gcc libc6-dev',
}
