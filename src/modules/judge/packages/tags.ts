import { PACKAGE_LIMITS } from './limits.ts'
import { listSome } from './refusals.ts'

/** Tags change no verdict, so those past a limit are left out with a note, and the package is still read. */
export function tagsOf(written: (string | null | undefined)[], notes: string[]): string[] {
  const all = [...new Set(written.map((tag) => tag?.replace(/[\s\p{Cc}]+/gu, ' ').trim() ?? ''))].filter(Boolean)
  const kept = all.filter((tag) => tag.length <= PACKAGE_LIMITS.tagCharacters).slice(0, PACKAGE_LIMITS.tags)
  if (kept.length < all.length) notes.push(`Tags left out: ${listSome(all.filter((tag) => !kept.includes(tag)))}.`)
  return kept
}
