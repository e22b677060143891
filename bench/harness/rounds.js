export function median(values) {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2
}

export function percentile(values, percent) {
  return Float64Array.from(values).sort()[Math.ceil((values.length * percent) / 100) - 1]
}

/** The median with the lowest and the highest, as in `0.60 (0.41 to 0.64)`. */
export function spread(values, digits = 2) {
  const [middle, low, high] = [median(values), Math.min(...values), Math.max(...values)].map((n) => n.toFixed(digits))
  return `${middle} (${low} to ${high})`
}

const describeRate = ({ perSecond, p99Ms }) => `${Math.round(perSecond)}/s, p99 ${p99Ms.toFixed(1)} ms`

/**
 * Measures each contender once a round, after one round that warms them up and is left out. They take turns at going
 * first, so that a machine that drifts favours none. Resolves to one `{name: result}` for each round. `describe` words
 * a result, unless that is `{perSecond, p99Ms}`.
 */
export async function interleave(contenders, rounds, describe = describeRate) {
  const results = []
  const turns = Object.entries(contenders)
  for (let round = 0; round <= rounds; round++, turns.reverse()) {
    const result = {}
    for (const [name, measure] of turns) result[name] = await measure()
    const cells = Object.keys(contenders).map((name) => `${name} ${describe(result[name])}`)
    console.error([round === 0 ? 'warm-up' : `round ${round}`, ...cells].join('   '))
    if (round > 0) results.push(result)
  }
  return results
}
