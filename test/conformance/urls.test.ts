import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { follow } from '../harness/links.ts'
import { conformancePath } from '../harness/needs.ts'
import { startTestServer } from '../harness/server.ts'

/** With its scheme and both slashes, so that it means the same whatever its base. */
const isAbsolute = ({ input }) => /^[\0- ]*https?:\/\//i.test(input ?? '')

test("each absolute http(s) URL of the web platform's tests leads to exactly its href, or is refused", async ({
  skip,
}) => {
  const cases = JSON.parse(readFileSync(conformancePath(skip, 'links/wpt/urltestdata.json'), 'utf8')).filter(isAbsolute)
  const server = await startTestServer({ TOKIBA_MODULES: 'links' })
  const admin = await server.signUp('ann', 'admin')
  const counts = {}
  const wrong = []
  for (const { input, href, failure } of cases) {
    const { status, body } = await admin.post('/shorten', { url: input })
    const location = status === 200 ? await follow(server, body.short_key) : undefined
    if (status === 200 ? failure || location !== href : status !== 400 && status !== 422) {
      wrong.push({ input, href, status, location })
    }
    const outcome = `${failure ? 'invalid' : 'valid'}: ${status === 200 ? 'exact' : body.errors?.[0].code}`
    counts[outcome] = (counts[outcome] ?? 0) + 1
  }
  console.log(`${cases.length} URLs`, counts)
  expect(wrong).toEqual([])
  expect(counts['valid: exact']).toBeGreaterThan(100)
})
