import { deserialize } from 'node:v8'
import { expect, onTestFinished, test, vi } from 'vitest'
import { NO_PROXIES, visitFrom } from '../../../../test/harness/clicks.ts'
import { createClickRecorder } from './recorder.ts'

test('every click is handed to a running worker in less than a second', async () => {
  vi.useFakeTimers()
  onTestFinished(() => vi.useRealTimers())
  const ages = []
  const calls = {
    start: vi.fn(),
    store: (_, serialized) => ages.push(...[...deserialize(serialized).time].map((timeMs) => Date.now() - timeMs)),
    count: () => ({ hasMore: false, damagedIds: [] }),
    sumUp() {},
  }
  const writer = { call: async (name, ...parameters) => calls[name](...parameters), close() {} }
  const recorder = createClickRecorder({ writer, log: console, proxies: NO_PROXIES, newId: () => 'id' })
  // The long pause lets the recorder fall idle.
  for (const pauseMs of [0, 1, 300, 700, 60_000, 10, 740, 999]) {
    recorder.record({ id: 'id', shortKey: 'key' }, visitFrom(), Date.now())
    expect(calls.start).toHaveBeenCalled()
    await vi.advanceTimersByTimeAsync(pauseMs)
  }
  expect(ages).toHaveLength(8)
  expect(Math.max(...ages)).toBeLessThan(1000)
  await recorder.stop()
})

test.for([
  [0, { stored: 1, dropped: 0 }, ['batch-1', 'batch-1']],
  [Number.POSITIVE_INFINITY, { stored: 0, dropped: 1 }, ['batch-1']],
])('a batch whose answer was lost is sent again under its id, while its month is kept (from %d)', async (row) => {
  const [keptFrom, counts, expectedIds] = row
  const ids = []
  async function call(name, id) {
    if (name === 'store' && ids.push(id) === 1) throw new Error('The answer was lost')
    return { hasMore: false, damagedIds: [] }
  }
  let made = 0
  const deps = { log: console, proxies: NO_PROXIES, newId: () => `batch-${++made}`, rawKeptFrom: () => keptFrom }
  const recorder = createClickRecorder({ ...deps, writer: { call, close() {} } })
  recorder.record({ id: 'id', shortKey: 'key' }, visitFrom(), Date.now())
  await expect(recorder.flush()).rejects.toThrow('lost')
  await recorder.stop()
  expect([recorder.counts(), ids]).toEqual([{ waiting: 0, ...counts }, expectedIds])
})
