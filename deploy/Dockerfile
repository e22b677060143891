# From the repository's root: docker build -f deploy/Dockerfile -t tokiba .
FROM node:24-bookworm-slim AS build
WORKDIR /opt/tokiba
COPY .npmrc package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
# More languages, such as "golang-go rustc". See docs/languages.md.
ARG EXTRA_PACKAGES=""
# The JDK's set-up needs the folder of manuals, which slim images lack.
RUN mkdir -p /usr/share/man/man1 \
 && apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      bubblewrap ca-certificates default-jdk-headless g++ gcc libc6-dev python3 tini $EXTRA_PACKAGES \
 && rm -rf /var/lib/apt/lists/*
RUN groupadd --gid 10001 tokiba \
 && useradd --uid 10001 --gid tokiba --home-dir /data --shell /usr/sbin/nologin tokiba \
 && install -d -o tokiba -g tokiba -m 0700 /data \
 && ln -s /opt/tokiba/bin/tokiba.js /usr/local/bin/tokiba

# Not under /usr/local/lib, which judged programs can read.
WORKDIR /opt/tokiba
COPY --from=build /opt/tokiba/package.json /opt/tokiba/LICENSE ./
COPY --from=build /opt/tokiba/node_modules node_modules
COPY --from=build /opt/tokiba/bin bin
COPY --from=build /opt/tokiba/demo demo
COPY --from=build /opt/tokiba/native native
COPY --from=build /opt/tokiba/dist dist

# With a port, a worker answers the same health check as a server.
ENV NODE_ENV=production TOKIBA_HOST=0.0.0.0 TOKIBA_DATA_DIR=/data TOKIBA_WORKER_PORT=8080
USER 10001:10001
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=120s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.TOKIBA_PORT || 8080}/healthz`).then((r) => process.exit(r.ok ? 0 : 1))"]
# Node does not reap the orphans that process 1 inherits.
ENTRYPOINT ["tini", "--", "tokiba"]
CMD ["serve"]
