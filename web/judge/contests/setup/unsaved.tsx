import { createContext, type ReactNode, useContext, useEffect } from 'react'

/** Tells the settings page whether the section with this title holds changes that the server lacks. */
export const ReportUnsaved = createContext<(title: string, isChanged: boolean) => void>(() => {})

export function Unsaved({ title, isChanged }: { title: string; isChanged: boolean }): ReactNode {
  const report = useContext(ReportUnsaved)
  useEffect(() => {
    report(title, isChanged)
    return () => report(title, false)
  }, [report, title, isChanged])
  return null
}
