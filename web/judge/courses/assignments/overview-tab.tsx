import { Alert, Card, Group, Stack, Text, Title } from '@mantine/core'
import { IconEyeOff } from '@tabler/icons-react'
import { lazy, type ReactNode, Suspense } from 'react'
import { useTranslation } from 'react-i18next'
import { ButtonLink } from '../../../kit/links.tsx'
import { LoadingState } from '../../../kit/states.tsx'
import { Time } from '../../../kit/time.tsx'
import classes from '../../contests/setup/setup.module.css'
import { languageName } from '../../languages.ts'
import { ProblemList } from '../working/problem-list.tsx'
import { useAssignment } from './use-assignment.tsx'

/** It brings KaTeX. */
const StatementBody = lazy(async () => ({ default: (await import('../../problems/statement-body.tsx')).StatementBody }))

function Facts(): ReactNode {
  const { t } = useTranslation('courses')
  const assignment = useAssignment()
  const { my_terms, is_exam, late_minutes, late_penalty_percent: percent, allowed_languages } = assignment
  const isLateTaken = late_minutes > 0
  const facts = [
    ['opens', <Time key="opens" value={my_terms.opens_at} />],
    [is_exam ? 'ends' : 'due', <Time key="due" value={my_terms.due_at} />],
    ['usualDue', !is_exam && my_terms.is_extended && <Time key="usual" value={assignment.due_at} />],
    ['closes', isLateTaken && <Time key="closes" value={my_terms.closes_at} />],
    ['late', !is_exam && !isLateTaken && t('assignments.facts.notTaken')],
    [
      'penalty',
      isLateTaken && t(`assignments.penalties.${percent ? assignment.late_penalty_per : 'none'}`, { percent }),
    ],
    ['credit', t(assignment.gives_partial_credit ? 'assignments.facts.partial' : 'assignments.facts.whole')],
    ['languages', allowed_languages?.map(languageName).join(', ') ?? t('assignments.facts.anyLanguage')],
  ] as const
  return (
    <Card>
      <Title order={2} size="h3" mb="sm">
        {t('assignments.facts.title')}
      </Title>
      <dl className={classes.facts}>
        {facts.map(
          ([name, fact]) =>
            fact && (
              <div key={name}>
                <dt>{t(`assignments.facts.${name}`)}</dt>
                <dd>{fact}</dd>
              </div>
            ),
        )}
      </dl>
      <Text size="xs" c="dimmed" mt="sm">
        {t('assignments.facts.best')}
      </Text>
    </Card>
  )
}

export function OverviewTab(): ReactNode {
  const { t } = useTranslation('courses')
  const { id, is_published, description_html, my_role } = useAssignment()
  return (
    <div className={classes.overview}>
      <Stack>
        {!is_published && (
          <Alert color="yellow" icon={<IconEyeOff aria-hidden />}>
            <Group justify="space-between" gap="xs">
              {t('assignments.publishing.isDraft')}
              {my_role === 'teacher' && (
                <ButtonLink to="/assignments/$id/settings" params={{ id }} size="xs" variant="default">
                  {t('assignments.tabs.settings')}
                </ButtonLink>
              )}
            </Group>
          </Alert>
        )}
        {description_html && (
          <Card>
            <Suspense fallback={<LoadingState />}>
              <StatementBody html={description_html} language="" />
            </Suspense>
          </Card>
        )}
        <ProblemList />
      </Stack>
      <Facts />
    </div>
  )
}
