import { chmodSync, copyFileSync, mkdirSync, statSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, test } from 'vitest'
import { needs } from '../../../../test/harness/needs.ts'
import { ANY_SETUP, MAIN_SETUPS, sandboxBench } from '../../../../test/harness/sandbox.ts'
import { findPrograms, openSandbox } from '../sandbox/index.ts'
import { discoverLanguage, LANGUAGES, languageOfFile } from './index.ts'
import { noteFullStack } from './runtime.ts'
import { describeToolchain } from './toolchain.ts'

const bench = await sandboxBench()
const PROGRAM_OF = { c: 'gcc', cpp: 'g++', python: 'python3' }
const language = (id) => LANGUAGES.find((entry) => entry.id === id)

async function grade(skip, languageId, source, limits?) {
  if (PROGRAM_OF[languageId]) needs(skip, PROGRAM_OF[languageId])
  const judge = await bench.judgeFor(ANY_SETUP, skip)
  return judge.grade({ task: bench.task([['1 2\n', '3\n']], limits), languageId, source })
}

const windowsStyle = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`

test.concurrent.for([
  [
    'c',
    'libm, a BOM and CRLF',
    windowsStyle(
      '#include <math.h>\n#include <stdio.h>\n#define F \\\n"%lf %lf"\nint main() { double a, b; scanf(F, &a, &b); printf("%.0f", cbrt(pow(a + b, 3))); }\n',
    ),
  ],
  ['c', 'a source in UTF-16', Buffer.from('\uFEFF#include <stdio.h>\nint main() { puts("3"); }', 'utf16le')],
  [
    'c',
    'a source in Shift_JIS',
    Buffer.from('#include <stdio.h>\n// \x95\x5c\nint main() { printf("%zu", sizeof "\x94\x5c" - 1); }', 'latin1'),
  ],
  [
    'cpp',
    'bits/stdc++.h, C++20, a thread and deep recursion',
    `#include <bits/stdc++.h>
    long depth(long n) { volatile char frame[64]; frame[0] = 1; return n ? depth(n - 1) + frame[0] : 0; }
    int main() {
      int a, b; std::cin >> a >> b;
      std::thread([&] { a += std::popcount(0u); }).join();
      std::cout << depth(1000000) - 1000000 + a + b;
    }`,
  ],
  [
    'python',
    'input(), exit(), a BOM and CRLF',
    windowsStyle('# 日本語\nprint(sum(map(int, input().split())))\nexit()\n'),
  ],
  [
    'python',
    'open(0) and the usual modules',
    'import bisect, collections, decimal, fractions, heapq, random, re\nprint(sum(map(int, open(0).read().split())))',
  ],
  ['python', 'integers of many digits', 'print(len(str(10 ** 9999)) - 9997)'],
  [
    'python',
    'deep recursion in a thread',
    `import sys, threading
