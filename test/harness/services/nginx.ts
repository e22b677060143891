import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { findProgram } from '../needs.ts'
import { serviceFolder, startService } from './service.ts'

/** A real nginx cache that goes only by the origin's headers, and names its verdict in X-Cache. The caller stops it. */
export async function startNginxCache(originUrl) {
  const folder = serviceFolder('nginx')
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`)
  const service = await startService(folder, (port) => {
    // As one process, it leaves nothing behind when it is killed, and keeps the user who owns its folder.
    const config = `daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}
      http {
        access_log off; ${temporary.join(' ')}
        proxy_cache_path cache keys_zone=links:1m;
        server {
          listen 127.0.0.1:${port};
          location / { proxy_pass ${originUrl}; proxy_cache links; add_header X-Cache $upstream_cache_status always; }
        }
      }`
    writeFileSync(join(folder, 'nginx.conf'), config)
    return {
      program: findProgram('nginx'),
      args: ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'],
      // It logs this once it listens.
      ready: /getrlimit/,
    }
  })
  return { ...service, url: `http://127.0.0.1:${service.port}` }
}
