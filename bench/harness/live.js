import { get } from 'node:http'

/**
 * Follows topics of the live stream on a loopback port, on a connection of its own. `onEnd(error)` is called once if the
 * stream is refused or lost. Returns the function that closes it.
 */
export function listen({ port, headers, topics }, { onReady, onEvent, onEnd }) {
  const path = `/api/v1/live?${new URLSearchParams({ topics: topics.join(',') })}`
  let isOver = false
  function end(error) {
    if (isOver) return
    isOver = true
    request.destroy()
    if (error) onEnd(error)
  }
  const request = get({ host: '127.0.0.1', port, path, headers, agent: false }, (response) => {
    if (response.statusCode !== 200) return end(new Error(`The live stream answered ${response.statusCode}`))
    let unfinished = ''
    response.setEncoding('utf8').on('data', (text) => {
      const messages = (unfinished + text).split('\n\n')
      unfinished = messages.pop()
      for (const message of messages) {
        if (message.startsWith('data: ')) onEvent(JSON.parse(message.slice('data: '.length)))
        else if (/^event: ready$/m.test(message)) onReady()
      }
    })
    response.on('error', end).on('close', () => end(new Error('The live stream ended')))
  }).on('error', end)
  return () => end()
}
