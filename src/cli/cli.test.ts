import { describe, expect } from 'vitest'
import { runCli } from '../../test/harness/cli.ts'
import { PASSWORD } from '../../test/harness/client.ts'
import { test } from '../../test/harness/server.ts'

describe('user create', () => {
  test('gives a key that the running server accepts', async ({ server }) => {
    const args = ['user', 'create', 'bot', '--role', 'admin', '--api-key', '--json']
    const { json } = await runCli(args, { env: server.env })
    const me = await server.as({ 'x-api-key': json.api_key }).get('/me')
    expect(me.body).toMatchObject({ id: json.id, username: json.username, role: 'admin', has_password: false })
    expect(await runCli(args, { env: server.env })).toMatchObject({
      status: 1,
      stdout: '',
      stderr: 'tokiba: The username bot is taken\n',
    })
  })

  test('reads a password from standard input, and refuses a short or missing one', async ({ server }) => {
    const create = (input) => runCli(['user', 'create', 'ann'], { env: server.env, input })
    expect(await create('')).toMatchObject({ status: 1, stderr: expect.stringContaining('No password') })
    expect(await create('short\n')).toMatchObject({ status: 1, stderr: expect.stringContaining('at least 8') })
    expect((await create(`${PASSWORD}\r\n`)).status).toBe(0)
    expect((await server.logIn('ann')).username).toBe('ann')
  })
})

test('user reset-link lets the only admin choose a new password, once', async ({ server }) => {
  await server.signUp('root', 'admin')
  const env = { ...server.env, TOKIBA_PUBLIC_URL: 'https://school.example' }
  const { json } = await runCli(['user', 'reset-link', 'root', '--json'], { env })
  const [page, token] = json.url.split('#')
  expect(page).toBe('https://school.example/app/reset-password')
  const reset = () => server.guest.post('/auth/reset-password', { token, new_password: 'a brand new password' })
  expect((await reset()).body.user).toMatchObject({ username: 'root', role: 'admin' })
  expect((await reset()).body.code).toBe('account_link_invalid')
  const root = await server.logIn('root', 'a brand new password')
  expect((await root.get('/admin/audit?action=site.issue_reset_link')).body.items).toMatchObject([
    { subject: '@root', actor: null },
  ])
})

test("demo adds its samples once, under no account that can be entered and none of anyone's", async ({ server }) => {
  const namesake = await server.signUp('sample-fox')
  expect((await server.guest.get('/site')).body.is_empty).toBe(true)
  const { added } = (await runCli(['demo', '--json'], { env: server.env })).json
  expect(Object.keys(added).filter((kind) => added[kind] > 0)).toEqual([
    'problems',
    'solutions',
    'contests',
    'courses',
    'posts',
    'links',
  ])
  expect((await runCli(['demo', '--json'], { env: server.env })).json.added).toEqual({
    problems: 0,
    solutions: 0,
    contests: 0,
    courses: 0,
    posts: 0,
    links: 0,
  })
  expect((await server.guest.get('/site')).body).toMatchObject({ is_empty: false, needs_setup: true })
  expect((await namesake.get('/feed?order=latest')).body.items).toEqual([])
  const { primary } = server.app.platform.db
  const secrets = await primary
    .selectFrom('credentials')
    .select('user_id')
    .where('secret_hash', 'is not', null)
    .execute()
  expect(secrets.map((row) => row.user_id)).toEqual([namesake.id])
  expect(await primary.selectFrom('api_keys').selectAll().execute()).toEqual([])
})
