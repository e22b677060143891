import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { expect, test } from 'vitest'
import { tempDir } from '../../../test/harness/temp-dir.ts'
import { packagePath } from '../package.ts'
import { storedSecret } from './secret.ts'
import { originOf, readSettings, SETTING_NAMES, unknownSettings } from './settings.ts'

test('with nothing set, or set to nothing, the defaults apply', () => {
  expect(readSettings({ TOKIBA_PORT: '', TOKIBA_SECRET: ' ' })).toMatchObject({
    host: '127.0.0.1',
    port: 8080,
    dataDir: resolve('data'),
    modules: ['judge', 'feed', 'links'],
    secret: undefined,
    trustedProxies: [],
    rateLimits: true,
    sandbox: 'auto',
    registration: 'open',
  })
})

test('values are read as people write them', () => {
  const settings = readSettings({
    TOKIBA_MODULES: 'links, judge,',
    TOKIBA_PORT: '80\r',
    TOKIBA_PUBLIC_URL: 'HTTPS://Club.Example.org/',
    TOKIBA_TRUST_PROXY: '::1 10.0.0.0/8',
  })
  expect(settings).toMatchObject({
    modules: ['judge', 'links'],
    port: 80,
    publicUrl: 'https://club.example.org',
    trustedProxies: ['::1', '10.0.0.0/8'],
  })
})

test.for([
  ['TOKIBA_PORT', '70000'],
  ['TOKIBA_PORT', '0x50'],
  ['TOKIBA_PUBLIC_URL', 'club.example'],
  ['TOKIBA_PUBLIC_URL', 'https://club.example/sub'],
  ['TOKIBA_MODULES', 'judge,forum'],
  ['TOKIBA_MODULES', ',,'],
  ['TOKIBA_SECRET', 'hunter2'],
  ['TOKIBA_METRICS_TOKEN', 'a token for prometheus'],
  ['TOKIBA_METRICS_TOKEN', 'プロメテウスのためのながいあいことば'],
  ['TOKIBA_WORKER_PORT', '70000'],
  ['TOKIBA_TRUST_PROXY', 'true'],
  ['TOKIBA_TRUST_PROXY', '10/8'],
  ['TOKIBA_TRUST_PROXY', '0.0.0.0/0'],
  ['TOKIBA_CORS_ORIGINS', '*'],
  ['TOKIBA_CORS_ORIGINS', 'https://app.example/feed'],
  ['TOKIBA_RATE_LIMITS', 'false'],
  ['TOKIBA_SANDBOX', 'none'],
  ['TOKIBA_REGISTRATION', 'yes'],
  ['TOKIBA_DATABASE_URL', 'mysql://ann:hunter2@db/x'],
  ['TOKIBA_DATABASE_URL', 'postgres://ann:12/hunter2@db/x'],
  ['TOKIBA_DATABASE_URL', 'postgres://ann:12?hunter2@db/x'],
  ['TOKIBA_DATABASE_URL', 'postgres://ann:12/hunter2?x@db/x'],
  ['TOKIBA_DATABASE_URL', 'postgres://ann:12/hunter2?x=y@db/x'],
  ['TOKIBA_DATABASE_URL', 'postgres://ann:12#hunter2@db/x'],
  ['TOKIBA_DATABASE_URL', 'postgres://ann:hunter2%@db/x'],
  ['TOKIBA_DATABASE_URL', 'postgres://ann:hunter2@a:5432,/x'],
  ['TOKIBA_DATABASE_URL', 'postgres://ann:hunter2@a:5432,b:port/x'],
  ['TOKIBA_DATABASE_URL', 'postgres://ann:hunter2@a,b/x?port=5433'],
  ['TOKIBA_DATABASE_URL', 'postgres://ann:12,hunter2/y@a,b/x'],
  ['TOKIBA_DATABASE_CONNECTIONS', '01x'],
  ['TOKIBA_REDIS_URL', 'redis://:hunter2@cache'],
  ['TOKIBA_REDIS_URL', 'cache:6379'],
  ['TOKIBA_REDIS_URL', 'redis://:hunter2@cache/tokiba'],
  ['TOKIBA_QUEUES', 'judge,fax'],
  ['TOKIBA_QUEUES', 'all,judge'],
  ['TOKIBA_QUEUES', 'none,feed'],
])('%s=%s is refused by name, without repeating the value', ([name, value]) => {
  const read = () => readSettings({ [name]: value })
  expect(read).toThrow(new RegExp(`^${name} `))
  expect(read).not.toThrow(value)
})

