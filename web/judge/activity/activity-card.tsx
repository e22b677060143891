import { Anchor, Box, Group, Text, ThemeIcon } from '@mantine/core'
import { type Icon, IconCircleCheck, IconFlag, IconTrophy } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ContestCard, ResultCard, SolvesCard } from '../../../src/contracts/activity.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { TextLink } from '../../kit/links.tsx'
import { Time } from '../../kit/time.tsx'
import type { SlotProps } from '../../kit/web-module.ts'
import { formatLength } from '../contests/setup/durations.ts'
import { titleIn } from '../problems/title.ts'
import classes from './card.module.css'

const FOLDED_PROBLEMS = 4

interface FrameProps {
  icon: Icon
  color: string
  heading: string
  children: ReactNode
}

function Frame({ icon: Picture, color, heading, children }: FrameProps): ReactNode {
  return (
    <div className={classes.card}>
      <ThemeIcon variant="light" color={color} size={36} radius="md" visibleFrom="xs">
        <Picture size={20} aria-hidden />
      </ThemeIcon>
      <Box miw={0} flex={1}>
        <Text size="sm" c="dimmed">
          {heading}
        </Text>
        {children}
      </Box>
    </div>
  )
}

function Solves({ problems }: SolvesCard): ReactNode {
  const { t } = useTranslation('judge')
  const language = useLanguage()
  const [isWhole, setWhole] = useState(false)
  const count = problems.length
  const heading = t('activity.solves', { count })
  return (
    <Frame icon={IconCircleCheck} color="green" heading={heading}>
      <ul className={classes.problems}>
        {problems.slice(0, isWhole ? count : FOLDED_PROBLEMS).map((problem) => (
          <li key={problem.id}>
            <TextLink to="/problems/$id" params={{ id: problem.slug }} size="md" fw={600}>
              <bdi>{titleIn(problem, language)}</bdi>
            </TextLink>
          </li>
        ))}
      </ul>
      {count > FOLDED_PROBLEMS && (
        <Anchor
          component="button"
          type="button"
          size="sm"
          mih={24}
          aria-expanded={isWhole}
          onClick={() => setWhole(!isWhole)}
        >
          {isWhole ? t('activity.showFewer') : t('activity.showAll', { count })}
        </Anchor>
      )}
    </Frame>
  )
}

function Result({ contest, team, rank, ...result }: ResultCard): ReactNode {
  const { t } = useTranslation('judge')
  const language = useLanguage()
  const format = (value: number): string => value.toLocaleString(language, { maximumFractionDigits: 2 })
  const place =
    rank === null
      ? t('activity.unofficial')
      : t('activity.rank', { rank: format(rank), total: format(result.ranked_count) })
  return (
    <Frame icon={IconTrophy} color="yellow" heading={t('activity.result')}>
      <TextLink to="/contests/$id/scoreboard" params={{ id: contest.id }} size="md" fw={600}>
        <bdi>{contest.title}</bdi>
      </TextLink>
      <Group gap="0 12px" fz="sm">
        <strong>{place}</strong>
        <span>
          {contest.rules === 'ioi'
            ? t('activity.points', { points: format(result.score) })
            : t('activity.solved', { solved: result.solved, total: result.problem_count })}
        </span>
        {team !== null && <span>{t('activity.team', { name: team })}</span>}
      </Group>
    </Frame>
  )
}

function Announcement({ contest }: ContestCard): ReactNode {
  const { t } = useTranslation('judge')
  const language = useLanguage()
  const { id, title, phase, rules, starts_at, ends_at } = contest
  const heading = t(`activity.phases.${phase}`)
  return (
    <Frame icon={IconFlag} color={phase === 'running' ? 'green' : 'blue'} heading={heading}>
      <TextLink to="/contests/$id" params={{ id }} size="md" fw={600}>
        <bdi>{title}</bdi>
      </TextLink>
      <Group gap="0 12px" fz="sm">
        <strong>
          <Time value={starts_at} />
        </strong>
        <span>{formatLength(Date.parse(ends_at) - Date.parse(starts_at), language)}</span>
        <span>{t(`activity.rules.${rules}`)}</span>
      </Group>
    </Frame>
  )
}

export function ActivityCard({ card }: SlotProps['postCard']): ReactNode {
  if (card.kind === 'solves') return <Solves {...card} />
  if (card.kind === 'result') return <Result {...card} />
  return <Announcement {...card} />
}
