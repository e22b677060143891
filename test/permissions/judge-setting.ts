import { publishProblem } from '../harness/judge.ts'
import { editorOf, formOf } from '../harness/setting.ts'
import { BY_ROLE } from './expected.ts'

const SECRET = 'known-to-the-owner'
const FILES = {
  'problem.yaml': 'problem_format_version: 2025-09\nname: Doubling\nlimits:\n  time_limit: 20\n',
  'statement/problem.en.md': '![](figure.svg)',
  'statement/figure.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>',
  'data/secret/1.in': `${SECRET}\n`,
  'submissions/accepted/double.js': '// nothing\n',
  'output_validator/check.py': `# ${SECRET}\n`,
}
const SOLUTION = { revision: 1, path: 'new.js', source: '1', expected: 'WA' }

/** The problem is public, so another setter sees it, and may still do nothing with it. */
const managed = (status, toRequest) => ({
  expected: BY_ROLE(status),
  role: 'setter',
  async arrange({ owner }) {
    const editor = editorOf(owner, await publishProblem(owner, FILES))
    const { path, ...rest } = toRequest(await editor.read())
    return { path: editor.base + path, ...rest }
  },
})
const read = (path, secret) => managed(200, () => ({ path, secret }))
const edit = (path, body) => managed(200, () => ({ path, body: { revision: 1, ...body } }))
const upload = (path, files) => managed(200, () => ({ path: `${path}?revision=1`, body: formOf(files) }))

export const cases = {
  'POST /problems': { expected: BY_ROLE(201), ownerRole: 'setter', arrange: () => ({ body: { title: 'New' } }) },
  'DELETE /problems/{id}': managed(204, () => ({ path: '' })),
  'GET /problems/{id}/setup': read('/setup', 'secret/1'),
  'PUT /problems/{id}/statements/{language}': edit('/statements/en', { title: 'Twice' }),
  'DELETE /problems/{id}/statements/{language}': read('/statements/en?revision=1'),
  'PUT /problems/{id}/statements/{language}/pdf': upload('/statements/en/pdf', { 'a.pdf': '%PDF-1.4' }),
  'POST /problems/{id}/preview': edit('/preview', { format: 'markdown', source: 'Text' }),
  'POST /problems/{id}/files': upload('/files', { 'a.svg': '<svg/>' }),
  'DELETE /problems/{id}/files/{file_id}': managed(200, ({ files }) => ({
    path: `/files/${files[0].id}?revision=1`,
  })),
  'POST /problems/{id}/tests': upload('/tests', { '9.in': '9\n', '9.ans': '18\n' }),
  'PATCH /problems/{id}/tests': edit('/tests', { remove: ['secret/1'] }),
  'GET /problems/{id}/test': read('/test?name=secret/1', SECRET),
  'GET /problems/{id}/test/{part}': read('/test/input?name=secret/1', SECRET),
  'PUT /problems/{id}/groups': edit('/groups', { groups: [] }),
  'PATCH /problems/{id}/grading': edit('/grading', { time_limit_ms: 500 }),
  'GET /problems/{id}/programs/{role}': read('/programs/checker?name=check.py', SECRET),
  'GET /problems/{id}/versions': read('/versions', 'imported'),
  'POST /problems/{id}/versions/{version}/restore': edit('/versions/1/restore'),
  'POST /problems/{id}/solutions': edit('/solutions', SOLUTION),
  'PUT /problems/{id}/solutions/{file_id}': managed(200, ({ solutions }) => ({
    path: `/solutions/${solutions[0].id}`,
    body: SOLUTION,
  })),
  'DELETE /problems/{id}/solutions/{file_id}': managed(200, ({ solutions }) => ({
    path: `/solutions/${solutions[0].id}?revision=1`,
  })),
  'POST /problems/{id}/verification': managed(202, () => ({ path: '/verification' })),
  'GET /problems/{id}/verification': read('/verification'),
}
