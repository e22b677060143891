import { Badge, Box, Group, Text } from '@mantine/core'
import { IconAlarm, IconFlag } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ContestSummary } from '../../../src/contracts/judge/contests/contests.ts'
import type { AssignmentSummary } from '../../../src/contracts/judge/courses/assignments.ts'
import { HomeSection } from '../../kit/home-section.tsx'
import { TextLink } from '../../kit/links.tsx'
import rows from '../../kit/rows.module.css'
import { Time } from '../../kit/time.tsx'
import { nextTurnOf } from '../courses/assignments/next-turn.ts'
import classes from './home.module.css'

const SOON_MS = 24 * 60 * 60_000

/** The time itself, with how far off it is once that is less than a day. */
function Moment({ label, at }: { label: string; at: string }): ReactNode {
  const leftMs = Date.parse(at) - Date.now()
  return (
    <Text size="sm" c="dimmed">
      {label} <Time value={at} />
      {leftMs > 0 && leftMs < SOON_MS && (
        <Text span inherit fw={600} c="var(--mantine-color-text)">
          {' · '}
          <Time value={at} format="awaited" />
        </Text>
      )}
    </Text>
  )
}

function DueRow({ assignment }: { assignment: AssignmentSummary }): ReactNode {
  const { t } = useTranslation('judge')
  const { id, title, course, phase, problem_count: total, my_progress } = assignment
  const solved = my_progress?.solved_count ?? null
  const turn = nextTurnOf(assignment)
  return (
    <li className={rows.row}>
      <Box className={classes.subject}>
        <TextLink to="/assignments/$id" params={{ id }} size="sm" fw={600}>
          {title}
        </TextLink>
        <Text size="sm" c="dimmed" truncate>
          {course.title}
        </Text>
        {turn && <Moment label={t(`home.dueStates.${phase}`)} at={turn} />}
      </Box>
      {solved !== null && total !== null && total > 0 && (
        <Badge color={solved === total ? 'green' : 'gray'}>
          {solved === total ? t('home.dueStates.solved') : t('home.progress', { solved, total })}
        </Badge>
      )}
    </li>
  )
}

function ContestRow({ contest }: { contest: ContestSummary }): ReactNode {
  const { t } = useTranslation('judge')
  const { id, title, phase, starts_at, ends_at, my_entrant } = contest
  const isRunning = phase === 'running'
  return (
    <li className={rows.row}>
      <Box className={classes.subject}>
        <TextLink to="/contests/$id" params={{ id }} size="sm" fw={600}>
          {title}
        </TextLink>
        <Moment label={t(isRunning ? 'home.ends' : 'home.starts')} at={isRunning ? ends_at : starts_at} />
      </Box>
      <Group gap={6}>
        {isRunning && <Badge color="green">{t('home.contestRunning')}</Badge>}
        {my_entrant && !my_entrant.is_disqualified && <Badge>{t('home.entered')}</Badge>}
      </Group>
    </li>
  )
}

export function NowCards({ due, contests }: { due: AssignmentSummary[]; contests: ContestSummary[] }): ReactNode {
  const { t } = useTranslation('judge')
  const isOneToCome = contests.length === 1 && contests[0]?.phase === 'upcoming'
  return (
    <div className={classes.now}>
      {due.length > 0 && (
        <HomeSection title={t('home.due')} icon={IconAlarm}>
          <ul className={`${rows.rows} ${rows.flush}`}>
            {due.map((assignment) => (
              <DueRow key={assignment.id} assignment={assignment} />
            ))}
          </ul>
        </HomeSection>
      )}
      {contests.length > 0 && (
        <HomeSection title={t(isOneToCome ? 'home.nextContest' : 'nav.contests')} icon={IconFlag}>
          <ul className={`${rows.rows} ${rows.flush}`}>
            {contests.map((contest) => (
              <ContestRow key={contest.id} contest={contest} />
            ))}
          </ul>
        </HomeSection>
      )}
    </div>
  )
}
