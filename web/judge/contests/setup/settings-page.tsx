import { Stack } from '@mantine/core'
import { IconLock } from '@tabler/icons-react'
import { type ReactNode, useCallback, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { EmptyState, QueryState } from '../../../kit/states.tsx'
import { isStaff, useContest } from '../use-contest.tsx'
import { DetailsSection, RulesSection } from './details-sections.tsx'
import { ProblemsSection } from './problems-section.tsx'
import { DeleteSection, PublishingSection } from './publishing-section.tsx'
import { StaffSection } from './staff-section.tsx'
import { TimesSection } from './times-section.tsx'
import { ReportUnsaved } from './unsaved.tsx'
import { useSetup } from './use-setup.ts'

function Settings(): ReactNode {
  const [unsaved, setUnsaved] = useState<string[]>([])
  const report = useCallback((title: string, isChanged: boolean) => {
    setUnsaved((titles) => titles.filter((each) => each !== title).concat(isChanged ? title : []))
  }, [])
  return (
    <QueryState query={useSetup()}>
      {(setup) => (
        <Stack>
          <PublishingSection setup={setup} unsaved={unsaved} />
          <ReportUnsaved value={report}>
            <ProblemsSection setup={setup} />
            <TimesSection setup={setup} />
            <DetailsSection />
            <RulesSection setup={setup} />
          </ReportUnsaved>
          <StaffSection setup={setup} />
          {setup.is_mine && <DeleteSection setup={setup} />}
        </Stack>
      )}
    </QueryState>
  )
}

export function SettingsPage(): ReactNode {
  const { t } = useTranslation(['contests', 'shell'])
  if (isStaff(useContest(), 'organiser')) return <Settings />
  return <EmptyState icon={IconLock} title={t('shell:forbidden.title')} description={t('setup.form.organisersOnly')} />
}
