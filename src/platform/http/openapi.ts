import swagger from '@fastify/swagger'
import swaggerUi from '@fastify/swagger-ui'
import type { FastifyContextConfig } from 'fastify'
import { jsonSchemaTransform } from 'fastify-type-provider-zod'
import { z } from 'zod'
import { ProblemDetails } from '../../contracts/common.ts'
import { VERSION } from '../package.ts'
import { API_PREFIX, type Api } from './api.ts'
import { DOCS_PAGE, INTRODUCTION } from './docs-page.ts'
import { PROBLEM_TYPE } from './problem-details.ts'
import { pagePolicy } from './security-headers.ts'

const PROBLEM_RESPONSE = {
  description: 'An error, as problem details',
  content: { [PROBLEM_TYPE]: { schema: { $ref: '#/components/schemas/ProblemDetails' } } },
}

function securityOf({ access, loginOnly }: FastifyContextConfig): Record<string, string[]>[] {
  if (access === 'anonymous') return []
  if (access === 'service') return [{ serviceKey: [] }]
  return [{ accessToken: [] }, ...(loginOnly ? [] : [{ apiKey: [] }]), ...(access === 'public' ? [{}] : [])] as Record<
    string,
    string[]
  >[]
}

/** Describes every route that is mounted under /api/v1 after this. */
export async function serveOpenApi(server: Api): Promise<void> {
  const { $schema: _, ...problemSchema } = z.toJSONSchema(ProblemDetails)
  await server.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: {
        title: 'Tokiba API',
        description: INTRODUCTION,
        version: VERSION,
        license: { name: 'MIT', identifier: 'MIT' },
      },
      servers: [{ url: API_PREFIX }],
      components: {
        schemas: { ProblemDetails: problemSchema as object },
        securitySchemes: {
          accessToken: { type: 'http', scheme: 'bearer', bearerFormat: 'JWT' },
          apiKey: { type: 'apiKey', in: 'header', name: 'X-API-Key' },
          serviceKey: {
            type: 'apiKey',
            in: 'header',
            name: 'X-API-Key',
            description: "An app's key. With X-Tokiba-Act-As: EXTERNAL_ID it also opens the feed as that user",
          },
        },
      },
    },
    transform(input) {
      const config: FastifyContextConfig = input.route.config ?? {}
      if (!config.area) return { url: input.url, schema: { hide: true } }
      const { schema } = jsonSchemaTransform({ ...input, schema: input.schema ?? {} })
      const described = {
        ...schema,
        tags: [config.area],
        security: securityOf(config),
        'x-access': config.access,
        response: { ...(schema.response as object), default: PROBLEM_RESPONSE },
      }
      return { url: input.url, schema: described }
    },
  })

  server.get(`${API_PREFIX}/openapi.json`, { config: { access: 'anonymous' } }, async () => server.swagger())

  await server.register(async (docs) => {
    docs.addHook('onRoute', (route) => {
      route.config = { ...route.config, access: 'anonymous' }
    })
    await docs.register(swaggerUi, {
      routePrefix: `${API_PREFIX}/docs`,
      // Swagger UI styles its icons inline. The page shows nothing that users wrote.
      staticCSP: pagePolicy("'unsafe-inline'"),
      ...DOCS_PAGE,
    })
  })
}
