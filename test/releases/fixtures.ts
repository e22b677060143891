import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { packagePath } from '../../src/platform/package.ts'
import { download } from '../harness/backups.ts'
import { expectStatus } from '../harness/client.ts'
import { follow } from '../harness/links.ts'

export const FIXTURES = packagePath('test/releases/fixtures')

export const storedVersions = () => (existsSync(FIXTURES) ? readdirSync(FIXTURES) : [])

export const readStored = (version, name) => JSON.parse(readFileSync(join(FIXTURES, version, name), 'utf8'))

/** A clone may have no tags, and a tag may come with no marker, so either counts. */
export function refuseIfReleased(version, fixtures = FIXTURES) {
  const tag = spawnSync('git', ['rev-parse', '-q', '--verify', `refs/tags/v${version}`], { cwd: fixtures })
  if (tag.status === 0 || existsSync(join(fixtures, version, 'RELEASED'))) {
    throw new Error(`${version} is released, so its fixture is final. Raise the version in package.json first`)
  }
}

/** They say when the question was asked, and are not stored. */
const PASSING = ['as_of', 'server_time', 'now', 'generated_at']

/** The answer to a question such as `ann /me`, `ann file URL` or `visit KEY`, without what differs from run to run. */
export async function ask(server, people, question) {
  const [who, path, url] = question.split(' ')
  if (who === 'visit') return follow(server, path)
  if (path === 'file') return download(server, people[who], url)
  const body = expectStatus(await people[who].get(path), 200)
  // The server's own, which a later one raises.
  if (path === '/site') delete body.version
  const text = JSON.stringify(body, (key, value) => (PASSING.includes(key) ? undefined : value))
  return JSON.parse(text.replaceAll(new URL(server.url).host, 'HOST'))
}
