import { z } from 'zod'
import { StartupError } from '../startup-error.ts'

export interface S3Settings {
  bucket: string
  /** An origin. Undefined for Amazon's own, which follows from the region. */
  endpoint: string | undefined
  region: string
  /** Empty, or ends with a slash. */
  prefix: string
  accessKeyId: string
  secretAccessKey: string
}

function isEndpoint(text: string): boolean {
  const url = URL.parse(text)
  return url !== null && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`
}

export const S3Variables = z.object({
  TOKIBA_S3_BUCKET: z
    .string()
    .regex(
      /^[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]$/,
      "must be a bucket's name: 3 to 63 small letters, digits, dots or hyphens",
    )
    .optional(),
  TOKIBA_S3_ENDPOINT: z
    .string()
    .refine(isEndpoint, 'must be an http or https address with no path or password, such as https://s3.example.org')
    .transform((text) => new URL(text).origin)
    .optional(),
  TOKIBA_S3_REGION: z
    .string()
    .regex(/^[\w-]{1,63}$/, "must be a region's name, such as eu-west-1")
    .optional(),
  TOKIBA_S3_PREFIX: z
    .string()
    .regex(
      /^(?=.{1,200}$)\w[\w.-]*(\/\w[\w.-]*)*\/?$/,
      'must be a path of letters, digits and hyphens, such as sites/club',
    )
    .transform((text) => text.replace(/\/?$/, '/'))
    .optional(),
  TOKIBA_S3_ACCESS_KEY_ID: z
    .string()
    .regex(/^[!-~]+$/, 'must be ASCII with no spaces')
    .optional(),
  TOKIBA_S3_SECRET_ACCESS_KEY: z.string().optional(),
})

const REQUIRED = ['TOKIBA_S3_BUCKET', 'TOKIBA_S3_ACCESS_KEY_ID', 'TOKIBA_S3_SECRET_ACCESS_KEY'] as const

/** Undefined when none is given. Throws when only some are: there are no default credentials. */
export function toS3Settings(values: z.infer<typeof S3Variables>): S3Settings | undefined {
  const given = S3Variables.keyof().options.find((name) => values[name] !== undefined)
  if (!given) return undefined
  const lacking: string[] = REQUIRED.filter((name) => !values[name])
  // A forgotten endpoint must not send requests to Amazon.
  if (!values.TOKIBA_S3_ENDPOINT && !values.TOKIBA_S3_REGION) {
    lacking.push('TOKIBA_S3_ENDPOINT (or, for Amazon S3, TOKIBA_S3_REGION)')
  }
  const {
    TOKIBA_S3_BUCKET: bucket,
    TOKIBA_S3_ACCESS_KEY_ID: accessKeyId,
    TOKIBA_S3_SECRET_ACCESS_KEY: secretAccessKey,
  } = values
  if (!bucket || !accessKeyId || !secretAccessKey || lacking.length > 0) {
    throw new StartupError(`${given} also needs ${lacking.join(', ')}`)
  }
  return {
    bucket,
    endpoint: values.TOKIBA_S3_ENDPOINT,
    region: values.TOKIBA_S3_REGION ?? 'us-east-1',
    prefix: values.TOKIBA_S3_PREFIX ?? '',
    accessKeyId,
    secretAccessKey,
  }
}
