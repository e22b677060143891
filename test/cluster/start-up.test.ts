import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { expect, onTestFinished, test } from 'vitest'
import { runCli, startCli, startServeProcess } from '../harness/cli.ts'
import { PASSWORD } from '../harness/client.ts'
import { newInstallation, onAnotherMachine, services } from '../harness/installation.ts'
import { runSql } from '../harness/services/postgres.ts'
import { freePort } from '../harness/services/service.ts'

const withoutRedis = async () => ({ ...(await newInstallation()), TOKIBA_REDIS_URL: '', TOKIBA_PORT: '0' })

test('without Redis a second process is refused, and after kill -9 of the first a new one starts', async () => {
  const env = await withoutRedis()
  const first = await startServeProcess({ env })
  await first.guest.post('/auth/register', { username: 'ann', password: PASSWORD })
  for (const second of await Promise.all(
    ['serve', 'worker'].map((name) => runCli([name], { env: onAnotherMachine(env) })),
  )) {
    expect(second).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^tokiba: Another Tokiba .*TOKIBA_REDIS_URL.*\n$/),
    })
  }
  await first.stop('SIGKILL')
  const next = await startServeProcess({ env })
  expect((await next.guest.post('/auth/login', { username: 'ann', password: PASSWORD })).status).toBe(200)
})

test('a server goes on after all its database connections are cut, and logs no password', async () => {
  const env = await withoutRedis()
  const url = new URL(env.TOKIBA_DATABASE_URL)
  url.searchParams.set('application_name', `cut-${process.pid}`)
  const server = await startServeProcess({ env: { ...env, TOKIBA_DATABASE_URL: url.href } })
  const cut = `select pg_terminate_backend(pid) from pg_stat_activity where application_name = 'cut-${process.pid}'
    or pid in (select pid from pg_locks where locktype = 'advisory' and objid = hashtext(current_schema())::oid)`
  url.searchParams.delete('application_name')
  expect((await runSql(url.href, cut)).length).toBeGreaterThan(1)
  await expect.poll(() => server.output.stdout).toContain('the instance lock is held again')
  await expect.poll(async () => (await server.guest.get('//readyz?strict')).status).toBe(200)
  const { status, stdout, stderr } = await server.stop()
  expect(status).toBe(0)
  expect(stdout + stderr).not.toContain(url.password)
})

/** A port of this test's own, whose server treats each connection so. */
async function portThat(treat) {
  const server = createServer((socket) => treat(socket.on('error', () => {}).resume())).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close())
  return server.address().port
}

test('when the database falls silent, /readyz says so and the server can still be stopped', async () => {
  const env = await withoutRedis()
  const url = new URL(env.TOKIBA_DATABASE_URL)
  const target = Number(url.port)
  let isSilent = false
  url.port = await portThat((socket) => {
    const onward = connect(target, '127.0.0.1').on('error', () => {})
    socket.on('data', (data) => isSilent || onward.write(data)).on('close', () => onward.destroy())
    onward.pipe(socket)
  })
  const server = await startServeProcess({ env: { ...env, TOKIBA_DATABASE_URL: url.href } })
  isSilent = true
  expect((await server.guest.get('//readyz?strict')).status).toBe(503)
  expect(await server.stop()).toMatchObject({ status: 0 })
})

const DATABASE = 'TOKIBA_DATABASE_URL'
const REDIS = 'TOKIBA_REDIS_URL'
const portOf = (url) => new URL(url).port

test.for([
  [DATABASE, 'a closed port', async () => ({ port: await freePort() }), /nothing listens there/],
  [DATABASE, 'a wrong password', () => ({ password: 'not-the%20right-one' }), /password authentication failed/],
  [DATABASE, 'no password', () => ({ password: '' }), /asks for a password/],
  [DATABASE, 'an unknown database', () => ({ pathname: '/nowhere' }), /database "nowhere" does not exist/],
  [
    DATABASE,
    'a server that hangs up',
    async () => ({ port: await portThat((socket) => socket.end()) }),
    /terminated|closed/,
  ],
  [DATABASE, 'a silent server', async () => ({ port: await portThat(() => {}) }), /did not answer in time/],
  [REDIS, 'a closed port', async () => ({ port: await freePort() }), /nothing listens there/],
  [REDIS, 'a wrong password', () => ({ password: 'not-the%20right-one' }), /WRONGPASS/],
  [REDIS, 'no password', () => ({ password: '' }), /asks for a password/],
  [REDIS, 'an unknown database', () => ({ pathname: '/99' }), /out of range/],
  [REDIS, "PostgreSQL's port", () => ({ port: portOf(services.postgresUrl) }), /closed/],
  [
    REDIS,
    'a server that quotes its input',
    async () => ({ port: await portThat((socket) => socket.pipe(socket)) }),
    /./,
  ],
  [
    REDIS,
    'a web server',
    async () => ({ port: await portThat((socket) => socket.write('HTTP/1.1 400 Bad Request\r\n\r\n')) }),
    /another kind/,
  ],
  [REDIS, 'a silent server', async () => ({ port: await portThat(() => {}) }), /did not answer in time/],
])('%s with %s gives one line and no password', async ([setting, , change, reason]) => {
  const env = await newInstallation()
  const url = Object.assign(new URL(env[setting]), await change())
  const { status, stdout, stderr } = await startCli(['serve'], {
    env: { ...env, TOKIBA_PORT: '0', [setting]: url.href },
  }).exited
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' })
  expect(stderr).toMatch(
    new RegExp(`^tokiba: Cannot use \\w+ at 127\\.0\\.0\\.1:${url.port}\\S* \\(${setting}\\): .+\\n$`),
  )
  expect(stderr).toMatch(reason)
  for (const secret of [new URL(env[setting]).password, 'right-one']) expect(stderr).not.toContain(secret)
})
