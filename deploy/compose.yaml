# Two replicas on the ports that nginx.conf expects. Put the three variables into a .env file beside this one.
x-replica: &replica
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  stop_grace_period: 15s
  depends_on:
    postgres: { condition: service_healthy }
  environment:
    DATABASE_URL: postgres://wheelhouse@postgres/wheelhouse
    PGPASSWORD: ${POSTGRES_PASSWORD:?}
    WHEELHOUSE_SECRET: ${WHEELHOUSE_SECRET:?}
    WHEELHOUSE_PUBLIC_URL: ${WHEELHOUSE_PUBLIC_URL:?}

services:
  first:
    <<: *replica
    ports: ["127.0.0.1:4700:4700"]
  second:
    <<: *replica
    ports: ["127.0.0.1:4701:4700"]
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: wheelhouse
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "wheelhouse"]
      interval: 2s
      retries: 30

volumes:
  postgres:
