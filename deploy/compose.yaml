# Two nodes, PostgreSQL and a proxy. docs/production.md says how to start it.
name: stockpot

x-node: &node
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    STOCKPOT_DATABASE_URL: postgres://stockpot@postgres/stockpot
    # Apart from the URL, so that it needs no percent-encoding.
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    STOCKPOT_OWNER_TOKEN: ${STOCKPOT_OWNER_TOKEN:?set it in deploy/.env}
    STOCKPOT_PUBLIC_URL: ${STOCKPOT_PUBLIC_URL:-http://localhost}
    ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY:-}
    ANTHROPIC_BASE_URL: ${ANTHROPIC_BASE_URL:-}
    STOCKPOT_MODEL: ${STOCKPOT_MODEL:-}
    # Without a value, these are passed on only if they are set.
    STOCKPOT_LIMIT_CHAT_HISTORY_CHARS:
    STOCKPOT_LIMIT_CHAT_REPLY_TOKENS:
    STOCKPOT_LIMIT_CHAT_SILENCE_MS:
  depends_on:
    postgres:
      condition: service_healthy
  restart: unless-stopped
  stop_grace_period: 20s

services:
  node1: *node
  node2: *node

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: stockpot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
      POSTGRES_INITDB_ARGS: --data-checksums
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the image's first start runs a temporary server on the Unix socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, stockpot]
      interval: 2s
      retries: 30
    restart: unless-stopped

  proxy:
    image: caddy:2
    environment:
      STOCKPOT_PUBLIC_URL: ${STOCKPOT_PUBLIC_URL:-http://localhost}
      STOCKPOT_NODES: node1:4700 node2:4700
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [node1, node2]
    restart: unless-stopped

volumes:
  postgres:
  certificates:
