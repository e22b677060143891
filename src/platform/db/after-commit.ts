/** The transaction is durable by now, so a callback that throws fails neither it nor the others. */
export function runAfterCommit(callbacks: (() => void)[], onError: (error: unknown) => void): void {
  for (const callback of callbacks) {
    try {
      callback()
    } catch (error) {
      onError(error)
    }
  }
}
