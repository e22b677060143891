import { z } from 'zod'

export const MAX_TARGET_BYTES = 8192
export const MAX_VARIANTS = 10
export const MAX_RULES = 20

export const Target = z
  .string()
  .trim()
  .min(1)
  .describe(`An http or https URL of at most ${MAX_TARGET_BYTES} bytes once it is percent-encoded`)

export const Variant = z.object({
  id: z.string().describe('Its clicks are counted under this. Send it back with a change to keep them together'),
  url: Target,
  weight: z
    .number()
    .int()
    .min(0)
    .max(1000)
    .describe("Its share of visitors is this over the sum of the link's weights"),
})
export type Variant = z.infer<typeof Variant>

export const RULE_DEVICES = ['desktop', 'mobile', 'tablet', 'android', 'ios', 'windows', 'macos', 'linux'] as const

/** It matches a visitor who is in each of its lists that is not empty. */
export const Rule = z.object({
  devices: z.array(z.enum(RULE_DEVICES)).max(RULE_DEVICES.length).default([]),
  languages: z
    .array(
      z
        .string()
        .trim()
        .toLowerCase()
        .regex(/^[a-z]{2,3}(-[a-z0-9]{2,8}){0,3}$/, 'Use a tag such as ja or pt-BR'),
    )
    .max(50)
    .default([])
    .describe("Compared with the visitor's first language. `pt` also matches `pt-BR`"),
  countries: z
    .array(
      z
        .string()
        .trim()
        .toUpperCase()
        .regex(/^[A-Z]{2}$/, 'Use a two-letter code such as JP'),
    )
    .max(250)
    .default([]),
  url: Target,
})
export type Rule = z.infer<typeof Rule>

export const NewVariants = z
  .array(
    Variant.extend({
      id: z
        .string()
        .regex(/^[\w-]{1,20}$/)
        .optional()
        .describe('Left out for a new one'),
    }),
  )
  .max(MAX_VARIANTS)
  .refine((variants) => variants.length === 0 || variants.some(({ weight }) => weight > 0), {
    message: 'Give at least one target a weight above 0',
    params: { code: 'no_weight' },
  })
  .refine((variants) => variants.every(({ id }, n) => !id || variants.findIndex((other) => other.id === id) === n), {
    message: 'Two targets have the same id',
  })
  .describe('Unless it is empty, visitors are split among these in place of url')

export const NewRules = z
  .array(
    Rule.refine(({ devices, languages, countries }) => devices.length + languages.length + countries.length > 0, {
      message: 'Name at least one device, language or country',
      params: { code: 'no_condition' },
    }),
  )
  .max(MAX_RULES)
  .describe('The first that matches a visitor gives the target')
