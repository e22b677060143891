import { Refusal } from '../../../contracts/errors.ts'

export function invalid(path: string, cause: string): Refusal {
  return new Refusal('package_invalid', `${shorten(path)}: ${cause}`)
}

export function unsupported(path: string, feature: string): Refusal {
  return new Refusal('package_unsupported', `${shorten(path)}: ${feature} are not supported`)
}

/** Runs code that knows nothing of packages, and makes its refusal name the file. */
export function blaming<Result>(path: string, run: () => Result): Result {
  try {
    return run()
  } catch (error) {
    throw error instanceof Refusal ? invalid(path, error.message) : error
  }
}

/** A package's own words, fit for a message: short, and with nothing that a terminal would obey. */
export function shorten(text: string, length = 200): string {
  const start = text.slice(0, length).replace(/\p{Cc}/gu, ' ')
  return text.length > length ? `${start}…` : start
}

export function listSome(names: string[]): string {
  const shown = names.slice(0, 5).map((name) => shorten(name))
  return shown.join(', ') + (names.length > shown.length ? ` and ${names.length - shown.length} more` : '')
}
