import { Group } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { ButtonLink } from '../kit/links.tsx'
import { Section } from '../kit/section.tsx'
import { useUser } from '../kit/session.ts'
import { SharingSection } from './activity/sharing-section.tsx'
import { OWN_PLACES } from './people/own-page.tsx'

/** The feed's part of the account's settings. */
export function SettingsSections(): ReactNode {
  const { t } = useTranslation('feed')
  if (useUser().confinement) return null
  return (
    <>
      <Section title={t('name')} description={t('own.settingsHint')}>
        <Group gap="xs">
          {OWN_PLACES.map((place) => (
            <ButtonLink key={place} to={`/feed/profile/${place}`} variant="default" size="xs">
              {t(`own.${place}.title`)}
            </ButtonLink>
          ))}
        </Group>
      </Section>
      <SharingSection />
    </>
  )
}
