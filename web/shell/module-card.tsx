import { Box, Group, Text } from '@mantine/core'
import { CatchBoundary } from '@tanstack/react-router'
import { type ReactNode, Suspense } from 'react'
import { HomeSection } from '../kit/home-section.tsx'
import { findText } from '../kit/i18n.ts'
import { ButtonLink } from '../kit/links.tsx'
import { useSession } from '../kit/session.ts'
import { ErrorState, LoadingState } from '../kit/states.tsx'
import type { MountedModule } from '../kit/web-module.ts'

export function ModuleCard({ module: { name, icon, nav, HomeCard } }: { module: MountedModule }): ReactNode {
  const { user, can } = useSession()
  const items = nav.filter(({ access }) => can(access))
  return (
    <HomeSection title={findText('name', {}, name)} icon={icon}>
      <Box flex={1}>
        {user && HomeCard ? (
          <CatchBoundary getResetKey={() => name} errorComponent={ErrorState}>
            <Suspense fallback={<LoadingState />}>
              <HomeCard />
            </Suspense>
          </CatchBoundary>
        ) : (
          <Text size="sm" c="dimmed">
            {findText('tagline', {}, name)}
          </Text>
        )}
      </Box>
      {items.length > 0 && (
        <Group gap="xs" mt="md">
          {items.map(({ to, label }) => (
            <ButtonLink key={to} to={to} variant="light" size="xs">
              {findText(label, {}, name)}
            </ButtonLink>
          ))}
        </Group>
      )}
    </HomeSection>
  )
}
