import { Counter, Gauge, type Registry } from 'prom-client'
import type { Broadcast } from '../pubsub/pubsub.ts'

export function measureRedis(metrics: Registry, { isHearing, onGap }: Broadcast): void {
  new Gauge({
    name: 'tokiba_redis_up',
    help: '1 while this process can use Redis, 0 while it goes on without',
    registers: [metrics],
    collect() {
      this.set(isHearing() ? 1 : 0)
    },
  })
  const resets = new Counter({
    name: 'tokiba_redis_resets_total',
    help: 'Times that the shared cache began anew because some process had lost Redis',
    registers: [metrics],
  })
  onGap(() => resets.inc())
}
