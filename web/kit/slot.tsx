import { CatchBoundary } from '@tanstack/react-router'
import { type ComponentType, type ReactNode, Suspense } from 'react'
import { ErrorState } from './states.tsx'
import { type SlotProps, useModules } from './web-module.ts'

/** Whether a module that is on fills the slot, for a page that would otherwise show an empty tab or heading. */
export function useIsFilled(name: keyof SlotProps): boolean {
  return useModules().some(({ slots }) => slots?.[name] !== undefined)
}

/** Shows what the modules that are on put here. A part that fails leaves the page around it whole. */
export function Slot<Name extends keyof SlotProps>({ name, ...props }: { name: Name } & SlotProps[Name]): ReactNode {
  return useModules().map((module) => {
    const Part = module.slots?.[name] as ComponentType<object> | undefined
    return (
      Part && (
        <CatchBoundary key={module.name} getResetKey={() => name} errorComponent={ErrorState}>
          <Suspense>
            <Part {...props} />
          </Suspense>
        </CatchBoundary>
      )
    )
  })
}
