import { z } from 'zod'

export function oneOf<const Values extends readonly [string, ...string[]]>(values: Values): z.ZodType<Values[number]> {
  return z.enum(values, `must be one of ${values.join(', ')}`)
}

export function listOf<Item extends z.ZodType<unknown, string>>(item: Item): z.ZodType<z.output<Item>[], string> {
  return z
    .string()
    .transform((text) => [...new Set(text.split(/[\s,]+/).filter(Boolean))])
    .pipe(z.array(item) as z.ZodType<z.output<Item>[], string[]>)
}

export function wholeNumber(min: number, max: number): z.ZodType<number, string> {
  return z
    .string()
    .refine(
      (text) => /^\d+$/.test(text) && +text >= min && +text <= max,
      `must be a whole number from ${min} to ${max}`,
    )
    .transform(Number)
}
