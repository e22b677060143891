import { Card, Group, ThemeIcon, Title } from '@mantine/core'
import type { Icon } from '@tabler/icons-react'
import { type ReactNode, useId } from 'react'

interface HomeSectionProps {
  title: string | undefined
  icon: Icon
  children: ReactNode
}

/** A card of the home page. */
export function HomeSection({ title, icon: Picture, children }: HomeSectionProps): ReactNode {
  const id = useId()
  return (
    <Card component="section" aria-labelledby={id}>
      <Group gap="sm" wrap="nowrap" mb="sm">
        <ThemeIcon variant="light" size={36}>
          <Picture size={20} stroke={1.7} aria-hidden />
        </ThemeIcon>
        <Title order={2} id={id}>
          {title}
        </Title>
      </Group>
      {children}
    </Card>
  )
}
