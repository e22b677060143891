import type { ReactNode } from 'react'
import { useSite } from '../../kit/site.ts'
import { EmailSection } from './email-section.tsx'
import { LoginsSection } from './logins-section.tsx'
import { ProviderSection } from './provider-section.tsx'

export function SignInSections(): ReactNode {
  const { oidc } = useSite()
  return (
    <>
      <EmailSection />
      {oidc && <ProviderSection name={oidc.name} />}
      <LoginsSection />
    </>
  )
}
