import { expect, test } from 'vitest'
import { COPY, ORIGINAL } from '../../../../../test/harness/similarity.ts'
import { DISGUISES, generateClass, TEMPLATES } from '../../../../../test/harness/similarity-set.ts'
import { TEMPLATES as STARTERS } from '../../../../contracts/judge/starter-code.ts'
import { align } from './align.ts'
import { compare } from './compare.ts'
import { fingerprint, readWindows } from './fingerprints.ts'

const C_LIKE = [
  'int sum(int n) { int s = 0; for (int i = 0; i < n; i++) s += i * 7; return puts("// no"); }',
  '/* "mine */ static long long\r\n合計(const int k)\n{ long t=0; // it\'s\n for(int j=0;j<k;++j){ t+=j*9; }\nreturn say("\\"");}',
]
const SCRIPT = [
  'function sum(n) { let s = 0; for (let i = 0; i < n; i++) s += i; return `/*`; }',
  "function total(k) // mine\n{ var t = 0\n /* ` */ for (var j = 0; j < k; j += 1) { t += j }\n return 'x' }",
]
const SAME_PROGRAMS = {
  c: C_LIKE,
  cpp: [`#include <map>\nusing namespace std;\n${C_LIKE[0]}`, C_LIKE[1].replace('say', 'std::say')],
  java: [`import java.util.*;\npublic ${C_LIKE[0]}`, C_LIKE[1].replace('const', 'final')],
  javascript: SCRIPT,
  typescript: [SCRIPT[0].replace('(n)', '(n: number): string'), SCRIPT[1]],
  python: [
    'def f(n):\n    s = 0\n    for i in range(n): s += i // 2\n    return "#"',
    'import os\ndef g(k):  # it\'s\n\t"""Mine\n\t"""\n\tt=0\n\tfor j in range(k):\n\t\tt += \\\n j//2\n\treturn f\'x\'',
  ],
  go: [
    'func f(n int) string { s := 0; for i := 0; i < n; i++ { s += i }; return `//` }',
    'import (\n"fmt"\n)\nfunc g(k int64) string { // mine\n t := 0\n for j := 0; j < k; j++ {\n t += j\n }\n return "" }',
  ],
  rust: [
    "fn f<'a>(v: &'a [i32]) -> char { let mut s = 0; for x in v { s += x; } '\"' }",
    "use std::io;\n/* a /* b */ c */ pub fn g<'b>(w: &'b [i64]) -> char {\n let mut t = 0;\n for y in w { t += y }\n '\\'' }",
  ],
  kotlin: [
    'fun f(n: Int): String { var s = 0; for (i in 0 until n) s += i; return """ " """ }',
    '/* a /* b */ c */ private fun g(k: Long): String {\n var t = 0\n for (j in 0 until k) { t += j }\n return "" }',
  ],
  pascal: [
    "var i, s: integer; begin for i := 1 to 9 do s := s + i; writeln('{', s) end.",
    "VAR J, Total: Int64; { it's } (* mine *)\nBEGIN FOR j := 1 TO 99 DO BEGIN total := TOTAL + j END; // x\nWriteLn('''', total); END.",
  ],
}

test.for(Object.entries(SAME_PROGRAMS))('in %s, names, comments and layout change no print', ([language, sources]) => {
  const [plain, disguised] = sources.map((source) => readWindows({ language, source }).windows)
  expect(plain.length).toBeGreaterThan(10)
  expect(disguised).toEqual(plain)
  expect(readWindows({ language, source: sources[0].replace('+', '-') }).windows).not.toEqual(plain)
})

test('which name stands where still matters', () => {
  const prints = (source) => readWindows({ language: 'c', source: `while (x < 1) { ${source} } return 0;` }).windows
  expect(prints('a = a + b;')).not.toEqual(prints('a = b + c;'))
})

test('among 300 submissions, the planted copies are the top pairs', () => {
  const answers = generateClass(1)
  const { pairs } = compare(answers.map(fingerprint), TEMPLATES)
  const disguises = pairs.map(({ first, second }) => answers[second].original === first && answers[second].disguise)
  const above = disguises.slice(0, disguises.indexOf(false))
  expect(answers).toHaveLength(300)
  // Four copies have each disguise. The last is more than a disguise: a fifth of it is honest work.
  for (const disguise of DISGUISES.slice(0, -1)) expect(above.filter((each) => each === disguise)).toHaveLength(4)
  expect(disguises.slice(0, 24).filter(Boolean).length).toBeGreaterThanOrEqual(22)
  expect(disguises.slice(0, 40).filter(Boolean)).toHaveLength(24)
})

test("a template, the editor's starter code and what most people wrote are no evidence", () => {
  const count = (sources, templates = []) => compare(sources.map(fingerprint), templates).pairs.length
  expect(count([ORIGINAL, COPY])).toBe(1)
  expect(count([ORIGINAL, COPY], [ORIGINAL])).toBe(0)
  expect(count(Array(2).fill({ language: 'java', source: STARTERS.java }))).toBe(0)
  expect(count(Array(30).fill(ORIGINAL))).toBe(0)
  expect(count([ORIGINAL, { ...ORIGINAL, language: 'c' }, { ...ORIGINAL, language: 'java' }])).toBe(1)
})

test('matches follow moved code, leave the template out and never overlap', () => {
  const matches = align(ORIGINAL, COPY, compare([], TEMPLATES).ignored)
  const text = ({ source }, { from, to }) => source.slice(from, to)
  const kinds = (source) => readWindows({ language: 'cpp', source }).tokens.map(({ kind }) => kind)
  expect(matches.length).toBeGreaterThan(2)
  for (const { first, second } of matches) {
    expect(kinds(text(COPY, second))).toEqual(kinds(text(ORIGINAL, first)))
    expect(text(ORIGINAL, first)).not.toContain('scanf')
    expect(first.to).toBeGreaterThan(TEMPLATES[0].source.length)
  }
  for (const side of ['first', 'second']) {
    const ends = matches
      .map((match) => match[side])
      .toSorted((a, b) => a.from - b.from)
      .flatMap(({ from, to }) => [from, to])
    expect(ends).toEqual(ends.toSorted((a, b) => a - b))
  }
})

test('the largest sources that never close what they open, or only repeat, are read', () => {
  for (const language of ['added', 'rust', 'python', 'pascal']) {
    for (const piece of ['/* ', '"\\', '"""a', '{(*']) {
      expect(fingerprint({ language, source: piece.repeat(32_000) }).prints.length).toBeLessThan(20)
    }
  }
  const repeating = { language: 'c', source: 'a+'.repeat(65_000) }
  expect(align(repeating, repeating, [])).toMatchObject([{ token_count: 20_000 }])
})
