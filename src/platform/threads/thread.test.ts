import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { Worker } from 'node:worker_threads'
import { expect, onTestFinished, test } from 'vitest'
import { tempDir } from '../../../test/harness/temp-dir.ts'
import { Refusal } from '../../contracts/errors.ts'
import { packagePath } from '../package.ts'
import { createThread } from './thread.ts'

const built = (path) => JSON.stringify(pathToFileURL(packagePath(`dist/${path}`)))

function openThread(idleMs) {
  const entry = join(tempDir(), 'worker.mjs')
  writeFileSync(
    entry,
    `import { answerCalls } from ${built('platform/threads/answer-calls.js')}
    import { Refusal } from ${built('contracts/errors.js')}
    await answerCalls({
      echo: (value, delayMs = 0) => new Promise((resolve) => setTimeout(resolve, delayMs, value)),
      refuse() { throw new Refusal('too_large', 'Too much') },
      fail() { throw new TypeError('A slip') },
      die: () => process.exit(1),
    })`,
  )
  const workers = []
  const thread = createThread(() => workers[workers.push(new Worker(entry)) - 1], idleMs)
  onTestFinished(thread.close)
  return { ...thread, workers }
}

test('each call gets its own result, refusal or error, and closing waits for them', async () => {
  const { call, close, workers } = openThread()
  const results = Promise.allSettled([call('echo', 'slow', 50), call('echo', 'quick'), call('refuse'), call('fail')])
  await close()
  const [slow, quick, refused, failed] = await results
  expect([slow.value, quick.value, failed.reason.message]).toEqual(['slow', 'quick', 'A slip'])
  expect(refused.reason).toEqual(new Refusal('too_large', 'Too much'))
  expect(workers.map((worker) => worker.threadId)).toEqual([-1])
})

test('a worker that died or was idle is replaced at the next call', async () => {
  const { call, workers } = openThread(1)
  await expect(call('die')).rejects.toThrow('The worker thread ended')
  expect(await call('echo', 1)).toBe(1)
  await once(workers[1], 'exit')
  expect([await call('echo', 2), workers.length]).toEqual([2, 3])
})

test('terminating does not wait for a call, and starts no other worker', async () => {
  const { call, terminate, workers } = openThread()
  const reason = new Error('Stopping')
  const pending = expect(call('echo', 'never', 1_000_000)).rejects.toBe(reason)
  await terminate(reason)
  await pending
  await expect(call('echo', 1)).rejects.toBe(reason)
  expect(workers).toHaveLength(1)
})
