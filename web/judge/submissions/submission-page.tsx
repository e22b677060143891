import { Card, Divider, Group, Text, Title } from '@mantine/core'
import { useParams } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Submission, SubmissionEvent } from '../../../src/contracts/judge/submissions.ts'
import { CopyButton } from '../../kit/copy-button.tsx'
import { Page } from '../../kit/page.tsx'
import { ProfileLink } from '../../kit/profile-link.tsx'
import { useSession } from '../../kit/session.ts'
import { QueryState } from '../../kit/states.tsx'
import { Time } from '../../kit/time.tsx'
import { CodeEditor } from '../editor/code-editor.tsx'
import { languageName } from '../languages.ts'
import { RejudgeOneButton } from '../rejudging/rejudge-button.tsx'
import { formatScore } from '../units.ts'
import { History } from './history.tsx'
import { PersonLink, ProblemLink } from './links.tsx'
import { Result } from './result.tsx'
import { Sharing } from './sharing.tsx'
import { useSubmission } from './use-submission.ts'

export function Origin({
  submission: { problem, contest, assignment, author, created_at },
}: {
  submission: Submission
}): ReactNode {
  return (
    <Group gap="2px 16px" fz="sm" c="dimmed">
      <ProblemLink problem={problem} contest={contest} assignment={assignment} />
      {contest && <span>{author?.display_name}</span>}
      {assignment && author && <ProfileLink person={author}>{author.display_name}</ProfileLink>}
      {!contest && !assignment && <PersonLink person={author} />}
      <Time value={created_at} />
    </Group>
  )
}

export function Source({ submission: { id, language, source } }: { submission: Submission }): ReactNode {
  const { t } = useTranslation('judge')
  return (
    <Card padding={0}>
      <Group px="lg" py="xs" gap="sm">
        <Title order={2} size="h3">
          {t('submissions.source')}
        </Title>
        <Text size="sm" c="dimmed" mr="auto">
          {languageName(language)}
        </Text>
        <CopyButton value={source} />
      </Group>
      <Divider color="var(--line-color)" />
      <CodeEditor key={id} label={t('submissions.source')} language={language} initialSource={source} />
    </Card>
  )
}

interface BodyProps {
  submission: Submission
  progress: SubmissionEvent | undefined
}

export function SubmissionBody({ submission, progress }: BodyProps): ReactNode {
  const { t } = useTranslation('judge')
  return (
    <>
      <Card>
        <Result key={submission.id} submission={submission} progress={progress} />
        {submission.backend === 'jury' && (
          <Text size="xs" c="dimmed" mt="sm">
            {t('submissions.byJury')}
          </Text>
        )}
        {submission.can_manage &&
          submission.backend &&
          submission.backend !== 'jury' &&
          !submission.is_verdict_only && (
            <Text size="xs" c="dimmed" mt="sm">
              {t('submissions.judgedOn', {
                score: formatScore(submission.score ?? 0, submission.max_score),
                version: submission.problem_version,
                backend: submission.backend,
              })}
            </Text>
          )}
      </Card>
      <History submission={submission} />
      <Sharing submission={submission} />
      <Source submission={submission} />
    </>
  )
}

export function SubmissionPage(): ReactNode {
  const { t } = useTranslation('judge')
  const { query, progress } = useSubmission(useParams({ from: '/submissions/$id' }).id)
  const { user } = useSession()
  return (
    <QueryState query={query} isPage>
      {(submission) => (
        <Page
          title={t(submission.is_shared && submission.author?.id !== user?.id ? 'sharing.page' : 'submissions.one')}
          description={<Origin submission={submission} />}
          actions={
            submission.can_manage &&
            !submission.contest &&
            !submission.assignment && <RejudgeOneButton submission={submission} />
          }
        >
          <SubmissionBody submission={submission} progress={progress} />
        </Page>
      )}
    </QueryState>
  )
}
