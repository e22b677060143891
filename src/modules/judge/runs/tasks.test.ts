import { expect, test } from 'vitest'
import { samplesTask } from './tasks.ts'

test("a run's task names no secret test, and a sample keeps its worth for a checker's points", () => {
  const group = (name, isSample, names) => ({ name, isSample, tests: names.map((each) => ({ name: each })) })
  const members = [
    { test: 'shown', acceptScore: 5 },
    { test: 'secret/1', acceptScore: 95 },
  ]
  const task = {
    groups: [group('sample', true, ['shown']), group('secret', false, ['secret/1'])],
    scoring: { name: 'all', members, onFailure: 'stop' },
  }
  const cut = samplesTask(task)
  expect(JSON.stringify(cut)).not.toContain('secret')
  expect(cut.scoring).toMatchObject({ members: [members[0]], onFailure: 'continue' })
})
