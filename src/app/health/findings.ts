import { setTimeout as sleep } from 'node:timers/promises'
import { HEALTH_STATUSES, type HealthFinding, type HealthPart, type HealthStatus } from '../../contracts/health.ts'

export type Probe = () => Promise<HealthFinding[]>

export function finding(
  status: HealthStatus,
  code: HealthFinding['code'],
  values: HealthFinding['values'] = {},
): HealthFinding {
  return { status, code, values }
}

export const NOT_USED = [finding('unused', 'not_used')]

export function worstOf(items: { status: HealthStatus }[]): HealthStatus {
  return HEALTH_STATUSES.findLast((status) => items.some((item) => item.status === status)) ?? 'unused'
}

/** Never rejects, and answers within `limitMs`. Callers share a probe under way, so that none pile up on a silent server. */
export function watchPart(name: HealthPart['name'], probe: Probe, limitMs: number): () => Promise<HealthPart> {
  let asking: Promise<HealthFinding[]> | undefined
  return async () => {
    asking ??= probe()
      .catch((error: Error) => [finding('failed', 'probe_failed', { detail: error.message })])
      .finally(() => (asking = undefined))
    const silent = [finding('failed', 'probe_silent', { waited_ms: limitMs })]
    const findings = await Promise.race([asking, sleep(limitMs, silent, { ref: false })])
    return { name, status: worstOf(findings), findings }
  }
}
