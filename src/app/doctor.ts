import { accessSync, constants } from 'node:fs'
import { inspectBlobs } from '../platform/blobs/open.ts'
import type { Settings } from '../platform/config/settings.ts'
import { inspectDatabase } from '../platform/db/inspect.ts'
import { databaseLocation, migrationPlan } from '../platform/platform.ts'
import type { KnownProcess } from '../platform/processes/roster.ts'
import { schemasFor } from './app.ts'
import { checkAddress } from './doctor-address.ts'
import { checkBackups } from './doctor-backup.ts'
import type { Check } from './doctor-check.ts'
import { checkDisks, nearestFolder } from './doctor-disk.ts'
import { checkJudge, type WithCache } from './doctor-judge.ts'
import { checkProcesses, inspectRoster } from './doctor-processes.ts'
import { checkReplicas } from './doctor-replicas.ts'
import { checkSignIn } from './doctor-sign-in.ts'
import { checkSharding } from './sharding.ts'

async function attempt(name: string, look: () => Promise<string>): Promise<Check> {
  try {
    return { name, status: 'ok', detail: await look() }
  } catch (error) {
    return { name, status: 'failed', detail: (error as Error).message }
  }
}

/** Makes and migrates nothing. */
export async function checkInstallation(settings: Settings, withCache: WithCache): Promise<Check[]> {
  const checks = await checkData(settings)
  let roster: KnownProcess[] = []
  try {
    // Asking again would only wait for the same time-out.
    if (checks.some(({ name, status }) => name === 'database tokiba' && status === 'failed')) {
      throw new Error('the database cannot be read')
    }
    roster = await inspectRoster(settings)
    checks.push(...checkProcesses(roster, settings))
  } catch (error) {
    checks.push({ name: 'processes', status: 'warning', detail: `unknown: ${(error as Error).message}` })
  }
  checks.push(...(await checkAddress(settings, roster)))
  checks.push(...(await checkSignIn(settings)))
  return settings.modules.includes('judge') ? [...checks, ...(await checkJudge(settings, roster, withCache))] : checks
}

async function checkData(settings: Settings): Promise<Check[]> {
  const checks = [await attempt('data folder', async () => describeFolder(settings.dataDir))]
  checks.push(...(await checkDisks(settings)))
  for (const [name, migrations] of migrationPlan(schemasFor(settings.modules))) {
    checks.push(await attempt(`database ${name}`, () => inspectDatabase(databaseLocation(settings, name), migrations)))
  }
  checks.push(...(await checkSharding(settings)), ...(await checkReplicas(settings)))
  checks.push(...(await checkBackups(settings)))
  checks.push(await attempt('files', () => inspectBlobs(settings)))
  return [...checks, await attempt('redis', () => describeRedis(settings.redisUrl))]
}

async function describeRedis(url: string | undefined): Promise<string> {
  return url ? (await import('../platform/redis/connection.ts')).inspectRedis(url) : 'not used'
}

function describeFolder(path: string): string {
  const nearest = nearestFolder(path)
  accessSync(`${nearest}/`, constants.W_OK | constants.X_OK)
  return nearest === path ? path : `${path} will be made at the first start`
}
