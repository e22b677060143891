import { Group, VisuallyHidden } from '@mantine/core'
import { IconChevronLeft } from '@tabler/icons-react'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ContestProblem } from '../../../../src/contracts/judge/contests/competing.ts'
import { TextLink } from '../../../kit/links.tsx'
import { ContestClock } from '../setup/contest-clock.tsx'
import { PhaseBadges } from '../setup/phase-badges.tsx'
import { useContest } from '../use-contest.tsx'
import classes from './competing.module.css'
import { StandingIcon, standingIn } from './own-result.tsx'
import { ProblemLabel } from './problem-label.tsx'

function Choice({ problem }: { problem: ContestProblem }): ReactNode {
  const { t } = useTranslation('contests')
  const { id } = useContest()
  const { label, title } = problem
  const standing = standingIn(problem)
  return (
    <Link to="/contests/$id/problems/$label" params={{ id, label }} title={title}>
      <ProblemLabel problem={problem} />
      <VisuallyHidden>
        {title} {standing && t(`competing.standings.${standing}`)}
      </VisuallyHidden>
      {standing && <StandingIcon standing={standing} />}
    </Link>
  )
}

export function ContestBar({ problems }: { problems: ContestProblem[] }): ReactNode {
  const { t } = useTranslation('contests')
  const contest = useContest()
  const params = { id: contest.id }
  return (
    <div className={classes.bar}>
      <TextLink to="/contests/$id/problems" params={params} activeOptions={{ exact: true }} className={classes.back}>
        <IconChevronLeft size={16} aria-hidden />
        <span>{contest.title}</span>
      </TextLink>
      <nav aria-label={t('setup.tabs.problems')} className={classes.switcher}>
        {problems.map((problem) => (
          <Choice key={problem.id} problem={problem} />
        ))}
      </nav>
      <Group gap="2px 16px">
        <TextLink to="/contests/$id/scoreboard" params={params} size="sm" py={2}>
          {t('setup.tabs.scoreboard')}
        </TextLink>
        <TextLink to="/contests/$id/clarifications" params={params} size="sm" py={2}>
          {t('setup.tabs.clarifications')}
        </TextLink>
        {contest.phase === 'ended' && <PhaseBadges contest={contest} />}
        <ContestClock contest={contest} isCompact />
      </Group>
    </div>
  )
}
