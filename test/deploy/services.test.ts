import { spawnSync } from 'node:child_process'
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readSettings, SETTING_NAMES } from '../../src/platform/config/settings.ts'
import { packagePath } from '../../src/platform/package.ts'
import { findProgram, needs } from '../harness/needs.ts'
import { tempDir } from '../harness/temp-dir.ts'

const SETTINGS = {
  TOKIBA_PUBLIC_URL: 'https://tokiba.example.org',
  TOKIBA_SECRET: 'a'.repeat(64),
  POSTGRES_PASSWORD: 'b'.repeat(64),
  REDIS_PASSWORD: 'c'.repeat(64),
  TOKIBA_REGISTRATION: 'invite',
}

const shipped = (path) => readFileSync(packagePath(`deploy/${path}`), 'utf8')

/** Works on a copy, since deploy/.env may be someone's own. It needs no engine. */
function compose(files, settings) {
  const cwd = join(tempDir(), 'deploy')
  cpSync(packagePath('deploy'), cwd, { recursive: true, filter: (path) => !path.endsWith('.env') })
  const lines = Object.entries(settings ?? {}).map((pair) => pair.join('='))
  if (settings) writeFileSync(join(cwd, '.env'), lines.join('\n'))
  const args = [...files.flatMap((file) => ['-f', file]), 'config', '--format', 'json']
  const run = spawnSync(findProgram('docker-compose'), args, { cwd, env: { HOME: cwd }, encoding: 'utf8' })
  return { cwd, stderr: run.stderr, services: run.status === 0 ? JSON.parse(run.stdout).services : undefined }
}

test('one container needs no settings, keeps its data, and is closed to the network', ({ skip }) => {
  needs(skip, 'docker-compose')
  const { cwd, services, stderr } = compose(['compose.yaml'])
  expect(stderr).toBe('')
  const { ports, volumes, environment, build } = services.tokiba
  expect(ports).toMatchObject([{ host_ip: '127.0.0.1', target: 8080 }])
  expect(volumes[0]).toMatchObject({ source: 'data', target: /TOKIBA_DATA_DIR=(\S+)/.exec(shipped('Dockerfile'))[1] })
  expect(readSettings(environment).publicUrl).toBe('http://localhost:8080')
  expect(join(build.context, build.dockerfile)).toBe(join(cwd, 'Dockerfile'))
})

test('the scaled set-up has settings that Tokiba takes, trusts nginx alone, and opens only its ports', ({ skip }) => {
  needs(skip, 'docker-compose')
  const { services, stderr } = compose(['compose.scaled.yaml', 'compose.tls.yaml'], SETTINGS)
  expect(stderr).toBe('')
  const { nginx, app1, app2, judge } = services
  for (const { environment } of [app1, app2, judge]) {
    expect(Object.keys(environment).filter((name) => /^TOKIBA/.test(name) && !SETTING_NAMES.includes(name))).toEqual([])
    expect(readSettings(environment)).toMatchObject({
      trustedProxies: [nginx.networks.front.ipv4_address],
      registration: 'invite',
      databaseUrl: expect.stringContaining(services.postgres.environment.POSTGRES_PASSWORD),
      redisUrl: expect.stringContaining(services.redis.command.at(-1)),
    })
  }
  expect(Object.keys(services).filter((name) => services[name].ports)).toEqual(['nginx'])
  expect(nginx.ports.map(({ target }) => target)).toEqual([80, 443])
  expect(nginx.extra_hosts).toEqual(
    ['app1', 'app2'].map((app) => `${app}=${services[app].networks.front.ipv4_address}`),
  )
  const mounted = nginx.volumes.filter(({ target }) => target.startsWith('/etc/nginx/'))
  expect(mounted.map(({ source }) => existsSync(source))).toEqual([true, true, true, true])
  expect(mounted.find(({ target }) => target.endsWith('site.conf')).source).toMatch(/site-tls.conf$/)
  expect(shipped('nginx/upstream-compose.conf').replace(/app(\d):8080/g, '127.0.0.1:808$1')).toContain(
    shipped('nginx/upstream.conf'),
  )
})

test('no secret of the scaled set-up has a default', ({ skip }) => {
  needs(skip, 'docker-compose')
  for (const name of ['TOKIBA_SECRET', 'POSTGRES_PASSWORD', 'REDIS_PASSWORD']) {
    const { services, stderr } = compose(['compose.scaled.yaml'], { ...SETTINGS, [name]: '' })
    expect([services, stderr]).toEqual([undefined, expect.stringContaining(name)])
  }
})

test('the image holds all that the package ships', () => {
  const { files } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'))
  const copied = [...shipped('Dockerfile').matchAll(/^COPY --from=build .* (\S+)$/gm)].map(([, folder]) => folder)
  expect(copied).toEqual(expect.arrayContaining(files.filter((name) => !/^(docs|deploy)/.test(name))))
})

test('systemd finds nothing wrong in the unit', ({ skip }) => {
  needs(skip, 'systemd-analyze')
  const unit = packagePath('deploy/systemd/tokiba.service')
  const { status, stderr } = spawnSync(findProgram('systemd-analyze'), ['verify', unit], { encoding: 'utf8' })
  // A misspelt line is only a warning, and the host's own units may have some too.
  expect([status, stderr.split('\n').filter((line) => line.includes('tokiba'))]).toEqual([0, []])
})
