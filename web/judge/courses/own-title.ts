import { titleIn } from '../problems/title.ts'

interface Titled {
  title: string | null
  titles: Record<string, string>
}

/** Puts the title in the reader's language. One that they may not see stays null. */
export function withOwnTitle<Problem extends Titled>(problem: Problem, language: string): Problem {
  const { title, titles } = problem
  return title === null ? problem : { ...problem, title: titleIn({ title, titles }, language) }
}
