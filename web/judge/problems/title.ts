import type { ProblemName } from '../../../src/contracts/judge/problems.ts'

/** `pt-BR` serves a reader of `pt`. */
export function matchLanguage(offered: string[], wanted: string): string | undefined {
  return offered.find((tag) => tag === wanted) ?? offered.find((tag) => tag.split('-')[0] === wanted)
}

export function titleIn({ title, titles }: ProblemName, language: string): string {
  const tag = matchLanguage(Object.keys(titles), language)
  return (tag && titles[tag]) || title
}

export function nameOfLanguage(tag: string): string {
  try {
    return new Intl.DisplayNames(tag, { type: 'language' }).of(tag) ?? tag
  } catch {
    return tag
  }
}
