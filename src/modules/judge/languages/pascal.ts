import type { Language } from './language.ts'

export const pascal: Language = {
  id: 'pascal',
  name: 'Pascal',
  extensions: ['.pas', '.pp', '.dpr'],
  programs: ['fpc'],
  version: ['{program}', '-iV'],
  readable: ['/etc/fpc*'],
  sourceName: 'main.pas',
  compile: ['{program}', '-O2', '-Sgic', '-XS', '-l-', '-v0ew', '-dONLINE_JUDGE', '-omain', 'main.pas'],
  executable: 'main',
  run: ['./main'],
  allowance: { timeMs: 0, memoryKb: 0 },
  // Without SysUtils, and with it.
  outOfMemory: ['Runtime error 203 ', 'EOutOfMemory'],
  selfTest: 'var a, b: longint;\nbegin\n  readln(a, b);\n  writeln(a + b)\nend.\n',
  installHint: 'apt-get install fp-compiler',
}
