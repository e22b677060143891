export interface Titled {
  title: string
  /** By language. */
  titles: Record<string, string>
}

/** `pt-BR` serves a reader of `pt`. */
export function matchLanguage(offered: string[], wanted: string): string | undefined {
  return offered.find((tag) => tag === wanted) ?? offered.find((tag) => tag.split('-')[0] === wanted)
}

export function titleIn({ title, titles }: Titled, language: string): string {
  const tag = matchLanguage(Object.keys(titles), language)
  return (tag && titles[tag]) || title
}
