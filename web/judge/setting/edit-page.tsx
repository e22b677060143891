import { Alert, Card, Group, Tabs } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useParams } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ProblemSetup } from '../../../src/contracts/judge/setting.ts'
import { useAddressChoice } from '../../kit/address-state.ts'
import { api, apiPath } from '../../kit/api.ts'
import { ButtonLink } from '../../kit/links.tsx'
import { Page } from '../../kit/page.tsx'
import { QueryState } from '../../kit/states.tsx'
import { VisibilityButton } from '../problems/manage-bar.tsx'
import { PROBLEMS_KEY } from '../query-keys.ts'
import { RejudgeButton } from '../rejudging/rejudge-button.tsx'
import { ObstacleNotice } from '../status/judge-notice.tsx'
import { Details } from './details.tsx'
import { Grading } from './grading.tsx'
import { Groups } from './groups.tsx'
import { NextSteps } from './next-steps.tsx'
import { Solutions } from './solutions.tsx'
import { Statements } from './statements.tsx'
import { Tests } from './tests.tsx'
import type { SetupProps } from './use-setup.ts'
import { Versions } from './versions.tsx'

const TABS = ['details', 'statements', 'tests', 'groups', 'grading', 'solutions', 'versions'] as const
const PANELS = {
  details: Details,
  statements: Statements,
  tests: Tests,
  groups: Groups,
  grading: Grading,
  solutions: Solutions,
  versions: Versions,
}

function Editor({ setup }: SetupProps): ReactNode {
  const { t } = useTranslation('judge')
  const [tab, setTab] = useAddressChoice('tab', TABS)
  const [firstVersion] = useState(setup.version)
  const Panel = PANELS[tab]
  const isHidden = setup.visibility !== 'public'
  const actions = (
    <>
      <ButtonLink to="/problems/$id" params={{ id: setup.details.slug }} variant="default">
        {t('setting.view')}
      </ButtonLink>
      <VisibilityButton problem={setup} disabled={isHidden && setup.tests.length === 0} />
    </>
  )
  return (
    <Page
      title={setup.details.title}
      description={`${t(`problem.${setup.visibility}`)} · ${t('setting.version', { version: setup.version })}`}
      actions={actions}
    >
      {isHidden && <NextSteps setup={setup} />}
      <ObstacleNotice problemId={setup.id} />
      {setup.has_submissions && (setup.version > firstVersion || (tab === 'versions' && setup.version > 1)) && (
        <Alert role="status">
          <Group justify="space-between">
            {t('setting.rejudgeHint', { version: setup.version })}
            <RejudgeButton filter={{ problem_id: setup.id }} />
          </Group>
        </Alert>
      )}
      <Card style={{ overflow: 'visible' }}>
        <Tabs value={tab} onChange={setTab} keepMounted={false}>
          <Tabs.List mb="md">
            {TABS.map((name) => (
              <Tabs.Tab key={name} value={name} px={{ base: 8, sm: 'md' }}>
                {t(`setting.tabs.${name}`)}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          <Tabs.Panel value={tab}>
            <Panel setup={setup} />
          </Tabs.Panel>
        </Tabs>
      </Card>
    </Page>
  )
}

export function EditPage(): ReactNode {
  const { id } = useParams({ from: '/problems/$id/edit' })
  const query = useQuery({
    queryKey: [...PROBLEMS_KEY, id, 'setup'],
    queryFn: () => api.get<ProblemSetup>(apiPath`/problems/${id}/setup`),
  })
  return (
    <QueryState query={query} isPage>
      {(setup) => <Editor key={setup.id} setup={setup} />}
    </QueryState>
  )
}
