import { expect, onTestFinished, test } from 'vitest'
import { startServeProcess, startWorkerProcess } from '../harness/cli.ts'
import { PASSWORD } from '../harness/client.ts'
import { newInstallation } from '../harness/installation.ts'
import { startRedis } from '../harness/services/redis.ts'

test('while Redis is away a server starts and serves, and processes stop cleanly', { timeout: 300_000 }, async () => {
  const redis = await startRedis()
  onTestFinished(redis.stop)
  const env = { ...(await newInstallation()), TOKIBA_REDIS_URL: redis.url, TOKIBA_MODULES: 'links' }
  const worker = await startWorkerProcess({ env })
  await redis.halt()
  const server = await startServeProcess({ env })
  await server.guest.post('/auth/register', { username: 'ann', password: PASSWORD })
  expect((await server.guest.post('/auth/login', { username: 'ann', password: PASSWORD })).status).toBe(200)
  for (const { status, stdout, stderr } of await Promise.all([worker.stop(), server.stop()])) {
    expect(status).toBe(0)
    expect(stdout).toContain('Redis does not answer')
    expect(stdout + stderr).not.toContain(new URL(redis.url).password)
  }
})
