import { Box, Group, Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ProblemSummary } from '../../src/contracts/judge/problems.ts'
import { TextLink } from '../kit/links.tsx'
import { usePagedList } from '../kit/paged-list.tsx'
import { QueryState } from '../kit/states.tsx'
import classes from './home/home.module.css'
import { PROBLEMS_KEY } from './query-keys.ts'
import { ProblemLink } from './submissions/links.tsx'
import { useSubmissionList } from './submissions/submission-list.tsx'
import { VerdictLabel } from './submissions/verdict.tsx'

const ROWS = 3

function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Stack gap={6} align="stretch">
      <Text size="xs" fw={600} c="dimmed">
        {title}
      </Text>
      {children}
    </Stack>
  )
}

export function HomeCard(): ReactNode {
  const { t } = useTranslation('judge')
  const problems = usePagedList<ProblemSummary>(PROBLEMS_KEY, '/problems', { query: { limit: 50 } })
  const submissions = useSubmissionList({ limit: ROWS })
  const unsolved = problems.items.filter(({ my_status }) => my_status !== 'solved').slice(0, ROWS)
  return (
    <QueryState query={problems.query}>
      {() => (
        <Box className={classes.sections}>
          {unsolved.length + submissions.items.length === 0 && (
            <Text size="sm" c="dimmed">
              {t('tagline')}
            </Text>
          )}
          {unsolved.length > 0 && (
            <Section title={t('home.next')}>
              {unsolved.map((problem) => (
                <div key={problem.id}>
                  <ProblemLink problem={problem} />
                </div>
              ))}
            </Section>
          )}
          {submissions.items.length > 0 && (
            <Section title={t('home.recent')}>
              {submissions.items.map(({ id, problem, contest, assignment, verdict, status, ...state }) => (
                <Group key={id} justify="space-between" gap="0 8px" mih={24}>
                  <ProblemLink problem={problem} contest={contest} assignment={assignment} />
                  <TextLink to="/submissions/$id" params={{ id }}>
                    <VerdictLabel
                      verdict={verdict}
                      status={status}
                      isWaitingForWorker={state.is_waiting_for_worker}
                      isHeld={state.is_result_held}
                    />
                  </TextLink>
                </Group>
              ))}
            </Section>
          )}
        </Box>
      )}
    </QueryState>
  )
}
