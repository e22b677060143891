import { invalid, shorten } from '../refusals.ts'

const MAX_CHOICES = 64

/** The format's globs: `*` within one name, and braces. One that matches a folder matches all that is in it. */
export function globMatcher(settingsPath: string, glob: string): (path: string) => boolean {
  const choices = [glob.replace(/\/$/, '')]
  const patterns: string[][] = []
  for (const choice of choices) {
    const [, before, listed, after] = /^(.*)\{([^{}]*)\}(.*)$/s.exec(choice) ?? []
    if (listed === undefined) patterns.push(choice.split('/'))
    else choices.push(...listed.split(',').map((part) => `${before}${part}${after}`))
    if (choices.length > MAX_CHOICES || choice.length > 255) {
      throw invalid(settingsPath, `the pattern ${shorten(glob)} is too long or has too many choices`)
    }
  }
  return (path) => {
    const names = path.split('/')
    return patterns.some(
      (parts) => parts.length <= names.length && parts.every((part, at) => fits(part, names[at] ?? '')),
    )
  }
}

/** Not a regular expression, which many stars would keep busy for hours. */
function fits(pattern: string, name: string): boolean {
  const [first = '', ...middle] = pattern.split('*')
  const last = middle.pop()
  if (last === undefined) return name === first
  let at = first.length
  for (const piece of middle) {
    at = name.indexOf(piece, at)
    if (at < 0) return false
    at += piece.length
  }
  return name.startsWith(first) && name.endsWith(last) && at <= name.length - last.length
}
