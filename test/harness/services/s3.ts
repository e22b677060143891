import { randomBytes } from 'node:crypto'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { AwsClient } from 'aws4fetch'
import { findProgram } from '../needs.ts'
import { freePort, serviceFolder, startService } from './service.ts'

const BUCKET = 'tokiba'
const PARTS = ['master', 'volume', 'filer', 's3']
const FLAGS = [
  '-logtostderr server -dir=data -ip=127.0.0.1 -ip.bind=127.0.0.1',
  '-master.peers=none -master.telemetry=false -master.volumeSizeLimitMB=256',
  '-master.electionTimeout=100ms -master.heartbeatInterval=20ms -volume.max=64 -volume.minFreeSpace=0',
  '-filer -filer.localSocket=filer.sock',
  '-s3 -s3.config=s3.json -s3.iam=false -s3.port.iceberg=0 -s3.localSocket=s3.sock',
].flatMap((line) => line.split(' '))

/** Every part listens for HTTP and for gRPC. */
async function choosePorts(s3Port) {
  const ports = new Set([s3Port])
  while (ports.size < 2 * PARTS.length) ports.add(await freePort())
  const unused = [...ports]
  return PARTS.map((part) => ({ part, grpc: unused.pop(), http: unused.pop() }))
}

/**
 * A real SeaweedFS with one bucket and one key. `env` holds the settings that lead to it. The caller stops it.
 * Version 4.18 holds further uploads until 15 seconds after each start, and racing uploads of one name for seconds,
 * so give each test its own TOKIBA_S3_PREFIX.
 */
export async function startS3() {
  const folder = serviceFolder('s3')
  const keys = { accessKeyId: randomBytes(8).toString('hex'), secretAccessKey: randomBytes(20).toString('hex') }
  const credentials = [{ accessKey: keys.accessKeyId, secretKey: keys.secretAccessKey }]
  const identities = [{ name: 'tokiba', credentials, actions: ['Admin', 'Read', 'Write', 'List'] }]
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities }))
  mkdirSync(join(folder, 'data'))

  const client = new AwsClient({ ...keys, service: 's3', region: 'us-east-1', retries: 0 })

  async function put(url, body) {
    const reply = await client.fetch(url, { method: 'PUT', body, signal: AbortSignal.timeout(10_000) })
    await reply.arrayBuffer()
    return reply.ok
  }

  let ports
  const service = await startService(folder, async (port) => {
    ports = await choosePorts(port)
    return {
      program: findProgram('weed'),
      args: [
        ...FLAGS,
        ...ports.flatMap(({ part, http, grpc }) => [`-${part}.port=${http}`, `-${part}.port.grpc=${grpc}`]),
      ],
      options: { cwd: folder, env: { HOME: folder, TMPDIR: folder, WEED_MASTER_VOLUME_GROWTH_COPY_1: '1' } },
      // It listens before it can store.
      async ready() {
        await put(`http://127.0.0.1:${port}/${BUCKET}`)
        return put(`http://127.0.0.1:${port}/${BUCKET}/ready`, 'yes')
      },
    }
  })

  /** No flag moves these sockets into the folder. */
  function removeSockets() {
    for (const { part, grpc } of ports) rmSync(`/tmp/seaweedfs-${part}-grpc-${grpc}.sock`, { force: true })
  }

  const env = {
    TOKIBA_S3_BUCKET: BUCKET,
    TOKIBA_S3_ENDPOINT: `http://127.0.0.1:${service.port}`,
    TOKIBA_S3_ACCESS_KEY_ID: keys.accessKeyId,
    TOKIBA_S3_SECRET_ACCESS_KEY: keys.secretAccessKey,
  }
  return {
    env,
    halt: () => service.halt().then(removeSockets),
    resume: service.resume,
    stop: () => service.stop().then(removeSockets),
  }
}
