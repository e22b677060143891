import { invalidFields } from '../../../contracts/errors.ts'

/** `stored` is a JSON list of language ids, or null for all. */
export function requireAllowedLanguage(stored: string | null, language: string, place: 'contest' | 'assignment'): void {
  const allowed: string[] | null = JSON.parse(stored ?? 'null')
  if (!allowed || allowed.includes(language)) return
  const message = `This ${place} allows ${allowed.join(', ')}`
  throw invalidFields({ field: 'language', code: 'language_not_allowed', message })
}
