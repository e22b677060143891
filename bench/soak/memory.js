import { readFile } from 'node:fs/promises'

const MB = 1e6

/** Gives a function that samples the server's own process, without the compilers and programs that it runs. */
export async function memoryReader({ api, origin, adminHeaders }) {
  const [{ pid }] = (await api('GET', '/admin/jobs')).processes
  return async () => {
    const response = await fetch(`${origin}/metrics`, { headers: adminHeaders })
    const metrics = await response.text()
    const status = await readFile(`/proc/${pid}/status`, 'utf8')
    function numberIn(text, name) {
      const found = new RegExp(`^${name}:?\\s+(\\S+)`, 'm').exec(text)
      if (!found) throw new Error(`The server does not report ${name}`)
      return Number(found[1])
    }
    return {
      // Mapped files are apart: the database's pages count there as it grows, and the system takes them back at will.
      residentMb: (numberIn(status, 'RssAnon') * 1024) / MB,
      filesMb: (numberIn(status, 'RssFile') * 1024) / MB,
      heapMb: numberIn(metrics, 'nodejs_heap_size_used_bytes') / MB,
    }
  }
}
