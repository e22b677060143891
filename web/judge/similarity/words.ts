import i18next from 'i18next'
import type { PairSide, SimilarPair } from '../../../src/contracts/judge/similarity.ts'
import { titleIn } from '../../kit/titles.ts'

export function percent(share: number): string {
  return share.toLocaleString(i18next.language, { style: 'percent' })
}

export function problemName(problem: SimilarPair['problem']): string {
  return problem.title ? `${problem.label}. ${titleIn(problem, i18next.language)}` : problem.label
}

export function authorName({ author }: PairSide): string {
  return author.name || i18next.t('judge:similarity.formerAuthor')
}

export function pairName({ first, second }: SimilarPair): string {
  return i18next.t('judge:similarity.pairName', { first: authorName(first), second: authorName(second) })
}
