import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { read, yaml } from '../../../../../test/harness/icpc.ts'
import { writeIcpc } from './write-icpc.ts'

async function writtenYaml(changes) {
  const { files } = writeIcpc({ ...(await read(changes)), titles: {}, statements: [] })
  return parse((files.get('problem.yaml') as { text: string }).text)
}

const WRONG = { 'submissions/wrong_answer/a.py': '' }

test.each([
  [{}, '2023-07-draft'],
  [{ ...yaml(''), ...WRONG }, '2023-07-draft'],
  [yaml('type: scoring'), '2023-07-draft'],
  [WRONG, '2025-09'],
  [{ 'data/secret/2.yaml': 'output_validator_args: [case_sensitive]' }, '2025-09'],
  [yaml('problem_format_version: 2025-09\ntype: scoring'), '2025-09'],
])('%j is written in the oldest version that holds it, %s, with a uuid', async (changes, version) => {
  expect(await writtenYaml(changes)).toMatchObject({
    problem_format_version: version,
    uuid: expect.stringMatching(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/),
  })
})
