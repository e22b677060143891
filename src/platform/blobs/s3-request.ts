import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { type IncomingMessage, request as requestHttp } from 'node:http'
import { request as requestHttps } from 'node:https'
import { AwsV4Signer } from 'aws4fetch'
import type { S3Settings } from '../config/s3-settings.ts'
import type { Draft } from './disk.ts'

const EMPTY_HASH = createHash('sha256').digest('hex')
const MAX_TEXT_LENGTH = 16_384

export interface S3Request {
  method: 'GET' | 'PUT' | 'DELETE'
  /** Follows the bucket's address. */
  path: string
  headers?: Record<string, string>
  body?: Draft
}

/** It keeps only the status and the code, since the rest of a refusal may repeat the key's id and the signature. */
export class S3Refusal extends Error {
  readonly status: number
  readonly code: string | undefined

  constructor(status: number, text: string) {
    const code = /<Code>(\w{1,64})<\/Code>/.exec(text)?.[1]
    super(`it answered ${status}${code ? ` ${code}` : ''}`)
    this.status = status
    this.code = code
  }
}

/** Amazon prefers the bucket in the host name, where its certificate allows no dot. Other stores take it in the path. */
export function bucketUrl({ endpoint, bucket, region }: S3Settings): string {
  if (endpoint) return `${endpoint}/${bucket}`
  const host = `s3.${region}.amazonaws.com${region.startsWith('cn-') ? '.cn' : ''}`
  return bucket.includes('.') ? `https://${host}/${bucket}` : `https://${bucket}.${host}`
}

/**
 * One signed try, which follows no redirect. It fails once the connection has been silent for `silenceMs`, also in the
 * middle of the answer: a limit on the whole would cut large files short.
 */
export async function sendToS3(
  settings: S3Settings,
  { method, path, headers, body }: S3Request,
  silenceMs: number,
): Promise<IncomingMessage> {
  const { accessKeyId, secretAccessKey, region } = settings
  const signed = await new AwsV4Signer({
    accessKeyId,
    secretAccessKey,
    region,
    service: 's3',
    method,
    url: bucketUrl(settings) + path,
    // With the hash, the store refuses a body that was damaged on the way.
    headers: { ...headers, 'x-amz-content-sha256': body?.hash ?? EMPTY_HASH },
  }).sign()
  const request = (signed.url.protocol === 'https:' ? requestHttps : requestHttp)(signed.url, {
    method,
    headers: { ...Object.fromEntries(signed.headers), ...(body && { 'content-length': body.sizeBytes }) },
    timeout: silenceMs,
  })
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    let answer: IncomingMessage | undefined
    request.on('response', (message) => {
      answer = message
      resolve(message)
    })
    request.on('error', reject)
    request.on('timeout', () => (answer ?? request).destroy(new Error(`it was silent for ${silenceMs} ms`)))
    if (!body) return void request.end()
    const file = createReadStream(body.path).on('error', (error) => request.destroy(error))
    file.pipe(request.on('close', () => file.destroy()))
  })
  const status = response.statusCode ?? 0
  if (status >= 200 && status < 300) return response
  const text = await readStart(response).catch(() => '')
  request.destroy()
  throw new S3Refusal(status, text)
}

/** Ends the answer, however long it is. */
export async function readStart(response: IncomingMessage): Promise<string> {
  let text = ''
  for await (const chunk of response) {
    text += chunk
    if (text.length > MAX_TEXT_LENGTH) break
  }
  return text
}
