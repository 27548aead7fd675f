# Secrets come from a .env file beside this one: see docs/deployment.md.
x-shopclerk: &shopclerk
  build: .
  env_file: [{path: .env, required: false}]
  environment:
    DATABASE_URL: postgres://shopclerk:${POSTGRES_PASSWORD:?set it in .env}@postgres/shopclerk
    REDIS_URL: redis://redis/0
    SHOPCLERK_SECRET_KEY: ${SHOPCLERK_SECRET_KEY:?set it in .env}
    SHOPCLERK_URL: ${SHOPCLERK_URL:-http://127.0.0.1:8000}
    # A proxy on the host reaches the published port from the network's gateway.
    SHOPCLERK_PROXIES: ${SHOPCLERK_PROXIES:-172.30.84.1}
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_started}
  restart: unless-stopped
  stop_grace_period: 20s

services:
  web:
    <<: *shopclerk
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 10s
      start_period: 20s

  worker:
    <<: *shopclerk
    command: [worker]

  migrate:
    <<: *shopclerk
    command: [migrate]
    depends_on:
      postgres: {condition: service_healthy}
    restart: "no"

  postgres:
    image: postgres:17
    command: [postgres, -c, max_connections=200]
    environment:
      POSTGRES_USER: shopclerk
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, shopclerk]
      interval: 3s
    restart: unless-stopped

  redis:
    image: redis:7
    command: [redis-server, --save, ""] # it holds nothing that the database does not
    restart: unless-stopped

networks:
  default:
    ipam:
      config: [{subnet: 172.30.84.0/24, gateway: 172.30.84.1}]

volumes:
  postgres:
