// A thread of its own, so that the rest of the load cannot make a redirect seem late.
import { parentPort, workerData } from 'node:worker_threads'
import { atRate, withSender } from '../harness/client.js'

const AGENT = 'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0'
const { port, links } = workerData
let sent = 0

async function visit(send) {
  const [key, target] = links[sent++ % links.length]
  const { head } = await send(`GET /${key} HTTP/1.1\r\nhost: 127.0.0.1:${port}\r\nuser-agent: ${AGENT}\r\n\r\n`)
  if (!head.startsWith(`HTTP/1.1 302 Found\r\nlocation: ${target}\r\n`)) throw new Error(`/${key} answered\n${head}`)
}

parentPort.on('message', async (timetable) => {
  parentPort.postMessage(await withSender(port, (send) => atRate(timetable, () => visit(send))))
})
