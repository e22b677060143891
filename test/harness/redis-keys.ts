const serversOf = ({ client }) => (client.isCluster ? client.nodes('master') : [client])

export const findKeys = async (redis, pattern) =>
  (await Promise.all(serversOf(redis).map((server) => server.keys(pattern)))).flat()

/** On one server it takes one step, as a flush does. */
export async function removeKeys(redis, pattern) {
  if (redis.client.isCluster) await Promise.all((await findKeys(redis, pattern)).map((key) => redis.client.del(key)))
  else
    await redis.client.eval(
      `for _, key in ipairs(redis.call('keys', ARGV[1])) do redis.call('del', key) end`,
      0,
      pattern,
    )
}
