import type { Language } from './language.ts'

/** Unlike py_compile, this writes no file and imports nothing. */
const CHECK_SYNTAX = `import sys
sys.tracebacklimit = 0
compile(open('main.py', 'rb').read(), 'main.py', 'exec')`

export const python: Language = {
  id: 'python',
  name: 'Python 3',
  extensions: ['.py', '.py3'],
  programs: ['python3'],
  locate: ['-I', '-c', 'import sys; print(sys.executable)'],
  // Debian keeps sitecustomize.py there.
  readable: ['/etc/python3*'],
  // NumPy would start a thread for each core.
  environment: { OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' },
  sourceName: 'main.py',
  compile: ['{program}', '-I', '-S', '-X', 'utf8', '-c', CHECK_SYNTAX],
  // The cap on digits guards servers against slow conversions; here it would fail correct answers.
  run: ['{program}', '-I', '-B', '-X', 'utf8', '-X', 'int_max_str_digits=0', 'main.py'],
  allowance: { timeMs: 50, memoryKb: 16 * 1024 },
  outOfMemory: ['\nMemoryError'],
  selfTest: 'import math\nprint(round(math.fsum(map(int, open(0).read().split()))))\n',
  installHint: 'apt-get install python3',
}
