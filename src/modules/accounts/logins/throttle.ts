import { HOUR_MS, MINUTE_MS } from '../../../platform/clock.ts'
import { addressKey, type DefineRateLimit } from '../../../platform/limits/rate-limits.ts'

export interface Throttle {
  /** Runs `guess` unless there were too many wrong ones. It returns undefined for a wrong password. */
  passwordGuess<Result>(
    account: string,
    address: string,
    guess: () => Promise<Result | undefined>,
  ): Promise<Result | undefined>
  registration(address: string): Promise<void>
  /** Runs `ask`, which calls the provider, unless the flow was tried too often or the address has failed too often. */
  providerCall<Result>(flow: string, address: string, ask: () => Promise<Result>): Promise<Result>
}

const WINDOW_MS = 10 * MINUTE_MS
const SPRAYING_FAILURES = 1000
const TRIES_WHILE_SPRAYING = 5

/**
 * A classroom shares one address, so an address alone is never locked out of logging in. One that fails a lot gets
 * fewer tries per account instead, and a right password typed first still passes.
 */
export function createThrottle(rateLimit: DefineRateLimit): Throttle {
  const message = 'Too many wrong passwords. Wait, then try again'
  const atAddress = rateLimit({ name: 'login-pair', allowed: 10, windowMs: WINDOW_MS, message })
  // More than one address can reach in an hour, so that one person cannot lock another out from elsewhere.
  const anywhere = rateLimit({ name: 'login-account', allowed: 100, windowMs: HOUR_MS, message })
  const failures = rateLimit({ name: 'login-address', allowed: SPRAYING_FAILURES, windowMs: WINDOW_MS, message })
  const registrations = rateLimit({
    name: 'register',
    allowed: 1000,
    windowMs: HOUR_MS,
    message: 'Too many registrations from this address',
  })
  const tooManyReturns = 'Too many logins through the provider have failed. Wait, then start again'
  const flows = rateLimit({ name: 'oidc-flow', allowed: 5, windowMs: 15 * MINUTE_MS, message: tooManyReturns })
  // The window is short, since one person's failures hold up everyone behind their address.
  const returns = rateLimit({ name: 'oidc-address', allowed: 300, windowMs: MINUTE_MS, message: tooManyReturns })

  /** One account's guesses from one address wait for each other, so that right ones under way never look like failures. */
  const lastTurns = new Map<string, Promise<unknown>>()

  function inTurn<Result>(pair: string, work: () => Promise<Result>): Promise<Result> {
    const turn = (lastTurns.get(pair) ?? Promise.resolve()).then(work, work)
    lastTurns.set(pair, turn)
    return turn.finally(() => lastTurns.get(pair) === turn && lastTurns.delete(pair))
  }

  return {
    passwordGuess(account, address, guess) {
      const from = addressKey(address)
      const pair = `${from} ${account}`
      return inTurn(pair, async () => {
        const isSpraying = (await failures.used(from)) >= SPRAYING_FAILURES
        // Counted before the slow check, so that a burst from many addresses cannot outrun the limit.
        await atAddress.consume(pair, isSpraying ? TRIES_WHILE_SPRAYING : undefined)
        await anywhere.consume(account)
        const result = await guess().catch(async (error: unknown) => {
          await Promise.all([atAddress.refund(pair), anywhere.refund(account)])
          throw error
        })
        if (result === undefined) await failures.consume(from, Number.POSITIVE_INFINITY)
        else await Promise.all([atAddress.reset(pair), anywhere.refund(account)])
        return result
      })
    },
    async providerCall(flow, address, ask) {
      const from = addressKey(address)
      await flows.consume(flow)
      await returns.consume(from)
      const result = await ask()
      await returns.refund(from)
      return result
    },
    registration: (address) => registrations.consume(addressKey(address)),
  }
}
