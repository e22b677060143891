import { ActionIcon, type ActionIconProps, type MenuProps } from '@mantine/core'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { ApiError } from '../kit/http.ts'
import { toastError } from '../kit/toast.ts'

type MenuScript = typeof import('./menu-script.ts')

export const loadMenuScript = (): Promise<MenuScript> => import('./menu-script.ts')

interface Props extends Pick<MenuProps, 'position' | 'width'> {
  label: string
  icon: ReactNode
  buttonProps?: ActionIconProps
  children: (Menu: MenuScript['Menu']) => ReactNode
}

/** Only a button until it is first pressed: menus and their positioning are too heavy for the first page's script. */
export function HeaderMenu({ label, icon, buttonProps, children, ...menuProps }: Props): ReactNode {
  const [script, setScript] = useState<MenuScript>()
  const target = useRef<HTMLButtonElement>(null)

  // The menu brings a new button, which takes over the press and is where the focus returns.
  useEffect(() => {
    if (!script) return
    target.current?.focus()
    target.current?.click()
  }, [script])

  const look = { variant: 'subtle', color: 'gray', size: 'lg', 'aria-label': label, children: icon, ...buttonProps }
  if (!script) {
    const load = (): Promise<void> =>
      loadMenuScript().then(setScript, (error) => toastError(new ApiError(0, 'network', String(error))))
    return <ActionIcon {...look} aria-haspopup="menu" aria-expanded={false} onClick={load} />
  }
  const { Menu } = script
  return (
    <Menu {...menuProps}>
      <Menu.Target>
        <ActionIcon {...look} ref={target} />
      </Menu.Target>
      <Menu.Dropdown>{children(Menu)}</Menu.Dropdown>
    </Menu>
  )
}
