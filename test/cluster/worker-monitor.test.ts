import { expect, test } from 'vitest'
import { runCli, startWorkerProcess } from '../harness/cli.ts'
import { newInstallation } from '../harness/installation.ts'

const TOKEN = 'a-token-for-prometheus'

test('a worker with a port serves its probes and its guarded metrics, and nothing else', {
  timeout: 300_000,
}, async () => {
  const env = { ...(await newInstallation()), TOKIBA_MODULES: 'links', TOKIBA_METRICS_TOKEN: TOKEN }
  const worker = await startWorkerProcess({ env: { ...env, TOKIBA_WORKER_PORT: '0' } })
  const [, port] = /"port":(\d+).*The worker is ready/.exec(worker.output.stdout)
  const get = (path, headers) => fetch(`http://127.0.0.1:${port}${path}`, { headers })
  const statuses = { '/healthz': 200, '/readyz?strict': 200, '/metrics': 401, '/api/v1/me': 404, '/app/': 404 }
  for (const [path, status] of Object.entries(statuses))
    expect([path, (await get(path)).status]).toEqual([path, status])
  const metrics = await (await get('/metrics', { authorization: `Bearer ${TOKEN}` })).text()
  expect(metrics).toMatch(/^tokiba_data_free_bytes \d/m)
  expect(metrics).toMatch(/^tokiba_redis_up 1/m)

  expect(await runCli(['worker'], { env: { ...env, TOKIBA_WORKER_PORT: port } })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Cannot listen on .*TOKIBA_WORKER_PORT/),
  })
  expect((await worker.stop()).status).toBe(0)
})
