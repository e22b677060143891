import { IconMedal, IconStarFilled, IconTrophy } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { AwardName } from '../../../../src/contracts/judge/contests/ceremony.ts'
import type { ScoreRow } from '../../../../src/contracts/judge/contests/scoreboard.ts'
import { useContest } from '../use-contest.tsx'
import { type AwardSubjects, awardKey, describeTotals, nameAward } from './award-words.ts'
import classes from './awards.module.css'
import { medalAmong } from './medals.ts'

interface AwardCardProps {
  row: ScoreRow
  /** The greatest first. */
  awards: readonly AwardName[]
  subjects: AwardSubjects
}

export function AwardCard({ row, awards, subjects }: AwardCardProps): ReactNode {
  const { t } = useTranslation('contests')
  const { rules } = useContest()
  const [greatest, ...others] = awards
  if (!greatest) return null
  const medal = medalAmong(awards)
  const isWin = greatest.kind === 'winner' || greatest.kind === 'group_winner'
  const Picture = isWin ? IconTrophy : medal ? IconMedal : IconStarFilled
  return (
    <div className={classes.backdrop}>
      <section className={classes.card} data-tone={greatest.kind === 'winner' ? 'gold' : medal} aria-label={row.name}>
        <span className={classes.emblem}>
          <Picture size="55%" stroke={1.5} aria-hidden />
        </span>
        <p className={classes.citation}>{nameAward(t, subjects, greatest)}</p>
        <h2>{row.name}</h2>
        {row.organisation && row.organisation !== row.name && (
          <p className={classes.organisation}>{row.organisation}</p>
        )}
        <p>
          {t('ceremony.reveal.place', { rank: row.rank })} · {describeTotals(t, rules, subjects, row)}
        </p>
        {others.length > 0 && (
          <ul>
            {others.map((award) => (
              <li key={awardKey(award)}>{nameAward(t, subjects, award)}</li>
            ))}
          </ul>
        )}
      </section>
    </div>
  )
}
