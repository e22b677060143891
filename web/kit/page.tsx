import { Box, Group, Stack, Text, Title } from '@mantine/core'
import { type ReactNode, useEffect } from 'react'
import { useSiteName } from './site.ts'

/** Names the browser's tab. `Page` does it for you. */
export function useTitle(title: string | undefined): void {
  const site = useSiteName()
  useEffect(() => {
    document.title = title ? `${title} · ${site}` : site
    return () => {
      document.title = site
    }
  }, [title, site])
}

interface PageProps {
  title: string
  description?: ReactNode
  /** Buttons beside the heading. */
  actions?: ReactNode
  /** Above the heading, so that they stay in place from one page to the next. */
  tabs?: ReactNode
  children?: ReactNode
}

export function Page({ title, description, actions, tabs, children }: PageProps): ReactNode {
  useTitle(title)
  return (
    <Stack gap="lg">
      {tabs}
      <Group justify="space-between" gap="sm">
        <Box miw={0}>
          <Title order={1}>{title}</Title>
          {description && (
            <Text component="div" c="dimmed" size="sm" mt={4}>
              {description}
            </Text>
          )}
        </Box>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Stack>
  )
}