sys.setrecursionlimit(10 ** 6)
threading.stack_size(200 << 20)
depth = lambda n: n and depth(n - 1) + 1
threading.Thread(target=lambda: print(depth(100000) - 99997)).start()`,
  ],
  [
    'javascript',
    'readFileSync(0), a BOM, CRLF and #!',
    windowsStyle(
      "#!/usr/bin/env node\nconst [a, b] = require('fs').readFileSync(0, 'utf8').split(' ')\nconsole.log(+a + +b)\n",
    ),
  ],
  [
    'javascript',
    'readline and sloppy mode',
    "require('readline').createInterface({ input: process.stdin }).on('line', (line) => { words = line.split(' '); console.log(+words[0] + +words[1]) })",
  ],
  [
    'javascript',
    'import and top-level await',
    "import { stdin, stdout } from 'node:process'\nfor await (const chunk of stdin) stdout.write(String(chunk.length - 1))",
  ],
  [
    'javascript',
    'recursion a million deep and memoryUsage',
    'const depth = (n) => n && depth(n - 1) + 1\nprocess.memoryUsage()\nconsole.log(depth(1000000) - 999997)',
  ],
])('%s accepts %s', async ([languageId, , source], { expect, skip }) => {
  expect(await grade(skip, languageId, source)).toMatchObject({
    compileOutput: expect.not.stringContaining('error'),
    tests: [{ verdict: 'AC', stderr: '' }],
  })
})

test.concurrent.for([
  ['cpp', 'int main() { volatile long n = 1L << 55; return *(volatile char *)new char[n]; }'],
  ['python', 'table = [0] * 2 ** 55'],
])('in %s, an allocation too large to be granted is MLE', async ([languageId, source], { expect, skip }) => {
  expect((await grade(skip, languageId, source)).verdict).toBe('MLE')
})

test.concurrent("JavaScript's own heap limit does not turn MLE into RE", async ({ expect, skip }) => {
  const source = 'const rows = []; for (let i = 0; i < 4000; i++) rows.push(new Array(10000).fill(i))'
  expect((await grade(skip, 'javascript', source, { memoryLimitKb: 16 * 1024 })).verdict).toBe('MLE')
})

// With time to spare, an overflow would be RE, so MLE shows on any machine that the slow unwinding never began.
test.for([16, 256, 1024])('endless recursion in JavaScript is MLE under %i MiB', async (mebibytes, { skip }) => {
  const source = 'function f(n) { return f(n + 1) + 1 }; f(0)'
  const { tests } = await grade(skip, 'javascript', source, { memoryLimitKb: mebibytes * 1024 })
  expect(tests).toMatchObject([{ verdict: 'MLE', stderr: '' }])
})

test.for([
  [2090, 2048, 'memory'],
  [2000, 2048, 'cpu'],
  [2090, 4096, 'cpu'],
  [45, 16, 'cpu'],
])('a run that is out of time at %i of %i MiB is put down to %s', ([held, limit, exceeded]) => {
  expect(noteFullStack({ exceeded: 'cpu', memoryKb: held * 1024 }, limit * 1024).exceeded).toBe(exceeded)
})

test.concurrent.for([
  ['javascript', 'import fs from "fs"\nconsole.log(3', 'main.js:2'],
  ['python', 'print(3)\nreturn', 'line 2'],
  ['c', 'int other(void);\nint main(void) { return other(); }', 'undefined reference'],
  ['c', '', 'main'],
])('%s explains a compile error: %j', async ([languageId, source, words], { expect, skip }) => {
  const { verdict, compileOutput } = await grade(skip, languageId, source)
  expect([verdict, compileOutput]).toEqual(['CE', expect.stringContaining(words)])
  expect(compileOutput).not.toContain('tokiba-work')
})

test.concurrent("a compiler's flood of errors is cut short", async ({ expect, skip }) => {
  const { verdict, compileOutput } = await grade(skip, 'c', '#error this line is wrong\n'.repeat(1000))
  expect(verdict).toBe('CE')
  expect(compileOutput).toMatch(/^main\.c:1:.*\[…\]$/s)
  expect(compileOutput.length).toBeLessThan(17 * 1024)
})

test("a file's extension names its language", () => {
  const names = ['a.c', 'a.C', 'dir.py/b.cc', 'A.CPP', 'a.py', 'a.mjs', 'a.txt', 'py', '.c']
  expect(names.map((name) => languageOfFile(name))).toEqual([
    'c',
    'cpp',
    'cpp',
    'cpp',
    'python',
    'javascript',
    undefined,
    undefined,
    undefined,
  ])
})

async function discover(skip, id, searchPath, setup = ANY_SETUP) {
  await bench.judgeFor(setup, skip)
  const { ready } = await openSandbox(bench.optionsFor(setup))
  return discoverLanguage(language(id), { ...ready, searchPath })
}

function privateBin() {
  const home = bench.folder()
  chmodSync(home, 0o700)
  mkdirSync(join(home, '.versions/v1/bin'), { recursive: true })
  return join(home, '.versions/v1/bin')
}

function script(folder, name, text) {
  chmodSync(bench.file(`#!/bin/sh\n${text}`, folder, name), 0o755)
}

test("the system's toolchain comes before one that is earlier on the path", async ({ skip }) => {
  needs(skip, 'gcc')
  const bin = privateBin()
  script(bin, 'sh', '')
  const found = await findPrograms(['sh'], [bin, '', '.', '/bin', '/bin'].join(delimiter))
  expect(found.map(({ path }) => path)).toEqual(['/bin/sh', join(bin, 'sh')])
})

test.for(MAIN_SETUPS.filter(({ uid }) => !uid))(
  "a Node in a private home, behind a version manager's script, works: $name",
  async (setup, { skip }) => {
    const [bin, shims] = [privateBin(), privateBin()]
    copyFileSync(process.execPath, join(bin, 'node'))
    script(shims, 'node', `exec ${join(bin, 'node')} "$@"`)
    const { status, runtime } = await discover(skip, 'javascript', shims, setup)
    expect(status).toMatchObject({ available: true, version: process.versions.node })
    expect(runtime.toolchain.program.path).toBe(join(bin, 'node'))
  },
)

test('a version manager that goes by the name of its link is asked by that name', async ({ skip }) => {
  const bin = privateBin()
  script(bin, 'manager', `case "$0" in */node) exec ${process.execPath} "$@";; esac; exit 1`)
  symlinkSync('manager', join(bin, 'node'))
  await bench.judgeFor(ANY_SETUP, skip)
  const [found] = await findPrograms(['node'], bin)
  expect((await describeToolchain(language('javascript'), found, bin)).version).toBe(process.versions.node)
})

test('a missing or broken toolchain is reported with a way to mend it', async ({ skip }) => {
  const bin = privateBin()
  const missing = await discover(skip, 'cpp', bin)
  expect(missing.status).toMatchObject({
    available: false,
    reason: expect.stringMatching(/g\+\+ was not found.*apt-get install g\+\+/),
  })

  script(bin, 'g++', '[ "$1" = --version ] || exit 1')
  const broken = await discover(skip, 'cpp', bin)
  expect(broken.status).toMatchObject({ available: false, reason: expect.stringContaining('failed its self-test') })
})

test('a self-test is repeated only when the toolchain has changed', async ({ skip }) => {
  const bin = privateBin()
  const calls = bench.file('')
  const shim = `printf x >> ${calls}; exec ${process.execPath} "$@"`
  script(bin, 'node', shim)
  await discover(skip, 'javascript', bin)
  expect((await discover(skip, 'javascript', bin)).status.available).toBe(true)
  expect(statSync(calls).size).toBe(1)
  script(bin, 'node', `${shim} # upgraded`)
  await discover(skip, 'javascript', bin)
  expect(statSync(calls).size).toBe(2)
})
