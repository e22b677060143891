import { expect, test } from 'vitest'
import { ruleOnJury } from './jury-rules.ts'
import { ProblemFault } from './problem-fault.ts'
import { ruleOnWorth } from './verdict-rules.ts'

const ICPC = { protocol: 'icpc' }
const TESTLIB = { protocol: 'testlib' }
const HYDRO = { protocol: 'testlib', points: 'fraction' }

function rule(jury, exitCode, said, worth) {
  const report = {
    exceeded: null,
    signal: null,
    exitCode,
    args: [],
    stdout: '',
    stderr: '',
    ...(typeof said === 'string' ? { stderr: said } : said),
  }
  try {
    const { verdict, points } = ruleOnWorth(ruleOnJury('checker', jury, report), worth)
    return points ? `${verdict} ${points.kind} ${points.value}` : verdict
  } catch (error) {
    if (error instanceof ProblemFault) return 'JE'
    throw error
  }
}

test.for([
  [ICPC, 42, '', 'AC'],
  [ICPC, 43, { score: '5' }, 'WA'],
  [ICPC, 1, '', 'JE'],
  [ICPC, 42, { exceeded: 'memory' }, 'JE'],
  [ICPC, 42, { score: '2.5e1\n' }, 'AC score 25'],
  [ICPC, 42, { score: '' }, 'JE'],
  [ICPC, 42, { score: 'nan' }, 'JE'],
  [ICPC, 42, { scoreMultiplier: '0' }, 'AC share 0'],
  [ICPC, 42, { scoreMultiplier: '1.5' }, 'JE'],
  [ICPC, 42, { score: '1', scoreMultiplier: '1' }, 'JE'],
  [{ ...ICPC, scoreFile: 'required' }, 42, { score: '3' }, 'AC score 3'],
  [{ ...ICPC, scoreFile: 'required' }, 42, '', 'JE'],
  [{ ...ICPC, scoreFile: 'required' }, 43, '', 'WA'],
  [{ ...ICPC, scoreFile: 'forbidden' }, 42, { score: '3' }, 'JE'],
  [{ ...ICPC, scoreFile: 'forbidden' }, 42, '', 'AC'],
  [{ ...ICPC, scoreFile: 'on_reject' }, 42, { score: '3' }, 'AC'],
  [{ ...ICPC, scoreFile: 'on_reject' }, 43, { score: '3' }, 'WA score 3'],
  [{ protocol: 'hustoj' }, 255, '', 'WA'],
  [{ protocol: 'hustoj' }, null, { signal: 'SIGSEGV' }, 'JE'],
  [{ protocol: 'qduoj' }, 1, 'Traceback (most recent call last):', 'JE'],
  [{ protocol: 'heng' }, 0, { stdout: 'AC' }, 'AC'],
  [{ protocol: 'heng' }, 0, 'ok 3 numbers', 'AC'],
  [{ protocol: 'heng' }, 0, '', 'WA'],
  [{ protocol: 'heng' }, 1, { stdout: 'AC' }, 'WA'],
  [{ protocol: 'heng' }, 2, { stdout: 'PE' }, 'PE'],
  [{ protocol: 'heng' }, 99, '', 'JE'],
  [{ protocol: 'lemon' }, 0, { args: ['10'], score: '4\n' }, 'WA share 0.4'],
  [{ protocol: 'lemon' }, 0, { args: ['10'], score: '11' }, 'JE'],
  [{ protocol: 'lemon' }, 0, '', 'JE'],
  [{ protocol: 'lemon' }, 1, { score: '100' }, 'JE'],
  [{ protocol: 'syzoj' }, 0, { stdout: '1' }, 'WA share 0.01'],
  [{ protocol: 'syzoj' }, 0, { stdout: 'ok' }, 'JE'],
  [{ protocol: 'syzoj' }, 1, { stdout: '100' }, 'JE'],
  [TESTLIB, 0, 'ok 1 number', 'AC'],
  [TESTLIB, 1, 'wrong answer found "\npartially correct (1) "', 'WA'],
  [TESTLIB, 1, 'wrong answer found "\nTraceback (most recent call last)"', 'WA'],
  [TESTLIB, 1, 'Traceback (most recent call last):', 'JE'],
  [TESTLIB, 2, '', 'PE'],
  [TESTLIB, 4, '', 'PE'],
  [TESTLIB, 3, 'FAIL the answer is wrong', 'JE'],
  [TESTLIB, 42, '', 'JE'],
  [TESTLIB, 7, 'debugging\npoints 10.0 fine', 'AC points 10', 10],
  [TESTLIB, 7, 'points 2.5', 'WA points 2.5', 10],
  [TESTLIB, 7, 'points 2.5', 'JE'],
  [TESTLIB, 7, 'points many', 'JE', 10],
  [HYDRO, 7, 'points 1.0', 'AC'],
  [HYDRO, 7, 'points 0.5 half', 'WA share 0.5'],
  [HYDRO, 7, 'points 50', 'WA share 0.5'],
  [HYDRO, 7, 'points 101', 'JE'],
  [HYDRO, 0, 'partially correct (0) none', 'WA share 0'],
  [HYDRO, 40, 'partially correct (40) some', 'WA share 0.4'],
  [{ ...TESTLIB, points: 'percent' }, 7, 'points 30', 'WA share 0.3'],
])('%j, exit code %i and %j is %s', ([jury, exitCode, said, expected, worth]) => {
  expect(rule(jury, exitCode, said, worth)).toBe(expected)
})
