import { Counter, type Registry } from 'prom-client'

/** Counts a request to publish by its HTTP status, so that a failure anywhere on the way is seen. */
export function createCreationCounter(registry: Registry): (status: number) => void {
  const counter = new Counter({
    name: 'tokiba_feed_post_creations_total',
    help: 'Requests to publish a post: created, refused (4xx) or failed (5xx)',
    labelNames: ['outcome'],
    registers: [registry],
  })
  for (const outcome of ['created', 'refused', 'failed']) counter.inc({ outcome }, 0)
  return (status) => counter.inc({ outcome: status < 400 ? 'created' : status < 500 ? 'refused' : 'failed' })
}
