import { expect, test } from 'vitest'
import { startWorkerProcess } from '../harness/cli.ts'
import { expectStatus } from '../harness/client.ts'
import { startCluster } from '../harness/cluster.ts'
import { onAnotherMachine } from '../harness/installation.ts'
import { needs } from '../harness/needs.ts'
import { newRun, runAndWait, untilRun } from '../harness/runs.ts'

test('a run is left by a worker that lacks its language, for one that has it', async ({ skip }) => {
  needs(skip, 'gcc')
  const cluster = await startCluster({ TOKIBA_LANGUAGES: 'c,javascript' })
  const [[here, there], problem] = await Promise.all([cluster.signUp('ann'), cluster.importProblem()])
  const [ben] = await cluster.signUp('ben')
  const inC = { language: 'c', source: '#include <stdio.h>\nint main() { putchar(getchar()); }', input: '7' }
  const { id } = expectStatus(await here.post('/runs', newRun(problem, inC)), 202)

  const env = { ...onAnotherMachine(cluster.env), TOKIBA_LANGUAGES: 'javascript' }
  await startWorkerProcess({ env, args: ['--queues', 'judge'] })
  expect((await runAndWait(ben, problem)).verdict).toBe('AC')
  await expect.poll(async () => (await there.get(`/runs/${id}`)).body.is_waiting_for_worker).toBe(true)

  await cluster.startWorker()
  expect((await untilRun(there, id)).execution.stdout).toBe('7')
})
