import { Box, Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { TextLink } from '../kit/links.tsx'
import { QueryState } from '../kit/states.tsx'
import classes from './home/home.module.css'
import { useNextProblems } from './problems/use-next-problems.ts'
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
  const problems = useNextProblems('untried')
  const attempted = useNextProblems('attempted')
  const submissions = useSubmissionList({ limit: ROWS })
  const unsolved = [...problems.items, ...attempted.items].slice(0, ROWS)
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
                <Stack key={id} align="flex-start" gap={0} mb={4}>
                  <ProblemLink problem={problem} contest={contest} assignment={assignment} />
                  <TextLink to="/submissions/$id" params={{ id }} py={2}>
                    <VerdictLabel
                      verdict={verdict}
                      status={status}
                      isWaitingForWorker={state.is_waiting_for_worker}
                      isHeld={state.is_result_held}
                    />
                  </TextLink>
                </Stack>
              ))}
            </Section>
          )}
        </Box>
      )}
    </QueryState>
  )
}
