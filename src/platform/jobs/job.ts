import type { AnyTx } from '../db/database.ts'

/** Carries a command's broadcasts to the servers, so each of them works on it, whatever queues it chose. */
export const BROADCAST_QUEUE = 'publish'

/** A lower number runs first. */
export const PRIORITIES = { high: 100, normal: 200, low: 300 } as const
export type Priority = keyof typeof PRIORITIES

export const MAX_DEMOTION = 49

/** Even, so that the relay can put a job just ahead of its equals. */
export function priorityNumber(priority: Priority, demotion: number): number {
  return PRIORITIES[priority] + 2 * Math.min(demotion, MAX_DEMOTION)
}

export interface Job<Payload> {
  /** Stored with waiting work, so it never changes once released. Begins with its module: `feed.fan-out`. */
  name: string
  /** Jobs of one queue share its concurrency. */
  queue: string
  priority: Priority
  maxAttempts: number
  /** Never set: it carries the type. A payload is stored as JSON. */
  payload?: Payload
}

export function defineJob<Payload>(
  name: string,
  options: Partial<Pick<Job<Payload>, 'queue' | 'priority' | 'maxAttempts'>> = {},
): Job<Payload> {
  return { name, queue: 'default', priority: 'normal', maxAttempts: 10, ...options }
}

export interface DomainEvent<Payload> {
  name: string
  payload?: Payload
}

export function defineEvent<Payload>(name: string): DomainEvent<Payload> {
  return { name }
}

/** Makes each emitted `event` enqueue `job`. It is plain data, so that every process knows it, whatever it runs. */
export interface Subscription<Payload = unknown> {
  event: DomainEvent<Payload>
  job: Job<Payload>
  /** For deletions and take-downs: the job is stored even while its module is off, and runs when that is back. */
  waitsForModule?: boolean
}

export interface EnqueueOptions {
  priority?: Priority
  /**
   * Within its priority, a job runs after all that are demoted less. Give the number of jobs that the same person
   * already has waiting, and people take turns.
   */
  demotion?: number
  delayMs?: number
}

export interface JobContext {
  id: string
  /** From 1. */
  attempt: number
  /** Aborted when the process stops or the job was given to another. Long handlers should then throw. */
  signal: AbortSignal
}

/** Thrown by a handler that cannot do its job yet. The job waits, and spends no attempt. */
export class Postponement extends Error {
  readonly delayMs: number

  constructor(reason: string, delayMs: number) {
    super(reason)
    this.delayMs = delayMs
  }
}

export interface JobHandler<Payload> {
  /** Runs at least once, so it must be safe to repeat. Throwing tries again later. */
  run(payload: Payload, context: JobContext): Promise<void>
  /** Runs in the transaction that gives the job up. */
  onDead?(tx: AnyTx, payload: Payload, error: string): Promise<void>
  /** Runs in the transaction in which an admin retries the dead job. It undoes `onDead`. */
  onRetry?(tx: AnyTx, payload: Payload): Promise<void>
}

export interface QueueStatus {
  queue: string
  /** Due, and not running. */
  waiting: number
  /** Not due yet: delayed, or to be tried again. */
  delayed: number
  running: number
  dead: number
  oldestWaitingMs: number
}

export interface Jobs {
  /** The job exists if and only if the transaction commits. */
  enqueue<Payload>(tx: AnyTx, job: Job<Payload>, payload: Payload, options?: EnqueueOptions): Promise<void>
  /** Enqueues one job for each subscriber. */
  emit<Payload>(tx: AnyTx, event: DomainEvent<Payload>, payload: Payload): Promise<void>
  /** A job that has no handler in this process waits. */
  handle<Payload>(job: Job<Payload>, handler: JobHandler<Payload>): void
  /** Handles `job` and enqueues it once per period for the whole installation. Missed periods make one run. */
  schedule(job: Job<null>, everyMs: number, run: (context: JobContext) => Promise<void>): void
  /** Deletes the jobs of a kind that were enqueued before that time, dead letters too. */
  dropOlder(job: Pick<Job<unknown>, 'name' | 'queue'>, beforeMs: number, signal: AbortSignal): Promise<void>
  setConcurrency(queue: string, jobsAtOnce: number): void
  /** Whether this process works on the queue. A command works on none. */
  worksOn(queue: string): boolean
  /** Of the whole installation, for each queue that holds a job. */
  status(): Promise<QueueStatus[]>
}
