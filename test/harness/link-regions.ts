import { onTestFinished } from 'vitest'
import { createClient, expectStatus, PASSWORD, personOf } from './client.ts'
import { createTestClock } from './clock.ts'
import { tempDataDir } from './installation.ts'
import { startInstances } from './instances.ts'
import { startPostgres } from './services/postgres.ts'
import { startRedis } from './services/redis.ts'

/** A link shortener on a PostgreSQL and a Redis that the test may stop. Its processes are addressed one by one. */
export async function startLinkInstallation() {
  const [postgres, redis] = await Promise.all([startPostgres(), startRedis()])
  const clock = createTestClock()
  const running = []
  onTestFinished(async () => {
    for (const service of [postgres, redis]) service.thaw()
    await Promise.all(running.map(({ close }) => close()))
    await Promise.all([postgres.stop(), redis.stop()])
  })
  const env = {
    TOKIBA_PORT: '0',
    TOKIBA_MODULES: 'links',
    TOKIBA_DATA_DIR: tempDataDir(),
    TOKIBA_DATABASE_URL: postgres.url,
    TOKIBA_REDIS_URL: redis.url,
    TOKIBA_SECRET: 'the secret of an installation of links',
  }

  async function startProcess(settings = {}) {
    const instance = await startInstances([{ ...env, ...settings }], clock, [])
    running.push(instance)
    const [app] = instance.apps
    const url = `http://127.0.0.1:${instance.port}`
    const guest = createClient(() => url)
    const logIn = async (username) =>
      personOf(
        () => url,
        expectStatus(await guest.post('/auth/login', { username, password: PASSWORD }), 200),
        PASSWORD,
      )
    return {
      app,
      url,
      guest,
      logIn,
      async signUp(username, role = 'user') {
        await app.accounts.createUser({ username, role, password: PASSWORD, withApiKey: false })
        return logIn(username)
      },
      /** A metric's values by their one label, or as `value` if it has none. */
      async metric(name) {
        const { values } = await app.platform.metrics.getSingleMetric(name).get()
        return Object.fromEntries(values.map(({ labels, value }) => [Object.values(labels)[0] ?? 'value', value]))
      },
    }
  }

  return { postgres, redis, clock, startProcess }
}
