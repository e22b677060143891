import { expect, onTestFinished, test } from 'vitest'
import { openTestPlatform } from '../../../test/harness/platform.ts'
import { confirmAccess, PROMPT_MS } from './guarding.ts'
import { createHttpServer } from './server.ts'

test('the guard is asked again only for a late body, or on a privileged route', async () => {
  let [nowMs, asked] = [0, 0]
  const platform = { ...(await openTestPlatform()), clock: { now: () => nowMs } }
  const http = await createHttpServer(platform, async () => void asked++)
  onTestFinished(() => http.close())
  async function wait({ query }) {
    nowMs += Number(query.ms)
  }
  for (const access of ['user', 'admin']) http.post(`/${access}`, { config: { access }, preParsing: wait }, () => '')
  http.post('/upload', { config: { access: 'user' } }, async (request) => {
    await wait(request)
    await confirmAccess(request)
    return ''
  })
  async function checksOf(path) {
    const counts = []
    for (const ms of [PROMPT_MS, PROMPT_MS + 1]) {
      asked = 0
      expect((await http.inject({ method: 'POST', url: `${path}?ms=${ms}` })).statusCode).toBe(200)
      counts.push(asked)
    }
    return counts
  }
  expect(await checksOf('/user')).toEqual([1, 2])
  expect(await checksOf('/upload')).toEqual([1, 2])
  expect(await checksOf('/admin')).toEqual([2, 2])
})
