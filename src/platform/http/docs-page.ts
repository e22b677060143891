import type { FastifySwaggerUiOptions } from '@fastify/swagger-ui'

/** Swagger UI's own colours lack contrast, and its layout is too wide for a phone. There is one server to choose. */
const STYLE = `
html:not(.dark-mode) .swagger-ui :is(.info a, .info .url, .info .link) { color: #2c4bb0 !important }
.swagger-ui .info { margin: 24px 0 }
.swagger-ui .info .title small { background: #495057 !important }
.swagger-ui .info .title small pre { color: #fff !important }
.swagger-ui .scheme-container { padding: 12px 0 }
html:not(.dark-mode) .swagger-ui .btn.authorize { color: #17663f; border-color: #17663f }
html:not(.dark-mode) .swagger-ui .btn.authorize svg { fill: #17663f }
.swagger-ui .opblock .opblock-summary-method { color: #fff !important; text-shadow: none }
.swagger-ui .opblock-get .opblock-summary-method { background: #1864ab !important }
.swagger-ui .opblock-post .opblock-summary-method { background: #17663f !important }
.swagger-ui .opblock-put .opblock-summary-method { background: #9a4d00 !important }
.swagger-ui .opblock-patch .opblock-summary-method { background: #0b6a72 !important }
.swagger-ui .opblock-delete .opblock-summary-method { background: #b02525 !important }
html:not(.dark-mode) .swagger-ui :is(.parameter__in, .response-col_links i, .parameter__extension) { color: #555 }
html:not(.dark-mode) .swagger-ui .parameter__name.required::after { color: #b02525 }
html:not(.dark-mode) .swagger-ui .response-control-media-type__accept-message { color: #17663f }
html:not(.dark-mode) .swagger-ui .btn.cancel { color: #b02525; border-color: #b02525 }
html:not(.dark-mode) .swagger-ui .btn.execute { background: #1864ab; border-color: #1864ab }
html.dark-mode .swagger-ui .opblock .opblock-section-header { background: #14171f !important }
.swagger-ui .info .renderedMarkdown code { padding: 0 3px }
.swagger-ui .schemes-server-container, .swagger-ui .response-col_links { display: none !important }
.swagger-ui .opblock-body pre.microlight { max-height: none }
@media (width < 640px) {
  .swagger-ui .wrapper { padding: 0 10px }
  .swagger-ui .opblock-summary-path-description-wrapper { flex-direction: column; align-items: flex-start !important }
  .swagger-ui .opblock .opblock-summary-method { min-width: 60px; font-size: 12px }
  .swagger-ui .opblock-body :is(.table-container, .responses-inner) { overflow-x: auto; padding: 10px }
}`

/**
 * The plug-in's HTML has no viewport, no landmark and no labels for a route's fields, and only the layout with a top bar
 * follows a dark scheme.
 */
const SCRIPT = `
document.head.append(Object.assign(document.createElement('meta'), { name: 'viewport', content: 'width=device-width, initial-scale=1' }))
document.getElementById('swagger-ui').setAttribute('role', 'main')
new MutationObserver(() => {
  for (const field of document.querySelectorAll('.opblock :is(select, input, textarea):not([aria-label])'))
    field.setAttribute('aria-label', field.closest('[data-param-name]')?.dataset.paramName ?? 'Request body')
}).observe(document.body, { childList: true, subtree: true })
const scheme = matchMedia('(prefers-color-scheme: dark)')
const followScheme = () => document.documentElement.classList.toggle('dark-mode', scheme.matches)
scheme.addEventListener('change', followScheme)
followScheme()`

export const INTRODUCTION =
  'To try a route, make an API key under **Settings**, press **Authorize** and paste it as `apiKey`. ' +
  'Lists are `{items, next_cursor}`, and errors are problem details with a stable `code`.'

export const DOCS_PAGE = {
  theme: {
    title: 'Tokiba API',
    css: [{ filename: 'tokiba.css', content: STYLE }],
    js: [{ filename: 'tokiba.js', content: SCRIPT }],
  },
  uiConfig: {
    layout: 'BaseLayout',
    // There are hundreds of routes, so each area opens when it is asked for.
    docExpansion: 'none',
    // It would put a link inside each route's button, which screen readers cannot tell apart.
    deepLinking: false,
    syntaxHighlight: false,
    operationsSorter: 'alpha',
    defaultModelsExpandDepth: -1,
  },
} satisfies FastifySwaggerUiOptions
