import { Alert, Group, SimpleGrid, Stack, Text, Title } from '@mantine/core'
import { IconKey } from '@tabler/icons-react'
import { lazy, type ReactNode, Suspense, useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import { ButtonLink } from '../kit/links.tsx'
import { LoginButton } from '../kit/login-button.tsx'
import { Page, useTitle } from '../kit/page.tsx'
import { useSession } from '../kit/session.ts'
import { loadSite, useSite } from '../kit/site.ts'
import { Slot } from '../kit/slot.tsx'
import { LoadingState } from '../kit/states.tsx'
import { useModules } from '../kit/web-module.ts'
import { LatestAnnouncements } from '../site/announcements/latest.tsx'
import { Logo } from './logo.tsx'
import { ModuleCard } from './module-card.tsx'

const Overview = lazy(async () => ({ default: (await import('./overview.tsx')).Overview }))
const SampleOffer = lazy(async () => ({ default: (await import('./sample-offer.tsx')).SampleOffer }))

function ModuleCards(): ReactNode {
  const modules = useModules()
  return (
    <SimpleGrid cols={{ base: 1, md: modules.length }} w="100%">
      {modules.map((module) => (
        <ModuleCard key={module.name} module={module} />
      ))}
    </SimpleGrid>
  )
}

function Welcome(): ReactNode {
  const { t } = useTranslation()
  const site = useSite()
  const isOpen = site.registration === 'open'
  useTitle(undefined)
  return (
    <Stack align="center" gap={40} pt={{ base: 16, sm: 48 }} mx="auto" maw={Math.max(site.modules.length * 380, 520)}>
      <Stack align="center" ta="center" gap="sm">
        <Logo size={64} />
        <Title order={1} fz={{ base: 28, sm: 38 }} mt="xs">
          {t('home.welcome', { site: site.name })}
        </Title>
        <Text c="dimmed" size="lg" maw={560} textWrap="balance">
          {t('home.tagline')}
        </Text>
        {site.needs_setup ? (
          <Alert title={t('home.setupTitle')} icon={<IconKey aria-hidden />} ta="left" maw={520} mt="md" role="note">
            {t('home.setupDescription')}
          </Alert>
        ) : (
          <Group gap="sm" mt="md" justify="center">
            {isOpen && (
              <ButtonLink to="/register" size="md">
                {t('register')}
              </ButtonLink>
            )}
            <LoginButton size="md" variant={isOpen ? 'default' : 'filled'} />
          </Group>
        )}
      </Stack>
      <LatestAnnouncements />
      <Slot name="homeNow" />
      <ModuleCards />
    </Stack>
  )
}

export function HomePage(): ReactNode {
  const { t } = useTranslation()
  const { user, can } = useSession()
  const site = useSite()
  const modules = useModules()
  // Both change once, early in a site's life, and only this page shows them.
  const isNew = site.is_empty || site.needs_setup
  useEffect(() => {
    if (isNew) loadSite().catch(() => {})
  }, [isNew])

  const offersSamples = site.is_empty && can('admin')
  const OwnPage = modules.length === 1 ? modules[0]?.HomePage : undefined
  if (OwnPage && !site.needs_setup && !offersSamples) {
    return (
      <Suspense fallback={<LoadingState />}>
        <LatestAnnouncements mb="lg" />
        <OwnPage />
      </Suspense>
    )
  }
  if (!user) return <Welcome />
  return (
    <Page title={t('home.title')} description={t('home.greeting', { name: user.display_name })}>
      {offersSamples && (
        <Suspense>
          <SampleOffer />
        </Suspense>
      )}
      <LatestAnnouncements />
      <Suspense fallback={<LoadingState />}>
        <Overview />
      </Suspense>
    </Page>
  )
}
