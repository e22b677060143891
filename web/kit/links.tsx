import { Anchor, type AnchorProps, Button, type ButtonProps } from '@mantine/core'
import { createLink } from '@tanstack/react-router'
import type { ComponentProps, ReactNode } from 'react'

type WithAnchor<Props> = Props & Omit<ComponentProps<'a'>, keyof Props>

function PlainAnchor(props: WithAnchor<AnchorProps>): ReactNode {
  return <Anchor {...props} />
}

function ButtonAnchor(props: WithAnchor<ButtonProps>): ReactNode {
  return <Button component="a" {...props} />
}

/** Mantine's Anchor and Button with the router's checked `to`, `params` and `search`. */
export const TextLink = createLink(PlainAnchor)
export const ButtonLink = createLink(ButtonAnchor)
