import type { IncomingMessage } from 'node:http'

export type Language = 'en' | 'ja'

type Request = Pick<IncomingMessage, 'headers'>

const MAX_LANGUAGES = 30

/** The tags of Accept-Language in lower case, best first. */
export function acceptedLanguages({ headers }: Request): string[] {
  return (headers['accept-language'] ?? '')
    .split(',', MAX_LANGUAGES)
    .map((entry) => {
      const [range = '', parameter = ''] = entry.toLowerCase().split(';', 2)
      return { tag: range.trim(), weight: Number(parameter.split('=', 2)[1] ?? 1) }
    })
    .filter(({ tag, weight }) => tag !== '' && weight > 0)
    .sort((a, b) => b.weight - a.weight)
    .map(({ tag }) => tag)
}

/** `pt` covers `pt` and `pt-br`. */
export function covers(range: string, tag: string): boolean {
  return tag === range || tag.startsWith(`${range}-`)
}

/** Whichever of the two the reader ranks higher. */
export function languageOf(request: Request): Language {
  const best = acceptedLanguages(request).find((tag) => covers('en', tag) || covers('ja', tag))
  return best?.startsWith('ja') ? 'ja' : 'en'
}
