import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { expectStatus } from '../../../../test/harness/client.ts'
import {
  folderOf,
  fpsFile,
  fpsItem,
  HYDRO,
  PLAIN,
  PNG,
  POLYGON,
  PYTHON_CHECKER,
  SCORED_FORMATS,
} from '../../../../test/harness/formats.ts'
import { uploadProblem, zipForm } from '../../../../test/harness/judge.ts'
import { openProblem, withContents, writePackage } from '../../../../test/harness/packages.ts'
import { test } from '../../../../test/harness/server.ts'
import { editorOf, formOf } from '../../../../test/harness/setting.ts'
import { tempDir } from '../../../../test/harness/temp-dir.ts'
import { loadTask } from './store.ts'

const yaml = (text) => ({ 'problem.yaml': `name: Doubling\nlimits: {time_limit: 1.5}\n${text}` })
const GROUPS = {
  ...Object.fromEntries(['1.in', '1.ans', '2.in', '2.ans'].map((name) => [`data/secret/${name}`, null])),
  ...Object.fromEntries(
    ['a/1', 'b/1', 'b/2'].flatMap((name) => ['in', 'ans'].map((end) => [`data/secret/${name}.${end}`, name])),
  ),
}

const PACKAGES = {
  'flags, pictures and credit': {
    ...yaml('validator_flags: float_tolerance 1e-7\nauthor: Ann\nsource: "Cup: 1"\nlicense: cc0'),
    'data/secret/2.yaml': 'output_validator_args: [case_sensitive]',
    'statement/problem.en.md': '![](img/map.png)',
    'statement/img/map.png': 'map',
    'statement/problem.sv.pdf': '%PDF',
  },
  'an interactor': {
    ...yaml('validation: custom interactive\nvalidator_flags: strict'),
    'output_validators/talk/talk.cc': 'source',
    'output_validators/talk/talk.h': 'header',
    'data/sample/1.interaction': '<2\n>4\n',
  },
  'rules for solutions': {
    'submissions/odd/a.py': 'print(4)',
    'submissions/submissions.yaml': 'odd:\n  language: python3\n  secret: {required: [WA]}',
  },
  'legacy scores': {
    ...yaml('type: scoring'),
    ...GROUPS,
    'data/testdata.yaml': 'on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100',
    'data/secret/testdata.yaml': 'grader_flags: accept_if_any_accepted\naccept_score: 30',
    'data/secret/b/testdata.yaml': 'grader_flags: min\naccept_score: 70\non_reject: break',
  },
  'groups that require others': {
    ...yaml('problem_format_version: 2025-09\ntype: scoring'),
    ...GROUPS,
    'data/secret/a/test_group.yaml': 'max_score: 30',
    'data/secret/b/test_group.yaml': 'max_score: 70\nscore_aggregation: sum\nrequire_pass: secret/a',
  },
}

async function download(server, person, id) {
  const reply = await fetch(`${server.url}/api/v1/problems/${id}/package`, { headers: person.headers })
  expect(reply.headers.get('content-disposition')).toMatch(/^attachment.*\.zip$/)
  const path = join(tempDir(), 'exported.zip')
  writeFileSync(path, Buffer.from(await reply.arrayBuffer()))
  return path
}

async function essentials(path) {
  const { slug: _slug, notes: _notes, skippedSolutions: _skipped, ...kept } = withContents(await openProblem(path))
  return kept
}

test('an exported problem imports back equal', async ({ server }) => {
  const ann = await server.signUp('ann', 'setter')
  for (const [kind, changes] of Object.entries(PACKAGES)) {
    const { id } = await uploadProblem(ann, changes)
    expect(await essentials(await download(server, ann, id)), kind).toEqual(await essentials(writePackage(changes)))
  }
})

const hydro = (config, more = {}) => ({ ...HYDRO, 'testdata/config.yaml': config, ...more })
const checkedBy = (type) => hydro(`checker_type: ${type}\nchecker: c.py`, { 'testdata/c.py': PYTHON_CHECKER })
const SCORES = "scores by another format's rules"
const LINES = 'comparison line by line'

