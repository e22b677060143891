import { SiteSettings, SiteSettingsChange } from '../../../contracts/site.ts'
import type { Api } from '../../../platform/http/api.ts'
import { requireUser } from '../../accounts/index.ts'
import type { SiteProfile } from './settings.ts'

export function siteSettingsRoutes(api: Api, profile: SiteProfile): void {
  api.patch(
    '/admin/site',
    {
      config: { access: 'admin' },
      schema: {
        summary: "Change the site's name, or the notice above every page",
        body: SiteSettingsChange,
        response: { 200: SiteSettings },
      },
    },
    (request) => profile.change(requireUser(request), request.body),
  )
}
