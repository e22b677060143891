import { findProgram } from '../needs.ts'
import { startPostgres } from './postgres.ts'
import { startRedis } from './redis.ts'
import { REDIS_FORMS } from './redis-forms.ts'
import { startS3 } from './s3.ts'

/** Starts one of each server for a whole run. Each test gets a schema, and with it Redis keys and files, of its own. */
export default async function setup(project) {
  const isCitus = project.name === 'citus'
  const [redisProgram, startItsRedis] = REDIS_FORMS[project.name] ?? ['redis-server', startRedis]
  const starting = [
    ['postgres', isCitus ? () => undefined : startPostgres],
    [redisProgram, startItsRedis],
    ['weed', startS3],
  ].map(async ([program, start]) => findProgram(program) && start())
  const results = await Promise.allSettled(starting)
  const stop = () => Promise.all(results.map(({ value }) => value?.stop()))
  const failure = results.find(({ status }) => status === 'rejected')
  if (failure) {
    await stop()
    throw failure.reason
  }
  const [postgres, redis, s3] = results.map(({ value }) => value)
  const postgresUrl = isCitus ? process.env.TOKIBA_TEST_CITUS_URL : postgres?.url
  project.provide('services', { postgresUrl, isCitus, redisProgram, redisUrl: redis?.url, s3Env: s3?.env })
  return stop
}
