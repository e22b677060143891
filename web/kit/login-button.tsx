import { Button, type ButtonProps } from '@mantine/core'
import { Link, useLocation } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

const ENTRANCES = ['/login', '/register', '/setup']

/** The search part of a link to the login or registration page that brings the reader back here. */
export function useReturnSearch(): { next?: string } {
  const { pathname, searchStr, hash, search } = useLocation()
  if (ENTRANCES.includes(pathname)) return { next: search.next }
  return pathname === '/' ? {} : { next: pathname + searchStr + (hash && `#${hash}`) }
}

export function LoginButton({ children, ...props }: ButtonProps): ReactNode {
  const { t } = useTranslation()
  const search = useReturnSearch()
  return (
    <Button {...props} renderRoot={(root) => <Link to="/login" search={search} {...root} />}>
      {children ?? t('logIn')}
    </Button>
  )
}
