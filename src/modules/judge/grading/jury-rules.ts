import type { Run } from '../sandbox/index.ts'
import { explainReason } from './explain-reason.ts'
import { LEMON_WORTH } from './jury-calls.ts'
import type { JuryRole } from './jury-program.ts'
import { ProblemFault } from './problem-fault.ts'
import type { JuryProgram } from './task.ts'
import { type Points, type Ruling, ruleOnRun } from './verdict-rules.ts'

const MAX_MESSAGE_LENGTH = 1000
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i
/** Python and Java end with testlib's code for WA when they crash, and so does Node. */
const CRASH = /^(Traceback \(most recent call last\)|Exception in thread "|Node\.js v\d)/m
const REJECTED = { code: 'rejected' } as const
const PARTIAL = { code: 'partial' } as const
const TESTLIB_VERDICTS = new Map<number | null, 'WA' | 'PE'>([
  [1, 'WA'],
  [2, 'PE'],
  // Output left over, and output that ends early.
  [4, 'PE'],
  [8, 'PE'],
])
const TESTLIB_POINTS = 7
const HENG_LAST_EXIT_CODE = 8
/** What `_pc(n)` adds to n in its exit code, depending on how testlib was built. */
const TESTLIB_PARTIAL_BASES = [0, 50]

/** All that one run of a checker or an interactor has said. */
export interface JuryReport extends Pick<Run, 'exceeded' | 'exitCode' | 'signal'> {
  /** The checker's own arguments. */
  args: string[]
  stdout: string
  stderr: string
  judgeMessage?: string | undefined
  teamMessage?: string | undefined
  score?: string | undefined
  scoreMultiplier?: string | undefined
}

type Protocol = Pick<JuryProgram, 'protocol' | 'points' | 'scoreFile'>

/** Throws `ProblemFault` unless the program kept to its protocol. */
export function ruleOnJury(role: JuryRole, jury: Protocol, report: JuryReport): Ruling {
  const feedback = [report.judgeMessage, report.teamMessage].map((text) => text?.trim()).filter(Boolean)
  const checkerMessage = (feedback.join('\n') || report.stderr.trim() || report.stdout.trim()).slice(
    0,
    MAX_MESSAGE_LENGTH,
  )
  const hasExited = !report.exceeded && !report.signal
  const ruling = hasExited && READERS[jury.protocol](report, jury)
  if (ruling && typeof ruling !== 'string') return { ...ruling, checkerMessage }
  const cause = ruling || explainReason(ruleOnRun(report)?.reason ?? { code: 'exit_code', exit_code: 0 })
  const hint = hasExited && !ruling && jury.protocol === 'icpc' ? ', where 42 or 43 is expected' : ''
  throw new ProblemFault(`The ${role} failed. ${cause}${hint}.\n${checkerMessage}`.trim())
}

/** A string says what is wrong. Undefined is an exit code with no meaning. */
type Reading = Ruling | string | undefined

const READERS: Record<JuryProgram['protocol'], (report: JuryReport, jury: Protocol) => Reading> = {
  icpc: ruleOnIcpc,
  testlib: ruleOnTestlib,
  hustoj: ruleOnExitCode,
  qduoj: ruleOnExitCode,
  lemon: ({ exitCode, score = '', args: [worth = LEMON_WORTH] }) =>
    exitCode === 0 ? ruleOnShare(numberIn(score), Number(worth)) : undefined,
  syzoj: ({ exitCode, stdout }) => (exitCode === 0 ? ruleOnShare(numberIn(stdout), 100) : undefined),
  heng: ruleOnHeng,
}

function ruleOnHeng({ exitCode, stdout, stderr }: JuryReport): Reading {
  if (exitCode === null || exitCode > HENG_LAST_EXIT_CODE || CRASH.test(stderr)) return undefined
  const said = stdout + stderr
  if (exitCode === 0 && /^(ac|ok)/i.test(said)) return { verdict: 'AC', reason: null }
  return { verdict: exitCode === 2 && /^pe/i.test(said) ? 'PE' : 'WA', reason: REJECTED }
}

function ruleOnExitCode({ exitCode, stderr }: JuryReport): Reading {
  if (exitCode === 0) return { verdict: 'AC', reason: null }
  return CRASH.test(stderr) ? undefined : { verdict: 'WA', reason: REJECTED }
}

function ruleOnIcpc({ exitCode, score, scoreMultiplier }: JuryReport, { scoreFile }: Protocol): Reading {
  if (exitCode === 43) {
    const value = (scoreFile === 'on_reject' && numberIn(score ?? '')) || 0
    return value > 0
      ? { verdict: 'WA', reason: PARTIAL, points: { kind: 'score', value } }
      : { verdict: 'WA', reason: REJECTED }
  }
  if (exitCode !== 42) return undefined
  if (scoreFile === 'on_reject') return { verdict: 'AC', reason: null }
  if (scoreFile === 'required' && score === undefined)
    return 'It wrote no score.txt, which "validation: custom score" asks for'
  if (scoreFile === 'forbidden' && (score ?? scoreMultiplier) !== undefined)
    return 'It wrote a score, which needs "validation: custom score"'
  if (score !== undefined && scoreMultiplier !== undefined) return 'It wrote both score.txt and score_multiplier.txt'
  if (score !== undefined) {
    const value = numberIn(score)
    return value === undefined ? 'Its score.txt holds no number' : accepted({ kind: 'score', value })
  }
  if (scoreMultiplier === undefined) return { verdict: 'AC', reason: null }
  const value = numberIn(scoreMultiplier) ?? -1
  if (value < 0 || value > 1) return 'Its score_multiplier.txt holds no number from 0 to 1'
  return accepted({ kind: 'share', value })
}

function ruleOnTestlib({ exitCode, stderr }: JuryReport, jury: Protocol): Reading {
  // Only the first such line is testlib's own: the rest of a message may quote the output.
  const [, outcome, rest = ''] = /^(ok|wrong \w+|FAIL|points|partially correct|unexpected eof) (.*)/m.exec(stderr) ?? []
  if (outcome === 'partially correct') {
    const value = Number(/^\((\d+)\)/.exec(rest)?.[1])
    if (TESTLIB_PARTIAL_BASES.some((base) => (base + value) % 256 === exitCode)) {
      return ruleOnPoints(value, jury.points === 'fraction' ? 'percent' : jury.points)
    }
  }
  if (exitCode === 0) return { verdict: 'AC', reason: null }
  if (exitCode === TESTLIB_POINTS) {
    return ruleOnPoints(outcome === 'points' ? numberIn(rest.split(' ')[0] ?? '') : undefined, jury.points)
  }
  const verdict = TESTLIB_VERDICTS.get(exitCode)
  return verdict && (outcome || !CRASH.test(stderr)) ? { verdict, reason: REJECTED } : undefined
}

function ruleOnPoints(value: number | undefined, unit: Protocol['points'] = 'absolute'): Reading {
  if (value === undefined || value < 0) return 'It gave points, but no number of 0 or more'
  if (unit === 'absolute') return accepted({ kind: 'points', value })
  // Hydro reads a fraction above 1 as a percentage.
  return ruleOnShare(value, unit === 'percent' || value > 1 ? 100 : 1)
}

function ruleOnShare(value: number | undefined, whole: number): Reading {
  if (value === undefined || value < 0 || value > whole) return `It gave no score from 0 to ${whole}`
  if (value === whole) return { verdict: 'AC', reason: null }
  return { verdict: 'WA', reason: value > 0 ? PARTIAL : REJECTED, points: { kind: 'share', value: value / whole } }
}

function accepted(points: Points): Ruling {
  return { verdict: 'AC', reason: null, points }
}

function numberIn(text: string): number | undefined {
  return NUMBER.test(text.trim()) && Number.isFinite(Number(text)) ? Number(text) : undefined
}
