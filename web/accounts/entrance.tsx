import { Card, Stack, Text, Title } from '@mantine/core'
import { useRouter } from '@tanstack/react-router'
import { type ReactNode, useEffect } from 'react'
import { useTitle } from '../kit/page.tsx'
import { returnAddress } from '../kit/return-path.ts'
import { useSiteName } from '../kit/site.ts'

/** A username is typed as it is, with no help from a phone's keyboard. */
export const USERNAME_INPUT = {
  autoComplete: 'username',
  autoCapitalize: 'none',
  autoCorrect: 'off',
  spellCheck: false,
}

interface EntranceProps {
  title: string
  description?: string
  footer?: ReactNode
  children?: ReactNode
}

/** The frame of the pages through which a guest comes in. */
export function Entrance({ title, description, footer, children }: EntranceProps): ReactNode {
  useTitle(title)
  const siteName = useSiteName()
  return (
    <Stack maw={420} mx="auto" pt={{ sm: 40 }}>
      <Card padding="xl">
        <Text c="dimmed" size="sm" fw={600} mb={2} style={{ overflowWrap: 'anywhere' }}>
          {siteName}
        </Text>
        <Title order={1}>{title}</Title>
        {description && (
          <Text c="dimmed" size="sm" mt={6}>
            {description}
          </Text>
        )}
        {children && <Stack mt="lg">{children}</Stack>}
      </Card>
      {footer && (
        <Text ta="center" size="sm" c="dimmed">
          {footer}
        </Text>
      )}
    </Stack>
  )
}

/** Replaces the page in the history, which also takes an invitation's token out of it. */
export function ReturnTo({ next }: { next?: string }): ReactNode {
  const { history } = useRouter()
  useEffect(() => history.replace(returnAddress(next)), [history, next])
  return null
}