const OTHERS = [
  [{ ...PLAIN, '10.in': '1', '10.out': '2', 'problem.html': '<p>Twice</p>' }, []],
  [{ 'a.xml': fpsFile(fpsItem('<solution language="C">int main(){}</solution>')) }, [LINES]],
  [POLYGON, ['the checker check.py, as it is called here (testlib)']],
  [SCORED_FORMATS.Polygon, [expect.stringContaining('check.py'), SCORES]],
  [SCORED_FORMATS.Hydro, [LINES, 'limits for single tests', SCORES]],
  [hydro('filename: sum', { 'std/a.cpp': 'source' }), [LINES, 'named input and output files', SCORES]],
  [
    hydro('type: interactive\ninteractor: i.py', { 'testdata/i.py': '' }),
    [expect.stringContaining('interactor'), SCORES],
  ],
  ...['testlib', 'kattis', 'hustoj', 'qduoj', 'lemon', 'syzoj'].map((type) => [
    checkedBy(type),
    [expect.stringContaining('c.py'), SCORES],
  ]),
]

test('a problem of any other format imports back equal, and what only Tokiba judges is named', async ({ server }) => {
  for (const [at, [files, differences]] of OTHERS.entries()) {
    const admin = await server.signUp(`ann${at}`, 'admin')
    const folder = folderOf(files)
    const [{ id }] = (await server.app.modules.judge.importPackage(folder, 'hidden')).problems
    expect((await admin.get(`/problems/${id}/package?dry_run=true`)).body).toEqual({ differences })
    expect(await essentials(await download(server, admin, id))).toEqual(await essentials(folder))
  }
})

test('a problem made in the editor imports back equal', async ({ server }) => {
  const ann = await server.signUp('ann', 'setter')
  const editor = editorOf(ann, expectStatus(await ann.post('/problems', { title: 'Twice' }), 201))
  const put = ['z', '例', 'a', 'a/b'].map((name) => ({ name, input: name, answer: '', is_sample: name === 'z' }))
  const group = (name, tests, requires) => ({ name, points: 50, rule: 'all', requires, tests })
  const checker = {
    protocol: 'testlib',
    main: 'c.py',
    files: [
      { name: 'c.py', source: '' },
      { name: '.rc', source: '1' },
    ],
  }
  await editor.save('PATCH', '', { difficulty: 7, tags: ['two words'] })
  await editor.save('PATCH', '/tests', { put })
  await editor.save('PUT', '/groups', {
    groups: [group('小', ['z', 'a'], []), group('big', ['例', 'a', 'a/b'], ['小'])],
  })
  await editor.save('PUT', '/statements/de-bavarian', {
    title: 'Doppelt',
    text: { format: 'html', source: '<p>2n</p>' },
  })
  await editor.save('POST', '/files', formOf({ '.unused.png': PNG }))
  await editor.save('POST', '/solutions', { path: 'a.js', source: '1', expected: 'PE' })
  const exact = { kind: 'exact', ignore_trailing_space: false, presentation_error: true }
  const stored = async (problem) => {
    const { version, details, statements, files: assets, solutions } = await editorOf(ann, problem).read()
    const task = await loadTask(server.app.platform.db.primary, problem.id, version)
    const files = [...assets.map(({ name }) => name), ...solutions.map(({ path, expected }) => [path, expected])]
    return { ...details, slug: null, statements, files, task }
  }
  for (const grading of [{}, { checker, comparison: exact }, { output_limit_kb: 4, input_file: 'in.txt' }]) {
    await editor.save('PATCH', '/grading', grading)
    const copy = await ann.post('/problems/import', zipForm(await download(server, ann, editor.id)))
    expect(await stored(expectStatus(copy, 201).problems[0])).toEqual(await stored(editor))
  }
})
