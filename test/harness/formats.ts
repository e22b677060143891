// One small problem in each format but ICPC's: read an integer and print twice its value.
import { join } from 'node:path'
import { expect } from 'vitest'
import { type Files, openProblem, withContents, writeFiles } from './packages.ts'
import { tempDir } from './temp-dir.ts'

export const PNG = Buffer.from('89504e470d0a1a0a00', 'hex')

export const PLAIN: Files = { '1.in': '2\n', '1.out': '4\n', '2.in': '-7\n', '2.out': '-14\n' }

export function fpsItem(more = '', title = 'Doubling') {
  return `<item><title><![CDATA[${title}]]></title>
<time_limit unit="s">3</time_limit><memory_limit unit="mb">256</memory_limit>
<description><![CDATA[<p>Print $2n$.</p>]]></description><input>One integer.</input><hint><![CDATA[<p></p>]]></hint>
<sample_input>2</sample_input><sample_output>4</sample_output>
<test_input><![CDATA[-7\n]]></test_input><test_output><![CDATA[-14\n]]></test_output>${more}</item>`
}

export function fpsFile(items = fpsItem(), encoding = 'UTF-8') {
  return `<?xml version="1.0" encoding="${encoding}"?>
<!DOCTYPE fps PUBLIC "-//freeproblemset//EN" "fps.current.dtd" >
<fps version="1.2"><generator name="HUSTOJ"/>${items}</fps>\n`
}

export const HYDRO: Files = {
  'problem.yaml': 'pid: P1001\ntitle: Doubling\ntag: [easy]\n',
  'problem_en.md': 'Print $2n$.\n',
  'testdata/config.yaml': 'time: 3s\nmemory: 256m\n',
  'testdata/1.in': '2\n',
  'testdata/1.out': '4\n',
  'testdata/2.in': '-7\n',
  'testdata/2.out': '-14\n',
  'testdata/3.in': '50\n',
  'testdata/3.out': '100\n',
}

export function polygonXml({ judging = '', tests = '<test sample="true"/><test/>', groups = '', assets = '' } = {}) {
  return `<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem short-name="doubling">
  <names><name language="russian" value="Удвоение"/><name language="english" value="Doubling"/></names>
  <statements>
    <statement language="english" path="statements/.html/english/problem.html" type="text/html"/>
    <statement language="english" path="statements/.pdf/english/problem.pdf" type="application/pdf"/>
  </statements>
  <judging ${judging}><testset name="tests">
    <time-limit>3000</time-limit><memory-limit>268435456</memory-limit><test-count>2</test-count>
    <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
    <tests>${tests}</tests><groups>${groups}</groups>
  </testset></judging>
  <assets><checker type="testlib"><source path="files/check.py" type="python.3"/></checker>${assets}</assets>
</problem>`
}

/** In testlib's protocol. It accepts any spelling of the number. */
export const PYTHON_CHECKER =
  'import sys\nsys.exit(float(open(sys.argv[2]).read()) != float(open(sys.argv[3]).read()))\n'

export const POLYGON: Files = {
  'problem.xml': polygonXml(),
  'files/check.py': PYTHON_CHECKER,
  'statement-sections/english/legend.tex': 'Print $2n$.',
  'statement-sections/english/input.tex': 'One integer.',
  'statement-sections/english/example.01': '2\r\n',
  'statement-sections/english/example.01.a': '4\r\n',
  'tests/01': '2\r\n',
  'tests/01.a': '4\r\n',
  'tests/02': '-7\r\n',
  'tests/02.a': '-14\r\n',
}

export const SCORED_FORMATS: Record<string, Files> = {
  Hydro: {
    ...HYDRO,
    'testdata/config.yaml': `subtasks:
  - { id: 1, score: 20, cases: [{ input: 1.in, output: 1.out }] }
  - { id: 2, score: 30, time: 9s, cases: [{ input: 2.in, output: 2.out }] }
  - { id: 3, if: [2], cases: [{ input: 3.in, output: 3.out }] }`,
  },
  Polygon: {
    ...POLYGON,
    'problem.xml': polygonXml({
      tests: '<test group="a" points="30"/><test group="b" points="70"/>',
      groups:
        '<group name="b" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group>',
    }),
  },
}

export function folderOf(files: Files) {
  return writeFiles(join(tempDir(), 'doubling'), files)
}

/** The first problem in these files, with contents in place of paths. */
export async function readFiles(files: Files) {
  return withContents(await openProblem(folderOf(files)))
}

export function testsOf({ task }) {
  return task.groups.flatMap(({ tests, isSample }) =>
    tests.map((test) => [test.name, test.input, test.answer, isSample]),
  )
}

export function refusal(code: 'invalid' | 'unsupported', words: string) {
  return { code: `package_${code}`, message: expect.stringContaining(words) }
}
