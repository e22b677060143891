import { spawnSync } from 'node:child_process'
import { openSync } from 'node:fs'
import { expect, test } from 'vitest'
import { portableBench } from '../../../../../test/harness/sandbox-portable.ts'

const bench = await portableBench()

/** Longer than a chunk, with characters of several bytes, CRLF, an empty line, a NUL and no final line break. */
const INPUT = `1 2\r\n\n表\0\n${'日本語 12345\n'.repeat(9000)}last`

const PREAMBLE = `const fs = require('node:fs'), readline = require('readline')
const show = (text) => console.log(text.length, JSON.stringify(text.slice(0, 12)), JSON.stringify(text.slice(-6)))
const open = () => readline.createInterface({ input: process.stdin, crlfDelay: Infinity })`

const CASES = [
  "show(fs.readFileSync(0, 'utf8'))",
  "show(fs.readFileSync(process.stdin.fd).toString().trim().split('\\n'))",
  "show(fs.readFileSync('/dev/stdin', { encoding: 'utf-8' })); show(fs.readFileSync('/dev/stdin', 'latin1'))",
  "const bytes = fs.readFileSync(0); console.log(bytes, bytes[0], bytes.indexOf('\\n'), bytes.toString('ascii', 0, 3), +bytes.slice(0, 1))",
  'const part = Buffer.alloc(5000), parts = []; for (let n; (n = fs.readSync(0, part)); ) parts.push(Buffer.from(part.subarray(0, n))); show(Buffer.concat(parts).toString())',
  "fs.readFile(0, 'utf8', (error, text) => show(text))",
  "const lines = []; open().on('line', (line) => lines.push(line)).on('close', () => show(lines))",
  "const lines = open(); let count = 0; lines.on('line', (line) => { if (++count === 1) { show(line); lines.close() } })",
  '(async () => { const lines = []; for await (const line of open()) lines.push(line); show(lines) })()',
  '(async () => { const lines = open()[Symbol.asyncIterator](); show((await lines.next()).value); show((await lines.next()).value) })()',
  "const lines = readline.createInterface(process.stdin, process.stdout); lines.question('? ', (a) => lines.question('! ', (b) => { console.log([a, b]); lines.close() }))",
  "require('readline/promises').createInterface({ input: process.stdin }).question('').then(show)",
  "let text = ''; process.stdin.resume(); process.stdin.setEncoding('utf8'); process.stdin.on('data', (chunk) => text += chunk); process.stdin.on('end', () => show(text))",
  "const chunks = []; process.stdin.on('readable', () => { for (let chunk; (chunk = process.stdin.read()) !== null; ) chunks.push(chunk) }).on('end', () => show('' + Buffer.concat(chunks)))",
  '(async () => { const chunks = []; for await (const chunk of process.stdin) chunks.push(chunk); show(String(Buffer.concat(chunks))) })()',
  "let size = 0; process.openStdin().on('data', (chunk) => size += chunk.length).on('end', () => console.log(size))",
  "const out = Buffer.alloc(12, 'xy').fill(' ', 9); console.log(out.write('abcd', 1, 2), out.write('é', 4, 'latin1'), out, out.includes('ab'), out.lastIndexOf('y'), out.lastIndexOf('y', -6))",
  "require('stream/consumers').text(process.stdin).then(show)",
  "console.log(fs.writeSync(1, '表\\0')); fs.writeSync(1, Buffer.from('abc'), 1); process.stdout.write('x', () => fs.writeSync(process.stdout.fd, 'y'))",
  "for (let i = 0; i < 300; i++) { console.log(i); console.error(i) } process.on('exit', () => console.log('bye')); process.exit(); console.log('never')",
  "console.log(1e21, -0, 0.1 + 0.2, 2n ** 70n, NaN, null, undefined, true, Symbol('s'), (1.005).toFixed(2), 'a'); console.log()",
  "console.log([1, 'two', [3, [4, [5]]], , 6n], { a: { b: { c: { d: 1 } } }, 'x-y': [] }, Array.from({ length: 120 }, (_, i) => i * i))",
  "class Point { x = 1 }; const ring = { f() {} }; ring.ring = ring; console.log(new Map([[1, new Set('ab')]]), new Int32Array(3), new Point(), Point, ring, Object.create(null), new Date(0), /a/g)",
  "console.log('%d %s %i %f %j %% %s %s', '4', [1, [2]], 2.5, '1.5', { a: 1 }, 5n); console.log('%s', 'a', 'b'); console.log('100%', 1)",
  "setTimeout(() => { Promise.resolve().then(() => console.log('promise')); process.nextTick(() => console.log('tick')); setImmediate(() => setTimeout(console.log, 20, 'late')) }); clearTimeout(setTimeout(() => console.log('never'))); setInterval(() => {}, 5).unref()",
  "let left = 3; const timer = setInterval(() => --left || clearInterval(timer), 1); process.on('exit', () => console.log(left))",
  "const late = Promise.reject(new Error('handled')); (async () => { try { await late } catch (error) { console.log(error.message) } })()",
  "const a = { b: [new Map([[1, 2]])] }; require('assert').deepStrictEqual(structuredClone(a), a); console.log(require.main === module, [3, 1, 2].toSorted().at(-1))",
]

test('programs read, print and wait as they do in Node', async () => {
  const answers = CASES.map((body) => {
    const stdio = [openSync(bench.file(INPUT), 'r'), 'pipe', 'ignore']
    const script = bench.file(`${PREAMBLE}\n;${body}`)
    return spawnSync(process.execPath, [script], { stdio, encoding: 'utf8' }).stdout
  })
  const isByPath = (body) => body.includes('/dev/stdin')
  const { tests, compileOutput } = await bench.gradeCases(
    // A path opens the input anew, with the case's number at its start.
    CASES.map((body) => (isByPath(body) ? body.replaceAll(/(readFileSync\(.*?\))/g, '$1.slice(3)') : body)),
    answers.map((answer) => [INPUT, answer]),
    {},
    PREAMBLE,
  )
  expect(tests, compileOutput).toHaveLength(CASES.length)
  for (const [index, { verdict, stdout, stderr }] of tests.entries()) {
    expect(answers[index], CASES[index]).not.toBe('')
    const expected = { verdict: 'AC', stdout: answers[index].replaceAll('\0', '\uFFFD') }
    expect.soft({ verdict, stdout }, `${CASES[index]}\n${stderr.slice(0, 300)}`).toEqual(expected)
  }
})

test.for([
  [
    'javascript',
    "#!/usr/bin/env node\nimport fs, { readFileSync } from 'node:fs'\nimport * as rl from 'readline'\nawait import('os')\nfor await (const line of rl.createInterface({ input: process.stdin })) fs.writeSync(1, String(line * 2))",
  ],
  [
    'typescript',
    "import { Stats, readFileSync } from 'fs'\nenum By { Two = 2 }\nconst util = require('util')\nconsole.log(util.format(By.Two * Number(readFileSync(0, 'utf8') as string)))",
  ],
])('%s may be a module', async ([language, source]) => {
  const grading = await bench.grade(source, bench.task([['21\n', '42']]), language)
  expect(grading).toMatchObject({ compileOutput: '', tests: [{ stderr: '', verdict: 'AC' }] })
})
