import { Box, Card, Group, Text, Title } from '@mantine/core'
import { type ReactNode, useId } from 'react'

interface SectionProps {
  title: string
  description: string
  action?: ReactNode
  children: ReactNode
}

export function Section({ title, description, action, children }: SectionProps): ReactNode {
  const id = useId()
  return (
    <Card component="section" aria-labelledby={id}>
      <Group justify="space-between" align="flex-start" gap="sm" mb="md">
        <Box flex="1 1 240px">
          <Title order={2} id={id}>
            {title}
          </Title>
          <Text c="dimmed" size="sm">
            {description}
          </Text>
        </Box>
        {action}
      </Group>
      {children}
    </Card>
  )
}
