import type { JuryProgram } from './task.ts'

export const FEEDBACK = '.feedback'
export const SCORE_FILE = 'score.txt'
export const MESSAGE_FILE = 'judgemessage.txt'
/** For a Lemon checker whose test does not say what it is worth. */
export const LEMON_WORTH = '100'

/** What a protocol's program is started with. */
interface Call {
  /** The names of a test's files in its folder. */
  files: { input: string; output: string; answer: string }
  /** It reads the submission's output on its standard input, and the file stays empty. */
  readsStdin?: boolean
  /** `args` are the checker's own. */
  command(args: string[]): string[]
}

/** No file of a package can have these names. */
const files = { input: '.input', output: '.output', answer: '.answer' }
const { input, output, answer } = files

export const CALLS: Record<JuryProgram['protocol'], Call> = {
  icpc: { files, readsStdin: true, command: (args) => [input, answer, `${FEEDBACK}/`, ...args] },
  testlib: { files, command: (args) => [input, output, answer, ...args] },
  hustoj: { files, command: () => [input, answer, output] },
  qduoj: { files, command: () => [input, output] },
  lemon: {
    files,
    command: ([worth = LEMON_WORTH]) => [
      input,
      output,
      answer,
      worth,
      `${FEEDBACK}/${SCORE_FILE}`,
      `${FEEDBACK}/${MESSAGE_FILE}`,
    ],
  },
  syzoj: { files: { input: 'input', output: 'user_out', answer: 'answer' }, command: () => [] },
  heng: { files: { input: 'input', output, answer: 'answer' }, readsStdin: true, command: () => [] },
}
