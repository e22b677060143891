# nginx, two app processes, a judge worker, PostgreSQL and Redis on one machine. Settings go in deploy/.env.
# See docs/deployment.md.
name: tokiba-scaled

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-tokiba: &tokiba
  <<: *service
  image: tokiba
  pull_policy: never
  stop_grace_period: 45s
  env_file:
    - path: .env
      required: false
  environment:
    TOKIBA_PUBLIC_URL: ${TOKIBA_PUBLIC_URL:?set it in deploy/.env to the address that people type}
    TOKIBA_SECRET: ${TOKIBA_SECRET:?set it in deploy/.env to the output of openssl rand -hex 32}
    TOKIBA_DATABASE_URL: postgres://tokiba:${POSTGRES_PASSWORD:?set it in deploy/.env to the output of openssl rand -hex 32}@postgres/tokiba
    TOKIBA_REDIS_URL: redis://:${REDIS_PASSWORD:?set it in deploy/.env to the output of openssl rand -hex 32}@redis
    TOKIBA_TRUST_PROXY: ${FRONT_NET:-172.29.87}.10
  volumes:
    - data:/data
    # Not a tmpfs: programs must run here, and packages unpack here.
    - /tmp
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  nginx:
    <<: *service
    image: nginx:1.28
    ports:
      - ${PUBLISH:-80}:80
    volumes:
      - ./nginx/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./nginx/proxy.conf:/etc/nginx/proxy.conf:ro
      - ./nginx/site.conf:/etc/nginx/site.conf:ro
      - ./nginx/upstream-compose.conf:/etc/nginx/upstream.conf:ro
    ulimits:
      nofile: 32768
    # Fixed addresses: nginx looks names up only as it starts, and must start while an app is down.
    extra_hosts:
      app1: ${FRONT_NET:-172.29.87}.11
      app2: ${FRONT_NET:-172.29.87}.12
    networks:
      front:
        ipv4_address: ${FRONT_NET:-172.29.87}.10

  app1:
    <<: *tokiba
    # The others use the image that this one builds.
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: [serve, --queues, "all,-judge"]
    networks:
      back:
      front:
        ipv4_address: ${FRONT_NET:-172.29.87}.11

  app2:
    <<: *tokiba
    command: [serve, --queues, "all,-judge"]
    networks:
      back:
      front:
        ipv4_address: ${FRONT_NET:-172.29.87}.12

  judge:
    <<: *tokiba
    command: [worker, --queues, judge]
    # It measures its slots from this limit.
    mem_limit: ${JUDGE_MEMORY:-4g}
    networks: [back]

  postgres:
    <<: *service
    image: postgres:15-bookworm
    environment:
      POSTGRES_USER: tokiba
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
      POSTGRES_INITDB_ARGS: --data-checksums
    shm_size: 256m
    stop_grace_period: 60s
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that makes the database answers on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tokiba]
      interval: 2s
      retries: 60
    networks: [back]

  redis:
    <<: *service
    image: redis:7.2-bookworm
    # It holds nothing that the database cannot give back.
    command: [redis-server, --save, "", --maxmemory-policy, noeviction, --requirepass, "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      retries: 60
    networks: [back]

networks:
  front:
    ipam:
      config:
        - subnet: ${FRONT_NET:-172.29.87}.0/24
          ip_range: ${FRONT_NET:-172.29.87}.128/25
          gateway: ${FRONT_NET:-172.29.87}.1
  # No way out, so the judge reaches nothing but its own services.
  back:
    internal: true

volumes:
  data:
  postgres:
