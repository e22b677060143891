import { createHash } from 'node:crypto'

const MAX_SLUG_LENGTH = 64

/**
 * A name that ASCII cannot spell, such as 足し算, gives way to the title if ASCII can spell that. Otherwise it
 * gets a digest, so that 問題1 and 課題1 do not both become `1`.
 */
export function slugOf(name: string, title: string): string {
  for (const candidate of [name, title].map(words)) {
    if (/^[a-z\d-]+$/.test(candidate) && candidate.length <= MAX_SLUG_LENGTH) return candidate
  }
  const digest = createHash('sha256').update(name.normalize('NFKC')).digest('hex').slice(0, 8)
  const spelled = words(
    words(name)
      .replace(/[^a-z\d]/g, ' ')
      .slice(0, MAX_SLUG_LENGTH - digest.length - 1),
  )
  return `${spelled || 'problem'}-${digest}`
}

function words(text: string): string {
  const plain = text
    .normalize('NFKD')
    .replace(/\p{M}|['’]/gu, '')
    .toLowerCase()
  return plain.match(/[\p{L}\p{N}]+/gu)?.join('-') ?? ''
}
