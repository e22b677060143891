import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Breakdown, Report } from '../../../src/contracts/links/stats.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { useSession } from '../../kit/session.ts'
import { RankingCard } from './ranking-card.tsx'

/** Values that are the server's own words, and so have a translation. */
const WORDS = {
  device: ['desktop', 'mobile', 'tablet', 'tv'],
  bot: ['head', 'prefetch', 'unnamed'],
} as const

export function BreakdownCard({ report, by }: { report: Report; by: keyof Breakdown }): ReactNode {
  const { t } = useTranslation('links')
  const { can } = useSession()
  const countries = new Intl.DisplayNames(useLanguage(), { type: 'region' })
  const { items, other } = report.breakdown[by]

  function nameOf(value: string): string {
    if (value === '') return t(by === 'referrer' ? 'stats.direct' : 'stats.unknown')
    if (by === 'country') return countries.of(value) ?? value
    const word = by === 'device' || by === 'bot' ? WORDS[by].find((known) => known === value) : undefined
    return word ? t(`stats.words.${word}`) : value
  }

  const rows = items.map(({ value, clicks }) => ({ key: `=${value}`, name: nameOf(value), clicks }))
  return (
    <RankingCard
      title={t(`stats.tables.${by}`)}
      rows={other > 0 ? [...rows, { key: 'other', name: t('stats.other'), clicks: other }] : rows}
      total={by === 'bot' ? report.bots : report.clicks}
      note={by === 'country' && !report.knows_countries && t(can('admin') ? 'stats.setCountries' : 'stats.noCountries')}
    />
  )
}
