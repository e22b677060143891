import { expect, test } from 'vitest'
import { DOCTORINGS } from './doctorings.ts'
import { CHECKS, findings } from './index.ts'
import { soundRun } from './sound-run.ts'

test('a sound run passes every check, and every check has doctored runs', () => {
  const { history, state } = soundRun()
  expect(findings(history, state)).toEqual({})
  expect(Object.keys(DOCTORINGS)).toEqual(Object.keys(CHECKS))
})

for (const [name, doctorings] of Object.entries(DOCTORINGS)) {
  test.for(Object.keys(doctorings))(`${name} finds: %s`, (change) => {
    const { history, state } = soundRun()
    doctorings[change](history, state)
    expect(CHECKS[name](history, state)).not.toEqual([])
  })
}
