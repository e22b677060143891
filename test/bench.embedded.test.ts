import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'

// It seeds by plain SQL, so a change of the feed's tables can break it. Its goals are no part of this test.
test('the feed benchmark seeds a site on which every contender serves full pages', async () => {
  const args = 'bench/run.js feed --graph generated --scale 0.01 --rounds 1 --seconds 1 --json'.split(' ')
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args).catch((error) => error)
  expect(stdout, stderr).toMatch(/^\{/)
  expect(JSON.parse(stdout).generated.postsPerPage).toEqual({
    naive: 20,
    naiveRanked: 20,
    canned: 20,
    first: 20,
    next: 20,
  })
})

test('the scoreboard benchmark ends with pages that equal a recomputation', async () => {
  const args = 'bench/run.js scoreboard --scale 0.02 --rounds 1 --json'.split(' ')
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args).catch((error) => error)
  expect(stdout, stderr).toMatch(/^\{/)
  expect(JSON.parse(stdout)).toMatchObject({ sizes: [{ entrants: 10 }, { entrants: 100 }], isRight: true })
})
