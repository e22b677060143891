import { Card, Group, SimpleGrid, Stack, Text, ThemeIcon, Title } from '@mantine/core'
import { IconAdjustmentsHorizontal, IconLock, IconMathFunction, IconMessages } from '@tabler/icons-react'
import { Navigate } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { ButtonLink } from '../../kit/links.tsx'
import { LoginButton } from '../../kit/login-button.tsx'
import { useTitle } from '../../kit/page.tsx'
import { useSession } from '../../kit/session.ts'
import { useSite } from '../../kit/site.ts'

const POINTS = [
  { name: 'write', icon: IconMathFunction },
  { name: 'read', icon: IconAdjustmentsHorizontal },
  { name: 'share', icon: IconLock },
] as const

function Welcome(): ReactNode {
  const { t } = useTranslation(['feed', 'shell'])
  const isOpen = useSite().registration === 'open'
  useTitle(undefined)
  return (
    <Stack className="by-phrase" align="center" gap="sm" pt={{ base: 16, sm: 56 }} maw={900} mx="auto">
      <ThemeIcon variant="light" size={64} radius="xl">
        <IconMessages size={34} stroke={1.6} aria-hidden />
      </ThemeIcon>
      <Title order={1} fz={{ base: 28, sm: 38 }} ta="center">
        {t('welcome.title')}
      </Title>
      <Text c="dimmed" size="lg" ta="center">
        {t('tagline')}
      </Text>
      <Group gap="sm" mt="md" justify="center">
        {isOpen && (
          <ButtonLink to="/register" size="md" radius="xl">
            {t('shell:register')}
          </ButtonLink>
        )}
        <LoginButton size="md" radius="xl" variant={isOpen ? 'default' : 'filled'} />
      </Group>
      <SimpleGrid cols={{ base: 1, sm: 3 }} mt="xl">
        {POINTS.map(({ name, icon: Picture }) => (
          <Card key={name}>
            <Picture size={24} stroke={1.6} color="var(--mantine-color-anchor)" aria-hidden />
            <Title order={2} mt="xs" mb={4}>
              {t(`welcome.${name}.title`)}
            </Title>
            <Text size="sm" c="dimmed">
              {t(`welcome.${name}.text`)}
            </Text>
          </Card>
        ))}
      </SimpleGrid>
    </Stack>
  )
}

/** The site's first page while the feed is its only module. */
export function HomePage(): ReactNode {
  return useSession().user ? <Navigate to="/feed" replace /> : <Welcome />
}
