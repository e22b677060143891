/** Real time, which a test can push forward. */
export function createTestClock() {
  let offsetMs = 0
  return {
    now: () => Date.now() + offsetMs,
    hasAdvanced: () => offsetMs > 0,
    advance(ms) {
      offsetMs += ms
    },
  }
}
