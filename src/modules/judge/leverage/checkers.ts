import { access } from 'node:fs/promises'
import { join } from 'node:path'
import type { JuryProgram } from '../grading/index.ts'
import type { Scratch } from '../packages/scratch.ts'

const C_OPENER = `#include <fcntl.h>
#include <unistd.h>

/* A checker from Leverage reads the test's input on descriptor 3, and its answer on 4. */
__attribute__((constructor(101))) static void open_test(void) {
  if (dup2(open("input", O_RDONLY), 3) != 3 || dup2(open("answer", O_RDONLY), 4) != 4) _exit(99);
}
`

const PYTHON_OPENER = `import os, runpy

# A checker from Leverage reads the test's input on descriptor 3, and its answer on 4.
os.dup2(os.open('input', os.O_RDONLY), 3)
os.dup2(os.open('answer', os.O_RDONLY), 4)
runpy.run_path('checker.py', run_name='__main__')
`

const KINDS: Record<string, { extension: string; opener: string }> = {
  c: { extension: 'c', opener: C_OPENER },
  cpp: { extension: 'cpp', opener: C_OPENER },
  python: { extension: 'py', opener: PYTHON_OPENER },
}

/** The checker unchanged, beside a file that opens what it expects to find open. A string says why it cannot run here. */
export async function adaptChecker(
  language: string,
  code: string,
  testData: string,
  scratch: Scratch,
): Promise<JuryProgram | string> {
  const kind = KINDS[language]
  if (!kind) return `its checker is in ${language}, and only C, C++ and Python 3 are carried`
  const [name, openerName] = [`checker.${kind.extension}`, `open_test.${kind.extension}`]
  const checker = { name, file: await scratch.write(name, code) }
  if (/#[ \t]*include[ \t]*["<]testlib\.h/.test(code)) {
    const header = { name: 'testlib.h', file: join(testData, 'testlib.h') }
    return access(header.file).then(
      (): JuryProgram => ({ protocol: 'testlib', language, files: [checker, header], main: name }),
      () => 'its checker needs testlib.h, which is not at the top of the test data folder',
    )
  }
  const opener = { name: openerName, file: await scratch.write(openerName, kind.opener) }
  return { protocol: 'heng', language, files: [checker, opener], main: language === 'python' ? openerName : name }
}
