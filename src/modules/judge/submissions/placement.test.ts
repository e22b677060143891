import { expect } from 'vitest'
import { runCli } from '../../../../test/harness/cli.ts'
import { importProblem, RIGHT, submitAndWait } from '../../../../test/harness/judge.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { assessCapacity, RESTART_GRACE_MS } from './capacity.ts'
import { findBetterWorker } from './placement.ts'

function machine(backend, ids, memory_kb = 1000) {
  const languages = ids.map((id) => ({ id, name: id, version: backend, available: true, reason: null }))
  return { sandbox: { backend, checks: [] }, languages, slots: 1, memory_kb }
}
const PORTABLE = machine('portable', ['javascript'])
const NATIVE = machine('landlock', ['javascript', 'cpp'])
const LARGE = machine('landlock', ['javascript'], 9000)

const PLAIN = { limits: { memoryLimitKb: 100 }, groups: [] }
const CHECKED = { ...PLAIN, checkerProgram: { language: 'cpp' } }
const HUNGRY = { ...PLAIN, limits: { memoryLimitKb: 5000 } }

function capacityOf(abilities, other, silentForMs?) {
  const worker = { queues: ['judge'], startedAt: 0, isLive: true, offers: {} }
  const second = { ...worker, id: 'other', isLive: !silentForMs, silentForMs, offers: { judge: other } }
  return assessCapacity([{ ...worker, id: 'own' }, second], { id: 'own', abilities })
}

test.for([
  ['a portable worker gives way to a native one', PORTABLE, NATIVE, PLAIN, 0, 'live'],
  ['a native worker gives way to none', NATIVE, LARGE, PLAIN, 0, undefined],
  ['portable workers do not pass a job between them', PORTABLE, PORTABLE, PLAIN, 0, undefined],
  ['a restarting worker is not waited for without need', PORTABLE, NATIVE, PLAIN, 1, undefined],
  ['a checker waits for a restarting worker', PORTABLE, NATIVE, CHECKED, 1, 'restarting'],
  ['but not for ever', PORTABLE, NATIVE, CHECKED, RESTART_GRACE_MS + 1, undefined],
  ["a checker goes to a worker with the checker's language", LARGE, NATIVE, CHECKED, 0, 'live'],
  ['a hungry problem goes to a larger worker', NATIVE, LARGE, HUNGRY, 0, 'live'],
  ['what nobody can judge stays', NATIVE, PORTABLE, HUNGRY, 0, undefined],
])('%s', ([, own, other, task, silentForMs, expected]) => {
  expect(findBetterWorker(own, capacityOf(own, other, silentForMs), task, 'javascript')).toBe(expected)
})

test('a language is portable only while no native worker has it', () => {
  expect(capacityOf(PORTABLE, PORTABLE).working).toMatchObject([{ is_portable: true }])
  expect(capacityOf(PORTABLE, LARGE).working).toEqual([{ id: 'javascript', name: 'javascript', version: 'landlock' }])
})

test('a portable server judges what fits, and flags what never can, everywhere', async () => {
  const server = await startTestServer({
    TOKIBA_SANDBOX: 'portable',
    TOKIBA_JUDGE_MEMORY_MB: '400',
    TOKIBA_JUDGE_SLOTS: '3',
  })
  const admin = await server.signUp('root', 'admin')
  const withMemory = (name, mebibytes) =>
    importProblem(
      server,
      {
        'problem.yaml': `problem_format_version: 2025-09\nname: ${name}\nlimits: { time_limit: 5, memory: ${mebibytes} }`,
      },
      { name },
    )
  const [small, large] = [await withMemory('small', 256), await withMemory('large', 512)]

  expect((await admin.get('/languages')).body.items).toContainEqual(
    expect.objectContaining({ id: 'javascript', is_portable: true }),
  )
  expect(await submitAndWait(admin, small, RIGHT)).toMatchObject({ verdict: 'AC', backend: 'portable' })
  expect(await submitAndWait(admin, large, RIGHT)).toMatchObject({
    verdict: 'JE',
    fault: expect.stringMatching(/544 MiB.*400 MiB/),
  })

  const obstacles = [{ code: 'memory', needed_kb: 544 * 1024, available_kb: 400 * 1024 }]
  expect((await server.guest.get(`/problems/${small.id}/obstacles`)).body.items).toEqual([])
  expect((await server.guest.get(`/problems/${large.id}/obstacles?language=javascript`)).body.items).toEqual(obstacles)
  expect((await admin.get('/admin/judge/unfit-problems')).body.items).toMatchObject([{ id: large.id, obstacles }])
  expect((await admin.get('/admin/judge')).body.workers[0]).toMatchObject({ slots: 3, memory_kb: 400 * 1024 })
  const { json } = await runCli(['doctor', '--json'], { env: server.env })
  expect(json.checks.filter(({ name }) => name.startsWith('problem '))).toMatchObject([
    { name: 'problem large', status: 'warning' },
  ])
})
