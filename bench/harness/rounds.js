export function median(values) {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2
}

/**
 * Measures each contender once a round, after one round that warms them up and is left out. They take turns at going
 * first, so that a machine that drifts favours none. Resolves to one `{name: {perSecond, p99Ms}}` for each round.
 */
export async function interleave(contenders, rounds) {
  const results = []
  const turns = Object.entries(contenders)
  for (let round = 0; round <= rounds; round++, turns.reverse()) {
    const result = {}
    for (const [name, measure] of turns) result[name] = await measure()
    const cells = Object.keys(contenders).map(
      (name) => `${name} ${Math.round(result[name].perSecond)}/s, p99 ${result[name].p99Ms.toFixed(1)} ms`,
    )
    console.error([round === 0 ? 'warm-up' : `round ${round}`, ...cells].join('   '))
    if (round > 0) results.push(result)
  }
  return results
}
