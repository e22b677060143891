import { hostname } from 'node:os'
import { expect, test } from 'vitest'
import { runCli, startCli, startServeProcess } from '../harness/cli.ts'
import { newInstallation, onAnotherMachine } from '../harness/installation.ts'
import { RIGHT, untilJudged } from '../harness/judge.ts'
import { needs } from '../harness/needs.ts'
import { writePackage } from '../harness/packages.ts'

const WEB_ONLY = { TOKIBA_QUEUES: 'all,-judge', PATH: '' }
const NO_SANDBOX = { TOKIBA_SANDBOX: 'landlock', PATH: '' }

async function startWorker(env) {
  const worker = startCli(['worker', '--queues', 'judge'], { env: onAnotherMachine(env) })
  await expect.poll(() => worker.output.stdout + worker.output.stderr).toContain('The worker is ready')
  return worker
}

/** A web process with no compiler, an admin and a problem. */
async function startSite(skip) {
  needs(skip, 'gcc')
  const env = await newInstallation()
  const web = await startServeProcess({ env: { ...env, ...WEB_ONLY } })
  const [{ json }] = await Promise.all([
    runCli(['user', 'create', 'root', '--role', 'admin', '--api-key', '--json'], { env }),
    runCli(['judge', 'import', writePackage()], { env }),
  ])
  const admin = web.as({ 'x-api-key': json.api_key })
  return {
    env,
    admin,
    languages: async (field) => (await admin.get('/languages')).body[field].map(({ id }) => id),
    submit: async (source) =>
      (await admin.post('/submissions', { problem_id: 'doubling', language: 'javascript', source })).body,
  }
}

async function doctor(env) {
  const { status, json } = await runCli(['doctor', '--json'], { env })
  const named = (name) => json.checks.filter((check) => check.name === name)
  return { status, named, statusOf: (name) => named(name)[0]?.status }
}

test('the languages, a waiting submission and doctor follow a worker that comes and goes', async ({ skip }) => {
  const { env, admin, languages, submit } = await startSite(skip)
  const submission = await submit(RIGHT)
  expect(submission).toMatchObject({ status: 'queued', is_waiting_for_worker: true })
  const alone = await doctor({ ...env, ...WEB_ONLY })
  expect([alone.status, ...['queue judge', 'queue default', 'sandbox'].map(alone.statusOf)]).toEqual([
    0,
    'warning',
    undefined,
    undefined,
  ])

  const worker = await startWorker(env)
  expect(worker.output.stdout).toMatch(/the judge is ready.*The worker is ready/s)
  await expect.poll(() => languages('items')).toContain('javascript')
  expect((await untilJudged(admin, submission.id)).verdict).toBe('AC')
  expect((await admin.get('/admin/judge')).body.workers).toMatchObject([{ command: 'worker', pid: worker.child.pid }])

  const helped = await doctor({ ...env, ...WEB_ONLY })
  expect([helped.status, ...['language javascript', 'queue judge', 'settings'].map(helped.statusOf)]).toEqual([
    0,
    'ok',
    undefined,
    undefined,
  ])
  expect(helped.named('process').map(({ detail }) => detail)).toEqual([
    expect.stringMatching(/^serve \d+ on .*, version \d.*, queues: default, feed$/),
    expect.stringContaining(`worker ${worker.child.pid} on ${hostname()}`),
  ])
  const unfit = await doctor({ ...env, ...NO_SANDBOX })
  expect([unfit.status, ...['sandbox', 'local language c', 'language c'].map(unfit.statusOf)]).toEqual([
    0,
    'warning',
    'warning',
    'ok',
  ])
  expect((await doctor({ ...env, ...NO_SANDBOX, TOKIBA_QUEUES: 'judge' })).status).toBe(1)

  worker.child.kill('SIGTERM')
  expect((await worker.exited).status).toBe(0)
  await expect.poll(() => languages('items')).toEqual([])
  expect(await languages('waiting')).toContain('javascript')
})

test('a worker that lacks a language leaves it to one that has it', async ({ skip }) => {
  const { env, admin, languages, submit } = await startSite(skip)
  await Promise.all([startWorker(env), startWorker({ ...env, ...NO_SANDBOX })])
  await expect.poll(() => languages('items')).toContain('javascript')
  const submissions = await Promise.all(Array.from({ length: 6 }, () => submit(RIGHT)))
  for (const { id } of submissions) expect((await untilJudged(admin, id)).verdict).toBe('AC')
})

test('a submission whose worker is killed says that it waits', async ({ skip }) => {
  const { env, admin, submit } = await startSite(skip)
  const worker = await startWorker(env)
  const { id } = await submit('setInterval(() => {}, 1000)')
  const read = async () => (await admin.get(`/submissions/${id}`)).body
  await expect.poll(async () => (await read()).status).toMatch(/compiling|running/)
  worker.child.kill('SIGKILL')
  await expect.poll(read).toMatchObject({ status: 'queued', is_waiting_for_worker: true })
})

test('serve tells what it can judge without being asked, and doctor warns of a different secret', async ({ skip }) => {
  const { env, languages } = await startSite(skip)
  await startServeProcess({ env: { ...env, TOKIBA_SECRET: 'another secret of thirty-two characters' } })
  await expect.poll(() => languages('items')).toContain('javascript')
  expect((await doctor({ ...env, ...WEB_ONLY })).named('settings')).toMatchObject([
    { status: 'warning', detail: expect.stringContaining('TOKIBA_SECRET') },
  ])
})
