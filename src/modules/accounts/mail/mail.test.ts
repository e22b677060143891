import { expect, test } from 'vitest'
import { expectStatus, personOf } from '../../../../test/harness/client.ts'
import { startMailServer } from '../../../../test/harness/mail.ts'
import { startTestServer } from '../../../../test/harness/server.ts'
import { checkProcesses, inspectRoster } from '../../../app/doctor-processes.ts'
import { checkSignIn } from '../../../app/doctor-sign-in.ts'
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../platform/clock.ts'
import { readSettings } from '../../../platform/config/settings.ts'
import { memoryRateLimit } from '../../../platform/limits/rate-limits.ts'
import { createMailThrottle } from './throttle.ts'

const NEW_PASSWORD = 'a brand new one'

async function start() {
  const mail = await startMailServer()
  const server = await startTestServer(mail.env)
  const take = () => mail.take(server)
  const propose = (person, address, language) =>
    person.put('/me/email', { address, language, current_password: person.password })
  const verify = (token) => server.guest.post('/auth/verify-email', { token })
  return {
    ...{ mail, server, take, propose, verify },
    forgot: (address, language) => server.guest.post('/auth/forgot-password', { address, language }),
    reset: (token) => server.guest.post('/auth/reset-password', { token, new_password: NEW_PASSWORD }),
    async withAddress(username, language) {
      const person = await server.signUp(username)
      expectStatus(await propose(person, `${username}@school.example`, language), 200)
      expectStatus(await verify((await take())[0].token), 200)
      return person
    },
  }
}

test('an address counts only once its link is opened, and belongs to one account', async () => {
  const { server, take, propose, verify, forgot, reset, withAddress } = await start()
  const [ann, ben] = [await withAddress('ann'), await server.signUp('ben')]
  for (const address of ['ann', 'a@b.example, c@d.example', 'a@b.example\r\nBcc: c@d.example'])
    expect((await propose(ben, address)).body.errors).toMatchObject([{ field: 'address', code: 'email_format' }])
  expect((await propose({ ...ben, password: 'a guess' }, 'ben@school.example')).status).toBe(422)
  expect((await propose(ben, 'ANN@school.example')).status).toBe(200)
  expect((await verify((await take())[0].token)).body.code).toBe('email_taken')

  await forgot('ann@school.example')
  const [oldReset] = await take()
  await propose(ann, 'typo@school.example')
  const [typo] = await take()
  const proposed = await propose(ann, 'new@school.example', 'ja')
  expect(proposed.body).toEqual({ address: 'ann@school.example', pending_address: 'new@school.example' })
  await forgot('new@school.example')
  const letters = await take()
  const from = { name: 'Tokiba', address: 'tokiba@school.example' }
  expect(letters).toMatchObject([{ to: 'new@school.example', from, subject: '【Tokiba】メールアドレスの確認' }])
  const [{ token, url }] = letters
  expect(url).toBe(`${server.url}/app/verify-email#${token}`)
  expect([(await verify(typo.token)).status, (await reset(token)).status]).toEqual([403, 403])
  expect([(await verify(token)).body.username, (await verify(token)).status]).toEqual(['ann', 403])
  expect(await take()).toMatchObject([{ to: 'ann@school.example', subject: 'Your address for Tokiba was changed' }])
  expect((await reset(oldReset.token)).status).toBe(403)

  expect((await ann.post('/me/email/removal', {})).status).toBe(422)
  expectStatus(await ann.post('/me/email/removal', { current_password: ann.password }), 204)
  expect((await ann.get('/me/email')).body).toEqual({ address: null, pending_address: null })
  await take()
  await propose(ben, 'ben@school.example')
  const [late] = await take()
  server.clock.advance(DAY_MS)
  expect((await verify(late.token)).body.code).toBe('account_link_invalid')
})

test('a reset link works once, ends logins and keys, and tells nobody who has an account', async () => {
  const { server, take, forgot, reset, withAddress } = await start()
  const ann = await withAddress('ann', 'ja')
  const key = server.as({ 'x-api-key': (await ann.post('/me/api-keys', { name: 'script' })).body.api_key })
  const answers = { 'ANN@school.example': [], 'nobody@school.example': [] }
  for (const [address, list] of Object.entries(answers))
    for (let count = 0; count < 4; count++) list.push((await forgot(address)).status)
  expect(Object.values(answers)).toEqual(Array(2).fill([202, 202, 202, 429]))
  const letters = await take()
  expect(letters).toMatchObject(Array(3).fill({ to: 'ann@school.example', subject: '【Tokiba】パスワードの再設定' }))
  expect((await ann.get('/me')).status).toBe(200)
  const check = await server.guest.post('/auth/reset-password/check', { token: letters[0].token })
  expect(check.body).toEqual({ username: 'ann' })

  const replies = await Promise.all([0, 0, 1].map((index) => reset(letters[index].token)))
  expect(replies.map(({ status }) => status).toSorted()).toEqual([200, 403, 403])
  expect([(await ann.get('/me')).status, (await key.get('/me')).status]).toEqual([401, 401])
  expect((await server.guest.post('/auth/login', { username: 'ann', password: ann.password })).status).toBe(401)
  expect((await (await server.logIn('ann', NEW_PASSWORD)).get('/me/email')).body.address).toBe('ann@school.example')
  expect(await take()).toMatchObject([{ subject: '【Tokiba】パスワードが変更されました' }])
})

