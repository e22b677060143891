import { accessSync, constants, existsSync } from 'node:fs'
import { dirname } from 'node:path'
import { type Grader, openGrader } from '../modules/judge/index.ts'
import { inspectBlobs } from '../platform/blobs/open.ts'
import type { Settings } from '../platform/config/settings.ts'
import { inspectDatabase } from '../platform/db/inspect.ts'
import { databaseLocation, migrationPlan } from '../platform/platform.ts'
import { schemasFor } from './app.ts'
import { checkSharding } from './sharding.ts'

export interface Check {
  name: string
  /** `warning`: something is missing, and the product works without it. */
  status: 'ok' | 'warning' | 'failed'
  detail: string
}

async function attempt(name: string, look: () => Promise<string>): Promise<Check> {
  try {
    return { name, status: 'ok', detail: await look() }
  } catch (error) {
    return { name, status: 'failed', detail: (error as Error).message }
  }
}

/** Makes and migrates nothing. */
export async function checkData(settings: Settings): Promise<Check[]> {
  const checks = [await attempt('data folder', async () => describeFolder(settings.dataDir))]
  for (const [name, migrations] of migrationPlan(schemasFor(settings.modules))) {
    checks.push(await attempt(`database ${name}`, () => inspectDatabase(databaseLocation(settings, name), migrations)))
  }
  checks.push(...(await checkSharding(settings)))
  checks.push(await attempt('files', () => inspectBlobs(settings)))
  return [...checks, await attempt('redis', () => describeRedis(settings.redisUrl))]
}

async function describeRedis(url: string | undefined): Promise<string> {
  return url ? (await import('../platform/redis/connection.ts')).inspectRedis(url) : 'not used'
}

function describeFolder(path: string): string {
  let nearest = path
  while (!existsSync(nearest)) nearest = dirname(nearest)
  accessSync(`${nearest}/`, constants.W_OK | constants.X_OK)
  return nearest === path ? path : `${path} will be made at the first start`
}

/** Runs the real self-tests. A missing part is a warning while any language works. */
export async function checkJudge(settings: Settings, cacheDir: string): Promise<Check[]> {
  const { sandbox, languages }: Grader = await openGrader({
    mode: settings.sandbox,
    cacheDir,
    searchPath: settings.searchPath,
  })
  const lacking = languages.some((language) => language.available) ? 'warning' : 'failed'
  const check = (name: string, isOk: boolean, detail: string | null): Check => ({
    name,
    status: isOk ? 'ok' : lacking,
    detail: detail ?? '',
  })
  return [
    ...sandbox.checks.map(({ name, ok, detail }) => check(name, ok, detail)),
    check('sandbox', sandbox.backend !== null, sandbox.backend ?? 'none works here, so nothing is judged'),
    ...languages.map(({ id, available, version, reason }) =>
      check(`language ${id}`, available, available ? version : reason),
    ),
  ]
}
