import type { BulkResult, BulkResults, MAX_BULK_ITEMS } from '../../../src/contracts/links/bulk.ts'
import { errorText, fieldErrorText } from '../../kit/error-text.ts'
import { ApiError, type ApiErrorCode } from '../../kit/http.ts'

// Typed by the contract, whose value would bring Zod into the bundle.
const maxItems: typeof MAX_BULK_ITEMS = 100

export interface Outcome<Item> {
  item: Item
  link: BulkResult['link']
  /** Why it failed, in the reader's language. */
  failure: string | undefined
}

function failureText({ status, code, detail, errors }: NonNullable<BulkResult['error']>): string {
  return errors?.[0] ? fieldErrorText(errors[0]) : errorText(new ApiError(status, code as ApiErrorCode, detail))
}

/**
 * Sends any number of items, as many at a time as the API takes. If the first request fails, so does this. After a later
 * one fails, what was done is still told, and the remaining items carry that failure.
 */
export async function inBulk<Item>(
  items: Item[],
  send: (some: Item[]) => Promise<BulkResults>,
): Promise<Outcome<Item>[]> {
  const results: BulkResult[] = []
  let interruption: unknown
  try {
    for (let start = 0; start < items.length; start += maxItems) {
      results.push(...(await send(items.slice(start, start + maxItems))).items)
    }
  } catch (error) {
    if (results.length === 0) throw error
    interruption = error
  }
  return items.map((item, index) => {
    const result = results[index]
    if (!result) return { item, link: null, failure: errorText(interruption) }
    return { item, link: result.link, failure: result.error ? failureText(result.error) : undefined }
  })
}
