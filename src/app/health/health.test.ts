import { expect, test, vi } from 'vitest'
import { expectStatus } from '../../../test/harness/client.ts'
import { addDeadLetters, addWorker, enqueue } from '../../../test/harness/jobs-admin.ts'
import { startTestServer } from '../../../test/harness/server.ts'
import { noteBackup } from '../../platform/backup/status.ts'
import { HOUR_MS } from '../../platform/clock.ts'
import { defineJob } from '../../platform/jobs/job.ts'
import { assessBackup } from './backup.ts'
import { finding, watchPart } from './findings.ts'
import { describeDisk } from './stores.ts'
import { assessJudge, assessLanguages, assessQueues } from './work.ts'

const told = (findings) => findings.map(({ status, code }) => `${status} ${code}`)

test('health tells of each store, and of what goes wrong with queues, processes and backups', async () => {
  const server = await startTestServer({ TOKIBA_MODULES: 'judge', TOKIBA_QUEUES: 'default' })
  const root = await server.signUp('root', 'admin')
  const { TOKIBA_DATABASE_URL: postgres, TOKIBA_REDIS_URL: redis } = server.env
  async function look() {
    const { status, parts } = expectStatus(await root.get('/admin/health'), 200)
    return { status, ...Object.fromEntries(parts.map(({ name, findings }) => [name, told(findings)])) }
  }
  expect(await look()).toMatchObject({
    status: 'failed',
    judge: ['failed judge_absent'],
    languages: ['warning languages_pending'],
    processes: ['ok processes_live'],
    database: ['ok database_answers'],
    redis: [redis ? 'ok redis_answers' : 'unused not_used'],
    files: [expect.stringMatching(/^ok files_in_/)],
    disk: [expect.stringContaining('disk'), expect.stringContaining('disk')],
    backup: [postgres ? 'unused backup_external' : 'warning backup_unscheduled'],
  })

  await addDeadLetters(server, 'accounts.prune-expired')
  await enqueue(server, defineJob('judge.forgotten', { queue: 'judge' }))
  await addWorker(server, { version: '0.0.1' })
  await noteBackup(server.dataDir, { failure: { atMs: server.clock.now(), message: 'the disk is full' } })
  const worse = await look()
  expect(worse.queues).toEqual(expect.arrayContaining(['failed queue_unattended', 'warning dead_letters']))
  expect(worse.processes).toContain('warning versions_differ')
  expect(worse.backup.includes('failed backup_failed')).toBe(!postgres)

  await server.restart({ TOKIBA_MODULES: 'links' })
  expect(await look()).not.toHaveProperty('judge')
})

test('a probe that throws or stays silent fails its part, and a silent one is not asked twice', async () => {
  const throwing = watchPart('redis', () => Promise.reject(new Error('refused')), 60_000)
  expect(await throwing()).toMatchObject({ status: 'failed', findings: [{ values: { detail: 'refused' } }] })

  let answer
  const probe = vi.fn(() => new Promise((resolve) => (answer = resolve)))
  const watch = watchPart('database', probe, 1)
  for (const _ of [1, 2]) expect(told((await watch()).findings)).toEqual(['failed probe_silent'])
  expect(probe).toHaveBeenCalledOnce()
  answer([finding('ok', 'database_answers')])
  expect((await watch()).status).toBe('ok')
})

test('long waits, weak sandboxes, full disks and late backups are told', () => {
  const queue = { name: 'judge', waiting: 3, running: 1, unattended: 0, dead: 0 }
  const queues = [1000, HOUR_MS].map((oldest_waiting_ms) => ({ ...queue, oldest_waiting_ms }))
  expect(told(assessQueues({ queues }))).toEqual(['ok queue_moving', 'warning queue_slow'])

  const languages = [
    { id: 'c', name: 'C' },
    { id: 'go', name: 'Go' },
  ]
  const workers = ['landlock', 'portable', null].map((backend) => ({ abilities: { sandbox: { backend }, languages } }))
  expect(told(assessJudge({ workers }))).toEqual([
    'ok judge_ready',
    'warning judge_portable',
    'failed judge_no_sandbox',
  ])
  expect(assessLanguages({ workers, working: [languages[0]], waiting: [] })).toEqual([
    finding('ok', 'languages_working', { names: 'C' }),
    finding('unused', 'languages_missing', { names: 'Go' }),
  ])
  expect(told(assessLanguages({ workers, working: [], waiting: [] }))).toContain('failed languages_none')

  const disk = (changes) => describeDisk('data_disk', '/data', { bsize: 2 ** 20, blocks: 10_000, files: 0, ...changes })
  expect(
    told([{ bavail: 5000 }, { bavail: 500 }, { bavail: 50 }, { bavail: 5000, files: 9, ffree: 1 }].map(disk)),
  ).toEqual(['ok data_disk', 'warning disk_low', 'failed disk_low', 'failed disk_no_inodes'])

  const last = { atMs: 0, bytes: 1, warnings: ['a file is missing'] }
  expect(told(assessBackup({ state: 'late', schedule: { everyHours: 1 }, last }, 3 * HOUR_MS))).toEqual([
    'ok backup_made',
    'warning backup_incomplete',
    'warning backup_overdue',
  ])
})
