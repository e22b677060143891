import { Alert, Badge, Button, Group, Progress, Stack, Text } from '@mantine/core'
import { type UseQueryResult, useMutation, useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { SolutionCheck, Verification } from '../../../src/contracts/judge/verification.ts'
import type { Expectation } from '../../../src/contracts/verdicts.ts'
import { api } from '../../kit/api.ts'
import { TextLink } from '../../kit/links.tsx'
import { QueryState } from '../../kit/states.tsx'
import { toastError } from '../../kit/toast.ts'
import { PROBLEMS_KEY } from '../query-keys.ts'
import { Reason } from '../submissions/test-detail.tsx'
import { TextBlock } from '../text-block.tsx'
import { formatRunTime } from '../units.ts'
import { baseOf } from './use-setup.ts'

const POLL_MS = 1000
const COLORS = { match: 'teal', mismatch: 'red', skipped: 'gray', waiting: 'gray' }

export function useExpectationText(): (expected: Expectation) => string {
  const { t } = useTranslation('judge')
  return (expected) =>
    expected === 'partial' || expected === 'rejected' || expected === 'any'
      ? t(`setting.expectations.${expected}`)
      : t(`verdicts.${expected}`)
}

export function useVerification(problem: { id: string }): UseQueryResult<Verification> {
  const url = `${baseOf(problem)}/verification`
  return useQuery({
    queryKey: [...PROBLEMS_KEY, url],
    queryFn: () => api.get<Verification>(url),
    refetchInterval: ({ state }) => state.data?.status === 'running' && POLL_MS,
  })
}

interface CheckProps {
  problemId: string
  check: SolutionCheck
}

/** The server's own sentence is in English, so it shows only where it says more than the rest. */
function Cause({ problemId, check: { expected, verdict, reason, failed_test: test } }: CheckProps): ReactNode {
  const { t } = useTranslation('judge')
  if (!reason || verdict === 'CE') return null
  if (verdict === 'AC' && expected !== 'AC' && expected !== 'any')
    return <Text size="sm">{t('setting.passesAll')}</Text>
  return (
    <Stack gap={4} style={{ overflowWrap: 'anywhere' }}>
      {(!test || expected !== 'AC' || verdict === 'JE') && (
        <Text size="sm" lang="en">
          {reason}
        </Text>
      )}
      {test && (
        <Text size="sm">
          <TextLink
            to="/problems/$id/edit"
            params={{ id: problemId }}
            search={{ tab: 'tests', test: test.name }}
            inherit
            underline="always"
          >
            {t('setting.test', { name: test.name })}
          </TextLink>
          : <Reason {...test} />
        </Text>
      )}
      {test?.checker_message && <TextBlock label={t('result.checker')}>{test.checker_message}</TextBlock>}
    </Stack>
  )
}

function Check({ problemId, check }: CheckProps): ReactNode {
  const { t } = useTranslation('judge')
  const textOf = useExpectationText()
  const { path, expected, outcome, verdict, score, time_ms, progress, compile_output } = check
  return (
    <div>
      <Group gap="2px 10px">
        <Badge color={COLORS[outcome ?? 'waiting']}>
          {progress
            ? `${progress.tests_done} / ${progress.tests_total}`
            : t(`setting.outcomes.${outcome ?? 'waiting'}`)}
        </Badge>
        <Text size="sm" fw={600} truncate="start">
          {path}
        </Text>
        {verdict && (
          <Text size="sm" c="dimmed">
            {t('setting.result', {
              expected: textOf(expected),
              verdict: textOf(verdict),
              score,
              time: formatRunTime(time_ms ?? 0),
            })}
          </Text>
        )}
      </Group>
      <Cause problemId={problemId} check={check} />
      {compile_output && <TextBlock label={path}>{compile_output}</TextBlock>}
    </div>
  )
}

export function VerificationPanel({ problem }: { problem: { id: string } }): ReactNode {
  const { t } = useTranslation('judge')
  const url = `${baseOf(problem)}/verification`
  const query = useVerification(problem)
  const start = useMutation({ mutationFn: () => api.post(url), onSuccess: () => query.refetch(), onError: toastError })
  return (
    <QueryState query={query}>
      {({ status, version, is_outdated, solutions }) => {
        const count = (outcome: SolutionCheck['outcome']): number =>
          solutions.filter((check) => check.outcome === outcome).length
        const counts = { version, match: count('match'), mismatch: count('mismatch'), skipped: count('skipped') }
        return (
          <Stack gap="sm">
            <Group>
              <Button loading={start.isPending} onClick={() => start.mutate()}>
                {t('setting.verify')}
              </Button>
              <Text role="status" size="sm">
                {status === 'none' ? t('setting.notVerified') : t('setting.verified', counts)}
              </Text>
            </Group>
            {status === 'running' && (
              <Progress
                animated
                aria-label={t('setting.verify')}
                value={100 - (100 * count(null)) / solutions.length}
              />
            )}
            {is_outdated && (
              <Alert color="yellow" role="note">
                {t('setting.outdated')}
              </Alert>
            )}
            {solutions.map((check) => (
              <Check key={check.path + check.expected} problemId={problem.id} check={check} />
            ))}
          </Stack>
        )
      }}
    </QueryState>
  )
}
