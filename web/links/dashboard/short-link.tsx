import { Anchor, type AnchorProps } from '@mantine/core'
import type { ReactNode } from 'react'
import type { Link } from '../../../src/contracts/links/links.ts'
import { shareableUrl, shortName } from '../addresses.ts'

export function ShortLink({ link, ...props }: AnchorProps & { link: Link }): ReactNode {
  return (
    <Anchor
      href={shareableUrl(link)}
      target="_blank"
      rel="noreferrer"
      fw={600}
      miw={0}
      style={{ overflowWrap: 'anywhere' }}
      {...props}
    >
      {shortName(link)}
    </Anchor>
  )
}
