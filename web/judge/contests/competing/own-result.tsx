import { Group, Text } from '@mantine/core'
import { type Icon, IconCircleCheck, IconCircleX, IconHourglass, IconProgress } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ContestProblem } from '../../../../src/contracts/judge/contests/competing.ts'
import { useContest } from '../use-contest.tsx'

type Standing = 'solved' | 'pending' | 'partial' | 'failed'

const LOOKS: Record<Standing, { color: string; Picture: Icon }> = {
  solved: { color: 'teal', Picture: IconCircleCheck },
  pending: { color: 'blue', Picture: IconHourglass },
  partial: { color: 'orange', Picture: IconProgress },
  failed: { color: 'red', Picture: IconCircleX },
}

export function standingIn({ my_result: result }: Pick<ContestProblem, 'my_result'>): Standing | undefined {
  if (!result) return undefined
  if (result.solved_minute !== null) return 'solved'
  if (result.pending > 0) return 'pending'
  return result.score > 0 ? 'partial' : 'failed'
}

export function StandingIcon({ standing }: { standing: Standing }): ReactNode {
  const { color, Picture } = LOOKS[standing]
  return <Picture size={17} color={`var(--mantine-color-${color}-text)`} aria-hidden style={{ flex: 'none' }} />
}

export function OwnResult({ problem }: { problem: ContestProblem }): ReactNode {
  const { t } = useTranslation('contests')
  const { rules } = useContest()
  const standing = standingIn(problem)
  if (!standing || !problem.my_result) return null
  const { tries, score, solved_minute } = problem.my_result
  const facts = [
    rules === 'ioi' && `${score} / ${problem.weight}`,
    rules === 'icpc' && solved_minute !== null && t('competing.problems.minute', { minute: solved_minute }),
    tries > 0 && t('competing.problems.tries', { count: tries }),
  ]
  return (
    <div>
      <Group gap={6} wrap="nowrap" justify="flex-end">
        <StandingIcon standing={standing} />
        <Text size="sm" fw={600} c={`var(--mantine-color-${LOOKS[standing].color}-text)`}>
          {t(`competing.standings.${standing}`)}
        </Text>
      </Group>
      <Text size="xs" c="dimmed">
        {facts.filter(Boolean).join(' · ')}
      </Text>
    </div>
  )
}
