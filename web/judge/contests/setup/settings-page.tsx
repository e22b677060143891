import { Stack } from '@mantine/core'
import { IconLock } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { EmptyState, QueryState } from '../../../kit/states.tsx'
import { isStaff, useContest } from '../use-contest.tsx'
import { DetailsSection, RulesSection } from './details-sections.tsx'
import { ProblemsSection } from './problems-section.tsx'
import { DeleteSection, PublishingSection } from './publishing-section.tsx'
import { StaffSection } from './staff-section.tsx'
import { TimesSection } from './times-section.tsx'
import { useSetup } from './use-setup.ts'

function Settings(): ReactNode {
  return (
    <QueryState query={useSetup()}>
      {(setup) => (
        <Stack>
          <PublishingSection setup={setup} />
          <ProblemsSection setup={setup} />
          <TimesSection setup={setup} />
          <DetailsSection />
          <RulesSection setup={setup} />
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
