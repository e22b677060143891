import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { uploadProblem, zipForm } from '../../../../test/harness/judge.ts'
import { openProblem, withContents, writeFiles, writePackage, zipFolder } from '../../../../test/harness/packages.ts'
import { test } from '../../../../test/harness/server.ts'
import { tempDir } from '../../../../test/harness/temp-dir.ts'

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
  const { title, task, statements, assets, credit, solutions } = withContents(await openProblem(path))
  return { title, task, statements, assets, credit, solutions }
}

test('an exported problem imports back equal', async ({ server }) => {
  const ann = await server.signUp('ann', 'setter')
  for (const [kind, changes] of Object.entries(PACKAGES)) {
    const { id } = await uploadProblem(ann, changes)
    expect(await essentials(await download(server, ann, id)), kind).toEqual(await essentials(writePackage(changes)))
  }
})

test('tests from another format keep their order, and what the format cannot hold is refused by name', async ({
  server,
}) => {
  const ann = await server.signUp('ann', 'setter')
  const upload = async (files) =>
    (await ann.post('/problems/import', zipForm(await zipFolder(writeFiles(tempDir(), files))))).body.problems[0].id
  const plain = { '2.in': 'first', '2.out': '', '10.in': 'second', '10.out': '' }
  const id = await upload(plain)
  expect((await ann.get(`/problems/${id}/package?dry_run=true`)).status).toBe(204)
  const { task } = await essentials(await download(server, ann, id))
  expect(task.groups.flatMap(({ tests }) => tests.map(({ input }) => input))).toEqual(['first', 'second'])

  const named = await upload({ 'testdata/config.yaml': 'filename: sum', 'testdata/1.in': '', 'testdata/1.out': '' })
  expect((await ann.get(`/problems/${named}/package?dry_run=true`)).body).toMatchObject({
    code: 'package_unsupported',
    detail: expect.stringContaining('named input and output files'),
  })
})
