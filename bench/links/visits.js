export const CONNECTIONS = 64

export const AGENTS = [
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36',
  'Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.6 Mobile/15E148 Safari/604.1',
  'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0',
]

/** For `load`: a browser's request for a link, which must be sent on to its target. `visitor` chooses the headers. */
export function visitOf(port, [path, target], visitor, locationHeader = 'location') {
  const headers = [
    `Host: 127.0.0.1:${port}`,
    `User-Agent: ${AGENTS[visitor % AGENTS.length]}`,
    'Accept: text/html,application/xhtml+xml,*/*;q=0.8',
    `Referer: https://site-${visitor % 20}.example/`,
  ]
  const location = `\r\n${locationHeader}: ${target}\r\n`
  return {
    bytes: Buffer.from(`GET ${path} HTTP/1.1\r\n${headers.join('\r\n')}\r\n\r\n`),
    isRight: (answer) => answer.startsWith('HTTP/1.1 302 ') && answer.includes(location),
  }
}