test('a Redis address may name sentinels or a cluster, and a wrong form is told what it lacks', () => {
  const env = { TOKIBA_DATABASE_URL: 'postgres://db/x', TOKIBA_SECRET: 's'.repeat(32) }
  const read = (url) => readSettings({ ...env, TOKIBA_REDIS_URL: url }).redisUrl
  for (const url of [
    'redis+sentinel://:p%2Cw@a:26379,b/main',
    'rediss+sentinel://ann:pw@[::1]:1,b:2/main/3?sentinel_password=',
    'redis+cluster://a',
    'rediss+cluster://:pw@a:7000,b:7001/',
  ])
    expect(read(url)).toBe(url)
  for (const [url, fault] of [
    ['redis://a,b', 'several hosts only'],
    ['redis+sentinel://a,b', 'name that the sentinels give'],
    ['redis+sentinel://a/%', 'name that the sentinels give'],
    ['redis+sentinel:///main', 'at least one host'],
    ['redis+sentinel://a/main?password=x', 'only the parameters'],
    ['redis+cluster://a,b/1', 'end with the hosts'],
    ['redis+cluster://a,,b', 'HOST:PORT'],
  ])
    expect(() => read(url), url).toThrow(fault)
})

test('addresses are taken as people write them, and Redis needs the secret', () => {
  const sockets = ['postgres:///tokiba?host=/run/postgresql', 'postgres://ann@/tokiba?host=/run/postgresql']
  for (const url of ['postgresql://ann:p%2Fw@[::1]:5433/x?sslmode=verify-full', 'postgres://a:p@ss@db/x', ...sockets]) {
    expect(readSettings({ TOKIBA_DATABASE_URL: url }).databaseUrl).toBe(url)
  }
  const env = { TOKIBA_DATABASE_URL: 'postgres://db/x', TOKIBA_REDIS_URL: 'rediss://:pw@cache:6380/2' }
  expect(() => readSettings(env)).toThrow(/^TOKIBA_SECRET is required/)
  expect(readSettings({ ...env, TOKIBA_SECRET: 's'.repeat(32) }).redisUrl).toBe(env.TOKIBA_REDIS_URL)
})

test.for([
  ['', { allBut: [] }],
  ['none', { only: [] }],
  ['judge, feed', { only: ['judge', 'feed'] }],
  ['all,-judge', { allBut: ['judge'] }],
])('TOKIBA_QUEUES=%s', ([text, choice]) => {
  expect(readSettings({ TOKIBA_QUEUES: text }).queues).toEqual(choice)
})

test('all wrong settings are named at once, and a misspelt name is noticed', () => {
  expect(() => readSettings({ TOKIBA_PORT: 'x', TOKIBA_SANDBOX: 'x' })).toThrow(/TOKIBA_PORT.*; TOKIBA_SANDBOX/)
  expect(unknownSettings({ TOKIBA_PROT: '1', TOKIBA_PORT: '1', HOME: '/' })).toEqual(['TOKIBA_PROT'])
})

test('a secret can come from a file, as an editor saves it', () => {
  const [path, secret] = [join(tempDir(), 'secret.txt'), 's'.repeat(32)]
  expect(() => readSettings({ TOKIBA_SECRET_FILE: path })).toThrow(/TOKIBA_SECRET_FILE cannot be read: ENOENT/)
  writeFileSync(path, `\uFEFF${secret}\r\n`)
  expect(readSettings({ TOKIBA_SECRET_FILE: path }).secret).toBe(secret)
  writeFileSync(path, `\uFEFF${secret}\r\n`, 'utf16le')
  expect(readSettings({ TOKIBA_SECRET_FILE: path }).secret).toBe(secret)
  expect(() => readSettings({ TOKIBA_SECRET_FILE: path, TOKIBA_SECRET: secret })).toThrow('not both')
  writeFileSync(path, '')
  expect(() => readSettings({ TOKIBA_SECRET_FILE: path })).toThrow('at least 32')
})

test('the generated secret is kept, and only its owner can read it', () => {
  const dataDir = tempDir()
  expect(storedSecret(dataDir)).toBe(storedSecret(dataDir))
  expect(storedSecret(tempDir())).not.toBe(storedSecret(dataDir))
  if (process.platform !== 'win32') expect(statSync(join(dataDir, 'secret')).mode & 0o777).toBe(0o600)
})

test('the default public URL is one that a browser can open', () => {
  const origins = [originOf('0.0.0.0', 8080), originOf('::1', 8080), originOf('club.test', 80)]
  expect(origins).toEqual(['http://localhost:8080', 'http://[::1]:8080', 'http://club.test'])
})

test('the manual names every setting', () => {
  const pagesIn = (folder) => readdirSync(packagePath(`docs/${folder}`)).map((name) => `${folder}/${name}`)
  const pages = ['configuration.md', 'links.md', ...pagesIn('feed'), ...pagesIn('links')]
  const manual = pages.map((page) => readFileSync(packagePath(`docs/${page}`), 'utf8')).join('')
  expect(SETTING_NAMES.filter((name) => !manual.includes(`\`${name.replace(/_FILE$/, '')}\``))).toEqual([])
})
