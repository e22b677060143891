import { Box, Group, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import type { Link } from '../../../../src/contracts/links/links.ts'
import { CopyButton } from '../../../kit/copy-button.tsx'
import { shareableUrl } from '../../addresses.ts'
import { ShortLink } from '../short-link.tsx'
import classes from './form.module.css'

/** A new link, ready to copy. The children are further buttons. */
export function Created({ link, caption, children }: { link: Link; caption: string; children?: ReactNode }): ReactNode {
  return (
    <div className={classes.result}>
      <Box flex="1 1 240px" miw={0}>
        <Text size="xs" truncate>
          {caption}
        </Text>
        <ShortLink link={link} c="var(--mantine-color-text)" />
      </Box>
      <Group gap="xs">
        <CopyButton value={shareableUrl(link)} withText />
        {children}
      </Group>
    </div>
  )
}
