export const UTM_NAMES = ['source', 'medium', 'campaign', 'term', 'content'] as const
export type UtmName = (typeof UTM_NAMES)[number]

/** As text, since `URLSearchParams` would rewrite every other parameter too. */
function split(url: string): { base: string; pairs: string[]; fragment: string } {
  const [, base = '', query, fragment = ''] = /^([^?#]*)(?:\?([^#]*))?(.*)$/s.exec(url.trim()) ?? []
  return { base, pairs: query ? query.split('&') : [], fragment }
}

const isPairOf = (name: UtmName, pair: string): boolean => pair.split('=', 1)[0] === `utm_${name}`

export function readUtm(url: string, name: UtmName): string {
  return new URLSearchParams(split(url).pairs.find((pair) => isPairOf(name, pair))).get(`utm_${name}`) ?? ''
}

/** Sets one parameter where it stands, or else at the end. An empty value removes it. */
export function withUtm(url: string, name: UtmName, value: string): string {
  const { base, pairs, fragment } = split(url)
  const place = pairs.findIndex((pair) => isPairOf(name, pair))
  const kept = pairs.filter((pair) => !isPairOf(name, pair))
  if (value) kept.splice(place < 0 ? kept.length : place, 0, new URLSearchParams({ [`utm_${name}`]: value }).toString())
  return base + (kept.length > 0 ? `?${kept.join('&')}` : '') + fragment
}

/** Gives `target` the parameters that `source` has. Its other ones stay, and so does an empty target. */
export function copyUtm(source: string, target: string): string {
  const lacking = UTM_NAMES.filter(
    (name) => target.trim() && !['', readUtm(target, name)].includes(readUtm(source, name)),
  )
  return lacking.reduce((url, name) => withUtm(url, name, readUtm(source, name)), target)
}
