import type { Language } from './language.ts'

/** C++20, by the name that GCC 8 and 9 also know. A precompiled header serves only under the flags that made it. */
const COMPILER = ['{program}', '-std=gnu++2a', '-O2', '-pipe', '-pthread', '-DONLINE_JUDGE']

export const cpp: Language = {
  id: 'cpp',
  name: 'C++',
  extensions: ['.cpp', '.cc', '.cxx', '.c++', '.C'],
  programs: ['g++', 'c++', 'clang++'],
  sourceName: 'main.cpp',
  precompiled: {
    name: 'bits/stdc++.h.gch',
    usedBy: 'bits/stdc++.h',
    files: { 'header.h': '#include <bits/stdc++.h>\n' },
    command: [...COMPILER, '-x', 'c++-header', '-o', 'precompiled', 'header.h'],
  },
  compile: [...COMPILER, '-I{attached}', '-o', 'main', 'main.cpp'],
  executable: 'main',
  run: ['./main'],
  allowance: { timeMs: 0, memoryKb: 0 },
  outOfMemory: ['std::bad_alloc'],
  selfTest: `#include <cstdio>
int main() { int *n = new int[2]; if (std::scanf("%d %d", n, n + 1) != 2) return 1; std::printf("%d\\n", n[0] + n[1]); }
`,
  installHint: 'apt-get install g++',
}