test('a link ends with a new password, a suspension or its hour', async () => {
  const { server, take, propose, verify, forgot, reset, withAddress } = await start()
  const [ann, ben, admin] = [await withAddress('ann'), await withAddress('ben'), await server.signUp('root', 'admin')]
  const linkOf = (name) => forgot(`${name}@school.example`).then(async () => (await take())[0]?.token)
  const [anns, bens] = [await linkOf('ann'), await linkOf('ben')]
  await propose(ann, 'intruder@school.example')
  const [intruders] = await take()
  expectStatus(await ann.put('/me/password', { current_password: ann.password, new_password: 'another one' }), 200)
  expect([(await reset(anns)).status, (await verify(intruders.token)).status]).toEqual([403, 403])
  expect(await take()).toMatchObject([{ to: 'ann@school.example', subject: 'Your password for Tokiba was changed' }])

  await admin.patch(`/admin/users/${ben.id}`, { is_suspended: true, reason: 'Spam' })
  expect([(await reset(bens)).body.code, await linkOf('ben')]).toEqual(['account_suspended', undefined])
  const late = await linkOf('ann')
  server.clock.advance(HOUR_MS)
  expect((await reset(late)).body.code).toBe('account_link_invalid')
})

test('a mail waits for a busy server, and meanwhile neither its link nor its address can be read', async () => {
  const { mail, server, take, propose } = await start()
  mail.isBusy = true
  await propose(await server.signUp('ann'), 'ann@school.example')
  expect(await take()).toEqual([])
  const rowsOf = (table) => server.app.platform.db.primary.selectFrom(table).selectAll().execute()
  const [jobs, links] = [JSON.stringify(await rowsOf('outbox')), JSON.stringify(await rowsOf('account_links'))]
  expect(jobs).toContain('accounts.send-mail')
  mail.isBusy = false
  server.clock.advance(MINUTE_MS)
  const [{ token }] = await take()
  const logs = JSON.stringify(server.logs)
  expect(logs).toContain('is busy')
  expect(jobs + links + logs).not.toContain(token)
  expect(jobs + logs).not.toContain('ann@school.example')
})

test('neither other spellings of a mailbox nor changes of password make a flood', async () => {
  const { server, take, propose, withAddress } = await start()
  const [ben, cho] = [await server.signUp('ben'), await server.signUp('cho')]
  const statuses = []
  for (const [at, local] of ['dan', 'dan+1', 'Dan+2', 'd.an', 'da.n+x.y', 'dan+3'].entries())
    statuses.push((await propose(at % 2 ? ben : cho, `${local}@school.example`)).status)
  expect(statuses).toEqual([200, 200, 200, 200, 200, 429])
  await take()

  let ann = await withAddress('ann')
  const change = { current_password: ann.password, new_password: ann.password }
  for (let count = 0; count < 6; count++)
    ann = personOf(() => server.url, expectStatus(await ann.put('/me/password', change), 200))
  expect(await take()).toHaveLength(5)
})

test('verifications are bounded for a client and for the site, and leave resets alone', async () => {
  const throttle = createMailThrottle(memoryRateLimit)
  let people = 0
  async function passing(count, ask) {
    const results = await Promise.allSettled(Array.from({ length: count }, () => ask(`p${people++}@school.example`)))
    return results.filter(({ status }) => status === 'fulfilled').length
  }
  const sent = []
  for (const client of [1, 2, 3, 4, 5])
    sent.push(await passing(1100, (mailbox) => throttle.verification(mailbox, `192.0.2.${client}`, mailbox)))
  expect(sent).toEqual([300, 300, 300, 100, 0])
  expect(await passing(301, (mailbox) => throttle.reset('192.0.2.1', mailbox))).toBe(300)
})

test('mail has a queue of its own, which goes when mail is turned off', async () => {
  const mail = await startMailServer()
  const server = await startTestServer({ ...mail.env, TOKIBA_QUEUES: 'all,-mail' })
  const admin = await server.signUp('root', 'admin')
  expectStatus(await admin.post('/admin/invitations', { email: 'cho@school.example' }), 201)
  expect(await mail.take(server)).toEqual([])
  const mailQueue = async () =>
    (await (await server.logIn('root')).get('/admin/jobs')).body.queues.find(({ name }) => name === 'mail')
  expect(await mailQueue()).toMatchObject({ waiting: 1, unattended: 1 })
  const settings = readSettings(server.env)
  const roster = await inspectRoster(settings)
  const warns = (changes) =>
    checkProcesses(roster, { ...settings, ...changes }).some(({ name }) => name === 'queue mail')
  expect([warns({}), warns({ mail: undefined })]).toEqual([true, false])

  await server.restart({ TOKIBA_SMTP_URL: undefined, TOKIBA_MAIL_FROM: undefined, TOKIBA_QUEUES: 'all' })
  server.clock.advance(DAY_MS + HOUR_MS)
  await server.drain()
  expect(await mailQueue()).toBeUndefined()
})

test('an invitation goes by mail in the chosen language', async () => {
  const { server, take } = await start()
  const admin = await server.signUp('root', 'admin')
  const { url } = (await admin.post('/admin/invitations', { email: 'cho@school.example', language: 'ja' })).body
  expect(await take()).toMatchObject([{ to: 'cho@school.example', url, subject: '【Tokiba】招待が届きました' }])
})

test('doctor logs in, and nothing goes in clear where STARTTLS is required', async () => {
  const { env } = await startMailServer()
  const line = async (changes) => (await checkSignIn(readSettings({ ...env, ...changes })))[0]
  expect(await line()).toMatchObject({ status: 'ok', detail: expect.stringContaining('unencrypted') })
  const wrong = await line({ TOKIBA_SMTP_URL: env.TOKIBA_SMTP_URL.replace('word', 'hunter2') })
  expect(wrong).toMatchObject({ status: 'warning', detail: expect.not.stringContaining('hunter2') })
  const required = await line({ TOKIBA_SMTP_STARTTLS: 'on' })
  expect(required).toMatchObject({ status: 'warning', detail: expect.stringContaining('STARTTLS') })
})
