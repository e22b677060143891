import { startServer } from '../../src/app/server.ts'
import { readSettings } from '../../src/platform/config/settings.ts'
import { createLogger } from '../../src/platform/telemetry/logger.ts'
import { startBalancer } from './balancer.ts'
import { broadcastsHeard, followTestClock } from './redis-time.ts'

async function startInstance(env, clock, logs) {
  const settings = readSettings(env)
  const log = await createLogger(settings, { write: (line) => logs.push(JSON.parse(line)) })
  return startServer({ settings, clock, log })
}

/** One app for each of `envs`, behind one port: `{apps, port, close}`. Several take the requests in turn. */
export async function startInstances(envs, clock, logs) {
  if (envs.length === 1) {
    const { app, port, close } = await startInstance(envs[0], clock, logs)
    return { apps: [app], port, close }
  }
  const results = await Promise.allSettled(envs.map((env) => startInstance({ ...env, TOKIBA_PORT: '0' }, clock, logs)))
  const servers = results.flatMap(({ value }) => value ?? [])
  const closeAll = () => Promise.all(servers.map((server) => server.close()))
  const failure = results.find(({ status }) => status === 'rejected')
  if (failure) {
    await closeAll()
    throw failure.reason
  }

  const platforms = servers.map(({ app }) => app.platform)
  const balancer = await startBalancer(
    servers.map(({ port }) => port),
    // The product allows a broadcast a second to arrive. Waiting for it here keeps that out of every test's text.
    { port: Number(envs[0].TOKIBA_PORT), beforeRequest: () => broadcastsHeard(platforms) },
  )
  for (const platform of platforms) platform.setListeningPort(balancer.port)
  const stopFollowing = followTestClock(platforms[0])
  return {
    apps: servers.map(({ app }) => app),
    port: balancer.port,
    close: () => balancer.close(Promise.all([stopFollowing(), closeAll()])),
  }
}
