import { Badge, Box, Button, Group, Text } from '@mantine/core'
import { IconStar } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Balloon, BalloonStep } from '../../../../src/contracts/judge/contests/desk.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { queryClient } from '../../../kit/query-client.ts'
import rows from '../../../kit/rows.module.css'
import { useUser } from '../../../kit/session.ts'
import { Time } from '../../../kit/time.tsx'
import { toastError } from '../../../kit/toast.ts'
import { ProblemLabel } from '../competing/problem-label.tsx'
import { placeOf } from '../place.ts'
import { contestKey, isStaff, useContest } from '../use-contest.tsx'
import classes from './desk.module.css'

function Steps({ balloon: { entrant, problem, state, runner, solved_at } }: { balloon: Balloon }): ReactNode {
  const { t } = useTranslation('contests')
  const contest = useContest()
  const mayMove = runner?.id === useUser().id || isStaff(contest, 'judge')
  const move = useMutation({
    mutationFn: (to: BalloonStep) =>
      api.put(apiPath`/contests/${contest.id}/balloons/${entrant.id}/${problem.id}`, { state: to }),
    onError: toastError,
    onSettled: () => queryClient.invalidateQueries({ queryKey: contestKey(contest.id, 'balloons') }),
  })
  const step = (
    to: BalloonStep,
    name: 'claim' | 'deliver' | 'putBack' | 'undo' | 'clear',
    variant = 'default',
  ): ReactNode => (
    <Button variant={variant} loading={move.isPending && move.variables === to} onClick={() => move.mutate(to)}>
      {t(`desk.balloons.${name}`)}
    </Button>
  )
  if (solved_at === null) return step('waiting', 'clear')
  if (state !== 'waiting' && !mayMove) return null
  if (state === 'delivered') return step('waiting', 'undo')
  return (
    <Group gap="xs" wrap="nowrap">
      {state === 'waiting' ? step('claimed', 'claim', 'filled') : step('waiting', 'putBack')}
      {step('delivered', 'deliver', state === 'waiting' ? 'default' : 'filled')}
    </Group>
  )
}

export function BalloonRow({ balloon }: { balloon: Balloon }): ReactNode {
  const { t } = useTranslation('contests')
  const { entrant, problem, state, runner, solved_at, earned, is_first_for_problem, is_first_in_contest } = balloon
  const place = placeOf(t, entrant)
  return (
    <li className={rows.row}>
      <Group gap="sm" wrap="nowrap" flex="1 1 280px" align="flex-start" miw={0}>
        <Box className={classes.balloon}>
          <ProblemLabel problem={problem} />
        </Box>
        <Box miw={0}>
          <Text fw={650} className={classes.text}>
            {place || entrant.name}
          </Text>
          <Text size="sm" c="dimmed" className={classes.text}>
            {place && `${entrant.name} · `}
            {solved_at ? <Time value={solved_at} format="relative" /> : t('desk.balloons.notDue')}
          </Text>
          <Group gap={6} mt={4}>
            {(is_first_for_problem || is_first_in_contest) && (
              <Badge color="yellow" leftSection={<IconStar size={12} aria-hidden />}>
                {is_first_in_contest
                  ? t('desk.balloons.firstInContest')
                  : t('desk.balloons.firstForProblem', { label: problem.label })}
              </Badge>
            )}
            {state !== 'waiting' && (
              <Badge color={state === 'claimed' ? 'blue' : 'green'}>
                {t(`desk.balloons.${state}By`, { name: runner?.display_name ?? '' })}
              </Badge>
            )}
            <Text size="xs" c="dimmed">
              {t('desk.balloons.total', { number: earned.length })}
              {earned.length > 0 && ` (${earned.map(({ label }) => label).join(' ')})`}
            </Text>
          </Group>
        </Box>
      </Group>
      <Box ml="auto">
        <Steps balloon={balloon} />
      </Box>
    </li>
  )
}
