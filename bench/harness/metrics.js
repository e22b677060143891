/** A metric of a server whose `TOKIBA_METRICS_TOKEN` is `token`: its values by their labels, as in `fate="stored"`. */
export async function readMetric(port, token, name) {
  const headers = { authorization: `Bearer ${token}` }
  const text = await (await fetch(`http://127.0.0.1:${port}/metrics`, { headers })).text()
  if (!text.includes(`# TYPE ${name} `)) throw new Error(`The server has no metric ${name}`)
  const samples = text.matchAll(new RegExp(`^${name}(?:\\{(.*)\\})? (\\S+)$`, 'gm'))
  return Object.fromEntries([...samples].map(([, labels = '', value]) => [labels, Number(value)]))
}
