# One container, with its data in SQLite. Settings go in deploy/.env. See docs/deployment.md.
name: tokiba

services:
  tokiba:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    image: tokiba
    pull_policy: never
    restart: unless-stopped
    stop_grace_period: 45s
    env_file:
      - path: .env
        required: false
    environment:
      TOKIBA_PUBLIC_URL: ${TOKIBA_PUBLIC_URL:-http://localhost:8080}
    ports:
      - ${PUBLISH:-127.0.0.1:8080}:8080
    volumes:
      - data:/data
      # Not a tmpfs: programs must run here, and packages unpack here.
      - /tmp
    read_only: true
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    logging:
      driver: local

volumes:
  data:
